"""Styles: the colours of tee sets, and the colour and mark of each terrain.

Colours are `#rrggbb`. A mark tells a terrain apart in black and white.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle

from golfc.model import GREEN_CHARACTER, Board, Course, Layer
from golfc.rules.geometry import COMPASS
from golfc.rules.layers import layers_in_force
from golfc.rules.terrains import kind_of, slides_on

_TEE_COLOURS = {
    "white": "#ffffff", "yellow": "#f6d743", "red": "#c4372f", "blue": "#2a62a8",
    "black": "#222222", "gold": "#d4a933", "silver": "#c6cacd", "green": "#3b8450",
    "orange": "#ee9136", "purple": "#6d4596", "pink": "#f2b3c6", "bronze": "#96602f",
    "grey": "#a3a7aa", "gray": "#a3a7aa", "brown": "#74502f", "copper": "#a85d32",
    "teal": "#1f7d80", "navy": "#1d3260", "burgundy": "#74202f", "platinum": "#dfe0de",
}  # fmt: skip
_SPARE = (
    "blue", "yellow", "red", "green", "orange", "purple", "silver", "teal", "pink", "brown",
    "black", "gold",
)  # fmt: skip
_SPARE_MARKS = ("cross", "rings", "diamond", "hatch", "triangle", "star", "bars")
_SPARE_COLOURS = ("#d9c3e0", "#eec3a3", "#c9d3dc", "#e9b9bd", "#d6cfa0", "#b5ddd2", "#cbb9a4")

# The colour and mark of each kind of terrain. Those listed first are painted first.
_STYLES = {
    "rough": ("#a3c178", "tufts"),
    "fairway": ("#d3e9a6", ""),
    "slope": ("#d5e3a4", "triangle"),
    "path": ("#ddd6c6", "dashes"),
    "marsh": ("#b3c4a0", "reeds"),
    "gorse": ("#c4bb6a", "bush"),
    "rock": ("#bdbab4", "stones"),
    "bounds": ("#e4dfda", "stake"),
    "sand": ("#fdf2cc", "grains"),
    "water": ("#4590cf", "waves"),
    "tree": ("#3f7d4b", "tree"),
}
_GRASSES = ("rough", "fairway")
GRASS = _STYLES["rough"][0]


def named_colour(name: str) -> str | None:
    """The colour in a name such as `red` or `winter-yellow`."""
    return next((_TEE_COLOURS[word] for word in name.split("-") if word in _TEE_COLOURS), None)


def tee_colours(tees: Sequence[str]) -> dict[str, str]:
    """A tee set that is not named after a colour gets one that no other has."""
    taken = {named_colour(tee) for tee in tees}
    spare = cycle(colour for name in _SPARE if (colour := _TEE_COLOURS[name]) not in taken)
    return {tee: named_colour(tee) or next(spare) for tee in tees}


def is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 135


def mixed(colour: str, other: str, amount: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + (its - own) * amount) for own, its in pairs).hex()


def shaded(colour: str, amount: float) -> str:
    """Part of the way to white, or to black for a negative amount."""
    return mixed(colour, "#ffffff" if amount > 0 else "#000000", abs(amount))


@dataclass(frozen=True)
class TerrainStyle:
    """`names` are what its character stands for: several if house rules differ by hole."""

    names: tuple[str, ...]
    colour: str
    # What is drawn on each square: a pattern's name, a direction or a number.
    mark: str
    # Grass has no edge. Hazards and greens do.
    edged: bool = True

    @property
    def ground(self) -> str:
        """Trees stand on paler ground. Everything else is its own colour throughout."""
        return mixed(self.colour, GRASS, 0.6) if self.mark == "tree" else self.colour

    @property
    def ink(self) -> str:
        pale = is_dark(self.colour) and self.mark != "tree"
        return shaded(self.colour, 0.8) if pale else self.edge

    @property
    def edge(self) -> str:
        return shaded(self.colour, -0.45)


GREEN = TerrainStyle(("green",), "#7ccf85", "mown")


def style_of(kind: str) -> TerrainStyle:
    """The usual style of a kind of terrain."""
    return TerrainStyle((kind,), *_STYLES[kind], edged=kind not in _GRASSES)


def terrain_styles(course: Course, board: Board) -> dict[str, TerrainStyle]:
    """The style of each terrain character on the map, in the order of painting."""
    on_map = set("".join(board.rows))
    names: dict[str, dict[str, None]] = {}
    for layer in _layers_on(course, board):
        for terrain in layer.terrains:
            if terrain.character in on_map:
                names.setdefault(terrain.character, {})[terrain.name] = None
    styles = {
        character: replace(style, names=tuple(called))
        for name, style in _course_styles(course).items()
        for character, called in names.items()
        if name == next(iter(called))
    }
    return {**styles, GREEN_CHARACTER: GREEN}


def _course_styles(course: Course) -> dict[str, TerrainStyle]:
    """By name, so that a terrain looks the same on every board."""
    layers = [*reversed(course.games), *course.house_rules]
    squares = Counter("".join(row for board in course.boards for row in board.rows))
    terrains = {t.name: t for layer in layers for t in layer.terrains if squares[t.character]}
    kinds = {name: kind_of(name) for name in terrains}
    # Where the main ground has a name of its own, such as `carpet`, it stands in for fairway.
    main = max(terrains, key=lambda name: squares[terrains[name].character], default=None)
    if main and not kind_of(main) and "fairway" not in map(kind_of, terrains):
        kinds[main] = "fairway"
    styles: dict[str, TerrainStyle] = {}
    colours = cycle(_SPARE_COLOURS)
    order = [*_STYLES, ""]

    def turn(name: str) -> tuple[int, bool]:
        # Plain `rough` gets the usual style, before `deep-rough`.
        return order.index(kinds[name]), "-" in name and bool(kind_of(name))

    for name in sorted(terrains, key=turn):
        ways, kind = slides_on(name, layers), kinds[name]
        slope = ways.pop() if len(ways) == 1 and ways <= set(COMPASS) else None
        colour, mark = _STYLES[kind] if kind else (next(colours), "cross")
        # A second terrain of one kind is darker, and no two share a mark.
        for other in styles.values():
            if other.colour == colour and not slope:
                colour = shaded(colour, -0.12)
        taken = {style.mark for style in styles.values()}
        marks = (slope or mark, *_SPARE_MARKS, str(len(styles) + 1))
        mark = next(mark for mark in marks if mark not in taken)
        edged = kind not in _GRASSES
        styles[name] = TerrainStyle((name,), terrains[name].colour or colour, mark, edged)
    return styles


def _layers_on(course: Course, board: Board) -> list[Layer]:
    """The layers in force on any hole of this board, lowest first."""
    greens = {marker.name for marker in board.greens}
    holes = [hole for hole in course.holes if hole.green in greens] or course.holes
    placed = {at: layer for h in holes for at, layer in reversed(layers_in_force(course, h))}
    return list(placed.values())


def colour_of(lie: str) -> str:
    """A colour to know a lie by, where there is no board."""
    if kind := kind_of(lie):
        return _STYLES[kind][0]
    spare = _SPARE_COLOURS[sum(map(ord, lie)) % len(_SPARE_COLOURS)]
    return GREEN.colour if lie == "green" else spare
