"""Turns the lines of the holes into a golf course: turf first, then water, sand and woods."""

from dataclasses import dataclass

import numpy as np

from golfc.analysis.board.arrays import Floats, Mask
from golfc.design.generate import turf, water
from golfc.design.generate.calibration import Calibration
from golfc.design.generate.land import Corridor, Land
from golfc.design.generate.masks import (
    SIDES,
    distances,
    from_edge,
    grown,
    mask_of,
    neighbours,
    noise,
    oval,
    patches,
    squares_of,
    without_specks,
)
from golfc.design.generate.palette import EXTRA, FAIRWAY, GREEN, ROUGH, SAND, TREES, WATER, Palette
from golfc.design.generate.random_source import RandomSource
from golfc.design.generate.request import Country, Difficulty


@dataclass(frozen=True)
class Setting:
    palette: Palette
    calibration: Calibration
    level: Difficulty
    country: Country

    @property
    def scale(self) -> float:
        """Long hitters need wider fairways."""
        return min(max(self.calibration.drive / 9, 1), 1.5)


def landscape(
    holes: list[Corridor], inland: Floats, setting: Setting, random: RandomSource
) -> Land:
    """`inland` is how far each square is from the sea."""
    land = Land(inland.shape, holes)
    for hole in holes:
        turf.lay_green(land, hole, setting.level, random)
    for hole in holes:
        turf.lay_fairway(land, hole, setting.level.fairway * setting.scale, random)
    if setting.palette.has(WATER):
        _add_water(land, inland, setting, random)
    if setting.palette.has(SAND):
        beach = (inland < 1.3) & land.where(ROUGH) & ~land.teeing & grown(land.where(WATER))
        land.paint(without_specks(beach & (noise(land.shape, 7, random) > 0.4), 3), SAND)
        for hole in holes:
            turf.guard_green(land, hole, setting.level, random)
            turf.bunker_fairway(land, hole, setting.level, setting.calibration.drive, random)
    for at, kind in enumerate(setting.palette.extras):
        _add_extra(land, EXTRA + at, kind, random)
    if setting.palette.has(TREES):
        _plant_woods(land, inland, setting, random)
    _fill_clearings(land)
    return land


def _add_water(land: Land, inland: Floats, setting: Setting, random: RandomSource) -> None:
    carries = setting.calibration.carries_water
    water.flood(land, (inland < 0) & land.where(ROUGH), least=2)
    for hole in land.holes:
        water.dig_pond(land, hole, carries, random)
    for _ in range(setting.country.lakes * max(land.squares.size // 1500, 1)):
        water.fill_lake(land, random)
    if carries and (random.chance(setting.country.stream) or not land.where(WATER).any()):
        water.run_stream(land, setting.country.sea, random)
    if not land.where(WATER).any():
        water.fill_lake(land, random)


def _add_extra(land: Land, terrain: int, kind: str, random: RandomSource) -> None:
    """A few patches of a further terrain: slopes on the fairway, anything else beside it."""
    for _ in range(len(land.holes) // 4 + 1):
        spare = land.spare()
        free = land.open_ground & ~grown(land.where(GREEN) | (land.squares >= EXTRA), SIDES)
        if kind in ("slope", "fairway"):
            places = free & (spare < 0) & (spare > -1)
        else:
            free &= land.where(ROUGH)
            places = free & (spare > 0.3) & (spare < 1.6)
            shore = places & grown(land.where(WATER))
            places = shore if kind == "marsh" and shore.any() else places
        places = places if places.any() else free & (spare < 1.6)
        if places.any():
            centre = np.array(random.pick(squares_of(places))) + random.many(2, -0.5, 0.5)
            radius = 1.2 if kind == "slope" else 1.9
            patch = free & (distances(land.shape, centre) < radius)
            land.paint(mask_of(land.shape, max(patches(patch), key=len)), terrain)


def _plant_woods(land: Land, inland: Floats, setting: Setting, random: RandomSource) -> None:
    """Woods come up to the holes in some parts, and stand back from them in others."""
    spare = land.spare()
    # With no rough to edge the fairways, only trees can show where a hole goes.
    share = setting.country.woods + (0 if setting.palette.has(ROUGH) else 0.4)
    wooded = noise(land.shape, 8, random) * 0.75 + noise(land.shape, 3, random) * 0.25
    wooded -= np.maximum(2 - from_edge(land.shape), 0) * 0.07
    wooded += np.maximum(9 - inland, 0) * 0.06
    setback = setting.level.elbow_room + np.maximum(wooded - 0.27 - share * 0.5, 0) * 22
    copses = noise(land.shape, 2.5, random) > 0.86 - share * 0.3
    woods = (spare > setback) | copses & (spare > setting.level.elbow_room + 0.2)
    for hole in land.holes:
        woods |= _own_trees(land, hole) & (spare > setting.level.elbow_room - 0.3)
    free = land.where(ROUGH) & ~land.teeing & ~_walks(land) & ~grown(land.where(GREEN))
    woods &= free & ~grown(land.where(WATER), SIDES) | free & (spare > 3)
    woods |= free & (neighbours(woods, SIDES, beyond=True) >= 3)
    land.paint(without_specks(woods, 2, SIDES), TREES)


def _own_trees(land: Land, hole: Corridor) -> Mask:
    """Down both sides of an avenue, and in the crook of a dogleg."""
    if hole.plan.feature == "avenue":
        return (hole.off < hole.width + 2.6) & (hole.along > 2)
    corner, turn = hole.corner
    if abs(turn) < 2.5:
        return np.zeros(land.shape, bool)
    crook = hole.point(corner, 4 if turn > 0 else -4)
    return oval(land.shape, crook, hole.heading(corner), 4.5, 3) < 1


def _walks(land: Land) -> Mask:
    """From each green to the next tee."""
    walks = np.zeros(land.shape, bool)
    for last, hole in zip(land.holes, land.holes[1:], strict=False):
        walks |= distances(land.shape, (last.line[-1] + hole.line[0] * 2) / 3) < 1.3
    return walks


def _fill_clearings(land: Land) -> None:
    """Ground that is shut in would be a trap, so it becomes whatever shuts it in."""
    played = land.where(GREEN, FAIRWAY) | land.teeing
    for patch in list(patches(~land.where(TREES, WATER))):
        mask = mask_of(land.shape, patch)
        shore = grown(mask, SIDES) & land.where(WATER)
        if not (mask & played).any() and (len(patch) < 12 or not shore.any()):
            wooded = (grown(mask, SIDES) & land.where(TREES)).any()
            land.paint(mask, TREES if wooded else WATER)
