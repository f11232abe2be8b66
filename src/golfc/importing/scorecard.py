"""Turns one course's card into its holes."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from golfc.diagnostics import Diagnostic, GolfError, refusal
from golfc.english import named_holes
from golfc.importing import captions, cells, figures, words
from golfc.importing.cards import Card
from golfc.importing.labels import Kind, split_words
from golfc.importing.notes import Notes
from golfc.importing.parts import Series
from golfc.importing.roles import Roles, roles_of
from golfc.importing.tees import Tee, kept_tees, series_for, tees_of, unit_of
from golfc.model import Hole

# For each tee set, a value for each hole.
_Grid = Sequence[Sequence[int | None]]


@dataclass(frozen=True)
class Choices:
    """What the user has said, to settle what the card leaves open."""

    courses: tuple[str, ...] = ()
    tees: tuple[str, ...] = ()
    labels: dict[str, Kind] = field(default_factory=dict)
    units: cells.Unit | None = None
    pars_from_lengths: bool = False


@dataclass(frozen=True)
class Scorecard:
    title: str
    tees: tuple[str, ...]
    holes: tuple[Hole, ...]
    notes: Notes


def understand(card: Card, choices: Choices, notes: Notes) -> Scorecard:
    holes = range(1, len(card.holes) + 1)
    if card.numbered_by:
        notes.take(card.numbered_by, "the holes' numbers")
    else:
        notes.assume("The holes have no numbers, so they were taken in order.")
    roles = roles_of(list(card.series.values()), len(holes), notes)
    all_tees = tees_of(roles, notes)
    tees = kept_tees(all_tees, choices.tees, notes)
    unit, lengths = _lengths(card, tees, holes, choices, notes)
    par_series = _shared_out(roles.pars, "par", tees, all_tees, roles, notes)
    pars: list[list[int | None]] = [
        figures.pars_of(tee, par_series[tee], roles.pars[0], holes)
        if par_series
        else [None] * len(holes)
        for tee in tees
    ]
    _fill_pars(pars, lengths, unit, roles, choices, notes)
    indexes = _indexes(
        _shared_out(roles.indexes, "stroke index", tees, all_tees, roles, notes), holes, notes
    )
    figures.check_totals([*(tee.lengths for tee in tees if tee.lengths), *roles.pars], notes)
    names = _names(card, roles, notes)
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
    notes.warnings = list(dict.fromkeys(notes.warnings))
    return Scorecard(card.name, tuple(tee.name for tee in tees if tee.name), built, notes)


def _per_tee(grid: _Grid, hole: int) -> tuple[int, ...]:
    values = tuple(value for row in grid if (value := row[hole - 1]))
    if len(values) < len(grid):
        return ()
    return values[:1] if len(set(values)) == 1 else values


def _shared_out(
    choices: list[Series],
    what: str,
    tees: list[Tee],
    all_tees: list[Tee],
    roles: Roles,
    notes: Notes,
) -> dict[Tee, Series]:
    given = {tee: series_for(tee, all_tees, choices, roles) for tee in tees} if choices else {}
    for series in choices:
        users = [tee for tee in tees if given[tee] is series]
        if not users:
            notes.leave(series, f"another {what}, for no tee of this course")
            continue
        notes.take(series, what + figures.whose(users, tees))
        if any(len(cells.numbers(cell.text)) > 1 for cell in series.cells.values()):
            second = [
                tee for tee in users if tee.for_women and (what == "par" or len(series.cells) > 9)
            ]
            rest = f", and the second{figures.whose(second, [])}" if second else ""
            notes.assume(f"Where {series} has two numbers, the first was taken{rest}.")
    return given


def _lengths(
    card: Card, tees: list[Tee], holes: range, choices: Choices, notes: Notes
) -> tuple[cells.Unit, _Grid]:
    measured = [(tee, tee.lengths) for tee in tees if tee.lengths]
    if not measured:
        return "yards", []
    said = [unit_of(series) for _, series in measured]
    unit = choices.units or next(filter(None, said), None) or _unit_of_card(card, notes)
    grid: list[list[int | None]] = []
    for (tee, series), own in zip(measured, said, strict=True):
        own = own or unit
        lengths = [
            n and figures.converted(n, own, unit) for n in figures.lengths_of(tee, series, holes)
        ]
        notes.take(
            series,
            own
            + (f" from the {tee.name} tees" if tee.name else "")
            + (f", turned into {unit}" if own != unit else ""),
        )
        if missing := [hole for hole in holes if not lengths[hole - 1]]:
            message = f"{series} gives no length for {named_holes(missing)}."
            hint = "The course gives none there either."
            if grid:
                lengths = [length or back for length, back in zip(lengths, grid[-1], strict=True)]
                hint = "The tee before it stands in. Correct that in the course if it is wrong."
            notes.warn(Diagnostic("length-missing", message[0].upper() + message[1:], hint=hint))
        grid.append(lengths)
    return unit, grid


def _unit_of_card(card: Card, notes: Notes) -> cells.Unit:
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
        filter(None, in_column), captions.unit_in([*card.captions, *texts, heading]) or card.unit
    ):
        return unit
    if words.METRIC_HOLE.isdisjoint(map(words.fold, split_words(heading))):
        notes.assume(
            "The card names no unit, so its lengths are yards. If not, add --units metres."
        )
        return "yards"
    notes.assume(
        f'The card names no unit, and one that says "{heading}" is most likely in metres.'
        " If not, add --units yards."
    )
    return "metres"


def _fill_pars(
    pars: list[list[int | None]],
    lengths: _Grid,
    unit: cells.Unit,
    roles: Roles,
    choices: Choices,
    notes: Notes,
) -> None:
    missing = {at + 1 for row in pars for at, par in enumerate(row) if not par}
    if not missing:
        return
    measured = all(_per_tee(lengths, hole) for hole in missing)
    if not (choices.pars_from_lengths and measured):
        raise _no_pars(missing, roles, measured)
    for row, row_lengths in zip(pars, lengths, strict=True):
        for at, length in enumerate(row_lengths):
            row[at] = row[at] or figures.par_for(length or 0, unit)
    three, four = (figures.converted(length, "yards", unit) for length in figures.PAR_LENGTHS)
    notes.assume(
        f"The par of {named_holes(missing)} comes from the length:"
        f" 3 up to {three} {unit}, 4 up to {four}, and 5 beyond."
    )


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


def _indexes(given: dict[Tee, Series], holes: range, notes: Notes) -> _Grid:
    read = [figures.indexes_of(tee, series, holes, notes) for tee, series in given.items()]
    if not read or not read[0]:
        return []
    return [row or read[0] for row in read]


def _names(card: Card, roles: Roles, notes: Notes) -> dict[int, str]:
    if roles.names:
        notes.take(roles.names, "the holes' names")
        return {hole: cell.text for hole, cell in roles.names.cells.items()}
    numbers = card.numbered_by.cells if card.numbered_by else {}
    found = {hole: cells.hole(cell.text) for hole, cell in numbers.items()}
    return {hole: said[1] for hole, said in found.items() if said and said[1]}
