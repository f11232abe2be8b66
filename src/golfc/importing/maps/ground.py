"""The ground: what the map shows on and round a course, sorted by kind."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import polygonize

from golfc import limits
from golfc.diagnostics import GolfError
from golfc.english import counted, listed
from golfc.importing.account import Account
from golfc.importing.maps.formats import MapElement, Tags, too_large
from golfc.importing.maps.shapes import METRES_IN_A_YARD, Projection, ends

# Kinds are those of `rules/terrains.py`, and some that are not terrain. The first to fit counts.
_TAGGED = {
    "green": "golf=green golf=putting_green",
    "tee": "golf=tee golf=tee_box golf=teebox",
    "pin": "golf=pin golf=flag",
    "fairway": "golf=fairway golf=fringe golf=apron",
    "sand": "golf=bunker golf=sand_trap golf=waste_area natural=sand natural=beach",
    "water": "golf=water_hazard golf=lateral_water_hazard golf=penalty_area golf=water"
    " natural=water natural=bay landuse=reservoir landuse=basin landuse=pond waterway=riverbank"
    " waterway=river waterway=canal waterway=stream waterway=ditch waterway=drain",
    "coast": "natural=coastline",
    "bounds": "golf=out_of_bounds golf=driving_range",
    "clubhouse": "golf=clubhouse building=clubhouse",
    "tree": "natural=wood natural=tree natural=tree_row natural=tree_group landuse=forest"
    " landuse=orchard landcover=trees",
    "gorse": "natural=scrub natural=heath natural=shrub natural=shrubbery barrier=hedge",
    "marsh": "natural=wetland natural=mud",
    "rock": "natural=bare_rock natural=rock natural=stone natural=scree natural=cliff",
    "path": "golf=cartpath golf=path",
    "course": "leisure=golf_course golf=course",
}
_KIND_OF_TAG = {tag: kind for kind, tags in _TAGGED.items() for tag in tags.split()}
_NOUNS = {
    "green": ("green", "greens"),
    "tee": ("tee", "tees"),
    "fairway": ("fairway", "fairways"),
    "sand": ("bunker", "bunkers"),
    "water": ("stretch of water", "stretches of water"),
    "tree": ("tree or wood", "trees and woods"),
}
# Tags that are drawn as lines. Anything else that is left open is an area with a gap in it.
_LINEAR = re.compile(r"waterway=(?!riverbank)|hedge|tree_row|cliff|coastline|golf=\w*path")
_EITHER = re.compile(r"hazard|penalty_area|out_of_bounds")
# In yards: what is made of a single point, and half the width of a line.
_RADIUS = {"green": 14, "tree": 5, "sand": 4, "water": 5, "pin": 0.5}
_HALF_WIDTH = {"river": 6, "canal": 5}
# In square yards. The largest real greens are under 7,000.
_LARGEST = {"tee": 6_000, "green": 12_000, "pin": 100}
_HAZARDS = ("water", "sand", "bounds")
_SURROUNDS, _SEA = 250, 80


@dataclass(frozen=True)
class Feature:
    shape: BaseGeometry
    tags: Tags


class Ground:
    """Every feature is an area, in yards."""

    def __init__(self, features: dict[str, list[Feature]]) -> None:
        self._features = features
        self._trees = {
            kind: shapely.STRtree([feature.shape for feature in found])
            for kind, found in features.items()
        }

    def all(self, kind: str) -> list[Feature]:
        return self._features.get(kind, [])

    def near(self, kind: str, place: BaseGeometry, yards: float = 0) -> list[Feature]:
        if kind not in self._trees:
            return []
        found = self._trees[kind].query(place, "dwithin", yards)
        return [self._features[kind][at] for at in sorted(found)]

    def nearest(self, kind: str, place: Point, yards: float) -> Feature | None:
        return min(
            self.near(kind, place, yards), key=lambda f: f.shape.distance(place), default=None
        )


def kind_tagged(tags: Tags) -> str:
    kinds = {_KIND_OF_TAG.get(f"{key}={value.lower()}") for key, value in tags.items()}
    kind = next((kind for kind in _TAGGED if kind in kinds), "")
    is_piped = tags.get("tunnel", "no") != "no" or tags.get("covered") == "yes"
    return "" if kind == "water" and is_piped else kind


def ground_round(
    lines: Sequence[LineString], elements: Iterable[MapElement], flat: Projection, account: Account
) -> Ground:
    """What lies near these holes, mended, and less what cannot be as it is tagged."""
    region = shapely.GeometryCollection(list(lines)).envelope.buffer(_SURROUNDS).envelope
    played_from = shapely.STRtree([end for line in lines for end in ends(line)])
    features: dict[str, list[Feature]] = defaultdict(list)
    coasts: list[LineString] = []
    broken: Counter[str] = Counter()
    for kind, element in _within(region, elements, flat):
        if kind == "coast":
            coasts += flat.paths(element.lines)
            continue
        shape, was_broken = _shape(kind, element, flat)
        if doubt := _doubt(kind, shape, played_from):
            account.leave(element.label, doubt)
            continue
        broken[kind] += was_broken
        shape = shape if region.contains(shape) else shape & region
        parts = [shape] if isinstance(shape, Polygon) else shapely.get_parts(shape)
        features[kind] += [Feature(part, element.tags) for part in parts if part.area]
    features["water"] += [Feature(sea, {}) for sea in _sea(coasts, region)]
    if sum(map(len, features.values())) > limits.MAP_FEATURES:
        raise _too_many_features()
    if len(features["sand"]) + len(features["water"]) > limits.MAP_BUNKERS_AND_WATERS:
        raise too_large(f"{limits.MAP_BUNKERS_AND_WATERS:,} bunkers and waters round one course")
    if broken.total():
        outlines = counted(broken.total(), "outline")
        account.assume(f"{outlines} with a gap or a tangle in the map had to be mended.")
    if seen := [counted(len(features[k]), *nouns) for k, nouns in _NOUNS.items() if features[k]]:
        account.take("the ground", listed(seen))
    return Ground(features)


def _within(
    region: BaseGeometry, elements: Iterable[MapElement], flat: Projection
) -> list[tuple[str, MapElement]]:
    found = []
    west, south, east, north = region.bounds
    for element in elements:
        positions = [position for line in element.lines for position in line]
        if positions and (kind := kind_tagged(element.tags)):
            points = flat.points(positions)
            if (points.min(0) <= (east, north)).all() and (points.max(0) >= (west, south)).all():
                found.append((kind, element))
    if len(found) > limits.MAP_FEATURES:
        raise _too_many_features()
    return found


def _too_many_features() -> GolfError:
    return too_large(f"{limits.MAP_FEATURES:,} features round one course")


def _shape(kind: str, element: MapElement, flat: Projection) -> tuple[BaseGeometry, bool]:
    tags = element.tags
    said = " ".join(tag for key in tags if (tag := f"{key}={tags[key].lower()}") in _KIND_OF_TAG)
    if dots := flat.dots(element):
        return shapely.multipoints(dots).buffer(_RADIUS.get(kind, 3), quad_segs=2), False
    paths = flat.paths(element.lines)
    is_open = not element.is_area and not all(path.is_closed for path in paths)
    if "natural=water" not in said and (_LINEAR.search(said) or (is_open and _EITHER.search(said))):
        width = re.match(r"\d{1,2}(\.\d+)?(?!\d)", tags.get("width", ""))
        half = float(width[0]) / METRES_IN_A_YARD / 2 if width else 0
        half = max(half or _HALF_WIDTH.get(tags.get("waterway", ""), 4 * (kind == "tree")), 1)
        return shapely.MultiLineString(paths).buffer(half, quad_segs=2), False
    return flat.area(element)


def _doubt(kind: str, shape: BaseGeometry, played_from: shapely.STRtree) -> str:
    if shape.is_empty:
        return f"a {_NOUNS[kind][0]} whose outline is past mending" if kind in _NOUNS else ""
    if (
        kind in _LARGEST
        and (largest := shapely.area(shapely.get_parts(shape)).max()) > _LARGEST[kind]
    ):
        return (
            f"tagged as a {kind}, but it covers {largest * METRES_IN_A_YARD**2 / 1e4:,.1f} hectares"
        )
    # A lake may lack the gap for an island green, but half a course is not under it.
    covered = len(played_from.query(shape, "contains")) if kind in _HAZARDS else 0
    if covered > max(len(played_from) / 3, 2):
        return f"tagged as a hazard, but it covers {covered} tees and greens"
    return ""


def _sea(coasts: list[LineString], region: BaseGeometry) -> Iterator[BaseGeometry]:
    """A coastline has the sea on its right."""
    shores = [part for coast in coasts for part in shapely.get_parts(coast & region) if part.length]
    if not shores:
        return
    points = [shapely.get_coordinates(shore) for shore in shores]
    starts, stops = np.vstack([p[:-1] for p in points]), np.vstack([p[1:] for p in points])
    middles, right = (starts + stops) / 2, (stops - starts)[:, ::-1] * (0.001, -0.001)
    found = False
    for face in polygonize(shapely.union_all([region.boundary, *coasts])):
        wet, dry = (shapely.contains_xy(face, middles + side).sum() for side in (right, -right))
        if wet > 3 * dry:
            found = True
            yield face
    # A coast that stops short parts nothing off, so the sea is a band beside it.
    if not found:
        yield from (shore.buffer(-_SEA, single_sided=True).buffer(0) for shore in shores)
