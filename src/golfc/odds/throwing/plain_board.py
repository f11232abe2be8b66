"""The stroke's tree on a plain board, with a policy's choices made.

The `from` lines read alike on every square of a lie, so their part of the tree is walked once for
the lie. Where each move leads is read from the policy's tables.
"""

from collections.abc import Hashable
from functools import cache
from typing import NamedTuple, TypeAlias

from golfc.analysis.board.club import Club
from golfc.analysis.board.hole import BoardHole
from golfc.analysis.board.policy import HOLED, Policy
from golfc.model import Die
from golfc.rules.dice import Face
from golfc.rules.stroke import Chance, Done, Node, Position, Stroke


class Offer(NamedTuple):
    """What the dice leave a player with: one of the club's offers, and the strokes counted."""

    number: int
    cost: int


class LieThrow:
    """A chance node of the `from` lines. `key` is equal for those that have the same future."""

    def __init__(self, node: Chance, club: Club) -> None:
        self.die, self.weights = node.die, node.weights
        self.key = node.step, node.step.forget_dead(node.state)
        self.times_thrown = sum(
            isinstance(event, tuple) and event[0].name == self.die.name for event in node.story
        )
        self.then = cache(lambda face: _for_lie(node.then(face), club))


LieNode: TypeAlias = LieThrow | Offer


def _for_lie(node: Node, club: Club) -> LieNode:
    if isinstance(node, Chance):
        return LieThrow(node, club)
    reading = node.stroke.reading
    assert reading
    return Offer(club.offer_of(reading.distances), 1 + reading.added)


class LieTrees:
    def __init__(self, hole: BoardHole) -> None:
        self._hole, self._roots = hole, dict[tuple[str, Club], LieNode | None]()

    def root(self, start: Position, club: Club) -> LieNode | None:
        """None if the club may not be played from there."""
        lie = self._hole.board.terrain(start.square)
        if (lie, club) not in self._roots:
            stroke, allowed = Stroke(self._hole.strokes, start, lie), self._hole.board.allows
            root = _for_lie(stroke.swing(club.name), club) if allowed(lie, club.name) else None
            self._roots[lie, club] = root
        return self._roots[lie, club]


class PolicyTrees:
    def __init__(self, hole: BoardHole, policy: Policy) -> None:
        self.hole, self.policy, self._lies = hole, policy, LieTrees(hole)

    def start(self, position: Position) -> "SquareThrow | Node":
        place = self.policy.place(position)
        club = self.hole.solution.clubs[self.policy.club[place]]
        if (root := self._lies.root(position, club)) is None:
            return self.hole.strokes.start(position)
        return _SquareStroke(self.hole, position, self.policy, place).at(root)


class _SquareStroke:
    """The stroke from one of a policy's places."""

    def __init__(self, hole: BoardHole, start: Position, policy: Policy, place: int) -> None:
        club = hole.solution.clubs[policy.club[place]].name
        self._space, self._kept = hole.space, hole.board.kept_club(start.square, club, start.kept)
        self._stroke = Stroke(hole.strokes, start, hole.board.terrain(start.square), (), club)
        self._to, self._added = policy.to[place].tolist(), policy.added[place].tolist()

    def at(self, node: LieNode) -> "SquareThrow | Done":
        if isinstance(node, LieThrow):
            return SquareThrow(self, node)
        space, place, to = self._space, self._to[node.number], None
        if place != HOLED:
            to = Position(space.square_of(space.cells.item(place % space.count)), (), self._kept)
        return Done(self._stroke, node.cost + self._added[node.number], to)


class SquareThrow:
    """Stands for a `Chance`."""

    __slots__ = ("_stroke", "_throw")

    def __init__(self, stroke: _SquareStroke, throw: LieThrow) -> None:
        self._stroke, self._throw = stroke, throw

    @property
    def die(self) -> Die:
        return self._throw.die

    @property
    def key(self) -> Hashable:
        return self._stroke, self._throw.key

    def then(self, face: Face) -> "SquareThrow | Done":
        return self._stroke.at(self._throw.then(face))
