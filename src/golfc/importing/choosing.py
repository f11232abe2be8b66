"""Picks the course to import from among a file's cards."""

from collections.abc import Sequence
from dataclasses import replace

from golfc import limits
from golfc.diagnostics import Diagnostic, GolfError, refusal
from golfc.english import listed, named_holes
from golfc.importing import captions, words
from golfc.importing.cards import MOST_NAMED, Card
from golfc.importing.notes import Notes
from golfc.importing.parts import Part
from golfc.importing.roles import is_fact


def chosen(cards: list[Card], wanted: Sequence[str], notes: Notes) -> Card:
    """The one course to import. Several that are asked for are played one after another."""
    if not wanted and len(cards) > 1:
        message = f"The file holds {len(cards):,} courses: {_names(cards)}."
        hint = "Say which with --course NAME, or its number. Give two to join their holes."
        raise refusal("several-courses", message, hint)
    picked = [_find(cards, name) for name in wanted] or cards
    for card in picked:
        _drop_unused_holes(card, notes)
        _number_from_one(card)
        for doubt in dict.fromkeys(card.doubts):
            notes.warn(doubt)
    if others := [card for card in cards if all(card is not one for one in picked)]:
        notes.leave(
            listed([card.name or "the first course" for card in others[:MOST_NAMED]])
            + (", …" if len(others) > MOST_NAMED else ""),
            "not asked for",
        )
    if len(cards) == 1 and len(picked) == 1:
        name = captions.title_in(cards[0].captions) or cards[0].name
        return replace(cards[0], name="" if name.isdigit() else name)
    joined = Card(listed(card.name for card in picked), picked[0].captions)
    for card in picked:
        joined.add(_as_part(card), len(joined.holes))
    return joined


def _as_part(card: Card) -> Part:
    return Part(
        sorted(card.holes), list(card.series.values()), unit=card.unit, numbered_by=card.numbered_by
    )


def _names(cards: list[Card]) -> str:
    names = [
        f'{at}. "{card.name}"' if card.name else f"{at}. (no name)"
        for at, card in enumerate(cards[:MOST_NAMED], 1)
    ]
    more = len(cards) - len(names)
    return listed([*names, f"{more:,} more"] if more else names)


def _find(cards: list[Card], wanted: str) -> Card:
    key = words.fold(wanted.strip())
    found = [card for card in cards if words.fold(card.name) == key]
    if not found and key.isdecimal() and len(key) < 9 and 0 < int(key) <= len(cards):
        return cards[int(key) - 1]
    found = found or [card for card in cards if key in words.fold(card.name)]
    found = found or [card for card in cards if key in words.fold(" ".join(card.captions))]
    if len(found) != 1:
        raise _no_such_course(wanted, found, cards)
    return found[0]


def _no_such_course(wanted: str, found: list[Card], cards: list[Card]) -> GolfError:
    if found:
        message = f'--course "{wanted}" fits {listed(card.name for card in found[:MOST_NAMED])}.'
        return refusal("several-courses", message, "Give more of the name.")
    hint = f"Choose among {_names(cards)}."
    return refusal("no-such-course", f'The file has no course called "{wanted}".', hint)


def _drop_unused_holes(card: Card, notes: Notes) -> None:
    """A nine is often written on a form for eighteen."""
    facts = [hole for series in card.series.values() if is_fact(series) for hole in series.cells]
    last = max(facts, default=limits.HOLES)
    if len(unused := {hole for hole in card.holes if hole > last}) > 2:
        card.holes -= unused
        notes.leave(named_holes(unused), "nothing is filled in")


def _number_from_one(card: Card) -> None:
    first, last = min(card.holes), max(card.holes)
    if missing := set(range(first if first % 9 == 1 else 1, last)) - card.holes:
        message = f"The card goes up to hole {last}, but lacks {named_holes(missing)}."
        raise refusal("hole-not-on-card", message, "Add what is missing, or correct the numbers.")
    if first > 1:
        part = _as_part(card)
        card.holes, card.series, card.numbered_by = set(), {}, None
        card.add(part, 1 - first)
        message = f"Holes {first} to {last} are now {named_holes(card.holes)}."
        hint = "A course's holes run from 1. If the card has others, they were not found."
        card.doubts.append(Diagnostic("holes-renumbered", message, hint=hint))
