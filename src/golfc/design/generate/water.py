"""The sea, lakes, ponds and streams."""

from heapq import heappop, heappush

import numpy as np

from golfc.analysis.board.arrays import Floats, Mask
from golfc.design.generate.land import Corridor, Land
from golfc.design.generate.masks import (
    SIDES,
    Shape,
    Whole,
    distances,
    from_edge,
    grown,
    mask_of,
    noise,
    oval,
    peak,
    smoothed,
    squares_of,
    without_specks,
)
from golfc.design.generate.palette import FAIRWAY, GREEN, WATER
from golfc.design.generate.random_source import RandomSource
from golfc.rules.geometry import Square


def coast(shape: Shape, random: RandomSource) -> Floats:
    """How far inland each square is, from a sea that bites into one side and one corner."""
    rows, columns = np.indices(shape, np.float64)
    rows = rows[::-1] if random.chance(0.5) else rows
    columns = columns[:, ::-1] if random.chance(0.5) else columns
    bay = np.maximum(1 - columns / (shape[1] * 0.45), 0)
    inland: Floats = rows + 0.9 - 4 * noise(shape, 6, random) - bay * bay * shape[0] * 0.25
    return inland


def flood(land: Land, mask: Mask, least: int = 5) -> None:
    free = land.open_ground
    land.paint(without_specks(smoothed(mask & free) & free, least), WATER)


def dig_pond(land: Land, hole: Corridor, carries: bool, random: RandomSource) -> None:
    """The water that a hole is built round, if it is."""
    corner, turn = hole.corner
    side = 1 if turn > 0 else -1
    feature = hole.plan.feature
    if feature == "carry" and carries and hole.length >= 9:
        along = hole.length - random.between(4.6, 5.2)
        right, long, wide = side * random.between(0.8, 1.8), 1.8, 4.0
    elif feature == "cape":
        along, right, long, wide = corner, side * 3.4, random.between(4.5, 6), 2.9
    elif feature in ("moat", "carry"):
        spare = land.spare()
        side = max((1, -1), key=lambda s: _room(land, spare, hole.point(hole.length, s * 4)))
        along, right, long, wide = hole.length - 0.5, side * 3.0, 4.4, 2.7
    else:
        return
    inside = oval(land.shape, hole.point(along, right), hole.heading(along), long, wide)
    pond = (inside < 0.85 + 0.35 * noise(land.shape, 3, random)) & ~land.others(hole)
    pond &= from_edge(land.shape) > 0
    across = feature == "carry" and carries
    flood(land, pond if across else pond & ((hole.off > 0.9) | (hole.along >= hole.length)))


def _room(land: Land, spare: Floats, point: Floats) -> int:
    return int(((distances(land.shape, point) < 3.5) & (spare > 0.5)).sum())


def fill_lake(land: Land, random: RandomSource) -> None:
    """In the largest space that the holes leave, with a shore that follows their edges."""
    spare = land.spare()
    away = ~grown(grown(grown(land.where(WATER))))
    depth = np.where(away, np.minimum(spare, from_edge(land.shape) * 0.6 + 0.6), 0)
    centre = peak(depth)
    if depth[centre] < 1.8:
        return
    radius = min(float(depth[centre]) * 1.5 + 2, 5 + min(land.shape) / 10)
    # Pools that overlap make bays and headlands.
    lake = distances(land.shape, centre) < radius * 0.5
    for _ in range(5):
        pool = np.array(centre) + random.many(2, -0.6, 0.6) * radius
        lake |= distances(land.shape, pool) < radius * random.between(0.35, 0.55)
    lake &= spare > noise(land.shape, 3, random) * 2.2 - 0.3
    flood(land, lake, least=9)


def run_stream(land: Land, to_the_sea: bool, random: RandomSource) -> None:
    """From edge to edge, through any lake on its way, and between the holes where it can."""
    height, width = land.shape
    cost = (8 + 200 * _cubed(noise(land.shape, 3, random))).astype(np.int64)
    cost += 90 * land.where(FAIRWAY) + 30 * (land.spare() < 0.6)
    cost += 80 * (from_edge(land.shape) < 3)
    cost[land.where(WATER)] = 4
    cost[grown(land.where(GREEN)) | land.teeing] = 100_000
    down = random.between(0.2, 0.8)
    if to_the_sea or random.chance(0.6 if width > height else 0.4):
        ends = (0, int(width * down)), (height - 1, int(width * random.between(0.2, 0.8)))
    else:
        ends = (int(height * down), 0), (int(height * random.between(0.2, 0.8)), width - 1)
    banks = [_bank(land, cost, end) for end in ends]
    land.paint(mask_of(land.shape, _cheapest(cost, *banks)) & land.open_ground, WATER)


def _cubed(field: Floats) -> Floats:
    return field * field * field


def _bank(land: Land, cost: Whole, near: Square) -> Square:
    """A square on the edge, near this one, that is clear of greens and tees."""
    edge = squares_of((from_edge(land.shape) == 0) & ~grown(grown(cost >= 100_000)))
    return min(edge, key=lambda s: abs(s[0] - near[0]) + abs(s[1] - near[1]), default=near)


def _cheapest(cost: Whole, start: Square, end: Square) -> list[Square]:
    """Running straight costs more the longer it goes on, so that the way winds."""
    costs: list[list[int]] = cost.tolist()
    came: dict[Square, Square] = {}
    waiting = [(0, start, start, 0)]
    while end not in came:
        spent, square, before, straight = heappop(waiting)
        if square in came:
            continue
        came[square] = before
        for down, across in SIDES:
            row, column = near = square[0] + down, square[1] + across
            if 0 <= row < len(costs) and 0 <= column < len(costs[0]) and near not in came:
                run = straight + 1 if (square[0] - down, square[1] - across) == before else 0
                heappush(waiting, (spent + costs[row][column] + 9 * run, near, square, run))
    way = [end]
    while way[-1] != start:
        way.append(came[way[-1]])
    return way
