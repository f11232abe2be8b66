"""The rows of the card that describe the course."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from golfc.analysis.survey import Survey
from golfc.describe.local_rules import card_name
from golfc.describe.styles import tee_colours
from golfc.describe.wording import spoken
from golfc.model import Course, Marker
from golfc.printing.table import Cell, Kind, Row, figure
from golfc.rules.geometry import find_marker, square_name
from golfc.rules.layers import declared_hazards, hazards_on

T = TypeVar("T")


def hazards_listed(course: Course) -> list[str]:
    """Those that some hole has, in the order of the key."""
    listed = {name for hole in course.holes for name in hazards_on(course, hole)}
    return [name for name in declared_hazards(course) if name in listed]


class CourseRows:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.course = survey, survey.course
        self.numbers = [hole.number for hole in self.course.holes]
        self.colours = tee_colours(self.course.tees)
        in_metres = sum(bool(hole.metres) for hole in self.course.holes)
        in_yards = sum(bool(hole.yards) for hole in self.course.holes)
        # The unit that most holes are given in, or None if none has a length.
        self.unit = "metres" if in_metres > in_yards else "yards" if in_yards else None

    def rows(self, *, expected: bool) -> list[Row]:
        holes, survey = self.course.holes, self.survey
        rows = [Row("hole", "Hole", [Cell(str(n)) for n in self.numbers], ends=("Hcp", "Net"))]
        if any(hole.name for hole in holes):
            rows.append(Row("name", "", [Cell(card_name(hole.name or "")) for hole in holes]))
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

    def _tee_rows(self) -> Iterator[Row]:
        """Each tee set's own row: its lengths, or where it starts, or failing those its pars."""
        for tee in self.course.tee_sets:
            if self.unit:
                yield self._tee_row(tee, self.unit, self.lengths(tee))
            elif tee and not self.course.on_board:
                yield self._tee_row(tee, "par", self.pars(tee))
        if self.course.on_board:
            yield from self._board_rows()

    def _tee_row(self, tee: str | None, what: str, amounts: Sequence[int | None]) -> Row:
        cells = [Cell(figure(amount)) for amount in amounts]
        if tee is None:
            return Row("tee", what.capitalize(), cells, amounts=amounts)
        ends = [f"SSS {self.scratch_score(tee)}"]
        return Row("tee", spoken(tee, capital=True), cells, what, self.colours[tee], amounts, ends)

    def _board_rows(self) -> Iterator[Row]:
        course = self.course
        tees = {m.name: self._marker(b.rows, m) for b in course.boards for m in b.tees}
        greens = {m.name: self._marker(b.rows, m) for b in course.boards for m in b.greens}

        def starts(tee: str | None) -> list[Cell]:
            return [tees[course.for_tee(hole.tee, tee) or ""] for hole in course.holes]

        if len(course.boards) > 1:
            on = {m.name: n for n, board in enumerate(course.boards, 1) for m in board.greens}
            yield Row("plain", "Board", [Cell(str(on[h.green or ""])) for h in course.holes])
        if self.unit or not course.tees:
            for detail, colour, cells in self._alike(starts):
                yield Row("name", "From tee", cells, detail, colour)
        else:
            for tee in course.tees:
                label, ends = spoken(tee, capital=True), [f"SSS {self.scratch_score(tee)}"]
                yield Row("name", label, starts(tee), "from tee", self.colours[tee], ends=ends)
        yield Row("name", "To green", [greens[hole.green or ""] for hole in course.holes])

    @staticmethod
    def _marker(rows: Sequence[str], marker: Marker) -> Cell:
        square = find_marker(rows, marker.character)
        assert square is not None
        return Cell(card_name(spoken(marker.name, capital=True)), square_name(*square))

    def _figures(
        self,
        kind: Kind,
        label: str,
        of: Callable[[str | None], Sequence[float | None]],
        *,
        adds: bool = False,
    ) -> Iterator[Row]:
        for detail, colour, amounts in self._alike(of):
            cells = [Cell(figure(amount)) for amount in amounts]
            short = label.removeprefix("Stroke ").capitalize() if detail else label
            yield Row(kind, short, cells, detail, colour, amounts if adds else ())

    def _alike(
        self, of: Callable[[str | None], Sequence[T]]
    ) -> Iterator[tuple[str, str | None, Sequence[T]]]:
        """A row for the tee sets that agree: whose it is, and the colour of the first of them."""
        sharing: dict[tuple[T, ...], list[str]] = {}
        for tee in self.course.tee_sets:
            sharing.setdefault(tuple(of(tee)), []).append(tee or "")
        for values, tees in sharing.items():
            if len(sharing) == 1:
                yield "", None, values
            else:
                yield ", ".join(map(spoken, tees)), self.colours[tees[0]], values

    def _features(self) -> Iterator[Row]:
        course = self.course
        if key := hazards_listed(course):
            on = [hazards_on(course, hole) for hole in course.holes]
            places = [tuple(i for i, name in enumerate(key) if name in names) for names in on]
            yield Row("plain", "Hazards", [Cell(symbols=symbols) for symbols in places])
        if not course.on_board and any(hole.green for hole in course.holes):
            kinds = [card_name(spoken(hole.green or "")) for hole in course.holes]
            yield Row("name", "Green", [Cell(kind) for kind in kinds])
