"""One hole of a round: the order of play, balls in each other's way, and picking up."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isinf

from golfc import limits
from golfc.analysis.survey import Survey
from golfc.play.events import (
    BallFinished,
    BallMoved,
    BallsBlocked,
    BallStayed,
    DiceRead,
    Ending,
    Playing,
)
from golfc.play.needs import BoardView, GivingUp, HoleConceded, Turn, need_at
from golfc.play.reachability import reachability_of
from golfc.rules.flowchart import Throw
from golfc.rules.geometry import Square
from golfc.rules.hole import HoleRules
from golfc.rules.stroke import (
    AimChoice,
    Done,
    MayChoice,
    MoveChoice,
    Node,
    Position,
    Strokes,
    hole_ends,
)
from golfc.scoring.competition import Ball


def score_limit(rules: HoleRules, *, several: bool) -> int | None:
    """The score at which a ball is picked up. On a map, nothing else need end a hole."""
    return rules.pick_up or (limits.STROKES if several and rules.book.on_board else None)


@dataclass
class _Lying:
    """A ball, and how its hole is going."""

    index: int
    ball: Ball
    tree: Strokes
    position: Position
    left_tee: bool = False
    turns: int = 0
    # How often partners who share the ball have changed over.
    changes: int = 0
    strokes: int = 0


class HolePlay:
    """`rules` has each ball's, which differ by tee set, in the order of teeing off.

    `edition` is the round's. `conceded_by` is the side that gave the hole up, if one did.
    """

    def __init__(
        self,
        survey: Survey,
        hole: int,
        balls: tuple[Ball, ...],
        rules: Mapping[int, HoleRules],
        edition: int,
    ) -> None:
        self.edition = edition
        self.conceded_by: int | None = None
        self.survey, self.hole, self.several = survey, hole, len(balls) > 1
        trees = {b: survey.strokes(rules[b]) for b in rules}
        self.out = [_Lying(b, balls[b], tree, tree.tee) for b, tree in trees.items()]
        self._last: _Lying | None = None
        self._trail: list[Square] = []

    def play(self) -> Playing[None]:
        """On a map, all tee off and then the farthest plays. Otherwise each is played out."""
        if not self.survey.course.on_board:
            while self.out:
                yield from self._turn(self.out[0], {})
        while self.out:
            on_tee = next((lying for lying in self.out if not lying.turns), None)
            lying, others = (
                (on_tee, self._others(on_tee)) if on_tee else (yield from self._next_to_play())
            )
            yield from self._turn(lying, others)

    def _others(self, lying: _Lying) -> dict[int, Square]:
        return {o.index: o.position.square for o in self.out if o is not lying and o.left_tee}

    def _next_to_play(self) -> Playing[tuple[_Lying, dict[int, Square]]]:
        board = self.out[0].tree.board
        assert board
        queue = sorted(self.out, key=lambda o: -board.from_cup(o.position.square))
        for place, lying in enumerate(queue):
            others = self._others(lying)
            if not (others and board.rules.minds_balls) or self._has_a_way(lying, others):
                if place:
                    yield BallsBlocked(tuple(o.index for o in queue[:place]), deadlock=False)
                return lying, others
        yield BallsBlocked(tuple(o.index for o in queue), deadlock=True)
        return queue[0], {}

    def _turn(self, lying: _Lying, others: dict[int, Square]) -> Playing[None]:
        rules, root = lying.tree.rules, lying.tree.start(lying.position, others.values())
        lie, view = root.stroke.lie, self._view(lying, others)
        lying.changes += lying.turns > 0 and (view is not None or _throws_afresh(rules, lie))
        player = lying.ball.striker(self.hole, lying.changes)
        turn = Turn(
            self.hole,
            lying.index,
            player,
            lying.turns,
            lying.strokes,
            rules,
            lie,
            self._pick_up_score(lying),
            view,
        )
        lying.turns += 1
        node, gave_up = yield from _walk(turn, root)
        if isinstance(gave_up, HoleConceded):
            yield from self._concede(lying.ball.side)
            return
        if isinstance(node, Done | MoveChoice):
            lying.strokes += node.cost
        if isinstance(node, Done):
            if node.shot:
                lying.left_tee |= node.shot.rests != lying.position.place
                yield BallMoved(turn, node.shot, lying.strokes)
            elif view:
                yield BallStayed(turn, "move" if node.stroke.reading else "club", lying.strokes)
            lying.position = node.to or lying.position
        if finished := self._finish(lying, node, turn):
            self.out.remove(lying)
            yield finished

    def _view(self, lying: _Lying, others: dict[int, Square]) -> BoardView | None:
        if lying.tree.board is None:
            return None
        if lying is not self._last:
            self._last, self._trail = lying, []
        # Only the recent past matters, and a long hole must not make each turn longer.
        self._trail = [*self._trail[-limits.STROKES :], lying.position.square]
        return BoardView(lying.tree.board, lying.position, others, tuple(self._trail))

    def _finish(self, lying: _Lying, last: Node, turn: Turn) -> BallFinished | None:
        limit = score_limit(lying.tree.rules, several=self.several)
        holed = isinstance(last, Done) and last.to is None
        ending: Ending | None = hole_ends(lying.strokes, holed, limit)
        if ending == "holed":
            return BallFinished(self.hole, lying.index, lying.strokes, ending)
        score = limit or max(limits.STROKES, lying.strokes)
        if ending is None and not isinstance(last, Done):
            ending, score = "picked up", turn.pick_up_score if self.edition > 1 else score
        elif ending is None and lying.tree.board and self._stranded(lying):
            ending = "stranded"
        return ending and BallFinished(self.hole, lying.index, score, ending)

    def _pick_up_score(self, lying: _Lying) -> int:
        if self.edition == 1:
            return lying.tree.rules.pick_up or max(limits.STROKES, lying.strokes)
        return lying.tree.rules.pick_up or self._at_least(lying, 2 * lying.ball.pars[self.hole])

    def _at_least(self, lying: _Lying, score: int) -> int:
        """For a ball that is not holed: that score, or one stroke more than it has had."""
        score = max(score, lying.strokes + 1)
        return min(score, score_limit(lying.tree.rules, several=self.several) or score)

    def _concede(self, side: int) -> Playing[None]:
        """The scores only fill the card: the hole is the other side's whatever they are."""
        self.conceded_by, out, self.out = side, self.out, []
        for lying in out:
            par = self._at_least(lying, lying.ball.pars[self.hole])
            score = self._pick_up_score(lying) if lying.ball.side == side else par
            yield BallFinished(self.hole, lying.index, score, "conceded")

    def _stranded(self, lying: _Lying) -> bool:
        """Whether no throws at all could hole the ball, even with the board to itself."""
        hole, at = self.survey.plain_board_hole(lying.tree.rules), lying.position
        return isinf(hole.to_go(at.square, at.kept)) and not self._has_a_way(lying, {})

    def _has_a_way(self, lying: _Lying, others: dict[int, Square]) -> bool:
        hole = self.survey.plain_board_hole(lying.tree.rules)
        return reachability_of(hole).reaches_cup(lying.position, frozenset(others.values()))


def _walk(turn: Turn, node: Node) -> Playing[tuple[Node, GivingUp | None]]:
    """Goes down the tree to its end, or to the node at which the player gives the hole up."""
    told = None
    while True:
        if (reading := node.stroke.reading) and reading is not told:
            yield DiceRead(turn, told := reading, node.stroke.club)
        assert not isinstance(node, MayChoice | AimChoice)
        onward = None if isinstance(node, Done) else (yield need_at(turn, node))
        if onward is None or isinstance(onward, GivingUp):
            return node, onward
        node = onward


def _throws_afresh(rules: HoleRules, lie: str) -> bool:
    """Whether the lines for a lie may read a die that is not kept for the whole hole."""
    return any(isinstance(s, Throw) and not s.die.per_hole for s in rules.lies[lie].steps)
