"""Reads each tee set's pars, lengths and indexes out of its cells, and checks them."""

from collections import Counter
from collections.abc import Iterable

from golfc.diagnostics import Diagnostic, GolfError, refusal
from golfc.english import listed, named_holes
from golfc.importing import cells
from golfc.importing.notes import Notes
from golfc.importing.parts import Series
from golfc.importing.roles import LONGEST, SHORTEST
from golfc.importing.tees import Tee

# One number for each hole, from the first.
Figures = list[int]

_METRES_IN_A_YARD = 0.9144
_HIGHEST_PAR = 12
# The longest par 3 and par 4, in yards.
PAR_LENGTHS = (260, 470)


def read_cell(series: Series, hole: int, what: str, allowed: range, tee: Tee) -> int | None:
    """A cell's number. Of a pair such as `4/5`, the second is for the ladies' tee."""
    if not (cell := series.cells.get(hole)):
        return None
    found = cells.numbers(cell.text)
    value = found[-1 if tee.for_women and what != "length" else 0] if found else None
    if value is None or value not in allowed:
        raise _unreadable(series, hole, what)
    return value


def _unreadable(series: Series, hole: int, what: str) -> GolfError:
    cell = series.cells[hole]
    where = series if cell.row in series.places else f"{cell.row} of {series}"
    message = f'"{cell.text}" cannot be the {what} of hole {hole}, in {where}.'
    hint = "Correct that cell."
    if cell.text.startswith("="):
        hint = "The formula has not been worked out. Open the file in a spreadsheet and save it."
    elif cell.text.endswith("00:00:00"):
        hint = "A spreadsheet has turned it into a date. Type it again as one number."
    elif series.label.text:
        hint = (
            f'Correct that cell, or leave them all out with --label "{series.label.text}=ignore".'
        )
    return refusal("unreadable-cell", message, hint)


def pars_of(tee: Tee, series: Series, first: Series, holes: range) -> list[int | None]:
    """A second row of pars is often filled in only where it differs from the first."""
    allowed = range(1, _HIGHEST_PAR + 1)
    return [
        read_cell(series, hole, "par", allowed, tee) or read_cell(first, hole, "par", allowed, tee)
        for hole in holes
    ]


def par_for(length: int, unit: cells.Unit) -> int:
    yards = converted(length, unit, "yards")
    return 3 + sum(yards > longest for longest in PAR_LENGTHS)


def converted(length: int, unit: cells.Unit, to: cells.Unit) -> int:
    if unit == to:
        return length
    return int(length * (_METRES_IN_A_YARD if to == "metres" else 1 / _METRES_IN_A_YARD) + 0.5)


def lengths_of(tee: Tee, series: Series, holes: range) -> list[int | None]:
    allowed = range(SHORTEST, LONGEST + 1)
    return [read_cell(series, hole, "length", allowed, tee) for hole in holes]


def indexes_of(tee: Tee, series: Series, holes: range, notes: Notes) -> Figures | None:
    """The stroke indexes, or None with a warning if they do not rank every hole."""
    read = [
        cells.numbers(series.cells[hole].text) if hole in series.cells else () for hole in holes
    ]
    # On a nine that is played twice, the second of `7/8` is for the second time round.
    values = [
        found[-1 if tee.for_women and len(holes) > 9 else 0] if found else 0 for found in read
    ]
    if ranked := _nines_in_turn(values):
        notes.assume(f"Each nine of {series} is ranked by itself, so the nines take turns.")
        return ranked
    if fault := _index_fault(values):
        hint = "Correct the card to keep its indexes. Until then golfc ranks the holes itself."
        notes.warn(Diagnostic("index-left-out", f"In {series}, {fault}.", hint=hint))
        return None
    return values


def _nines_in_turn(values: Figures) -> Figures | None:
    """One ranking for nines that use the same indexes: odd for the first, even for the next."""
    nines = [values[at : at + 9] for at in range(0, len(values), 9)]
    ranks = sorted(set(values) - {0})
    if len(nines) < 2 or len(ranks) != 9 or any(sorted(nine) != ranks for nine in nines):
        return None
    return [
        ranks.index(value) * len(nines) + turn
        for turn, nine in enumerate(nines, 1)
        for value in nine
    ]


def _index_fault(values: Figures) -> str | None:
    numbered = list(enumerate(values, 1))
    if missing := [hole for hole, value in numbered if not value]:
        return f"there is no stroke index for {named_holes(missing)}"
    highest = max(len(values), 18)
    if high := [hole for hole, value in numbered if value > highest]:
        return f"the stroke index of {named_holes(high)} is over {highest}"
    shared, times = Counter(values).most_common(1)[0]
    if times > 1:
        sharing = named_holes(hole for hole, value in numbered if value == shared)
        return f"{sharing} share stroke index {shared}"
    return None


def check_totals(all_series: Iterable[Series], notes: Notes) -> None:
    for series in all_series:
        values = series.values()
        for total in dict.fromkeys(series.totals):
            spans = _spans(total.stretch, total.after, max(values, default=0))
            sums = [sum(values.get(hole, 0) for hole in span) for span in spans]
            if total.value not in sums:
                nearest = min(range(len(sums)), key=lambda at: abs(sums[at] - total.value))
                message = (
                    f"The card prints {total.value:,} as the {total.stretch.title()} of {series},"
                    f" but {named_holes(spans[nearest])} add up to {sums[nearest]:,}."
                )
                hint = "The holes' own figures were kept. Check them against the real card."
                notes.warn(Diagnostic("total-disagrees", message, hint=hint))


def _spans(stretch: cells.Stretch, after: int, last: int) -> list[range]:
    """The runs of holes that a printed total may stand for, wherever it is printed."""
    nine_before = range(max(after - 8, 1), after + 1)
    if stretch == "total":
        return [range(1, last + 1), range(1, after + 1), nine_before]
    if last != 18:
        return [nine_before, range(1, 10), range(1, after + 1), range(last // 2 + 1, last + 1)]
    return [range(1, 10) if stretch == "out" else range(10, 19)]


def whose(tees: list[Tee], of: list[Tee]) -> str:
    """` from the white and yellow tees`, or nothing if that is all of them."""
    if len(tees) == len(of):
        return ""
    return f" from the {listed(tee.name for tee in tees)} tees"
