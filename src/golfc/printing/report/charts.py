"""Lays out the charts of scores.

Places are percentages of the chart, so it stretches to any screen while its lettering keeps
its size.
"""

import re
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from golfc.analysis.result import Figures, HoleAnalysis
from golfc.analysis.scores import place_in_make_up
from golfc.printing.report.scales import round_step, ticks
from golfc.scoring.words import score_name

# From two under par or better to three over or worse: the style of each, and its name.
KINDS = {
    "eagle": "Eagle or better",
    "birdie": "Birdie",
    "par": "Par",
    "bogey": "Bogey",
    "double": "Double bogey",
    "worse": "Worse",
}
_MOST_BARS = 90
# A round's chart leaves out this much chance at either end, which would be too thin to see.
_ROUND_TAIL = 0.0005
# On a board there is often no worst score, so a hole with more scores than this has them grouped.
_MOST_ROWS = 16
_HOLE_TAIL = 0.0005


@dataclass(frozen=True)
class Bar:
    first: int
    last: int
    chance: float
    so_far: float
    kind: str
    x: float
    height: float

    @property
    def scores(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}–{self.last}"


@dataclass(frozen=True)
class Histogram:
    bars: list[Bar]
    bar_width: float
    # Each tick is its place and its label.
    across: list[tuple[float, int]]
    up: list[tuple[float, str]]
    mean_x: float
    # None when par is too far from any likely score to be on the chart.
    par_x: float | None


@dataclass(frozen=True)
class Share:
    kind: str
    chance: float
    start: float


@dataclass(frozen=True)
class Row:
    scores: str
    name: str
    kind: str
    chance: float


@dataclass(frozen=True)
class MakeUp:
    hole: HoleAnalysis
    shares: list[Share]
    rows: list[Row]


def histogram(figures: Figures) -> Histogram:
    chances, par = figures.distribution, figures.par
    low, high = _window(figures)
    size = ceil((high - low + 1) / _MOST_BARS)
    # A bar starts at par, so that none mixes scores under par with the rest.
    low -= (low - par) % size
    firsts = range(low, high + 1, size)
    span = len(firsts) * size
    heights = [sum(chances.get(first + i, 0) for i in range(size)) for first in firsts]
    below = sum(chance for score, chance in chances.items() if score < low)
    up = ticks(0, max(heights), 4)

    def x(score: float) -> float:
        return 100 * (score - low + 0.5) / span

    bars = []
    for first, chance, total in zip(firsts, heights, accumulate(heights), strict=True):
        kind = "birdie" if first < par else "par" if (first, size) == (par, 1) else "bogey"
        height = 100 * chance / up[-1]
        bars.append(
            Bar(first, first + size - 1, chance, below + total, kind, x(first - 0.5), height)
        )
    every = max(1, round(round_step(span, 10)))
    return Histogram(
        bars=[bar for bar in bars if bar.chance],
        bar_width=100 / len(firsts),
        across=[(x(score), score) for score in range(low, high + 1) if score % every == 0],
        up=[(100 - 100 * tick / up[-1], f"{100 * tick:g}%") for tick in up],
        mean_x=min(100, x(figures.mean)),
        par_x=x(par) if low <= par <= high else None,
    )


def _window(figures: Figures) -> tuple[int, int]:
    """The scores that the chart spans: the likely ones, and par unless it is far from them."""
    chances = figures.distribution
    likely = [
        score
        for score, total in zip(chances, accumulate(chances.values()), strict=True)
        if total >= _ROUND_TAIL and total - chances[score] <= 1 - _ROUND_TAIL
    ]
    low, high = likely[0], likely[-1]
    reach = max(10, high - low)
    if low - reach <= figures.par <= high + reach:
        low, high = min(low, figures.par), max(high, figures.par)
    margin = max(1, (9 - high + low) // 2)
    return max(1, low - margin), high + margin


def make_up(hole: HoleAnalysis) -> MakeUp:
    chances = dict.fromkeys(KINDS, 0.0)
    for score, chance in hole.distribution.items():
        chances[_kind(score, hole.par)] += chance
    starts = accumulate(chances.values(), initial=0.0)
    shares = [Share(*item, start) for item, start in zip(chances.items(), starts, strict=False)]
    return MakeUp(hole, [share for share in shares if share.chance], _rows(hole))


def _kind(score: int, par: int) -> str:
    return list(KINDS)[place_in_make_up(score, par)]


def _rows(hole: HoleAnalysis) -> list[Row]:
    chances = hole.distribution
    groups = _grouped(chances) if len(chances) > _MOST_ROWS else [[score] for score in chances]
    rows = []
    for group in groups:
        first = group[0]
        if len(group) == 1:
            scores, name = str(first), re.sub("^an? ", "", score_name(first, hole.par))
        elif group is groups[-1]:
            scores, name = f"{first}+", "or worse"
        else:
            scores, name = f"{first}–{group[-1]}", ""
        rows.append(Row(scores, name, _kind(first, hole.par), sum(chances[s] for s in group)))
    return rows


def _grouped(chances: dict[int, float]) -> list[list[int]]:
    """Runs of scores, few enough to list, with the thin tail as the last."""
    scores = list(chances)
    likely = sum(total < 1 - _HOLE_TAIL for total in accumulate(chances.values())) + 1
    size = ceil(likely / _MOST_ROWS)
    groups = [scores[i : min(i + size, likely)] for i in range(0, likely, size)]
    return [group for group in (*groups, scores[likely:]) if group]
