"""What each choice is worth to a player, with the other balls where they lie."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import inf

from golfc.analysis.board.hole import BoardHole
from golfc.analysis.board.players import best_club, shot_cost
from golfc.analysis.board.policy import TIE
from golfc.model import Direction
from golfc.play.crowd import hole_to_plan_by
from golfc.play.needs import Position
from golfc.play.ways import minds_balls, squared_distance, ways_on
from golfc.rules.board import Shot
from golfc.rules.geometry import COMPASS, Square

_HEADINGS = {step: direction for direction, step in COMPASS.items()}


class Outlook:
    """Strokes to go, on average. With no ball in play that matters, they are best play's.

    Solving the board again at every turn would be slow, and gains little over looking one stroke
    ahead. So `plan` is the empty board's until the ball is `held_up`.
    """

    def __init__(self, alone: BoardHole, at: Position) -> None:
        self.alone, self.at, self.plan = alone, at, hole_to_plan_by(alone, at)
        self.balls = list(at.others.values()) if minds_balls(alone.rules) else []
        self.held_up = self.plan is not alone

    def best_shot(self, shots: Sequence[Shot], kept: str | None) -> Shot:
        """Ties go to the first. `kept` is as after this stroke."""
        least, costs = inf, {}
        at_least = [shot_cost(self.plan, shot, kept) for shot in shots]
        for place in sorted(range(len(shots)), key=at_least.__getitem__):
            if at_least[place] > least + TIE:
                break
            costs[place] = self.shot_cost(shots[place], kept)
            least = min(least, costs[place])
        return shots[min(place for place, cost in costs.items() if cost <= least + TIE)]

    def shot_cost(self, shot: Shot, kept: str | None) -> float:
        """What the shot adds to the stroke, and all that is left after it."""
        cost, square = shot_cost(self.plan, shot, kept), shot.rests
        if shot.holed or self.held_up:
            return cost
        # A ball that is farther from the cup will have been played by then.
        board = self.alone.board
        away = squared_distance(square, board.cup)
        staying = [ball for ball in self.balls if squared_distance(ball, board.cup) <= away]
        if not _in_line(square, staying):
            return cost
        clubs = board.clubs_at(square, kept)
        hindered = min((self._swing_cost(square, c, kept, staying) for c in clubs), default=inf)
        return max(cost, shot.penalty + hindered)

    def best_club(self, clubs: Sequence[str]) -> str:
        if not self.held_up and _in_line(self.at.square, self.balls):
            return self.club_costs(clubs)[0][0]
        return best_club(self.plan, self.at.square, self.at.kept) or clubs[0]

    def club_costs(self, clubs: Sequence[str]) -> list[tuple[str, float]]:
        """Each club, the best first, with the strokes still to play if it is picked."""
        costs = {c: self._swing_cost(self.at.square, c, self.at.kept, self.balls) for c in clubs}
        best = next(club for club in clubs if costs[club] <= min(costs.values()) + TIE)
        return sorted(costs.items(), key=lambda costed: (costed[0] != best, costed[1]))

    def _swing_cost(
        self, square: Square, club: str | None, kept: str | None, balls: Sequence[Square]
    ) -> float:
        """One stroke among the balls, and then the plan."""
        board, in_line = self.alone.board, _in_line(square, balls)
        kept = board.kept_club(square, club, kept)
        # A plan round the other balls is soon out of date, and is too large to keep.
        priced = _clear_costs if self.held_up else _remembered_costs
        cheapest = {}
        for distance, clear in priced(self.alone, self.plan, square, club, kept).items():
            costs = dict(clear)
            for direction in board.directions:
                if in_line.get(direction, inf) <= distance:
                    costs.pop(direction, None)
                    if shot := board.shot(square, club, direction, distance, balls):
                        costs[direction] = shot_cost(self.plan, shot, kept)
            if costs:
                cheapest[distance] = min(costs.values())
        mean, stays = 1.0, self.plan.to_go(square, kept)
        for throw, chance in ways_on(self.alone).throws(board.terrain(square), club).items():
            left = min((cheapest[d] for d in throw.distances if d in cheapest), default=stays)
            mean += chance * (throw.added + left)
        return mean


def _in_line(square: Square, balls: Sequence[Square]) -> dict[Direction, int]:
    """How far off the first ball is, in each direction that has one."""
    first: dict[Direction, int] = {}
    for row, column in balls:
        down, across = row - square[0], column - square[1]
        off = max(abs(down), abs(across))
        if off and down % off == across % off == 0:
            direction = _HEADINGS[down // off, across // off]
            first[direction] = min(off, first.get(direction, off))
    return first


def _clear_costs(
    alone: BoardHole, plan: BoardHole, square: Square, club: str | None, kept: str | None
) -> Mapping[int, Mapping[Direction, float]]:
    """By distance and direction, what each move would cost with no ball in its way."""
    board, reach = alone.board, ways_on(alone).reach(alone.board.terrain(square), club)
    costs: dict[int, dict[Direction, float]] = {distance: {} for distance in reach}
    for shot in board.shots(square, club, reach):
        costs[shot.distance][shot.direction] = shot_cost(plan, shot, kept)
    return costs


_remembered_costs = lru_cache(maxsize=4096)(_clear_costs)
