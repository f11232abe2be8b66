"""Flights as arrays: one distance and its drift, in every direction and from every square."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import product
from typing import Literal, NamedTuple, assert_never, cast

import numpy as np

from golfc.analysis.board.arrays import Ints, Mask
from golfc.analysis.general.board.graph import ILLEGAL, GraphBuilder, Nodes
from golfc.analysis.general.board.ground import Applied, Ground
from golfc.analysis.general.lotteries import Decision, Item, Leaf, parts
from golfc.budget import Budget
from golfc.model import FLIGHT
from golfc.rules.board import FlightLines
from golfc.rules.flight import CLOSED_EDGE, HOLDS_BALL, direction_of
from golfc.rules.flowchart import EffectKind, Flowchart, Leg, Showing

# Each square that a ball rolls on is a few frames of Python's stack.
_LONGEST_ROLL = 150
_LAST = {("play on", "onto"), ("hole out", "onto"), *product(("replay", "forbidden"), FLIGHT)}


class Ball(NamedTuple):
    """What a ball has gathered on its way."""

    showing: Showing
    penalty: int = 0
    applied: Applied = frozenset()


class Witness(NamedTuple):
    """A reading to show: of these lines, with this showing, and ending so."""

    chart: Flowchart
    showing: Showing
    leaf: Leaf | None


class Ending(NamedTuple):
    kind: Literal["rest", "holed", "retake", "fault"]
    ball: Ball


class Flights:
    """A graph of its own, whose `roots` have a row for each direction and a column for each rest.

    A *shot* is one entry of the roots, and all of them are flown together.
    """

    def __init__(
        self,
        ground: Ground,
        lines: FlightLines,
        showing: Showing,
        legs: tuple[Leg, ...],
        work: Budget,
    ) -> None:
        """The first leg is the move itself."""
        self.ground, self.lines, self._work, self._legs = ground, lines, work, legs
        self.graph = GraphBuilder[Ending](ground.size, work)
        self.witnesses: dict[Ending, Witness] = {}
        self._start = np.tile(ground.rests, len(ground.grid.directions))
        self._way = np.repeat(np.arange(len(ground.grid.directions)), len(ground.rests))
        self._lay_out(legs)
        roots = np.full(len(self._start), ILLEGAL)
        self._shots = self._legal(showing, roots)
        flown = self._fly(Ball(showing)) if len(self._shots) else Nodes(self._shots)
        roots[self._shots] = flown.ids
        self.roots = Nodes(roots.reshape(-1, len(ground.rests)), flown.height)
        del self._path, self._lands, self._length, self._start, self._way, self._shots

    def _lay_out(self, legs: tuple[Leg, ...]) -> None:
        """`_path` has a row of squares for each step, of which each shot takes `_length`."""
        ground, grid = self.ground, self.ground.grid
        board, steps = ground.board, sum(abs(leg.squares) for leg in legs)
        if not board.rules.book.features.leaves_map:
            # All but the cup's catching is settled by the time that the move has left the map.
            steps = min(steps, max(grid.height, grid.width))
        self._work.spend(4 * steps * len(self._start), steps)
        self._path = np.vstack(list(self._pieces(legs, steps)))
        self._length = np.full(len(self._start), steps)
        first = max(sum(abs(leg.squares) for leg in legs) - 1 - board.cup_catches, 0)
        for step in reversed(range(first, steps)):
            self._length[self._path[step] == ground.cup] = step + 1
        self._lands = self._path[self._length - 1, np.arange(len(self._start))]

    def _pieces(self, legs: tuple[Leg, ...], most: int) -> Iterator[Ints]:
        """The rows of `_path` for each leg, in every direction at once."""
        ground, grid = self.ground, self.ground.grid
        rows, columns = np.divmod(self._start.reshape(len(grid.directions), -1), grid.width)
        for squares, way in legs:
            along = np.arange(1, min(abs(squares), most) + 1)[:, None, None] * np.sign(squares)
            ways = [direction_of(way, hit, grid) for hit in grid.directions]
            down, across = np.array([grid.vector(each) for each in ways]).T[:, :, None]
            rows, columns = grid.moved(rows, columns, down * along, across * along)
            yield ground.numbers(rows, columns).reshape(len(along), -1)
            rows, columns = rows[-1], columns[-1]

    def _looks(self, trigger: str, showing: Showing, *wanted: str) -> Mask:
        return self.ground.looks(self.lines, trigger, showing, *wanted)

    def _barred(self, showing: Showing) -> Mask:
        barred = self._looks("onto", showing, "forbidden")
        barred[self.ground.cup] = False
        return barred

    def _legal(self, showing: Showing, roots: Ints) -> Ints:
        """The shots that are legal. Those whose looking meets a fault are given that in `roots`."""
        ground, lands = self.ground, self._lands
        shots = np.flatnonzero(lands < ground.size)
        if ground.board.rules.book.features.leaves_map:
            closed = self._looks("onto", showing, *CLOSED_EDGE)[ground.size]
            shots = shots if closed else np.arange(len(lands))
        path = self._path.take(shots, axis=1)
        stops = ~self._looks("over", showing, "play on").take(path)
        stops &= np.arange(len(path))[:, None] < self._length[shots] - 1
        stopped, at = stops.any(axis=0), path[stops.argmax(axis=0), np.arange(len(shots))]
        barred = self._looks("over", showing, "forbidden")[at]
        legal = ~np.where(stopped, barred, self._barred(showing)[lands[shots]])
        for trigger, squares, met in (("over", at, stopped), ("onto", lands[shots], ~stopped)):
            met = met & self._looks(trigger, showing, "fault")[squares] & (squares != ground.cup)
            for terrain, some in self._by_terrain(squares, met):
                chart = self.lines.chart(trigger, terrain, look=True)
                roots[shots[some]] = self._fault(Witness(chart, showing, None), shots[some]).ids
            legal &= ~met
        return cast(Ints, shots[legal])

    def _by_terrain(self, squares: Ints, among: Mask) -> Iterator[tuple[str, Ints]]:
        """Each terrain of these squares, with the places in the array that have it."""
        places = np.flatnonzero(among)
        kinds = self.ground.terrain[squares[places]]
        for kind in np.flatnonzero(np.bincount(kinds)).tolist():
            yield self.ground.terrains[kind], places[kinds == kind]

    def _fly(self, ball: Ball) -> Nodes:
        """Finds how a ball may stand at each step, and then makes the nodes from the last step."""
        ground, shots, length = self.ground, self._shots, self._length[self._shots]
        # For each step: the terrains whose lines do anything, with the shots that are over them.
        steps: list[dict[Ball, list[tuple[str, Ints]]]] = []
        balls = {ball: None}
        for step in range(int(length.max())):
            steps.append({})
            squares, onward = self._path[step, shots], dict(balls)
            for each in balls:
                self._work.spend(8 * len(shots), 4)
                among = ground.acts(self.lines, "over", each.showing)[squares] & (step < length - 1)
                steps[-1][each] = list(self._by_terrain(squares, among))
                for terrain, _ in steps[-1][each]:
                    item = ground.lines.square(self.lines, "over", terrain, each.showing)
                    passing = [x for x in parts(item) if isinstance(x, Leaf) and x.do == "play on"]
                    onward |= {self._after(each, leaf, terrain): None for leaf in passing}
            balls = onward
        later: dict[Ball, Nodes] = {}
        for step in reversed(range(len(steps))):
            landing = np.flatnonzero(length == step + 1)
            later = {
                each: self._step(each, step, busy, landing, later)
                for each, busy in steps[step].items()
            }
        return later[ball]

    def _step(
        self,
        ball: Ball,
        step: int,
        busy: list[tuple[str, Ints]],
        landing: Ints,
        later: dict[Ball, Nodes],
    ) -> Nodes:
        """For every legal shot, with the ball so as it comes to this step of its path."""
        shots = self._shots
        passing = later.get(ball) or Nodes(np.full(len(shots), ILLEGAL))
        found = []
        if len(landing):
            found.append((landing, self._land(ball, shots[landing], [self._lands[shots[landing]]])))
        for terrain, some in busy:

            def end(leaf: Leaf, after: Ball, some: Ints = some) -> Nodes:
                if leaf.do == "play on":
                    return Nodes(later[after].ids[some], later[after].height)
                squares = self._path[step, shots[some]]
                return self._end(leaf, after, shots[some], squares, step, [])

            found.append((some, self._read("over", terrain, ball, shots[some], end)))
        return _overlaid(passing, found)

    def _land(self, ball: Ball, shots: Ints, rolled: list[Ints]) -> Nodes:
        """`rolled` has the squares that each shot has landed and rolled on, this one last."""
        if len(rolled) > _LONGEST_ROLL:
            raise self._work.error()
        ground, squares = self.ground, rolled[-1]
        self._work.spend(10 * len(shots) * len(rolled), 4)
        holed = squares == ground.cup
        among = ground.acts(self.lines, "onto", ball.showing)[squares] & ~holed
        resting = self.graph.leaves(Ending("rest", ball), squares)
        found: list[tuple[Ints, Nodes]] = []
        some: Ints
        if len(some := np.flatnonzero(holed)):
            found.append((some, self.graph.leaves(Ending("holed", ball), squares[some])))
        for terrain, some in self._by_terrain(squares, among):

            def end(leaf: Leaf, after: Ball, some: Ints = some) -> Nodes:
                trail, flown = [each[some] for each in rolled], self._length[shots[some]] - 1
                if leaf.do == "slide":
                    return self._slide(leaf, after, shots[some], trail)
                return self._end(leaf, after, shots[some], trail[-1], flown, trail[:-1])

            found.append((some, self._read("onto", terrain, ball, shots[some], end)))
        return _overlaid(resting, found)

    def _slide(self, leaf: Leaf, ball: Ball, shots: Ints, rolled: list[Ints]) -> Nodes:
        ground, grid = self.ground, self.ground.grid
        below = np.empty(len(shots), np.intp)
        ways = [direction_of(leaf.value, hit, grid) for hit in grid.directions]
        rows, columns = np.divmod(rolled[-1], grid.width)
        if len(rolled) == 1 and rolled[0][0] == ground.size:
            rows, columns = self._off_map(shots)
        for way in dict.fromkeys(ways):
            some = np.array([each == way for each in ways])[self._way[shots]]
            below[some] = ground.numbers(*grid.steps_from(rows[some], columns[some], way))
        free = (below < ground.size) & ~self._barred(ball.showing)[below]
        free &= ~(np.array(rolled) == below).any(axis=0)
        stays = self._end(leaf, ball, shots, rolled[-1], 0, [])
        if not len(some := np.flatnonzero(free)):
            return stays
        onward = self._land(ball, shots[some], [*(each[some] for each in rolled), below[some]])
        return _overlaid(stays, [(some, onward)])

    def _off_map(self, shots: Ints) -> tuple[Ints, Ints]:
        """The rows and columns in which these shots' paths end."""
        grid = self.ground.grid
        rows, columns = np.divmod(self._start[shots], grid.width)
        for number, hit in enumerate(grid.directions):
            some = self._way[shots] == number
            for squares, way in self._legs:
                onward = direction_of(way, hit, grid)
                rows[some], columns[some] = grid.steps_from(
                    rows[some], columns[some], onward, squares
                )
        return rows, columns

    def _end(
        self, leaf: Leaf, ball: Ball, shots: Ints, at: Ints, flown: Ints | int, rolled: list[Ints]
    ) -> Nodes:
        """Before this square, each shot has `flown` over so many, and `rolled` on these."""
        ground, start, ruling = self.ground, self._start[shots], cast(EffectKind, leaf.do)
        match ruling:
            case "play on" | "slide":
                return self.graph.leaves(
                    Ending("rest", ball), np.where(at < ground.size, at, start)
                )
            case "hole out":
                putting = ball._replace(penalty=ball.penalty + max(leaf.value, 0))
                return self.graph.leaves(Ending("holed", putting), np.full(len(shots), ground.cup))
            case "drop back":
                holds = self._looks("onto", ball.showing, *HOLDS_BALL)
                holds[[ground.cup, ground.size]] = False
                path = self._path.take(shots, axis=1)
                path = np.where(np.arange(len(path))[:, None] < flown, path, ground.size)
                trail = np.vstack([start, path, *rolled])[::-1]
                held = holds[trail]
                held[-1] = True
                drops = trail[held.argmax(axis=0), np.arange(len(shots))]
                return self.graph.leaves(Ending("rest", ball), drops)
            case "replay" | "forbidden":
                return self.graph.leaves(Ending("rest", ball), start)
            case "retake":
                return self.graph.leaves(Ending("retake", ball._replace(penalty=0)), start)
        assert_never(ruling)

    def _after(self, ball: Ball, leaf: Leaf, terrain: str) -> Ball:
        applied = ball.applied | self.ground.lines.applied(leaf.marks, terrain)
        return Ball(leaf.kept, ball.penalty + leaf.added, applied)

    def _read(
        self,
        trigger: str,
        terrain: str,
        ball: Ball,
        shots: Ints,
        end: Callable[[Leaf, Ball], Nodes],
    ) -> Nodes:
        """The nodes for one terrain's lines, with `end` for what follows each reading."""
        made: dict[Item, Nodes] = {}
        chart = self.lines.chart(trigger, terrain)

        def nodes(item: Item) -> Nodes:
            if item in made:
                return made[item]
            self._work.spend(0, 1)
            if isinstance(item, Decision):
                made[item] = self.graph.add("may", [nodes(option) for option in item.options])
            elif not isinstance(item, Leaf):
                chances: defaultdict[Item, float] = defaultdict(float)
                for part, chance in zip(item.items, item.chances, strict=True):
                    chances[self._settled(trigger, part)] += chance
                made[item] = self.graph.add("chance", [*map(nodes, chances)], (*chances.values(),))
            elif item.do == "fail":
                made[item] = self._fault(Witness(chart, ball.showing, item), shots)
            else:
                made[item] = end(item, after := self._after(ball, item, terrain))
                if item.do == "retake":
                    ending = Ending("retake", after._replace(penalty=0))
                    self.witnesses.setdefault(ending, Witness(chart, ball.showing, item))
            return made[item]

        return nodes(self.ground.lines.square(self.lines, trigger, terrain, ball.showing))

    def _settled(self, trigger: str, item: Item) -> Item:
        """A reading after which nothing is read or looked at has no more use for the dice."""
        if not isinstance(item, Leaf) or (item.do, trigger) not in _LAST:
            return item
        return item._replace(kept=tuple(x for x in item.kept if x[0] in self.lines.rules.lasting))

    def _fault(self, witness: Witness, shots: Ints) -> Nodes:
        # Each has an ending of its own, told apart by the penalty, which means nothing here.
        ending = Ending("fault", Ball((), len(self.witnesses)))
        self.witnesses[ending] = witness
        return self.graph.leaves(ending, self._start[shots])


def _overlaid(under: Nodes, patches: list[tuple[Ints, Nodes]]) -> Nodes:
    if not patches:
        return under
    ids = under.ids.copy()
    for places, nodes in patches:
        ids[places] = nodes.ids
    return Nodes(ids, max(under.height, *[nodes.height for _, nodes in patches]))
