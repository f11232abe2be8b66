"""Finds the author's own text that lies behind a fault, which is never a built-in's."""

from collections.abc import Iterator, Sequence

from golfc.analysis.counterexamples import PlayedThrow
from golfc.diagnostics import FieldPath
from golfc.model import Course, closes
from golfc.rules.hole import HoleRules
from golfc.rules.layers import listing_of
from golfc.rules.written import WrittenLine


def is_built_in(course: Course, at: FieldPath) -> bool:
    if len(at) < 2 or at[0] not in ("games", "house_rules") or not isinstance(at[1], int):
        return False
    return (course.games if at[0] == "games" else course.house_rules)[at[1]].built_in


def hole_path(rules: HoleRules) -> FieldPath:
    return ("holes", next(i for i, hole in enumerate(rules.course.holes) if hole is rules.hole))


def lines_of(route: Sequence[PlayedThrow]) -> list[WrittenLine]:
    """The lines that applied, latest first."""
    return [line for played in reversed(route) for line in reversed(played.reading.lines)]


def cause(rules: HoleRules, at: FieldPath, route: Sequence[PlayedThrow] = ()) -> FieldPath:
    """`at` if the author wrote it, and otherwise what they wrote that brought it about."""
    if at and not is_built_in(rules.course, at):
        return at
    return next(_suspects(rules, at, route), hole_path(rules))


def uncovered_block(rules: HoleRules, lie: str, club: str | None) -> FieldPath:
    """The author's block that comes nearest to dealing with every throw from this lie."""
    scope = rules.scope(lie, club)
    own = [written for written in rules.blocks("from", lie) if not written.layer.built_in]
    best = max(
        reversed(own),
        key=lambda written: (
            any(closes(line.actions[-1]) for line in written.block.lines),
            written.block.when is None or scope.settle(written.block.when) is not False,
            lie in written.block.places,
        ),
        default=None,
    )
    return best.at if best else ()


def _suspects(rules: HoleRules, at: FieldPath, route: Sequence[PlayedThrow]) -> Iterator[FieldPath]:
    yield from (line.at for line in lines_of(route) if not line.layer.built_in)
    thrown = [die for played in reversed(route) for die, _ in played.reading.throws]
    own = [written for written in rules.layers if not written.layer.built_in]
    for written in own:
        dice = enumerate(written.layer.dice)
        yield from ((*written.at, "dice", i, "name") for i, die in dice if die in thrown)
    for written in rules.layers:
        if written.at == at[:2] and at[0] == "house_rules":
            yield listing_of(rules.course, int(hole_path(rules)[1]), written.layer.name)
    if not at:
        yield from (written.at for written in own if written.at[0] == "games")
