"""A board being landscaped, and each hole's line of play across it."""

import numpy as np

from golfc.analysis.board.arrays import Floats, Mask
from golfc.design.generate.masks import Shape, distances, from_edge, grown, norm, offsets, square_at
from golfc.design.generate.palette import FAIRWAY, GREEN, ROUGH
from golfc.design.generate.plan import HolePlan
from golfc.rules.geometry import Grid, Square


class Corridor:
    """One hole: for every square, how far it is `along` the line of play and how far `off` it."""

    def __init__(self, plan: HolePlan, line: Floats, grid: Grid) -> None:
        self.plan, self.line, self.grid = plan, line, grid
        shape, self._hexes = (grid.height, grid.width), grid.ways == 6
        # The par and the tee are as planned until the tee is fitted.
        self.par = plan.par
        # The mean that fitting expects of it, in hundredths.
        self.strokes = 0
        self.tee, self.cup = square_at(line[0]), square_at(line[-1])
        self.off = np.full(shape, np.inf)
        self.along = np.zeros(shape)
        self.length = 0.0
        self._marks = [0.0]
        for start, step in zip(line, line[1:] - line[:-1], strict=False):
            down, across = offsets(shape, start, self._hexes)
            long = float(norm(step[0], step[1]))
            part = np.clip((down * step[0] + across * step[1]) / (long * long), 0, 1)
            off = norm(down - part * step[0], across - part * step[1])
            self.along = np.where(off < self.off, self.length + part * long, self.along)
            self.off = np.minimum(off, self.off)
            self.length += long
            self._marks.append(self.length)
        self.green: Mask = np.zeros(shape, bool)
        self.fairway: Mask = np.zeros(shape, bool)
        self.width = 0.0

    def point(self, along: float, right: float = 0) -> Floats:
        """The place so far along the hole, and so far to the player's right."""
        at, heading = self._leg(along)
        aside = np.array([heading[1], -heading[0]])
        point: Floats = self.line[at] + heading * (along - self._marks[at]) + aside * right
        return point

    def oval(self, along: float, right: float, long: float, wide: float) -> Floats:
        """Under 1 inside an oval about that place, with half-axes along the hole and across it."""
        down, across = offsets(self.off.shape, self.point(along, right), self._hexes)
        _, heading = self._leg(along)
        ahead = down * heading[0] + across * heading[1]
        return norm(ahead / long, (down * heading[1] - across * heading[0]) / wide)

    @property
    def corner(self) -> tuple[float, float]:
        """Where along the hole it strays furthest, and how far: positive if it turns right."""
        chord, steps = self.line[-1] - self.line[0], self.line - self.line[0]
        left = (steps[:, 1] * chord[0] - steps[:, 0] * chord[1]) / norm(chord[0], chord[1])
        at = int(np.abs(left).argmax())
        if abs(left[at]) < 1:
            return self.length * 0.6, float(left[at])
        return self._marks[at], float(left[at])

    def _leg(self, along: float) -> tuple[int, Floats]:
        """Which straight part of the line this is on, and its heading, of length 1."""
        at = sum(mark <= along for mark in self._marks[1:-1])
        return at, (self.line[at + 1] - self.line[at]) / (self._marks[at + 1] - self._marks[at])


class Land:
    def __init__(self, shape: Shape, holes: list[Corridor]) -> None:
        self.shape, self.grid, self.holes = shape, holes[0].grid, holes
        self.squares, self.from_edge = np.full(shape, ROUGH, np.int64), from_edge(shape)
        # Round the tees, where nothing may be put.
        self.teeing = np.zeros(shape, bool)
        for hole in holes:
            self.teeing |= self.distances(hole.point(0.6)) < 2

    def distances(self, point: Floats | Square) -> Floats:
        return distances(self.shape, point, self.grid.ways == 6)

    def where(self, *kinds: int) -> Mask:
        return np.isin(self.squares, kinds)

    def paint(self, mask: Mask, kind: int) -> None:
        self.squares[mask] = kind

    @property
    def open_ground(self) -> Mask:
        return self.where(ROUGH, FAIRWAY) & ~self.teeing

    def others(self, hole: Corridor) -> Mask:
        """What belongs to the other holes."""
        mask = np.zeros(self.shape, bool)
        for other in self.holes:
            if other is not hole:
                mask |= other.fairway | grown(other.green) | (other.off < 1.2)
        return mask

    def spare(self) -> Floats:
        """How far each square is outside the ground that the holes are played on."""
        spare = np.full(self.shape, np.inf)
        for hole in self.holes:
            spare = np.minimum(spare, hole.off - hole.width)
            spare = np.minimum(spare, self.distances(hole.cup) - 2.6)
        return np.where(self.where(FAIRWAY, GREEN), np.minimum(spare, 0), spare)
