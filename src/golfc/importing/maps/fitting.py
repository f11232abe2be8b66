"""Fitting: the solver chooses a drawing's scale, and how far its trees are cleared."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, isfinite

import numpy as np

from golfc.analysis.board.pockets import pockets_of
from golfc.analysis.survey import Survey
from golfc.importing.maps.drawing import THICKETS, Drawing, Raster, Scene
from golfc.importing.maps.legend import MapLegend
from golfc.model import Board, Course, Hole, Marker
from golfc.model.markers import CUP_CHARACTER, TEE_CHARACTERS, with_own_map

# Yards beside the line of play, the least first.
_CLEARINGS, ALL_CLEARED = (0, 20, 25, 30, 40, 55, 80), 10_000
# In yards a square.
_FIRST_SCALE = 22
# In strokes: a miss that is not worth another solve, one worth keeping trees for, and a poor one.
_NEAR_ENOUGH, _WORTH_A_WOOD, _POOR = 0.12, 0.2, 0.45
# About what a hole takes however short it is, and a miss that calls for a way through the water.
_HOLING_OUT, _FAR_OUT = 1.3, 0.6
# The most over that a shorter drawing is likely to mend.
_HOPEFUL = 1.0
# In squares a hole. For its trees, a drawing may shrink to a share of its length, but not too far.
_SHORTEST, _DETAILED, _LONGEST, _LONGEST_TOGETHER = 4, 11, 100, 40
_SHRINKING, _SHRINKING_TOGETHER = 0.62, 0.75
_TRIES, _POCKET_TRIES, _CLOSE_BY = 5, 4, (1, -1, 2, -2, 3, 4)
_OWN_MARKS = TEE_CHARACTERS[0], CUP_CHARACTER


@dataclass(frozen=True)
class FittedBoard:
    board: Board
    # The holes, with their tees and greens.
    holes: tuple[Hole, ...]
    # Best play's mean on each.
    means: tuple[float, ...]
    length: int
    yards_a_square: float
    # None if no thicket had to go.
    clearing: int | None
    is_bridged: bool

    @property
    def strokes(self) -> float:
        return sum(self.means)


class BoardFitter:
    """Draws one board. `trial` is the course but for its holes and boards."""

    def __init__(
        self, scene: Scene, holes: Sequence[Hole], trial: Course, legend: MapLegend
    ) -> None:
        self.scene, self._holes, self._trial, self._legend = scene, holes, trial, legend
        self._rasters: dict[int, Raster] = {}
        self._solved: dict[tuple[str, ...], tuple[Board, tuple[Hole, ...], tuple[float, ...]]] = {}
        self._clearing, self._dry = ALL_CLEARED, False
        # The length that fitted with no trees, which is much the same for any hole of its par.
        self.open_length = 0

    def fit(self, strokes: float, usual: int | None) -> FittedBoard:
        """The drawing that takes nearest to these strokes. `usual` is a like one's open length."""
        count = len(self._holes)
        if usual:
            # Most holes can keep their trees, and need not be tried without.
            self._clearing, self.open_length = 0, usual
            if self._tried(usual).strokes < strokes + _HOPEFUL:
                found = self.rescaled(strokes, usual, self._shortest(usual))
                if abs(found.strokes - strokes) <= _NEAR_ENOUGH + _WORTH_A_WOOD:
                    return found
        self._clearing = ALL_CLEARED
        best = self.rescaled(strokes, usual or round(self.scene.lines.length / _FIRST_SCALE))
        if abs(best.strokes - strokes) > _FAR_OUT * count:
            self._dry = True
            bridged = self.rescaled(strokes, best.length)
            gain = abs(best.strokes - strokes) - abs(bridged.strokes - strokes)
            self._dry = not gain < _FAR_OUT / 2 * count
            best = bridged if self._dry else best
        self.open_length = best.length
        return self._with_trees(strokes, best) if isfinite(best.strokes) else best

    def _with_trees(self, strokes: float, bare: FittedBoard) -> FittedBoard:
        """Trees cost strokes, which a shorter drawing gives back. They stay while it has detail."""
        count = len(self._holes)
        shortest = self._shortest(bare.length)
        leeway = abs(bare.strokes - strokes) + _WORTH_A_WOOD * count**0.75

        def over(clearing: int, length: int) -> float:
            self._clearing = clearing
            return self._tried(length).strokes - strokes

        least, length = 0, bare.length
        if count > 1 or over(0, length) > leeway:
            least = bisect_left(_CLEARINGS, True, key=lambda c: over(c, shortest) <= leeway)
            length = shortest
        for self._clearing in _CLEARINGS[least:]:
            found = self.rescaled(strokes, length, shortest)
            if abs(found.strokes - strokes) <= leeway:
                return found
        self._clearing = ALL_CLEARED
        return bare

    def _shortest(self, length: int) -> int:
        count = len(self._holes)
        shrunk = round(length * (_SHRINKING if count == 1 else _SHRINKING_TOGETHER))
        return max(min(max(shrunk, _DETAILED * count), length - count), _SHORTEST * count)

    def rescaled(self, strokes: float, length: int, shortest: int = 0) -> FittedBoard:
        """Strokes grow about in step with length, so each try says where to try next."""

        def miss(found: FittedBoard) -> float:
            # The solver's last digits may differ between machines.
            return round(abs(found.strokes - strokes), 6)

        count = len(self._holes)
        low = shortest = max(shortest, _SHORTEST * count)
        high = _LONGEST if count == 1 else _LONGEST_TOGETHER * count
        tried: list[FittedBoard] = []
        while low <= high and len(tried) < _TRIES:
            tried.append(found := self._tried(length := min(max(length, low), high)))
            if miss(found) <= _NEAR_ENOUGH * count**0.75:
                break
            low, high = (length + 1, high) if found.strokes < strokes else (low, length - 1)
            wanted, took = (max(s - _HOLING_OUT * count, 0.2) for s in (strokes, found.strokes))
            length = round(length * min(max(wanted / took, 0.5), 2))
        nearest = min(tried, key=miss).length
        # Water makes the strokes jump about, so a poor fit may have a good one close by.
        for length in (nearest + step for step in _CLOSE_BY if count == 1):
            if length >= shortest and min(map(miss, tried)) > _POOR:
                tried.append(self._tried(length))
        return min(tried, key=miss)

    def _tried(self, length: int) -> FittedBoard:
        if length not in self._rasters:
            self._rasters[length] = Raster(self.scene, length)
        raster = self._rasters[length]
        drawing = raster.drawn(self._clearing, dry=self._dry)
        is_cleared = bool((raster.drawn(0, dry=self._dry).kinds != drawing.kinds).any())
        rows = self._marked(drawing)[0].rows
        if rows not in self._solved:
            self._solved[rows] = self._solve(drawing)
        clearing = self._clearing if is_cleared else None
        return FittedBoard(*self._solved[rows], length, raster.scale, clearing, self._dry)

    def _solve(self, drawing: Drawing) -> tuple[Board, tuple[Hole, ...], tuple[float, ...]]:
        """Any pocket is opened up first."""
        for _ in range(_POCKET_TRIES):
            board, holes = self._marked(drawing)
            survey = Survey(self._trial.model_copy(update={"boards": (board,), "holes": holes}))
            solved = [survey.board_hole(survey.rules(hole.number)) for hole in holes]
            if not all(hole.playable for hole in solved):
                return board, holes, (inf,) * len(holes)
            stuck = {square for hole in solved for p in pockets_of(hole) for square in p.squares}
            round_about = {near for square in stuck for near in drawing.grid.touching(square)}
            walls = [
                square
                for square in round_about
                if square in drawing.grid and drawing.kinds[square] in (*THICKETS, "water")
            ]
            if not walls:
                break
            # In a wood the pocket is planted over, and elsewhere it is given a way out.
            is_wood = {s for s in stuck if drawing.kinds[s] == "rough" and s not in drawing.tees}
            for square in stuck & is_wood:
                beside = (s for s in sorted(drawing.grid.touching(square)) if s in walls)
                drawing.kinds[square] = drawing.kinds[next(beside, square)]
            for square in stuck - is_wood:
                for wall in drawing.grid.touching(square).intersection(walls):
                    drawing.kinds[wall] = "rough"
        return board, holes, tuple(hole.uncapped_mean for hole in solved)

    def _marked(self, drawing: Drawing) -> tuple[Board, tuple[Hole, ...]]:
        squares = np.vectorize(self._legend.character)(drawing.kinds)
        if self.scene.is_alone and self._legend.taken.isdisjoint(_OWN_MARKS):
            squares[drawing.tees[0]], squares[drawing.cups[0]] = _OWN_MARKS
            hole, board = with_own_map(self._holes[0], list(map("".join, squares.tolist())))
            return board, (hole,)
        spare = list(self._legend.markers())
        tees, greens, holes = [], {}, []
        for hole, tee in zip(self._holes, drawing.tees, strict=True):
            # The capitals are kept for the cups.
            squares[tee] = mark = next(c for c in spare if not (c.isupper() and c.isascii()))
            spare.remove(mark)
            tees.append(Marker(name=f"tee-{hole.number}", character=mark))
        for hole, start, cup in zip(self._holes, tees, drawing.cups, strict=True):
            if cup not in greens:
                squares[cup] = mark = next(c for c in spare if not c.isdigit())
                spare.remove(mark)
                greens[cup] = Marker(name=f"green-{hole.number}", character=mark)
            holes.append(hole.model_copy(update={"tee": (start.name,), "green": greens[cup].name}))
        rows = tuple(map("".join, squares.tolist()))
        return Board(rows=rows, tees=tuple(tees), greens=tuple(greens.values())), tuple(holes)
