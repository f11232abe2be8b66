"""What to do with a throw from one lie, as a chart that a person can follow."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field

from golfc.describe.resolved import Gate, Resolved, resolve
from golfc.describe.wording import Wording, capitalised, face_words, spoken
from golfc.english import listed, runs
from golfc.model import CountAs, Die, HoleOut, Layer, Reach, Rethrow
from golfc.rules.dice import Face, weights_of
from golfc.rules.flowchart import Fail, Flowchart, Throw, read
from golfc.rules.hole import HoleRules
from golfc.rules.written import WrittenLine

# The most faces that make a chart easier to look up in than to read through.
_ONE_DIE_FACES = 20
_GRID_FACES = 6
_GRID_LINES = 3

FaceWords = Callable[[Die, Face], str]


@dataclass(frozen=True)
class Sentence:
    """One line of a chart. They are numbered from 1, and read down until one `closes`."""

    when: str
    then: str
    closes: bool = True
    # The house rule that it comes from, if any.
    rule: str = field(default="", compare=False)


@dataclass(frozen=True)
class Outcome:
    strokes: int
    # None once the ball is holed.
    lie: str | None
    via: tuple[str, ...] = ()


@dataclass(frozen=True)
class Grid:
    """Every throw of two dice, the first down the side. None marks one that cannot happen."""

    dice: tuple[Die, Die]
    outcomes: tuple[tuple[Outcome | None, ...], ...]


def sentences(entries: Sequence[Resolved | Gate], words: Wording, lie: str) -> tuple[Sentence, ...]:
    """The resolved lines from a lie, one for one."""
    said = []
    for i, entry in enumerate(entries):
        rule = _rule_name(entry.written.layer, entry.written.at[0])
        if isinstance(entry, Gate):
            then = f"Skip to line {i + entry.length + 2}"
            said.append(Sentence(f"If {words.condition(entry.skips)}", then, False, rule))
        else:
            then = capitalised(words.actions(entry.actions, lie))
            said.append(Sentence(_when(entries, i, words), then, entry.closes, rule))
    return tuple(said)


def dice_charts(
    rules: HoleRules, live: Container[WrittenLine], face: FaceWords = face_words
) -> dict[str, tuple[Sentence, ...] | Grid]:
    """In a dice game: the easiest chart for each lie that the `live` lines lead to."""
    lies = reached(rules, live)
    turned = {die for entries in lies.values() for die in _turned(entries, rules)}
    words = Wording(rules.dice, face)
    charts: dict[str, tuple[Sentence, ...] | Grid] = {}
    for lie, entries in lies.items():
        chart = rules.lies[lie]
        read_here = {step.die.name for step in chart.steps if isinstance(step, Throw)}
        dice = [die for name, die in rules.dice.items() if name in read_here]
        most_faces = max((len(weights_of(die)) for die in dice), default=0)
        # A table of throws cannot say that a die is thrown again, or stays turned.
        plain = not (read_here & turned or any(_turned(entries, rules)) or _rethrows(entries))
        if plain and len(dice) == 1 and most_faces <= _ONE_DIE_FACES:
            charts[lie] = _by_face(rules, lie, dice[0], words)
        elif plain and len(dice) == 2 and most_faces <= _GRID_FACES and len(entries) >= _GRID_LINES:
            charts[lie] = _grid(rules, chart, dice[0], dice[1])
        else:
            charts[lie] = sentences(entries, words, lie)
    return charts


def reached(rules: HoleRules, live: Container[WrittenLine]) -> dict[str, list[Resolved | Gate]]:
    """In a dice game: the resolved lines of the tee, and of each lie that they lead on to."""
    lies: dict[str, list[Resolved | Gate]] = {}
    waiting = ["tee"]
    for lie in waiting:
        if lie not in lies and lie in rules.lies:
            lies[lie] = resolve(rules, lie, live=live)
            waiting += [action.lie for action in _actions(lies[lie]) if isinstance(action, Reach)]
    return lies


def _rule_name(layer: Layer, kind: str | int) -> str:
    return spoken(layer.name) if kind == "house_rules" else ""


def _when(entries: Sequence[Resolved | Gate], i: int, words: Wording) -> str:
    entry = entries[i]
    assert isinstance(entry, Resolved)
    if entry.when is not None:
        return f"If {words.condition(entry.when)}"
    if entry.unless:
        return f"Unless line {listed((place + 1 for place in entry.unless), 'or')} applied"
    if not i:
        return "Always"
    above = entries[i - 1]
    return "Otherwise" if isinstance(above, Resolved) and above.closes else "Then"


def _actions(entries: Sequence[Resolved | Gate]) -> Iterator[object]:
    return (action for entry in entries if isinstance(entry, Resolved) for action in entry.actions)


def _turned(entries: Sequence[Resolved | Gate], rules: HoleRules) -> Iterator[str]:
    """The dice that these lines turn for the rest of the hole."""
    for action in _actions(entries):
        if isinstance(action, CountAs) and rules.dice[action.die].per_hole:
            yield action.die


def _rethrows(entries: Sequence[Resolved | Gate]) -> bool:
    return any(isinstance(action, Rethrow) for action in _actions(entries))


def faces_of(die: Die) -> list[Face]:
    """Each result once: names as they were written, and numbers from the lowest."""
    faces = list(weights_of(die))
    return faces if die.is_named else sorted(faces)


def _outcome(rules: HoleRules, chart: Flowchart, shown: dict[str, Face]) -> Outcome | None:
    reading = read(chart, lambda die: shown[die.name])
    if isinstance(reading.end, Fail):
        return None
    action = reading.end.action
    assert isinstance(action, Reach | HoleOut)
    via = tuple(hazard for hazard in action.via if hazard in rules.hazards)
    return Outcome(reading.strokes, reading.end.lie, via)


def _grid(rules: HoleRules, chart: Flowchart, down: Die, across: Die) -> Grid:
    outcomes = tuple(
        tuple(_outcome(rules, chart, {down.name: a, across.name: b}) for b in faces_of(across))
        for a in faces_of(down)
    )
    return Grid((down, across), outcomes)


def _by_face(rules: HoleRules, lie: str, die: Die, words: Wording) -> tuple[Sentence, ...]:
    faces: dict[Outcome, list[Face]] = {}
    for face in faces_of(die):
        if outcome := _outcome(rules, rules.lies[lie], {die.name: face}):
            faces.setdefault(outcome, []).append(face)
    said = []
    for outcome, shown in faces.items():
        action = (
            Reach(do="reach", lie=outcome.lie, strokes=outcome.strokes, via=outcome.via)
            if outcome.lie
            else HoleOut(do="hole out", strokes=outcome.strokes, via=outcome.via)
        )
        when = f"If {words.expression(die.name)} is {listed(_faces_words(die, shown, words), 'or')}"
        then = capitalised(words.action(action, lie))
        said.append(Sentence(when if len(faces) > 1 else "Always", then))
    return tuple(said)


def _faces_words(die: Die, faces: Sequence[Face], words: Wording) -> Iterator[str]:
    """A run of numbers is given by its ends, unless more is said of each than its number."""
    if die.is_named or any(words.face(die, face) != face_words(die, face) for face in faces):
        yield from (words.face(die, face) for face in faces)
        return
    for low, high in runs(map(int, faces)):
        if high - low > 1:
            yield f"{face_words(die, low)} to {face_words(die, high)}"
        else:
            yield from (face_words(die, face) for face in range(low, high + 1))
