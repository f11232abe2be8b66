"""Outlines: a patch of squares as a rounded shape, in SVG path data.

The outline crosses the line between the centres of two neighbouring squares near its middle, so
each square's centre, and most of the square, stays on its own side.
"""

from golfc.rules.geometry import Edge, Grid, Point, Square

# A square's side in the drawing. Large enough that whole numbers are smooth.
SIDE = 40
# How far, in squares, an outline may stray from the side that it follows.
_STRAY = 0.13
# A loop this short is one or two squares, which easing would only shrink.
_SMALL_LOOP = 6
_PULL = 0.39


def rounded_path(grid: Grid, squares: set[Square]) -> str:
    return "".join(_curve(_eased(loop)) for loop in grid.outlines(squares))


def _eased(loop: list[Edge]) -> list[Point]:
    """The middle of each side, moved across it towards its neighbours."""
    middles = [start + way / 2 for start, way in loop]
    if len(loop) <= _SMALL_LOOP:
        return middles
    points = []
    for i, (_, way) in enumerate(loop):
        across = 1j * way / abs(way)
        pull = (((middles[i - 1] + middles[(i + 1) % len(loop)]) / 2 - middles[i]) / across).real
        points.append(middles[i] + across * max(-_STRAY, min(_STRAY, pull / 2)))
    return points


def _curve(points: list[Point]) -> str:
    """A closed curve through the points, with each straight run as one line."""
    at = [complex(round(point.real * SIDE), round(point.imag * SIDE)) for point in points]
    ahead = [at[(i + 1) % len(at)] - at[i - 1] for i in range(len(at))]
    parts, run = [f"M{pair(at[0])}"], 0j
    for i, start in enumerate(at):
        j = (i + 1) % len(at)
        step = at[j] - start
        if (ahead[i] / step).imag == 0 == (ahead[j] / step).imag:
            run += step
            continue
        if run:
            parts.append(f"l{pair(run)}")
            run = 0j
        leave, arrive = (way / abs(way) * abs(step) * _PULL for way in (ahead[i], ahead[j]))
        parts.append(f"c{pair(leave)} {pair(step - arrive)} {pair(step)}")
    return "".join(parts).replace(" -", "-") + "z"


def pair(point: Point) -> str:
    return f"{round(point.real)} {round(point.imag)}"
