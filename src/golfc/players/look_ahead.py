"""Look-ahead: what each choice is worth to a player, with the other balls where they lie."""

from collections.abc import Sequence
from functools import lru_cache
from math import inf

from golfc.analysis.board.hole import BoardHole
from golfc.analysis.tolerances import TIE
from golfc.model import Direction
from golfc.play.needs import BoardView, NeedMove
from golfc.players.replanning import hole_to_plan_by
from golfc.rules.flight import Hit, Shot, shot_of
from golfc.rules.geometry import Grid, Square
from golfc.rules.stroke import Chance, ClubChoice, Done, MoveChoice, Node, Position


class LookAhead:
    """Strokes to go, on average. With no ball in play that matters, they are best play's.

    Solving the board again at every turn would be slow, and gains little over looking one stroke
    ahead. So `plan` is the empty board's until the ball is `held_up`.
    """

    def __init__(self, alone: BoardHole, view: BoardView) -> None:
        self.alone, self.plan = alone, hole_to_plan_by(alone, view)
        self.balls = list(view.others.values()) if alone.rules.minds_balls else []
        self.held_up = self.plan is not alone

    def best_shot(self, choice: MoveChoice) -> Shot:
        """Ties go to the first."""
        shots, least, costs = choice.options, inf, {}
        at_least = [self.plan.after(shot, choice.kept) for shot in shots]
        for place in sorted(range(len(shots)), key=at_least.__getitem__):
            if at_least[place] > least + TIE:
                break
            costs[place] = self.shot_cost(choice, shots[place])
            least = min(least, costs[place])
        return shots[min(place for place, cost in costs.items() if cost <= least + TIE)]

    def shot_cost(self, choice: MoveChoice, shot: Shot) -> float:
        """What the shot adds to the stroke, and all that is left after it."""
        cost, board = self.plan.after(shot, choice.kept), self.alone.board
        if self.held_up or not self.balls or (to := choice.end(shot).to) is None:
            return cost
        # A ball that is farther from the cup will have been played by then.
        staying = [ball for ball in self.balls if board.from_cup(ball) <= board.from_cup(to.square)]
        ahead = _Expectimax(self, to, staying)
        if not ahead.in_line:
            return cost
        return max(cost, shot.penalty + ahead.value(self.alone.strokes.start(to, staying)))

    def move_costs(self, need: NeedMove) -> list[tuple[Shot, float]]:
        """Each move that is offered, the best first, with its `shot_cost`."""
        best = self.best_shot(need.node)
        costs = [(shot, self.shot_cost(need.node, shot)) for shot in need.node.distinct()]
        return sorted(costs, key=lambda costed: (costed[0].lands != best.lands, costed[1]))

    def best_club(self, choice: ClubChoice) -> str:
        square = choice.stroke.start.square
        if not self.held_up and _in_line(self.alone.board.grid, square, self.balls):
            return self.club_costs(choice)[0][0]
        return self.plan.policies.best.club_at(choice.stroke.start)

    def club_costs(self, choice: ClubChoice) -> list[tuple[str, float]]:
        """Each club, the best first, with the strokes still to play if it is picked."""
        ahead = _Expectimax(self, choice.stroke.start, self.balls)
        costs = {club: ahead.value(choice.then(club)) for club in choice.options}
        best = next(club for club, cost in costs.items() if cost <= min(costs.values()) + TIE)
        return sorted(costs.items(), key=lambda costed: (costed[0] != best, costed[1]))


class _Expectimax:
    """The value of one stroke's tree among the balls, with the plan's values at its leaves."""

    def __init__(self, look: LookAhead, start: Position, balls: Sequence[Square]) -> None:
        self.alone, self.plan = look.alone, look.plan
        self.in_line = _in_line(look.alone.board.grid, start.square, balls)
        # A plan round the other balls is soon out of date, and is too large to keep.
        self._clear = _clear_costs if look.held_up else _remembered_costs
        self._cheapest: dict[tuple[str | None, int], float] = {}

    def value(self, node: Node) -> float:
        match node:
            case MoveChoice():
                return node.cost + min([self._least(node, far) for far in node.distances])
            case Done(to=to):
                return node.cost + (self.plan.to_go(to.square, to.kept) if to else 0)
            case ClubChoice():
                return min(self.value(node.then(club)) for club in node.options)
            case Chance(stroke=stroke):
                swing = self.alone.swing(stroke.lie, stroke.club)
                ends = (stroke.close(reading) for reading in swing.readings.values())
                chances = zip(swing.chances.values(), ends, strict=True)
                return sum(chance * self.value(end) for chance, end in chances)
        raise AssertionError("A plain board offers only clubs and moves")

    def _least(self, choice: MoveChoice, distance: int) -> float:
        """The cheapest direction. Only those that have a ball in the way are flown again."""
        square, club, kept = choice.stroke.start.square, choice.stroke.club, choice.kept
        if (club, distance) not in self._cheapest:
            costs = dict(self._clear(self.alone, self.plan, square, club, kept, distance))
            for direction, steps in self.in_line.items():
                if steps <= distance:
                    shot = choice.shot(direction, distance)
                    costs[direction] = self.plan.after(shot, kept) if shot else inf
            self._cheapest[club, distance] = min(costs.values(), default=inf)
        return self._cheapest[club, distance]


def _in_line(grid: Grid, square: Square, balls: Sequence[Square]) -> dict[Direction, int]:
    """How far off the first ball is, in each direction that has one."""
    first: dict[Direction, int] = {}
    for ball in balls:
        if direction := grid.direction_to(square, ball):
            steps = grid.steps_between(square, ball)
            first[direction] = min(steps, first.get(direction, steps))
    return first


def _clear_costs(
    alone: BoardHole, plan: BoardHole, start: Square, club: str | None, kept: str | None, far: int
) -> dict[Direction, float]:
    """What a move so far would cost in each direction, with no ball in its way."""
    shots = (shot_of(alone.board, Hit(start, club, way, far)) for way in alone.board.directions)
    return {shot.direction: plan.after(shot, kept) for shot in shots if shot}


_remembered_costs = lru_cache(maxsize=50_000)(_clear_costs)
