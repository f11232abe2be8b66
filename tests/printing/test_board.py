"""The drawing of a board, and its sheets."""

import random
import re
from xml.etree import ElementTree

import pytest

from golfc.compiler import compile_source
from golfc.describe.styles import terrain_styles
from golfc.diagnostics import GolfError, Source
from golfc.printing.board_art import SIDE, board_key, board_svg, rounded_path
from golfc.printing.board_sheets import board_sheets, tiling
from golfc.printing.paper import PAPERS, PAWN_SQUARE
from golfc.printing.symbols import MARKS, mark_svg
from golfc.rules.geometry import Grid
from tests.helpers import CASES
from tests.printing.courses import open_field


def course_of(text):
    return compile_source(Source("test.golf", text)).course


def case(name):
    return course_of((CASES / "good" / f"{name}.golf").read_text(encoding="utf-8"))


def edges_of(path):
    """A path as short straight lines."""
    for loop in path.split("z")[:-1]:
        points = []
        for command, numbers in re.findall(r"([Mlc])([^Mlc]+)", loop):
            values = [int(n) for n in re.findall(r"-?\d+", numbers)]
            steps = [complex(*values[i : i + 2]) for i in range(0, len(values), 2)]
            start = points[-1] if points else 0
            for t in (0.25, 0.5, 0.75) if command == "c" else ():
                a, b, c = steps
                points.append(start + 3 * (1 - t) * t * ((1 - t) * a + t * b) + t**3 * c)
            points.append(start + steps[-1])
        yield from zip(points, [*points[1:], points[0]], strict=True)


def inside(point, edges):
    crossings = [
        a.real + (point.imag - a.imag) / (b - a).imag * (b - a).real
        for a, b in edges
        if (a.imag > point.imag) != (b.imag > point.imag)
    ]
    return sum(x > point.real for x in crossings) % 2 == 1


@pytest.mark.parametrize("seed", range(10))
def test_a_rounded_shape_holds_the_middle_of_its_squares_and_of_no_others(seed):
    chance = random.Random(seed)
    squares = [(r, c) for r in range(7) for c in range(7)]
    patch = {square for square in squares if chance.random() < 0.2 + seed / 14}
    edges = list(edges_of(rounded_path(Grid(7, 7), patch)))
    for r, c in squares:
        for near in (0, 0.2 + 0.2j, 0.2 - 0.2j, -0.2 + 0.2j, -0.2 - 0.2j):
            assert inside((complex(c + 0.5, r + 0.5) + near) * SIDE, edges) == ((r, c) in patch)


def test_every_square_of_a_terrain_has_its_mark():
    course = case("parkland")
    (board,) = course.boards
    picture = ElementTree.fromstring(board_svg(course, board))
    marked = {}
    for use in picture.iterfind(".//{*}use"):
        square = board.rows[int(use.get("y")) // SIDE][int(use.get("x")) // SIDE]
        marked.setdefault(use.get("href"), []).append(square)
    squares = "".join(board.rows)
    assert sorted(marked.values()) == sorted([c] * squares.count(c) for c in ",s~Tg")
    words = {text.text for text in picture.iterfind(".//{*}text")}
    assert {"A", "AN", "1", "22", "Clubhouse", "Orchard"} <= words


def test_slopes_point_the_way_the_rules_roll_and_keep_their_colour():
    course = case("notebook")
    styles = terrain_styles(course, course.boards[0])
    assert [mark_svg(styles[c].mark) for c in "^><"] == [
        MARKS["north"],
        MARKS["east"],
        MARKS["west"],
    ]
    assert styles["^"].colour == "#d9e8b8"


def test_no_two_terrains_share_a_mark_however_many():
    names = ["rough", "deep-rough", "lake", "pond", *(f"odd{n}" for n in range(16))]
    characters = "bcdefhijklmnopq<&>tu"
    terrains = "; ".join(f'terrain {n} = "{c}"' for n, c in zip(names, characters, strict=True))
    course = course_of(
        f'game g {{ {terrains}; from any {{ move 1 }} }}\ncourse "C" {{ game g\n'
        f'board {{ map """\n1{characters}A\n"""; tee t = "1"; green a = "A" }}\n'
        "hole 1 { tee t; green a } }"
    )
    (board,) = course.boards
    assert (
        len({mark_svg(style.mark) for style in terrain_styles(course, board).values()})
        == len(names) + 1
    )
    key = board_key(course, board)
    assert {name for called, _ in key for name in called} == {*names, "tee", "green", "cup"}
    assert all(ElementTree.fromstring(svg).tag.endswith("svg") for _, svg in key)


def test_the_largest_board_stays_small():
    course = course_of(open_field(500, 500))
    assert len(board_svg(course, course.boards[0])) < 150_000
    with pytest.raises(GolfError, match=r"too-many-sheets.*--square"):
        board_sheets(course, PAPERS["a4"], None)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", [(2, 1), (12, 10), (17, 11), (18, 12), (40, 22), (3, 90)])
def test_tiles_cover_the_board_once_with_room_for_a_pawn(paper, size):
    way = tiling(course_of(open_field(*size)).boards[0], PAPERS[paper], None)
    assert way.square >= PAWN_SQUARE
    assert [c for part in way.columns for c in part] == list(range(size[0]))
    assert [r for part in way.rows for r in part] == list(range(size[1]))


@pytest.mark.parametrize(("options", "side", "sheets"), [((), 15.8, 4), (("--square", 20), 20, 6)])
def test_the_kit_prints_each_tile_at_its_true_size(printed, options, side, sheets):
    _, rules, overview, *tiles = printed(open_field(24, 22), "--kit", *options)
    assert "Add 2 strokes and drop back" in rules.text
    assert "Tee Rough Fairway Sand Water Trees Green Cup" in overview.text
    assert len(tiles) == sheets
    assert f"Sheet 1 of {sheets} · A1 to" in tiles[0].text
    assert "to X22" in tiles[-1].text
    frames = [shape for shape in tiles[0].shapes if not shape.filled and not shape.curved]
    first, last = re.search(r"A1 to ([A-Z])(\d+)", tiles[0].text).groups()
    wanted = ((ord(first) - ord("A") + 1) * side, int(last) * side)
    assert any((f.width, f.height) == pytest.approx(wanted, abs=0.2) for f in frames)
