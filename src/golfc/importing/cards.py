"""Course cards: a file's panels put together, course by course, and the choice among them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from golfc import limits
from golfc.diagnostics import Diagnostic, GolfError, refusal
from golfc.english import listed, named_holes
from golfc.importing import words
from golfc.importing.account import Account
from golfc.importing.cells import Unit
from golfc.importing.labels import FACTS, Vocabulary, names_a_nine, tee_in, title_in
from golfc.importing.roles import is_fact, like_pars
from golfc.importing.series import LADIES, Panel, Series, Total
from golfc.importing.table import too_large

# What a series holds, whose tee it is, and which of that description it is within its panel.
_Key = tuple[str, str, int]
_MOST_NAMED = 12
_MOST_COURSES = 2_000


@dataclass
class CourseCard:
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

    def add(self, panel: Panel, offset: int = 0) -> None:
        holes = {hole + offset for hole in panel.holes}
        if len(holes) < len(panel.holes):
            raise _repeated(Counter(panel.holes).most_common(1)[0][0], panel)
        self.holes |= holes
        self.unit = self.unit or panel.unit
        self.tees.setdefault(panel.tee, set()).update(holes)
        if len(self.holes) > limits.HOLES:
            message = f"The card has more than {limits.HOLES} holes, which is the limit."
            raise refusal("too-many-holes", message, "Import one course at a time.")
        for place in panel.unnumbered[:_MOST_NAMED]:
            message = f"There is a par but no hole's number in {place}, so it was left out."
            hint = "If it is a hole, give it its number."
            self.doubts.append(Diagnostic("hole-left-out", message, hint=hint))
        for key, series in _keyed(panel):
            _pour(series, self.series.setdefault(key, Series(series.label, [])), offset)
        if panel.numbered_by:
            self.numbered_by = self.numbered_by or Series(panel.numbered_by.label, [])
            _pour(panel.numbered_by, self.numbered_by, offset)

    def clashes(self, panel: Panel) -> bool:
        """Whether the panel says something else about holes that the card already has."""
        return any(
            hole in self.series[key].cells and self.series[key].cells[hole].text != cell.text
            for key, series in _keyed(panel)
            if key in self.series and is_fact(series)
            for hole, cell in series.cells.items()
        )


def _keyed(panel: Panel) -> Iterator[tuple[_Key, Series]]:
    seen: Counter[tuple[str, str]] = Counter()
    for series in panel.series:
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


def cards_of(panels: list[Panel], vocabulary: Vocabulary, account: Account) -> list[CourseCard]:
    useful = _useful(panels, account)
    cards: dict[str, CourseCard] = {}
    card, before = None, None
    tees = {(panel.course, panel.tee) for panel in useful}
    for panel in useful:
        if len(cards) > _MOST_COURSES:
            raise too_large(f"{_MOST_COURSES:,} courses")
        panel = before = _with_tee(panel, before, tees, vocabulary)
        name = panel.course or _name(panel)
        card = _card_for(panel, name, card, cards)
        if not card.clashes(panel) and not _is_second_nine(panel, card):
            card.add(panel)
        elif not _follows(panel, card):
            card = _new_card(panel, f"{name or 'Course'} {len(cards) + 1}", cards)
            card.add(panel)
    return list(cards.values())


def _useful(panels: list[Panel], account: Account) -> list[Panel]:
    """Without the tables of scores, and the summaries that give a par for each tee."""
    useful = [panel for panel in panels if any(map(is_fact, panel.series))] or panels[:1]
    useful = [p for p in useful if p.numbered_by or any(map(like_pars, p.series))] or useful
    kept = set(map(id, useful))
    others = (series for panel in panels if id(panel) not in kept for series in panel.series)
    for what in dict.fromkeys(str(series) for series in others if series.cells):
        account.leave(what, "in a table that is not the card")
    return useful


def _name(panel: Panel) -> str:
    nearest = reversed(panel.captions[-1:] if names_a_nine(panel.captions) else panel.captions)
    return title_in([panel.sheet]) or title_in(nearest)


def _card_for(
    panel: Panel, name: str, current: CourseCard | None, cards: dict[str, CourseCard]
) -> CourseCard:
    if name in cards:
        return cards[name]
    if current and not panel.course:
        pars = [key for key, series in _keyed(panel) if series.label.kind == "par"]
        agrees = all(key in current.series for key in pars) and not current.clashes(panel)
        new_tee = any(
            key not in current.series and key[0] == "length" and is_fact(s)
            for key, s in _keyed(panel)
        )
        if not name or panel.holes[0] > 1 or (agrees and (not new_tee or not pars)):
            return current
    return _new_card(panel, name, cards)


def _new_card(panel: Panel, name: str, cards: dict[str, CourseCard]) -> CourseCard:
    cards[name] = CourseCard(
        name, [panel.course, *panel.captions] if panel.course else panel.captions
    )
    return cards[name]


def _is_second_nine(panel: Panel, card: CourseCard) -> bool:
    return panel.holes[0] in card.tees.get(panel.tee, ()) and names_a_nine(panel.captions)


def _follows(panel: Panel, card: CourseCard) -> bool:
    """Adds a nine whose numbers start again, or says that this is no such nine."""
    so_far = len(card.tees.get(panel.tee, ()))
    if panel.holes[0] not in (1, 10) or len(panel.holes) < 3:
        raise _repeated(panel.holes[0], panel)
    if panel.holes != list(range(1, 10)) or so_far % 9:
        return False
    card.add(panel, so_far)
    now = named_holes(hole + so_far for hole in panel.holes)
    if not names_a_nine(panel.captions):
        message = f"A second run of holes 1 to 9 was taken as {now}."
        hint = "If it is another course or tee, write its name on a line above it."
        card.doubts.append(Diagnostic("holes-renumbered", message, hint=hint))
    return True


def _repeated(hole: int, panel: Panel) -> GolfError:
    cell = panel.numbered_by.cells.get(hole) if panel.numbered_by else None
    message = (
        f"Hole {hole} is on the card twice{f', the second time in {cell.row}' if cell else ''}."
    )
    return refusal("hole-repeated", message, "Correct its number, or delete one of the two.")


def _with_tee(
    panel: Panel, before: Panel | None, tees: set[tuple[str, str]], vocabulary: Vocabulary
) -> Panel:
    """Gives each series the tee that its whole panel is for."""
    tee = panel.tee
    if (panel.course, shared := tee.removesuffix(LADIES).strip()) not in tees:
        tee = shared
    if not tee and not any(s.label.tee and s.label.names_a_tee for s in panel.series):
        tee = tee_in([*reversed(panel.captions), panel.sheet])
        carries_on = panel.holes[0] > 1 or names_a_nine(panel.captions)
        if not tee and before and before.course == panel.course and carries_on:
            return _for_tee(panel, before.tee)
    elif tee and not tee.isdigit() and any(map(str.isdigit, tee)) and "." not in tee:
        return _for_tee(panel, tee)
    return _for_tee(panel, vocabulary(tee).tee or tee)


def _for_tee(panel: Panel, tee: str) -> Panel:
    if not tee:
        return replace(panel, tee="")
    has_lengths = any(series.label.kind == "length" for series in panel.series)
    renamed = []
    for series in panel.series:
        label = series.label
        if label.kind in FACTS or (label.kind == "unknown" and not has_lengths and is_fact(series)):
            whose = f"{tee} {label.tee}" if label.gender else tee
            label = replace(label, tee=whose, text=f"{tee}: {label.text}")
        elif label.kind == "unknown" and is_fact(series):
            label = replace(label, kind="ignore")
        renamed.append(replace(series, label=label))
    return replace(panel, series=renamed, tee=tee)


def chosen(cards: list[CourseCard], wanted: Sequence[str], account: Account) -> CourseCard:
    """The one course to import. Several that are asked for are played one after another."""
    if not wanted and len(cards) > 1:
        message = f"The file holds {len(cards):,} courses: {_names(cards)}."
        hint = "Say which with --course NAME, or its number. Give two to join their holes."
        raise refusal("several-courses", message, hint)
    picked = [_find(cards, name) for name in wanted] or cards
    for card in picked:
        _drop_unused_holes(card, account)
        _number_from_one(card)
        for doubt in dict.fromkeys(card.doubts):
            account.warn(doubt)
    if others := [card for card in cards if all(card is not one for one in picked)]:
        account.leave(
            listed([card.name or "the first course" for card in others[:_MOST_NAMED]])
            + (", …" if len(others) > _MOST_NAMED else ""),
            "not asked for",
        )
    if len(cards) == 1 and len(picked) == 1:
        name = title_in(cards[0].captions) or cards[0].name
        return replace(cards[0], name="" if name.isdigit() else name)
    joined = CourseCard(listed(card.name for card in picked), picked[0].captions)
    for card in picked:
        joined.add(_as_panel(card), len(joined.holes))
    return joined


def _as_panel(card: CourseCard) -> Panel:
    return Panel(
        sorted(card.holes), list(card.series.values()), unit=card.unit, numbered_by=card.numbered_by
    )


def _names(cards: list[CourseCard]) -> str:
    names = [
        f'{at}. "{card.name}"' if card.name else f"{at}. (no name)"
        for at, card in enumerate(cards[:_MOST_NAMED], 1)
    ]
    more = len(cards) - len(names)
    return listed([*names, f"{more:,} more"] if more else names)


def _find(cards: list[CourseCard], wanted: str) -> CourseCard:
    key = words.fold(wanted.strip())
    found = [card for card in cards if words.fold(card.name) == key]
    if not found and key.isdecimal() and len(key) < 9 and 0 < int(key) <= len(cards):
        return cards[int(key) - 1]
    found = found or [card for card in cards if key in words.fold(card.name)]
    found = found or [card for card in cards if key in words.fold(" ".join(card.captions))]
    if not found:
        hint = f"Choose among {_names(cards)}."
        raise refusal("no-such-course", f'The file has no course called "{wanted}".', hint)
    if len(found) > 1:
        message = f'--course "{wanted}" fits {listed(card.name for card in found[:_MOST_NAMED])}.'
        raise refusal("several-courses", message, "Give more of the name.")
    return found[0]


def _drop_unused_holes(card: CourseCard, account: Account) -> None:
    """A nine is often written on a form for eighteen."""
    facts = [hole for series in card.series.values() if is_fact(series) for hole in series.cells]
    last = max(facts, default=limits.HOLES)
    if len(unused := {hole for hole in card.holes if hole > last}) > 2:
        card.holes -= unused
        account.leave(named_holes(unused), "nothing is filled in")


def _number_from_one(card: CourseCard) -> None:
    first, last = min(card.holes), max(card.holes)
    if missing := set(range(first if first % 9 == 1 else 1, last)) - card.holes:
        message = f"The card goes up to hole {last}, but lacks {named_holes(missing)}."
        raise refusal("hole-not-on-card", message, "Add what is missing, or correct the numbers.")
    if first > 1:
        panel = _as_panel(card)
        card.holes, card.series, card.numbered_by = set(), {}, None
        card.add(panel, 1 - first)
        message = f"Holes {first} to {last} are now {named_holes(card.holes)}."
        hint = "A course's holes run from 1. If the card has others, they were not found."
        card.doubts.append(Diagnostic("holes-renumbered", message, hint=hint))
