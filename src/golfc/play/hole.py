"""One hole of a round: the order of play, balls in each other's way, and picking up."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import isinf
from typing import TYPE_CHECKING, cast

from golfc import limits
from golfc.analysis.survey import GeneralHole, Survey
from golfc.play.events import (
    BallFinished,
    BallMoved,
    BallsBlocked,
    BallsIgnored,
    BallStayed,
    CountersChanged,
    DiceRead,
    Ending,
    Playing,
)
from golfc.play.needs import BoardView, GivingUp, HoleConceded, Thrown, Turn, lasting_at, need_at
from golfc.play.reachability import finds_a_way, reachability_of
from golfc.rules.dice import Face
from golfc.rules.flowchart import Showing, Throw
from golfc.rules.geometry import Square
from golfc.rules.hole import Carried, HoleRules
from golfc.rules.stroke import (
    Done,
    MoveChoice,
    Node,
    Position,
    Strokes,
    hole_ends,
)
from golfc.scoring.competition import Ball

if TYPE_CHECKING:
    from golfc.analysis.general.board.hole import GeneralBoardHole

# Only other balls can make retakes bring a position back. They may do so this often in a row.
_RETAKES = 10


def score_limit(rules: HoleRules, *, several: bool) -> int | None:
    """The score at which a ball is picked up. On a map, nothing else need end a hole."""
    return rules.pick_up or (limits.STROKES if several and rules.book.on_board else None)


def rules_for(survey: Survey, ball: Ball, hole: int) -> HoleRules:
    own = survey if ball.golfer == survey.golfer else survey.for_golfer(ball.golfer)
    return own.rules(hole + 1, ball.tees[hole])


def _solved_for(survey: Survey, ball: Ball, hole: int) -> "GeneralHole":
    """Partners who drive from different tee sets save their counters for the round they play."""
    if survey.has_memory and len(set(ball.tees)) > 1:
        return _mixed_round(survey, ball)[hole]
    return survey.general_hole(rules_for(survey, ball, hole))


@lru_cache(maxsize=16)
def _mixed_round(survey: Survey, ball: Ball) -> "list[GeneralHole]":
    return survey.holes_in_turn([rules_for(survey, ball, hole) for hole in range(len(ball.tees))])


# Working out the counters' starts draws on the course's budget, which play must not use up.
_tee_with = lru_cache(maxsize=4096)(Strokes.tee_with)


@dataclass
class _Lying:
    """A ball, and how its hole is going."""

    index: int
    ball: Ball
    rules: HoleRules
    solved: "GeneralHole | None"
    tree: Strokes
    position: Position
    left_tee: bool = False
    turns: int = 0
    # How often partners who share the ball have changed over.
    changes: int = 0
    strokes: int = 0


class HolePlay:
    """`carried` is what each ball brings, in the order of teeing off, and then what it takes on.

    `edition` is the round's. `conceded_by` is the side that gave the hole up, if one did.
    """

    def __init__(
        self,
        survey: Survey,
        hole: int,
        balls: tuple[Ball, ...],
        carried: Mapping[int, Carried],
        edition: int,
    ) -> None:
        self.edition = edition
        self.conceded_by: int | None = None
        self.survey, self.hole, self.several = survey, hole, len(balls) > 1
        self.carried = dict(carried)
        self.out = [self._teed_up(index, balls[index]) for index in carried]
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

    def _teed_up(self, index: int, ball: Ball) -> _Lying:
        rules = rules_for(self.survey, ball, self.hole)
        if not self.survey.is_general:
            tree = self.survey.strokes(rules)
            return _Lying(index, ball, rules, None, tree, tree.tee)
        solved = _solved_for(self.survey, ball, self.hole)
        tee = _tee_with(solved.strokes, self.carried[index])
        return _Lying(index, ball, rules, solved, solved.strokes, tee)

    def _others(self, lying: _Lying) -> dict[int, Square]:
        return {o.index: o.position.square for o in self.out if o is not lying and o.left_tee}

    def _next_to_play(self) -> Playing[tuple[_Lying, dict[int, Square]]]:
        board = self.out[0].tree.board
        assert board
        queue = sorted(self.out, key=lambda o: -board.from_cup(o.position.square))
        for place, lying in enumerate(queue):
            others = self._others(lying)
            if not (others and lying.rules.minds_balls) or self._has_a_way(lying, others):
                if place:
                    yield BallsBlocked(tuple(o.index for o in queue[:place]), deadlock=False)
                return lying, others
        yield BallsBlocked(tuple(o.index for o in queue), deadlock=True)
        return queue[0], {}

    def _turn(self, lying: _Lying, others: dict[int, Square]) -> Playing[None]:
        """One stroke that counts, after any that the same player takes back."""
        if lying.tree.board:
            self._note_trail(lying)
        lying.changes += lying.turns > 0 and (lying.tree.board is not None or _throws_afresh(lying))
        retaken = []
        while (yield from self._stroke(lying, others)):
            retaken.append(lying.position)
            if others and retaken.count(lying.position) >= _RETAKES:
                others = {}
                yield BallsIgnored(lying.index)

    def _stroke(self, lying: _Lying, others: dict[int, Square]) -> Playing[bool]:
        """Whether it is taken back."""
        start, board = lying.position, lying.tree.board
        root = lying.tree.start(start, others.values())
        view = BoardView(board, start, others, tuple(self._trail)) if board else None
        player = lying.ball.striker(self.hole, lying.changes)
        turn = Turn(
            self.hole,
            lying.index,
            player,
            lying.turns,
            lying.strokes,
            lying.rules,
            root.stroke.lie,
            self._pick_up_score(lying),
            view,
            lying.solved,
        )
        lying.turns += 1
        node, gave_up = yield from _walk(turn, root)
        if isinstance(node, Done):
            yield from self._done(lying, node, turn)
            if node.retaken:
                return True
        else:
            # What was spent on the way stays spent.
            lying.position = start._replace(lasting=lasting_at(node))
            yield from _counters_changed(lying, start.lasting, goes_on=False)
            if isinstance(gave_up, HoleConceded):
                yield from self._concede(lying.ball.side)
                return False
            lying.strokes += _strokes_made(node)
        if finished := self._finish(lying, node, turn):
            self.out.remove(lying)
            yield from self._leave(lying, finished)
        return False

    def _done(self, lying: _Lying, done: Done, turn: Turn) -> Playing[None]:
        start, reading = lying.position, done.stroke.reading
        lying.strokes += done.cost
        if done.shot and reading:
            lying.left_tee |= done.shot.rests != start.place
            yield BallMoved(turn, done.shot, lying.strokes, reading)
        elif turn.view and not done.retaken:
            yield BallStayed(turn, "move" if reading else "club", lying.strokes)
        lying.position = done.to or start._replace(lasting=done.lasting)
        yield from _counters_changed(lying, start.lasting, goes_on=done.to is not None)

    def _leave(self, lying: _Lying, finished: BallFinished) -> Playing[None]:
        yield finished
        if self.carried[lying.index]:
            rules, lasting = lying.tree.rules, lying.position.lasting
            after = rules.after_hole(lasting, finished.score)
            self.carried[lying.index] = rules.carried(after.kept)
            if changes := _changes(lying, after.kept, lasting):
                yield CountersChanged(lying.index, changes, tuple(after.lines))

    def _note_trail(self, lying: _Lying) -> None:
        if lying is not self._last:
            self._last, self._trail = lying, []
        # Only the recent past matters, and a long hole must not make each turn longer.
        self._trail = [*self._trail[-limits.STROKES :], lying.position.square]

    def _finish(self, lying: _Lying, last: Node, turn: Turn) -> BallFinished | None:
        limit = score_limit(lying.rules, several=self.several)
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
            return lying.rules.pick_up or max(limits.STROKES, lying.strokes)
        return lying.rules.pick_up or self._at_least(lying, 2 * lying.ball.pars[self.hole])

    def _at_least(self, lying: _Lying, score: int) -> int:
        """For a ball that is not holed: that score, or one stroke more than it has had."""
        score = max(score, lying.strokes + 1)
        return min(score, score_limit(lying.rules, several=self.several) or score)

    def _concede(self, side: int) -> Playing[None]:
        """The scores only fill the card: the hole is the other side's whatever they are."""
        self.conceded_by, out, self.out = side, self.out, []
        for lying in out:
            par = self._at_least(lying, lying.ball.pars[self.hole])
            score = self._pick_up_score(lying) if lying.ball.side == side else par
            yield from self._leave(lying, BallFinished(self.hole, lying.index, score, "conceded"))

    def _stranded(self, lying: _Lying) -> bool:
        """Whether no throws at all could hole the ball, even with the board to itself."""
        if lying.solved:
            return cast("GeneralBoardHole", lying.solved).strands(lying.position)
        hole, at = self.survey.plain_board_hole(lying.rules), lying.position
        return isinf(hole.to_go(at.square, at.kept)) and not self._has_a_way(lying, {})

    def _has_a_way(self, lying: _Lying, others: dict[int, Square]) -> bool:
        balls = frozenset(others.values())
        if lying.solved:
            return finds_a_way(lying.tree, lying.position, balls)
        hole = self.survey.plain_board_hole(lying.rules)
        return reachability_of(hole).reaches_cup(lying.position, balls)


def _walk(turn: Turn, root: Node) -> Playing[tuple[Node, GivingUp | None]]:
    """Goes down the tree to its end, or to the node at which the player gives the hole up."""
    node, told = root, None
    while True:
        stroke = node.stroke
        if stroke.reading and stroke.reading is not told:
            yield DiceRead(turn, told := stroke.reading, stroke.club, stroke.aim)
        if isinstance(node, Done):
            return node, None
        if isinstance(node, MoveChoice) and stroke.aim and len(shots := node.options) == 1:
            # The aim was all that there was to choose.
            node = node.then(shots[0])
            continue
        onward = yield need_at(turn, node, opens=node is root)
        assert onward and not isinstance(onward, Thrown)
        if isinstance(onward, GivingUp):
            return node, onward
        node = onward


def _strokes_made(node: Node) -> int:
    """When a ball is picked up: the stroke counts once its `from` lines have been read."""
    return 1 + reading.added if (reading := node.stroke.reading) else 0


def _counters_changed(lying: _Lying, before: Showing, *, goes_on: bool) -> Playing[None]:
    """What lasts only the hole no longer matters once the ball is finished with."""
    if counters := lying.rules.counters:
        changes = _changes(lying, lying.position.lasting, before)
        if told := tuple(each for each in changes if goes_on or counters[each[0]].per_round):
            yield CountersChanged(lying.index, told)


def _changes(lying: _Lying, now: Showing, before: Showing) -> tuple[tuple[str, Face, Face], ...]:
    was, counters = dict(lying.rules.showing(before)), lying.rules.counters
    named = lying.rules.showing(now)
    return tuple((n, was[n], v) for n, v in named if n in counters and was.get(n, v) != v)


def _throws_afresh(lying: _Lying) -> bool:
    """Whether the lines for its lie may read a die that is not kept for the hole or the round."""
    rules, lie = lying.tree.rules, str(lying.position.place)
    steps = (step for club in rules.clubs or [None] for step in rules.swings[lie, club].steps)
    return any(isinstance(s, Throw) and not (s.die.per_hole or s.die.per_round) for s in steps)
