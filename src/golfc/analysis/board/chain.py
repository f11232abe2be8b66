"""The strokes that one way of playing can come to from a tee, as a Markov chain."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from golfc.analysis.board.arrays import Floats, Ints, Mask
from golfc.analysis.board.club import Club
from golfc.analysis.board.flights import Lane
from golfc.analysis.board.strategy import Strategy
from golfc.analysis.board.tables import Outcome, Watch
from golfc.analysis.board.work import Work

_STAYS = Outcome((), 0)


@dataclass
class Strokes:
    """Strokes with one club from one stage. Each array has a column for each of `states`."""

    club: Club
    states: Ints
    nodes: Ints
    # A row for each offer.
    direction: Ints
    distance: Ints
    # Nodes, before they are renumbered; -1 is holed.
    to: Ints
    # Penalties on the way, and putts.
    added: Ints


class Chain:
    """A *node* is a stage and state that the ball can rest in. The tee is node 0.

    Each *edge* is one outcome of a throw: from `source` to `target`, which is `size` if holed.
    """

    def __init__(self, strategy: Strategy, tee: int, work: Work) -> None:
        self.strategy, self.solution, self.ground = strategy, strategy.solution, strategy.ground
        self.work = work
        self._strokes: list[Strokes] = []
        self._node: Ints = np.full(self.solution.stage_count * self.ground.count + 1, -1)
        found = list(self._explore(tee))
        self.states: Ints = np.concatenate(found) % self.ground.count
        self.size = self._node[-1] = len(self.states)
        parts = zip(*(self._edges(strokes) for strokes in self._by_club), strict=True)
        self.source, self.target, self.cost, self.chance = map(np.concatenate, parts)

    def watched(self, watch: Watch) -> Floats:
        """For each edge, the chance of taking it with a watched line applying."""
        chances = []
        for strokes in self._by_club:
            club = strokes.club
            outcomes, offers, _, chance = self._throws(strokes)
            by_lie = [
                club.tables.watched_chances(lie, club.name, watch) for lie in self.ground.lies
            ]
            thrown = np.array([[lie.get(outcome, 0) for lie in by_lie] for outcome in outcomes])
            thrown = thrown[:, self.ground.lie[strokes.states]]
            met = self._met_on_the_way(strokes, watch)[offers]
            chances.append(np.where(met, chance, thrown)[chance > 0])
        return np.concatenate(chances)

    def stuck(self) -> Mask:
        """The nodes from which this way of playing never holes out."""
        order = np.argsort(self.target, kind="stable")
        sources = self.source[order]
        firsts = np.searchsorted(self.target[order], np.arange(self.size + 2))
        stuck = np.ones(self.size, bool)
        front = np.array([self.size])
        while len(front):
            counts = firsts[front + 1] - firsts[front]
            edges = np.repeat(firsts[front] - counts.cumsum() + counts, counts)
            before = sources[edges + np.arange(len(edges))]
            front = _distinct(before[stuck[before]])
            stuck[front] = False
            self.work.spend(len(edges), 4)
        return stuck

    def _explore(self, tee: int) -> Iterator[Ints]:
        """Numbers the nodes, and gives them in that order."""
        front, count = np.array([tee]), 0
        while len(front):
            self._node[front] = np.arange(count, count + len(front))
            count += len(front)
            yield front
            played = list(self._play(front))
            self._strokes += played
            fresh = [s.to[(s.to >= 0) & (self._node[s.to] < 0)] for s in played]
            front = _distinct(np.concatenate(fresh))

    def _play(self, nodes: Ints) -> Iterator[Strokes]:
        solution, ground = self.solution, self.ground
        stages, states = np.divmod(nodes, ground.count)
        kinds = 2 * stages + ground.on_green[states]
        heaviest = max(solution.clubs, key=lambda club: club.weight)
        for kind in _distinct(kinds).tolist():
            stage, on_green = kind // 2, bool(kind % 2)
            for piece in heaviest.pieces(states[kinds == kind]):
                self.work.spend(4 * len(piece) * heaviest.weight, 20)
                picked = self.strategy.pick_clubs(stage, piece, on_green)
                for number in _distinct(picked).tolist():
                    after = solution.stage_after(stage, number, on_green)
                    yield self._strike(
                        solution.clubs[number], piece[picked == number], stage, after
                    )

    def _strike(self, club: Club, states: Ints, stage: int, after: int) -> Strokes:
        ground, strategy = self.ground, self.strategy
        direction, distance = club.choose(strategy.move_scores(club, after, states), strategy.tie)
        rests, added = club.follow(direction, distance, states)
        # An offer that this lie never throws must not lead anywhere new.
        rests = np.where(club.chance[:, ground.lie[states]] > 0, rests, states)
        to = np.where(rests >= ground.holed, -1, rests + after * ground.count)
        added = added + np.maximum(rests - ground.holed, 0)
        return Strokes(club, states, states + stage * ground.count, direction, distance, to, added)

    @cached_property
    def _by_club(self) -> list[Strokes]:
        joined = []
        for club in self.solution.clubs:
            if own := [strokes for strokes in self._strokes if strokes.club is club]:
                fields = ("states", "nodes", "direction", "distance", "to", "added")
                arrays = (np.concatenate([getattr(s, f) for s in own], axis=-1) for f in fields)
                joined.append(Strokes(club, *arrays))
        self._strokes.clear()
        return joined

    def _throws(self, strokes: Strokes) -> tuple[list[Outcome], Ints, Ints, Floats]:
        """The club's outcomes, their offers and additions, and their chances from each state."""
        club = strokes.club
        # Where the club may not be picked, the stroke counts and the ball stays.
        by_lie = [throws or {_STAYS: 1.0} for throws in club.throws]
        outcomes = list(dict.fromkeys(outcome for throws in by_lie for outcome in throws))
        self.work.spend(4 * len(outcomes) * len(strokes.states))
        offers = np.array([club.offer_of(outcome) for outcome in outcomes])
        added = np.array([outcome.added for outcome in outcomes])
        chance = np.array([[throws.get(outcome, 0) for throws in by_lie] for outcome in outcomes])
        return outcomes, offers, added, chance[:, self.ground.lie[strokes.states]]

    def _edges(self, strokes: Strokes) -> tuple[Ints, Ints, Ints, Floats]:
        _, offers, added, chance = self._throws(strokes)
        outcome, column = np.nonzero(chance)
        move = offers[outcome], column
        cost = 1 + added[outcome] + strokes.added[move]
        source, target = self._node[strokes.nodes[column]], self._node[strokes.to[move]]
        return source, target, cost, chance[outcome, column]

    def _met_on_the_way(self, strokes: Strokes, watch: Watch) -> Mask:
        """Whether each move applies a watched `over` or `onto` line."""
        ground, club = self.ground, strokes.club
        met = np.zeros(strokes.to.shape, bool)
        for flights, lies in club.flights(watch):
            if not flights.most_added(1):
                continue
            own = lies[ground.lie[strokes.states]]
            for direction, step in enumerate(ground.steps):
                moves = np.nonzero((strokes.direction == direction) & own)
                if len(moves[0]):
                    starts = ground.cells[strokes.states[moves[1]]]
                    distances = club.distances[strokes.distance[moves]]
                    rests, added = Lane(flights, step).fly(starts, distances)
                    met[moves] = (added > 0) & (rests != ground.nowhere) & (distances > 0)
        return met


def _distinct(numbers: Ints) -> Ints:
    # np.unique would import numpy.ma, which takes longer than a small board does.
    numbers = np.sort(numbers, axis=None)
    return np.concatenate([numbers[:1], numbers[1:][numbers[1:] != numbers[:-1]]])
