"""Routing: lays holes end to end, each teeing off near the last green and crossing none."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from golfc.analysis.board.arrays import Floats, Mask
from golfc.design.generate.masks import Integers, distances, from_edge, grown, norm, square_at
from golfc.design.generate.random_source import RandomSource
from golfc.rules.geometry import Grid

# How far a hole strays from the straight line, as a share of its length: least and most.
BENDS = {"drift": (0.0, 0.07), "sweep": (0.1, 0.17), "dogleg": (0.2, 0.33), "snake": (0.07, 0.11)}
_BEAM = 20
_SHAPES = 160
_ROOM_FOR_A_TEE = 3.4
_KEPT = 4
# Clearance is kept in tenths of a square, and beyond this many squares it makes no difference.
_FAR = 12
_WALK = (4.0, 7.0)
# How far a hole on a page may run to one side, for each square forward.
_SLANT = 0.4


@dataclass(frozen=True)
class Plot:
    # Where holes may not go, such as the sea.
    barred: Mask
    # The least distance between the middles of two fairways.
    gap: float
    # Whether a ball can be hit diagonally.
    diagonals: bool
    # With room to spare, holes spread out. Otherwise they keep close, to leave room for the rest.
    roomy: bool = False


@dataclass(frozen=True)
class _Routing:
    lines: tuple[Floats, ...]
    # How far each square is from the holes so far, and from the edge.
    clearance: Integers


def route(
    plot: Plot,
    holes: Sequence[tuple[float, str]],
    random: RandomSource,
    placed: Callable[[int], None],
) -> list[Floats] | None:
    """The line of each hole, given its length and bend, or None if they will not all fit.

    A beam search, which keeps the layouts that leave most room and can still end near the first
    tee. `placed` is told how many holes it has got to.
    """
    edge = np.minimum(from_edge(plot.barred.shape) + plot.gap - 2.4, _FAR)
    shut = plot.barred | (from_edge(edge.shape) == 0)
    beam = [_Routing((), np.where(shut, 0, (edge * 10).astype(np.int64)))]
    for at, (length, bend) in enumerate(holes):
        to_come = sum(int(length) for length, _ in holes[at + 1 :])
        shapes = _shapes(length, bend, plot.diagonals, random)
        choices = ((layout, _lines(plot, layout, shapes, length, random)) for layout in beam)
        # Dead ends are passed over, and take no place in the beam.
        alive = islice((choice for choice in choices if choice[1]), _BEAM)
        longer = [_with(layout, line) for layout, lines in alive for line in lines]
        longer.sort(key=lambda layout: -_merit(plot, layout, to_come))
        beam = _diverse(longer)
        if not beam:
            return None
        placed(at + 1)
    return list(beam[0].lines)


def route_page(plot: Plot, length: float, bend: str, random: RandomSource) -> Floats | None:
    """The line of a hole that has a page to itself, up the page and near its middle."""
    shape = plot.barred.shape
    # A page that is wider than it is tall is played from the left.
    forward = np.array([-1.0, 0.0] if shape[0] >= shape[1] else [0.0, 1.0])
    sideways = random.many(_SHAPES, -_SLANT, _SLANT)[:, None] * forward[::-1]
    headings = (forward + sideways) / norm(np.ones(1), sideways[:, :1] + sideways[:, 1:])
    shut = grown(grown(plot.barred)) | (from_edge(shape) < 2)
    for line in _shapes(length, bend, plot.diagonals, random, headings):
        middle = (np.array(shape) - 1 - line.min(axis=0) - line.max(axis=0)) / 2
        line = line + np.floor(middle + 0.5 + random.many(2, -1, 1) * np.abs(forward[::-1]))
        squares = [square_at(point) for point in line]
        if all(square in Grid(*shape) and not shut[square] for square in squares):
            return np.asarray(line)
    return None


def _diverse(layouts: list[_Routing]) -> list[_Routing]:
    """In the same order, but with the best that end in each neighbourhood first."""
    ends: Counter[tuple[int, int]] = Counter()
    ranked = []
    for layout in layouts:
        row, column = square_at(layout.lines[-1][-1])
        ends[end := (row // 4, column // 4)] += 1
        ranked.append((ends[end] > 2, layout))
    return [layout for _, layout in sorted(ranked, key=lambda pair: pair[0])]


def _merit(plot: Plot, layout: _Routing, to_come: int) -> int:
    first, last = square_at(layout.lines[0][0]), square_at(layout.lines[-1][-1])
    astray = max(Grid(*plot.barred.shape).distance(first, last) - _WALK[1] - to_come * 0.5, 0)
    room = layout.clearance - int(plot.gap * 10) + 10
    if plot.roomy or not to_come:
        # In the end it is best to have used the whole board.
        unused = int(np.maximum(room - 20, 0).sum())
        return -unused // 2 - int(astray * (300 if plot.roomy else 100))
    return int(np.clip(room, 0, 25).sum()) - int(astray * 100)


def _with(layout: _Routing, line: Floats) -> _Routing:
    clearance = layout.clearance.copy()
    low = np.maximum(line.min(axis=0).astype(np.int64) - _FAR, 0)
    high = np.minimum(line.max(axis=0).astype(np.int64) + _FAR, clearance.shape)
    down = np.arange(low[0], high[0]) - line[:, :1]
    across = np.arange(low[1], high[1]) - line[:, 1:]
    squared = (down * down)[:, :, None] + (across * across)[:, None, :]
    # A green needs more room than a fairway, and a tee less.
    near = np.minimum(np.sqrt(squared[1:].min(axis=0)), np.sqrt(squared[-1]) - 0.6)
    near = np.minimum(near, np.sqrt(squared[0]) + 0.5)
    window = clearance[low[0] : high[0], low[1] : high[1]]
    np.minimum(window, (near * 10).astype(np.int64), out=window)
    return _Routing((*layout.lines, line), clearance)


def _lines(
    plot: Plot, layout: _Routing, shapes: Floats, length: float, random: RandomSource
) -> list[Floats]:
    """A few lines for the next hole that keep clear of the others."""
    along = np.arange(shapes.shape[1]) * (length / (shapes.shape[1] - 1))
    needed = (np.minimum(_ROOM_FOR_A_TEE + along * 0.55, plot.gap) * 10).astype(np.int64)
    needed[-1] = int(plot.gap * 10) + 6
    tees = _tees(layout, int(needed[0]), random)
    steps = np.floor(shapes + 0.5).astype(np.int64)
    # Most fail at the green, so that is tried first.
    tee, shape = np.nonzero(_clearance(layout, tees[:, None] + steps[:, -1]) >= needed[-1])
    clearance = _clearance(layout, tees[tee, None] + steps[shape])
    fitting = np.flatnonzero((clearance >= needed).all(axis=1))
    # The snuggest leave most room, and chance keeps them from being all alike.
    looseness = clearance[fitting].sum(axis=1) * random.many(len(fitting), 1, 1.3)
    looseness *= -1 if plot.roomy else 1
    chosen: dict[tuple[int, ...], Floats] = {}
    for at in fitting[np.argsort(looseness, kind="stable")[: 60 if layout.lines else 600]]:
        end = (tees[tee[at]] + steps[shape[at], -1]) // 3
        chosen.setdefault(tuple(end.tolist()), shapes[shape[at]] + tees[tee[at]])
        if len(chosen) == (_KEPT if layout.lines else _BEAM * 2):
            break
    return list(chosen.values())


def _tees(layout: _Routing, room: int, random: RandomSource) -> Integers:
    """Some squares to try: a short walk from the last green, or anywhere for the first hole."""
    shape = layout.clearance.shape
    free = layout.clearance >= room
    if layout.lines:
        walk = distances(shape, square_at(layout.lines[-1][-1]))
        free &= (walk >= _WALK[0]) & (walk <= _WALK[1])
    squares = np.argwhere(free).astype(np.int64)
    order = np.argsort(random.many(len(squares)), kind="stable")
    return squares[order[: 24 if layout.lines else 60]]


def _clearance(layout: _Routing, squares: Integers) -> Integers:
    """Off the board counts as its edge, where there is none."""
    height, width = layout.clearance.shape
    rows, columns = squares[..., 0].clip(0, height - 1), squares[..., 1].clip(0, width - 1)
    found: Integers = layout.clearance[rows, columns]
    return found


def _shapes(
    length: float, bend: str, diagonals: bool, random: RandomSource, headings: Floats | None = None
) -> Floats:
    """Lines from (0, 0), each ending on a square, that play about this long."""
    steps = max(int(length / 3) * 2, 4)
    part = np.arange(steps + 1) / steps
    if bend == "snake":
        profile = (part * (1 - part) * (1 - 2 * part) * 10.4)[None, :]
    elif bend == "dogleg":
        corner = random.many(_SHAPES, 0.45, 0.65)[:, None]
        profile = np.minimum(part / corner, (1 - part) / (1 - corner))
        profile = np.minimum(profile, 0.45 + profile * 0.48)
    else:
        profile = (part * (1 - part) * 4)[None, :]
    stray = random.many(_SHAPES, *BENDS[bend]) * np.where(random.many(_SHAPES) < 0.5, -1, 1)
    heading = (_headings(random) if headings is None else headings)[:, None, :]
    aside = heading[..., ::-1] * np.array([1, -1])
    lines = heading * part[None, :, None] + aside * (profile * stray[:, None])[..., None]
    middle, end = lines[:, steps // 2], lines[:, -1]
    # Play cuts some of the corner.
    round_about = _played(middle, diagonals) + _played(end - middle, diagonals)
    lines *= (2 * length / (round_about + _played(end, diagonals)))[:, None, None]
    shift = np.floor(lines[:, -1] + 0.5) - lines[:, -1]
    placed: Floats = lines + shift[:, None, :] * part[None, :, None]
    return placed


def _played(steps: Floats, diagonals: bool) -> Floats:
    down, across = np.abs(steps[:, 0]), np.abs(steps[:, 1])
    played: Floats = np.maximum(down, across) + np.minimum(down, across) * (0.2 if diagonals else 1)
    return played


def _headings(random: RandomSource) -> Floats:
    """Of length 1, and more often along the grid than across it."""
    down, across = random.many(_SHAPES, -1, 1), random.many(_SHAPES, -1, 1)
    down, across = down * np.abs(down), across * np.abs(across)
    return np.stack([down, across], axis=1) / (norm(down, across) + 1e-12)[:, None]
