"""Follows a given throw through a hole's lines."""

from collections import defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from golfc.diagnostics import refusal
from golfc.english import closest, listed, runs
from golfc.model import Die, name_key
from golfc.rules.dice import Face, weights_of
from golfc.rules.flowchart import Flowchart, HoleDice, Reader, Reading, Throw
from golfc.rules.hole import HoleRules
from golfc.rules.written import WrittenLine

# The faces that each die is to show, in the order that it is thrown.
Given = Mapping[str, Sequence[Face]]


@dataclass(frozen=True)
class TracedStroke:
    """`reading` is None if the stroke stopped at a die that was not given: `stopped_at`."""

    lie: str
    story: tuple[tuple[Die, Face] | WrittenLine, ...]
    reading: Reading | None
    stopped_at: Throw | None = None


@dataclass(frozen=True)
class Trace:
    strokes: tuple[TracedStroke, ...]
    # None while a die is missing, and on a board.
    score: int | None
    picked_up: bool
    unread: tuple[str, ...]


def read_throw(words: Iterable[str], dice: Mapping[str, Die]) -> Given:
    """From `red=outbound`, `a=1,3`, or several of those in one word."""
    given: defaultdict[str, list[Face]] = defaultdict(list)
    for word in " ".join(words).replace(" =", "=").replace("= ", "=").split():
        name, equals, faces = word.strip(",").partition("=")
        if not equals or not faces:
            example = next((f"{d.name}={d.faces[0] * d.count}" for d in dice.values()), "d=4")
            hint = f"Write each die and its face with no spaces, such as {example}."
            raise refusal("bad-throw", f"`{word}` is not a die and its face.", hint)
        if not (die := dice.get(name_key(name))):
            meant = closest(name_key(name), dice)
            hint = (
                f"Did you mean `{meant}`?" if meant else f"Its dice are {listed(dice) or 'none'}."
            )
            raise refusal("bad-throw", f"This hole has no die called `{name}`.", hint)
        given[die.name] += [_face(die, face) for face in faces.split(",")]
    return given


def faces_text(die: Die) -> str:
    faces = weights_of(die)
    if die.is_named:
        return listed(faces, "or")
    spans = runs(map(int, faces))
    return listed((f"{low} to {high}" if high > low else low for low, high in spans), "or")


def trace_hole(rules: HoleRules, given: Given) -> Trace:
    """In a dice game: from the tee, for as far as the dice given go."""
    left = {name: deque(faces) for name, faces in given.items()}
    strokes: list[TracedStroke] = []
    lie: str | None = "tee"
    kept: HoleDice = ()
    score, limit = 0, rules.pick_up
    while lie is not None and (limit is None or score < limit):
        strokes.append(_stroke(rules.lies[lie], lie, kept, left))
        if (reading := strokes[-1].reading) is None:
            return Trace(tuple(strokes), None, False, _unread(left))
        lie, kept, score = reading.closing.lie, reading.hole_dice, score + reading.strokes
    picked_up = limit is not None and (lie is not None or score > limit)
    return Trace(tuple(strokes), min(score, limit or score), picked_up, _unread(left))


def trace_swing(chart: Flowchart, lie: str, given: Given) -> Trace:
    """On a board: one stroke's `from` lines."""
    left = {name: deque(faces) for name, faces in given.items()}
    return Trace((_stroke(chart, lie, (), left),), None, False, _unread(left))


def scores_by_face(rules: HoleRules, given: Given, die: Die) -> dict[Face, int | None]:
    """The score for each face of the die that is missing, or None where it takes more dice."""
    return {
        face: trace_hole(rules, {**given, die.name: [*given.get(die.name, ()), face]}).score
        for face in weights_of(die)
    }


def _face(die: Die, text: str) -> Face:
    faces = {str(face): face for face in weights_of(die)}
    if (face := faces.get(name_key(text).removeprefix("+"))) is not None:
        return face
    meant = closest(name_key(text), faces) if die.is_named else None
    hint = f"Did you mean `{meant}`?" if meant else f"It shows {faces_text(die)}."
    raise refusal("bad-throw", f"The die `{die.name}` has no face `{text}`.", hint)


def _stroke(
    chart: Flowchart, lie: str, kept: HoleDice, left: Mapping[str, deque[Face]]
) -> TracedStroke:
    reader = Reader(chart, kept)
    while isinstance(step := reader.step, Throw):
        if not left.get(step.die.name):
            return TracedStroke(lie, tuple(reader.story), None, step)
        reader.show(left[step.die.name].popleft())
    return TracedStroke(lie, tuple(reader.story), reader.reading())


def _unread(left: Mapping[str, deque[Face]]) -> tuple[str, ...]:
    return tuple(f"{name}={face}" for name, faces in left.items() for face in faces)
