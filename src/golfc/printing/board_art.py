"""A board as SVG, drawn like a golf course, for the kit, the booklet and the report alike.

Nothing that is drawn for one square covers another, and none of a user's text is drawn.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, product
from math import sqrt

from golfc.describe.styles import GRASS, GREEN, terrain_styles
from golfc.describe.wording import capitalised, spoken
from golfc.english import listed
from golfc.model import GREEN_CHARACTER, Course
from golfc.printing.board_ground import (
    INK,
    PENCIL,
    ground,
    is_textured,
    lattice,
    mark_of,
    patch,
    pen,
    svg_id,
)
from golfc.printing.board_holes import DrawnHole, Plan
from golfc.printing.board_view import SIDE, View, exact_path, pair, rounded_path
from golfc.printing.symbols import flag_svg, tee_svg
from golfc.rules.geometry import Grid, Point, Square, column_name, find_marker

SVG = 'xmlns="http://www.w3.org/2000/svg" font-family="Libertinus Serif,Georgia,serif"'
_LINE_OF_PLAY = "#a3241d"
# How much of a bend in a line of play is rounded, in squares either way.
_BEND = 1.5
_COVER_SQUARES = 20


def board_svg(
    course: Course,
    plan: Plan,
    view: View | None = None,
    *,
    holes: Sequence[DrawnHole] | None = None,
    lettering: float | None = None,
    low_ink: bool = False,
    overlay: str = "",
) -> str:
    """An `<svg>` with a viewBox and no size. It shows `holes`, by default all the board's.

    `lettering` is the height of the coordinates, in squares, and the margin all round is twice
    that. `overlay` goes on top.
    """
    view, holes = view or View.whole(plan.grid), plan.holes if holes is None else holes
    size = SIDE * (lettering or max(0.3, len(view.columns) / 70, len(view.rows) / 70))
    x, y, width, height = view.frame
    ink = PENCIL if low_ink else INK
    # On a big board a marker outgrows its square, or it could not be found.
    zoom = max(1, size * 1.2 / SIDE)
    box = f"{x - 2 * size:.1f} {y - 2 * size:.1f} {width + 4 * size:.1f} {height + 4 * size:.1f}"
    drawing = [
        ground(plan.board, view, terrain_styles(course, plan.board), PENCIL if low_ink else None),
        lattice(view, ink, 0.42),
        *lines_of_play(holes, max(1, size * 3.2 / SIDE), low_ink),
        *markers(plan, view, holes, zoom, low_ink),
    ]
    return (
        f'<svg {SVG} viewBox="{box}">{framed(view, "".join(drawing), ink, size / 9)}'
        f'<g font-size="{size:.1f}" text-anchor="middle" fill="{ink}">'
        f"{''.join(_coordinates(view, size))}</g>{overlay}</svg>"
    )


def board_picture(course: Course, boards: Sequence[Plan], low_ink: bool) -> str:
    """For a cover: the most varied ground about any cup, with no grid or coordinates."""

    def about(plan: Plan, cup: Square) -> View:
        size = View.whole(plan.grid).box[1]
        side = max(min(size.real, size.imag, _COVER_SQUARES), 5)
        return View.around(plan.grid, [cup], 0).filling(side + side * 1j, _COVER_SQUARES)

    def variety(scene: tuple[Plan, View]) -> float:
        plan, view = scene
        counts = Counter(plan.board.rows[r][c] for r, c in product(view.rows, view.columns))
        return sum(sqrt(count / counts.total()) for count in counts.values())

    scenes = [(plan, about(plan, hole.cup)) for plan in boards for hole in plan.holes]
    plan, view = max(scenes, key=variety)
    x, y, width, height = view.frame
    styles, outline = terrain_styles(course, plan.board), PENCIL if low_ink else None
    drawing = [
        ground(plan.board, view, styles, outline),
        *lines_of_play(plan.holes, 1, low_ink),
        *markers(plan, view, plan.holes, 1, low_ink),
    ]
    return f'<svg {SVG} viewBox="{x} {y} {width} {height}">{"".join(drawing)}</svg>'


def board_layer(course: Course, plan: Plan, outline: str | None = None) -> str:
    """The whole board with no holes or margin, to draw on. An `outline` is for laying over it."""
    view = View.whole(plan.grid)
    drawing = ground(plan.board, view, terrain_styles(course, plan.board), outline)
    drawing += lattice(view, INK, 0.17)
    if not outline:
        drawing += "".join(markers(plan, view, (), 1, low_ink=False))
    box = " ".join(map(str, view.frame))
    return f'<svg {SVG} viewBox="{box}">{framed(view, drawing, INK, 1)}</svg>'


def framed(view: View, drawing: str, ink: str, thickness: float) -> str:
    """The drawing cut to the view. The map's own edge is solid, and a cut is dashed."""
    x, y, width, height = view.frame
    grid, rows, columns = view.grown(2, 2)
    if grid.ways == 6 and is_textured(view):
        edge = exact_path(grid, set(product(rows, columns)))
    else:
        corner, size = (point * SIDE for point in grid.bounds(rows, columns))
        edge = f"M{pair(corner)}h{size.real:.0f}v{size.imag:.0f}h-{size.real:.0f}z"
    cuts = {
        f"M{x} {y}h{width}": view.rows.start > 0,
        f"M{x} {y + height}h{width}": view.rows.stop < grid.height,
        f"M{x} {y}v{height}": view.columns.start > 0,
        f"M{x + width} {y}v{height}": view.columns.stop < grid.width,
    }
    frame = f"M{x} {y}h{width}v{height}h-{width}z"
    outer, inner = svg_id(frame), svg_id(edge) + "e"
    line = f'fill="none" stroke="{ink}" stroke-linejoin="round"'
    dashed = "".join(side for side, is_cut in cuts.items() if is_cut)
    return (
        f'<clipPath id="{outer}f"><path d="{frame}"/></clipPath>'
        f'<clipPath id="{inner}"><path d="{edge}"/></clipPath>'
        f'<g clip-path="url(#{outer}f)"><g clip-path="url(#{inner})">{drawing}'
        f'<path {line} stroke-width="{2 * thickness:.1f}" d="{edge}"/></g></g>'
        f'<path {line} stroke-width="{thickness * 0.7:.1f}" stroke-dasharray="{4 * thickness:.0f}" '
        f'd="{dashed}"/>'
    )


def lines_of_play(holes: Sequence[DrawnHole], zoom: float, low_ink: bool) -> Iterator[str]:
    """Where holes cross so often that their lines would be a tangle, an arrow from each tee."""
    is_tangle = _is_tangle(holes)
    for line in ([point * SIDE for point in hole.line] for hole in holes):
        yield _arrow(line[0], line[1], low_ink) if is_tangle else line_of_play(line, zoom, low_ink)


def _is_tangle(holes: Sequence[DrawnHole]) -> bool:
    def parts(a: tuple[Point, Point], b: tuple[Point, Point]) -> bool:
        start, end = (((point - a[0]) * (a[1] - a[0]).conjugate()).imag for point in b)
        return start * end < 0

    legs = {leg for hole in holes for leg in pairwise(hole.line)}
    return sum(parts(a, b) and parts(b, a) for a, b in combinations(legs, 2)) > len(holes) / 3


def _arrow(start: Point, towards: Point, low_ink: bool) -> str:
    way = (towards - start) / abs(towards - start)
    # From the edge of the tee's square.
    base = start + way * SIDE * 0.43 / max(abs(way.real), abs(way.imag))
    points = " ".join(pair(base + way * corner) for corner in (-3 + 6j, 12, -3 - 6j))
    return f'<path fill="{PENCIL if low_ink else _LINE_OF_PLAY}" stroke="#fff" d="M{points}z"/>'


def line_of_play(points: Sequence[Point], zoom: float = 1, low_ink: bool = False) -> str:
    path = f"M{pair(points[0])}"
    for before, bend, after in zip(points, points[1:], points[2:], strict=False):
        enter, leave = (
            bend + (end - bend) * min(0.5, _BEND * SIDE / (abs(end - bend) or 1))
            for end in (before, after)
        )
        path += f"L{pair(enter)}Q{pair(bend)} {pair(leave)}"
    dashes = (
        f'<path fill="none" stroke-linecap="round" stroke-dasharray="{7 * zoom:.0f} '
        f'{8 * zoom:.0f}" d="{path}L{pair(points[-1])}"'
    )
    casing = f'{dashes} stroke="#fff" stroke-opacity=".75" stroke-width="{4.2 * zoom:.1f}"/>'
    colour = PENCIL if low_ink else _LINE_OF_PLAY
    return f'{casing * (not low_ink)}{dashes} stroke="{colour}" stroke-width="{2 * zoom:.1f}"/>'


def board_key(
    course: Course,
    plan: Plan,
    view: View | None = None,
    *,
    holes: Sequence[DrawnHole] | None = None,
    low_ink: bool = False,
) -> list[tuple[str, str]]:
    """For each thing that `board_svg` shows: its name, and a small square `<svg>` of it."""
    view, holes = view or View.whole(plan.grid), plan.holes if holes is None else holes
    board, ways, outline = plan.board, plan.grid.ways, PENCIL if low_ink else None
    shown = {board.rows[r][c] for r in view.rows for c in view.columns}
    shape = rounded_path(Grid(1, 1), {(0, 0)})

    def swatch(under: str, drawing: str) -> str:
        centred = f'<g transform="translate(20 20)">{drawing}</g>'
        return f'<svg {SVG} viewBox="-2 -2 44 44">{under}{centred}</svg>'

    frame = (0, 0, SIDE, SIDE)
    green = patch(shape, GREEN, frame, outline)
    grass = "" if low_ink else f'<path fill="{GRASS}" d="{shape}"/>'
    number = str(holes[0].number) if holes else ""
    key = [
        ("Tee", swatch("", tee_svg(number, "#ffffff", ways, outline))),
        ("Cup", swatch(green, flag_svg(number, outline))),
    ]
    for character, style in terrain_styles(course, board).items():
        if character in shown:
            mark = f"<g {pen(style, outline)}>{mark_of(style, ways, outline)}</g>"
            name = capitalised(listed(map(spoken, style.names), "or"))
            key.append((name, swatch(patch(shape, style, frame, outline), mark)))
    tees = {board.rows[row][column] for hole in holes for row, column in hole.tees.values()}
    if holes and any(marker.character in shown - tees for marker in board.tees):
        key.append(("Other tee", swatch("", tee_svg(None, "#ffffff", ways, outline))))
    cups = {board.rows[hole.cup[0]][hole.cup[1]] for hole in holes}
    if (
        holes
        and GREEN_CHARACTER in shown
        and any(m.character in shown - cups for m in board.greens)
    ):
        key.append(("Other green", swatch(green, flag_svg(None, outline))))
    if holes:
        ends = [-13 + 13j, 14 - 14j]
        line = (
            _arrow(-21 + 21j, 0j, low_ink) if _is_tangle(holes) else line_of_play(ends, 1, low_ink)
        )
        key.append(("Line of play", swatch(grass, line)))
    return key


def hole_numbers(numbers: Sequence[int]) -> str:
    """As many as there is room for on a marker."""
    return "/".join(map(str, numbers)) if len(numbers) <= 3 else f"{numbers[0]}+"


def markers(
    plan: Plan, view: View, holes: Sequence[DrawnHole], zoom: float, low_ink: bool
) -> Iterator[str]:
    board, ways, outline = plan.board, plan.grid.ways, PENCIL if low_ink else None

    def at(square: Square, drawing: str, scale: float) -> str:
        place = f"translate({pair(view.centre(square))}) scale({scale:.2f})"
        return f'<g transform="{place}">{drawing}</g>' * view.grown(1, 1).shows(square)

    for marker in board.tees:
        if square := find_marker(board.rows, marker.character):
            numbers = [hole.number for hole in holes if square in hole.tees.values()]
            sets = {tee for hole in holes for tee, start in hole.tees.items() if start == square}
            own = len(sets) == 1 < len(plan.colours)
            colour = plan.colours[sets.pop() or ""] if own else "#ffffff"
            label = hole_numbers(numbers) if numbers else None
            yield at(square, tee_svg(label, colour, ways, outline), zoom if numbers else 1)
    for marker in board.greens:
        if square := find_marker(board.rows, marker.character):
            numbers = [hole.number for hole in holes if hole.cup == square]
            flag = flag_svg(hole_numbers(numbers) if numbers else None, outline)
            yield at(square, flag, (zoom if numbers else 1) * (0.88 if ways == 6 else 1))


def labelled(places: range, pitch: float, room: float) -> list[int]:
    """The rows or columns to name, if they are `pitch` apart and a name needs `room`."""
    every = next((n for n in (1, 2, 5, 10, 20, 50, 100, 1000) if n * pitch >= room), 10_000)
    return [place for place in places if (place + 1) % every == 0] or [places[0]]


def _coordinates(view: View, size: float) -> Iterator[str]:
    """On all four sides. Beside hexes, a row's number is level with the nearest of them."""
    left, top, width, height = view.frame
    room = size * (0.8 * len(column_name(view.columns[-1])) + 0.5)
    for c in labelled(view.columns, width / len(view.columns), room):
        for y in (top - size * 0.55, top + height + size * 1.2):
            yield f'<text x="{view.centre((0, c)).real:.0f}" y="{y:.0f}">{column_name(c)}</text>'
    for r in labelled(view.rows, SIDE, size * 1.15):
        for x, c in ((left - size, view.columns[0]), (left + width + size, view.columns[-1])):
            yield f'<text x="{x:.0f}" y="{view.centre((r, c)).imag + size / 3:.0f}">{r + 1}</text>'
