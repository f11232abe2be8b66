"""Puts the parts of a file together into one card for each course."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from golfc import limits
from golfc.diagnostics import Diagnostic, GolfError, refusal
from golfc.english import named_holes
from golfc.importing import captions, words
from golfc.importing.cells import Unit
from golfc.importing.labels import FACTS, Vocabulary
from golfc.importing.notes import Notes
from golfc.importing.parts import LADIES, Part, Series, Total
from golfc.importing.roles import is_fact, like_pars
from golfc.importing.table import too_large

# What a series holds, whose tee it is, and which of that description it is within its part.
_Key = tuple[str, str, int]
MOST_NAMED = 12
_MOST_COURSES = 2_000


@dataclass
class Card:
    """One course's series, each now running over all of its holes."""

    name: str
    captions: list[str]
    holes: set[int] = field(default_factory=set)
    series: dict[_Key, Series] = field(default_factory=dict)
    numbered_by: Series | None = None
    unit: Unit | None = None
    # For each tee, the holes that it has so far.
    tees: dict[str, set[int]] = field(default_factory=dict)
    doubts: list[Diagnostic] = field(default_factory=list)

    def add(self, part: Part, offset: int = 0) -> None:
        holes = {hole + offset for hole in part.holes}
        if len(holes) < len(part.holes):
            raise _repeated(Counter(part.holes).most_common(1)[0][0], part)
        self.holes |= holes
        self.unit = self.unit or part.unit
        self.tees.setdefault(part.tee, set()).update(holes)
        if len(self.holes) > limits.HOLES:
            message = f"The card has more than {limits.HOLES} holes, which is the limit."
            raise refusal("too-many-holes", message, "Import one course at a time.")
        self.doubts += map(_unnumbered, part.unnumbered[:MOST_NAMED])
        for key, series in _keyed(part):
            _pour(series, self.series.setdefault(key, Series(series.label, [])), offset)
        if part.numbered_by:
            self.numbered_by = self.numbered_by or Series(part.numbered_by.label, [])
            _pour(part.numbered_by, self.numbered_by, offset)

    def clashes(self, part: Part) -> bool:
        """Whether the part says something else about holes that the card already has."""
        return any(
            hole in self.series[key].cells and self.series[key].cells[hole].text != cell.text
            for key, series in _keyed(part)
            if key in self.series and is_fact(series)
            for hole, cell in series.cells.items()
        )


def _unnumbered(place: str) -> Diagnostic:
    message = f"There is a par but no hole's number in {place}, so it was left out."
    return Diagnostic("hole-left-out", message, hint="If it is a hole, give it its number.")


def _keyed(part: Part) -> Iterator[tuple[_Key, Series]]:
    seen: Counter[tuple[str, str]] = Counter()
    for series in part.series:
        kind = "length" if series.label.kind in ("tee", "unknown") else series.label.kind
        tee = words.fold(series.label.tee or (series.label.text if kind == "ignore" else ""))
        if series.cells or series.label.text:
            seen[kind, tee] += 1
            yield (kind, tee, seen[kind, tee]), series


def _pour(series: Series, into: Series, offset: int) -> None:
    into.places += series.places
    into.cells |= {hole + offset: cell for hole, cell in series.cells.items()}
    into.totals += [
        Total(stretch, value, after + offset) for stretch, value, after in series.totals
    ]


def cards_of(parts: list[Part], vocabulary: Vocabulary, notes: Notes) -> list[Card]:
    useful = _useful(parts, notes)
    cards: dict[str, Card] = {}
    card, before = None, None
    tees = {(part.course, part.tee) for part in useful}
    for part in useful:
        if len(cards) > _MOST_COURSES:
            raise too_large(f"{_MOST_COURSES:,} courses")
        part = before = _with_tee(part, before, tees, vocabulary)
        name = part.course or _name(part)
        card = _card_for(part, name, card, cards)
        if not card.clashes(part) and not _is_second_nine(part, card):
            card.add(part)
        elif not _follows(part, card):
            card = _new_card(part, f"{name or 'Course'} {len(cards) + 1}", cards)
            card.add(part)
    return list(cards.values())


def _useful(parts: list[Part], notes: Notes) -> list[Part]:
    """Without the tables of scores, and the summaries that give a par for each tee."""
    useful = [part for part in parts if any(map(is_fact, part.series))] or parts[:1]
    useful = [p for p in useful if p.numbered_by or any(map(like_pars, p.series))] or useful
    kept = set(map(id, useful))
    others = (series for part in parts if id(part) not in kept for series in part.series)
    for what in dict.fromkeys(str(series) for series in others if series.cells):
        notes.leave(what, "in a table that is not the card")
    return useful


def _name(part: Part) -> str:
    nearest = reversed(
        part.captions[-1:] if captions.names_a_nine(part.captions) else part.captions
    )
    return captions.title_in([part.sheet]) or captions.title_in(nearest)


def _card_for(part: Part, name: str, current: Card | None, cards: dict[str, Card]) -> Card:
    if name in cards:
        return cards[name]
    if current and not part.course:
        pars = [key for key, series in _keyed(part) if series.label.kind == "par"]
        agrees = all(key in current.series for key in pars) and not current.clashes(part)
        new_tee = any(
            key not in current.series and key[0] == "length" and is_fact(s)
            for key, s in _keyed(part)
        )
        if not name or part.holes[0] > 1 or (agrees and (not new_tee or not pars)):
            return current
    return _new_card(part, name, cards)


def _new_card(part: Part, name: str, cards: dict[str, Card]) -> Card:
    cards[name] = Card(name, [part.course, *part.captions] if part.course else part.captions)
    return cards[name]


def _is_second_nine(part: Part, card: Card) -> bool:
    return part.holes[0] in card.tees.get(part.tee, ()) and captions.names_a_nine(part.captions)


def _follows(part: Part, card: Card) -> bool:
    """Adds a nine whose numbers start again, or says that this is no such nine."""
    so_far = len(card.tees.get(part.tee, ()))
    if part.holes[0] not in (1, 10) or len(part.holes) < 3:
        raise _repeated(part.holes[0], part)
    if part.holes != list(range(1, 10)) or so_far % 9:
        return False
    card.add(part, so_far)
    now = named_holes(hole + so_far for hole in part.holes)
    if not captions.names_a_nine(part.captions):
        message = f"A second run of holes 1 to 9 was taken as {now}."
        hint = "If it is another course or tee, write its name on a line above it."
        card.doubts.append(Diagnostic("holes-renumbered", message, hint=hint))
    return True


def _repeated(hole: int, part: Part) -> GolfError:
    cell = part.numbered_by.cells.get(hole) if part.numbered_by else None
    message = (
        f"Hole {hole} is on the card twice{f', the second time in {cell.row}' if cell else ''}."
    )
    return refusal("hole-repeated", message, "Correct its number, or delete one of the two.")


def _with_tee(
    part: Part, before: Part | None, tees: set[tuple[str, str]], vocabulary: Vocabulary
) -> Part:
    """Gives each series the tee that its whole part is for."""
    tee = part.tee
    if (part.course, shared := tee.removesuffix(LADIES).strip()) not in tees:
        tee = shared
    if not tee and not any(s.label.tee and s.label.names_a_tee for s in part.series):
        tee = captions.tee_in([*reversed(part.captions), part.sheet])
        carries_on = part.holes[0] > 1 or captions.names_a_nine(part.captions)
        if not tee and before and before.course == part.course and carries_on:
            return _for_tee(part, before.tee)
    elif tee and not tee.isdigit() and any(map(str.isdigit, tee)) and "." not in tee:
        return _for_tee(part, tee)
    return _for_tee(part, vocabulary(tee).tee or tee)


def _for_tee(part: Part, tee: str) -> Part:
    if not tee:
        return replace(part, tee="")
    has_lengths = any(series.label.kind == "length" for series in part.series)
    renamed = []
    for series in part.series:
        label = series.label
        if label.kind in FACTS or (label.kind == "unknown" and not has_lengths and is_fact(series)):
            whose = f"{tee} {label.tee}" if label.gender else tee
            label = replace(label, tee=whose, text=f"{tee}: {label.text}")
        elif label.kind == "unknown" and is_fact(series):
            label = replace(label, kind="ignore")
        renamed.append(replace(series, label=label))
    return replace(part, series=renamed, tee=tee)
