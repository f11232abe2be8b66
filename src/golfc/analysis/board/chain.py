"""The Markov chain that a policy induces from a tee."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from golfc.analysis.board.arrays import Floats, Ints, Mask, distinct
from golfc.analysis.board.club import Club
from golfc.analysis.board.policy import HOLED, Policy
from golfc.analysis.board.tables import ThrowOutcome
from golfc.analysis.watches import Watch
from golfc.budget import Budget

# Where no club may be picked, the stroke counts and the ball stays.
_STAYS = {ThrowOutcome((), 0): 1.0}


class _NodeThrows(NamedTuple):
    """The outcomes of one club from one lie, at the nodes where it is played."""

    club: Club
    lie: str
    chances: dict[ThrowOutcome, float]
    nodes: Ints
    # Picks out of a policy's arrays a row for each node and a column for each outcome.
    entries: tuple[Ints, Ints]


class MarkovChain:
    """A *node* is a place that the ball can rest in. The tee is node 0, and `size` is holed.

    An *edge* goes from `source` to `target`, with a `cost` in strokes and a `chance`. The edges
    are in order of their source.
    """

    def __init__(self, policy: Policy, tee: int, work: Budget) -> None:
        self.policy, self.space, self.work = policy, policy.space, work
        places = np.concatenate(list(self._explore(tee)))
        self.states: Ints = places % self.space.count
        self.size = len(places)
        self._throws = list(self._sort_throws(places))
        node = np.empty(policy.size + 1, np.int64)
        node[places], node[HOLED] = np.arange(self.size), self.size

        def joined(arrays: Iterator[Ints]) -> Ints:
            return np.concatenate([array.ravel() for array in arrays])

        ways = joined(
            t.nodes[:, None] * (self.size + 1) + node[policy.to[t.entries]] for t in self._throws
        )
        costs = joined(
            policy.added[t.entries] + np.array([1 + o.added for o in t.chances])
            for t in self._throws
        )
        # Many throws come to the same thing, and are one edge.
        dearest = int(costs.max()) + 1
        edges, self._edge_of = np.unique(ways * dearest + costs, return_inverse=True)
        ways, self.cost = np.divmod(edges, dearest)
        self.source, self.target = np.divmod(ways, self.size + 1)
        chances = [np.tile([*t.chances.values()], len(t.nodes)) for t in self._throws]
        self.chance = self._by_edge(chances)

    def watched(self, watch: Watch) -> Floats:
        """For each edge, the chance of taking it with a watched line applying."""
        chances = []
        for club, lie, throws, nodes, entries in self._throws:
            from_lines = club.tables.watched_chances(lie, club.name, watch)
            met = club.meets(watch, self.policy.move[entries], self.states[nodes, None])
            thrown = [from_lines.get(outcome, 0.0) for outcome in throws]
            chances.append(np.where(met, [*throws.values()], thrown).ravel())
        return self._by_edge(chances)

    def likely_nodes(self) -> list[int]:
        """One way from the tee to the last stroke: each time, the likeliest place that leads on."""
        firsts = np.searchsorted(self.source, np.arange(self.size + 1))
        route, tried = [0], {0}
        while route[-1] != self.size:
            edges = slice(firsts[route[-1]], firsts[route[-1] + 1])
            ends, which = np.unique(self.target[edges], return_inverse=True)
            chances = np.bincount(which, self.chance[edges]).round(12)
            ranked = ends[np.argsort(-chances, kind="stable")].tolist()
            if (end := next((end for end in ranked if end not in tried), None)) is None:
                route.pop()
            else:
                route.append(end)
                tried.add(end)
        return route[:-1]

    def stuck(self) -> Mask:
        """The nodes from which this way of playing never holes out."""
        order = np.argsort(self.target, kind="stable")
        sources = self.source[order]
        firsts = np.searchsorted(self.target[order], np.arange(self.size + 2))
        stuck = np.ones(self.size, bool)
        front: Ints = np.array([self.size])
        while len(front):
            counts = firsts[front + 1] - firsts[front]
            edges = np.repeat(firsts[front] - counts.cumsum() + counts, counts)
            before = sources[edges + np.arange(len(edges))]
            front = distinct(before[stuck[before]])
            stuck[front] = False
            self.work.spend(len(edges), 4)
        return stuck

    def _explore(self, tee: int) -> Iterator[Ints]:
        seen = np.zeros(self.policy.size + 1, bool)
        seen[HOLED] = True
        front: Ints = np.array([tee])
        while len(front):
            seen[front] = True
            yield front
            self.policy.need(front, self.work)
            onward = self.policy.to[front]
            self.work.spend(onward.size, 3)
            front = distinct(onward[~seen[onward]])

    def _sort_throws(self, places: Ints) -> Iterator[_NodeThrows]:
        lies = self.space.lies
        kinds = self.policy.club[places].astype(int) * len(lies) + self.space.lie[self.states]
        for kind in distinct(kinds).tolist():
            club, lie = self.policy.solution.clubs[kind // len(lies)], kind % len(lies)
            chances, nodes = club.throws[lie] or _STAYS, np.flatnonzero(kinds == kind)
            # These fill memory as well as taking time.
            self.work.spend(100 * len(chances) * len(nodes))
            offers = np.array([club.offer_of(outcome.distances) for outcome in chances])
            yield _NodeThrows(club, lies[lie], chances, nodes, (places[nodes, None], offers))

    def _by_edge(self, chances: list[Floats]) -> Floats:
        return np.bincount(self._edge_of, np.concatenate(chances)).astype(float)
