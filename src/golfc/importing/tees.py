"""Works out the card's tee sets, and which par and stroke index each of them plays to."""

from collections.abc import Sequence
from dataclasses import dataclass

from golfc import limits
from golfc.diagnostics import refusal
from golfc.english import listed
from golfc.importing import cells, words
from golfc.importing.labels import Label, split_words
from golfc.importing.notes import Notes
from golfc.importing.parts import Series
from golfc.importing.roles import Roles
from golfc.syntax.writer import as_name


@dataclass(eq=False)
class Tee:
    """A tee set. The only one of a card that does not name it has no name."""

    name: str
    label: Label
    lengths: Series | None = None
    for_women: bool = False


def tees_of(roles: Roles, notes: Notes) -> list[Tee]:
    tees = [Tee("", s.label, s) for s in _one_unit_each(roles.lengths, notes)]
    if len(tees) <= 1 and not any(tee.label.tee for tee in tees):
        tees = _from_pars(roles, tees[0].lengths if tees else None) or tees or [Tee("", Label(""))]
    _name(tees)
    for tee in _forward(tees):
        tee.for_women = True
    return tees


def unit_of(series: Series) -> cells.Unit | None:
    written = (cells.unit_of(cell.text) for cell in series.cells.values())
    return next(filter(None, written), series.label.unit)


def _one_unit_each(lengths: list[Series], notes: Notes) -> list[Series]:
    """A tee measured in both yards and metres is one tee."""
    kept: list[Series] = []
    for series in lengths:
        twin = next((other for other in kept[-30:] if _is_twin(series, other)), None)
        if twin:
            notes.leave(series, f"the same tee as {twin}, in another unit")
        else:
            kept.append(series)
    return kept


def _is_twin(series: Series, other: Series) -> bool:
    if unit_of(series) == unit_of(other):
        return False
    if series.label.tee_words == other.label.tee_words:
        return True
    totals = sorted(sum(one.values().values()) for one in (series, other))
    return not series.label.tee and abs(totals[0] / max(totals[1], 1) - 0.9144) < 0.004


def _from_pars(roles: Roles, lengths: Series | None) -> list[Tee]:
    """With no tees among the lengths, `Men's par` and `Ladies' par` still make two."""
    for kind in (roles.pars, roles.indexes):
        labels = {series.label.tee_words: series.label for series in kind}
        if len(labels) > 1 and all(label.tee for label in labels.values()):
            return [Tee("", label, lengths) for label in labels.values()]
    return []


def _name(tees: list[Tee]) -> None:
    if len(tees) == 1 and not tees[0].label.tee:
        return
    taken: set[str] = set()
    for number, tee in enumerate(tees, 1):
        stem = name = as_name("-".join(split_words(tee.label.tee)).lower() or f"tee-{number}")
        copy = 1
        while name in taken:
            copy = max(copy + 1, len(taken) - limits.TEE_SETS)
            name = f"{stem}-{copy}"
        taken.add(name)
        tee.name = name


def _forward(tees: list[Tee]) -> list[Tee]:
    """The tees that a ladies' par or index most likely belongs to."""
    if said := [tee for tee in tees if tee.label.gender == "women"]:
        return said
    others = [tee for tee in tees[1:] if tee.label.gender != "men"]
    return [tee for tee in others if tee.label.tee_words & words.FORWARD_TEES] or others[-1:]


def kept_tees(tees: list[Tee], wanted: Sequence[str], notes: Notes) -> list[Tee]:
    """Those that the user asked for, in that order."""
    by_name = {tee.name: tee for tee in tees if tee.name}
    names = listed(list(by_name)[:30])
    asked = [as_name("-".join(split_words(name)).lower()) for name in wanted]
    for name, written in zip(asked, wanted, strict=True):
        if name not in by_name:
            hint = f"Its tees are {names}." if by_name else "It names no tees, so leave out --tees."
            raise refusal("no-such-tee", f'The card has no tee called "{written}".', hint)
    kept = [by_name[name] for name in dict.fromkeys(asked)] or tees
    if len(kept) > limits.TEE_SETS:
        message = f"The card has {len(kept):,} tee sets, and the limit is {limits.TEE_SETS}."
        raise refusal("too-many-tees", message, f"Choose with --tees among {names}.")
    for tee in tees:
        if tee not in kept:
            notes.leave(tee.lengths or tee.name, "not among --tees")
    return kept


def series_for(tee: Tee, tees: list[Tee], choices: list[Series], roles: Roles) -> Series:
    """Which of several pars, or of several indexes, is this tee's."""
    mine = tee.label.tee_words
    named = [s for s in choices if mine and s.label.tee_words == mine]
    named = named or [
        s for s in choices if mine and mine < s.label.tee_words and not s.label.gender
    ]
    if named:
        namesakes = [other for other in tees if other.label.tee_words == mine]
        return named[min(namesakes.index(tee), len(named) - 1)]
    womens = [s for s in choices if s.label.gender == "women"]
    if womens and tee.for_women:
        return next((s for s in womens if mine <= s.label.tee_words), womens[0])
    others = [s for s in choices if s.label.gender != "women"] or choices
    if own := [s for s in others if mine and mine <= s.label.tee_words]:
        return own[0]
    general = [s for s in others if not s.label.tee or s.label.gender] or others[:1]
    return _by_position(tee, tees, general, roles)


def _by_position(tee: Tee, tees: list[Tee], choices: list[Series], roles: Roles) -> Series:
    """Cards print a par or index next to the tees that it is for."""
    if len(choices) == 1 or not tee.lengths:
        return choices[0]
    places = [roles.position(other.lengths) for other in tees if other.lengths]
    first, last = roles.position(choices[0]), roles.position(choices[-1])
    if not any(first < place < last for place in places):
        if len(choices) == len(tees):
            return choices[tees.index(tee)]
        return choices[-1 if tee.for_women else 0]
    here = roles.position(tee.lengths)
    if first < min(places):
        return [s for s in choices if roles.position(s) < here][-1]
    return next((s for s in choices if roles.position(s) > here), choices[-1])
