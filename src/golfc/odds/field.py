"""How each ball and side scores on each hole, where no ball affects another."""

from math import prod

from golfc.analysis.scores import ExactScores, Scores
from golfc.analysis.survey import Survey
from golfc.odds.result import Weight
from golfc.odds.weights import Weights
from golfc.play.hole import score_limit
from golfc.scoring.competition import Competition


class Field:
    """`gross[ball][hole]` is in whole numbers if `exact`, which takes a dice game."""

    def __init__(self, survey: Survey, competition: Competition, *, exact: bool) -> None:
        self.competition = competition
        self.gross = [
            [_weights(survey, number, tee, exact) for number, tee in enumerate(ball.tees, 1)]
            for ball in competition.balls
        ]

    @property
    def bits(self) -> int:
        """About the length of the number that all weights are out of."""
        return sum(int(hole.total).bit_length() for ball in self.gross for hole in ball)

    def hole_total(self, hole: int) -> Weight:
        return prod(ball[hole].total for ball in self.gross)

    def net(self, side: int, hole: int) -> Weights:
        """The side's score less its handicap strokes: in a four-ball, the better of two."""
        balls = self.competition.balls
        first, *partners = (
            self.gross[ball][hole].less(balls[ball].strokes[hole])
            for ball in self.competition.sides[side].balls
        )
        return first.better(*partners) if partners else first


def _weights(survey: Survey, number: int, tee: str | None, exact: bool) -> Weights:
    scores: Scores = survey.hole(number, tee).scores
    if exact and isinstance(scores, ExactScores):
        return Weights.from_pairs(scores.weights.items(), exact=True)
    chances, most = (
        list(scores.chances.items()),
        score_limit(survey.rules(number, tee), several=True),
    )
    if most is not None:
        # The tail that the analysis leaves out is of long holes, so it is picked up too.
        tail = 1 - sum(scores.chances.values())
        chances = [(min(score, most), chance) for score, chance in chances]
        chances.append((max(chances)[0], max(0.0, tail)))
    return Weights.from_pairs(chances, exact=False)
