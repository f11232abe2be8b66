"""A map's frame in the report: its size, and the lettering that it has room for.

A map stretches with the screen and its lettering does not, so the page holds lettering for each
of a few sizes of map, and the style sheet shows one.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from golfc.printing.board_art import labelled
from golfc.printing.board_view import SIDE, View, pair
from golfc.rules.geometry import Grid, Point, Square, column_name

# In pixels, as in page.css: the least width of each size of map.
_WIDTHS = (250, 380, 560, 820)
_LETTER, _GAP, _LINE = 8, 7, 15
_LARGEST_SQUARE = 56
# A map's shorter side is grown to this share of its longer one.
_SHAPE = 0.6
# A name or a number, and how far along the map it goes, in percent.
_Labels = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class MapFrame:
    view: View
    # The most that it may take, in pixels across and down.
    room: Point = 550 + 460j

    @classmethod
    def around(cls, grid: Grid, squares: Iterable[Square], margin: int) -> "MapFrame":
        view = View.around(grid, squares, margin)
        size = view.box[1]
        room = complex(max(size.real, size.imag * _SHAPE), max(size.imag, size.real * _SHAPE))
        return cls(view.filling(room, int(abs(room))))

    @property
    def widest(self) -> int:
        square = min(self.view.scale_in(self.room), _LARGEST_SQUARE)
        return max(round(self.view.box[1].real * square), 8)

    @property
    def unit(self) -> float:
        """A length in the drawing that looks the same on every map."""
        return max(*self.view.frame[2:], 12 * SIDE) / 100

    def at(self, square: Square) -> str:
        return pair(self.view.centre(square))

    def way(self, start: Square, end: Square) -> str:
        return pair(self.view.centre(end) - self.view.centre(start))

    def percent(self, square: Square) -> tuple[float, float]:
        corner, size = self.view.box
        point = self.view.grid.centre(square) - corner
        return 100 * point.real / size.real, 100 * point.imag / size.imag

    def sizes(self, pixels: float) -> str:
        """The classes of the sizes at which a square is at least this high."""
        return " ".join(name for name, square in self._squares.items() if square >= pixels)

    def coordinates(self) -> list[tuple[str, _Labels, _Labels]]:
        """The names of columns and of rows, with the classes of the sizes that show them."""
        _, rows, columns = self.view
        room = _LETTER * len(column_name(columns[-1])) + _GAP
        found: dict[tuple[_Labels, _Labels], list[str]] = {}
        for name, square in self._squares.items():
            across = labelled(columns, square * self.view.box[1].real / len(columns), room)
            names = tuple((column_name(c), self.percent((0, c))[0]) for c in across)
            down = labelled(rows, square, _LINE)
            numbers = tuple((str(r + 1), self.percent((r, columns[0]))[1]) for r in down)
            found.setdefault((names, numbers), []).append(name)
        return [(" ".join(sizes), *labels) for labels, sizes in found.items()]

    @property
    def _squares(self) -> dict[str, float]:
        """The least height of a square at each size that this map can have."""
        widths = [min(_WIDTHS[0], self.widest), *(w for w in _WIDTHS[1:] if w <= self.widest)]
        return {f"size-{size}": w / self.view.box[1].real for size, w in enumerate(widths)}
