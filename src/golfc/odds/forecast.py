"""Picks the best way to the odds: exact fractions, then floats, then simulation."""

from dataclasses import dataclass

from golfc.analysis.survey import Survey
from golfc.odds.reckoning import balls_meet, reckon
from golfc.odds.result import Odds
from golfc.odds.sampling import played_apart, played_together, tally_of
from golfc.odds.throwing.course import Progress
from golfc.scoring.competition import Competition

# Balls that meet are played a stroke at a time, which is far slower.
ROUNDS_TOGETHER = 1_000
ROUNDS_APART = 20_000


def worked_out(survey: Survey, competition: Competition) -> Odds | None:
    """The odds from the holes' distributions, or None where they must be simulated."""
    if balls_meet(survey, competition):
        return None
    reason = "best play on a board is found to many decimal places, not as fractions"
    if not survey.course.on_board:
        if tally := reckon(survey, competition, exact=True):
            return Odds(competition, tally, "exact")
        reason = "the exact fractions would take too long"
    tally = reckon(survey, competition, exact=False)
    return Odds(competition, tally, "calculated", reason) if tally else None


@dataclass(frozen=True)
class Trial:
    """The odds by simulation. With `rounds` None, it plays as many as take a short while."""

    survey: Survey
    competition: Competition
    seed: int
    rounds: int | None = None

    @property
    def length(self) -> int:
        meet = balls_meet(self.survey, self.competition)
        return self.rounds or (ROUNDS_TOGETHER if meet else ROUNDS_APART)

    def run(self, progress: Progress = lambda rounds: None) -> Odds:
        play, reason = played_apart, "there are too many ways for it to go to add them all up"
        if balls_meet(self.survey, self.competition):
            play, reason = played_together, "the balls can get in each other's way"
        standings = play(self.survey, self.competition, self.length, self.seed, progress)
        tally = tally_of(standings, len(self.competition.sides))
        return Odds(self.competition, tally, "simulated", reason, self.seed)
