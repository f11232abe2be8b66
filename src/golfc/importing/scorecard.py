"""The scorecard: one course's holes, with each tee's pars, lengths and indexes read and checked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from golfc.diagnostics import Diagnostic, GolfError, refusal
from golfc.english import listed, named_holes
from golfc.importing import cells, words
from golfc.importing.account import Account
from golfc.importing.cards import CourseCard
from golfc.importing.labels import LabelKind, split_words, unit_in
from golfc.importing.roles import (
    CardTee,
    Roles,
    kept_tees,
    roles_of,
    series_for,
    tees_of,
    unit_of,
)
from golfc.importing.series import LONGEST, SHORTEST, Series
from golfc.model import Hole

# For each tee set, a value for each hole.
_ByTee = Sequence[Sequence[int | None]]

_METRES_IN_A_YARD = 0.9144
_HIGHEST_PAR = 12
# The longest par 3 and par 4, in yards.
_PAR_LENGTHS = (260, 470)


@dataclass(frozen=True)
class Choices:
    """What the user has said, to settle what the card or the map leaves open."""

    courses: tuple[str, ...] = ()
    tees: tuple[str, ...] = ()
    labels: dict[str, LabelKind] = field(default_factory=dict)
    units: cells.Unit | None = None
    pars_from_lengths: bool = False
    # For a map and a board game: the whole course on one board.
    one_board: bool = False


@dataclass(frozen=True)
class Scorecard:
    title: str
    tees: tuple[str, ...]
    holes: tuple[Hole, ...]
    account: Account


def understand(card: CourseCard, choices: Choices, account: Account) -> Scorecard:
    holes = range(1, len(card.holes) + 1)
    if card.numbered_by:
        account.take(card.numbered_by, "the holes' numbers")
    else:
        account.assume("The holes have no numbers, so they were taken in order.")
    roles = roles_of(list(card.series.values()), len(holes), account)
    all_tees = tees_of(roles, account)
    tees = kept_tees(all_tees, choices.tees, account)
    unit, lengths = _lengths(card, tees, holes, choices, account)
    par_series = _shared_out(roles.pars, "par", tees, all_tees, roles, account)
    pars: list[list[int | None]] = [
        _pars_of(tee, par_series[tee], roles.pars[0], holes) if par_series else [None] * len(holes)
        for tee in tees
    ]
    _fill_pars(pars, lengths, unit, roles, choices, account)
    indexes = _indexes(
        _shared_out(roles.indexes, "stroke index", tees, all_tees, roles, account), holes, account
    )
    _check_totals([*(tee.lengths for tee in tees if tee.lengths), *roles.pars], account)
    names = _names(card, roles, account)
    built = tuple(
        Hole(
            number=hole,
            name=names.get(hole),
            par=_per_tee(pars, hole),
            index=_per_tee(indexes, hole),
            yards=_per_tee(lengths, hole) if unit == "yards" else (),
            metres=_per_tee(lengths, hole) if unit == "metres" else (),
        )
        for hole in holes
    )
    account.warnings = list(dict.fromkeys(account.warnings))
    return Scorecard(card.name, tuple(tee.name for tee in tees if tee.name), built, account)


def _per_tee(grid: _ByTee, hole: int) -> tuple[int, ...]:
    values = tuple(value for row in grid if (value := row[hole - 1]))
    if len(values) < len(grid):
        return ()
    return values[:1] if len(set(values)) == 1 else values


def _shared_out(
    choices: list[Series],
    what: str,
    tees: list[CardTee],
    all_tees: list[CardTee],
    roles: Roles,
    account: Account,
) -> dict[CardTee, Series]:
    given = {tee: series_for(tee, all_tees, choices, roles) for tee in tees} if choices else {}
    for series in choices:
        users = [tee for tee in tees if given[tee] is series]
        if not users:
            account.leave(series, f"another {what}, for no tee of this course")
            continue
        account.take(series, what + _whose(users, tees))
        if any(len(cells.numbers(cell.text)) > 1 for cell in series.cells.values()):
            second = [
                tee for tee in users if tee.for_women and (what == "par" or len(series.cells) > 9)
            ]
            rest = f", and the second{_whose(second, [])}" if second else ""
            account.assume(f"Where {series} has two numbers, the first was taken{rest}.")
    return given


def _lengths(
    card: CourseCard, tees: list[CardTee], holes: range, choices: Choices, account: Account
) -> tuple[cells.Unit, _ByTee]:
    measured = [(tee, tee.lengths) for tee in tees if tee.lengths]
    if not measured:
        return "yards", []
    said = [unit_of(series) for _, series in measured]
    unit = choices.units or next(filter(None, said), None) or _unit_of_card(card, account)
    grid: list[list[int | None]] = []
    for (tee, series), own in zip(measured, said, strict=True):
        own = own or unit
        lengths = [n and _converted(n, own, unit) for n in _lengths_of(tee, series, holes)]
        account.take(
            series,
            own
            + (f" from the {tee.name} tees" if tee.name else "")
            + (f", turned into {unit}" if own != unit else ""),
        )
        if any(cells.numbers(cell.text)[1:] for cell in series.cells.values()):
            account.assume(f"Where {series} has two numbers, the first was taken.")
        if missing := [hole for hole in holes if not lengths[hole - 1]]:
            message = f"{series} gives no length for {named_holes(missing)}."
            hint = "The course gives none there either."
            if grid:
                lengths = [length or back for length, back in zip(lengths, grid[-1], strict=True)]
                hint = "The tee before it stands in. Correct that in the course if it is wrong."
            account.warn(Diagnostic("length-missing", message[0].upper() + message[1:], hint=hint))
        grid.append(lengths)
    return unit, grid


def _unit_of_card(card: CourseCard, account: Account) -> cells.Unit:
    in_column = (
        cells.unit_named(cell.text)
        for series in card.series.values()
        if series.label.kind == "unit"
        for cell in series.cells.values()
    )
    # A heading such as `Metres` may also stand on a row of its own, over or under the tees.
    texts = [series.label.text for series in card.series.values() if not series.values()]
    heading = card.numbered_by.label.text if card.numbered_by else ""
    if unit := next(
        filter(None, in_column), unit_in([*card.first.captions, *texts, heading]) or card.first.unit
    ):
        return unit
    if words.METRIC_HOLE.isdisjoint(map(words.fold, split_words(heading))):
        account.assume(
            "The card names no unit, so its lengths are yards. If not, add --units metres."
        )
        return "yards"
    account.assume(
        f'The card names no unit, and one that says "{heading}" is most likely in metres.'
        " If not, add --units yards."
    )
    return "metres"


def _fill_pars(
    pars: list[list[int | None]],
    lengths: _ByTee,
    unit: cells.Unit,
    roles: Roles,
    choices: Choices,
    account: Account,
) -> None:
    missing = {at + 1 for row in pars for at, par in enumerate(row) if not par}
    if not missing:
        return
    measured = all(_per_tee(lengths, hole) for hole in missing)
    if not (choices.pars_from_lengths and measured):
        raise _no_pars(missing, roles, measured)
    for row, row_lengths in zip(pars, lengths, strict=True):
        for at, length in enumerate(row_lengths):
            row[at] = row[at] or par_for(length or 0, unit)
    account.assume(f"The par of {named_holes(missing)} comes from the length: {par_rule(unit)}.")


def par_rule(unit: cells.Unit) -> str:
    three, four = (_converted(length, "yards", unit) for length in _PAR_LENGTHS)
    return f"3 up to {three} {unit}, 4 up to {four}, and 5 beyond"


def _no_pars(missing: set[int], roles: Roles, measured: bool) -> GolfError:
    derive = "add --pars-from-lengths to work them out from the lengths" if measured else ""
    if roles.pars:
        message = f"There is no par for {named_holes(missing)} in {roles.pars[0]}."
        return refusal("no-pars", message, f"Fill in the pars{derive and ', or '}{derive}.")
    maybe = next(
        (
            s.label.text
            for s in roles.order
            if s.label.text and 0 < max(s.values().values(), default=0) < 8
        ),
        None,
    )
    hint = f"Give it a row or column labelled Par{derive and ', or '}{derive}."
    if maybe:
        hint += f' If "{maybe}" holds the pars, add --label "{maybe}=par".'
    return refusal("no-pars", "The card gives no pars.", hint)


def _indexes(given: dict[CardTee, Series], holes: range, account: Account) -> _ByTee:
    read = [_indexes_of(tee, series, holes, account) for tee, series in given.items()]
    if not read or not read[0]:
        return []
    return [row or read[0] for row in read]


def _names(card: CourseCard, roles: Roles, account: Account) -> dict[int, str]:
    if roles.names:
        account.take(roles.names, "the holes' names")
        return {hole: cell.text for hole, cell in roles.names.cells.items()}
    numbers = card.numbered_by.cells if card.numbered_by else {}
    found = {hole: cells.hole(cell.text) for hole, cell in numbers.items()}
    return {hole: said[1] for hole, said in found.items() if said and said[1]}


def _read_cell(series: Series, hole: int, what: str, allowed: range, tee: CardTee) -> int | None:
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
    if series.label.text and any(cell.row.endswith(f" of {place}") for place in series.places):
        # An entry of a JSON list has named the list already.
        where = f'{cell.row}, under "{series.label.text}"'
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


def _pars_of(tee: CardTee, series: Series, first: Series, holes: range) -> list[int | None]:
    """A second row of pars is often filled in only where it differs from the first."""
    allowed = range(1, _HIGHEST_PAR + 1)
    return [
        _read_cell(series, hole, "par", allowed, tee)
        or _read_cell(first, hole, "par", allowed, tee)
        for hole in holes
    ]


def par_for(length: int, unit: cells.Unit) -> int:
    yards = _converted(length, unit, "yards")
    return 3 + sum(yards > longest for longest in _PAR_LENGTHS)


def _converted(length: int, unit: cells.Unit, to: cells.Unit) -> int:
    if unit == to:
        return length
    return int(length * (_METRES_IN_A_YARD if to == "metres" else 1 / _METRES_IN_A_YARD) + 0.5)


def _lengths_of(tee: CardTee, series: Series, holes: range) -> list[int | None]:
    allowed = range(SHORTEST, LONGEST + 1)
    return [_read_cell(series, hole, "length", allowed, tee) for hole in holes]


def _indexes_of(tee: CardTee, series: Series, holes: range, account: Account) -> list[int] | None:
    """The stroke indexes, or None with a warning if they do not rank every hole."""
    read = [
        cells.numbers(series.cells[hole].text) if hole in series.cells else () for hole in holes
    ]
    # On a nine that is played twice, the second of `7/8` is for the second time round.
    values = [
        found[-1 if tee.for_women and len(holes) > 9 else 0] if found else 0 for found in read
    ]
    if ranked := nines_in_turn(values):
        account.assume(f"Each nine of {series} is ranked by itself, so the nines take turns.")
        return ranked
    if fault := _index_fault(values):
        hint = "Correct the card to keep its indexes. Until then golfc ranks the holes itself."
        account.warn(Diagnostic("index-left-out", f"In {series}, {fault}.", hint=hint))
        return None
    return values


def nines_in_turn(values: list[int]) -> list[int] | None:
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


def _index_fault(values: list[int]) -> str | None:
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


def _check_totals(all_series: Iterable[Series], account: Account) -> None:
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
                account.warn(Diagnostic("total-disagrees", message, hint=hint))


def _spans(stretch: cells.Stretch, after: int, last: int) -> list[range]:
    """The runs of holes that a printed total may stand for, wherever it is printed."""
    nine_before = range(max(after - 8, 1), after + 1)
    if stretch == "total":
        return [range(1, last + 1), range(1, after + 1), nine_before]
    if last != 18:
        return [nine_before, range(1, 10), range(1, after + 1), range(last // 2 + 1, last + 1)]
    return [range(1, 10) if stretch == "out" else range(10, 19)]


def _whose(tees: list[CardTee], of: list[CardTee]) -> str:
    """` from the white and yellow tees`, or nothing if that is all of them."""
    if len(tees) == len(of):
        return ""
    return f" from the {listed(tee.name for tee in tees)} tees"
