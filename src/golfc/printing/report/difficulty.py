"""How hard each hole plays, set against its stroke index."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from golfc.analysis.result import HoleAnalysis
from golfc.describe.numbers import signed
from golfc.printing.report.scales import ticks

# As many columns as a phone can label. A longer course goes on in further charts.
_MOST_COLUMNS = 18
_MOST_WITH_THREE_DIGITS = 12
_TIE = 1e-7


@dataclass(frozen=True)
class Column:
    hole: HoleAnalysis
    over_par: float
    # Percentages of the chart's height, from the top.
    top: float
    height: float
    misplaced: bool


@dataclass(frozen=True)
class Difficulty:
    """`charts` hold the holes in the order of their indexes, at most `columns` in each."""

    stated: bool
    charts: list[list[Column]]
    columns: int
    up: list[tuple[float, str]]
    zero: float
    hardest: list[HoleAnalysis]
    easiest: list[HoleAnalysis]
    misplaced: list[HoleAnalysis]


def difficulty(holes: Sequence[HoleAnalysis], *, stated: bool) -> Difficulty:
    ordered = sorted(holes, key=lambda hole: hole.index)
    most, least = max(map(_over_par, holes)), min(map(_over_par, holes))
    low = min(least, 0)
    up = ticks(low, max(most, 0, low + 0.1), 5)

    def y(over_par: float) -> float:
        return 100 * (up[-1] - over_par) / (up[-1] - up[0])

    columns = []
    for rank, hole in enumerate(ordered):
        over = _over_par(hole)
        misplaced = stated and _is_misplaced(hole, rank, holes)
        columns.append(Column(hole, over, y(max(over, 0)), abs(y(over) - y(0)), misplaced))
    room = _MOST_COLUMNS if len(holes) < 100 else _MOST_WITH_THREE_DIGITS
    size = ceil(len(holes) / ceil(len(holes) / room))
    places = len(f"{up[1] - up[0]:g}".partition(".")[2])
    return Difficulty(
        stated=stated,
        charts=[columns[i : i + size] for i in range(0, len(columns), size)],
        columns=size,
        up=[(y(tick), signed(tick, places) if tick else "par") for tick in up],
        zero=y(0),
        hardest=[hole for hole in holes if _over_par(hole) >= most - _TIE],
        easiest=[hole for hole in holes if _over_par(hole) <= least + _TIE],
        misplaced=[column.hole for column in columns if column.misplaced],
    )


def _over_par(hole: HoleAnalysis) -> float:
    return hole.mean - hole.par


def _is_misplaced(hole: HoleAnalysis, rank: int, holes: Sequence[HoleAnalysis]) -> bool:
    """Whether its index is over a third of the course from any place that its average earns."""
    if hole.index == hole.derived_index:
        return False
    harder = sum(_over_par(other) > _over_par(hole) + _TIE for other in holes)
    as_hard = sum(_over_par(other) >= _over_par(hole) - _TIE for other in holes)
    return max(harder - rank, rank - (as_hard - 1)) > len(holes) / 3
