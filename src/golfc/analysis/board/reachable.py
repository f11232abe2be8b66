"""The reachable set: where any legal play can take a ball from a tee, and the lines it meets."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from golfc.analysis.board.arrays import Ints, Mask
from golfc.analysis.board.club import Club
from golfc.analysis.board.flights import DROP_BACK, DirectedFlights, Flights
from golfc.analysis.board.solution import Solution
from golfc.analysis.counterexamples import Counterexample
from golfc.budget import Budget
from golfc.rules.flowchart import Fail, Reading
from golfc.rules.written import WrittenLine


class Reachable:
    def __init__(self, solution: Solution, tee: int, work: Budget) -> None:
        self.solution, self.space, self.tables = solution, solution.space, solution.tables
        self.work = work
        # By stage and state: where the ball can rest.
        self.rests: Mask = np.zeros((solution.stage_count, self.space.count), bool)
        # By club and state: where it can be picked, or found to be forbidden.
        self.played: Mask = np.zeros((len(solution.clubs), self.space.count), bool)
        if solution.keeps_club:
            green = self._search(0, [0], np.array([tee])) & self.space.on_green
            for number in range(len(solution.clubs)):
                self._search(number + 1, [number], np.flatnonzero(green))
        else:
            self._search(0, list(range(len(solution.clubs))), np.array([tee]))

    @cached_property
    def applied(self) -> set[WrittenLine]:
        lines = {line for swing in self._swings() for line in self.tables.swing(*swing).applied}
        return lines.union(*(reading.lines for reading, _, _ in self._readings(drops=False)))

    @cached_property
    def counterexamples(self) -> list[Counterexample]:
        swings = dict.fromkeys([*self._swings(), *self._swings_among_balls()])
        found = [each for swing in swings for each in self.tables.swing(*swing).counterexamples]
        fails = {
            reading.end.at: Counterexample.of(reading.end, lie, club)
            for reading, lie, club in self._readings(drops=True)
            if isinstance(reading.end, Fail)
        }
        return found + list(fails.values())

    def _search(self, stage: int, clubs: list[int], front: Ints) -> Mask:
        space = self.space
        # With a club still to be kept, a ball on the green belongs to the next stage.
        moves_on = ~(space.on_green & (self.solution.keeps_club and not stage))
        seen = np.zeros(len(space.with_endings(np.zeros(space.count))), bool)
        seen[space.count :] = seen[front] = True
        claims = np.empty(space.count, np.intp)
        while len(front):
            front = front[moves_on[front]]
            found = [front[:0]]
            for club in map(self.solution.clubs.__getitem__, clubs):
                for piece in club.pieces(front):
                    self.work.spend(len(piece) * club.weight)
                    ends = club.rests[:, :, piece].ravel()
                    fresh = ends[~seen[ends]]
                    seen[fresh] = True
                    claims[fresh] = order = np.arange(len(fresh))
                    found.append(fresh[claims[fresh] == order])
            front = np.concatenate(found)
        rests: Mask = seen[: space.count]
        self.rests[stage] = rests
        self.played[clubs] |= rests & moves_on
        return rests

    def _swings(self) -> Iterator[tuple[str, str | None]]:
        for club, played in zip(self.solution.clubs, self.played, strict=True):
            for lie in np.flatnonzero(np.bincount(self.space.lie[played])):
                yield self.space.lies[lie], club.name

    def _swings_among_balls(self) -> Iterator[tuple[str, str | None]]:
        """Another ball can halt a roll on a slope where a ball alone would never rest."""
        read = self.tables.board.read
        for lie, club, _, onto, _ in self._terrains_read:
            slopes = [t for t in onto if read("onto", t, lie, club).effect.towards]
            rulings = (read("onto", t, lie, club, ball=True).effect.ruling for t in onto)
            if slopes and {"forbidden", "drop back"}.intersection(rulings):
                yield from ((slope, club) for slope in slopes)

    def _readings(self, *, drops: bool) -> Iterator[tuple[Reading, str, str | None]]:
        for lie, club, over, onto, dropping in self._terrains_read:
            for trigger, terrains in (("over", over), ("onto", dropping if drops else onto)):
                for terrain in terrains:
                    for ball in (False, True)[: 1 + (terrain in self.space.lies)]:
                        reading = self.tables.board.read(trigger, terrain, lie, club, ball=ball)
                        yield reading, lie, club

    @cached_property
    def _terrains_read(self) -> list[tuple[str, str | None, list[str], list[str], list[str]]]:
        """For each lie and club, the terrains whose `over` and whose `onto` lines get read.

        Last come the `onto` ones again, with those that a ball dropping back may look at.
        """
        space, found = self.space, []
        for club, played in zip(self.solution.clubs, self.played, strict=True):
            for flights, lies in club.flights():
                directions = [DirectedFlights(flights, step) for step in space.steps]
                may_drop = (flights.ruling == DROP_BACK).any()
                for lie in np.flatnonzero(lies):
                    if len(states := np.flatnonzero(played & (space.lie == lie))):
                        cells = self._cells_read(club, flights, directions, states)
                        over, onto = map(space.terrains_on, cells)
                        either = [name for name in space.terrains if name in over or name in onto]
                        dropping = either if may_drop else onto
                        found.append((space.lies[lie], club.name, over, onto, dropping))
        return found

    def _cells_read(
        self, club: Club, flights: Flights, directions: list[DirectedFlights], states: Ints
    ) -> tuple[Mask, Mask]:
        space = self.space
        distances = club.distances[club.possible[:, space.lie[states[0]]], None]
        over, ended = np.zeros(space.size, bool), np.zeros(2 * space.size, bool)
        for directed in directions:
            self.work.spend(4 * space.size + len(states) * len(distances), 4)
            farthest = []
            for piece in club.pieces(states):
                endings, flown, off_board = directed.aim(space.cells[piece], distances)
                ended[endings[~off_board]] = True
                farthest.append((flown * ~off_board).max(axis=0, initial=0))
            over |= directed.flown_over(space.cells[states], np.concatenate(farthest) - 1)
        onto = ended[: space.size]
        flights.roll_on(onto)
        onto[space.cup] = False
        return over | ended[space.size :], onto & ~space.edge
