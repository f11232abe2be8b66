"""The casual player, as docs/analysis.md defines it, as a `pick` for the plain solver."""

from math import inf

from golfc.rules.stroke import ClubChoice
from tests.plain import first_best


class PlainCasual:
    def __init__(self, board, lies):
        self.board = board

        def stops(square, lie, club):
            reading = board.read("over", board.terrain(square), lie, club)
            return reading.closing.action.do != "play on"

        def is_obstacle(square):
            return all(any(stops(square, lie, club) for lie in lies) for club in board.clubs)

        self.path, front = {board.cup: 0}, [board.cup]
        for square in front:
            for near in (board.grid.step(square, way) for way in board.directions):
                if near in board.grid and near not in self.path:
                    self.path[near] = self.path[square] + 1
                    front += [] if is_obstacle(near) else [near]

    def __call__(self, node, plays):
        if not isinstance(node, ClubChoice):
            return min(plays, key=lambda play: self._move_key(play[0][1].shot))
        on_green = node.stroke.start.square in self.board.green
        return first_best(self._length if on_green else self._steps_left)(node, plays)

    def _move_key(self, shot):
        if shot.holed:
            return shot.penalty, -1, shot.putts
        return shot.penalty, self.path.get(shot.rests, inf), self.board.from_cup(shot.rests)

    def _length(self, play):
        return sum(p * max(leaf.stroke.reading.distances, default=0) for p, leaf in play)

    def _steps_left(self, play):
        def steps(square):
            off = self.board.grid.steps_between(square, self.board.cup)
            return self.path.get(square, 20_000 + off)

        return sum(p * steps(leaf.to.square) for p, leaf in play if leaf.to)
