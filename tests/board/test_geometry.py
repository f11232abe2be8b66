"""The three grids, held against the positions at which they draw their squares."""

import cmath
import pickle
from itertools import product

import numpy as np
import pytest

from golfc.rules.geometry import Grid, green_squares

HEXES = Grid(5, 6, 6)
GRIDS = pytest.mark.parametrize("grid", [Grid(5, 6, ways) for ways in (4, 6, 8)], ids=str)


def test_columns_b_and_d_sit_half_a_hex_lower():
    assert {
        way: (HEXES.step((2, 2), way), HEXES.step((2, 1), way)) for way in HEXES.directions
    } == {
        "north": ((1, 2), (1, 1)),
        "north-east": ((1, 3), (2, 2)),
        "south-east": ((2, 3), (3, 2)),
        "south": ((3, 2), (3, 1)),
        "south-west": ((2, 1), (3, 0)),
        "north-west": ((1, 1), (2, 0)),
    }
    assert pickle.loads(pickle.dumps(HEXES)).step((2, 2), "south-east") == (2, 3)


def test_steps_on_hexes_are_straight_on_the_map_and_off():
    for square, (turn, way), steps in product(HEXES, enumerate(HEXES.directions), range(-9, 10)):
        end = HEXES.step(square, way, steps)
        heading = -1j * cmath.exp(turn * cmath.pi / 3 * 1j)
        assert HEXES.centre(end) - HEXES.centre(square) == pytest.approx(steps * heading)
        assert HEXES.steps_between(square, end) == HEXES.distance(square, end) == abs(steps)
        if steps:
            assert HEXES.direction_to(square, end) == HEXES.turned(way, 0 if steps > 0 else -3)
    assert HEXES.direction_to((0, 0), (0, 2)) is None


@GRIDS
def test_arrays_agree_with_single_squares(grid):
    rows, columns = np.array(list(grid)).T
    for way, steps in product(grid.directions, (-3, 0, 1, 4)):
        ends = zip(*grid.steps_from(rows, columns, way, steps), strict=True)
        assert list(ends) == [grid.step(square, way, steps) for square in grid]
    for end in grid:
        steps, squared = grid.lengths(rows, columns, end)
        assert list(steps) == [grid.steps_between(square, end) for square in grid]
        assert list(np.sqrt(squared)) == [grid.distance(square, end) for square in grid]
        apart = [abs(grid.centre(square) - grid.centre(end)) for square in grid]
        assert np.sqrt(squared) == pytest.approx(apart)


@pytest.mark.parametrize("ways", [4, 6, 8])
def test_within_misses_nothing(ways):
    grid = Grid(32, 34, ways)
    for middle, radius in product([(15, 16), (15, 17)], range(15)):
        near = [square for square in grid if grid.distance(middle, square) <= radius]
        assert grid.within(middle, radius) == near
    for size in product((1, 2, 3), repeat=2):
        small = Grid(*size, ways)
        for way in small.directions:
            assert small.has_room(way) == any(small.step(s, way) in small for s in small)


@GRIDS
def test_outlines_enclose_their_squares_and_bounds_hold_them(grid):
    ring = grid.touching((2, 2))
    loops = list(grid.outlines(ring))
    area = sum((start.conjugate() * way).imag / 2 for loop in loops for start, way in loop)
    assert len(loops) == 2
    assert area == pytest.approx(len(ring) * (3**0.5 / 2 if grid.ways == 6 else 1))
    for rows, columns in product([range(1, 3)], [range(1, 2), range(2, 3), range(1, 5)]):
        corners = [corner for square in product(rows, columns) for corner in grid.corners(square)]
        xs, ys = [c.real for c in corners], [c.imag for c in corners]
        corner, size = grid.bounds(rows, columns)
        assert corner == pytest.approx(complex(min(xs), min(ys)))
        assert corner + size == pytest.approx(complex(max(xs), max(ys)))


def test_each_side_of_a_hex_is_ruled_once():
    assert len(HEXES.lattice(range(2), range(2))) == 4 * 6 - 5


def test_a_green_of_hexes_is_joined_through_six_sides():
    rows = ("g.g", ".A.", "g.g")
    assert green_squares(rows, (1, 1), 6) == {(1, 1), (2, 0), (2, 2)}
    assert green_squares(rows, (1, 1)) == {(1, 1)}
