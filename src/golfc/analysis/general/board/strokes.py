"""Lays out every stroke of a hole as one graph, a layer at a time.

A *layer* is one way that all that lasts can stand, and a *state* is a square in a layer.
"""

from collections.abc import Hashable, Sequence
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from golfc import limits
from golfc.analysis.board.arrays import Ints, Mask
from golfc.analysis.general.board.flights import Ending, Flights, Witness
from golfc.analysis.general.board.graph import ILLEGAL, GraphBuilder, Nodes
from golfc.analysis.general.board.ground import Applied, Ground
from golfc.analysis.general.lotteries import Decision, Item, Leaf
from golfc.budget import Budget
from golfc.model import FLIGHT
from golfc.rules.board import FlightLines
from golfc.rules.flowchart import Leg, Showing, no_dice
from golfc.rules.written import WrittenLine

# What lasts, and the club kept.
Layer = tuple[Showing, str | None]


class Outcome(NamedTuple):
    """How a stroke ends, but for the square."""

    kind: Literal["rest", "holed", "retake", "fault"]
    cost: int
    layer: Layer
    applied: Applied
    # For a retake, the layer that it was played in. For a fault, what tells it from the others.
    origin: Hashable = None


class Swing(NamedTuple):
    """A club from a lie. Equal swings make equal nodes."""

    item: Item
    flight: FlightLines
    kept: str | None
    # The lie, if a line that names it applies.
    named: str


class _Flown:
    """`Flights` renumbered, so that each use of them needs only a table of new ids."""

    def __init__(self, flights: Flights) -> None:
        graph, roots = flights.graph, flights.roots
        self.witnesses, self.height = flights.witnesses, roots.height
        arrays = [roots.ids, *(block.children for block in graph.blocks)]
        shift = 1 + graph.squares * len(graph.outcomes)
        used = np.zeros(shift + graph.count, bool)
        used[shift + ILLEGAL :] = True
        for ids in arrays:
            used[ids + shift] = True
        number = used.cumsum() - 1
        # The table has these leaves, then the illegal move, then the inner nodes.
        leaves = np.flatnonzero(used[: shift + ILLEGAL])
        which, self.squares = np.divmod(shift + ILLEGAL - 1 - leaves, graph.squares)
        present = np.flatnonzero(np.bincount(which))
        self.endings: list[Ending] = [[*graph.outcomes][i] for i in present]
        self.which = np.searchsorted(present, which)
        self.count, self._roots = graph.count, number[roots.ids + shift]
        self._from_places: dict[bytes, tuple[Ints, Mask]] = {}
        self.blocks = [b._replace(children=number[b.children + shift]) for b in graph.blocks]

    def from_places(self, places: Ints) -> tuple[Ints, Mask]:
        """Their roots, and which of those are the illegal move."""
        if (key := places.tobytes()) not in self._from_places:
            roots = self._roots.take(places, axis=1)
            self._from_places[key] = roots, roots == len(self.which)
        return self._from_places[key]


class StrokeBuilder:
    def __init__(self, ground: Ground, work: Budget) -> None:
        self.ground, self.lines, self._work = ground, ground.lines, work
        self.board = ground.board
        self.graph = GraphBuilder[Outcome](ground.size, work)
        self.layers: dict[Layer, int] = {}
        # Those that were met but are past the limits, and so have no states.
        self.beyond: set[Layer] = set()
        # For each fault and retake: the lie, the club, and a reading that shows it.
        self.witnesses: dict[Outcome, tuple[str, str | None, Witness]] = {}
        # By layer and lie: its clubs, and the places of all the squares that play as it does.
        self.swings: dict[tuple[Layer, str], tuple[dict[str | None, Swing], Ints]] = {}
        # The first node for each choice. The others follow, by aim and then by place.
        self.choices: dict[Hashable, int] = {}
        # The lines that rule a club or a move out, and so are in no outcome.
        self.barring: set[WrittenLine] = set()
        self._flown: dict[Hashable, _Flown] = {}
        self._tables: dict[Hashable, Ints] = {}
        self._values: dict[int, set[object]] = {}
        self._waiting: list[Layer] = []
        self._places = {lie: found for lie in ground.lies if len(found := ground.places_on(lie))}

    def build(self, starts: Sequence[Layer]) -> Ints:
        """The root of each state: a row for each rest, and a column for each layer."""
        for layer in starts:
            self._meet(layer)
        roots = np.array([self._layer(layer) for layer in self._waiting]).T
        self._flown, self._tables = {}, {}
        return roots

    def _meet(self, layer: Layer) -> None:
        if layer in self.layers or layer in self.beyond:
            return
        values = [self._values.setdefault(slot, set()) for slot, _ in layer[0]]
        for seen, (_, face) in zip(values, layer[0], strict=True):
            seen.add(face)
        too_many = any(len(seen) > limits.COUNTER_VALUES for seen in values)
        if too_many or len(self.layers) == limits.BOARD_LAYERS:
            self.beyond.add(layer)
        else:
            self.layers[layer] = len(self._waiting)
            self._waiting.append(layer)

    def _layer(self, layer: Layer) -> Ints:
        ground, alike = self.ground, dict[Hashable, list[str]]()
        swings = {lie: self._swings(layer, lie) for lie in self._places}
        for lie, by_club in swings.items():
            alike.setdefault(tuple(by_club.items()), []).append(lie)
        roots = np.empty(len(ground.rests), np.intp)
        for lies in alike.values():
            places = np.sort(np.concatenate([self._places[lie] for lie in lies]))
            by_club = swings[lies[0]]
            self.swings |= {(layer, lie): (by_club, places) for lie in lies}
            clubs = [
                _SwingBuilder(self, layer, lies[0], club, swing, places).nodes(swing.item, False)
                for club, swing in by_club.items()
            ]
            stays = Outcome("rest", 1, layer, frozenset())
            nodes = self.graph.add("club", clubs) if clubs else self.leaves(stays, places)
            self.choices[layer, int(places[0])] = int(nodes.ids[0])
            roots[places] = nodes.ids
        return roots

    def _swings(self, layer: Layer, lie: str) -> dict[str | None, Swing]:
        ground, (lasting, kept), found = self.ground, layer, {}
        square = ground.square(ground.rests[self._places[lie][0]])
        for club in ground.board.clubs:
            self.barring.update(self.board.swing(lie, club).forbidding(lasting))
        for club in ground.board.clubs_at(square, kept, lasting):
            item, named = self.lines.swing(lie, club, lasting)
            keeps = ground.board.kept_club(square, club, kept)
            found[club] = Swing(item, self.lines.flight(lie, club), keeps, named)
        return found

    def leaves(self, outcome: Outcome, places: Ints) -> Nodes:
        return Nodes(self._first_leaf(outcome) - self.ground.rests[places])

    def _first_leaf(self, outcome: Outcome) -> int:
        if outcome.kind in ("rest", "retake"):
            self._meet(outcome.layer)
        return self.graph.first_leaf(outcome)

    def shots(self, swing: "_SwingBuilder", leaf: Leaf, distance: int) -> tuple[Nodes, Mask]:
        """A row for each direction and a column for each of the swing's places; and which are not
        legal."""
        lines, lasting = swing.swing.flight, self.board.rules.lasting
        showing = tuple(each for each in leaf.kept if each[0] in lines.touched)
        if (key := (lines, showing, distance, leaf.legs)) not in self._flown:
            legs = (Leg(distance, 0), *leaf.legs)
            self._flown[key] = _Flown(Flights(self.ground, lines, showing, legs, self._work))
            for trigger, terrain in product(FLIGHT, self.ground.terrains):
                if lines.look(trigger, terrain, showing) == "forbidden":
                    look = lines.chart(trigger, terrain, look=True)
                    self.barring.update(look.read(no_dice, showing).lines)
        flown = self._flown[key]
        untouched = tuple(x for x in leaf.kept if x[0] in lasting and x[0] not in lines.touched)
        origin = swing.layer if any(each.kind == "retake" for each in flown.endings) else None
        applied = swing.applied(leaf)
        if (
            use := (flown, untouched, leaf.added, applied, swing.swing.kept, origin)
        ) not in self._tables:
            firsts = []
            for ending in flown.endings:
                ball = ending.ball
                after = tuple(sorted([*untouched, *(x for x in ball.showing if x[0] in lasting)]))
                cost, layer = 1 + leaf.added + ball.penalty, (after, swing.swing.kept)
                outcome = Outcome(ending.kind, cost, layer, applied | ball.applied)
                if ending.kind == "retake":
                    outcome = outcome._replace(cost=0, layer=(after, swing.layer[1]), origin=origin)
                elif ending.kind == "fault":
                    outcome = outcome._replace(origin=flown)
                if witness := flown.witnesses.get(ending):
                    self.witnesses.setdefault(outcome, (swing.lie, swing.club, witness))
                firsts.append(self._first_leaf(outcome))
            inner = np.arange(self.graph.count, self.graph.count + flown.count)
            leaves = np.array(firsts, np.intp).take(flown.which) - flown.squares
            self._tables[use] = table = np.concatenate([leaves, [ILLEGAL], inner])
            for block in flown.blocks:
                self.graph.add_block(
                    block.kind, table[block.children], block.height - 1, block.chances
                )
        roots, illegal = flown.from_places(swing.places)
        return Nodes(self._tables[use].take(roots, mode="clip"), flown.height), illegal


class _SwingBuilder:
    """The nodes for one club, from the squares at `places`. Once aimed, they have a row for each
    direction."""

    def __init__(
        self,
        hole: StrokeBuilder,
        layer: Layer,
        lie: str,
        club: str | None,
        swing: Swing,
        places: Ints,
    ) -> None:
        self.hole, self.layer, self.lie, self.club = hole, layer, lie, club
        self.swing, self.places = swing, places
        self._made: dict[tuple[Item, bool], Nodes] = {}
        # For each move: where it has no legal way to go.
        self._stuck: dict[tuple[Leaf, bool], Mask] = {}

    def applied(self, leaf: Leaf) -> Applied:
        return self.hole.lines.applied(leaf.marks, self.swing.named)

    def nodes(self, item: Item, aimed: bool) -> Nodes:
        if (key := (item, aimed)) not in self._made:
            self._made[key] = nodes = self._make(item, aimed)
            if isinstance(item, Decision) or (isinstance(item, Leaf) and item.do == "move"):
                place = (self.layer, int(self.places[0]), self.club)
                self.hole.choices[place, *key] = int(nodes.ids.flat[0])
        return self._made[key]

    def _make(self, item: Item, aimed: bool) -> Nodes:
        graph = self.hole.graph
        graph.work.spend(0, 2)
        if isinstance(item, Leaf):
            return self._move(item, aimed) if item.do == "move" else self._end(item, aimed)
        if not isinstance(item, Decision):
            return graph.add("chance", [self.nodes(x, aimed) for x in item.items], item.chances)
        if item.kind == "may":
            return graph.add("may", [self.nodes(option, aimed) for option in item.options])
        onward = self.nodes(item.options[0], True)
        return onward if aimed else graph.add_block("aim", *onward)

    def _move(self, leaf: Leaf, aimed: bool) -> Nodes:
        lasting = tuple(x for x in leaf.kept if x[0] in self.hole.board.rules.lasting)
        stays = Outcome("rest", 1 + leaf.added, (lasting, self.swing.kept), self.applied(leaf))
        if not leaf.value:
            return self._everywhere(stays, aimed)
        if len(leaf.value) == 1:
            (options, height), illegal = self.hole.shots(self, leaf, *leaf.value)
            options, stuck = (options[None], illegal) if aimed else (options, illegal.all(axis=0))
        else:
            # The distance comes before the direction, so throws that offer one distance share it.
            singles = [leaf._replace(value=(distance,)) for distance in leaf.value]
            made = [self.nodes(single, aimed) for single in singles]
            options, height = np.array([x.ids for x in made]), max([x.height for x in made])
            illegal = np.array([self._stuck[single, aimed] for single in singles])
            options[illegal], stuck = ILLEGAL, illegal.all(axis=0)
        self._stuck[leaf, aimed] = np.asarray(stuck)
        if stuck.any():
            np.copyto(options[0], self.hole.leaves(stays, self.places).ids, where=stuck)
        return self.hole.graph.add_block("move", options, height)

    def _end(self, leaf: Leaf, aimed: bool) -> Nodes:
        if leaf.do == "retake":
            outcome = Outcome(
                "retake", 0, (leaf.kept, self.layer[1]), self.applied(leaf), self.layer
            )
        else:
            outcome = Outcome("fault", 0, self.layer, frozenset(), (self.lie, self.club, leaf))
        witness = Witness(self.hole.board.swing(self.lie, self.club), self.layer[0], leaf)
        self.hole.witnesses.setdefault(outcome, (self.lie, self.club, witness))
        return self._everywhere(outcome, aimed)

    def _everywhere(self, outcome: Outcome, aimed: bool) -> Nodes:
        ids = self.hole.leaves(outcome, self.places).ids
        return Nodes(np.tile(ids, (len(self.hole.board.directions), 1)) if aimed else ids)
