"""The outline: what a course's text says, without solving it, for a form or a painter to show."""

from dataclasses import dataclass

from golfc.compiler.result import Compiled
from golfc.describe.styles import GRASS, tee_colours, terrain_styles
from golfc.describe.wording import spoken
from golfc.model import Board, Course, Hole
from golfc.model.markers import is_own_map
from golfc.printing.symbols import hazard_symbols, mark_svg, tree_svg
from golfc.rules.features import Features
from golfc.rules.layers import declared_hazards, hazards_on, layers_in_force
from golfc.rules.terrains import kind_of


@dataclass(frozen=True)
class Swatch:
    """A terrain. `mark` is SVG about the centre of a square 40 across."""

    character: str
    name: str
    colour: str
    ground: str
    ink: str
    edge: str | None
    mark: str


@dataclass(frozen=True)
class MapMarker:
    character: str
    kind: str
    holes: list[int]


@dataclass(frozen=True)
class MapOutline:
    rows: tuple[str, ...]
    is_hex: bool
    is_own: bool
    holes: list[int]
    grass: str
    terrains: list[Swatch]
    markers: list[MapMarker]


@dataclass(frozen=True)
class HoleOutline:
    number: int
    name: str | None
    par: tuple[int, ...]
    unit: str
    lengths: tuple[int, ...]
    hazards: list[str]
    green: str | None


@dataclass(frozen=True)
class Outline:
    title: str
    game: str
    on_board: bool
    # Whether something lasts the round, so that no hole can be solved alone.
    has_memory: bool
    # Each tee set's colour.
    tees: dict[str, str]
    golfers: tuple[str, ...]
    # Each has a `name` and a `kind`, and an `svg` or `letters`.
    hazards: list[dict[str, str]]
    greens: list[str]
    holes: list[HoleOutline]
    maps: list[MapOutline]


def outline(course: Course) -> Outline:
    """The course may have errors."""
    hazards, game = declared_hazards(course), course.games[0]
    layers = (*course.games, *course.house_rules)
    unit = "metres" if any(hole.metres for hole in course.holes) else "yards"
    symbols = zip(hazards, hazard_symbols(hazards), strict=True)
    return Outline(
        title=course.title,
        game=game.description or spoken(game.name, capital=True),
        on_board=course.on_board,
        has_memory=Features(course).has_memory,
        tees=tee_colours(course.tees),
        golfers=course.golfers,
        hazards=[{"name": name, "kind": kind_of(name), **symbol} for name, symbol in symbols],
        greens=list(dict.fromkeys(kind for layer in layers for kind in layer.greens)),
        holes=[_hole(course, hole, unit) for hole in course.holes],
        maps=[_map(course, board) for board in course.boards],
    )


def map_starts(compiled: Compiled) -> list[int]:
    """For each map, the offset just inside its opening quotes."""
    boards = compiled.course.boards if compiled.course else ()
    text, span = compiled.source.text, compiled.source_map.span
    rows = (span(("boards", at, "rows", 0)) for at in range(len(boards)))
    return [text.rfind('"""', 0, row.end) + 3 for row in rows]


def _hole(course: Course, hole: Hole, usual_unit: str) -> HoleOutline:
    unit = "metres" if hole.metres else "yards" if hole.yards else usual_unit
    lengths, hazards = hole.metres or hole.yards, hazards_on(course, hole)
    return HoleOutline(hole.number, hole.name, hole.par, unit, lengths, hazards, hole.green)


def _map(course: Course, board: Board) -> MapOutline:
    greens = {marker.name for marker in board.greens}
    holes = [hole for hole in course.holes if hole.green in greens]
    layers = [layer for hole in holes for _, layer in layers_in_force(course, hole)]
    layers = layers or list(course.games)
    ways = next((layer.directions for layer in layers if layer.directions), 8)
    # With a row of every terrain, those that are not yet on the map have a style too.
    every = "".join({terrain.character for layer in layers for terrain in layer.terrains})
    full = board.model_copy(update={"rows": (*board.rows, every)})
    styles = terrain_styles(course.model_copy(update={"boards": (*course.boards, full)}), full)
    markers = [
        MapMarker(m.character, "tee", [h.number for h in holes if m.name in h.tee])
        for m in board.tees
    ] + [
        MapMarker(m.character, "cup", [h.number for h in holes if m.name == h.green])
        for m in board.greens
    ]
    return MapOutline(
        rows=board.rows,
        is_hex=ways == 6,
        is_own=is_own_map(board),
        holes=[hole.number for hole in holes],
        grass=GRASS,
        terrains=[
            Swatch(
                character,
                spoken(style.names[0], capital=True),
                style.colour,
                style.ground,
                style.ink,
                style.edge if style.edged else None,
                tree_svg(0, style.colour) if style.mark == "tree" else mark_svg(style.mark, ways),
            )
            for character, style in styles.items()
        ],
        markers=markers,
    )
