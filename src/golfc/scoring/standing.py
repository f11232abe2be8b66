"""How a competition stands after the holes played so far, and who has won."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from golfc.scoring.competition import Competition

COUNTBACK = (9, 6, 3, 1)


def stableford_points(net: int, par: int) -> int:
    return max(0, 2 + par - net)


def catch_up_strokes(lead: int) -> tuple[int, int]:
    """What each side receives on the next hole at Sunningdale. `lead` is the first side's."""
    return int(lead <= -2), int(lead >= 2)


def match_is_over(lead: int, left: int) -> bool:
    return abs(lead) > left or not left


def match_margin(lead: int, left: int) -> str:
    """`3&2`, `1 up` or `halved`, for a match that is over."""
    if not lead:
        return "halved"
    return f"{abs(lead)}&{left}" if left else f"{abs(lead)} up"


def countback_spans(holes: int) -> tuple[int, ...]:
    """How many of the last holes are compared, in turn, to split a tie in a medal."""
    return tuple(span for span in COUNTBACK if span < holes)


def countback_allowance(competition: Competition, side: int, span: int) -> Fraction:
    """The share of a side's handicap that comes off its gross score over the last holes.

    Not for a better ball, which has no one handicap: its net hole scores are compared.
    """
    (ball,) = competition.sides[side].balls
    return Fraction(competition.balls[ball].handicap * span, competition.holes)


@dataclass(frozen=True)
class HoleResult:
    # For each ball.
    gross: tuple[int, ...]
    received: tuple[int, ...]
    # For each side: its lowest net score, and what the hole adds to its total.
    net: tuple[int, ...]
    earned: tuple[int, ...]
    # The side with the outright lowest net score, or the one that the hole was conceded to.
    winner: int | None
    conceded: bool = False


class Standing:
    """`scores` has a row of gross scores for each ball. Holes that some ball has yet to finish
    are left out, as are any after a match is won.

    `totals` has, for each side, net strokes in a medal, and else holes won, points or skins.
    """

    def __init__(self, competition: Competition, scores: Sequence[Sequence[int]] = ()) -> None:
        self.competition = competition
        self.contest = competition.format.contest
        self.holes: list[HoleResult] = []
        self.totals = [0] * len(competition.sides)
        for gross in zip(*scores, strict=False):
            if not self.over:
                self.add(gross)

    def add(self, gross: Sequence[int], conceded_by: int | None = None) -> HoleResult:
        """Enters the next hole: one score for each ball. In a match, a side may concede it."""
        received = self.next_strokes()
        sides = self.competition.sides
        net = tuple(min(gross[b] - received[b] for b in side.balls) for side in sides)
        winner = net.index(min(net)) if net.count(min(net)) == 1 else None
        if conceded := conceded_by is not None:
            winner = int(conceded_by == 0)
        result = HoleResult(
            tuple(gross), received, net, self._earned(net, winner), winner, conceded
        )
        self.holes.append(result)
        self.totals = [sum(pair) for pair in zip(self.totals, result.earned, strict=True)]
        return result

    def so_far(self) -> "Standing":
        """A copy that later holes do not change."""
        frozen = Standing(self.competition)
        frozen.holes, frozen.totals = list(self.holes), list(self.totals)
        return frozen

    def next_strokes(self) -> tuple[int, ...]:
        """What each ball receives on the hole to be played next."""
        if self.competition.format.catch_up:
            return catch_up_strokes(self.lead)
        return tuple(ball.strokes[len(self.holes)] for ball in self.competition.balls)

    @property
    def left(self) -> int:
        return self.competition.holes - len(self.holes)

    @property
    def over(self) -> bool:
        return match_is_over(self.lead, self.left) if self.contest == "match" else not self.left

    @property
    def lead(self) -> int:
        """In a match: how many holes the first side is up."""
        return self.totals[0] - self.totals[1]

    def leads(self) -> list[int]:
        """In a match: the lead after each hole."""
        return list(accumulate(hole.earned[0] - hole.earned[1] for hole in self.holes))

    @property
    def dormie(self) -> bool:
        return self.contest == "match" and 0 < abs(self.lead) == self.left

    @property
    def carried(self) -> int:
        """The skins that tied holes have left to be won."""
        return len(self.holes) - sum(self.totals)

    def leaders(self) -> list[int]:
        """The sides with the best total, before any countback."""
        best = min(self.totals) if self.contest == "medal" else max(self.totals)
        return [side for side, total in enumerate(self.totals) if total == best]

    def winners(self) -> list[int]:
        """Once it is over: the side that won, or those that tied."""
        return self.countback()[0]

    def countback(self) -> tuple[list[int], int | None]:
        """The winners, and over how many last holes a tie was split, if one was."""
        tied, split_at = self.leaders(), None
        for span in countback_spans(self.competition.holes) if self.contest == "medal" else ():
            scores = {side: self._over_last(side, span) for side in tied}
            best = [side for side in tied if scores[side] == min(scores.values())]
            if best != tied:
                tied, split_at = best, span
        return tied, split_at

    def _over_last(self, side: int, span: int) -> Fraction:
        balls = self.competition.sides[side].balls
        if len(balls) > 1:
            return Fraction(sum(hole.net[side] for hole in self.holes[-span:]))
        gross = sum(hole.gross[balls[0]] for hole in self.holes[-span:])
        return gross - countback_allowance(self.competition, side, span)

    def _earned(self, net: tuple[int, ...], winner: int | None) -> tuple[int, ...]:
        if self.contest == "medal":
            return net
        if self.contest == "stableford":
            pars = [ball.pars[len(self.holes)] for ball in self.competition.balls]
            return tuple(map(stableford_points, net, pars))
        prize = 1 + self.carried if self.contest == "skins" else 1
        return tuple(prize if side == winner else 0 for side in range(len(net)))
