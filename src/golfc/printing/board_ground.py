"""A board's ground as SVG: its terrains, their marks, and the lines between squares."""

import re
from collections.abc import Iterator
from itertools import product
from zlib import crc32

from golfc.describe.styles import GRASS, TerrainStyle, mixed, shaded
from golfc.model import GREEN_CHARACTER, Board
from golfc.printing.board_view import SIDE, View, pair, rounded_path
from golfc.printing.symbols import TREES, mark_svg, tree_svg
from golfc.rules.geometry import Square

# With more squares than this in view, each is too small for a texture, and is drawn plain.
MOST_TEXTURED = 5_000
INK = "#1d3324"
# What outlines are drawn in, where nothing is filled.
PENCIL = "#808080"
_TREE_TINTS = (("#000000", 0.0), ("#9db83f", 0.25), ("#0c3b33", 0.25))


def svg_id(content: str) -> str:
    """Named after its content, so that two boards in one page agree on what an id means."""
    return f"b{crc32(content.encode()):x}"


def is_textured(view: View) -> bool:
    return len(view.rows) * len(view.columns) <= MOST_TEXTURED


def ground(
    board: Board, view: View, styles: dict[str, TerrainStyle], outline: str | None = None
) -> str:
    """It runs on past the view. Given an `outline` colour, it is lines alone on a clear ground."""
    x, y, width, height = view.frame
    lowest = _lowest(styles)
    parts = [f'<path fill="{lowest}" d="M{x} {y}h{width}v{height}h-{width}z"/>'] * (not outline)
    if not is_textured(view):
        return "".join([*parts, *_flat(board, view, styles, faint=bool(outline))])
    patches = _patches(board, view)
    drawn = [(style, patches[c]) for c, style in styles.items() if c in patches]
    for style, squares in drawn:
        if style.edged or style.ground != lowest:
            parts.append(patch(rounded_path(view.grid, squares), style, view.frame, outline))
    for character, style in styles.items():
        squares = patches.get(character, set())
        marked = [
            (r, c) for r, c in squares if (r, c) in view.grid and board.rows[r][c] == character
        ]
        parts += _marks(view, sorted(marked), style, outline)
    return "".join(parts)


def lattice(view: View, colour: str, opacity: float) -> str:
    every = 1 if is_textured(view) else 10
    grid, rows, columns = view.grown(1, 1)
    lines = (
        f"M{pair(start * SIDE)}L{pair((start + way) * SIDE)}"
        for start, way in grid.lattice(rows, columns, every)
    )
    return (
        f'<path fill="none" stroke="{colour}" stroke-opacity="{opacity}" '
        f'stroke-width="{0.8 * every:g}" d="{"".join(lines)}"/>'
    )


def patch(path: str, style: TerrainStyle, frame: tuple[float, ...], outline: str | None) -> str:
    """One terrain's shape: sand is sunk under a lip, water has shallows, and a green is mown."""
    name = svg_id(path)
    shape = f'<use href="#{name}"'
    is_green = style.mark == "mown"
    if outline:
        weight = 2.2 if is_green else 1.2 if style.edged else 0.7
        line = f'<path fill="none" stroke="{outline}" stroke-width="{weight}" d="{path}"/>'
        return "" if style.mark == "tree" else line
    fill, inside = style.ground, ""
    if style.mark == "grains":
        fill = mixed(style.colour, "#9a6f22", 0.5)
        inside = f'{shape} x="2.5" y="3.5" fill="{style.colour}"/>'
    elif style.mark == "waves":
        inside = f'{shape} fill="none" stroke="{shaded(fill, 0.3)}" stroke-width="9"/>'
    elif is_green:
        inside = _stripes(frame, shaded(fill, 0.3))
    if inside:
        inside = (
            f'<clipPath id="{name}c">{shape}/></clipPath><g clip-path="url(#{name}c)">{inside}</g>'
        )
    edge = f'{shape} fill="none" stroke="{style.edge}" stroke-width="{2.6 if is_green else 1.2}"/>'
    edged = style.edged and style.mark != "tree"
    return (
        f'<defs><path id="{name}" d="{path}"/></defs>{shape} fill="{fill}"/>{inside}{edge * edged}'
    )


def pen(style: TerrainStyle, outline: str | None) -> str:
    """The attributes that a terrain's mark is drawn with."""
    paint = f'color="none" stroke="{outline}"' if outline else f'stroke="{style.ink}"'
    return f'{paint} fill="none" stroke-width="1.1" stroke-linecap="round" stroke-linejoin="round"'


def mark_of(style: TerrainStyle, ways: int, outline: str | None, variant: int = 0) -> str:
    if style.mark == "tree":
        tint = _TREE_TINTS[variant // len(TREES) % len(_TREE_TINTS)]
        return tree_svg(variant % len(TREES), None if outline else mixed(style.colour, *tint))
    return "" if style.mark == "mown" and not outline else mark_svg(style.mark, ways)


def _lowest(styles: dict[str, TerrainStyle]) -> str:
    """What shows under the tees, and between rounded corners."""
    first = next(iter(styles.values()))
    return GRASS if first.edged else first.ground


def _patches(board: Board, view: View) -> dict[str, set[Square]]:
    """Each terrain's squares. The map's edge is carried outwards, so no corner is rounded there."""
    cups = {marker.character for marker in board.greens}
    patches: dict[str, set[Square]] = {}
    grid, rows, columns = view
    for r, c in product(*(range(part.start - 2, part.stop + 2) for part in (rows, columns))):
        character = board.rows[max(0, min(r, grid.height - 1))][max(0, min(c, grid.width - 1))]
        patches.setdefault(GREEN_CHARACTER if character in cups else character, set()).add((r, c))
    return patches


def _stripes(frame: tuple[float, ...], colour: str) -> str:
    """Diagonal, and in the same places on every sheet."""
    x, y, width, height = (round(n) for n in frame)
    gap = SIDE // 2
    first = (x + y) // gap * gap
    lines = (
        f"M{total - y + gap} {y - gap}l{-height - 2 * gap} {height + 2 * gap}"
        for total in range(first, first + width + height + 2 * gap, gap)
    )
    return f'<path stroke="{colour}" stroke-width="7" d="{"".join(lines)}"/>'


def _marks(
    view: View, squares: list[Square], style: TerrainStyle, outline: str | None
) -> Iterator[str]:
    grid, drawings = view.grid, dict[str, list[str]]()
    shown = view.grown(1, 1) if grid.ways == 6 else view
    for square in filter(shown.shows, squares):
        # The same on every sheet that shows this square, and in no pattern.
        luck = crc32(repr(square).encode()) // 7 if style.mark == "tree" else 0
        if drawing := mark_of(style, grid.ways, outline, luck):
            x, y = pair(view.centre(square)).split()
            drawings.setdefault(drawing, []).append(f'x="{x}" y="{y}"')
    for drawing, places in drawings.items():
        name = svg_id(drawing)
        yield f'<defs><g id="{name}">{drawing}</g></defs><g {pen(style, outline)}>'
        yield from (f'<use href="#{name}" {place}/>' for place in places)
        yield "</g>"


def _flat(
    board: Board, view: View, styles: dict[str, TerrainStyle], *, faint: bool
) -> Iterator[str]:
    """Each run down a column as one thick stroke, in units of a column and a row."""
    grid, rows, columns = view
    pitch = (grid.centre((0, 1)) - grid.centre((0, 0))).real
    place = f"translate({grid.centre((0, 0)).real * SIDE:.2f}) scale({pitch * SIDE:.4f} {SIDE})"
    yield f'<g transform="{place}" fill="none" shape-rendering="crispEdges"'
    yield ' opacity=".2">' if faint else ">"
    texts = ["".join(column) for column in zip(*board.rows, strict=True)]
    for character, style in styles.items():
        if style.colour == _lowest(styles):
            continue
        pattern, strokes = re.compile(f"{re.escape(character)}+"), []
        for c in columns:
            top, end = grid.centre((0, c)).imag - 0.5, None
            for run in pattern.finditer(texts[c], rows.start, rows.stop):
                start = run.start()
                move = f"M{c} {top + start:g}" if end is None else f"m0 {start - end}"
                strokes.append(f"{move}v{len(run[0])}")
                end = run.end()
        yield f'<path stroke="{style.colour}" d="{"".join(strokes)}"/>'
    yield "</g>"
