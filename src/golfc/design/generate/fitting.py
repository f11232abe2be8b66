"""Tee fitting: sets each tee where the solver gives the hole its par, and opens up any pocket."""

from collections.abc import Sequence
from typing import NamedTuple

from golfc.analysis.board.pockets import pockets_of
from golfc.analysis.survey import AnyBoardHole
from golfc.design.generate.game import NEVER, TrialGame
from golfc.design.generate.land import Corridor, Land
from golfc.design.generate.masks import (
    SIDES,
    Integers,
    grown,
    mask_of,
    neighbours,
    squares_of,
    without_specks,
)
from golfc.design.generate.palette import FAIRWAY, GREEN, ROUGH, TREES, WATER
from golfc.rules.geometry import Square

_ROUNDS = 5
# In hundredths: a mean further than this from its par is too near to being another par.
LEEWAY = 48
# What a trial cannot tell of a hole's share of the round's mulligans.
_DOUBT = 14
LONGEST_WALK = 9


class FittedTee(NamedTuple):
    cost: int
    square: Square
    par: int
    # The mean that it is expected to give, in hundredths.
    strokes: int


class Fitter:
    def __init__(self, game: TrialGame, land: Land, pars: Sequence[int]) -> None:
        self.game, self.land, self.pars = game, land, pars
        self._leeway = LEEWAY - _DOUBT * game.spends
        # How much longer than intended the holes played from their first tees, in strokes.
        self.excess: list[float] = []

    def fit(self) -> bool:
        """Whether it could be done. If so, the land and its holes are changed to suit."""
        holes, in_round = self.land.holes, self.game.in_round
        places = [self._places(at) for at in range(len(holes))]
        # One solve tries them all, on a board where every one of them is a tee.
        solved = self._solve(self.land.squares, places, [hole.par for hole in holes])
        estimates = [
            {square: in_round(hole.to_go(square), hole.rules.hole.number) for square in squares}
            for hole, squares in zip(solved, places, strict=True)
        ]
        self.excess = [
            found[hole.tee] / 100 - hole.plan.strokes
            for hole, found in zip(holes, estimates, strict=True)
            if found[hole.tee] < NEVER
        ]
        for _ in range(_ROUNDS):
            if (tees := self._choose(estimates)) is None:
                return False
            squares = self._mown(tees)
            solved = self._solve(squares, [[tee.square] for tee in tees], [t.par for t in tees])
            means = [in_round(hole.uncapped_mean, hole.rules.hole.number) for hole in solved]
            if self._open_pockets(solved):
                continue
            if all(abs(m - 100 * t.par) <= self._leeway for m, t in zip(means, tees, strict=True)):
                self.land.squares = squares
                for hole, tee, mean in zip(holes, tees, means, strict=True):
                    hole.tee, hole.par, hole.strokes = tee.square, tee.par, mean
                return True
            for found, tee, mean in zip(estimates, tees, means, strict=True):
                for square in found if mean < NEVER else ():
                    found[square] += (mean - tee.strokes) // 2
                found[tee.square] = mean
        return False

    def _places(self, at: int) -> list[Square]:
        """Where a hole's tee could go: where it was planned, a little way round, or further up."""
        land, hole = self.land, self.land.holes[at]
        near = land.distances(hole.tee) < 3.2
        near |= (hole.off < 1.5) & (hole.along < hole.length * 0.4)
        near &= land.where(ROUGH, FAIRWAY) & ~grown(land.others(hole) | land.where(GREEN))
        near &= (land.from_edge > 0) & (neighbours(~land.where(ROUGH, FAIRWAY)) <= 2)
        if at:
            near &= land.distances(land.holes[at - 1].cup) <= LONGEST_WALK
        for other in land.holes:
            near &= other is hole or land.distances(other.tee) >= land.distances(hole.tee) + 2
        near[hole.tee] = True
        return squares_of(near)

    def _choose(self, estimates: list[dict[Square, int]]) -> list[FittedTee] | None:
        """The best tees whose pars add up. One hole may take a stroke that another gives up."""
        best: dict[int, tuple[int, list[FittedTee]]] = {0: (0, [])}
        for hole, found in zip(self.land.holes, estimates, strict=True):
            after: dict[int, tuple[int, list[FittedTee]]] = {}
            for tee in self._best_for_each_par(hole, found):
                for total, (cost, tees) in best.items():
                    way = (cost + tee.cost, [*tees, tee])
                    after[total + tee.par] = min(after.get(total + tee.par, way), way)
            best = after
        chosen = best.get(sum(hole.plan.par for hole in self.land.holes))
        return chosen[1] if chosen else None

    def _best_for_each_par(self, hole: Corridor, found: dict[Square, int]) -> list[FittedTee]:
        best: dict[int, FittedTee] = {}
        plan = hole.plan
        for square, strokes in found.items():
            par = (strokes + 50) // 100
            if par in self.pars and abs(strokes - 100 * par) <= self._leeway - 2:
                miss = abs(strokes - int((plan.strokes + par - plan.par) * 100))
                moved = int(4 * self.land.grid.distance(square, hole.tee) + 5 * hole.off[square])
                tee = FittedTee(miss + moved + 80 * abs(par - plan.par), square, par, strokes)
                best[par] = min(best.get(par, tee), tee)
        return list(best.values())

    def _mown(self, tees: list[FittedTee]) -> Integers:
        """The land, with each fairway starting a little beyond its tee."""
        squares = self.land.squares.copy()
        for hole, tee in zip(self.land.holes, tees, strict=True):
            behind = hole.along < hole.along[tee.square] + 1
            behind |= self.land.distances(tee.square) < 1.5
            squares[hole.fairway & behind & (squares == FAIRWAY)] = ROUGH
        fairway = squares == FAIRWAY
        squares[fairway & ~without_specks(fairway, 4)] = ROUGH
        return squares

    def _open_pockets(self, solved: list[AnyBoardHole]) -> bool:
        """Clears the ground round them, and says whether there were any."""
        stuck = [s for hole in solved for pocket in pockets_of(hole) for s in pocket.squares]
        if not stuck:
            return False
        # A nook is filled in. Anything larger is given a way out.
        pockets = mask_of(self.land.shape, stuck)
        nooks = pockets & ~without_specks(pockets, 4) & (self.land.spare() > 0.5)
        self.land.paint(grown(pockets & ~nooks) & self.land.where(TREES, WATER), ROUGH)
        for kind in (WATER, TREES):
            self.land.paint(nooks & grown(self.land.where(kind), SIDES), kind)
        return True

    def _solve(
        self, squares: Integers, tees: list[list[Square]], pars: list[int]
    ) -> list[AnyBoardHole]:
        holes = self.land.holes
        trial = [self.game.hole(h.plan.number, par) for h, par in zip(holes, pars, strict=True)]
        return self.game.solve(self.game.board(squares, trial, tees, [h.cup for h in holes]), trial)
