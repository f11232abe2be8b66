"""Greens, fairways and bunkers."""

import numpy as np

from golfc.analysis.board.arrays import Mask
from golfc.design.generate.land import Corridor, Land
from golfc.design.generate.masks import (
    SIDES,
    distances,
    grown,
    mask_of,
    noise,
    oval,
    patches,
    smoothed,
    squares_of,
    without_specks,
)
from golfc.design.generate.palette import FAIRWAY, GREEN, ROUGH, SAND, WATER
from golfc.design.generate.random_source import RandomSource
from golfc.design.generate.request import Difficulty

# From small to large, each five squares across with its cup in the middle.
_GREENS = (
    "..... .ggg. .ggg. .gg.. .....",
    "..... .ggg. .ggg. .ggg. .....",
    "..... .ggg. .gggg .gggg .....",
    "..... .gg.. .ggg. .gggg ..ggg",
    "..... ..gg. .gggg .gggg ..gg.",
    "..... .ggg. ggggg ggggg ..gg.",
    "..... .ggg. ggggg ggggg .ggg.",
    "..gg. .gggg ggggg gggg. .gg..",
)
# Round a green: how far past the cup, and how far to the right.
_GUARDS = ((-1.6, 2.0), (-1.6, -2.0), (0.4, 2.6), (0.4, -2.6), (2.4, 0.8), (2.4, -0.8))


def lay_green(land: Land, hole: Corridor, level: Difficulty, random: RandomSource) -> None:
    choices = _GREENS[:3] if hole.length < 8 else _GREENS[level.greens]
    drawn = np.array([[square == "g" for square in row] for row in random.pick(choices).split()])
    drawn = np.rot90(drawn.T if random.chance(0.5) else drawn, random.pick(range(4)))
    row, column = hole.cup
    green = mask_of(land.shape, [(row + r - 2, column + c - 2) for r, c in squares_of(drawn)])
    hole.green = green & ~grown(land.where(GREEN)) & (distances(land.shape, hole.tee) > 1.5)
    land.paint(hole.green, GREEN)


def lay_fairway(land: Land, hole: Corridor, half_width: float, random: RandomSource) -> None:
    """It swells where a drive lands, and is pinched before the green."""
    hole.width = half_width * (0.85 if hole.plan.feature == "avenue" else 1)
    part = hole.along / hole.length
    landing = np.maximum(1 - np.abs(part - 0.5) * 3.5, 0)
    width = hole.width * (0.62 + 0.36 * landing + 0.5 * noise(land.shape, 4, random))
    start = min(hole.length * 0.45, 4.5) if hole.plan.par <= 3 else 2.0
    short = np.maximum(start + 1 - hole.along, 0) * 0.8
    fairway = (hole.off * hole.off + short * short <= width * width) & (part < 1)
    apron = grown(hole.green, SIDES) & (part < 1) & (hole.off < 2.3)
    fairway = smoothed(fairway | apron | hole.green) | (hole.off < 0.75) & (hole.along > start)
    clear = distances(land.shape, hole.tee) > 1.5
    hole.fairway = without_specks(fairway & land.where(ROUGH) & clear, 3)
    land.paint(hole.fairway, FAIRWAY)


def guard_green(land: Land, hole: Corridor, level: Difficulty, random: RandomSource) -> None:
    """Bunkers hug the green, and leave its front open."""
    front, back = random.shuffled(_GUARDS[:2]), random.shuffled(_GUARDS[2:])
    wanted = 1 + random.chance(level.bunkers) + random.chance(level.bunkers - 0.4)
    wanted = 4 if hole.plan.feature == "ring" else wanted
    beside = grown(hole.green)
    mouth = (hole.off < 0.9) & (hole.along < hole.length)
    for past, right in [front[0], *back[:2], front[1], *back[2:]]:
        reach = distances(land.shape, hole.point(hole.length + past, right))
        free = beside & ~mouth & land.open_ground & ~grown(land.where(SAND))
        if wanted and _dig(land, free & (reach < random.between(1.5, 2.1))):
            wanted -= 1


def bunker_fairway(
    land: Land, hole: Corridor, level: Difficulty, drive: float, random: RandomSource
) -> None:
    """At the corner, and on alternate sides wherever a full stroke comes down."""
    corner, turn = hole.corner
    side = -1 if turn > 0 else 1
    if hole.plan.feature == "cross":
        along = hole.length * random.between(0.55, 0.68)
        _bunker(land, hole, along, random.pick((-0.7, 0.7)), 1.0, 2.1)
    if hole.plan.par <= 3 or hole.plan.feature == "avenue":
        return
    stride = max(drive, 6)
    for strokes in (0, -1, 1, 2, -2):
        along = corner + stride * strokes + random.between(-1, 1)
        if 5 < along < hole.length - 5 and random.chance(level.bunkers * (0.7 if strokes else 1.2)):
            right = (hole.width + 0.3) * (-side if strokes % 2 else side)
            _bunker(land, hole, along, right, random.between(1.4, 2.2), 1.05)


def _bunker(
    land: Land, hole: Corridor, along: float, right: float, long: float, wide: float
) -> None:
    inside = oval(land.shape, hole.point(along, right), hole.heading(along), long, wide) <= 1
    _dig(land, inside & land.open_ground & ~grown(land.where(SAND, WATER)) & ~land.others(hole))


def _dig(land: Land, mask: Mask) -> bool:
    largest = max(patches(without_specks(mask, 2)), key=len, default=[])
    land.paint(mask_of(land.shape, largest), SAND)
    return bool(largest)
