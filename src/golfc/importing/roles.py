"""Roles: what each row or column is, by its label and its numbers, and whose tee it is."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import median

from golfc import limits
from golfc.diagnostics import refusal
from golfc.english import listed
from golfc.importing import cells, words
from golfc.importing.account import Account
from golfc.importing.labels import CardLabel, split_words
from golfc.importing.series import LONGEST, Series, counts_up
from golfc.importing.table import COLUMNS, too_large
from golfc.syntax.words import as_name

# Wide enough for either unit and any tee, and narrow enough to turn away other figures.
_LENGTHS_OF_PAR = {3: range(30, 300), 4: range(150, 560), 5: range(270, 750)}
# Each may be a hole's par, or something else; the numbers show which.
_PERHAPS_PAR = [{"par", word} for word in ("course", "score", "strokes")]
# Names of tees that are also words for a course and for those who play it.
_ALSO_TEES = ({"club"}, {"players"})


@dataclass
class Roles:
    """The series of each kind, and all that were taken in the card's own order."""

    pars: list[Series] = field(default_factory=list)
    indexes: list[Series] = field(default_factory=list)
    lengths: list[Series] = field(default_factory=list)
    names: Series | None = None
    order: list[Series] = field(default_factory=list)


def roles_of(all_series: list[Series], holes: int, account: Account) -> Roles:
    if len(all_series) > COLUMNS:
        raise too_large(f"{COLUMNS:,} rows or columns for one course")
    roles = Roles(order=_with_initials_read(all_series))
    roles.pars = _pars(roles.order, holes, account)
    roles.indexes = _indexes(roles.order, holes, account)
    pars = roles.pars[0].values() if roles.pars else {}
    roles.lengths = [s for s in roles.order if _is_length(s, pars, holes)]
    roles.names = next((s for s in roles.order if _is_names(s, holes)), None)
    used = {*roles.pars, *roles.indexes, *roles.lengths, roles.names}
    for series in roles.order:
        if series not in used and (series.cells or series.label.text):
            account.leave(series, _why_not(series))
    return roles


def _pars(all_series: list[Series], holes: int, account: Account) -> list[Series]:
    if labelled := [s for s in all_series if s.label.kind == "par" and s.cells]:
        return [s for s in labelled if s.like_pars()] or labelled[:1]
    maybe = (s for s in all_series if s.label == CardLabel("") or _said(s) in _PERHAPS_PAR)
    likely = [s for s in maybe if len(s.cells) == holes and s.like_pars() and not s.label.told]
    likely = [s for s in likely if s.varies()] or likely
    if len(likely) != 1:
        return []
    account.assume(f"Nothing is labelled par, so {likely[0]} was taken for the pars.")
    return likely


def _indexes(all_series: list[Series], holes: int, account: Account) -> list[Series]:
    ranked = (s for s in all_series if s.label.kind == "index" and s.values())
    if labelled := [s for s in ranked if _like_indexes(s, holes)]:
        return [s for s in labelled if s.label.told or not _said(s) & words.RANK] or labelled
    is_bare = not any(series.label.text for series in all_series)
    for series in all_series:
        may_be = holes > 4 if is_bare else holes >= 9 and _may_be_an_index(series)
        if may_be and _ranks_every_hole(series, holes):
            account.assume(f"{series} ranks the holes, so it was taken for the stroke index.")
            return [series]
    return []


def _may_be_an_index(series: Series) -> bool:
    """`HI`, `Strokes` or `Course Handicap`, but not a column of ids."""
    label = series.label
    if label.kind == "ignore" and not label.told:
        return bool(_said(series) & (words.INDEX | {"strokes", "rating"}))
    return label.kind == "unknown" and len(label.text) > 1


def _ranks_every_hole(series: Series, holes: int) -> bool:
    values = list(series.values().values())
    return len(set(values)) == holes and max(values) <= max(holes, 18) and values != sorted(values)


def _said(series: Series) -> set[str]:
    return set(map(words.fold, split_words(series.label.text)))


def _with_initials_read(all_series: list[Series]) -> list[Series]:
    """Beside `Red (L)`, the M of `White (M)` is for men and not for metres."""

    def initials(series: Series) -> set[str]:
        return {word.lower() for word in split_words(series.label.text) if len(word) == 1}

    if not any(s.label.names_a_tee and initials(s) & {"l", "w", "f"} for s in all_series):
        return all_series
    return [
        replace(s, label=replace(s.label, unit=None)) if "m" in initials(s) else s
        for s in all_series
    ]


def _like_indexes(series: Series, holes: int) -> bool:
    values = list(series.values().values())
    if series.label.told:
        return True
    # A table saved by a program numbers its rows in a column called `index`.
    counts_rows = holes > 3 and counts_up(values)
    if counts_rows and series.label.text.lower().split(": ")[-1] in ("index", "idx", ""):
        return False
    return len(set(values)) > min(holes, 18) / 3 and sorted(values)[len(values) // 2] <= max(
        holes, 18
    )


def _is_length(series: Series, pars: dict[int, int], holes: int) -> bool:
    label, values = series.label, series.values()
    if len(values) <= holes / 2 and not (label.told and values):
        return False
    if label.kind == "length":
        is_total = not series.varies() and min(values.values()) > LONGEST
        return label.told or (series.is_fact() and not is_total)
    if label.told and label.kind != "tee":
        return False
    if label.kind not in ("unknown", "tee") and label.tee_words not in _ALSO_TEES:
        return False
    # A tee's id or number is the same on every hole.
    if len(set(values.values())) <= min(holes // 4, 2):
        return False
    if label.names_a_tee:
        return sum(value >= 25 for value in values.values()) > len(values) * 0.7
    return series.like_lengths() and suits_the_pars(values, pars)


def suits_the_pars(lengths: dict[int, int], pars: dict[int, int]) -> bool:
    short = [length for hole, length in lengths.items() if pars.get(hole) == 3]
    long = [length for hole, length in lengths.items() if pars.get(hole, 0) > 3]
    if short and long and median(long) < median(short) * 1.15:
        return False
    judged = [
        length in _LENGTHS_OF_PAR[pars[hole]]
        for hole, length in lengths.items()
        if pars.get(hole) in _LENGTHS_OF_PAR
    ]
    return sum(judged) >= len(judged) * 0.85


def _is_names(series: Series, holes: int) -> bool:
    texts = [cell.text for cell in series.cells.values()]
    label = series.label
    distinct = len(set(filter(cells.is_words, texts)))
    if label.kind in ("name", "hole"):
        is_players = not words.NOT_THE_COURSE.isdisjoint(label.tee_words)
        return not is_players and (distinct > len(texts) / 2 or (label.told and bool(texts)))
    return not label.text and distinct == holes > 2


def _why_not(series: Series) -> str:
    kind, values = series.label.kind, series.values()
    if not series.cells:
        return "empty"
    if series.label.told:
        return "as you said"
    if kind in ("tee", "course", "gender", "unit") and not series.varies():
        return f"only says which {kind}"
    if counts_up(values.values()):
        return "only counts the rows"
    if kind == "index" and _said(series) & words.RANK:
        return "not the stroke index"
    if kind == "index":
        return "does not rank the holes"
    if kind == "par":
        return "does not hold pars"
    if (
        kind in ("unknown", "length")
        and values
        and max(values.values()) < 16
        and series.could_be() != "index"
    ):
        return "looks like scores" if series.label.text else "has no label"
    if series.label.names_a_tee:
        return "does not hold a length for most holes"
    return "not labelled as a par, a length or an index"


@dataclass(eq=False)
class CardTee:
    """A tee set. The only one of a card that does not name it has no name."""

    name: str
    label: CardLabel
    lengths: Series | None = None
    for_women: bool = False


def tees_of(roles: Roles, account: Account) -> list[CardTee]:
    tees = [CardTee("", s.label, s) for s in _one_unit_each(roles.lengths, account)]
    if len(tees) <= 1 and not any(tee.label.tee for tee in tees):
        tees = (
            _from_pars(roles, tees[0].lengths if tees else None)
            or tees
            or [CardTee("", CardLabel(""))]
        )
    _name(tees)
    for tee in _forward(tees):
        tee.for_women = True
    return tees


def unit_of(series: Series) -> cells.Unit | None:
    written = (cells.unit_of(cell.text) for cell in series.cells.values())
    return next(filter(None, written), series.label.unit)


def _one_unit_each(lengths: list[Series], account: Account) -> list[Series]:
    """A tee measured in both yards and metres is one tee."""
    kept: list[Series] = []
    for series in lengths:
        twin = next((other for other in kept[-30:] if _is_twin(series, other)), None)
        if twin:
            account.leave(series, f"the same tee as {twin}, in another unit")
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


def _from_pars(roles: Roles, lengths: Series | None) -> list[CardTee]:
    """With no tees among the lengths, `Men's par` and `Ladies' par` still make two."""
    for kind in (roles.pars, roles.indexes):
        labels = {series.label.tee_words: series.label for series in kind}
        if len(labels) > 1 and all(label.tee for label in labels.values()):
            return [CardTee("", label, lengths) for label in labels.values()]
    return []


def _name(tees: list[CardTee]) -> None:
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


def _forward(tees: list[CardTee]) -> list[CardTee]:
    """The tees that a ladies' par or index most likely belongs to."""
    if said := [tee for tee in tees if tee.label.gender == "women"]:
        return said
    longest_first = sorted(
        tees, key=lambda t: -sum(t.lengths.values().values()) if t.lengths else 0
    )
    others = [tee for tee in longest_first[1:] if tee.label.gender != "men"]
    return [tee for tee in others if tee.label.tee_words & words.FORWARD_TEES] or others[-1:]


def kept_tees(tees: list[CardTee], wanted: Sequence[str], account: Account) -> list[CardTee]:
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
            account.leave(tee.lengths or tee.name, "not among --tees")
    return kept


def series_for(tee: CardTee, tees: list[CardTee], choices: list[Series], roles: Roles) -> Series:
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


def _by_position(tee: CardTee, tees: list[CardTee], choices: list[Series], roles: Roles) -> Series:
    """Cards print a par or index next to the tees that it is for."""
    if len(choices) == 1 or not tee.lengths:
        return choices[0]
    places = [roles.order.index(other.lengths) for other in tees if other.lengths]
    first, last = roles.order.index(choices[0]), roles.order.index(choices[-1])
    if not any(first < place < last for place in places):
        if len(choices) == len(tees):
            return choices[tees.index(tee)]
        return choices[-1 if tee.for_women else 0]
    here = roles.order.index(tee.lengths)
    if first < min(places):
        return [s for s in choices if roles.order.index(s) < here][-1]
    return next((s for s in choices if roles.order.index(s) > here), choices[-1])
