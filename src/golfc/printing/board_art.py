"""A board as SVG, drawn like a golf course, for the print kit and the report alike."""

import re
from collections.abc import Iterator
from html import escape
from typing import NamedTuple
from zlib import crc32

from golfc.describe.styles import GRASS, TerrainStyle, terrain_styles
from golfc.describe.text import plain, shortened
from golfc.describe.wording import spoken
from golfc.model import GREEN_CHARACTER, Board, Course, Marker
from golfc.printing.symbols import mark_svg
from golfc.rules.geometry import Edge, Grid, Point, Square, column_name, square_name

# With more squares than this in view, each is too small for a texture, and is drawn plain.
MOST_TEXTURED = 5_000
_INK = "#1d3324"
_FONT = "Libertinus Serif,Georgia,serif"
_LONGEST_LABEL = 24
# More names than this would hide the board, and be slow to find room for.
_MOST_LABELS = 400
# Squares drawn beyond the view, so that shapes run on from one sheet to the next.
_BLEED = 3

# Each is drawn about the centre of its square.
TEE = (
    f'<rect x="-17" y="-17" width="34" height="34" rx="6" fill="#fff" stroke="{_INK}" '
    f'stroke-width="1.6"/><circle cy="-6" r="5" fill="#fff" stroke="{_INK}" stroke-width="1.4"/>'
    f'<path d="M-6 0h12l-4 4l-2 10l-2-10z" fill="{_INK}"/>'
)
FLAG = (
    f'<ellipse cy="7" rx="8" ry="5.5" fill="{_INK}" stroke="#fff" stroke-width="1.2"/>'
    f'<path d="M0 6v-24" stroke="{_INK}" stroke-width="1.8" stroke-linecap="round"/>'
    f'<path d="M0-18l17 6l-17 6z" fill="#d2342b" stroke="{_INK}" stroke-linejoin="round"/>'
)
# A square's side in the drawing. Large enough that whole numbers are smooth.
SIDE = 40
# How far, in squares, an outline may stray from the side that it follows.
_STRAY = 0.13
# A loop this short is one or two squares, which easing would only shrink.
_SMALL_LOOP = 6
_PULL = 0.39


class View(NamedTuple):
    """The part of a board that is drawn."""

    grid: Grid
    rows: range
    columns: range

    @classmethod
    def of(cls, board: Board) -> "View":
        grid = Grid.of(board.rows)
        return cls(grid, range(grid.height), range(grid.width))

    def shows(self, square: Square) -> bool:
        return square[0] in self.rows and square[1] in self.columns

    @property
    def corners(self) -> list[str]:
        """The names of its first square and its last."""
        return [square_name(self.rows[end], self.columns[end]) for end in (0, -1)]

    def centre(self, square: Square) -> tuple[int, int]:
        point = self.grid.centre(square) * SIDE
        return round(point.real), round(point.imag)

    def frame(self, unit: int = SIDE) -> tuple[int, ...]:
        """Its left, top, width and height, with a square this many across."""
        corner, size = self.grid.bounds(self.rows, self.columns)
        return tuple(round(n * unit) for n in (corner.real, corner.imag, size.real, size.imag))


def board_svg(
    course: Course,
    board: Board,
    *,
    view: View | None = None,
    overlay: str = "",
    lettering: float | None = None,
) -> str:
    """An `<svg>` with a viewBox and no size, safe to put in a page beside others.

    `overlay` is SVG drawn over the ground and under the tees and flags. Its unit is one square,
    and the centre of (row, column) is at x = column + 0.5, y = row + 0.5. `lettering` is the
    height of the text, in squares, and the margin all round is twice that.
    """
    view = view or View.of(board)
    size = SIDE * (lettering or max(0.3, len(view.columns) / 78, len(view.rows) / 78))
    x, y, width, height = view.frame()
    frame = f'x="{x}" y="{y}" width="{width}" height="{height}"'
    clip = _id(frame)
    styles = terrain_styles(course, board)
    textured = len(view.rows) * len(view.columns) <= MOST_TEXTURED
    box = f"{x - 2 * size:.1f} {y - 2 * size:.1f} {width + 4 * size:.1f} {height + 4 * size:.1f}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" role="img" '
        f'aria-label="{_as_xml(board.title or course.title)}" font-family="{_FONT}">',
        f'<clipPath id="{clip}"><rect {frame}/></clipPath><g clip-path="url(#{clip})">',
        f'<rect {frame} fill="{_lowest(styles)}"/>',
        *(_textured if textured else _flat)(board, view, styles),
        _grid(view, every=1 if textured else 10),
        f'<g transform="scale({SIDE})">{overlay}</g></g>',
        f'<rect {frame} fill="none" stroke="{_INK}" stroke-width="{size / 9:.1f}"/>',
        f'<g font-size="{size:.1f}" text-anchor="middle" fill="{_INK}">',
        *_coordinates(view, size),
        *_markers(board, view, max(size, min(SIDE * 0.26, size * 1.4))),
        "</g></svg>",
    ]
    return "".join(parts)


def board_key(course: Course, board: Board) -> list[tuple[tuple[str, ...], str]]:
    """For each thing drawn on the board: its names, and a small square `<svg>` of it."""
    styles = terrain_styles(course, board)
    drawn = [(s.names, s.ground, f"<g {_pen(s)}>{mark_svg(s.mark)}</g>") for s in styles.values()]
    drawn = [(("tee",), GRASS, TEE), *drawn, (("cup",), styles[GREEN_CHARACTER].colour, FLAG)]
    return [(names, _swatch(colour, drawing)) for names, colour, drawing in drawn]


def _swatch(colour: str, drawing: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-21 -21 42 42" font-family="{_FONT}">'
        f'<rect x="-20" y="-20" width="40" height="40" rx="5" fill="{colour}" stroke="{_INK}" '
        f'stroke-opacity=".5"/>{drawing}</svg>'
    )


def _as_xml(text: str) -> str:
    """Users' text, with nothing that XML reads as markup or refuses."""
    return escape(plain(text).translate(dict.fromkeys((0xFFFE, 0xFFFF), 0xFFFD)))


def _id(content: str) -> str:
    """Named after its content, so that two boards in one page agree on what an id means."""
    return f"b{crc32(content.encode()):x}"


def _lowest(styles: dict[str, TerrainStyle]) -> str:
    """What shows between rounded shapes."""
    first = next(iter(styles.values()))
    return GRASS if first.edged else first.ground


def _pen(style: TerrainStyle) -> str:
    return (
        f'color="{style.colour}" fill="none" stroke="{style.ink}" stroke-width="1.1" '
        'stroke-linecap="round" stroke-linejoin="round"'
    )


def _textured(board: Board, view: View, styles: dict[str, TerrainStyle]) -> Iterator[str]:
    cups = {marker.character for marker in board.greens}
    patches: dict[str, set[Square]] = {}
    last_row, last_column = len(board.rows) - 1, len(board.rows[0]) - 1
    for r in range(view.rows.start - _BLEED, view.rows.stop + _BLEED):
        row = board.rows[max(0, min(r, last_row))]
        for c in range(view.columns.start - _BLEED, view.columns.stop + _BLEED):
            character = row[max(0, min(c, last_column))]
            ground = GREEN_CHARACTER if character in cups else character
            patches.setdefault(ground, set()).add((r, c))
    drawn = [(char, style) for char, style in styles.items() if char in patches]
    for character, style in drawn:
        if style.edged or style.ground != _lowest(styles):
            width = 2.2 if character == GREEN_CHARACTER else 1.1
            edge = f' stroke="{style.edge}" stroke-width="{width}"' if style.edged else ""
            path = rounded_path(view.grid, patches[character])
            yield f'<path fill="{style.ground}"{edge} d="{path}"/>'
    for character, style in drawn:
        if drawing := mark_svg(style.mark):
            mark = _id(drawing)
            yield f'<defs><g id="{mark}">{drawing}</g></defs><g {_pen(style)}>'
            for r, c in sorted(patches[character]):
                if view.shows((r, c)) and board.rows[r][c] == character:
                    x, y = view.centre((r, c))
                    yield f'<use href="#{mark}" x="{x}" y="{y}"/>'
            yield "</g>"


def _flat(board: Board, view: View, styles: dict[str, TerrainStyle]) -> Iterator[str]:
    """Each run of squares as one thick stroke, in units of a square."""
    yield f'<g transform="scale({SIDE})" fill="none" shape-rendering="crispEdges">'
    for character, style in styles.items():
        if style.colour == _lowest(styles):
            continue
        pattern, strokes = re.compile(f"{re.escape(character)}+"), []
        for r in view.rows:
            end = None
            for run in pattern.finditer(board.rows[r], view.columns.start, view.columns.stop):
                move = f"M{run.start()} {r}.5" if end is None else f"m{run.start() - end} 0"
                strokes.append(f"{move}h{len(run[0])}")
                end = run.end()
        yield f'<path stroke="{style.colour}" d="{"".join(strokes)}"/>'
    yield "</g>"


def _grid(view: View, every: int) -> str:
    lines = [
        f"M{_pair(start * SIDE)}{'v' if way.imag else 'h'}{abs(way) * SIDE:.0f}"
        for start, way in view.grid.lattice(view.rows, view.columns, every)
    ]
    return (
        f'<path fill="none" stroke="{_INK}" stroke-opacity=".4" stroke-width="{0.8 * every:g}" '
        f'd="{"".join(lines)}"/>'
    )


def _coordinates(view: View, size: float) -> Iterator[str]:
    """On all four sides, and only as many as there is room for."""
    room = size * 0.8 * len(column_name(view.columns[-1]))
    every = next((n for n in (1, 2, 5, 10, 20, 50, 100, 1000) if n * SIDE >= room), 10_000)
    left, top, width, height = view.frame()
    for c in view.columns:
        if every == 1 or (c + 1) % every == 0:
            for y in (top - size * 0.55, top + height + size * 1.2):
                yield f'<text x="{view.centre((0, c))[0]}" y="{y:.0f}">{column_name(c)}</text>'
    for r in view.rows:
        if every == 1 or (r + 1) % every == 0:
            y = view.centre((r, 0))[1] + size / 3
            for x in (left - size, left + width + size):
                yield f'<text x="{x:.0f}" y="{y:.0f}">{r + 1}</text>'


class _Box(NamedTuple):
    """By its centre, and half its width and height."""

    x: float
    y: float
    across: float
    down: float

    def overlap(self, other: "_Box") -> float:
        across = self.across + other.across - abs(self.x - other.x)
        down = self.down + other.down - abs(self.y - other.y)
        return max(across, 0) * max(down, 0)


def _markers(board: Board, view: View, size: float) -> Iterator[str]:
    # On a big board a marker outgrows its square, or it could not be found.
    zoom = max(1, size * 1.5 / SIDE)
    placed: list[tuple[Marker, _Box]] = []
    squares = {board.rows[r][c]: (r, c) for r in view.rows for c in view.columns}
    for markers, drawing in ((board.tees, TEE), (board.greens, FLAG)):
        for marker in markers:
            if square := squares.get(marker.character):
                x, y = view.centre(square)
                placed.append((marker, _Box(x, y, 17 * zoom, 17 * zoom)))
                yield f'<g transform="translate({x} {y}) scale({zoom:.2f})">{drawing}</g>'
    taken = [box for _, box in placed]
    for marker, box in placed if len(placed) <= _MOST_LABELS else ():
        name = shortened(spoken(marker.name, capital=True), _LONGEST_LABEL)
        taken.append(plate := _room_beside(box, name, size, view, taken))
        yield (
            f'<rect x="{plate.x - plate.across:.1f}" y="{plate.y - plate.down:.1f}" '
            f'width="{2 * plate.across:.1f}" height="{2 * plate.down:.1f}" rx="{size / 3:.1f}" '
            f'fill="#fff" fill-opacity=".85"/><text x="{plate.x:.1f}" '
            f'y="{plate.y + size * 0.3:.1f}" font-size="{size:.1f}" font-weight="bold">'
            f"{_as_xml(name)}</text>"
        )


def _room_beside(marker: _Box, name: str, size: float, view: View, taken: list[_Box]) -> _Box:
    """Where a marker's name covers least, inside the frame."""
    ems = sum(1 if letter > "\u2e7f" else 0.8 if letter in "mwMW" else 0.52 for letter in name)
    across, down = size * (ems / 2 + 0.35), size * 0.58
    beside, below = marker.across + across + 1, marker.down + down + 1
    x, y, width, height = view.frame()
    left, right, top, bottom = x + across, x + width - across, y + down, y + height - down
    xs = [min(max(marker.x + dx, left), right) for dx in (0, 0, beside, -beside)]
    ys = [min(max(marker.y + dy, top), bottom) for dy in (below, -below, 0, 0)]
    places = [_Box(x, y, across, down) for x, y in zip(xs, ys, strict=True)]
    return min(places, key=lambda place: sum(map(place.overlap, taken)))


def rounded_path(grid: Grid, squares: set[Square]) -> str:
    """A patch of squares as a rounded shape, in SVG path data.

    The outline crosses the line between the centres of two neighbouring squares near its middle,
    so each square's centre, and most of the square, stays on its own side.
    """
    return "".join(_curve(_eased(loop)) for loop in grid.outlines(squares))


def _eased(loop: list[Edge]) -> list[Point]:
    """The middle of each side, moved across it towards its neighbours."""
    middles = [start + way / 2 for start, way in loop]
    if len(loop) <= _SMALL_LOOP:
        return middles
    points = []
    for i, (_, way) in enumerate(loop):
        across = 1j * way / abs(way)
        pull = (((middles[i - 1] + middles[(i + 1) % len(loop)]) / 2 - middles[i]) / across).real
        points.append(middles[i] + across * max(-_STRAY, min(_STRAY, pull / 2)))
    return points


def _curve(points: list[Point]) -> str:
    """A closed curve through the points, with each straight run as one line."""
    at = [complex(round(point.real * SIDE), round(point.imag * SIDE)) for point in points]
    ahead = [at[(i + 1) % len(at)] - at[i - 1] for i in range(len(at))]
    parts, run = [f"M{_pair(at[0])}"], 0j
    for i, start in enumerate(at):
        j = (i + 1) % len(at)
        step = at[j] - start
        if (ahead[i] / step).imag == 0 == (ahead[j] / step).imag:
            run += step
            continue
        if run:
            parts.append(f"l{_pair(run)}")
            run = 0j
        leave, arrive = (way / abs(way) * abs(step) * _PULL for way in (ahead[i], ahead[j]))
        parts.append(f"c{_pair(leave)} {_pair(step - arrive)} {_pair(step)}")
    return "".join(parts).replace(" -", "-") + "z"


def _pair(point: Point) -> str:
    return f"{round(point.real)} {round(point.imag)}"
