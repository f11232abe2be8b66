"""The odds, by exact fractions, or else floats, or else Monte Carlo; and the fairest handicap."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from golfc.analysis.survey import Survey
from golfc.odds import two_balls
from golfc.odds.computed import computed_tally
from golfc.odds.kernels import holes_of
from golfc.odds.result import Margin, Odds, Tally
from golfc.odds.throwing.course import CourseThrower, Progress, batches
from golfc.odds.weights import TooLongError
from golfc.play.round import Round
from golfc.players.computer import play_out
from golfc.scoring.competition import Competition
from golfc.scoring.handicaps import LARGEST_HANDICAP
from golfc.scoring.standing import Standing

# Balls that meet are played a stroke at a time, which is far slower.
_STROKES_TOGETHER, _STROKES_FROM_TABLES = 20_000, 160_000
_HOLES_APART, _HOLES_WITH_MEMORY = 3_000_000, 100_000
_FEWEST_ROUNDS, _MOST_ROUNDS = 30, 20_000
_CARDS_AT_ONCE = 2_000
# Chances this close are equal but for rounding.
_LEVEL = 1e-12


def balls_meet(survey: Survey, competition: Competition) -> bool:
    return any(survey.for_golfer(ball.golfer).balls_meet for ball in competition.balls)


def worked_out(survey: Survey, competition: Competition) -> Odds | None:
    """The odds from the holes' distributions, or None where they must be simulated."""
    if balls_meet(survey, competition):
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
    if balls_meet(survey, competition):
        means = (survey.for_golfer(ball.golfer).mean(ball.tees[0]) for ball in competition.balls)
        is_quick = two_balls.suits(survey, competition, two_balls.SMALL)
        rounds = (_STROKES_FROM_TABLES if is_quick else _STROKES_TOGETHER) / sum(means)
    else:
        is_slow = survey.has_memory and survey.course.on_board
        holes = _HOLES_WITH_MEMORY if is_slow else _HOLES_APART
        rounds = holes / (competition.holes * len(competition.balls))
    return int(float(f"{min(max(rounds, _FEWEST_ROUNDS), _MOST_ROUNDS):.0e}"))


def simulated(
    survey: Survey,
    competition: Competition,
    rounds: int,
    seed: int,
    progress: Progress = lambda rounds: None,
    meanwhile: Callable[[Odds], None] = lambda alone: None,
) -> Odds:
    """Where balls meet, `meanwhile` is first given the odds if they did not."""
    play, reason = played_apart, "there are too many ways for it to go to add them all up"
    alone = None
    if balls_meet(survey, competition):
        play = played_from_tables if two_balls.suits(survey, competition) else played_together
        reason = "the balls can get in each other's way"
        if tally := computed_tally(survey, competition, exact=False):
            meanwhile(alone := Odds(competition, tally, "calculated"))
    progress(0)
    tally = tally_of(play(survey, competition, rounds, seed, progress), len(competition.sides))
    return Odds(competition, tally, "simulated", reason, seed, alone)


def played_together(
    survey: Survey, competition: Competition, rounds: int, seed: int, progress: Progress
) -> Iterator[Standing]:
    """Rounds of the engine's, with the computer playing every ball."""
    seeds = Random(str(seed))
    for _ in range(rounds):
        yield play_out(Round(survey, competition), seeds.getrandbits(64)).standing
        progress(1)


def played_from_tables(
    survey: Survey, competition: Competition, rounds: int, seed: int, progress: Progress
) -> Iterator[Standing]:
    """The very rounds of `played_together`."""
    seeds, balls = Random(str(seed)), two_balls.TwoBalls(survey, competition)
    for count in batches(rounds, _CARDS_AT_ONCE):
        yield from balls.play([seeds.getrandbits(64) for _ in range(count)], progress)


def played_apart(
    survey: Survey, competition: Competition, rounds: int, seed: int, progress: Progress
) -> Iterator[Standing]:
    """Rounds in which no ball affects another, so that each can be thrown in bulk."""
    thrower = CourseThrower(survey, seed)
    rounds_of = [holes_of(survey, ball) for ball in competition.balls]
    for count in batches(rounds, _CARDS_AT_ONCE):
        days = thrower.days(count)
        lines = [
            np.array(list(thrower.round(holes, days, several=True))).T.tolist()
            for holes in rounds_of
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


def fairest_odds(survey: Survey, competition: Competition) -> Odds | None:
    """The odds with one side off scratch and the other off the fairest handicap.

    Every ball is taken to play as if alone. None for more than two sides, in a format without
    handicaps, or where the odds are too long to work out.
    """
    if len(competition.sides) != 2 or competition.format.catch_up:
        return None

    @cache
    def odds_giving(strokes: int) -> Odds:
        handicapped = _giving(competition, strokes)
        if (tally := computed_tally(survey, handicapped, exact=False)) is None:
            raise TooLongError
        return Odds(handicapped, tally, "calculated")

    def edge(strokes: int) -> float:
        odds = odds_giving(strokes)
        return odds.chance(odds.tally.wins[0]) - odds.chance(odds.tally.wins[1])

    try:
        if abs(edge(0)) < _LEVEL:
            return odds_giving(0)
        way = 1 if edge(0) > 0 else -1
        too_few, enough = 0, 1
        while enough < LARGEST_HANDICAP and way * edge(way * enough) > _LEVEL:
            too_few, enough = enough, min(2 * enough, LARGEST_HANDICAP)
        while (middle := (too_few + enough) // 2) > too_few:
            if way * edge(way * middle) > _LEVEL:
                too_few = middle
            else:
                enough = middle
        closer = abs(edge(way * enough)) < abs(edge(way * too_few)) - _LEVEL
        return odds_giving(way * (enough if closer else too_few))
    except TooLongError:
        return None


def _giving(competition: Competition, strokes: int) -> Competition:
    """The first side gives the second so many strokes, or receives them if that is negative."""
    handicaps = (max(0, -strokes), max(0, strokes))
    entrants = [
        replace(competition.entrants[player], handicap=handicap)
        for side, handicap in zip(competition.sides, handicaps, strict=True)
        for player in side.players
    ]
    return Competition(competition.format, entrants)
