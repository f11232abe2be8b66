"""Round numbers for the axes of charts."""

from itertools import count
from math import ceil, floor, log10


def round_step(span: float, most: int) -> float:
    """The least of 1, 2, 5, 10, 20, … (or their tenths) that covers `span` in `most` steps."""
    steps = (unit * 10.0**power for power in count(floor(log10(span / most))) for unit in (1, 2, 5))
    return next(step for step in steps if step * most >= span * (1 - 1e-9))


def ticks(low: float, high: float, most: int) -> list[float]:
    """Round numbers at even steps, from `low` or below to `high` or above."""
    step = round_step(high - low, most)
    return [n * step for n in range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)]
