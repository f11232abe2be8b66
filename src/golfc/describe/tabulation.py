"""Tabulation: turns a run of lines into a table of throws, where a table is easier to use."""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, TypeVar

from golfc.describe.bands import Bands, banded, samples
from golfc.describe.grouping import grouped
from golfc.describe.resolved import (
    Entries,
    Gate,
    Known,
    Resolved,
    actions_of,
    always_closes,
    lines_of,
    names_read,
    shift_of,
    simplified,
)
from golfc.model import (
    NAMED_FACTS,
    NUMBER_FACTS,
    Add,
    Calculation,
    CountAs,
    Die,
    Drift,
    Expression,
    HoleOut,
    Reach,
    dice_named,
)
from golfc.rules.dice import Face, weights_of
from golfc.rules.mentions import all_names

T = TypeVar("T")
V = TypeVar("V")
# A lie and a club.
Situation = tuple[str, str | None]

# Past these, a table is harder to look up in than its lines are to read.
_MOST_ROWS = 20
_MOST_COLUMNS = 8
_GRID_FACES = 6
_MOST_IN_A_CELL = 4
_MOST_LINES = 60
_MOST_SAMPLES = 18
# Fewer lines are quicker to read than a grid of bands.
_FEWEST_FOR_BANDS = 4
_MOST_DICE = 4
_MOST_FOLLOW_UPS = 3
# Each further attempt leaves one more line above the table.
_MOST_ATTEMPTS = 4
_FACTS = (*NUMBER_FACTS, *NAMED_FACTS)
_TABULATED = ("reach", "hole out", "add", "count as", "move")


@dataclass(frozen=True)
class Axis:
    """A die or a sum of two, and the faces that share each row or column."""

    of: Expression
    faces: tuple[tuple[Face, ...], ...]


@dataclass(frozen=True)
class Table:
    """Each cell has the lines that are left for a throw. It is empty if the throw cannot happen."""

    down: Axis | Bands
    # A second die, or the situations that share each column.
    across: Axis | Bands | tuple[tuple[Situation, ...], ...]
    # A cell that needs more dice holds a table of its own.
    cells: "tuple[tuple[Entries | Table, ...], ...]"
    # A die or a counter, and what each column adds to it whatever is thrown.
    shifts: tuple[str, tuple[int, ...]] | None = None


Steps = tuple[Resolved | Gate | Table, ...]


@dataclass(frozen=True)
class Tabulator:
    known: Known
    # All that each die can show, for those of which that is known.
    faces: Mapping[str, Sequence[Face]]
    # The dice and counters that may be read once these lines have closed.
    later: Container[str]
    # Dice that may not be thrown before a line needs them, since a choice may follow.
    hidden: Container[str]

    def steps(self, entries: Entries, situations: Sequence[Situation]) -> Steps:
        """Lines as far as the last choice, and then a table of the rest if there can be one."""
        if len(entries) > _MOST_LINES:
            return entries
        cuts = [
            cut
            for cut in range(len(entries))
            if self._may_be_a_table(entries[cut:]) and self._has_faces(entries[cut:], entries[:cut])
        ]
        for cut in cuts[:_MOST_ATTEMPTS]:
            table = self._table(entries[cut:], self._getting_past(entries[:cut], situations))
            # Beneath a list, two more lines are easier than a table of two rows.
            if table and not (cut and len(lines_of(entries[cut:])) == 2 and not table.across):
                return (*self._with_runs(entries[:cut], situations), table)
        for cut in range(len(entries) - _FEWEST_FOR_BANDS + 1):
            if table := self._by_bands(entries[cut:], entries[:cut]):
                return (*self._with_runs(entries[:cut], situations), table)
        return self._with_runs(entries, situations)

    def _getting_past(self, entries: Entries, situations: Sequence[Situation]) -> list[Situation]:
        return [s for s in situations if not always_closes(simplified(entries, self._in(s)))]

    def _in(self, situation: Situation) -> Known:
        return self.known.given(dict(zip(("lie", "club"), situation, strict=True)))

    def _dice_in(self, entries: Entries) -> list[str]:
        """And counters."""
        return [name for name in names_read(entries, self.known) if name not in _FACTS]

    def _may_be_a_table(self, entries: Entries) -> bool:
        dice = self._dice_in(entries)
        return (
            0 < len(dice) <= _MOST_DICE
            and all(name in self.faces and name not in self.hidden for name in dice)
            and all(action.do in _TABULATED for action in actions_of(entries))
            and not any(line.may for line in lines_of(entries))
            and _stands_alone(entries)
        )

    def _table(self, entries: Entries, situations: Sequence[Situation]) -> Table | None:
        dice = self._dice_in(entries)
        columns = grouped((simplified(entries, self._in(s)), s) for s in situations)
        if len(columns) > 1:
            return self._by_situation(columns, dice[0]) if len(dice) == 1 else None
        entries = next(iter(columns), entries)
        die = self.known.dice[dice[0]]
        # "Move as many squares as D shows" needs no table, unless D needs a key.
        if len(lines_of(entries)) == 1 and (len(dice) > 1 or die.faces == (1, 2, 3, 4, 5, 6)):
            return None
        return self._by_dice(entries)

    def _by_dice(self, entries: Entries) -> Table | None:
        axes = self._axes(entries, self._dice_in(entries)[:2])
        if not axes or len(axes[0][1]) > _MOST_ROWS:
            return None
        down, rows = axes[0]
        if len(axes) == 1:
            cells = self._cells([[self._left(entries, {down: face})] for face in rows])
            return _merged(down, rows, (), cells) if cells else None
        across, columns = axes[1]
        if max(len(rows), len(columns)) > _GRID_FACES:
            return None
        left = [[self._left(entries, {down: r, across: c}) for c in columns] for r in rows]
        if (cells := self._cells(left)) is None:
            return None
        alike = _runs(columns, list(zip(*cells, strict=True)))
        axis = Axis(across, tuple(tuple(faces) for faces, _ in alike))
        return _merged(down, rows, axis, list(zip(*(column for _, column in alike), strict=True)))

    def _by_bands(self, entries: Entries, above: Entries) -> Table | None:
        """A grid for lines that end the stroke by two numbers, of which the first is a counter."""
        names, lines = self._dice_in(entries), lines_of(entries)
        if (
            len(names) != 2
            or names[0] in self.known.dice
            or self.known.is_named(names[1])
            or (names[1] in self.known.dice and names[1] in self.hidden)
            or not (len(lines) == len(entries) and always_closes(entries))
            or any(x.may or x.unless or x.actions[0].do not in ("reach", "hole out") for x in lines)
            or all_names(actions_of(entries))
        ):
            return None
        counter, other = names
        down, across = (samples(name, [line.when for line in lines]) for name in names)
        is_die = other in self.known.dice and self._has_faces(entries, above)
        if not down or not across or max(len(down), len(across)) > _MOST_SAMPLES:
            return None
        if above and _leaves_no_sign(above[-1], counter):
            down = [0, *(value for value in down if value > 0)]
        across = list(map(int, self.faces[other])) if is_die else across
        left = [[self._left(entries, {counter: r, other: c}) for c in across] for r in down]
        if not (cells := self._cells(left)):
            return None
        bands, rows = banded(counter, down, list(map(tuple, cells)))
        columns = list(zip(*(cells[row] for row in rows), strict=True))
        if is_die:
            table = _merged(other, across, bands, columns)
        else:
            others, places = banded(other, across, columns)
            table = Table(others, bands, tuple(columns[place] for place in places))
        return table if max(len(rows), len(table.cells)) <= _GRID_FACES else None

    def _axes(
        self, entries: Entries, dice: Sequence[str]
    ) -> list[tuple[Expression, Sequence[Face]]]:
        """Two dice that are only ever added together are one number."""
        if len(dice) == 2 and not any(map(self.known.is_named, dice)):
            first, second = (self.faces[name] for name in dice)
            sums = sorted({int(a) + int(b) for a in first for b in second})
            total = Calculation(op="+", of=tuple(dice))
            # Past so many there is no table, whichever the axes are.
            tried = sums[: _MOST_ROWS + 1]
            rest = [simplified(entries, self.known.given({total: value})) for value in tried]
            is_turned = any(isinstance(action, CountAs) for action in actions_of(entries))
            read = {name for lines in rest for name in names_read(lines, self.known)}
            if not is_turned and read.isdisjoint(dice):
                return [(total, sums)]
        return [(name, self.faces[name]) for name in dice]

    def _by_situation(self, columns: Mapping[Entries, list[Situation]], die: str) -> Table | None:
        faces = self.faces[die]
        if len(columns) > _MOST_COLUMNS or len(faces) > _MOST_ROWS:
            return None
        cells = self._cells([[self._left(lines, {die: f}) for lines in columns] for f in faces])
        return _merged(die, faces, tuple(map(tuple, columns.values())), cells) if cells else None

    def _left(self, entries: Entries, throw: Mapping[Expression, Face]) -> Entries:
        return self._without_idle_turns(simplified(entries, self.known.given(throw)))

    def _cells(self, left: list[list[Entries]]) -> list[list[Entries | Table | None]] | None:
        """None if what is left for some throw is too much for a cell."""
        distinct = {entries for row in left for entries in row}
        if sum(bool(self._dice_in(entries)) for entries in distinct) > _MOST_FOLLOW_UPS:
            return None
        cells = {entries: self._cell(entries) for entries in distinct}
        return None if None in cells.values() else [[cells[e] for e in row] for row in left]

    def _cell(self, left: Entries) -> Entries | Table | None:
        if any(isinstance(action, CountAs) for action in actions_of(left)):
            return None
        if self._dice_in(left):
            return self._by_dice(left)
        is_short = len(left) <= _MOST_IN_A_CELL and all(
            isinstance(entry, Resolved) and not entry.unless for entry in left
        )
        return _summed(lines_of(left)) if is_short else None

    def _without_idle_turns(self, entries: Entries) -> Entries:
        """Dead-store elimination: turning a die that is never read again is not worth saying."""
        read = names_read(entries, self.known)
        asked = {other for line in lines_of(entries) for other in line.unless}
        left: list[Resolved | Gate] = []
        for entry in entries:
            if isinstance(entry, Gate) or entry.written in asked:
                left.append(entry)
            elif actions := tuple(
                action
                for action in entry.actions
                if not isinstance(action, CountAs) or action.die in read or action.die in self.later
            ):
                left.append(replace(entry, actions=actions))
        return tuple(left)

    def _with_runs(
        self, entries: Entries, situations: Sequence[Situation], start: int = 0
    ) -> Steps:
        """A run of lines that drift, or set one counter by the club, becomes a table too."""
        for first in range(start, len(entries)):
            if (kind := self._kind_of_run(entries[first])) is None:
                continue
            run = tuple(takewhile(lambda e: self._kind_of_run(e) == kind, entries[first:]))
            above, below = entries[:first], entries[first + len(run) :]
            if not (_stands_alone(run) and _stands_alone(below) and self._has_faces(run, above)):
                continue
            if table := self._run_table(run, self._getting_past(above, situations), below):
                shifts = tuple(takewhile(self._is_shift, below))
                rest = self._with_runs(entries, situations, first + len(run) + len(shifts))
                return (*entries[start:first], *self._with_shifts(table, shifts, below), *rest)
        return entries[start:]

    def _is_shift(self, entry: Resolved | Gate) -> bool:
        """Whether it only adds numbers, whatever is thrown. Such lines may go in any order."""
        if isinstance(entry, Gate) or entry.may or self._dice_in((replace(entry, actions=()),)):
            return False
        return None not in map(shift_of, entry.actions)

    def _with_shifts(self, table: Table, shifts: Entries, below: Entries) -> Steps:
        """What the club alone adds to one die becomes the last row of a club chart."""
        by_club = [x for x in lines_of(shifts) if all_names([x.when]) & {*_FACTS} == {"club"}]
        names = set(dice_named(*actions_of(tuple(by_club))))
        if (
            not isinstance(table.across, tuple)
            or len(names) != 1
            or (name := names.pop()) in self.hidden
            or any(line.may or line.unless for line in lines_of(below))
            or any(action.do == "aim" for action in actions_of(below))
        ):
            return (table, *shifts)
        added = []
        for column in table.across:
            left, *others = {simplified(tuple(by_club), self._in(s)) for s in column}
            if others or not all(line.is_certain for line in lines_of(left)):
                return (table, *shifts)
            added.append(sum(shift_of(action) or 0 for action in actions_of(left)))
        if not added:
            return (table, *shifts)
        rest = (line for line in shifts if line not in by_club)
        return (replace(table, shifts=(name, tuple(added))), *rest)

    def _kind_of_run(self, entry: Resolved | Gate) -> tuple[str, str] | None:
        if isinstance(entry, Gate):
            kinds = set(map(self._kind_of_run, entry.lines))
            return kinds.pop() if kinds == {("drift", "")} else None
        if entry.may or len(entry.actions) > 1:
            return None
        asked = names_read((replace(entry, actions=()),), self.known)
        [action] = entry.actions
        if isinstance(action, CountAs) and "club" in asked:
            return action.do, action.die
        return (action.do, "") if isinstance(action, Drift) else None

    def _has_faces(self, entries: Entries, above: Entries) -> bool:
        """Whether their dice can show only their own faces, when reading gets past those above."""
        through = tuple(e for e in above if not (isinstance(e, Gate) and always_closes(e.lines)))
        passed = [line for line in lines_of(through) if not line.closes]
        turned = {turn.die for turn in turns_off_faces(passed, self.faces)}
        dice = [name for name in names_read(entries, self.known) if name in self.known.dice]
        return all(name in self.faces and name not in turned for name in dice)

    def _run_table(
        self, entries: Entries, situations: Sequence[Situation], below: Entries
    ) -> Table | None:
        dice = [name for name in names_read(entries, self.known) if name in self.known.dice]
        columns = grouped((simplified(entries, self._in(s)), s) for s in situations)
        if len(dice) != 1 or not 0 < len(columns) <= _MOST_COLUMNS:
            return None
        [die], drifts = dice, isinstance(actions_of(entries)[0], Drift)
        is_needed = all(die in names_read(lines, self.known) for lines in columns)
        may_tell = drifts or die in self.hidden or any(line.may for line in lines_of(below))
        if len(self.faces[die]) > _MOST_ROWS or (may_tell and not is_needed):
            return None
        cells = [
            [simplified(lines, self.known.given({die: face})) for lines in columns]
            for face in self.faces[die]
        ]
        filled = [lines_of(cell) for row in cells for cell in row if cell or not drifts]
        if not filled or not all(len(lines) == 1 and lines[0].is_certain for lines in filled):
            return None
        across = tuple(map(tuple, columns.values())) if len(columns) > 1 else ()
        return _merged(die, self.faces[die], across, cells)


def turns_off_faces(
    lines: Iterable[Resolved], faces: Mapping[str, Sequence[Face]]
) -> list[CountAs]:
    """Those of their actions that may turn a die to a number that is none of its faces."""
    turns = (action for line in lines for action in line.actions if isinstance(action, CountAs))
    return [turn for turn in turns if turn.value not in faces.get(turn.die, ())]


def faces_in_order(dice: Collection[Die]) -> list[Face]:
    """Each result of any of them once: names as they were written, and numbers from the lowest."""
    faces = list(dict.fromkeys(face for die in dice for face in weights_of(die)))
    return faces if any(die.is_named for die in dice) else sorted(faces)


def _stands_alone(entries: Entries) -> bool:
    """Whether no `otherwise` among them asks about a line above them."""
    lines = lines_of(entries)
    return {other for line in lines for other in line.unless} <= {line.written for line in lines}


def _leaves_no_sign(entry: Resolved | Gate, counter: str) -> bool:
    """Whether the counter cannot be below 0 after it."""
    if isinstance(entry, Gate) or not entry.is_certain:
        return False
    last = entry.actions[-1]
    return isinstance(last, CountAs) and (last.die, getattr(last.value, "op", "")) == (
        counter,
        "abs",
    )


def _summed(lines: list[Resolved]) -> Entries:
    """Strokes that are sure to be added go into the count of the line that closes."""
    actions = [action for line in lines for action in line.actions]
    if actions and all(line.is_certain for line in lines):
        *adds, last = actions
        counts = [action.strokes for action in actions if isinstance(action, Add | Reach | HoleOut)]
        if adds and isinstance(last, Reach | HoleOut) and all(isinstance(n, int) for n in counts):
            total = last.model_copy(update={"strokes": sum(map(int, counts))})  # type: ignore[arg-type]
            return (replace(lines[-1], actions=(total,)),)
    return tuple(lines)


def _runs(faces: Sequence[T], contents: Sequence[V]) -> list[tuple[list[T], V]]:
    """Neighbouring faces that come to the same, with what they come to."""
    runs: list[tuple[list[T], V]] = []
    for face, content in zip(faces, contents, strict=True):
        if runs and runs[-1][1] == content:
            runs[-1][0].append(face)
        else:
            runs.append(([face], content))
    return runs


def _merged(
    die: Expression,
    faces: Sequence[Face],
    across: Axis | Bands | tuple[tuple[Situation, ...], ...],
    cells: Sequence[Sequence[Any]],
) -> Table:
    rows = _runs(faces, list(map(tuple, cells)))
    down = Axis(die, tuple(tuple(alike) for alike, _ in rows))
    return Table(down, across, tuple(row for _, row in rows))
