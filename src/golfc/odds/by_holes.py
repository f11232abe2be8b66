"""The odds in the formats that are won a hole at a time: matches and skins."""

from collections import defaultdict
from collections.abc import Sequence
from math import comb, prod

from golfc.odds.field import Field
from golfc.odds.result import Margin, Tally, Weight
from golfc.odds.weights import ProductCosts, Weights
from golfc.scoring.standing import catch_up_strokes, match_is_over


def match_tally(field: Field, work: ProductCosts) -> Tally:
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
            strokes = catch_up_strokes(lead) if competition.format.catch_up else (0, 0)
            if strokes not in outcomes:
                outcomes[strokes] = _hole_outcomes(list(map(Weights.less, nets, strokes)))
            for change, times in zip((1, -1, 0), outcomes[strokes], strict=True):
                after[lead + change] += weight * times
        left, unplayed = competition.holes - hole - 1, prod(totals[hole + 1 :])
        leads = {lead: weight for lead, weight in after.items() if not match_is_over(lead, left)}
        for lead in after.keys() - leads.keys():
            margins[Margin.of_lead(lead, left)] = after[lead] * unplayed
    return Tally.of_margins(prod(totals), margins)


def skins_tally(field: Field, work: ProductCosts) -> Tally:
    """Follows the weight of each way of sharing out the skins. Those not won are carried."""
    holes, sides = field.competition.holes, range(len(field.competition.sides))
    totals = [field.hole_total(hole) for hole in range(holes)]
    work.one_by_one(comb(holes + len(sides), holes - 1) * (len(sides) + 1), max(totals))
    shares: dict[tuple[int, ...], Weight] = {(0,) * len(sides): 1}
    for hole in range(holes):
        *wins, tie = _hole_outcomes([field.net(side, hole) for side in sides])
        after: defaultdict[tuple[int, ...], Weight] = defaultdict(int)
        for skins, weight in shares.items():
            prize = hole + 1 - sum(skins)
            after[skins] += weight * tie
            for side, win in enumerate(wins):
                after[*skins[:side], skins[side] + prize, *skins[side + 1 :]] += weight * win
        shares = after
    return _most_skins(shares, prod(totals), len(sides))


def _hole_outcomes(nets: Sequence[Weights]) -> list[Weight]:
    """The weight with which each side has the outright lowest score, and then of a tie."""
    wins: list[Weight] = []
    for side, net in enumerate(nets):
        behind = (other.above(net.scores) for other in (*nets[:side], *nets[side + 1 :]))
        wins.append(sum(prod(behind, start=net.of).tolist()))
    return [*wins, max(0, prod(net.total for net in nets) - sum(wins))]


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
