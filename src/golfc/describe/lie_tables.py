"""Lie tables: what to do with a throw from each lie, in as few tables as will do.

The printed sheet calls them charts.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from golfc.describe.dice_key import face_with_pips
from golfc.describe.grouping import HoleAndTee, gathered, grouped, holes_words
from golfc.describe.resolved import Gate, Resolved, actions_of, opposite
from golfc.describe.styles import colour_of, shaded
from golfc.describe.wording import Wording, capitalised, face_words, lie_words, spoken
from golfc.english import listed, runs
from golfc.model import ACTIONS, Action, Course, Die, HoleOut, Reach, dice_turned
from golfc.rules.dice import Face, weights_of
from golfc.rules.flowchart import Fail, Throw
from golfc.rules.hole import HoleRules

# The most faces that make a table easier to look up in than to read through.
_ONE_DIE_FACES = 20
_GRID_FACES = 6
_GRID_LINES = 3
# Holes share a table while it has no more answers than this over one for each line.
_MOST_EXCEPTIONS = 4
_EVERY_HOLE = "Every hole"


@dataclass(frozen=True)
class Sentence:
    """One line of a table. They are numbered from 1, and read down until one `closes`."""

    when: str
    then: str
    closes: bool = True
    # The house rule that it comes from, if any.
    rule: str = field(default="", compare=False)


@dataclass(frozen=True)
class ThrowTable:
    """Every throw of two dice, the first down the side. None marks one that cannot happen."""

    dice: tuple[Die, Die]
    outcomes: tuple[tuple[Reach | HoleOut | None, ...], ...]


Body = tuple[Sentence, ...] | ThrowTable
# By hole, club and lie.
LieCases = Mapping[tuple[HoleAndTee, str | None, str], Body]
# A table that would say no more than this is left out.
BARRED = Sentence("Always", "You may not choose this club here")


def sentences(entries: Sequence[Resolved | Gate], words: Wording, lie: str) -> tuple[Sentence, ...]:
    """The resolved lines from a lie, one for one."""
    said = []
    for i, entry in enumerate(entries):
        rule = spoken(entry.written.layer.name) if entry.written.at[0] == "house_rules" else ""
        if isinstance(entry, Gate):
            then = f"Skip to line {i + entry.length + 2}"
            said.append(Sentence(f"If {words.condition(opposite(entry.when))}", then, False, rule))
        else:
            when = _when(entry, said[-1] if said else None, words)
            then = capitalised(words.actions(entry.actions, lie))
            said.append(Sentence(when, then, entry.closes, rule))
    return tuple(said)


def dice_tables(rules: HoleRules, lies: Mapping[str, Sequence[Resolved | Gate]]) -> dict[str, Body]:
    """In a dice game: the table that is easiest to use, for each lie's resolved lines."""
    every = [action for entries in lies.values() for action in actions_of(entries)]
    turned = {die for die in dice_turned(*every) if rules.dice[die].per_hole}
    words = Wording(rules.dice, face_with_pips)
    tables: dict[str, Body] = {}
    for lie, entries in lies.items():
        read_here = {step.die.name for step in rules.lies[lie].steps if isinstance(step, Throw)}
        dice = [die for name, die in rules.dice.items() if name in read_here]
        most_faces = max((len(weights_of(die)) for die in dice), default=0)
        plain = not read_here & turned and all(_tabulates(a, turned) for a in actions_of(entries))
        if plain and len(dice) == 1 and most_faces <= _ONE_DIE_FACES:
            tables[lie] = _by_face(rules, lie, dice[0], words)
        elif plain and len(dice) == 2 and most_faces <= _GRID_FACES and len(entries) >= _GRID_LINES:
            down, across = dice
            outcomes = tuple(
                tuple(_outcome(rules, lie, {down.name: a, across.name: b}) for b in _faces(across))
                for a in _faces(down)
            )
            tables[lie] = ThrowTable((down, across), outcomes)
        else:
            tables[lie] = sentences(entries, words, lie)
    return tables


def _tabulates(action: Action, turned: Container[str]) -> bool:
    """Whether a table of throws can say it: not that a die is thrown again, or stays turned."""
    stays_turned = any(die in turned for die in dice_turned(action))
    return ACTIONS[action.do].effect != "adjusts" and not stays_turned


def _when(entry: Resolved, above: Sentence | None, words: Wording) -> str:
    if entry.when is not None:
        return f"If {words.condition(entry.when)}"
    if entry.unless:
        return f"Unless line {listed((place + 1 for place in entry.unless), 'or')} applied"
    if not above:
        return "Always"
    return "Otherwise" if above.closes else "Then"


def _faces(die: Die) -> list[Face]:
    """Each result once: names as they were written, and numbers from the lowest."""
    faces = list(weights_of(die))
    return faces if die.is_named else sorted(faces)


def _outcome(rules: HoleRules, lie: str, shown: dict[str, Face]) -> Reach | HoleOut | None:
    """The one action that a throw comes to."""
    reading = rules.lies[lie].read(lambda die: shown[die.name])
    if isinstance(reading.end, Fail):
        return None
    action = reading.end.action
    assert isinstance(action, Reach | HoleOut)
    via = tuple(hazard for hazard in action.via if hazard in rules.hazards)
    return action.model_copy(update={"strokes": reading.strokes, "via": via})


def _by_face(rules: HoleRules, lie: str, die: Die, words: Wording) -> tuple[Sentence, ...]:
    outcomes = ((_outcome(rules, lie, {die.name: face}), face) for face in _faces(die))
    faces = grouped((outcome, face) for outcome, face in outcomes if outcome)
    said = []
    for outcome, shown in faces.items():
        when = f"If {words.expression(die.name)} is {listed(_faces_words(die, shown, words), 'or')}"
        then = capitalised(words.action(outcome, lie))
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


@dataclass
class _LieTable:
    lies: tuple[str, ...]
    clubs: tuple[str | None, ...]
    # Bodies that ask the same questions, each with the holes that it serves.
    versions: list[tuple[tuple[HoleAndTee, ...], Body]]

    def takes(self, body: Body) -> bool:
        bodies = [body, *(version for _, version in self.versions)]
        lists = [lines for lines in bodies if not isinstance(lines, ThrowTable)]
        asked = {tuple((line.when, line.closes) for line in lines) for lines in lists}
        if len(lists) < len(bodies) or len(asked) > 1:
            return False
        return sum(len(set(line)) - 1 for line in zip(*lists, strict=True)) <= _MOST_EXCEPTIONS


def lie_tables(course: Course, cases: LieCases) -> list[dict[str, Any]]:
    """The tables run from the tee to the green."""
    if course.on_board:
        cases = _on_every_board(cases)
    tables: dict[object, list[_LieTable]] = {}
    for (played, clubs, lies), body in gathered(cases):
        alike = tables.setdefault((lies, clubs), [])
        table = next((table for table in alike if table.takes(body)), None)
        if table is None:
            alike.append(table := _LieTable(lies, clubs, []))
        table.versions.append((played, body))
    every_lie = sorted(dict.fromkeys(lie for *_, lie in cases), key=lambda lie: lie == "green")
    order = {lie: place for place, lie in enumerate(every_lie)}
    every_club = {club for _, club, _ in cases}
    in_order = sorted(chain(*tables.values()), key=lambda table: order[table.lies[0]])
    drawn = [
        {"title": _title(table, every_lie, len(every_club)), **_contents(course, table)}
        for table in in_order
        if any(body != (BARRED,) for _, body in table.versions)
    ]
    if all(table["where"] == _EVERY_HOLE for table in drawn):
        return [{**table, "where": ""} for table in drawn]
    return drawn


def _on_every_board(cases: LieCases) -> LieCases:
    """A terrain that plays one way wherever it is found needs no list of the holes that have it."""
    bodies: dict[tuple[str | None, str], set[Body]] = {}
    for (_, club, lie), body in cases.items():
        bodies.setdefault((club, lie), set()).add(body)
    in_bag = {(played, club) for played, club, _ in cases}
    filled = {}
    for played in dict.fromkeys(played for played, _, _ in cases):
        for (club, lie), ways in bodies.items():
            if (played, club, lie) in cases or (len(ways) == 1 and (played, club) in in_bag):
                filled[played, club, lie] = cases.get((played, club, lie), next(iter(ways)))
    return filled


def _title(table: _LieTable, every_lie: Sequence[str], clubs: int) -> str:
    first, *others = map(lie_words, table.lies)
    if first.startswith("the "):
        others = [place.removeprefix("the ") for place in others]
    title = f"From {listed([first, *others], 'or')}"
    if len(table.lies) == len(every_lie) > 2:
        title = "From anywhere"
    if None not in table.clubs and len(table.clubs) < clubs:
        title += f", with the {listed((spoken(club or '') for club in table.clubs), 'or')}"
    return title


def _contents(course: Course, table: _LieTable) -> dict[str, Any]:
    everywhere = [hole for played, _ in table.versions for hole in played]
    where = capitalised(holes_words(course, everywhere)) or _EVERY_HOLE
    _, first = table.versions[0]
    if isinstance(first, ThrowTable):
        return {"where": where, **_grid(first)}
    lists = [(played, body) for played, body in table.versions if isinstance(body, tuple)]
    lines = []
    for i, line in enumerate(first):
        holes = grouped((body[i], hole) for played, body in lists for hole in played)
        lines.append({"when": line.when, "closes": line.closes, "answers": _answers(course, holes)})
    return {"where": where, "lines": lines}


def _answers(course: Course, holes: Mapping[Sentence, list[HoleAndTee]]) -> list[dict[str, str]]:
    """The exceptions first, and then what holds on the other holes."""
    *exceptions, usual = sorted(holes, key=lambda line: len(holes[line]))
    where = {line: capitalised(holes_words(course, holes[line])) for line in (*exceptions, usual)}
    numbers = {number for number, _ in holes[usual]}
    if not exceptions:
        where[usual] = ""
    elif len(numbers) > 2 and len(holes[usual]) == len(numbers) * len(course.tee_sets):
        where[usual] = "Other holes"
    return [{"where": said, "then": line.then, "rule": line.rule} for line, said in where.items()]


def _grid(grid: ThrowTable) -> dict[str, Any]:
    return {
        "dice": [spoken(die.name, capital=True) for die in grid.dice],
        "faces": [[face_with_pips(die, face) for face in _faces(die)] for die in grid.dice],
        "grid": [list(map(_grid_cell, row)) for row in grid.outcomes],
    }


def _grid_cell(outcome: Reach | HoleOut | None) -> tuple[str, str, str]:
    """Where the ball goes, the strokes to add, and a tint."""
    if outcome is None:
        return "–", "", "#ffffff"
    strokes = f"+{Wording({}).expression(outcome.strokes)}"
    if isinstance(outcome, HoleOut):
        return "Holed", strokes, "#ffffff"
    return spoken(outcome.lie, capital=True), strokes, shaded(colour_of(outcome.lie), 0.45)
