"""The positions of a dice hole under all choices: which can be reached, and their faults."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from math import inf

from golfc import limits
from golfc.analysis.counterexamples import Counterexample, PlayedThrow
from golfc.analysis.general.lotteries import (
    Item,
    Leaf,
    Lotteries,
    Lottery,
    ThrowCache,
    ending_as,
    parts,
)
from golfc.analysis.general.problem import most_varied, too_many_positions
from golfc.budget import Budget, OverBudgetError, TooManyPositionsError
from golfc.rules.flowchart import Fail, Flowchart, Reading, Showing
from golfc.rules.hole import Carried, HoleRules
from golfc.rules.stroke import Position, Strokes
from golfc.rules.written import WrittenLine

# A counter with more values than this is to blame when the work runs out.
_FEW_VALUES = 20
_STEPS_AN_ENDING = 8

# A chance, a cost, the number of the next position or None once holed, and what then lasts.
Row = tuple[float, int, int | None, Showing]


@dataclass
class Moves:
    """What can come of a stroke from one position."""

    # By club. `root` is the choice among them, or None if every club is ruled out.
    clubs: dict[str | None, Item]
    root: Item | None
    applied: frozenset[WrittenLine]
    # The numbers of the positions that it may lead to, by cost. A retake costs 0.
    onward: dict[int, set[int]] = field(default_factory=dict)
    # The cost of each way of holing out, and what then lasts.
    holed: set[tuple[int, Showing]] = field(default_factory=set)
    wrong: list[Leaf] = field(default_factory=list)


class PositionTable:
    """Numbers the positions and finds their moves, for all the holes whose lines read alike."""

    def __init__(
        self, rules: HoleRules, budget: Budget, marks: Mapping[WrittenLine, int], throws: ThrowCache
    ) -> None:
        self.rules, self.budget = rules, budget
        self.lotteries = Lotteries(rules.hazard_set, budget, marks, throws)
        self.positions: list[Position] = []
        self.numbers: dict[Position, int] = {}
        self._results: dict[Hashable, tuple[list[Row], list[tuple[float, Item]]]] = {}
        self._spent = 0.0
        self._moves: dict[int, Moves] = {}

    def number(self, position: Position) -> int:
        if (number := self.numbers.get(position)) is None:
            number = self.numbers[position] = len(self.positions)
            self.positions.append(position)
            if number >= limits.POSITIONS:
                raise self.too_many(f"{limits.POSITIONS:,} positions on a hole")
        return number

    def too_many(self, limit: str) -> TooManyPositionsError:
        return too_many_positions(self.rules, [at.lasting for at in self.positions], limit)

    def result(self, start: int, leaf: Leaf) -> tuple[int, int | None]:
        """The cost, and the number of the next position or None once holed."""
        if leaf.do == "retake":
            return 0, self.number(self.positions[start]._replace(lasting=leaf.kept))
        onward = None if leaf.lie is None else self.number(Position(leaf.lie, leaf.kept))
        return leaf.added + leaf.value, onward

    def results(self, start: int, item: Lottery) -> tuple[list[Row], list[tuple[float, Item]]]:
        """Its leaves, and its other items, with their chances."""
        if (key := (item, self.positions[start].place)) not in self._results:
            parts = list(zip(item.chances, item.items, strict=True))
            rows = [(p, *self.result(start, x), x.kept) for p, x in parts if isinstance(x, Leaf)]
            self._results[key] = rows, [(p, x) for p, x in parts if not isinstance(x, Leaf)]
        return self._results[key]

    def moves(self, number: int) -> Moves:
        if number not in self._moves:
            left = self.budget.left
            self._moves[number] = self._find_moves(number)
            self._spent += left - self.budget.left
            # Refuses now what would run out later. Some positions lie past the pick-up.
            to_come = (len(self.positions) / len(self._moves) - 1) * self._spent
            if len(self._moves) > _FEW_VALUES and to_come > 2 * self.budget.left:
                raise self.budget.error()
        return self._moves[number]

    def _find_moves(self, number: int) -> Moves:
        rules, (place, lasting, _) = self.rules, self.positions[number]
        made = {
            club: self.lotteries.of(rules.swings[str(place), club], lasting)
            for club in rules.clubs_from(str(place), lasting)
        }
        clubs = {club: item for club, (item, _) in made.items()}
        root = self.lotteries.clubs(tuple(clubs.values())) if clubs else None
        moves = Moves(clubs, root, frozenset().union(*[lines for _, lines in made.values()]))
        for leaf in leaves(root) if root else ():
            if leaf.do in ("fail", "forbidden"):
                moves.wrong.append(leaf)
                continue
            cost, onward = self.result(number, leaf)
            if leaf.do != "retake" and cost < (onward is not None):
                moves.wrong.append(leaf)
            elif onward is None:
                moves.holed.add((cost, leaf.kept))
            else:
                moves.onward.setdefault(cost, set()).add(onward)
        return moves


def leaves(item: Item) -> list[Leaf]:
    return [part for part in parts(item) if type(part) is Leaf]


class PositionGraph:
    """`levels` has the positions that are played from, by the strokes taken before.

    Within a level, a position comes before any that a retake leads to.
    """

    def __init__(self, rules: HoleRules, table: PositionTable, starts: Sequence[Position]) -> None:
        self.rules, self.table = rules, table
        self.levels: dict[int, list[int]] = {}
        self.counterexamples: list[Counterexample] = []
        # What each ball that ends with this score and these lasting values carries on.
        self.endings: dict[tuple[int, Showing], Carried] = {}
        self.applied: set[WrittenLine] = set()
        # The most retakes in a row.
        self.retakes = 0
        try:
            self._starts = [table.number(start) for start in starts]
            if rules.pick_up is None and (loop := self._way_back_to_a_lie()):
                self.counterexamples.append(Counterexample("loop", self._route(loop)))
            else:
                self._explore()
        except OverBudgetError as error:
            seen = [at.lasting for at in table.positions]
            if type(error) is OverBudgetError and len(most_varied(rules, seen)[1]) > _FEW_VALUES:
                raise table.too_many(f"{table.budget.most:,} steps of work") from None
            raise
        self.leaving = sorted(set(self.endings.values()), key=repr)

    def carried(self, score: int, lasting: Showing) -> Carried:
        found = self.endings.get((score, lasting))
        return Strokes(self.rules).carried(lasting, score) if found is None else found

    def swings(self) -> Iterator[tuple[str, Flowchart, Showing]]:
        for number in self.played:
            place, lasting, _ = self.table.positions[number]
            clubs = self.table.moves(number).clubs
            yield from (
                (str(place), self.rules.swings[str(place), club], lasting) for club in clubs
            )

    def applied_from(self) -> dict[str, set[WrittenLine]]:
        found: defaultdict[str, set[WrittenLine]] = defaultdict(set)
        for number in self.played:
            found[str(self.table.positions[number].place)] |= self.table.moves(number).applied
        return dict(found)

    @cached_property
    def barring(self) -> set[WrittenLine]:
        """The lines that rule a club out at some position."""
        found: set[WrittenLine] = set()
        for number in self.played:
            place, lasting, _ = self.table.positions[number]
            for club in set(self.rules.clubs) - self.table.moves(number).clubs.keys():
                found.update(self.rules.swings[str(place), club].forbidding(lasting))
        return found

    def endless_loop(self) -> Counterexample | None:
        """A path into a loop from which the ball is never holed, and once round it."""
        onward = {n: set().union(*self.table.moves(n).onward.values()) for n in self.played}
        hopeless = {number for number in onward if not self.table.moves(number).holed}
        while hopeful := {number for number in hopeless if not onward[number] <= hopeless}:
            self.table.budget.spend(len(hopeless))
            hopeless -= hopeful
        if not hopeless:
            return None
        path = self._path_to(min(hopeless))
        while True:
            cost = max(ways := self.table.moves(path[-1]).onward)
            path.append(min(ways[cost]))
            if cost and path[-1] in path[:-1]:
                return Counterexample("endless", self._route(path))

    @cached_property
    def played(self) -> list[int]:
        return list(dict.fromkeys(number for level in self.levels.values() for number in level))

    def _explore(self) -> None:
        table, pick_up = self.table, self.rules.pick_up
        waiting, ends = {0: set(self._starts)}, set[tuple[int, Showing]]()
        while waiting and (taken := min(waiting)) < (pick_up or inf):
            self.levels[taken] = level = self._with_retakes(waiting.pop(taken))
            for moves in map(table.moves, level):
                table.budget.spend(2 + sum(map(len, moves.onward.values())) / 16 + len(moves.holed))
                for cost, onward in moves.onward.items():
                    if cost:
                        waiting.setdefault(self._capped(taken + cost), set()).update(onward)
                ends.update([(self._capped(taken + cost), kept) for cost, kept in moves.holed])
        ends.update(
            (taken, table.positions[n].lasting) for level in waiting.values() for n in level
        )
        self.applied.update(*[table.moves(number).applied for number in self.played])
        self._find_wrong_throws()
        for score, lasting in sorted(ends, key=repr):
            table.budget.spend(_STEPS_AN_ENDING)
            reading = self.rules.after_hole(lasting, score)
            self.applied.update(reading.lines)
            if not isinstance(reading.end, Fail):
                self.endings[score, lasting] = self.rules.carried(reading.kept)
            elif all(found.end.at != reading.end.at for found in self.counterexamples):
                showing = (("score", score), *self.rules.showing(lasting))
                played = PlayedThrow("", reading, showing)
                self.counterexamples.append(Counterexample(reading.end.reason, (played,)))

    def _capped(self, strokes: int) -> int:
        return min(strokes, self.rules.pick_up or strokes)

    def _with_retakes(self, arrivals: set[int]) -> list[int]:
        onward: dict[int, Iterable[int]] = {}
        for number in (level := sorted(arrivals)):
            if number not in onward:
                onward[number] = retakes = self.table.moves(number).onward.get(0, ())
                level += sorted(retakes)
        if len(level) == len(arrivals):
            return level
        try:
            order = list(TopologicalSorter(onward).static_order())
        except CycleError as error:
            if all(found.reason != "retake-loop" for found in self.counterexamples):
                route = self._route(error.args[1][::-1], retakes=True)
                self.counterexamples.append(Counterexample("retake-loop", route))
            return list(onward)
        depth: dict[int, int] = {}
        for number in order:
            depth[number] = max([depth[later] + 1 for later in onward[number]], default=0)
        self.retakes = max(self.retakes, *depth.values())
        return order[::-1]

    def _way_back_to_a_lie(self) -> list[int]:
        """Breadth-first search for a path on which the ball comes back to a lie."""
        table = self.table
        came_from: dict[tuple[int, frozenset[Hashable]], tuple[int, frozenset[Hashable]] | None]
        came_from = {(start, frozenset(["tee"])): None for start in self._starts}
        for here in (waiting := list(came_from)):
            for cost, onward in table.moves(here[0]).onward.items():
                table.budget.spend(len(onward))
                for number in sorted(onward):
                    if cost and table.positions[number].place in here[1]:
                        path = [number, here[0]]
                        while earlier := came_from[here]:
                            path.append((here := earlier)[0])
                        return path[::-1]
                    if (
                        there := (number, here[1] | {table.positions[number].place})
                    ) not in came_from:
                        came_from[there] = here
                        waiting.append(there)
        return []

    def _find_wrong_throws(self) -> None:
        found: set[Hashable] = set()
        on_tee = set(self.levels[0])
        for number in self.played:
            moves, wrong = self.table.moves(number), []
            if moves.root is None and "no-club" not in found:
                found.add("no-club")
                self.counterexamples.append(self._without_a_club(number))
            elif moves.root and number in on_tee and any(not cost for cost, _ in moves.holed):
                holing = [leaf for leaf in leaves(moves.root) if leaf.do == "hole out"]
                wrong = [leaf for leaf in holing if not leaf.added + leaf.value]
            for leaf in [*moves.wrong, *wrong]:
                # Throws that fail alike are many, and a search for each would be slow.
                kind = (self.table.positions[number].place, leaf.do, leaf.value, leaf.lie)
                if kind not in found:
                    found.add(kind)
                    route = (*self._route(self._path_to(number)), self._throw(number, leaf))
                    reason = "chancy-club" if leaf.do == "forbidden" else "too-cheap"
                    reason = leaf.value[0] if leaf.do == "fail" else reason
                    self.counterexamples.append(Counterexample(reason, route, route[-1].club))

    def _without_a_club(self, number: int) -> Counterexample:
        place, lasting, _ = self.table.positions[number]
        chart = self.rules.swings[str(place), (self.rules.clubs or (None,))[-1]]
        reading: Reading = chart.find(lambda end, state: True, lasting)
        last = PlayedThrow(str(place), reading, self.rules.showing(lasting))
        return Counterexample("no-club", (*self._route(self._path_to(number)), last))

    def _path_to(self, goal: int) -> list[int]:
        """One with the fewest strokes, so that it ends before the ball is picked up."""
        came_from: dict[int, tuple[int, int | None]] = dict.fromkeys(self._starts, (0, None))
        for taken, level in self.levels.items():
            for number in filter(came_from.__contains__, level):
                for cost, onward in self.table.moves(number).onward.items():
                    for later in onward:
                        if later not in came_from or taken + cost < came_from[later][0]:
                            came_from[later] = (taken + cost, number)
        path = [goal]
        while (earlier := came_from.get(path[-1], (0, None))[1]) is not None:
            path.append(earlier)
        return path[::-1]

    def _route(self, path: list[int], retakes: bool = False) -> tuple[PlayedThrow, ...]:
        """A throw for each stroke on the path: a retake only where it must be, or if asked."""
        route = []
        for start, goal in pairwise(path):
            moves = self.table.moves(start)
            assert moves.root
            sound = [leaf for leaf in leaves(moves.root) if leaf not in moves.wrong]
            arriving = [leaf for leaf in sound if self.table.result(start, leaf)[1] == goal]
            leaf = max(arriving, key=lambda leaf: (leaf.do == "retake") == retakes)
            route.append(self._throw(start, leaf))
        return tuple(route)

    def _throw(self, number: int, leaf: Leaf) -> PlayedThrow:
        rules, (place, lasting, _) = self.rules, self.table.positions[number]
        club = next(c for c, item in self.table.moves(number).clubs.items() if leaf in leaves(item))
        reading = rules.swings[str(place), club].find(ending_as(leaf, rules.hazard_set), lasting)
        return PlayedThrow(str(place), reading, rules.showing(lasting), club)
