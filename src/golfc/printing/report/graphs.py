"""Graphs: where each bar, tick and label goes.

Places are percentages of the graph, so it stretches to any screen while its lettering keeps
its size.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, count
from math import ceil, floor, log10

from golfc.analysis.overview import SCORE_KINDS, over_par, score_kind
from golfc.analysis.result import Figures, HoleAnalysis
from golfc.describe.numbers import signed
from golfc.scoring.words import score_term

KINDS = dict(
    zip(
        SCORE_KINDS,
        ("Eagle or better", "Birdie", "Par", "Bogey", "Double bogey", "Worse"),
        strict=True,
    )
)
_MOST_BARS = 90
# A round's graph leaves out this much chance at either end, which would be too thin to see.
_ROUND_TAIL = 0.0005
# On a board there is often no worst score, so a hole with more scores than this has them grouped.
_MOST_ROWS = 16
_HOLE_TAIL = 0.0005
# As many columns as a phone can label. A longer course goes on in further graphs.
_MOST_COLUMNS = 18
_MOST_WITH_THREE_DIGITS = 12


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
    # None when par is too far from any likely score to be on the graph.
    par_x: float | None


@dataclass(frozen=True)
class ScoreRow:
    scores: str
    name: str
    kind: str
    chance: float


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
    every = max(1, round(_round_step(span, 10)))
    return Histogram(
        bars=[bar for bar in bars if bar.chance],
        bar_width=100 / len(firsts),
        across=[(x(score), score) for score in range(low, high + 1) if score % every == 0],
        up=[(100 - 100 * tick / up[-1], f"{100 * tick:g}%") for tick in up],
        mean_x=min(100, x(figures.mean)),
        par_x=x(par) if low <= par <= high else None,
    )


def _window(figures: Figures) -> tuple[int, int]:
    """The scores that the graph spans: the likely ones, and par unless it is far from them."""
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


def score_rows(hole: HoleAnalysis) -> list[ScoreRow]:
    chances = hole.distribution
    groups = _grouped(chances) if len(chances) > _MOST_ROWS else [[score] for score in chances]
    rows = []
    for group in groups:
        first = group[0]
        if len(group) == 1:
            scores, name = str(first), score_term(first, hole.par)
        elif group is groups[-1]:
            scores, name = f"{first}+", "or worse"
        else:
            scores, name = f"{first}–{group[-1]}", ""
        rows.append(
            ScoreRow(scores, name, score_kind(first, hole.par), sum(chances[s] for s in group))
        )
    return rows


def _grouped(chances: dict[int, float]) -> list[list[int]]:
    """Runs of scores, few enough to list, with the thin tail as the last."""
    scores = list(chances)
    likely = sum(total < 1 - _HOLE_TAIL for total in accumulate(chances.values())) + 1
    size = ceil(likely / _MOST_ROWS)
    groups = [scores[i : min(i + size, likely)] for i in range(0, likely, size)]
    return [group for group in (*groups, scores[likely:]) if group]


@dataclass(frozen=True)
class IndexGraph:
    """`parts` hold the holes in the order of their indexes, at most `columns` in each."""

    # Each hole with the top and the height of its column.
    parts: list[list[tuple[HoleAnalysis, float, float]]]
    columns: int
    up: list[tuple[float, str]]
    zero: float


def index_graph(holes: Sequence[HoleAnalysis]) -> IndexGraph:
    """How hard each hole plays, set against its stroke index."""
    low = min(0, *map(over_par, holes))
    up = ticks(low, max(0, low + 0.1, *map(over_par, holes)), 5)

    def y(strokes: float) -> float:
        return 100 * (up[-1] - strokes) / (up[-1] - up[0])

    columns = [
        (hole, y(max(over_par(hole), 0)), abs(y(over_par(hole)) - y(0)))
        for hole in sorted(holes, key=lambda hole: hole.index)
    ]
    room = _MOST_COLUMNS if len(holes) < 100 else _MOST_WITH_THREE_DIGITS
    size = ceil(len(holes) / ceil(len(holes) / room))
    places = len(f"{up[1] - up[0]:g}".partition(".")[2])
    return IndexGraph(
        parts=[columns[i : i + size] for i in range(0, len(columns), size)],
        columns=size,
        up=[(y(tick), signed(tick, places) if tick else "par") for tick in up],
        zero=y(0),
    )


def _round_step(span: float, most: int) -> float:
    """The least of 1, 2, 5, 10, 20, … (or their tenths) that covers `span` in `most` steps."""
    steps = (unit * 10.0**power for power in count(floor(log10(span / most))) for unit in (1, 2, 5))
    return next(step for step in steps if step * most >= span * (1 - 1e-9))


def ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers at even steps, from `low` or below to `high` or above."""
    step = _round_step(high - low, most)
    return [n * step for n in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]
