"""Symbols in SVG: the mark on each terrain of a board, and each hazard's picture on the card."""

from collections.abc import Sequence

from golfc.rules.geometry import COMPASS
from golfc.rules.terrains import kind_of


def _dots(*places: tuple[int, int], size: float = 2) -> str:
    path = "".join(f"M{x} {y}h.1" for x, y in places)
    return f'<path stroke-width="{size}" d="{path}"/>'


_CROWN = (
    "M-6-14a7 7 0 0 1 12 0a7 7 0 0 1 9 9a7 7 0 0 1-1 12a7 7 0 0 1-9 8a7 7 0 0 1-11 0"
    "a7 7 0 0 1-8-9a7 7 0 0 1-1-12a7 7 0 0 1 9-8z"
)
# Each is drawn about the centre of a square 40 across, in the ink and colour of its terrain.
MARKS: dict[str, str] = {
    "": "",
    "tufts": '<path d="M-8-2l-2-5M-6-2v-7M-4-2l2-5M5 10l-2-4M7 10v-6M9 10l2-4"/>',
    "grains": _dots((-8, -7), (1, -10), (9, -5), (-2, -1), (-10, 3), (6, 3), (-4, 9), (4, 11)),
    "waves": '<path d="M-12-4q3-4 6 0t6 0t6 0M-6 6q3-4 6 0t6 0t6 0"/>',
    "tree": f'<path fill="#000" fill-opacity=".2" stroke="none" transform="translate(2 2)" '
    f'd="{_CROWN}"/><path fill="currentColor" d="{_CROWN}"/>'
    '<path stroke="#fff" stroke-opacity=".45" d="M-10-2a5 5 0 0 1 5-6M0-8a4 4 0 0 1 6 1'
    'M-4 6a4 4 0 0 1 5-5"/>',
    "mown": '<path stroke-width=".7" d="M-10 2l12-12M-2 10l12-12"/>',
    "bush": '<path d="M-11 7a5 5 0 0 1 1-9a6 6 0 0 1 11-4a5 5 0 0 1 8 4a5 5 0 0 1 2 9z"/>'
    + _dots((-5, 1), (1, -1), (6, 3)),
    "stones": '<path d="M-12 5l3-10l7-3l5 6l-1 7zM4 10l2-6l5 1l1 5z"/>',
    "reeds": '<path d="M-11 8h22M-5 8l-2-12M0 8v-17M5 8l2-12"/>',
    "stake": '<path fill="#fff" d="M-2 10v-17l2-4l2 4v17z"/><path d="M-8 10h16"/>',
    "dashes": '<path d="M-11-6h8M3-6h8M-4 0h8M-11 6h8M3 6h8"/>',
    "cross": '<path d="M-6-6l12 12M6-6l-12 12"/>',
    "rings": '<circle cx="-5" cy="-4" r="4"/><circle cx="6" cy="6" r="3"/>',
    "diamond": '<path d="M0-9l8 9l-8 9l-8-9z"/>',
    "hatch": '<path d="M-10-4h20M-10 4h20M-4-10v20M4-10v20"/>',
    "triangle": '<path d="M0-8l8 14h-16z"/>',
    "star": '<path d="M0-9v18M-8-4l16 8M-8 4l16-8"/>',
    "bars": '<path d="M-7-8v16M0-8v16M7-8v16"/>',
    **{
        str(direction): f'<path stroke-width="2" transform="rotate({45 * turn})" '
        'd="M0 10v-20M-7-3l7-7l7 7"/>'
        for turn, direction in enumerate(COMPASS)
    },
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


def mark_svg(mark: str) -> str:
    """Once the marks have run out, a terrain's is a number."""
    number = f'<text y="7" font-size="22" text-anchor="middle" stroke-width=".8">{mark}</text>'
    return MARKS.get(mark, number)
