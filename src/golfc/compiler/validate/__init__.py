"""Semantic checks: all that can be checked without throwing a die.

They are made on the model, so source text and compiled files get the same ones, and the rules may
take a sound hole on trust.
"""

from contextlib import suppress

from golfc.compiler.validate.boards import check_boards
from golfc.compiler.validate.course import check_course, work_faults
from golfc.compiler.validate.findings import Findings, TooManyFaultsError
from golfc.compiler.validate.holes import check_holes
from golfc.compiler.validate.lasting import check_lasting
from golfc.compiler.validate.layering import check_layering
from golfc.compiler.validate.scope import HoleGroup, hole_groups
from golfc.diagnostics import Fault
from golfc.model import Course
from golfc.rules.layers import layers_under


def validate(course: Course) -> Findings:
    findings = Findings(course)
    with suppress(TooManyFaultsError):
        if check_course(course, findings):
            groups = hole_groups(course)
            if not findings.add(work_faults(groups)):
                check_layering(course, groups, findings)
                check_lasting(course, groups, findings)
                check_holes(course, groups, findings)
                check_boards(course, groups, findings)
    return findings


def validate_games(course: Course) -> list[Fault]:
    """For a library: just the games, without the holes, tee sets and boards of a course."""
    findings = Findings(course)
    with suppress(TooManyFaultsError):
        check_layering(course, [HoleGroup(layers_under(course, ()))], findings)
    return findings.faults
