"""The legend: which of a board game's characters stands for each kind of ground."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase

from golfc.model import GREEN_CHARACTER, Layer, Terrain
from golfc.rules.terrains import kind_of

_KINDS = ("rough", "fairway", "sand", "water", "tree", "gorse", "marsh", "rock", "bounds", "path")
# What will do for a kind that the game has no terrain for.
_STAND_INS = {"tree": ("gorse", "rock"), "water": ("marsh",), "rough": ("fairway",)}
_SPARE = ascii_uppercase + ascii_lowercase + "".join(map(chr, range(0xC0, 0x250)))


@dataclass(frozen=True)
class MapLegend:
    # It always has rough and fairway, though they may be one terrain.
    terrains: dict[str, Terrain]
    taken: frozenset[str]
    # The number of directions in which a ball is hit.
    ways: int

    def character(self, kind: str) -> str:
        return GREEN_CHARACTER if kind == "green" else self.terrains[kind].character

    def markers(self) -> Iterator[str]:
        """Characters that are no terrain's: digits first, and then letters."""
        return (c for c in "123456789" + _SPARE if c.isalnum() and c not in self.taken)

    @property
    def cell(self) -> str:
        return "hex" if self.ways == 6 else "square"

    @property
    def key(self) -> str:
        named = {terrain.character: terrain.name for terrain in self.terrains.values()}
        return "   ".join(map(" ".join, (named | {GREEN_CHARACTER: "green"}).items()))


def legend_of(games: Sequence[Layer]) -> MapLegend:
    terrains = list({t.name: t for game in reversed(games) for t in game.terrains}.values())
    # Three quotes in a row would end the map.
    usable = [t for t in terrains if t.character != '"']
    found: dict[str, Terrain] = {}
    # The plainest name comes first: `rough` before `deep-rough` and `meadow`.
    for t in sorted(usable, key=lambda t: (t.name.removesuffix("s") not in _KINDS, "-" in t.name)):
        if kind_of(t.name) in _KINDS:
            found.setdefault(kind_of(t.name), t)
    for kind, others in _STAND_INS.items():
        if stand_in := next((found[other] for other in (kind, *others) if other in found), None):
            found[kind] = stand_in
    if "rough" not in found:
        # Open ground is the terrain that the rules have least to say about.
        places = [place for game in games for block in game.blocks for place in block.places]
        found["rough"] = min(
            usable or terrains, key=lambda t: (t in found.values(), places.count(t.name))
        )
    found.setdefault("fairway", found["rough"])
    taken = frozenset({GREEN_CHARACTER, *(t.character for t in terrains)})
    return MapLegend(found, taken, next((game.directions for game in games if game.directions), 8))
