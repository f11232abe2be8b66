"""Every check that can be made without throwing a die.

They are made on the model, so source text and compiled files get the same ones, and the rules may
take a sound hole on trust.
"""

from contextlib import suppress
from dataclasses import dataclass

from golfc.compiler.validate.boards import check_boards
from golfc.compiler.validate.course import check_course, work_faults
from golfc.compiler.validate.findings import Findings, TooManyFaultsError
from golfc.compiler.validate.holes import check_holes
from golfc.compiler.validate.layering import check_layering
from golfc.compiler.validate.layers import layer_faults
from golfc.compiler.validate.scope import HoleGroup, hole_groups
from golfc.diagnostics import Fault, FieldPath
from golfc.model import Course, Layer


@dataclass(frozen=True)
class Validation:
    faults: list[Fault]
    # The numbers of the holes that no fault touches.
    sound_holes: frozenset[int]


def validate(course: Course) -> Validation:
    findings = Findings(course)
    with suppress(TooManyFaultsError):
        if check_course(course, findings):
            groups = hole_groups(course)
            if too_much := work_faults(groups):
                return Validation([*findings.faults, *too_much], frozenset())
            check_layering(course, groups, findings)
            check_holes(course, groups, findings)
            check_boards(course, groups, findings)
    return Validation(findings.faults, frozenset(findings.sound_holes))


def validate_games(course: Course) -> list[Fault]:
    """For a library: just the games, without the holes, tee sets and boards of a course."""
    findings = Findings(course)
    games = [(("games", place), game) for place, game in enumerate(course.games)]
    with suppress(TooManyFaultsError):
        check_layering(course, [HoleGroup(list(games))], findings)
    return findings.faults


def validate_rule(rule: Layer, at: FieldPath) -> list[Fault]:
    """What can be checked of a rule with no game under it."""
    return layer_faults(rule, at)
