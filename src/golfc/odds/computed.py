"""Computed odds: each format's tally, from the holes' distributions where no balls meet."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from math import comb, prod
from typing import TypeVar

import numpy as np

from golfc.analysis.survey import Survey
from golfc.budget import OverBudgetError
from golfc.odds.countback import Card, first_place
from golfc.odds.kernels import days_of
from golfc.odds.result import Margin, Tally, Weight
from golfc.odds.weights import Array, ProductCosts, TooLongError, Weights, total_of
from golfc.scoring import standing
from golfc.scoring.competition import Competition

T = TypeVar("T")

# Reducing and printing the fractions takes time too: this is about 20,000 digits.
EXACT_BITS = 66_500
_CALLS_A_HOLE = 50


def computed_tally(survey: Survey, competition: Competition, *, exact: bool) -> Tally | None:
    """In whole numbers if `exact`, and else in floats. None if it would take too long."""
    try:
        days = days_of(survey, competition, exact=exact)
        # About the length of the number that all weights are out of. Floats have none.
        bits = exact * max(
            sum(int(hole.total).bit_length() for ball in day.gross for hole in ball) for day in days
        )
        if bits > EXACT_BITS:
            return None
        work, tally = ProductCosts(bits), _TALLIES[competition.format.contest]
        work.in_calls((len(days) - 1) * _CALLS_A_HOLE * competition.holes * len(competition.balls))
        tallies = [tally(Field(competition, day.gross, work)) for day in days]
    except (TooLongError, OverBudgetError):
        return None
    return Tally.of_mixture([day.weight for day in days], tallies) if days[1:] else tallies[0]


@dataclass(frozen=True)
class Field:
    """The balls on one day, which are independent of each other. `gross` is by ball and hole."""

    competition: Competition
    gross: Sequence[Sequence[Weights]]
    work: ProductCosts

    def hole_total(self, hole: int) -> Weight:
        return prod(ball[hole].total for ball in self.gross)

    def net(self, side: int, hole: int) -> Weights:
        """The side's score less its handicap strokes: in a four-ball, the better of two."""
        balls = self.competition.balls
        first, *partners = (
            self.gross[ball][hole].less(balls[ball].strokes[hole])
            for ball in self.competition.sides[side].balls
        )
        return first.better(partners[0], self.work) if partners else first

    @property
    def before_play(self) -> Array:
        """The weight of the one standing and the one state that there are on the first tee."""
        return np.ones((1, 1), self.gross[0][0].of.dtype)


class _Outcomes:
    """That each side has the outright lowest score, and then that there is a tie.

    A state here is one for each side. `weights` is by outcome, and then by the *edge* from a
    state in which the sides may start the hole to one in which they may leave it.
    """

    def __init__(self, nets: Sequence[Weights], work: ProductCosts) -> None:
        self._work, self._total = work, prod(net.total for net in nets)
        edges = prod(len(net.edges[0]) for net in nets)
        self._before = self._after = np.zeros(1, np.intp)
        wins = []
        for side, own in enumerate(nets):
            work.on_arrays((edges - 1) * len(own.of), self._total)
            each = [n.of if i == side else n.above(own.scores) for i, n in enumerate(nets)]
            wins.append(_on_edges(nets, each))
            (before, after), (_, starts, ends) = own.edges, own.of.shape
            self._before = np.add.outer(self._before * starts, before).ravel()
            self._after = np.add.outer(self._after * ends, after).ravel()
        anyhow = _on_edges(nets, [net.of.sum(axis=0, keepdims=True) for net in nets])
        self.weights = [*wins, np.maximum(anyhow - sum(wins), 0)]
        self._ends = prod(net.of.shape[2] for net in nets)

    def following(self, standings: Array) -> list[Array]:
        """For each outcome: the weights after the hole, from these by standing and state."""
        found, order = [], np.argsort(self._after, kind="stable")
        for weights in self.weights:
            edges = order[weights[order].astype(bool)]
            self._work.on_arrays(len(standings) * max(len(edges) - 1, self._ends - 1), self._total)
            ends, firsts = np.unique(self._after[edges], return_index=True)
            found.append(after := np.zeros((len(standings), self._ends), standings.dtype))
            if len(edges):
                flows = standings.take(self._before[edges], axis=1) * weights[edges]
                after[:, ends] = np.add.reduceat(flows, firsts, axis=1)
        return found


def _on_edges(nets: Sequence[Weights], tables: Sequence[Array]) -> Array:
    """For each way to take an edge of every side's: their tables' product, summed over the rows."""
    *firsts, last = (
        table[:, n.edges[0], n.edges[1]] for n, table in zip(nets, tables, strict=True)
    )
    product = reduce(lambda a, b: (a[:, :, None] * b[:, None]).reshape(len(a), -1), firsts)
    return np.asarray(product.T @ last).ravel()


def _merged(standings: Sequence[T], weights: Sequence[Array]) -> tuple[list[T], Array]:
    """Adds up the rows that have the same standing."""
    numbers: dict[T, int] = {}
    rows = [numbers.setdefault(standing, len(numbers)) for standing in standings]
    sums = np.zeros((len(numbers), weights[0].shape[1]), weights[0].dtype)
    np.add.at(sums, rows, np.concatenate(weights))
    return list(numbers), sums


def _match_tally(field: Field) -> Tally:
    """Follows the weight of each lead from hole to hole."""
    competition = field.competition
    totals = [field.hole_total(hole) for hole in range(competition.holes)]
    leads, weights = [0], field.before_play
    margins: dict[Margin, Weight] = {}
    for hole, total in enumerate(totals):
        field.work.one_by_one(3 * len(leads), total)
        nets = field.net(0, hole), field.net(1, hole)
        alike: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for row, lead in enumerate(leads):
            alike[standing.catch_up_strokes(lead * competition.format.catch_up)].append(row)
        after, flows = [], []
        for strokes, rows in alike.items():
            outcomes = _Outcomes(list(map(Weights.less, nets, strokes)), field.work)
            flows += outcomes.following(weights[rows])
            after += [leads[row] + change for change in (1, -1, 0) for row in rows]
        leads, weights = _merged(after, flows)
        left, unplayed = competition.holes - hole - 1, prod(totals[hole + 1 :])
        going = [row for row, lead in enumerate(leads) if not standing.match_is_over(lead, left)]
        for row in set(range(len(leads))).difference(going):
            margins[Margin.of_lead(leads[row], left)] = total_of(weights[row]) * unplayed
        leads, weights = [leads[row] for row in going], weights[going]
    return Tally.of_margins(prod(totals), margins)


def _skins_tally(field: Field) -> Tally:
    """Follows the weight of each way of sharing out the skins. Those not won are carried."""
    holes, sides = field.competition.holes, range(len(field.competition.sides))
    totals = [field.hole_total(hole) for hole in range(holes)]
    field.work.one_by_one(comb(holes + len(sides), holes - 1) * (len(sides) + 1), max(totals))
    shares, weights = [(0,) * len(sides)], field.before_play
    for hole in range(holes):
        outcomes = _Outcomes([field.net(side, hole) for side in sides], field.work)
        prizes = [hole + 1 - sum(skins) for skins in shares]
        won = [
            (*skins[:side], skins[side] + prize, *skins[side + 1 :])
            for side in sides
            for skins, prize in zip(shares, prizes, strict=True)
        ]
        shares, weights = _merged([*won, *shares], outcomes.following(weights))
    found = dict(zip(shares, weights[:, 0].tolist(), strict=True))
    return _most_skins(found, prod(totals), len(sides))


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


def _totals_tally(field: Field) -> Tally:
    competition, work = field.competition, field.work
    likenesses = [_likeness(field, side) for side in range(len(competition.sides))]
    # Sides with the same tees, golfers and handicaps have the same chances, so one stands for all.
    stand_in = [likenesses.index(likeness) for likeness in likenesses]
    drawn = {side: _card(field, side) for side in set(stand_in)}
    cards = [drawn[side] for side in stand_in]
    places = {side: first_place(cards[side], _rivals(cards, side), work) for side in drawn}
    wins, halves = zip(*(places[side] for side in stand_in), strict=True)
    *clear, level = map(total_of, _Outcomes([card.net for card in cards], work).weights)
    total = prod(card.net.total for card in cards)
    margins: dict[Margin, Weight] = {}
    if len(cards) == 2:
        leads = cards[1].net.then(cards[0].net.negated(), work).as_dict()
        margins = {Margin.of_lead(lead): weight for lead, weight in leads.items()}
        if len(cards[0].stretches) > 1:
            margins[Margin(0, 0)] = halves[0]
            for side, sign in enumerate((1, -1)):
                margins[Margin(sign, 0)] = max(0, wins[side] - clear[side])
    return Tally(total, wins, halves, level, margins)


def _likeness(field: Field, side: int) -> Hashable:
    balls = (field.competition.balls[ball] for ball in field.competition.sides[side].balls)
    return tuple((ball.tees, ball.golfer, ball.strokes) for ball in balls)


def _card(field: Field, side: int) -> Card:
    competition, work, holes = field.competition, field.work, range(field.competition.holes)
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
    par = field.competition.balls[ball].pars[hole]
    return field.net(side, hole).mapped(lambda net: standing.stableford_points(net, par))


_TALLIES = {
    "match": _match_tally,
    "skins": _skins_tally,
    "medal": _totals_tally,
    "stableford": _totals_tally,
}
