"""The line of play: the way from tee to cup that keeps to the fairway, as a few straight legs."""

from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from itertools import pairwise, product
from math import ceil

from golfc.printing.board_view import View
from golfc.rules.geometry import Grid, Point, Square

# A leg may cost this many times as much as the path that it stands for.
_SLACK = 1.12
_SAMPLES_A_SQUARE = 4


def cheapest_line(
    view: View, ground: Callable[[Square], float], tee: Square, cup: Square
) -> list[Square]:
    """Where it starts, bends and ends. `ground` is what a square costs to cross."""
    grid, own = view.grid, {square: ground(square) for square in product(view.rows, view.columns)}
    # Ground costs more beside worse ground, which keeps the line to the middle of the fairway.
    costs = {
        square: cost + sum(min(own.get(s, cost), 3) for s in grid.neighbours(square)) / 4
        for square, cost in own.items()
    }
    return _straightened(grid, costs, _cheapest_path(grid, costs, tee, cup))


def _cheapest_path(
    grid: Grid, costs: Mapping[Square, float], start: Square, end: Square
) -> list[Square]:
    """Dijkstra's algorithm, from the end."""
    onward: dict[Square, Square] = {}
    waiting = [(0.0, end, end)]
    while start not in onward:
        total, square, after = heappop(waiting)
        if square not in onward:
            onward[square] = after
            for other in (grid.touching(square) & costs.keys()) - onward.keys():
                step = grid.distance(square, other) * (costs[square] + costs[other]) / 2
                heappush(waiting, (total + step, other, square))
    path = [start]
    while path[-1] != end:
        path.append(onward[path[-1]])
    return path


def _straightened(grid: Grid, costs: Mapping[Square, float], path: list[Square]) -> list[Square]:
    """The Douglas-Peucker algorithm, with cost in place of distance as the test of a leg."""

    def cost(start: Square, end: Square) -> float:
        square, first, way = start, grid.centre(start), grid.centre(end) - grid.centre(start)
        total, count = 0.0, ceil(abs(way) * _SAMPLES_A_SQUARE)
        for i in range(count):
            square = nearest(square, first + way * (i + 0.5) / count)
            total += costs[square] * abs(way) / count
        return total

    def nearest(square: Square, point: Point) -> Square:
        near = [square, *sorted(grid.touching(square) & costs.keys())]
        return min(near, key=lambda other: abs(grid.centre(other) - point))

    steps = [cost(*step) for step in pairwise(path)]
    kept, spans = {0, len(path) - 1}, [(0, len(path) - 1)]
    while spans:
        first, last = spans.pop()
        if last - first > 1 and cost(path[first], path[last]) > _SLACK * sum(steps[first:last]):
            start, end = grid.centre(path[first]), grid.centre(path[last])
            bend = max(
                range(first + 1, last),
                key=lambda i: abs(((grid.centre(path[i]) - start) / (end - start)).imag),
            )
            kept.add(bend)
            spans += [(first, bend), (bend, last)]
    return [path[i] for i in sorted(kept)]
