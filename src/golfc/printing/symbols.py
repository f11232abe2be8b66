"""A small picture for each hazard, each of its own shape, so that colour is not needed."""

from collections.abc import Sequence

from golfc.rules.terrains import kind_of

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
