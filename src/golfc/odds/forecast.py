"""Picks the best way to the odds: exact fractions, then floats, then simulation."""

from golfc.analysis.survey import Survey
from golfc.odds.computed import balls_meet, computed_tally
from golfc.odds.result import Odds
from golfc.odds.sampling import played_apart, played_together, tally_of
from golfc.odds.throwing.course import Progress
from golfc.scoring.competition import Competition

# Balls that meet are played a stroke at a time, which is far slower.
_STROKES_TOGETHER = 20_000
_HOLES_APART = 3_000_000
_FEWEST_ROUNDS, _MOST_ROUNDS = 30, 20_000


def worked_out(survey: Survey, competition: Competition) -> Odds | None:
    """The odds from the holes' distributions, or None where they must be simulated."""
    if balls_meet(survey):
        return None
    reason = "best play on a board is not found as fractions"
    if survey.is_exact:
        if tally := computed_tally(survey, competition, exact=True):
            return Odds(competition, tally, "exact")
        reason = "the exact fractions would take too long"
    tally = computed_tally(survey, competition, exact=False)
    return Odds(competition, tally, "calculated", reason) if tally else None


def usual_rounds(survey: Survey, competition: Competition) -> int:
    """As many as can be played in a short while. It depends on the course, not on the machine."""
    if balls_meet(survey):
        rounds = _STROKES_TOGETHER / sum(survey.mean(ball.tees[0]) for ball in competition.balls)
    else:
        rounds = _HOLES_APART / (competition.holes * len(competition.balls))
    return int(float(f"{min(max(rounds, _FEWEST_ROUNDS), _MOST_ROUNDS):.0e}"))


def simulated(
    survey: Survey,
    competition: Competition,
    rounds: int,
    seed: int,
    progress: Progress = lambda rounds: None,
) -> Odds:
    play, reason = played_apart, "there are too many ways for it to go to add them all up"
    alone = None
    if balls_meet(survey):
        play, reason = played_together, "the balls can get in each other's way"
        if tally := computed_tally(survey, competition, exact=False):
            alone = Odds(competition, tally, "calculated")
    tally = tally_of(play(survey, competition, rounds, seed, progress), len(competition.sides))
    return Odds(competition, tally, "simulated", reason, seed, alone)
