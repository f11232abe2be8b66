"""Computed odds: each format's tally, from the holes' distributions where no balls meet."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import comb, prod
from typing import TypeVar

from golfc.analysis.scores import ExactScores
from golfc.analysis.survey import Survey
from golfc.budget import OverBudgetError
from golfc.odds.countback import Card, first_place
from golfc.odds.result import Margin, Tally, Weight
from golfc.odds.weights import ProductCosts, TooLongError, Weights
from golfc.play.hole import score_limit
from golfc.scoring import standing
from golfc.scoring.competition import Competition

T = TypeVar("T")

# Reducing and printing the fractions takes time too: this is about 20,000 digits.
EXACT_BITS = 66_500


def computed_tally(survey: Survey, competition: Competition, *, exact: bool) -> Tally | None:
    """In whole numbers if `exact`, and else in floats. None if it would take too long."""
    try:
        field = Field(survey, competition, exact=exact)
        if field.bits > EXACT_BITS:
            return None
        return _TALLIES[competition.format.contest](field, ProductCosts(field.bits))
    except (TooLongError, OverBudgetError):
        return None


class Field:
    """`gross[ball][hole]` is in whole numbers if `exact`, which takes an exact survey."""

    def __init__(self, survey: Survey, competition: Competition, *, exact: bool) -> None:
        self.competition = competition
        self.gross = [
            [_weights(survey, number, tee, exact) for number, tee in enumerate(ball.tees, 1)]
            for ball in competition.balls
        ]
        # About the length of the number that all weights are out of. Floats have none.
        self.bits = exact * sum(int(h.total).bit_length() for ball in self.gross for h in ball)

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
    scores = survey.hole(number, tee).scores
    if exact and isinstance(scores, ExactScores):
        return Weights.from_pairs(scores.weights.items(), exact=True)
    chances = list(scores.chances.items())
    if (most := score_limit(survey.rules(number, tee), several=True)) is not None:
        # The tail that the analysis leaves out is of long holes, so it is picked up too.
        tail = 1 - sum(scores.chances.values())
        chances = [(min(score, most), chance) for score, chance in chances]
        chances.append((max(chances)[0], max(0.0, tail)))
    return Weights.from_pairs(chances, exact=False)


def _match_tally(field: Field, work: ProductCosts) -> Tally:
    """Follows the weight of each lead from hole to hole."""
    competition = field.competition
    totals = [field.hole_total(hole) for hole in range(competition.holes)]
    leads: dict[int, Weight] = {0: 1}
    margins: dict[Margin, Weight] = {}
    for hole, total in enumerate(totals):
        work.one_by_one(3 * len(leads), total)
        nets = field.net(0, hole), field.net(1, hole)
        outcomes: dict[tuple[int, int], list[Weight]] = {}
        after: defaultdict[int, Weight] = defaultdict(int)
        for lead, weight in leads.items():
            strokes = standing.catch_up_strokes(lead) if competition.format.catch_up else (0, 0)
            if strokes not in outcomes:
                outcomes[strokes] = _outcomes(list(map(Weights.less, nets, strokes)))
            for change, times in zip((1, -1, 0), outcomes[strokes], strict=True):
                after[lead + change] += weight * times
        left, unplayed = competition.holes - hole - 1, prod(totals[hole + 1 :])
        leads = {
            lead: weight for lead, weight in after.items() if not standing.match_is_over(lead, left)
        }
        for lead in after.keys() - leads.keys():
            margins[Margin.of_lead(lead, left)] = after[lead] * unplayed
    return Tally.of_margins(prod(totals), margins)


def _skins_tally(field: Field, work: ProductCosts) -> Tally:
    """Follows the weight of each way of sharing out the skins. Those not won are carried."""
    holes, sides = field.competition.holes, range(len(field.competition.sides))
    totals = [field.hole_total(hole) for hole in range(holes)]
    work.one_by_one(comb(holes + len(sides), holes - 1) * (len(sides) + 1), max(totals))
    shares: dict[tuple[int, ...], Weight] = {(0,) * len(sides): 1}
    for hole in range(holes):
        *wins, tie = _outcomes([field.net(side, hole) for side in sides])
        after: defaultdict[tuple[int, ...], Weight] = defaultdict(int)
        for skins, weight in shares.items():
            prize = hole + 1 - sum(skins)
            after[skins] += weight * tie
            for side, win in enumerate(wins):
                after[*skins[:side], skins[side] + prize, *skins[side + 1 :]] += weight * win
        shares = after
    return _most_skins(shares, prod(totals), len(sides))


def _outcomes(nets: Sequence[Weights]) -> list[Weight]:
    """The weight with which each side has the outright lowest score, and then of a tie."""
    wins: list[Weight] = []
    for side, net in enumerate(nets):
        behind = (rival.above(net.scores) for rival in _rivals(nets, side))
        wins.append(sum(prod(behind, start=net.of).tolist()))
    return [*wins, max(0, prod(net.total for net in nets) - sum(wins))]


def _rivals(sides: Sequence[T], side: int) -> list[T]:
    return [*sides[:side], *sides[side + 1 :]]


def _most_skins(shares: dict[tuple[int, ...], Weight], total: Weight, sides: int) -> Tally:
    if sides == 2:
        margins: defaultdict[Margin, Weight] = defaultdict(int)
        for (first, second), weight in shares.items():
            margins[Margin.of_lead(first - second)] += weight
        return Tally.of_margins(total, margins)
    leaders: defaultdict[tuple[int, ...], Weight] = defaultdict(int)
    for skins, weight in shares.items():
        most = max(skins)
        leaders[tuple(side for side, won in enumerate(skins) if won == most)] += weight
    ties = {tied: weight for tied, weight in leaders.items() if len(tied) > 1}
    halves = [sum(w for tied, w in ties.items() if side in tied) for side in range(sides)]
    return Tally(total, [leaders[side,] for side in range(sides)], halves, sum(ties.values()), {})


def _totals_tally(field: Field, work: ProductCosts) -> Tally:
    competition = field.competition
    likenesses = [_likeness(field, side) for side in range(len(competition.sides))]
    # Sides with the same tees and handicaps have the same chances, so one stands for them all.
    stand_in = [likenesses.index(likeness) for likeness in likenesses]
    drawn = {side: _card(field, side, work) for side in set(stand_in)}
    cards = [drawn[side] for side in stand_in]
    places = {side: first_place(cards[side], _rivals(cards, side), work) for side in drawn}
    wins, halves = zip(*(places[side] for side in stand_in), strict=True)
    *clear, level = _outcomes([card.net for card in cards])
    total = prod(card.net.total for card in cards)
    margins: dict[Margin, Weight] = {}
    if len(cards) == 2:
        leads = cards[1].net.plus(cards[0].net.negated(), work).as_dict()
        margins = {Margin.of_lead(lead): weight for lead, weight in leads.items()}
        if len(cards[0].stretches) > 1:
            margins[Margin(0, 0)] = halves[0]
            for side, sign in enumerate((1, -1)):
                margins[Margin(sign, 0)] = max(0, wins[side] - clear[side])
    return Tally(total, wins, halves, level, margins)


def _likeness(field: Field, side: int) -> Hashable:
    balls = (field.competition.balls[ball] for ball in field.competition.sides[side].balls)
    return tuple((ball.tees, ball.strokes) for ball in balls)


def _card(field: Field, side: int, work: ProductCosts) -> Card:
    competition, holes = field.competition, range(field.competition.holes)
    balls = competition.sides[side].balls
    if competition.format.contest == "stableford":
        points = [_points(field, side, hole).negated() for hole in holes]
        return Card(points, {len(holes): Fraction(0)}, work)
    spans = [*sorted(standing.countback_spans(len(holes))), len(holes)]
    if len(balls) > 1:
        nets = [field.net(side, hole) for hole in holes]
        return Card(nets, dict.fromkeys(spans, Fraction(0)), work)
    allowances = {span: standing.countback_allowance(competition, side, span) for span in spans}
    return Card(field.gross[balls[0]], allowances, work)


def _points(field: Field, side: int, hole: int) -> Weights:
    (ball,) = field.competition.sides[side].balls
    net, par = field.net(side, hole), field.competition.balls[ball].pars[hole]
    points = (
        (standing.stableford_points(score, par), weight) for score, weight in net.as_dict().items()
    )
    return Weights.from_pairs(points, exact=net.exact)


_TALLIES = {
    "match": _match_tally,
    "skins": _skins_tally,
    "medal": _totals_tally,
    "stableford": _totals_tally,
}
