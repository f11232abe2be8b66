"""How each terrain is drawn: a colour, and a mark that tells it apart in black and white."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle

from golfc.model import GREEN_CHARACTER, Board, Course, Layer, Slide, Terrain
from golfc.printing.colours import is_dark, mixed, shaded
from golfc.rules.geometry import COMPASS
from golfc.rules.layers import layers_in_force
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
_SPARE_MARKS = ("cross", "rings", "diamond", "hatch", "triangle", "star", "bars")
_SPARE_COLOURS = ("#d9c3e0", "#eec3a3", "#c9d3dc", "#e9b9bd", "#d6cfa0", "#b5ddd2", "#cbb9a4")

# The colour and mark of each kind of terrain. Those listed first are painted first.
_LOOKS = {
    "rough": ("#9dc67c", "tufts"),
    "fairway": ("#c8e6a2", ""),
    "slope": ("#d5e3a4", "triangle"),
    "path": ("#ddd6c6", "dashes"),
    "marsh": ("#b3c4a0", "reeds"),
    "gorse": ("#c4bb6a", "bush"),
    "rock": ("#bdbab4", "stones"),
    "bounds": ("#e4dfda", "stake"),
    "sand": ("#f7ebbd", "grains"),
    "water": ("#4993cf", "waves"),
    "tree": ("#3f7d4b", "tree"),
}
GRASS = _LOOKS["rough"][0]


@dataclass(frozen=True)
class Look:
    """`names` are what its character stands for: several if house rules differ by hole."""

    names: tuple[str, ...]
    colour: str
    # SVG to draw on each square.
    mark: str
    # Grass has no edge. Hazards and greens do.
    edged: bool = True

    @property
    def ground(self) -> str:
        """Trees stand on paler ground. Everything else is its own colour throughout."""
        return mixed(self.colour, GRASS, 0.5) if self.mark == MARKS["tree"] else self.colour

    @property
    def ink(self) -> str:
        pale = is_dark(self.colour) and self.mark != MARKS["tree"]
        return shaded(self.colour, 0.8) if pale else self.edge

    @property
    def edge(self) -> str:
        return shaded(self.colour, -0.45)


GREEN = Look(("green",), "#e2f5c4", MARKS["mown"])


def looks_of(course: Course, board: Board) -> dict[str, Look]:
    """The look of each terrain character on the map, in the order of painting."""
    on_map = set("".join(board.rows))
    names: dict[str, dict[str, None]] = {}
    for layer in _layers_on(course, board):
        for terrain in layer.terrains:
            if terrain.character in on_map:
                names.setdefault(terrain.character, {})[terrain.name] = None
    looks = {
        character: replace(look, names=tuple(called))
        for name, look in _course_looks(course).items()
        for character, called in names.items()
        if name == next(iter(called))
    }
    return {**looks, GREEN_CHARACTER: GREEN}


def _course_looks(course: Course) -> dict[str, Look]:
    """By name, so that a terrain looks the same on every board."""
    layers = [*reversed(course.games), *course.house_rules]
    squares = Counter("".join(row for board in course.boards for row in board.rows))
    terrains = {t.name: t for layer in layers for t in layer.terrains if squares[t.character]}
    kinds = {name: kind_of(name) for name in terrains}
    # Where the main ground has a name of its own, such as `carpet`, it stands in for fairway.
    main = max(terrains, key=lambda name: squares[terrains[name].character], default=None)
    if main and not kind_of(main) and "fairway" not in map(kind_of, terrains):
        kinds[main] = "fairway"
    looks: dict[str, Look] = {}
    colours = cycle(_SPARE_COLOURS)
    order = [*_LOOKS, ""]

    def turn(name: str) -> tuple[int, bool]:
        # Plain `rough` gets the usual look, before `deep-rough`.
        return order.index(kinds[name]), "-" in name and bool(kind_of(name))

    for name in sorted(terrains, key=turn):
        looks[name] = _look(terrains[name], kinds[name], _slope(name, layers), looks, colours)
    return looks


def _layers_on(course: Course, board: Board) -> list[Layer]:
    """The layers in force on any hole of this board, lowest first."""
    greens = {marker.name for marker in board.greens}
    holes = [hole for hole in course.holes if hole.green in greens] or course.holes
    placed = {at: layer for h in holes for at, layer in reversed(layers_in_force(course, h))}
    return list(placed.values())


def colour_of(lie: str) -> str:
    """A colour to know a lie by, where there is no board."""
    if kind := kind_of(lie):
        return _LOOKS[kind][0]
    spare = _SPARE_COLOURS[sum(map(ord, lie)) % len(_SPARE_COLOURS)]
    return GREEN.colour if lie == "green" else spare


def _look(
    terrain: Terrain, kind: str, slope: str | None, others: dict[str, Look], spare: Iterator[str]
) -> Look:
    """A second terrain of one kind is darker, and no two share a mark."""
    colour, mark = _LOOKS[kind] if kind else (next(spare), "cross")
    for other in others.values():
        if other.colour == colour and not slope:
            colour = shaded(colour, -0.12)
    taken = {look.mark for look in others.values()}
    choices = [MARKS[name] for name in (slope or mark, *_SPARE_MARKS)]
    drawn = next((choice for choice in choices if choice not in taken), _number(len(others) + 1))
    return Look(
        (terrain.name,), terrain.colour or colour, drawn, edged=kind not in ("rough", "fairway")
    )


def _slope(name: str, layers: list[Layer]) -> str | None:
    """The way that a ball slides on this terrain, if there is just one."""
    blocks = [b for layer in layers for b in layer.blocks if name in b.places]
    actions = [line.actions[-1] for block in blocks for line in block.lines]
    ways = {action.direction for action in actions if isinstance(action, Slide)}
    return ways.pop() if len(ways) == 1 else None


def _number(number: int) -> str:
    return f'<text y="7" font-size="22" text-anchor="middle" stroke-width=".8">{number}</text>'
