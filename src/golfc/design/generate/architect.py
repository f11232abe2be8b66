"""Builds boards: routes some holes, landscapes them and fits their tees, until they come right."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from golfc.analysis.board.arrays import Floats
from golfc.design.generate.fitting import Fitted, Fitter
from golfc.design.generate.game import Game
from golfc.design.generate.land import Corridor
from golfc.design.generate.landscape import Style, landscape
from golfc.design.generate.luck import Luck
from golfc.design.generate.palette import WATER
from golfc.design.generate.plan import MARGIN, Brief, cuts
from golfc.design.generate.request import Size
from golfc.design.generate.routing import Site, route
from golfc.design.generate.water import coast
from golfc.diagnostics import refusal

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


class Architect:
    def __init__(
        self,
        game: Game,
        style: Style,
        reach: Sequence[int],
        size: Size | None,
        luck: Luck,
        advance: Callable[[float], None],
    ) -> None:
        self.game, self.style, self.reach, self.size, self.luck = game, style, reach, size, luck
        # The strokes that trees and hazards add to a hole, which each attempt measures anew.
        self.trouble = 0.2
        self._advance, self._shown = advance, 0.0

    def boards(self, briefs: list[Brief]) -> Iterator[Fitted]:
        """The holes of one nine, on as few boards as will hold them."""
        while briefs:
            fitted = self._next_board(briefs)
            self._reached(briefs[len(fitted.tees) - 1].number)
            briefs = briefs[len(fitted.tees) :]
            yield fitted

    def _reached(self, holes: float) -> None:
        """Progress waits, and never goes back, while an attempt is made again."""
        if holes > self._shown:
            self._advance(holes - self._shown)
            self._shown = holes

    def _next_board(self, briefs: list[Brief]) -> Fitted:
        """As many of the holes as will fit, if the boards are to share them evenly."""
        largest = self.size or self._sizes(briefs)[-1]
        # With luck, holes pack more tightly than they usually do.
        fewest = -(-self._area(briefs) * 9 // (largest.columns * largest.rows * 10))
        shares = range(min(fewest, len(briefs)), len(briefs) + 1)
        for count in dict.fromkeys(cuts(len(briefs), boards)[1] for boards in shares):
            if fitted := self._build(briefs[:count]):
                return fitted
        where = f" on a board of {self.size}" if self.size else ""
        message = f"No sound par {briefs[0].par} of {self.game.name} could be laid out{where}."
        hint = "Try another --par or --seed" + (", or a larger --size." if self.size else ".")
        raise refusal("no-layout", message, hint)

    def _build(self, briefs: list[Brief]) -> Fitted | None:
        planned = [brief.par for brief in briefs]
        pars = [par for par in self.reach if min(*planned, 3) <= par <= max(*planned, 5)]
        cramped = 0
        for attempt in range(_ATTEMPTS if len(briefs) > 1 else _ATTEMPTS_ALONE):
            luck = self.luck.of(briefs[0].number, len(briefs), attempt)
            sizes = [self.size] if self.size else self._sizes(briefs)
            if len(briefs) > 1 and cramped > len(sizes):
                break
            size = sizes[min(cramped, len(sizes) - 1)]
            if len(briefs) == 1 and cramped > 1:
                briefs = [replace(briefs[0], bend="drift")]
            inland = self._inland(briefs, size, luck)
            lines = self._route(briefs, size, inland, luck)
            if lines is None:
                cramped += 1
                continue
            holes = [Corridor(b, line, inland.shape) for b, line in zip(briefs, lines, strict=True)]
            fitter = Fitter(self.game, landscape(holes, inland, self.style, luck), pars)
            fitted = fitter.fit()
            if excess := sorted(fitter.excess):
                self.trouble += max(min(excess[len(excess) // 2] * 0.7, 0.6), -0.6)
            if fitted:
                return fitted
        return None

    def _route(
        self, briefs: list[Brief], size: Size, inland: Floats, luck: Luck
    ) -> list[Floats] | None:
        # Holes spread out on a board that has room to spare.
        room = int((inland > 0).sum()) / self._area(briefs)
        gap = _GAP * self.style.scale * min(max(room * 0.95, 1), 1.5)
        site = Site(inland < 2, min(gap, _WIDEST_GAP), self.game.directions == 8, roomy=room > 2)
        holes = [(min(self._length(brief), max(size) - MARGIN + 1), brief.bend) for brief in briefs]
        tighter = replace(site, gap=max(site.gap * 0.8, _LEAST_GAP), roomy=False)

        def placed(count: int) -> None:
            self._reached(briefs[0].number - 1 + count * _ROUTING_SHARE)

        return route(site, holes, luck, placed) or route(tighter, holes, luck, placed)

    def _inland(self, briefs: list[Brief], size: Size, luck: Luck) -> Floats:
        shape = (size.rows, size.columns)
        if self._by_the_sea and min(size) >= 16 and self._area(briefs) <= size.rows * size.columns:
            return coast(shape, luck)
        return np.full(shape, 100.0)

    @property
    def _by_the_sea(self) -> bool:
        return self.style.country.sea and self.style.palette.has(WATER)

    def _sizes(self, briefs: list[Brief]) -> list[Size]:
        """The sizes worth trying, from the smallest."""
        longest = max(map(self._length, briefs)) + MARGIN
        area = self._area(briefs)
        if longest > _PRINTABLE[-1].columns - MARGIN:
            columns = -(-longest // _SHEET.columns) * _SHEET.columns
            sizes = [Size(columns, _SHEET.rows * sheets) for sheets in (2, 3, 4)]
        else:
            sizes = [size for size in _PRINTABLE if size.columns >= longest]
        return [size for size in sizes if size.columns * size.rows >= area] or sizes[-1:]

    def _length(self, brief: Brief) -> int:
        return self.style.yardstick.length(brief.strokes - self.trouble * brief.par / 4)

    def _area(self, briefs: list[Brief]) -> int:
        breadth = _BREADTH * self.style.scale
        area = sum(int(self._length(brief) * breadth) + _ENDS for brief in briefs)
        return area * 17 // 16 if self._by_the_sea else area
