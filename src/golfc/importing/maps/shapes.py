"""Shapes: a map's elements as sound geometry, in yards east and north of a point on the course."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import cos, radians, sin, sqrt

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Point, Polygon
from shapely.geometry.base import BaseGeometry

from golfc.importing.maps.formats import MapElement, Position

Points = NDArray[np.float64]

METRES_IN_A_YARD = 0.9144
# The WGS 84 ellipsoid: its radius at the equator in metres, and its eccentricity squared.
_RADIUS, _ECCENTRICITY = 6_378_137, 0.00669438
# An outline is past mending if a fifth of its sides each lie across this many others.
_TANGLED, _SAMPLED = 60, 30


@dataclass(frozen=True)
class Projection:
    """Equirectangular, which over one course is true to a few parts in ten thousand."""

    origin: Position

    @cached_property
    def _yards_a_degree(self) -> Points:
        latitude = radians(self.origin[1])
        squash = 1 - _ECCENTRICITY * sin(latitude) ** 2
        radius = _RADIUS / METRES_IN_A_YARD / sqrt(squash)
        return np.radians([radius * cos(latitude), radius * (1 - _ECCENTRICITY) / squash])

    def points(self, line: Sequence[Position] | Points) -> Points:
        degrees = (np.array(line).reshape(-1, 2) - self.origin + 180) % 360 - 180
        return np.asarray(degrees * self._yards_a_degree)

    def taken_from(self, other: "Projection", line: LineString) -> LineString:
        degrees = shapely.get_coordinates(line) / other._yards_a_degree + other.origin
        return LineString(self.points(degrees))

    def paths(self, lines: Sequence[Sequence[Position]]) -> list[LineString]:
        """Joined where they meet end to end. Each keeps its direction if it can."""
        paths = [LineString(self.points(line)) for line in lines if len(set(line)) > 1]
        paths = [path for path in paths if not _is_scribble(path)]
        closed, loose = ([p for p in paths if p.is_closed is wanted] for wanted in (True, False))
        if len(loose) > 1:
            loose = list(shapely.get_parts(shapely.line_merge(shapely.MultiLineString(loose))))
        return closed + loose

    def dots(self, element: MapElement) -> list[Point]:
        return [Point(self.points(line)[0]) for line in element.lines if len(set(line)) == 1]

    def area(self, element: MapElement) -> tuple[BaseGeometry, bool]:
        """Its area, perhaps empty, and whether a ring had to be closed or untangled."""
        outer, inner = self.paths(element.lines), self.paths(element.inner)
        is_sound = all(path.is_ring for path in outer + inner)
        gaps = shapely.STRtree([_filled(path) for path in inner])
        parts = []
        for part in map(_filled, outer):
            # A larger gap is one in which this part is an island.
            own = [gap for gap in gaps.geometries[gaps.query(part)] if gap.area < part.area]
            parts.append(part.difference(shapely.union_all(own)) if own else part)
        return shapely.union_all(parts), not is_sound


def ends(line: LineString) -> tuple[Point, Point]:
    return Point(line.coords[0]), Point(line.coords[-1])


def middle(shape: BaseGeometry) -> Point:
    """The centroid, unless that is outside it."""
    return shape.centroid if shape.contains(shape.centroid) else shape.representative_point()


def mended(shape: BaseGeometry) -> BaseGeometry:
    """A valid area, without the stray lines that untangling leaves."""
    return shape if shape.is_valid else shapely.make_valid(shape).buffer(0)


def _filled(ring: LineString) -> BaseGeometry:
    return mended(Polygon(ring.coords)) if len(ring.coords) > 2 + ring.is_closed else Polygon()


def _is_scribble(path: LineString) -> bool:
    """Judged from a sample of its sides, since finding every crossing is what takes the time."""
    if len(points := shapely.get_coordinates(path)) < _TANGLED:
        return False
    sides = np.asarray(shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1)))
    sampled, _ = shapely.STRtree(sides).query(sides[:: len(sides) // _SAMPLED + 1])
    return bool(np.quantile(np.bincount(sampled), 0.8) > _TANGLED)
