"""Which of a game's terrains stands for each thing that the generator draws."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase, ascii_uppercase

from golfc.diagnostics import refusal
from golfc.english import listed
from golfc.model import GREEN_CHARACTER, Layer, Terrain
from golfc.rules.terrains import kind_of, slides_on

# What a square of land holds. The game's further terrains follow, from EXTRA up.
ROUGH, FAIRWAY, SAND, WATER, TREES, GREEN, EXTRA = range(7)

_KINDS = {"fairway": FAIRWAY, "rough": ROUGH, "sand": SAND, "water": WATER, "tree": TREES}
_NAMES = {FAIRWAY: "fairway", ROUGH: "rough", SAND: "sand", WATER: "water", TREES: "trees"}
_SPARE = ascii_uppercase[9:] + ascii_lowercase + "".join(map(chr, range(0xC0, 0x250)))
_LIKE_TREES = ("gorse", "rock")


@dataclass(frozen=True)
class Palette:
    # The map's character for each kind of square.
    characters: tuple[str, ...]
    # The kinds that the game has no terrain for.
    missing: tuple[int, ...]
    # The kind of each further terrain, such as `slope` or `gorse`.
    extras: tuple[str, ...]
    used: tuple[Terrain, ...]
    unknown: tuple[Terrain, ...]

    def has(self, kind: int) -> bool:
        return kind not in self.missing

    @property
    def lacks(self) -> list[str]:
        return [_NAMES[kind] for kind in self.missing]

    def markers(self, holes: int) -> list[tuple[str, str]]:
        """The characters for each hole's tee and cup: 1 and A, and so on, where those are free."""
        taken = [GREEN_CHARACTER, *(t.character for t in (*self.used, *self.unknown))]
        spare = (character for character in _SPARE if character not in taken)
        wanted = list(zip("123456789", "ABCDEFGHI", strict=True))[:holes]
        return [
            (next(spare) if tee in taken else tee, next(spare) if cup in taken else cup)
            for tee, cup in wanted
        ]


def palette_of(games: Sequence[Layer]) -> Palette:
    terrains = list({t.name: t for game in reversed(games) for t in game.terrains}.values())
    kinds = {t.name: kind_of(t.name) for t in terrains}
    kinds |= {n: "slope" for n, kind in kinds.items() if kind not in _KINDS and slides_on(n, games)}
    # Three quotes in a row would end the map.
    kinds.update({t.name: "" for t in terrains if t.character == '"'})
    main: dict[int, Terrain] = {}
    # The plainest name comes first: `rough` before `deep-rough`.
    for terrain in sorted(terrains, key=lambda t: (t.name not in _NAMES.values(), "-" in t.name)):
        if kinds[terrain.name] in _KINDS:
            main.setdefault(_KINDS[kinds[terrain.name]], terrain)
    if thickets := [t for t in terrains if kinds[t.name] in _LIKE_TREES]:
        main.setdefault(TREES, thickets[0])
    missing = tuple(kind for kind in _NAMES if kind not in main)
    ground = main.get(ROUGH) or main.get(FAIRWAY)
    if ground is None or not any(kind in main for kind in (SAND, WATER, TREES)):
        message = (
            f"{games[0].name} lacks terrain that a generated course is made of: it has no "
            f"{listed((_NAMES[kind] for kind in missing), 'or')}."
        )
        hint = (
            "It needs fairway or rough, and at least one of sand, water and trees, under those "
            "names or others like them (lawn, bunker, pond, woods). "
            f"Its own terrain is {listed(t.name for t in terrains)}."
        )
        raise refusal("terrain-lacking", message, hint)
    extras = [t for t in terrains if kinds[t.name] and t not in main.values()]
    characters = [main.get(kind, ground).character for kind in range(GREEN)]
    return Palette(
        characters=(*characters, GREEN_CHARACTER, *(t.character for t in extras)),
        missing=missing,
        extras=tuple(kinds[t.name] for t in extras),
        used=tuple(t for t in terrains if kinds[t.name]),
        unknown=tuple(t for t in terrains if not kinds[t.name]),
    )
