"""Finds the odds by playing many rounds and counting how they end."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from golfc.analysis.survey import Survey
from golfc.odds.result import Margin, Tally
from golfc.odds.throwing.course import CourseThrower, Progress, batches
from golfc.play.hole import score_limit
from golfc.play.round import Round
from golfc.players.computer import play_out
from golfc.scoring.competition import Competition
from golfc.scoring.standing import Standing

_CARDS_AT_ONCE = 2_000


def played_together(
    survey: Survey, competition: Competition, rounds: int, seed: int, progress: Progress
) -> Iterator[Standing]:
    """Rounds of the engine's, with the computer playing every ball."""
    seeds = Random(str(seed))
    for _ in range(rounds):
        yield play_out(Round(survey, competition), seeds.getrandbits(64)).standing
        progress(1)


def played_apart(
    survey: Survey, competition: Competition, rounds: int, seed: int, progress: Progress
) -> Iterator[Standing]:
    """Rounds in which no ball affects another, so that each can be thrown in bulk."""
    thrower = CourseThrower(survey, seed)

    def scores(number: int, tee: str | None, count: int) -> list[int]:
        most = score_limit(survey.rules(number, tee), several=True)
        thrown: list[int] = thrower.scores(number, tee, count, most).tolist()
        return thrown

    for count in batches(rounds, _CARDS_AT_ONCE):
        lines = [
            zip(*(scores(number, tee, count) for number, tee in enumerate(b.tees, 1)), strict=True)
            for b in competition.balls
        ]
        for card in zip(*lines, strict=True):
            yield Standing(competition, card)
        progress(count)


def tally_of(standings: Iterable[Standing], sides: int) -> Tally:
    rounds, wins, halves, level = 0, [0] * sides, [0] * sides, 0
    margins: Counter[Margin] = Counter()
    for standing in standings:
        rounds += 1
        winners = standing.winners()
        for side in winners:
            (wins if len(winners) == 1 else halves)[side] += 1
        level += len(standing.leaders()) > 1
        if sides == 2:
            margins[Margin.of_standing(standing)] += 1
    return Tally(rounds, wins, halves, level, dict(margins))
