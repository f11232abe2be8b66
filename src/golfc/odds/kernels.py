"""Each ball's holes as kernels: the joint weights of a score and of what is carried on.

The dice that last a round are the same for everyone, so they are conditioned on. A *day* is one
way for them to fall, and on any one day the balls are independent Markov chains.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import lcm, prod
from typing import NamedTuple

from golfc.analysis.scores import ExactScores
from golfc.analysis.survey import Survey
from golfc.odds.result import Weight
from golfc.odds.weights import ProductCosts, Weights
from golfc.play.hole import rules_for, score_limit
from golfc.rules.dice import weights_of
from golfc.rules.hole import Carried, HoleRules
from golfc.scoring.competition import Ball, Competition

# The weight of each score, with the number of the state that the ball leaves in.
_Row = Mapping[tuple[int, int], Weight]
_CALLS_A_ROW = 100


class Day(NamedTuple):
    weight: int
    # By ball, and then by hole.
    gross: list[list[Weights]]


def holes_of(survey: Survey, ball: Ball) -> list[HoleRules]:
    return [rules_for(survey, ball, hole) for hole in range(len(ball.tees))]


def days_of(survey: Survey, competition: Competition, *, exact: bool) -> list[Day]:
    """In whole numbers if `exact`, which takes an exact survey."""
    balls = competition.balls
    if not survey.has_memory:
        return [Day(1, [[_alone(survey, h, exact) for h in holes_of(survey, b)] for b in balls])]
    rounds = [tuple(holes_of(survey, ball)) for ball in balls]
    days, work = [], ProductCosts()
    for throw in product(*(weights_of(die).items() for die in rounds[0][0].round_dice)):
        faces = [face for face, _ in throw]
        chains = {
            holes: list(_in_turn(survey, holes, holes[0].opening(faces), exact, work))
            for holes in set(rounds)
        }
        days.append(Day(prod(weight for _, weight in throw), [chains[holes] for holes in rounds]))
    return days


def _alone(survey: Survey, rules: HoleRules, exact: bool) -> Weights:
    scores = survey.solved(rules).scores
    weights = scores.weights if exact and isinstance(scores, ExactScores) else scores.chances
    return _weights([{(score, 0): weight for score, weight in weights.items()}], rules, exact)


def _in_turn(
    survey: Survey, holes: Sequence[HoleRules], opening: Carried, exact: bool, work: ProductCosts
) -> Iterator[Weights]:
    """Nothing is carried on from the last hole."""
    entering = [opening]
    for hole in survey.holes_in_turn(holes):
        work.in_calls(_CALLS_A_ROW * len(entering))
        kernels = [hole.solution.kernel(carried) for carried in entering]
        entering = list(dict.fromkeys(onward for kernel in kernels for onward in kernel.weights))
        states = {each: i * (hole.rules is not holes[-1]) for i, each in enumerate(entering)}
        common, rows = lcm(*(kernel.total for kernel in kernels)), []
        for kernel in kernels:
            rows.append(row := defaultdict[tuple[int, int], Weight](int))
            for onward, scores in kernel.weights.items():
                for score, weight in scores.items():
                    share = weight * (common // kernel.total) if exact else weight / kernel.total
                    row[score, states[onward]] += share
        yield _weights(rows, hole.rules, exact)


def _weights(rows: Sequence[_Row], rules: HoleRules, exact: bool) -> Weights:
    most = score_limit(rules, several=True)
    cells = defaultdict[tuple[int, int, int], Weight](int)
    for before, row in enumerate(rows):
        for (score, after), weight in row.items():
            cells[min(score, most or score), before, after] += weight
        if most and not exact:
            # The tail that the analysis leaves out is of long holes, so it is picked up too.
            score, after = max(row)
            cells[min(score, most), before, after] += max(0.0, 1 - sum(row.values()))
    return Weights.from_cells(cells, exact=exact)
