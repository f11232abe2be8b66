"""The chance of coming first on a total, when ties go to the last 9, 6, 3 and 1 holes.

One side is followed from the last hole back to the first. After each span, `Level` gives, for
each set of rivals, the weight that they are all level with it over that span and that it comes
out on top of them over the shorter ones. The other rivals are not yet taken into account.

A span's score depends on the holes before it only through the state in which a side starts it. So
the weights are kept apart by that state, for the side and for each rival who is level.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import floor
from operator import add
from typing import TypeAlias

import numpy as np

from golfc.odds.result import Weight
from golfc.odds.weights import Array, ProductCosts, Weights, tails, total_of

# By the rivals, one bit for each, and then by the side's own score over the span, its state
# and each rival's. A rival who is not in the set has one state.
Level: TypeAlias = dict[int, Array]
# The axis of the side's own state in a table, after two of scores.
_OWN = 2


class Card:
    """A side's holes, lowest best. `allowances` has what comes off each span, shortest first.

    `over[k]` is its score over span k, of which span 0 has no holes and the last has them all.
    `stretches[k]` is its score on the holes that span k + 1 has and span k has not.
    """

    def __init__(
        self, holes: Sequence[Weights], allowances: Mapping[int, Fraction], work: ProductCosts
    ) -> None:
        nothing = Weights(0, np.ones((1, 1, 1), holes[0].of.dtype))
        self.allowances = [Fraction(0), *allowances.values()]
        self.over, self.stretches = [nothing], []
        for shorter, longer in pairwise([0, *allowances]):
            stretch, *others = holes[len(holes) - longer : len(holes) - shorter]
            for hole in others:
                stretch = stretch.then(hole, work).trimmed()
            self.stretches.append(stretch)
            self.over.append(stretch.then(self.over[-1], work))
        self.net = self.over[-1].less(int(self.allowances[-1]))


def first_place(card: Card, rivals: Sequence[Card], work: ProductCosts) -> tuple[Weight, Weight]:
    """The weight with which the side wins alone, and with which it shares first place."""
    one = card.over[0].of.reshape((1,) * (2 + len(rivals)))
    alone, shared = {0: one}, dict.fromkeys(range(1, 1 << len(rivals)), one)
    for span in range(len(card.stretches)):
        widening = _Widening(card, rivals, span, work)
        alone, shared = widening.apply(alone), widening.apply(shared)
    return total_of(alone[0]), total_of(shared[0]) if shared else 0


class _Widening:
    """From one span to the next. Its tables are by the side's own score over the shorter span,
    by its score on the stretch of holes that is added, and then by the states.
    """

    def __init__(self, card: Card, rivals: Sequence[Card], span: int, work: ProductCosts) -> None:
        self.card, self.span, self.work = card, span, work
        self.stretch, self.whole_round = card.stretches[span], span + 1 == len(card.stretches)
        work.on_arrays(len(card.over[span].of) * len(self.stretch.of), 0)
        self.scores = card.over[span].scores[:, None] + self.stretch.scores
        self.keeps_level = [self._keeps_level(rival) for rival in rivals]
        self.is_beaten = [self._is_beaten(rival) for rival in rivals]

    def apply(self, level: Level) -> Level:
        parted = sum(1 << i for i, keeps in enumerate(self.keeps_level) if keeps is None)
        tables = {tied: weights[:, None] for tied, weights in level.items() if not tied & parted}
        own = _Factor(self.stretch.of[None], _OWN)
        self.work.on_arrays(sum(map(own.products, tables.values())), self.stretch.total)
        tables = {tied: own.times(table) for tied, table in tables.items()}
        for rival in range(len(self.keeps_level)):
            tables = self._take_in(rival, tables)
        return {tied: _by_sum(table) for tied, table in tables.items()}

    def _take_in(self, rival: int, tables: Level) -> Level:
        """Over the whole round every rival is accounted for, so the sets come down to one."""
        bit, after = 1 << rival, Level()
        keeps, beaten = (
            None if weights is None else _Factor(weights, _OWN + 1 + rival)
            for weights in (self.keeps_level[rival], self.is_beaten[rival])
        )

        def enter(tied: int, table: Array) -> None:
            after[tied] = after[tied] + table if tied in after else table

        factors = {tied: factor for tied in tables if (factor := keeps if tied & bit else beaten)}
        products = sum(factor.products(tables[tied]) for tied, factor in factors.items())
        self.work.on_arrays(products, self.card.over[self.span + 1].total)
        for tied, table in tables.items():
            if tied in factors:
                enter(tied & ~bit if self.whole_round else tied | bit, factors[tied].times(table))
            if not tied & bit and not self.whole_round:
                enter(tied, table)
        return after

    def _gaps(self, rival: Card) -> tuple[Fraction, Fraction]:
        """How many more the rival may take and be level, over the shorter span and the longer."""
        theirs, own, span = rival.allowances, self.card.allowances, self.span
        return theirs[span] - own[span], theirs[span + 1] - own[span + 1]

    def _keeps_level(self, rival: Card) -> Array | None:
        """That a rival who is level stays so. None where the allowances rule it out."""
        shorter, longer = self._gaps(rival)
        if shorter.denominator > 1 or longer.denominator > 1:
            return None
        return rival.stretches[self.span].at(self.stretch.scores[None] + int(longer - shorter))

    def _is_beaten(self, rival: Card) -> Array | None:
        """That a rival is level over the longer span and behind over the shorter, or else is
        behind over the whole round.
        """
        shorter, longer = self._gaps(rival)
        if longer.denominator > 1:
            return None
        theirs, own = rival.over[self.span], self.card.over[self.span + 1]
        stretch = rival.stretches[self.span]
        self.work.on_arrays(len(theirs.of) * len(own.of) * stretch.of[0].size, theirs.total)
        needed = own.scores + int(longer) - theirs.scores[:, None]
        or_worse = tails(_Factor(stretch.at(needed), _OWN).times(theirs.of[:, None]))
        least = self.card.over[self.span].scores + floor(shorter) + 1 - theirs.low
        beaten: Array = or_worse[np.clip(least, 0, len(theirs.of))[:, None], self.scores - own.low]
        if self.whole_round:
            return beaten + rival.over[-1].above(self.scores + int(longer))
        return beaten


class _Factor:
    """Takes one of a table's states back to the start of the stretch, as a matrix product does.

    `weights` is by the table's two scores, and then by the state before and the state after.
    """

    def __init__(self, weights: Array, axis: int) -> None:
        self._weights, self._axis = weights, axis
        possible = np.count_nonzero(weights, axis=(0, 1))
        self._onward = [np.flatnonzero(row).tolist() or [0] for row in possible]

    def products(self, table: Array) -> int:
        rows, columns = np.broadcast_shapes(table.shape[:2], self._weights.shape[:2])
        others: int = table[0, 0].size // table.shape[self._axis]
        return int(rows * columns) * others * sum(map(len, self._onward))

    def times(self, table: Array) -> Array:
        by_state = np.moveaxis(table, self._axis, 0)
        weights = np.expand_dims(self._weights, tuple(range(2, table.ndim - 1)))
        rows = [
            reduce(add, (by_state[after] * weights[..., before, after] for after in onward))
            for before, onward in enumerate(self._onward)
        ]
        return np.stack(rows, self._axis)


def _by_sum(table: Array) -> Array:
    """Adds up the cells whose row and column have the same sum."""
    rows, columns, *states = table.shape
    sums = np.zeros((rows + columns - 1, *states), table.dtype)
    for row in range(rows):
        sums[row : row + columns] += table[row]
    return sums
