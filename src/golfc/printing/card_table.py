"""The scorecard's table: rows with a cell for each hole, cut into bands that fit across a page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar

from golfc.analysis.survey import Survey
from golfc.describe.grouping import grouped
from golfc.describe.in_force import InForce
from golfc.describe.local_rules import card_name
from golfc.describe.styles import tee_colours
from golfc.describe.wording import spoken
from golfc.model import Course, Marker
from golfc.model.markers import is_on_own_map, is_own_map
from golfc.rules.geometry import find_marker, square_name
from golfc.rules.layers import declared_hazards, hazards_on
from golfc.scoring.competition import Competition
from golfc.scoring.handicaps import handicap_text
from golfc.scoring.standing import Standing

T = TypeVar("T")

# A few holes over eighteen squeeze into one band, rather than trail in a second.
_MOST_ACROSS = 21

# How a row is drawn. `score` and `tally` rows are written in, and `name` rows hold words.
RowKind = Literal["hole", "name", "tee", "par", "plain", "aside", "marks", "score", "tally"]


@dataclass(frozen=True)
class CardCell:
    text: str = ""
    # A second, smaller line.
    detail: str = ""
    # Handicap strokes received, or given back if negative.
    dots: int = 0
    # A score less its par, which decides whether it is circled or boxed.
    to_par: int = 0
    # Places in the key of hazards.
    symbols: tuple[int, ...] = ()


@dataclass(frozen=True)
class CardRow:
    kind: RowKind
    label: str
    cells: Sequence[CardCell]
    detail: str = ""
    colour: str | None = None
    # What each hole adds to Out, In and Total. A total that lacks a hole is left blank.
    amounts: Sequence[float | None] = ()
    # Under Handicap and Net: a text for each, or one across both.
    ends: Sequence[str] = ("", "")
    # A label that the player is meant to write over.
    faint: bool = False

    def total(self, holes: range) -> str:
        amounts = [a for a in self.amounts[holes.start : holes.stop] if a is not None]
        return figure(sum(amounts)) if len(amounts) == len(holes) else ""


def figure(amount: float | None) -> str:
    if isinstance(amount, float):
        return f"{amount:.1f}"
    return "" if amount is None else str(amount).replace("-", "−")


def _cells(texts: Iterable[str]) -> list[CardCell]:
    return [CardCell(text) for text in texts]


def bands_of(rows: Sequence[CardRow], holes: int, *, nines: bool) -> list[dict[str, Any]]:
    """Eighteen holes to a band, or nine. The last band carries Total, Handicap and Net."""
    across = 9 if nines else holes if holes <= _MOST_ACROSS else 18
    return [
        _band(rows, range(first, min(first + across, holes)), holes)
        for first in range(0, holes, across)
    ]


def _band(rows: Sequence[CardRow], band: range, holes: int) -> dict[str, Any]:
    columns: list[int | tuple[str, range]] = []
    for first in band[::9]:
        nine = range(first, min(first + 9, band.stop))
        columns += nine
        if holes > 9 and len(nine) > 1:
            columns.append((_nine_name(nine, holes), nine))
    last = band.stop == holes
    if last:
        columns.append(("Total", range(holes)))

    def cell(row: CardRow, column: int | tuple[str, range]) -> CardCell:
        if isinstance(column, int):
            return row.cells[column]
        return CardCell(column[0] if row.kind == "hole" else row.total(column[1]))

    def shown(row: CardRow) -> dict[str, Any]:
        cells = [vars(cell(row, column)) for column in columns]
        return vars(row) | {"cells": cells, "ends": row.ends if last else (), "amounts": ()}

    return {
        "first": band.start + 1,
        "last": band.stop,
        "totals": [not isinstance(column, int) for column in columns],
        "ends": last,
        "rows": list(map(shown, rows)),
    }


def _nine_name(nine: range, holes: int) -> str:
    if holes <= _MOST_ACROSS and nine.start < 18:
        return "In" if nine.start else "Out"
    return f"{nine.start + 1}–{nine.stop}"


def hazards_listed(course: Course) -> list[str]:
    """Those that some hole has, in the order of the key."""
    listed = {name for hole in course.holes for name in hazards_on(course, hole)}
    return [name for name in declared_hazards(course) if name in listed]


class CourseRows:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.course = survey, survey.course
        self.numbers = [hole.number for hole in self.course.holes]
        self.in_force = InForce(survey)
        self.colours = tee_colours(self.course.tees)
        in_metres = sum(bool(hole.metres) for hole in self.course.holes)
        in_yards = sum(bool(hole.yards) for hole in self.course.holes)
        # The unit that most holes are given in, or None if none has a length.
        self.unit = "metres" if in_metres > in_yards else "yards" if in_yards else None

    def rows(self, *, expected: bool) -> list[CardRow]:
        holes, survey = self.course.holes, self.survey
        rows = [CardRow("hole", "Hole", _cells(map(str, self.numbers)), ends=("Hcp", "Net"))]
        if any(hole.name for hole in holes):
            rows.append(CardRow("name", "", _cells(card_name(hole.name or "") for hole in holes)))
        rows += self._tee_rows()
        if self.unit or self.course.on_board or not self.course.tees:
            rows += self._figures("par", "Par", self.pars, adds=True)
        rows += self._figures("plain", "Stroke index", survey.indexes)
        if expected:
            rows += self._figures("aside", "Expected", self._means, adds=True)
        if len(self.pick_ups()) > 1:
            rows += self._figures("plain", "Pick up at", self._pick_ups)
        return [*rows, *self._features()]

    def lengths(self, tee: str | None) -> list[int | None]:
        rules = [self.survey.rules(number, tee) for number in self.numbers]
        return [hole.metres if self.unit == "metres" else hole.yards for hole in rules]

    def pars(self, tee: str | None) -> list[int]:
        return [self.survey.par(number, tee) for number in self.numbers]

    def scratch_score(self, tee: str | None) -> str:
        return f"{self.survey.mean(tee):.1f}"

    def pick_ups(self) -> set[int | None]:
        return {most for tee in self.course.tee_sets for most in self._pick_ups(tee)}

    def _means(self, tee: str | None) -> list[float]:
        return [float(self.survey.hole(number, tee).mean) for number in self.numbers]

    def _pick_ups(self, tee: str | None) -> list[int | None]:
        return [self.survey.rules(number, tee).pick_up for number in self.numbers]

    def _tee_rows(self) -> Iterator[CardRow]:
        """Each tee set's own row: its lengths, or where it starts, or failing those its pars."""
        for tee in self.course.tee_sets:
            if self.unit:
                yield self._tee_row(tee, self.unit, self.lengths(tee))
            elif tee and not self.course.on_board:
                yield self._tee_row(tee, "par", self.pars(tee))
        if self.course.on_board:
            yield from self._board_rows()

    def _tee_row(self, tee: str | None, what: str, amounts: Sequence[int | None]) -> CardRow:
        cells = _cells(map(figure, amounts))
        if tee is None:
            return CardRow("tee", what.capitalize(), cells, amounts=amounts)
        label, ends = spoken(tee, capital=True), [f"SSS {self.scratch_score(tee)}"]
        return CardRow("tee", label, cells, what, self.colours[tee], amounts, ends)

    def _board_rows(self) -> Iterator[CardRow]:
        course = self.course
        tees = {m.name: self._marker(b.rows, m) for b in course.boards for m in b.tees}
        greens = {m.name: self._marker(b.rows, m) for b in course.boards for m in b.greens}

        def starts(tee: str | None) -> list[CardCell]:
            return [tees[course.for_tee(hole.tee, tee) or ""] for hole in course.holes]

        if len(course.boards) > 1 and not all(map(is_own_map, course.boards)):
            on = {m.name: n for n, board in enumerate(course.boards, 1) for m in board.greens}
            yield CardRow("plain", "Board", _cells(str(on[h.green or ""]) for h in course.holes))
        if self.unit or not course.tees:
            for detail, colour, cells in self._alike(starts):
                yield CardRow("name", "From tee", cells, detail, colour)
        else:
            for tee in course.tees:
                label, ends = spoken(tee, capital=True), [f"SSS {self.scratch_score(tee)}"]
                yield CardRow("name", label, starts(tee), "from tee", self.colours[tee], ends=ends)
        yield CardRow("name", "To green", [greens[hole.green or ""] for hole in course.holes])

    @staticmethod
    def _marker(rows: Sequence[str], marker: Marker) -> CardCell:
        square = find_marker(rows, marker.character)
        assert square is not None
        if is_on_own_map(marker.name):
            return CardCell(square_name(*square))
        return CardCell(card_name(spoken(marker.name, capital=True)), square_name(*square))

    def _figures(
        self,
        kind: RowKind,
        label: str,
        of: Callable[[str | None], Sequence[float | None]],
        *,
        adds: bool = False,
    ) -> Iterator[CardRow]:
        for detail, colour, amounts in self._alike(of):
            cells = _cells(map(figure, amounts))
            short = label.removeprefix("Stroke ").capitalize() if detail else label
            yield CardRow(kind, short, cells, detail, colour, amounts if adds else ())

    def _alike(
        self, of: Callable[[str | None], Sequence[T]]
    ) -> Iterator[tuple[str, str | None, Sequence[T]]]:
        """A row for the tee sets that agree: whose it is, and the colour of the first of them."""
        sharing = grouped((tuple(of(tee)), tee or "") for tee in self.course.tee_sets)
        for values, tees in sharing.items():
            if len(sharing) == 1:
                yield "", None, values
            else:
                yield ", ".join(map(spoken, tees)), self.colours[tees[0]], values

    def _features(self) -> Iterator[CardRow]:
        course = self.course
        if key := hazards_listed(course):
            on = [hazards_on(course, hole) for hole in course.holes]
            places = [tuple(i for i, name in enumerate(key) if name in names) for names in on]
            yield CardRow("plain", "Hazards", [CardCell(symbols=symbols) for symbols in places])
        if not course.on_board and any(hole.green for hole in course.holes):
            kinds = (card_name(spoken(hole.green or "")) for hole in course.holes)
            yield CardRow("name", "Green", _cells(kinds))
        if self.in_force.is_marked:
            for detail, colour, marks in self._alike(self._marks):
                label = "Rules" if detail else "House rules"
                yield CardRow("marks", label, _cells(marks), detail, colour)

    def _marks(self, tee: str | None) -> list[str]:
        return [" ".join(self.in_force.marks((number, tee))) for number in self.numbers]


@dataclass(frozen=True)
class Players:
    """Who the card is for. `scores` has each ball's gross scores so far."""

    competition: Competition
    # False where the names only stand in for ones to be written on the card.
    named: bool = True
    scores: Sequence[Sequence[int]] = ()
    played: Standing | None = None

    @cached_property
    def standing(self) -> Standing:
        return self.played or Standing(self.competition)

    @property
    def handicapped(self) -> bool:
        return any(entrant.handicap for entrant in self.competition.entrants)


def player_rows(players: Players) -> Iterator[CardRow]:
    competition, standing = players.competition, players.standing
    format = competition.format

    def tally(label: str, detail: str, amounts: list[int], *, zeros: bool = True) -> CardRow:
        padded = _padded(amounts, competition.holes)
        cells = _cells(figure(amount) if amount or zeros else "" for amount in padded)
        return CardRow("tally", label, cells, detail, amounts=padded)

    for s, side in enumerate(competition.sides):
        yield from (_score_row(players, ball) for ball in side.balls)
        if format.pairing == "better-ball":
            yield tally("Better ball", "net", [hole.net[s] for hole in standing.holes])
        elif format.contest == "stableford":
            yield tally("Points", "", [hole.earned[s] for hole in standing.holes])
        elif format.contest == "skins":
            yield tally("Skins", "", [hole.earned[s] for hole in standing.holes], zeros=False)
    if format.contest == "match":
        yield _match_row(standing)


def _score_row(players: Players, b: int) -> CardRow:
    competition, played = players.competition, players.standing.holes
    ball = competition.balls[b]
    scores = _padded(players.scores[b] if players.scores else (), competition.holes)
    # At Sunningdale the strokes are known only as the match goes.
    strokes = [*(hole.received[b] for hole in played), *ball.strokes[len(played) :]]
    cells = [
        CardCell(figure(score), dots=dots, to_par=0 if score is None else score - par)
        for score, dots, par in zip(scores, strokes, ball.pars, strict=True)
    ]
    net = None if None in scores else sum(players.scores[b]) - sum(strokes)
    ends = (handicap_text(ball.handicap) if players.handicapped else "", figure(net))
    about, faint = _about(competition, b), not players.named
    return CardRow("score", ball.name, cells, about, amounts=scores, ends=ends, faint=faint)


def _about(competition: Competition, b: int) -> str:
    """Tee sets where players differ, and handicaps where the ball plays off another."""
    ball = competition.balls[b]
    entrants = [competition.entrants[player] for player in ball.players]
    parts = []
    if len({entrant.tee for entrant in competition.entrants}) > 1:
        parts.append(" and ".join(dict.fromkeys(spoken(e.tee or "") for e in entrants)) + " tees")
    if any(entrant.handicap != ball.handicap for entrant in entrants):
        parts.append("handicap " + " and ".join(handicap_text(e.handicap) for e in entrants))
    return ", ".join(parts)


def _match_row(standing: Standing) -> CardRow:
    cells = [CardCell()] * standing.competition.holes
    for i, lead in enumerate(standing.leads()):
        cells[i] = CardCell(f"{abs(lead)} {'up' if lead > 0 else 'dn'}" if lead else "AS")
    return CardRow("tally", "Up / down", cells, f"for {standing.competition.sides[0].name}")


def _padded(amounts: Sequence[int], holes: int) -> list[int | None]:
    return [*amounts, *[None] * (holes - len(amounts))]
