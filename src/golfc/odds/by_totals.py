"""The odds in the formats that are won on a total: medals and Stableford."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from math import prod

from golfc.odds.countback import Card, first_place
from golfc.odds.field import Field
from golfc.odds.result import Margin, Tally, Weight
from golfc.odds.weights import ProductCosts, Weights
from golfc.scoring.standing import countback_allowance, countback_spans, stableford_points


def totals_tally(field: Field, work: ProductCosts) -> Tally:
    competition = field.competition
    likenesses = [_likeness(field, side) for side in range(len(competition.sides))]
    # Sides with the same tees and handicaps have the same chances, so one stands for them all.
    standing_for = [likenesses.index(likeness) for likeness in likenesses]
    drawn = {side: _card(field, side, work) for side in set(standing_for)}
    cards = [drawn[side] for side in standing_for]
    places = {side: first_place(cards[side], _rivals(cards, side), work) for side in drawn}
    wins, halves = zip(*(places[side] for side in standing_for), strict=True)
    clear = [_clear_win(card, _rivals(cards, side)) for side, card in enumerate(cards)]
    total = prod(card.net.total for card in cards)
    margins: dict[Margin, Weight] = {}
    if len(cards) == 2:
        leads = cards[1].net.plus(cards[0].net.negated(), work).as_dict()
        margins = {Margin.of_lead(lead): weight for lead, weight in leads.items()}
        if len(cards[0].stretches) > 1:
            margins[Margin(0, 0)] = halves[0]
            for side, sign in enumerate((1, -1)):
                margins[Margin(sign, 0)] = max(0, wins[side] - clear[side])
    return Tally(total, wins, halves, max(0, total - sum(clear)), margins)


def _likeness(field: Field, side: int) -> Hashable:
    balls = (field.competition.balls[ball] for ball in field.competition.sides[side].balls)
    return tuple((ball.tees, ball.strokes) for ball in balls)


def _rivals(cards: Sequence[Card], side: int) -> list[Card]:
    return [*cards[:side], *cards[side + 1 :]]


def _clear_win(card: Card, rivals: Sequence[Card]) -> Weight:
    """The weight of a win with no need of countback."""
    behind = (rival.net.above(card.net.scores) for rival in rivals)
    weight: Weight = sum(prod(behind, start=card.net.of).tolist())
    return weight


def _card(field: Field, side: int, work: ProductCosts) -> Card:
    competition, holes = field.competition, range(field.competition.holes)
    balls = competition.sides[side].balls
    if competition.format.contest == "stableford":
        points = [_points(field, side, hole).negated() for hole in holes]
        return Card(points, {len(holes): Fraction(0)}, work)
    spans = [*sorted(countback_spans(len(holes))), len(holes)]
    if len(balls) > 1:
        nets = [field.net(side, hole) for hole in holes]
        return Card(nets, dict.fromkeys(spans, Fraction(0)), work)
    allowances = {span: countback_allowance(competition, side, span) for span in spans}
    return Card(field.gross[balls[0]], allowances, work)


def _points(field: Field, side: int, hole: int) -> Weights:
    (ball,) = field.competition.sides[side].balls
    net, par = field.net(side, hole), field.competition.balls[ball].pars[hole]
    points = ((stableford_points(score, par), weight) for score, weight in net.as_dict().items())
    return Weights.from_pairs(points, exact=net.exact)
