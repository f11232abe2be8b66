"""Two courses, or two versions of one, compared by how they play."""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from golfc.analysis.result import Figures, HoleAnalysis, optional_field
from golfc.analysis.scores import ExactScores, Scores
from golfc.analysis.summary import summarise
from golfc.analysis.survey import Survey
from golfc.model import Frozen
from golfc.rules.board import BoardRules
from golfc.rules.geometry import square_name
from golfc.rules.hole import HoleRules

# Boards are solved to this, so anything less is no change.
_PRECISION = 1e-8
# A tee set for each of the two courses.
_Tees = Sequence[str | None]


class Headline(Frozen):
    par: int
    mean: float
    standard_deviation: float
    under_par: float


class Difference(Frozen):
    """`before` or `after` is None for a hole that only one course has."""

    before: Headline | None
    after: Headline | None
    change: float | None


class HoleDifference(Difference):
    number: int
    name: str | None
    changed: bool
    # What is written differently, whether or not it changes the play.
    edits: tuple[str, ...]


class TeeDifference(Frozen):
    """`change` is the round's. It is None for a tee set that only one course has."""

    tee: str
    holes: tuple[int, ...]
    change: float | None


class GolferDifference(Frozen):
    """`change` is the round's. It is None for a golfer that only one course has."""

    golfer: str
    holes: tuple[int, ...]
    change: float | None


class CourseDifference(Frozen):
    before: str
    after: str
    tee_before: str | None
    tee_after: str | None
    golfer_before: str | None = optional_field("Where that course has golfers.")
    golfer_after: str | None = optional_field("Where that course has golfers.")
    changed: bool
    holes: tuple[HoleDifference, ...]
    round: Difference
    # Those that play differently too, if no tee set was asked for.
    other_tees: tuple[TeeDifference, ...]
    other_golfers: tuple[GolferDifference, ...] | None = optional_field(
        "Those who play differently too, if there are any and no golfer was asked for."
    )
    round_only: bool | None = optional_field(
        "True if each hole scores as it did, but their scores go together differently."
    )


def compare(
    first: Survey, second: Survey, tee: str | None = None, golfer: str | None = None
) -> CourseDifference:
    """With no tee set or golfer named: the first that both have, or else each course's first."""
    courses = (first.course, second.course)
    golfers = _meant(golfer, *(course.golfers for course in courses))
    surveys = first, second = first.for_golfer(golfers[0]), second.for_golfer(golfers[1])
    meant = _meant(tee, *(course.tees for course in courses))
    tees = [survey.tee_named(its) for survey, its in zip(surveys, meant, strict=True)]
    shared = [] if tee else [name for name in first.course.tees if name in second.course.tees]
    others = tuple(_other_tees(first, second, shared)) if shared else ()
    pairs = [tees, *((name, name) for name in shared[1:])]
    other_golfers = () if golfer else tuple(_other_golfers(first, second, pairs))
    old, new = (summarise(survey, its) for survey, its in zip(surveys, tees, strict=True))
    holes = []
    for number, (a, b) in enumerate(zip_longest(old.holes, new.holes), 1):
        changed, edits = True, ["added" if b else "removed"]
        if a and b:
            changed = _differs(first, second, number, tees)
            edits = list(_edits(a, b, first.rules(number, tees[0]), second.rules(number, tees[1])))
        holes.append(
            HoleDifference(
                number=number,
                name=(b and b.name) or (a and a.name) or None,
                changed=changed,
                edits=tuple(edits),
                **dict(_difference(a, b)),
            )
        )
    changed = any(hole.changed for hole in holes)
    round_only = not changed and _round_differs(first, second, tees)
    return CourseDifference(
        before=old.course,
        after=new.course,
        tee_before=tees[0],
        tee_after=tees[1],
        golfer_before=first.golfer,
        golfer_after=second.golfer,
        changed=changed or round_only or bool(others or other_golfers),
        holes=tuple(holes),
        round=_difference(old.round, new.round),
        other_tees=others,
        other_golfers=other_golfers or None,
        round_only=round_only or None,
    )


def _meant(name: str | None, old: Sequence[str], new: Sequence[str]) -> list[str | None]:
    """For each course. One that names no tee sets, or no golfers, has only the one."""
    meant = name or next((each for each in old if each in new), None)
    return [meant if names or not (old or new) else None for names in (old, new)]


def _other_tees(first: Survey, second: Survey, shared: Sequence[str]) -> Iterator[TeeDifference]:
    for tee in dict.fromkeys((*first.course.tees, *second.course.tees)):
        if tee not in shared:
            yield TeeDifference(tee=tee, holes=(), change=None)
        elif tee != shared[0] and (holes := _differing(first, second, [(tee, tee)])) is not None:
            yield TeeDifference(tee=tee, holes=holes, change=second.mean(tee) - first.mean(tee))


def _other_golfers(
    first: Survey, second: Survey, tees: Sequence[_Tees]
) -> Iterator[GolferDifference]:
    """The change is from the first of these tee sets."""
    old, new = first.course.golfers, second.course.golfers
    for name in dict.fromkeys((*old, *new)):
        if name in (first.golfer, second.golfer):
            continue
        if name not in old or name not in new:
            yield GolferDifference(golfer=name, holes=(), change=None)
            continue
        before, after = first.for_golfer(name), second.for_golfer(name)
        if (holes := _differing(before, after, tees)) is not None:
            change = after.mean(tees[0][1]) - before.mean(tees[0][0])
            yield GolferDifference(golfer=name, holes=holes, change=change)


def _differing(first: Survey, second: Survey, tees: Sequence[_Tees]) -> tuple[int, ...] | None:
    """The holes that differ from any of these tee sets. None if the round is the same too."""
    fewer, more = sorted(len(survey.course.holes) for survey in (first, second))
    holes = tuple(
        number
        for number in range(1, more + 1)
        if number > fewer or any(_differs(first, second, number, pair) for pair in tees)
    )
    return holes if holes or any(_round_differs(first, second, pair) for pair in tees) else None


def _round_differs(first: Survey, second: Survey, tees: _Tees) -> bool:
    """For courses whose holes score alike. Those need not add up alike if something lasts."""
    if not (first.has_memory or second.has_memory):
        return False
    numbers = [hole.number for hole in first.course.holes]
    return _unlike(first.total(numbers, tees[0]), second.total(numbers, tees[1]))


def _differs(first: Survey, second: Survey, number: int, tees: _Tees) -> bool:
    if first.par(number, tees[0]) != second.par(number, tees[1]):
        return True
    return _unlike(first.hole(number, tees[0]).scores, second.hole(number, tees[1]).scores)


def _unlike(a: Scores, b: Scores) -> bool:
    if isinstance(a, ExactScores) and isinstance(b, ExactScores):
        return a != b
    scores = {*a.chances, *b.chances}
    return any(abs(a.chances.get(s, 0) - b.chances.get(s, 0)) > _PRECISION for s in scores)


def _difference(a: Figures | None, b: Figures | None) -> Difference:
    before, after = (
        Headline.model_validate(f, from_attributes=True) if f else None for f in (a, b)
    )
    return Difference(before=before, after=after, change=b.mean - a.mean if a and b else None)


def _edits(a: HoleAnalysis, b: HoleAnalysis, old: HoleRules, new: HoleRules) -> Iterator[str]:
    length = "metres" if new.hole.metres else "yards"
    settings = {
        "game": (old.course.games[0].name, new.course.games[0].name),
        "par": (a.par, b.par),
        length: (getattr(a, length), getattr(b, length)),
        "index": tuple(rules.course.for_tee(rules.hole.index, rules.tee) for rules in (old, new)),
        "tee": tuple(rules.course.for_tee(rules.hole.tee, rules.tee) for rules in (old, new)),
        "green": (old.hole.green, new.hole.green),
        "pick up": (old.pick_up, new.pick_up),
    }
    for name, (was, now) in settings.items():
        if was != now:
            yield f"{name} {was or 'none'} to {now or 'none'}"
    yield from _added_and_removed(old.hazards, new.hazards)
    layers = [{(w.at[0], w.layer.name): w.layer for w in reversed(r.layers)} for r in (old, new)]
    rules = [[name for kind, name in side if kind == "house_rules"] for side in layers]
    yield from _added_and_removed(*rules)
    if rules[0] != rules[1] and sorted(rules[0]) == sorted(rules[1]):
        yield "rules in another order"
    for key, layer in layers[1].items():
        if layers[0].get(key, layer) != layer:
            yield f"{layer.name} edited"
    if old.course.on_board and new.course.on_board:
        yield from _board_edits(BoardRules(old), BoardRules(new))


def _board_edits(old: BoardRules, new: BoardRules) -> Iterator[str]:
    for what, was, now in (("tee", old.tee, new.tee), ("cup", old.cup, new.cup)):
        if was != now:
            yield f"{what} at {square_name(*was)} to {square_name(*now)}"
    if old.board.rows != new.board.rows:
        yield "map edited"


def _added_and_removed(old: Collection[str], new: Collection[str]) -> list[str]:
    return [f"+{n}" for n in new if n not in old] + [f"-{n}" for n in old if n not in new]
