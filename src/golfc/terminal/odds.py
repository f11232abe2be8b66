"""Who wins, by how much, and the fairest handicap."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from math import ceil

from golfc.analysis.survey import Survey
from golfc.describe.numbers import percent
from golfc.english import counted, listed
from golfc.odds.result import Margin, Odds, Weight
from golfc.scoring.competition import Ball, Competition
from golfc.scoring.handicaps import handicap_text
from golfc.scoring.standing import countback_spans
from golfc.terminal.tables import bar, show_heading, show_sentence, show_table, show_title
from golfc.terminal.text import say

_BAR = 30
_ROWS = 40
# The most one-sided results share a row, up to this chance between them.
_THIN = 0.005
# Longer fractions than this tell a reader nothing.
_SHORT_FRACTION = 10**15

_Results = Sequence[tuple[Margin, Weight]]


def show_unblocked(survey: Survey, alone: Odds) -> None:
    """The start of the page, which need not wait for the rounds to be played."""
    _show_title(survey, alone.competition)
    show_sentence(f"If each ball had the board to itself, {_first_side(alone)}.")
    say()


def show_odds(survey: Survey, odds: Odds, fairest: Odds | None) -> None:
    """All of the page but what `show_unblocked` has shown."""
    competition = odds.competition
    if not odds.alone:
        _show_title(survey, competition)
    _show_sides(odds)
    say()
    for line in (*_strokes(competition), *_halves(odds), *_method(odds)):
        show_sentence(line)
    if odds.results:
        show_heading("How it ends")
        _show_results(odds)
    if fairest:
        show_heading("The fairest handicap")
        _show_fairest(fairest, alone=odds.alone is not None)


def _show_title(survey: Survey, competition: Competition) -> None:
    about = f"{competition.format.title}, {counted(competition.holes, 'hole')}"
    show_title(survey.course.title, survey.course.games[0].name, None, about)


def _show_sides(odds: Odds) -> None:
    competition = odds.competition
    handicapped = any(entrant.handicap for entrant in competition.entrants)
    rows = []
    for number, side in enumerate(competition.sides):
        players = [competition.entrants[player] for player in side.players]
        handicaps = ", ".join(handicap_text(p.handicap) for p in players) if handicapped else ""
        # Partners who share a ball share its golfer.
        golfers = _each_once(competition.balls[ball].golfer for ball in side.balls)
        tees = _each_once(player.tee for player in players)
        chances = (_chance(odds, weight) for weight in odds.outcomes(number).values())
        rows.append([side.name, golfers, tees, handicaps, *chances])
    show_table(["", "Golfer", "Tees", "Handicap", "Win", "Halve", "Lose"], rows, left=(0, 1, 2))


def _each_once(names: Iterable[str | None]) -> str:
    return ", ".join(dict.fromkeys(filter(None, names)))


def _chance(odds: Odds, weight: Weight) -> str:
    chance = percent(odds.chance(weight))
    if interval := odds.interval(weight):
        return f"{chance} ({100 * interval[0]:.1f} to {100 * interval[1]:.1f})"
    return chance


def _strokes(competition: Competition) -> list[str]:
    if competition.format.catch_up:
        return ["A side that is two or more down receives a stroke on the next hole."]
    if not competition.has_handicaps:
        return []
    whole = "" if competition.holes == 18 else f" over {counted(competition.holes, 'hole')}"
    given = "; ".join(_given(ball) for ball in competition.balls if ball.handicap)
    return [f"Handicap strokes{whole}: {given}."]


def _given(ball: Ball) -> str:
    s = "s" if len(ball.players) == 1 else ""
    if ball.handicap < 0:
        return f"{ball.name} give{s} back {-ball.handicap}"
    return f"{ball.name} receive{s} {ball.handicap}"


def _halves(odds: Odds) -> list[str]:
    competition = odds.competition
    two = len(competition.sides) == 2
    if competition.format.contest == "match":
        return ["A half is a match that ends all square."]
    if competition.format.contest != "medal":
        most = "skins" if competition.format.contest == "skins" else "points"
        return [f"A half is a tie for the most {most}."]
    if not (spans := countback_spans(competition.holes)):
        return ["A half is a tie for the lowest score."]
    last = f"the last {listed(spans)} holes" if len(spans) > 1 else "the last hole"
    level = "that the totals are level" if two else "of a tie for the lowest total"
    return [
        f"A half is a tie for first place that countback over {last} does not split.",
        f"Before countback, the chance {level} is {_chance(odds, odds.tally.level)}.",
    ]


def _method(odds: Odds) -> list[str]:
    if odds.rounds:
        return [
            f"Simulated, because {odds.reason}: {counted(odds.rounds, 'round')}, seed {odds.seed}.",
            "In brackets is each chance's 95% interval, which more --rounds would narrow.",
        ]
    if odds.method == "calculated":
        return [f"Calculated in decimals, with no simulation: {odds.reason}."]
    fractions = {name: odds.exactly(weight) or 0 for name, weight in odds.outcomes().items()}
    if any(fraction.denominator > _SHORT_FRACTION for fraction in fractions.values()):
        return ["These odds are exact, and --json gives them as fractions."]
    chances = ", ".join(f"{name} {fraction}" for name, fraction in fractions.items())
    return [f"These odds are exact. For {odds.competition.sides[0].name}: {chances}."]


def _show_results(odds: Odds) -> None:
    results = odds.results
    wins, halves, losses = ([r for r in results if r[0].sign == sign] for sign in (1, 0, -1))
    # Each side's wins go from the narrowest up, in bands of one size so that the bars compare.
    wins.reverse()
    step = max(1, ceil((_common(odds, wins) + _common(odds, losses)) / _ROWS))
    bands = [*reversed(_bands(odds, wins, step)), halves, *_bands(odds, losses, step)]
    rows = [(_said(odds, band), sum(weight for _, weight in band)) for band in bands if band]
    tallest = max(weight for _, weight in rows)
    table = [[text, percent(odds.chance(w)), bar(w / tallest, _BAR)] for text, w in rows]
    show_table(["Result", "Chance", ""], table, left=(0, 2), spare=(2,))


def _common(odds: Odds, wins: _Results) -> int:
    """How many of a side's wins come before the thin tail."""
    tails = accumulate(odds.chance(weight) for _, weight in reversed(wins))
    return sum(tail >= _THIN for tail in tails)


def _bands(odds: Odds, wins: _Results, step: int) -> list[_Results]:
    countback = sum(not margin.by for margin, _ in wins)
    tail = max(countback, _common(odds, wins))
    cuts = [0, *range(countback, tail, step), tail, len(wins)]
    return [wins[first:end] for first, end in pairwise(cuts)]


def _said(odds: Odds, band: _Results) -> str:
    competition, (first, _), (last, _) = odds.competition, band[0], band[-1]
    contest = competition.format.contest
    if not first.sign:
        return "Halved"
    side = competition.sides[first.sign < 0]
    wins = f"{side.name} {'wins' if len(side.players) == 1 else 'win'}"
    if first == last:
        return f"{wins} {first.text(contest)}"
    if last in (odds.results[0][0], odds.results[-1][0]):
        return f"{wins} {first.text(contest)} or more"
    if contest == "match":
        return f"{wins} {first.text(contest)} to {last.text(contest)}"
    return f"{wins} by {first.by} to {last.text(contest).removeprefix('by ')}"


def _show_fairest(fairest: Odds, *, alone: bool) -> None:
    competition = fairest.competition
    handicaps = [int(entrant.handicap) for entrant in competition.entrants]
    terms = "No strokes either way"
    if strokes := max(handicaps):
        side = competition.sides[handicaps[0] == 0]
        verb = "receives" if len(side.players) == 1 else "receive"
        each = " each" if len(side.balls) > 1 else ""
        terms = f"{side.name} {verb} {counted(strokes, 'stroke')}{each}"
    show_sentence(f"{terms} (--handicaps {','.join(map(str, handicaps))}).")
    show_sentence(f"Then {_first_side(fairest)}.")
    if alone:
        show_sentence("That is worked out as if each ball had the board to itself.")


def _first_side(odds: Odds) -> str:
    chances = (f"{name} {percent(odds.chance(w))}" for name, w in odds.outcomes().items())
    return f"{odds.competition.sides[0].name} would {listed(chances)}"
