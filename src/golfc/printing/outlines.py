"""Turns a patch of squares into a rounded shape, as SVG path data.

The outline crosses the line between the centres of two neighbouring squares near its middle, so
each square's centre, and most of the square, stays on its own side.
"""

from collections.abc import Collection, Iterator

from golfc.rules.geometry import Square

# A square's side in the drawing. Large enough that whole numbers are smooth.
SIDE = 40
# How far, in squares, an outline may stray from the side that it follows.
_STRAY = 0.13
# A loop this short is one or two squares, which easing would only shrink.
_SMALL_LOOP = 6
_PULL = 0.39

Point = tuple[float, float]
# A side of a square, walked with the square on the right: its first corner, and its direction.
_Side = tuple[int, int, int, int]


def rounded_path(squares: Collection[Square]) -> str:
    return "".join(_curve(_eased(loop)) for loop in _loops(squares))


def _loops(squares: Collection[Square]) -> Iterator[list[_Side]]:
    sides: dict[_Side, None] = {}
    for y, x in sorted(squares):
        for neighbour, side in (
            ((y - 1, x), (x, y, 1, 0)),
            ((y, x + 1), (x + 1, y, 0, 1)),
            ((y + 1, x), (x + 1, y + 1, -1, 0)),
            ((y, x - 1), (x, y + 1, 0, -1)),
        ):
            if neighbour not in squares:
                sides[side] = None
    walked: set[_Side] = set()
    for side in sides:
        loop = []
        while side not in walked:
            walked.add(side)
            loop.append(side)
            x, y, dx, dy = side
            # Right first, so that squares that meet only at a corner stay apart.
            turns = ((-dy, dx), (dx, dy), (dy, -dx))
            side = next(way for turn in turns if (way := (x + dx, y + dy, *turn)) in sides)
        if loop:
            yield loop


def _eased(loop: list[_Side]) -> list[Point]:
    """The middle of each side, moved across it towards its neighbours."""
    middles = [(x + dx / 2, y + dy / 2) for x, y, dx, dy in loop]
    if len(loop) <= _SMALL_LOOP:
        return middles
    points = []
    for i, (x, y) in enumerate(middles):
        before, after = middles[i - 1], middles[(i + 1) % len(loop)]
        if loop[i][2]:
            points.append((x, y + _limited((before[1] + after[1]) / 2 - y)))
        else:
            points.append((x + _limited((before[0] + after[0]) / 2 - x), y))
    return points


def _limited(pull: float) -> float:
    return max(-_STRAY, min(_STRAY, pull / 2))


def _curve(points: list[Point]) -> str:
    """A closed curve through the points, with each straight run as one line."""
    at = [(round(x * SIDE), round(y * SIDE)) for x, y in points]
    ahead = [complex(*at[(i + 1) % len(at)]) - complex(*at[i - 1]) for i in range(len(at))]
    parts, run = [f"M{at[0][0]} {at[0][1]}"], 0j
    for i, start in enumerate(at):
        j = (i + 1) % len(at)
        step = complex(*at[j]) - complex(*start)
        if (ahead[i] / step).imag == 0 == (ahead[j] / step).imag:
            run += step
            continue
        if run:
            parts.append(f"l{_pair(run)}")
            run = 0j
        leave, arrive = (way / abs(way) * abs(step) * _PULL for way in (ahead[i], ahead[j]))
        parts.append(f"c{_pair(leave)} {_pair(step - arrive)} {_pair(step)}")
    return "".join(parts).replace(" -", "-") + "z"


def _pair(point: complex) -> str:
    return f"{round(point.real)} {round(point.imag)}"
