"""A hole on a board: the order of play, balls in each other's way, and picking up."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import isinf
from typing import TYPE_CHECKING

from golfc import limits
from golfc.play.events import (
    BallFinished,
    BallMoved,
    BallsBlocked,
    BallStayed,
    DiceRead,
    Ending,
    Playing,
)
from golfc.play.needs import NeedClub, NeedMove, Position, Turn
from golfc.play.plays import ClubPicked, Moved
from golfc.play.throwing import throw_for
from golfc.play.ways import minds_balls, squared_distance, ways_on
from golfc.rules.geometry import Square
from golfc.scoring.competition import Ball

if TYPE_CHECKING:
    from golfc.analysis.board import BoardHole


@dataclass
class _Lying:
    """A ball, and how its hole is going."""

    index: int
    ball: Ball
    hole: "BoardHole"
    square: Square
    kept: str | None = None
    left_tee: bool = False
    turns: int = 0
    strokes: int = 0


class BoardPlay:
    """`holes` has each ball's hole, which differ by tee set, in the order of teeing off."""

    def __init__(
        self, hole: int, balls: tuple[Ball, ...], holes: Mapping[int, "BoardHole"]
    ) -> None:
        self.hole, self.several = hole, len(balls) > 1
        self.out = [_Lying(b, balls[b], solved, solved.board.tee) for b, solved in holes.items()]
        self._balls_count = minds_balls(self.out[0].hole.rules)
        self._last: _Lying | None = None
        self._trail: list[Square] = []

    def play(self) -> Playing[None]:
        for lying in list(self.out):
            yield from self._turn(lying, self._others(lying))
        while self.out:
            lying, others = yield from self._next_to_play()
            yield from self._turn(lying, others)

    def _others(self, lying: _Lying) -> dict[int, Square]:
        return {o.index: o.square for o in self.out if o is not lying and o.left_tee}

    def _next_to_play(self) -> Playing[tuple[_Lying, dict[int, Square]]]:
        queue = sorted(self.out, key=lambda o: -squared_distance(o.square, o.hole.board.cup))
        if not self._balls_count:
            return queue[0], self._others(queue[0])
        for place, lying in enumerate(queue):
            others, ways = self._others(lying), ways_on(lying.hole)
            if not others or ways.exist(lying.square, lying.kept, frozenset(others.values())):
                if place:
                    yield BallsBlocked(tuple(o.index for o in queue[:place]), deadlock=False)
                return lying, others
        yield BallsBlocked(tuple(o.index for o in queue), deadlock=True)
        return queue[0], {}

    def _turn(self, lying: _Lying, others: dict[int, Square]) -> Playing[None]:
        if lying is not self._last:
            self._last, self._trail = lying, []
        board, square = lying.hole.board, lying.square
        # Only the recent past matters, and a long hole must not make each turn longer.
        self._trail = [*self._trail[-limits.STROKES :], square]
        position = Position(board, square, lying.kept, others, tuple(self._trail))
        player, lie = lying.ball.striker(self.hole, lying.turns), board.terrain(square)
        turn = Turn(
            self.hole, lying.index, player, lying.turns, lying.strokes, board.rules, lie, position
        )
        lying.turns += 1
        ending = yield from self._stroke(lying, turn, position)
        if finished := self._finish(lying, ending):
            self.out.remove(lying)
            yield finished

    def _stroke(self, lying: _Lying, turn: Turn, at: Position) -> Playing[Ending | None]:
        clubs = at.board.clubs_at(at.square, at.kept)
        if not clubs:
            lying.strokes += 1
            yield BallStayed(turn, "club", lying.strokes)
            return None
        club = clubs[0]
        if len(clubs) > 1:
            play = yield NeedClub(turn, at, tuple(map(str, clubs)))
            if not isinstance(play, ClubPicked):
                return "conceded"
            club = play.club
        reading = yield from throw_for(turn, at.board.swing(turn.lie, club))
        if reading is None:
            return "conceded"
        yield DiceRead(turn, reading, club)
        lying.strokes += 1 + reading.added
        return (yield from self._move(lying, NeedMove(turn, at, club, reading.distances)))

    def _move(self, lying: _Lying, need: NeedMove) -> Playing[Ending | None]:
        lying.kept = need.kept
        if next(need.legal_shots(), None) is None:
            yield BallStayed(need.turn, "move", lying.strokes)
            return None
        play = yield need
        if not isinstance(play, Moved):
            return "conceded"
        shot = need.shot(play)
        assert shot is not None
        lying.strokes += shot.penalty + shot.putts
        lying.left_tee |= shot.rests != lying.square
        lying.square = shot.rests
        yield BallMoved(need.turn, shot, lying.strokes)
        return "holed" if shot.holed else None

    def _finish(self, lying: _Lying, ending: Ending | None) -> BallFinished | None:
        limit = lying.hole.board.rules.pick_up or (limits.STROKES if self.several else None)
        if ending == "holed" and (limit is None or lying.strokes <= limit):
            return BallFinished(self.hole, lying.index, lying.strokes, "holed")
        if limit is not None and lying.strokes >= limit:
            ending = "limit"
        elif ending is None and self._stranded(lying):
            ending = "stranded"
        score = limit or max(limits.STROKES, lying.strokes)
        return ending and BallFinished(self.hole, lying.index, score, ending)

    def _stranded(self, lying: _Lying) -> bool:
        """Whether no throws at all could hole the ball, even with the board to itself."""
        if not isinf(lying.hole.to_go(lying.square, lying.kept)):
            return False
        return not ways_on(lying.hole).exist(lying.square, lying.kept, frozenset())
