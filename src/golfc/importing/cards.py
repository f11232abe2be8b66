"""Course cards: a file's panels put together, course by course, and the choice among them.

Whatever the layout, figures that contradict one another are never of one course.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from golfc import limits
from golfc.diagnostics import Diagnostic, GolfError, refusal
from golfc.english import listed, named_holes
from golfc.importing import cells, words
from golfc.importing.account import Account
from golfc.importing.labels import FACTS, Vocabulary, names_a_nine, split_words, tee_in, title_in
from golfc.importing.menu import CourseMenu
from golfc.importing.roles import suits_the_pars
from golfc.importing.series import LADIES, Panel, Series
from golfc.importing.table import too_large

# What a series holds, whose tee it is, and which of that description it is within its panel.
_Key = tuple[str, str, int]
_MOST_NAMED = 12
_MOST_COURSES = 2_000
_NINE = set(range(1, 10))


@dataclass(eq=False)
class CourseCard:
    """One course's series, each now running over all of its holes."""

    name: str
    # The first of its panels, whose captions are the card's.
    first: Panel
    holes: set[int] = field(default_factory=set)
    series: dict[_Key, Series] = field(default_factory=dict)
    numbered_by: Series | None = None
    panels: list[Panel] = field(default_factory=list)
    doubts: list[Diagnostic] = field(default_factory=list)

    def add(self, panel: Panel) -> None:
        if len(set(panel.holes)) < len(panel.holes):
            raise _repeated(Counter(panel.holes).most_common(1)[0][0], panel)
        keyed = dict(_keyed(panel))
        spare = [
            key for key in self.series if key not in keyed and self.holes.isdisjoint(panel.holes)
        ]
        for key, series in keyed.items():
            if key not in self.series:
                key = next((old for old in spare if _carries_on(series, self.series[old])), key)
                spare = [old for old in spare if old != key]
            into = self.series.setdefault(key, Series(series.label, []))
            into.label = series.label if series.label.is_known > into.label.is_known else into.label
            into.extend(series)
        if numbers := panel.numbered_by:
            self.numbered_by = (self.numbered_by or Series(numbers.label, [])).extend(numbers)
        self.holes.update(panel.holes)
        self.panels.append(panel)
        if len(self.holes) > limits.HOLES:
            message = f"The card has more than {limits.HOLES} holes, which is the limit."
            raise refusal("too-many-holes", message, "Import one course at a time.")

    def contradicts(self, panel: Panel) -> bool:
        """Whether the panel says something else about holes that the card already has."""
        ours = _pars(list(self.series.values()))[:1]
        return any(_of_two_courses(a, b) for a in ours for b in _pars(panel.series)[:1]) or any(
            hole in self.series[key].cells and self.series[key].cells[hole].text != cell.text
            for key, series in _keyed(panel)
            if key in self.series and series.is_fact() and self.series[key].is_fact()
            for hole, cell in series.cells.items()
        )


def _keyed(panel: Panel) -> Iterator[tuple[_Key, Series]]:
    seen: Counter[tuple[str, str]] = Counter()
    for series in panel.series:
        is_tee = series.label.text and series.label.kind in ("tee", "unknown")
        kind = "length" if is_tee else series.label.kind
        tee = words.fold(series.label.tee or (series.label.text if kind == "ignore" else ""))
        if series.cells or series.label.text:
            seen[kind, tee] += 1
            yield (kind, tee, seen[kind, tee]), series


def _carries_on(series: Series, before: Series) -> bool:
    """On the second nine, a label may be cut short, worded otherwise or left off."""
    short, long = sorted((words.fold(s.label.text).strip(".:") for s in (series, before)), key=len)
    known = series.label.is_known + before.label.is_known
    kind = series.could_be()
    alike = long.startswith(short) or (known < 2 and kind in ("index", "length"))
    return alike and kind == before.could_be() and bool(series.cells) == bool(before.cells)


def _pars(all_series: list[Series]) -> list[Series]:
    """Those labelled par. With none, all that look like pars, if none look like scores."""
    small = [s for s in all_series if s.like_pars() and (s.label.text or s.varies())]
    if labelled := [s for s in small if s.label.kind == "par"]:
        return labelled
    small = [s for s in small if not s.label.told and (s.label.text or s.label.kind == "unknown")]
    are_named = sum(s.label.kind in ("unknown", "course") for s in small) >= len(small) / 2
    return small if are_named and all(s.could_be() == "par" for s in small) else []


def _of_two_courses(one: Series, other: Series) -> bool:
    """From another tee, a few pars may be one more or less, but the short holes do not move."""
    ours = one.values()
    shared = [(ours[hole], par) for hole, par in other.values().items() if hole in ours]
    changed = [(a, b) for a, b in shared if a != b]
    if one.label.kind != "par" != other.label.kind:
        return bool(changed or (shared and one.label != other.label))
    moved = any(a == 3 for a, _ in changed) and any(b == 3 for _, b in changed)
    apart = sum(abs(a - b) for a, b in changed) > len(shared) / 3 + 1
    # A player's own par is one more wherever a stroke is received.
    apart &= {a - b for a, b in changed} not in ({1}, {-1})
    return (moved or apart) and [one.label.gender, other.label.gender].count("women") != 1


def _by_course(panel: Panel, has_pars: bool) -> Iterator[Panel]:
    """Splits a panel whose rows or columns hold the pars of several courses."""
    if len(panel.series) > _MOST_COURSES:
        raise too_large(f"{_MOST_COURSES:,} rows or columns under one heading")
    pars: list[Series] = []
    for par in _pars(panel.series):
        if not pars or (_of_two_courses(pars[-1], par) and not par.label.told):
            pars.append(par)
    kinds = {par.label.kind for par in pars}
    # Under a card's own pars or lengths, rows that only have names are good players' scores.
    are_scores = kinds == {"unknown"} and panel.numbered_by and (has_pars or panel.has_facts())
    if are_scores or (len(pars) < 2 and "course" not in kinds):
        yield panel
        return
    groups = _shared_out(panel.series, pars)
    names = [
        _name_in(group) if par.label.kind == "par" else par.label.text
        for par, group in groups.items()
    ]
    names = names if len(set(names)) == len(names) else [""] * len(names)
    for (par, group), name in zip(groups.items(), names, strict=True):
        series = []
        for one in group:
            # The name in the labels is the course's, and no tee's.
            tee = " ".join(word for word in one.label.tee.split() if word not in split_words(name))
            kind = "unknown" if one.label.kind == "course" else one.label.kind
            series.append(
                replace(one, label=replace(one.label, tee=tee, kind="par" if one is par else kind))
            )
        yield replace(
            panel,
            holes=[hole for hole in panel.holes if any(hole in one.cells for one in group)],
            series=series,
            course=", ".join(filter(None, (panel.course, "" if cells.stretch(name) else name))),
            captions=panel.captions if par is pars[0] else [],
        )


def _name_in(group: list[Series]) -> str:
    """A course's name stands in the label of its pars, or of the first row beside them."""
    labels = sorted(
        (s.label for s in group if s.label.kind in FACTS), key=lambda x: x.kind != "par"
    )
    of_tees = [
        x for x in labels if x.gender or (x.kind == "length" and x.tee_words <= words.TEE_NAMES)
    ]
    return next((label.tee for label in labels if label.tee and label not in of_tees), "")


def _shared_out(all_series: list[Series], pars: list[Series]) -> dict[Series, list[Series]]:
    """Each series goes with the pars whose label has the same name, or else that it is beside."""
    first = next(s for s in all_series if s.could_be() or s.is_fact())
    cuts = []
    for before, par in pairwise(map(all_series.index, pars)):
        # A course starts where the first one's first label, or failing that its kind, comes again.
        between = range(before + 1, par + 1)
        starts = [at for at in between if all_series[at].label.text == first.label.text]
        starts += [at for at in between if all_series[at].could_be() == first.could_be()]
        cuts.append([*starts, par][0])
    groups: dict[Series, list[Series]] = {par: [] for par in pars}
    named = {par.label.tee_words: par for par in pars if par.label.tee}
    for at, series in enumerate(all_series):
        fits = [
            name for name in named if len(named) == len(pars) and name <= series.label.tee_words
        ]
        owner = named[max(fits, key=len)] if fits else pars[bisect(cuts, at)]
        groups[series if series in groups else owner].append(series)
    return groups


def cards_of(panels: list[Panel], vocabulary: Vocabulary, account: Account) -> list[CourseCard]:
    """Each panel joins the first card of its name that it does not contradict, or starts one."""
    has_pars = any(s.label.kind == "par" and s.like_pars() for p in panels for s in p.series)
    useful = _useful([one for panel in panels for one in _by_course(panel, has_pars)], account)
    named: dict[str, list[CourseCard]] = {}
    cards: list[CourseCard] = []
    before, count = None, 0
    tees = {(panel.course, panel.tee) for panel in useful}
    for panel, name in zip(useful, _titles(useful), strict=True):
        panel = before = _with_tee(panel, before, tees, vocabulary)
        if cards and panel.holes[0] == 1 and len(panel.holes) == 9 and names_a_nine(panel.captions):
            panel = panel.shifted(9)
        if not cards or (name and (panel.course or name in named or _is_new(panel, cards[-1]))):
            cards = named.setdefault(name, [])
        near = cards[-_MOST_NAMED:][:: 1 if panel.holes[0] == 1 else -1]
        if not (card := next((card for card in near if not card.contradicts(panel)), None)):
            if cards and (panel.holes[0] not in (1, 10) or len(panel.holes) < 3):
                raise _repeated(panel.holes[0], panel)
            if (count := count + 1) > _MOST_COURSES:
                raise too_large(f"{_MOST_COURSES:,} courses")
            title = f"{cards[0].name or 'Course'} {count}" if cards else name
            cards.append(card := CourseCard(title, panel))
        card.add(panel)
    return [card for cards in named.values() for card in _paired(cards)]


def _useful(panels: list[Panel], account: Account) -> list[Panel]:
    """Without the tables of scores, and the summaries that give a par for each tee."""
    useful = [p for p in panels if p.has_facts() or (not p.numbered_by and _pars(p.series))]
    useful = useful or panels[:1]
    useful = [
        p for p in useful if p.numbered_by or any(s.like_pars() or s.could_be() for s in p.series)
    ] or useful
    kept = set(map(id, useful))
    for series in (s for panel in panels if id(panel) not in kept for s in panel.series if s.cells):
        account.leave(series, "in a table that is not the card")
    return useful


def _titles(panels: list[Panel]) -> Iterator[str]:
    """Each panel's title: the nearest caption, or heading, that is not over other tables too."""
    times = Counter(caption for panel in panels for caption in set(panel.captions))
    are_headed = sum(caption.startswith("#") for caption in times) > 1
    for panel in panels:
        nearest = panel.captions[-1:] if names_a_nine(panel.captions) else panel.captions[::-1]
        nearest.sort(key=lambda text: (times[text] > 1, are_headed and text[0] != "#"))
        yield panel.course or title_in([panel.sheet]) or title_in(nearest)


def _is_new(panel: Panel, card: CourseCard) -> bool:
    """Whether a new title is another course's, and not over a second nine or a round's scores."""
    fresh = [
        s
        for key, s in _keyed(panel)
        if key not in card.series and key[0] != "index" and s.is_fact()
    ]
    if not any(series.label.kind == "par" for series in panel.series):
        pars = _pars(list(card.series.values()))[:1]
        fresh = [s for s in fresh for par in pars if not suits_the_pars(s.values(), par.values())]
    return panel.holes[0] == 1 and (card.contradicts(panel) or bool(fresh))


def _paired(cards: list[CourseCard]) -> list[CourseCard]:
    """Two nines under one title, for the same tees, are one course. Three are a choice."""
    ids = {
        (key, s.values()[1])
        for c in cards
        for key, s in c.series.items()
        if key[0] == "course" and 1 in s.values()
    }
    are_apart = len({c.first.tee for c in cards}) > 1 or len(dict(ids)) < len(ids)
    if [card.holes for card in cards] != [_NINE] * 2 or are_apart:
        for card in cards if cards[1:] and len({c.first.tee for c in cards}) == len(cards) else []:
            card.name = ", ".join(filter(None, (card.first.course, card.first.tee))) or card.name
        return cards
    card = _joined(cards[0].name, cards)
    message = "A second run of holes 1 to 9 was taken as holes 10 to 18."
    hint = "If it is another course or tee, write its name on a line above it."
    card.doubts.append(Diagnostic("holes-renumbered", message, hint=hint))
    return [card]


def _joined(name: str, cards: list[CourseCard]) -> CourseCard:
    """The cards' holes one after another, numbered from 1."""
    joined = CourseCard(name, cards[0].first, doubts=[d for card in cards for d in card.doubts])
    for card in cards:
        offset = len(joined.holes) + 1 - min(card.holes)
        for panel in card.panels:
            joined.add(
                replace(panel, holes=[h for h in panel.holes if h in card.holes]).shifted(offset)
            )
    return joined


def _repeated(hole: int, panel: Panel) -> GolfError:
    cell = panel.numbered_by.cells.get(hole) if panel.numbered_by else None
    where = f", the second time in {cell.row}" if cell else ""
    hint = "Correct its number, or delete one of the two."
    return refusal("hole-repeated", f"Hole {hole} is on the card twice{where}.", hint)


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
        if label.kind in FACTS or (
            label.kind == "unknown" and not has_lengths and series.is_fact()
        ):
            whose = f"{tee} {label.tee}" if label.gender else tee
            label = replace(label, tee=whose, text=f"{tee}: {label.text}")
        elif label.kind == "unknown" and series.is_fact():
            label = replace(label, kind="ignore")
        renamed.append(replace(series, label=label))
    return replace(panel, series=renamed, tee=tee)


def chosen(cards: list[CourseCard], wanted: Sequence[str], account: Account) -> CourseCard:
    """The one course to import. Several that are asked for are played one after another."""
    menu = CourseMenu([card.name for card in cards], [" ".join(c.first.captions) for c in cards])
    if not wanted and len(cards) > 1:
        raise menu.several()
    picked = [cards[menu.find(name)] for name in wanted] or cards
    for card in picked:
        _check_holes(card, account)
    if others := [card for card in cards if card not in picked]:
        names = listed([card.name or "the first course" for card in others[:_MOST_NAMED]])
        account.leave(names + (", …" if others[_MOST_NAMED:] else ""), "not asked for")
        account.spots.update(*(series.spots for card in others for series in card.series.values()))
    name = listed(card.name for card in picked)
    if len(cards) == len(picked) == 1:
        captions = sorted(cards[0].first.captions, key=lambda caption: caption[0] != "#")
        name = title_in([cards[0].first.course, *captions]) or name
    card = _joined("" if name.isdigit() else name, picked)
    for doubt in card.doubts:
        account.warn(doubt)
    return card


def _check_holes(card: CourseCard, account: Account) -> None:
    # A nine is often written on a form for eighteen.
    facts = [hole for series in card.series.values() if series.is_fact() for hole in series.cells]
    filled = max(facts, default=limits.HOLES)
    if len(unused := {hole for hole in card.holes if hole > filled}) > 2:
        card.holes -= unused
        account.leave(named_holes(unused), "nothing is filled in")
    first, last = min(card.holes), max(card.holes)
    missing = set(range(first if first % 9 == 1 else 1, last)) - card.holes
    for text, place in [cell for panel in card.panels for cell in panel.unnumbered][:_MOST_NAMED]:
        if missing:
            cell = f'"{text}"' if text else "An empty cell"
            message = f"{cell} cannot be the number of a hole, in {place}."
            hint = (
                f"The card lacks {named_holes(missing)}. Put only the hole's number in that cell."
            )
            raise refusal("unreadable-cell", message, hint)
        message = f"There is a par but no hole's number in {place}, so it was left out."
        hint = "If it is a hole, give it its number."
        card.doubts.append(Diagnostic("hole-left-out", message, hint=hint))
    if missing:
        message = f"The card goes up to hole {last}, but lacks {named_holes(missing)}."
        raise refusal("hole-not-on-card", message, "Add what is missing, or correct the numbers.")
    if first > 1:
        message = f"Holes {first} to {last} are now {named_holes(range(1, last - first + 2))}."
        hint = "A course's holes run from 1. If the card has others, they were not found."
        card.doubts.append(Diagnostic("holes-renumbered", message, hint=hint))
