"""Figures by place in the text, for an editor. Only a hole that no error touches has figures."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from golfc.analysis.survey import Survey
from golfc.check.errors import sound_among
from golfc.check.examine import examine_compiled
from golfc.compiler.assemble import assemble
from golfc.compiler.definitions import gather
from golfc.diagnostics import Diagnostic, FieldPath, Source
from golfc.files import Files
from golfc.rules.geometry import Square

Tee = str | None
# By hole number, then by tee set.
ByHole = dict[int, dict[Tee, float]]


@dataclass(frozen=True)
class Average:
    tee: Tee
    mean: float
    par: int


# By the offset at which a `hole` or `course` statement starts. `hole 1..9` has those of all nine.
Averages = dict[int, list[Average]]


class SourceFigures:
    """Holes that are as they were in an `earlier` version of the text are not solved again."""

    def __init__(
        self, source: Source, files: Files, earlier: "SourceFigures | None" = None
    ) -> None:
        before = earlier._last_good if earlier else None
        compiled = replace(assemble(gather(source, files)), files=files)
        self.examined = examine_compiled(compiled, earlier=before)
        self._last_good: Survey | None = self.examined.survey or before
        self._compiled = self.examined.compiled
        self._map = self._compiled.source_map

    def diagnostics(self) -> list[Diagnostic]:
        return self.examined.diagnostics

    def averages(self) -> Averages:
        found: Averages = {}
        for survey, number, tee in self._places():
            average = Average(tee, survey.hole(number, tee).mean, survey.par(number, tee))
            found.setdefault(self._map.span(survey.rules(number, tee).at).start, []).append(average)
        if whole := self.examined.survey:
            found[self._map.span(()).start] = [
                Average(tee, whole.mean(tee), whole.total_par(tee)) for tee in whole.course.tee_sets
            ]
        return found

    def line_chances(self, file: str, offset: int) -> ByHole:
        """That the line at this offset applies at least once, on each hole where it is in force."""
        found: ByHole = {}
        for survey, number, tee in self._places():
            layers = survey.rules(number, tee).layers
            written = (line for layer in layers for block in layer.blocks for line in block.lines)
            if lines := [line for line in written if self._holds(line.at, file, offset)]:
                found.setdefault(number, {})[tee] = survey.hole(number, tee).chances([lines])[0]
        return found

    def strokes_to_go(self, first_row: int, square: Square) -> ByHole:
        """On each hole of the board whose map starts at `first_row`; nan where no ball rests."""
        found: ByHole = {}
        for survey, number, tee in self._places():
            if survey.course.on_board:
                hole = survey.board_hole(survey.rules(number, tee))
                index = survey.course.boards.index(hole.board.board)
                if self._map.span(("boards", index, "rows", 0)).start == first_row:
                    found.setdefault(number, {})[tee] = float(hole.to_go_grid[square])
        return found

    def _holds(self, at: FieldPath, file: str, offset: int) -> bool:
        span = self._map.span(at)
        return span.start <= offset < span.end and span.source.name == file

    def _places(self) -> Iterator[tuple[Survey, int, Tee]]:
        survey, numbers = self._sound
        if survey:
            yield from ((survey, n, tee) for n in numbers for tee in survey.course.tee_sets)

    @cached_property
    def _sound(self) -> tuple[Survey | None, list[int]]:
        if survey := self.examined.survey:
            return survey, [hole.number for hole in survey.course.holes]
        if not self._compiled.course:
            return None, []
        survey = Survey(self._compiled.course, self._compiled.sound_holes)
        return survey, sound_among(survey, self._compiled.sound_holes)
