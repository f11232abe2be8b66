"""A hole as a finite-state machine. In each state a die is thrown, to pick a transition.

A state is a chance node of a stroke's tree. A transition is read from the tree when a ball first
takes it, and remembered, so the machine grows with the part of the hole that is played.
"""

from collections.abc import Callable, Hashable
from functools import cache, cached_property
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from golfc.budget import without_collecting
from golfc.model import Die
from golfc.odds.weights import Array
from golfc.rules.dice import weights_of
from golfc.rules.flowchart import Showing, UnsoundError
from golfc.rules.hole import Carried
from golfc.rules.stroke import Chance, Choice, Done, Node, Position, Strokes

if TYPE_CHECKING:
    from golfc.odds.throwing.plain_board import SquareThrow

_ONE_BY_ONE = 120


class BulkDie:
    """A throw is given as the place in `results` of what it shows. `2d6` is thrown as two dice."""

    def __init__(self, die: Die) -> None:
        self.die, self.results = die, sorted(weights_of(die))
        # How many equally likely ways there are for it to fall.
        self.ways: int = len(die.faces) ** die.count

    def throw(self, random: np.random.Generator, balls: int) -> Array:
        def faces_up() -> Array:
            return random.integers(len(self.die.faces), size=balls, dtype=np.uint16)

        if self.die.count == 1:
            return self.every_way.take(faces_up())
        faces = np.array(self.die.faces)
        if self.die.count > _ONE_BY_ONE:
            # It is quicker to draw how many of the dice show each face.
            chances = np.full(len(faces), 1 / len(faces))
            sums = random.multinomial(self.die.count, chances, balls) @ faces
        else:
            sums = sum(faces.take(faces_up()) for _ in range(self.die.count))
        return np.asarray(np.searchsorted(self._sums, sums))

    @cached_property
    def every_way(self) -> Array:
        """The result of each way that it can fall."""
        if self.die.count == 1:
            places = {face: place for place, face in enumerate(self.results)}
            return np.array([places[face] for face in self.die.faces])
        sums = faces = np.array(self.die.faces)
        for _ in range(self.die.count - 1):
            sums = np.add.outer(sums, faces).ravel()
        return np.searchsorted(self._sums, sums)

    @cached_property
    def _sums(self) -> Array:
        return np.array(self.results)


# A holed ball's state is this, or lower if it carries something on.
FINISHED = 0
_UNREAD = np.iinfo(np.intp).min
# Strokes that read no dice may go round for ever, so a run of them is broken by a state.
_LONGEST_RUN = 16
_NO_DIE = Die.model_construct(name="", faces=(0,))

# The node that a player goes on to, with so many strokes taken.
Chooser: TypeAlias = Callable[[Choice, int], Node]
# The root of the stroke's tree from a position.
Root: TypeAlias = Callable[[Position], "Node | SquareThrow"]
_State: TypeAlias = "Chance | SquareThrow | Position"


class Machine:
    """State s throws `dice[die_at[s]]`, and its transitions are numbered from `first_of[s]`."""

    def __init__(
        self, strokes: Strokes, choose: Chooser | None = None, root: Root | None = None
    ) -> None:
        self._strokes, self._choose, self._root = strokes, choose, root or strokes.start
        self._has_memory = strokes.rules.book.features.has_memory
        # In a dice game best play minds the score, so a state must know it. Otherwise it is 0.
        self._minds_score = choose is not None and strokes.board is None
        self.dice = [BulkDie(_NO_DIE)]
        self._dice_known = {_NO_DIE.name: 0}
        # A state that is a position throws no die.
        self._states: list[tuple[_State, int]] = [(strokes.tee, 0)]
        self._states_known: dict[Hashable, int] = {}
        self._openings: dict[tuple[Position, int], int | Done] = {}
        self._endings: list[Showing] = [()]
        self.die_at, self.first_of = np.zeros(1, np.intp), np.zeros(1, np.intp)
        # A finished ball has one transition, which leads nowhere and is free.
        self.leads_to, self.costs = np.full(1, FINISHED, np.intp), np.zeros(1, np.int64)
        self.transitions = 1
        # These draw on the course's budget, which a long run must not use up.
        self._tee_with, self._carried = cache(strokes.tee_with), cache(strokes.carried)

    @property
    def states(self) -> int:
        return len(self._states)

    def start(self, carried: Carried = ()) -> tuple[int, int]:
        """The first state, with the strokes that are taken before any die is thrown."""
        tee = self._tee_with(carried)
        return (self._state(tee, 0), 0) if self._has_memory else self._play_on(tee, 0, 0)

    def carried(self, state: int, score: int) -> Carried:
        """What goes on to the next hole with a ball that is holed, or picked up, in this state."""
        if state <= FINISHED:
            return self._carried(self._endings[-state], score)
        position, _ = self._states[state]
        assert isinstance(position, Position)
        return self._carried(position.lasting, score)

    def throw(self, states: Array, random: np.random.Generator) -> tuple[Array, Array]:
        """Throws one die for each ball. Returns the states that they reach, and the strokes."""
        dice, results = self.die_at.take(states), np.empty(len(states), np.intp)
        for die, count in enumerate(np.bincount(dice).tolist()):
            if count == len(states):
                return self.follow(states, self.dice[die].throw(random, count))
            if count:
                balls = np.flatnonzero(dice == die)
                results[balls] = self.dice[die].throw(random, count)
        return self.follow(states, results)

    def follow(self, states: Array, results: Array) -> tuple[Array, Array]:
        transitions = self.first_of.take(states) + results
        onward = self.leads_to.take(transitions)
        if len(unread := np.flatnonzero(onward == _UNREAD)):
            new = np.flatnonzero(np.bincount(transitions[unread]))
            sources = self.first_of[: self.states].searchsorted(new, "right") - 1
            thrown = zip(sources.tolist(), (new - self.first_of[sources]).tolist(), strict=True)
            with without_collecting():
                read = [self._play_on(*self._states[int(state)], face) for state, face in thrown]
            self.leads_to[new], self.costs[new] = zip(*read, strict=True)
            onward[unread] = self.leads_to.take(transitions[unread])
        return onward, self.costs.take(transitions)

    def _play_on(self, state: _State, taken: int, result: int) -> tuple[int, int]:
        """Walks the trees until a die must be thrown. Returns that state, and the strokes taken."""
        cost, pick_up = 0, self._strokes.rules.pick_up
        try:
            if not isinstance(state, Position):
                face = self.dice[self._die(state.die)].results[result]
                reached, run = self._decided(state.then(face), taken), 0
            else:
                reached, run = self._opening(state, taken), 1
            while isinstance(reached, Done):
                cost += reached.cost
                taken += reached.cost * self._minds_score
                if reached.to is None or (pick_up and taken >= pick_up):
                    return self._ending(reached.lasting), cost
                # A ball that is picked up keeps its counters as this stroke left them.
                if self._has_memory or run == _LONGEST_RUN:
                    return self._state(reached.to, taken), cost
                reached, run = self._opening(reached.to, taken), run + 1
        except UnsoundError:
            # Rules are proved sound only as far as the pick-up, so this ball is already past it.
            if pick_up is None:
                raise
            return FINISHED, cost + pick_up
        return reached, cost

    def _opening(self, position: Position, taken: int) -> int | Done:
        if (key := (position, taken)) not in self._openings:
            self._openings[key] = self._decided(self._root(position), taken)
        return self._openings[key]

    def _decided(self, node: "Node | SquareThrow", taken: int) -> int | Done:
        """The state of the next throw, or else the end of the stroke."""
        while isinstance(node, Choice):
            assert self._choose, "A game with choices needs a policy"
            node = self._choose(node, taken)
        return node if isinstance(node, Done) else self._state(node, taken)

    def _ending(self, lasting: Showing) -> int:
        if not self._has_memory:
            return FINISHED
        if (key := ("ending", lasting)) not in self._states_known:
            self._states_known[key] = -len(self._endings)
            self._endings.append(lasting)
        return self._states_known[key]

    def _state(self, at: _State, taken: int) -> int:
        key = (at if isinstance(at, Position) else at.key, taken)
        if (state := self._states_known.get(key)) is None:
            state = self._states_known[key] = len(self._states)
            self._states.append((at, taken))
            die = self._die(_NO_DIE if isinstance(at, Position) else at.die)
            self.die_at = _with_room(self.die_at, state + 1, 0)
            self.first_of = _with_room(self.first_of, state + 1, 0)
            self.die_at[state], self.first_of[state] = die, self.transitions
            self.transitions += len(self.dice[die].results)
            self.leads_to = _with_room(self.leads_to, self.transitions, _UNREAD)
            self.costs = _with_room(self.costs, self.transitions, 0)
        return state

    def _die(self, die: Die) -> int:
        """Dice with the same faces are thrown together."""
        if die.name not in self._dice_known:
            kinds = [(known.die.faces, known.die.count) for known in self.dice]
            if (die.faces, die.count) not in kinds:
                kinds.append((die.faces, die.count))
                self.dice.append(BulkDie(die))
            self._dice_known[die.name] = kinds.index((die.faces, die.count))
        return self._dice_known[die.name]


def _with_room(array: Array, length: int, blank: int) -> Array:
    if len(array) >= length:
        return array
    return np.concatenate([array, np.full(2 * length - len(array), blank, array.dtype)])
