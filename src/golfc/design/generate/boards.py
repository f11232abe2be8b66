"""Board making: routes some holes, landscapes them and fits their tees, until they come right."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from golfc.analysis.board.arrays import Floats
from golfc.design.generate.calibration import SHORTEST
from golfc.design.generate.fitting import Fitter
from golfc.design.generate.game import TrialGame
from golfc.design.generate.land import Corridor, Land
from golfc.design.generate.landscape import Setting, coast, landscape
from golfc.design.generate.palette import WATER
from golfc.design.generate.plan import MARGIN, HolePlan, cuts
from golfc.design.generate.random_source import RandomSource
from golfc.design.generate.request import Request, Size
from golfc.design.generate.routing import Plot, route, route_page
from golfc.diagnostics import GolfError, refusal
from golfc.rules.geometry import Grid

# Each wastes little of its sheets, of A4 or Letter, when printed with squares that take a pawn.
_PRINTABLE = tuple(
    Size(*size)
    for size in (
        (16, 11), (24, 16), (32, 16), (32, 22), (48, 22), (36, 32), (48, 33), (60, 32),
        (64, 33), (64, 44),
    )
)  # fmt: skip
_SHEET = _PRINTABLE[0]
_LEAST_GAP, _GAP, _WIDEST_GAP = 5.3, 5.7, 10
# The squares that a hole takes up, with its share of the waste: per square of length, and besides.
_BREADTH, _ENDS = 7.4, 36
_ROUTING_SHARE = 0.75
_ATTEMPTS = 8
_ATTEMPTS_ALONE = 40


@dataclass
class BoardMaker:
    game: TrialGame
    setting: Setting
    reach: Sequence[int]
    request: Request
    random: RandomSource
    progress: Callable[[float], None]
    # The strokes that trees and hazards add to a hole, which each attempt measures anew.
    trouble: float = 0.2
    _shown: float = 0

    def boards(self, plans: list[HolePlan]) -> Iterator[Land]:
        """The holes of one nine, on as few boards as will hold them."""
        while plans:
            land = self._next_board(plans)
            self._reached(land.holes[-1].plan.number)
            plans = plans[len(land.holes) :]
            yield land

    def again(self, land: Land, turn: int) -> Land:
        """Another layout for the same holes."""
        plans = [hole.plan for hole in land.holes]
        if found := replace(self, random=self.random.of("again", turn))._build(plans):
            return found
        raise self.no_layout(plans[0])

    def no_layout(self, plan: HolePlan) -> GolfError:
        where = self.request.on_boards
        message = f"No sound par {plan.par} of {self.game.name} could be laid out{where}."
        hint = "Try another --par or --seed" + (", or a larger --size." if where else ".")
        return refusal("no-layout", message, hint)

    def _reached(self, holes: float) -> None:
        """Progress waits, and never goes back, while an attempt is made again."""
        if holes > self._shown:
            self.progress((holes - self._shown) / self.request.holes)
            self._shown = holes

    def _next_board(self, plans: list[HolePlan]) -> Land:
        """As many of the holes as will fit, if the boards are to share them evenly."""
        largest = self._sizes(plans)[-1]
        # With luck, holes pack more tightly than they usually do.
        fewest = -(-self._area(plans) * 9 // (largest.columns * largest.rows * 10))
        shares = range(min(fewest, len(plans)), len(plans) + 1)
        counts = dict.fromkeys(cuts(len(plans), boards)[1] for boards in shares)
        for count in [1] if self.request.pages else counts:
            if land := self._build(plans[:count]):
                return land
        raise self.no_layout(plans[0])

    def _build(self, plans: list[HolePlan]) -> Land | None:
        planned = [plan.par for plan in plans]
        pars = [par for par in self.reach if min(*planned, 3) <= par <= max(*planned, 5)]
        cramped = 0
        for attempt in range(_ATTEMPTS if len(plans) > 1 else _ATTEMPTS_ALONE):
            random = self.random.of(plans[0].number, len(plans), attempt)
            sizes = self._sizes(plans)
            if len(plans) > 1 and cramped > len(sizes):
                break
            size = sizes[min(cramped, len(sizes) - 1)]
            if len(plans) == 1 and cramped > 1:
                plans = [replace(plans[0], bend="drift")]
            inland = self._inland(plans, size, random)
            lines = self._route(plans, size, inland, random)
            if lines is None:
                cramped += 1
                continue
            grid = Grid(size.rows, size.columns, self.game.directions)
            holes = [Corridor(b, line, grid) for b, line in zip(plans, lines, strict=True)]
            fitter = Fitter(self.game, landscape(holes, inland, self.setting, random), pars)
            fits = fitter.fit()
            if excess := sorted(fitter.excess):
                self.trouble += max(min(excess[len(excess) // 2] * 0.7, 0.6), -0.6)
            if fits:
                return fitter.land
        return None

    def _route(
        self, plans: list[HolePlan], size: Size, inland: Floats, random: RandomSource
    ) -> list[Floats] | None:
        # Holes spread out on a board that has room to spare.
        room = int((inland > 0).sum()) / self._area(plans)
        gap = _GAP * self.setting.scale * min(max(room * 0.95, 1), 1.5)
        plot = Plot(inland < 2, min(gap, _WIDEST_GAP), self.game.directions != 4, roomy=room > 2)
        holes = [(min(self._length(plan), max(size) - MARGIN + 1), plan.bend) for plan in plans]
        if self.request.pages:
            lengths = range(min(self._length(plans[0]), max(size)), SHORTEST - 1, -1)
            lines = (route_page(plot, length, plans[0].bend, random) for length in lengths)
            return next(([line] for line in lines if line is not None), None)
        tighter = replace(plot, gap=max(plot.gap * 0.8, _LEAST_GAP), roomy=False)

        def placed(count: int) -> None:
            self._reached(plans[0].number - 1 + count * _ROUTING_SHARE)

        return route(plot, holes, random, placed) or route(tighter, holes, random, placed)

    def _inland(self, plans: list[HolePlan], size: Size, random: RandomSource) -> Floats:
        shape = (size.rows, size.columns)
        if self._by_the_sea and min(size) >= 16 and self._area(plans) <= size.rows * size.columns:
            if not self.request.pages:
                return coast(shape, random)
            # The sea runs beside the hole, and not every hole is beside the sea.
            if random.chance(0.5):
                return coast(shape[::-1], random).T if shape[0] > shape[1] else coast(shape, random)
        return np.full(shape, 100.0)

    @property
    def _by_the_sea(self) -> bool:
        return self.setting.country.sea and self.setting.palette.has(WATER)

    def _sizes(self, plans: list[HolePlan]) -> list[Size]:
        """The sizes worth trying, from the smallest."""
        if self.request.size:
            return [self.request.size]
        longest = max(map(self._length, plans)) + MARGIN
        area = self._area(plans)
        if longest > _PRINTABLE[-1].columns - MARGIN:
            columns = -(-longest // _SHEET.columns) * _SHEET.columns
            sizes = [Size(columns, _SHEET.rows * sheets) for sheets in (2, 3, 4)]
        else:
            sizes = [size for size in _PRINTABLE if size.columns >= longest]
        return [size for size in sizes if size.columns * size.rows >= area] or sizes[-1:]

    def _length(self, plan: HolePlan) -> int:
        return self.setting.calibration.length(plan.strokes - self.trouble * plan.par / 4)

    def _area(self, plans: list[HolePlan]) -> int:
        breadth = _BREADTH * self.setting.scale
        area = sum(int(self._length(plan) * breadth) + _ENDS for plan in plans)
        return area * 17 // 16 if self._by_the_sea else area
