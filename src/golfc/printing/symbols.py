"""Symbols in SVG: a board's marks, trees, tees and flags, and each hazard's picture on the card."""

from cmath import phase, rect, tau
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import degrees

from golfc.describe.styles import is_dark, shaded
from golfc.rules.geometry import Grid
from golfc.rules.terrains import kind_of

_INK = "#1d3324"


def _dots(*places: tuple[int, int], size: float = 2) -> str:
    path = "".join(f"M{x} {y}h.1" for x, y in places)
    return f'<path stroke-width="{size}" d="{path}"/>'


def _crown(lobes: int, radius: float, turn: float, spiked: bool = False) -> str:
    """A tree's outline from above: round lobes, or a conifer's points."""
    points = [rect(radius, turn + tau * i / lobes) for i in range(lobes + 1)]
    path, arc = f"M{points[0].real:.1f} {points[0].imag:.1f}", abs(points[1] - points[0]) * 0.58
    for before, point in pairwise(points):
        dip = (before + point) * 0.37
        way = f"L{dip.real:.1f} {dip.imag:.1f} " if spiked else f"A{arc:.1f} {arc:.1f} 0 0 1 "
        path += f"{way}{point.real:.1f} {point.imag:.1f}"
    return path + "z"


# Each tree's crowns, from the ground up: where each is centred, and its outline.
TREES = (
    ((0j, _crown(8, 14, 0.2)), (-2 - 2j, _crown(6, 7.5, 0.5))),
    ((0j, _crown(11, 17.5, 0, True)), (-1 - 1j, _crown(8, 10.5, 0.3, True))),
    ((1j, _crown(6, 12.5, 0.9)), (-2 - 1j, _crown(5, 6, 0))),
    ((6 + 6j, _crown(6, 8.5, 0)), (-4 - 4j, _crown(7, 10.5, 0.4)), (-5 - 5j, _crown(5, 4.5, 0))),
    ((0j, _crown(12, 15.5, 0.1)), (-2 - 3j, _crown(8, 9, 0))),
)
# Each is drawn about the centre of a square 40 across, in the ink and colour of its terrain.
MARKS: dict[str, str] = {
    "": "",
    "tufts": '<path d="M-8-2l-2-5M-6-2v-7M-4-2l2-5M5 10l-2-4M7 10v-6M9 10l2-4"/>',
    "grains": _dots((-8, -7), (1, -10), (10, -7), (-2, -1), (-11, 3), (6, 1), (-5, 9), (3, 12))
    + _dots((-3, -6), (5, -4), (13, 2), (1, 5), (10, 9), (-7, 2), (-11, 11), size=1.3),
    "waves": '<path d="M-12-4q3-4 6 0t6 0t6 0M-6 6q3-4 6 0t6 0t6 0"/>',
    "mown": '<path stroke-width=".7" d="M-10 2l12-12M-2 10l12-12"/>',
    "bush": '<path d="M-11 7a5 5 0 0 1 1-9a6 6 0 0 1 11-4a5 5 0 0 1 8 4a5 5 0 0 1 2 9z"/>'
    + _dots((-5, 1), (1, -1), (6, 3)),
    "stones": '<path d="M-12 5l3-10l7-3l5 6l-1 7zM4 10l2-6l5 1l1 5z"/>',
    "reeds": '<path d="M-11 8h22M-5 8l-2-12M0 8v-17M5 8l2-12"/>',
    "stake": '<path d="M-2 10v-17l2-4l2 4v17z"/><path d="M-8 10h16"/>',
    "dashes": '<path d="M-11-6h8M3-6h8M-4 0h8M-11 6h8M3 6h8"/>',
    "cross": '<path d="M-6-6l12 12M6-6l-12 12"/>',
    "rings": '<circle cx="-5" cy="-4" r="4"/><circle cx="6" cy="6" r="3"/>',
    "diamond": '<path d="M0-9l8 9l-8 9l-8-9z"/>',
    "hatch": '<path d="M-10-4h20M-10 4h20M-4-10v20M4-10v20"/>',
    "triangle": '<path d="M0-8l8 14h-16z"/>',
    "star": '<path d="M0-9v18M-8-4l16 8M-8 4l16-8"/>',
    "bars": '<path d="M-7-8v16M0-8v16M7-8v16"/>',
}


_DRAWINGS = {
    "water": '<path fill="#3f8fce" stroke="#1f5686" d="M10 1.5C13 6 16 9 16 12.5a6 6 0 0 1-12 0'
    'C4 9 7 6 10 1.5z"/><path fill="none" stroke="#fff" d="M7 12.5a3 3 0 0 0 3 3"/>',
    "sand": '<path fill="#f3dd94" stroke="#8a6d1f" d="M1.5 11C1 5 7 3.5 10 5.5s9-1 8.5 5'
    'S13 16.5 9 16S2 16 1.5 11z"/><path stroke="#8a6d1f" stroke-width="1.6" '
    'd="M6 9h.1M10 9.5h.1M14.5 9h.1M7.5 12.5h.1M12.5 12.5h.1"/>',
    "bounds": '<path fill="#fff" stroke="#222" d="M7.5 18V5L10 1.5L12.5 5v13z"/>'
    '<path fill="#222" d="M7.5 5L10 1.5L12.5 5v2.5h-5z"/>'
    '<path stroke="#222" d="M3 18h14"/>',
    "tree": '<path fill="#3f7d4b" stroke="#22492b" d="M10 1.5l5 7h-2.5l4.5 6.5h-14L7.5 8.5'
    'H5z"/><path stroke="#5b4226" stroke-width="2" d="M10 16v2"/>',
    "gorse": '<path fill="#d6c84f" stroke="#55601f" d="M4 17a4 4 0 0 1 0-8a5 5 0 0 1 9.5-2.5'
    'a4 4 0 0 1 3 4.5a3.2 3.2 0 0 1-1 6z"/><path fill="none" stroke="#55601f" '
    'd="M10 17v-8M10 15l-4-3M10 14l3.5-3"/>',
    "rough": '<path fill="none" stroke="#3f7d4b" stroke-width="1.6" '
    'd="M10 18V3M7.5 18Q7 10 3 6M12.5 18q.5-8 4.5-12"/>',
    "rock": '<path fill="#b3b0aa" stroke="#4a4843" d="M2 17l2-8l6-5l6 3l2 10z"/>',
}


def hazard_symbols(hazards: Sequence[str]) -> list[dict[str, str]]:
    """A hazard with no picture of its own, or whose picture is taken, gets letters in a ring."""
    drawings = dict(_DRAWINGS)
    symbols: list[dict[str, str]] = []
    for name in hazards:
        if drawing := drawings.pop(kind_of(name), None):
            svg = (
                '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20" stroke-width="1.1" '
                f'stroke-linecap="round" stroke-linejoin="round">{drawing}</svg>'
            )
            symbols.append({"svg": svg})
        else:
            taken = {symbol.get("letters") for symbol in symbols}
            choices = (name[0].upper(), name[:2].capitalize(), str(len(symbols) + 1))
            symbols.append({"letters": next(c for c in choices if c not in taken)})
    return symbols


@cache
def mark_svg(mark: str, ways: int = 8) -> str:
    """A direction is an arrow. Once the marks have run out, a terrain's is a number."""
    grid = Grid(1, 1, 6 if ways == 6 else 8)
    for direction in grid.directions:
        if direction == mark:
            way = grid.centre(grid.step((0, 0), direction)) - grid.centre((0, 0))
            turn = f"rotate({degrees(phase(way * 1j)):.0f})"
            return f'<path stroke-width="2" transform="{turn}" d="M0 10v-20M-7-3l7-7l7 7"/>'
    number = f'<text y="7" font-size="22" text-anchor="middle" stroke-width=".8">{mark}</text>'
    return MARKS.get(mark, number)


@cache
def tree_svg(kind: int, colour: str | None) -> str:
    """One of `TREES`, lit from the north-west. With no colour it is its lowest crown's outline."""

    def crown(at: complex, path: str, paint: str) -> str:
        return f'<path transform="translate({at.real:g} {at.imag:g})" {paint} d="{path}"/>'

    *lower, top = TREES[kind]
    if colour is None:
        return crown(*lower[-1], 'stroke-width=".9"') + _dots((0, 0))
    shadows = (crown(at + 1.5 + 2j, path, 'fill="#0003" stroke="none"') for at, path in lower)
    crowns = (crown(*part, f'fill="{colour}"') for part in lower)
    light = crown(*top, f'fill="{shaded(colour, 0.16)}" stroke="none"')
    return "".join([*shadows, *crowns, light])


def tee_svg(label: str | None, colour: str, ways: int, outline: str | None) -> str:
    """A tee with its holes' numbers. With no label it is some other hole's."""
    ink, radius = outline or _INK, 17 if ways == 6 else 6
    fill = "#ffffff" if outline else "#e6ebdd" if label is None else colour
    plate = (
        f'<rect x="-17" y="-17" width="34" height="34" rx="{radius}" fill="{fill}" stroke="{ink}" '
        f'stroke-width="{2 if label else 0.8}"/>'
    )
    if not label:
        peg = '<circle cy="-6" r="4.5"/><path d="M-5 0h10l-3.5 3l-1.5 9l-1.5-9z"/>'
        return f'{plate}<g fill="none" stroke="{ink}" stroke-opacity=".7">{peg}</g>'
    return plate + _number(label, 0j, 27, 29, "#fff" if is_dark(fill) else ink)


def flag_svg(label: str | None, outline: str | None) -> str:
    """A cup, and a flag with its holes' numbers. With no label it is some other hole's."""
    ink = outline or _INK
    if label is None:
        return (
            f'<g fill="#fff" stroke="{ink}"><ellipse cy="7" rx="5" ry="3.4"/>'
            '<path d="M0 7v-20l11 4l-11 4"/></g>'
        )
    cloth, figure = ("#fff", ink) if outline else ("#c92f27", "#fff")
    return (
        f'<ellipse cx="-3" cy="9" rx="9" ry="6" fill="{ink}" stroke="#fff" stroke-width="1.4"/>'
        f'<path d="M-4-18h22l-2.5 8l2.5 8h-22z" fill="{cloth}" stroke="{ink}"/>'
        f'<path d="M-4 8v-26" stroke="{ink}" stroke-width="2" stroke-linecap="round"/>'
        f"{_number(label, 6.3 - 10j, 15, 17, figure)}"
    )


def _number(text: str, centre: complex, size: float, room: float, colour: str) -> str:
    size = min(size, room / (0.52 * len(text.replace("/", "")) + 0.33 * text.count("/") or 1))
    return (
        f'<text x="{centre.real:g}" y="{centre.imag + size * 0.31:.1f}" font-size="{size:.1f}" '
        f'font-weight="bold" text-anchor="middle" fill="{colour}">{text}</text>'
    )
