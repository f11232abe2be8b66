"""A small machine run several dice at a time.

One random number below 6 ** 5 is a throw of five dice, one for each of its digits in base 6. A
table of where every such throw leads turns a handful of dice into one look-up. Dice of different
sizes share a base that each size divides.
"""

from functools import cached_property
from math import lcm

import numpy as np

from golfc.odds.throwing.machine import FINISHED, Machine
from golfc.odds.weights import Array

# A machine with more transitions than this is not worth reading in full.
_MOST_TRANSITIONS = 5_000
# A table should fit the processor's cache, and a throw two bytes.
_MOST_CELLS = 1 << 16


class LookupTable:
    """Where each throw leads from each of some states, and its cost. A row is `throws` long."""

    def __init__(self, leads_to: Array, costs: Array) -> None:
        self.throws = leads_to.shape[1]
        self.finishes = not leads_to.any()
        self.leads_to, self.costs = leads_to.ravel().astype(np.int32), costs.ravel()

    def draw(self, random: np.random.Generator, balls: int) -> Array:
        return random.integers(self.throws, size=balls, dtype=np.uint16).astype(np.intp)


class Handfuls:
    """`leads_to` and `costs` are for one die: by state, and then by digit."""

    def __init__(self, start: tuple[int, int], leads_to: Array, costs: Array) -> None:
        self._leads_to, self._costs = leads_to, costs
        self.opening = self._table(np.array([start[0]]), start[1])

    def throw(self, states: Array, random: np.random.Generator) -> tuple[Array, Array]:
        table = self._onward
        cells = states * table.throws + table.draw(random, len(states))
        return table.leads_to.take(cells), table.costs.take(cells)

    @cached_property
    def _onward(self) -> LookupTable:
        return self._table(np.arange(len(self._leads_to)), 0)

    def _table(self, starts: Array, taken: int) -> LookupTable:
        """Adds dice to the handful while they are read and there is room."""
        states, costs = self._leads_to[starts], self._costs[starts] + taken
        base = self._leads_to.shape[1]
        while base > 1 and states.size * base <= _MOST_CELLS and (states != FINISHED).any():
            costs = (costs[:, :, None] + self._costs[states]).reshape(len(starts), -1)
            states = self._leads_to[states].reshape(len(starts), -1)
        return LookupTable(states, costs)


def handfuls_of(machine: Machine) -> Handfuls | None:
    """Reads the whole machine, unless it proves too big."""
    rows: list[tuple[Array, Array]] = []
    start, base = machine.start(), 1
    while len(rows) < machine.states:
        die = machine.dice[machine.die_at[len(rows)]]
        base = lcm(base, die.ways)
        if machine.transitions > _MOST_TRANSITIONS or base * machine.states > _MOST_CELLS:
            return None
        rows.append(machine.follow(np.full(die.ways, len(rows)), die.every_way))
    leads_to, costs = (
        np.array([np.tile(row, base // len(row)) for row in table])
        for table in zip(*rows, strict=True)
    )
    return Handfuls(start, leads_to, costs)
