"""Each ball's holes as kernels: the joint weights of a score and of what is carried on."""

from golfc.analysis.survey import Survey
from golfc.rules.hole import HoleRules
from golfc.scoring.competition import Ball


def holes_of(survey: Survey, ball: Ball) -> list[HoleRules]:
    return [survey.rules(number, tee) for number, tee in enumerate(ball.tees, 1)]
