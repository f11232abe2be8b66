"""Landscaping: turns the lines of the holes into a course, with turf, water, sand and woods."""

from dataclasses import dataclass
from heapq import heappop, heappush

import numpy as np

from golfc.analysis.board.arrays import Floats, Mask
from golfc.design.generate.calibration import Calibration
from golfc.design.generate.land import Corridor, Land
from golfc.design.generate.masks import (
    SIDES,
    Integers,
    Shape,
    grown,
    mask_of,
    neighbours,
    noise,
    patches,
    smoothed,
    squares_of,
    without_specks,
)
from golfc.design.generate.palette import EXTRA, FAIRWAY, GREEN, ROUGH, SAND, TREES, WATER, Palette
from golfc.design.generate.random_source import RandomSource
from golfc.design.generate.request import Country, Difficulty
from golfc.rules.geometry import Square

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


@dataclass(frozen=True)
class Setting:
    palette: Palette
    calibration: Calibration
    level: Difficulty
    country: Country
    pages: bool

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
        _lay_green(land, hole, setting.level, random)
    for hole in holes:
        _lay_fairway(land, hole, setting.level.fairway * setting.scale, random)
    if setting.palette.has(WATER):
        _add_water(land, inland, setting, random)
    if setting.palette.has(SAND):
        beach = (inland < 1.3) & land.where(ROUGH) & ~land.teeing & grown(land.where(WATER))
        land.paint(without_specks(beach & (noise(land.shape, 7, random) > 0.4), 3), SAND)
        for hole in holes:
            _guard_green(land, hole, setting.level, random)
            _bunker_fairway(land, hole, setting, random)
    extras = list(enumerate(setting.palette.extras))
    if setting.pages and len(extras) > 2:
        # Odd and even pages share them out.
        extras = extras[holes[0].plan.number % 2 :: 2]
    for at, kind in extras:
        _add_extra(land, EXTRA + at, kind, random)
    if setting.palette.has(TREES):
        _plant_woods(land, inland, setting, random)
    _fill_clearings(land)
    return land


def _add_water(land: Land, inland: Floats, setting: Setting, random: RandomSource) -> None:
    carries = setting.calibration.carries_water
    _flood(land, (inland < 0) & land.where(ROUGH), least=2)
    for hole in land.holes:
        _dig_pond(land, hole, carries, random)
    # The first page has water as a board does, so that no course is without any.
    if setting.pages and land.holes[0].plan.number > 1:
        _water_a_page(land, setting, random)
        return
    for _ in range(setting.country.lakes * max(land.squares.size // 1500, 1)):
        _fill_lake(land, random)
    if carries and (random.chance(setting.country.stream) or not land.where(WATER).any()):
        _run_stream(land, setting.country.sea, random)
    if not land.where(WATER).any():
        _fill_lake(land, random)


def _water_a_page(land: Land, setting: Setting, random: RandomSource) -> None:
    """A page has only its share of the country's lakes and streams."""
    if random.chance(setting.country.lakes / 4):
        _fill_lake(land, random)
    if setting.calibration.carries_water and random.chance(setting.country.stream / 2):
        _run_stream(land, False, random)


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
            patch = free & (land.distances(centre) < radius)
            land.paint(mask_of(land.shape, max(patches(patch), key=len)), terrain)


def _plant_woods(land: Land, inland: Floats, setting: Setting, random: RandomSource) -> None:
    """Woods come up to the holes in some parts, and stand back from them in others."""
    spare = land.spare()
    # With no rough to edge the fairways, only trees can show where a hole goes.
    share = setting.country.woods + (0 if setting.palette.has(ROUGH) else 0.4)
    wooded = noise(land.shape, 8, random) * 0.75 + noise(land.shape, 3, random) * 0.25
    wooded -= np.maximum(2 - land.from_edge, 0) * 0.07
    wooded += np.maximum(9 - inland, 0) * 0.06
    margin = setting.level.tree_gap + np.maximum(wooded - 0.27 - share * 0.5, 0) * 22
    copses = noise(land.shape, 2.5, random) > 0.86 - share * 0.3
    woods = (spare > margin) | copses & (spare > setting.level.tree_gap + 0.2)
    if setting.pages:
        # Most of a page is spare, and would be all forest.
        stands = noise(land.shape, 4, random) * 0.8 + noise(land.shape, 2, random) * 0.2
        woods = (stands > 0.72 - share * 0.28) & (spare > setting.level.tree_gap)
    for hole in land.holes:
        woods |= _own_trees(land, hole) & (spare > setting.level.tree_gap - 0.3)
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
    return hole.oval(corner, 4 if turn > 0 else -4, 4.5, 3) < 1


def _walks(land: Land) -> Mask:
    """From each green to the next tee."""
    walks = np.zeros(land.shape, bool)
    for last, hole in zip(land.holes, land.holes[1:], strict=False):
        walks |= land.distances((last.line[-1] + hole.line[0] * 2) / 3) < 1.3
    return walks


def _fill_clearings(land: Land) -> None:
    """Ground that is shut in would be a trap, so it becomes whatever shuts it in."""
    played = land.where(GREEN, FAIRWAY) | land.teeing
    for patch in patches(~land.where(TREES, WATER)):
        mask = mask_of(land.shape, patch)
        shore = grown(mask, SIDES) & land.where(WATER)
        if not (mask & played).any() and (len(patch) < 12 or not shore.any()):
            wooded = (grown(mask, SIDES) & land.where(TREES)).any()
            land.paint(mask, TREES if wooded else WATER)


def _lay_green(land: Land, hole: Corridor, level: Difficulty, random: RandomSource) -> None:
    drawn = _hex_green if land.grid.ways == 6 else _square_green
    green = mask_of(land.shape, drawn(hole, level, random))
    hole.green = green & ~grown(land.where(GREEN)) & (land.distances(hole.tee) > 1.5)
    land.paint(hole.green, GREEN)


def _hex_green(hole: Corridor, level: Difficulty, random: RandomSource) -> list[Square]:
    """The ring round the cup, and those round some of its neighbours."""
    ring = hole.grid.neighbours(hole.cup)
    size = random.pick(range(len(_GREENS))[level.greens])
    first = random.pick(range(len(ring)))
    lobes = (ring + ring)[first : first + (size + 2) // 3]
    return [hole.cup, *ring, *(near for lobe in lobes for near in hole.grid.neighbours(lobe))]


def _square_green(hole: Corridor, level: Difficulty, random: RandomSource) -> list[Square]:
    choices = _GREENS[:3] if hole.length < 8 else _GREENS[level.greens]
    drawn = np.array([[square == "g" for square in row] for row in random.pick(choices).split()])
    drawn = np.rot90(drawn.T if random.chance(0.5) else drawn, random.pick(range(4)))
    row, column = hole.cup
    return [(row + r - 2, column + c - 2) for r, c in squares_of(drawn)]


def _lay_fairway(land: Land, hole: Corridor, half_width: float, random: RandomSource) -> None:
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
    clear = land.distances(hole.tee) > 1.5
    hole.fairway = without_specks(fairway & land.where(ROUGH) & clear, 3)
    land.paint(hole.fairway, FAIRWAY)


def _guard_green(land: Land, hole: Corridor, level: Difficulty, random: RandomSource) -> None:
    """Bunkers hug the green, and leave its front open."""
    front, back = random.shuffled(_GUARDS[:2]), random.shuffled(_GUARDS[2:])
    wanted = 1 + random.chance(level.bunkers) + random.chance(level.bunkers - 0.4)
    wanted = 4 if hole.plan.feature == "ring" else wanted
    beside = grown(hole.green)
    mouth = (hole.off < 0.9) & (hole.along < hole.length)
    for past, right in [front[0], *back[:2], front[1], *back[2:]]:
        reach = land.distances(hole.point(hole.length + past, right))
        free = beside & ~mouth & land.open_ground & ~grown(land.where(SAND))
        if wanted and _dig(land, free & (reach < random.between(1.5, 2.1))):
            wanted -= 1


def _bunker_fairway(land: Land, hole: Corridor, setting: Setting, random: RandomSource) -> None:
    """At the corner, and on alternate sides wherever a full stroke comes down."""
    corner, turn = hole.corner
    side = -1 if turn > 0 else 1
    if hole.plan.feature == "cross":
        along = hole.length * random.between(0.55, 0.68)
        _bunker(land, hole, hole.oval(along, random.pick((-0.7, 0.7)), 1.0, 2.1) <= 1)
    if hole.plan.par <= 3 or hole.plan.feature == "avenue":
        return
    stride, level = max(setting.calibration.drive, 6), setting.level
    for strokes in (0, -1, 1, 2, -2):
        along = corner + stride * strokes + random.between(-1, 1)
        if 5 < along < hole.length - 5 and random.chance(level.bunkers * (0.7 if strokes else 1.2)):
            right = (hole.width + 0.3) * (-side if strokes % 2 else side)
            _bunker(land, hole, hole.oval(along, right, random.between(1.4, 2.2), 1.05) <= 1)


def _bunker(land: Land, hole: Corridor, inside: Mask) -> None:
    _dig(land, inside & land.open_ground & ~grown(land.where(SAND, WATER)) & ~land.others(hole))


def _dig(land: Land, mask: Mask) -> bool:
    largest = max(patches(without_specks(mask, 2)), key=len, default=[])
    land.paint(mask_of(land.shape, largest), SAND)
    return bool(largest)


def coast(shape: Shape, random: RandomSource) -> Floats:
    """How far inland each square is, from a sea that bites into one side and one corner."""
    rows, columns = np.indices(shape, np.float64)
    rows = rows[::-1] if random.chance(0.5) else rows
    columns = columns[:, ::-1] if random.chance(0.5) else columns
    bay = np.maximum(1 - columns / (shape[1] * 0.45), 0)
    inland: Floats = rows + 0.9 - 4 * noise(shape, 6, random) - bay * bay * shape[0] * 0.25
    return inland


def _flood(land: Land, mask: Mask, least: int = 5) -> None:
    free = land.open_ground
    land.paint(without_specks(smoothed(mask & free) & free, least), WATER)


def _dig_pond(land: Land, hole: Corridor, carries: bool, random: RandomSource) -> None:
    """The water that a hole is built round, if it is."""
    corner, turn = hole.corner
    side = 1 if turn > 0 else -1
    feature = hole.plan.feature
    if feature == "carry" and carries and hole.length >= 9:
        along = hole.length - random.between(4.6, 5.2)
        inside = hole.oval(along, side * random.between(0.8, 1.8), 1.8, 4.0)
    elif feature == "cape":
        inside = hole.oval(corner, side * 3.4, random.between(4.5, 6), 2.9)
    elif feature in ("moat", "carry"):
        beside = {s: land.distances(hole.point(hole.length, s * 4)) < 3.5 for s in (1, -1)}
        side = max(beside, key=lambda s: (beside[s] & (land.spare() > 0.5)).sum())
        inside = hole.oval(hole.length - 0.5, side * 3.0, 4.4, 2.7)
    else:
        return
    pond = (inside < 0.85 + 0.35 * noise(land.shape, 3, random)) & ~land.others(hole)
    pond &= land.from_edge > 0
    across = feature == "carry" and carries
    _flood(land, pond if across else pond & ((hole.off > 0.9) | (hole.along >= hole.length)))


def _fill_lake(land: Land, random: RandomSource) -> None:
    """In the largest space that the holes leave, with a shore that follows their edges."""
    spare = land.spare()
    away = ~grown(grown(grown(land.where(WATER))))
    depth = np.where(away, np.minimum(spare, land.from_edge * 0.6 + 0.6), 0)
    centre = divmod(int(depth.argmax()), land.shape[1])
    if depth[centre] < 1.8:
        return
    radius = min(float(depth[centre]) * 1.5 + 2, 5 + min(land.shape) / 10)
    # Pools that overlap make bays and headlands.
    lake = land.distances(centre) < radius * 0.5
    for _ in range(5):
        pool = np.array(centre) + random.many(2, -0.6, 0.6) * radius
        lake |= land.distances(pool) < radius * random.between(0.35, 0.55)
    lake &= spare > noise(land.shape, 3, random) * 2.2 - 0.3
    _flood(land, lake, least=9)


def _run_stream(land: Land, to_the_sea: bool, random: RandomSource) -> None:
    """From edge to edge, through any lake on its way, and between the holes where it can."""
    height, width = land.shape
    hills = noise(land.shape, 3, random)
    cost = (8 + 200 * (hills * hills * hills)).astype(np.int64)
    cost += 90 * land.where(FAIRWAY) + 30 * (land.spare() < 0.6)
    cost += 80 * (land.from_edge < 3)
    cost[land.where(WATER)] = 4
    cost[grown(land.where(GREEN)) | land.teeing] = 100_000
    down = random.between(0.2, 0.8)
    if to_the_sea or random.chance(0.6 if width > height else 0.4):
        ends = (0, int(width * down)), (height - 1, int(width * random.between(0.2, 0.8)))
    else:
        ends = (int(height * down), 0), (int(height * random.between(0.2, 0.8)), width - 1)
    banks = [_bank(land, cost, end) for end in ends]
    land.paint(mask_of(land.shape, _cheapest(cost, *banks)) & land.open_ground, WATER)


def _bank(land: Land, cost: Integers, near: Square) -> Square:
    """A square on the edge, near this one, that is clear of greens and tees."""
    edge = squares_of((land.from_edge == 0) & ~grown(grown(cost >= 100_000)))
    return min(edge, key=lambda s: abs(s[0] - near[0]) + abs(s[1] - near[1]), default=near)


def _cheapest(cost: Integers, start: Square, end: Square) -> list[Square]:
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
