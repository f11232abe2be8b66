"""The drawing of a board, and its sheets."""

import random
import re
from itertools import product
from xml.etree import ElementTree

import pytest

from golfc.compiler import compile_source
from golfc.describe.styles import GREEN, style_of, terrain_styles
from golfc.diagnostics import Source
from golfc.printing.board_art import board_key, board_svg
from golfc.printing.board_holes import Plan, plans
from golfc.printing.board_sheets import tiling
from golfc.printing.board_view import SIDE, View, rounded_path
from golfc.printing.paper import PAPERS, PAWN_SQUARE
from golfc.printing.symbols import mark_svg
from golfc.rules.geometry import Grid
from tests.helpers import CASES, survey_of
from tests.printing.courses import open_field
from tests.printing.printout import edges_of, inside


def bare_plan(course, ways=8):
    return Plan(course.boards[0], Grid.of(course.boards[0].rows, ways), {})


def course_of(text):
    return compile_source(Source("test.golf", text)).course


def case(name):
    return course_of((CASES / "good" / f"{name}.golf").read_text(encoding="utf-8"))


@pytest.mark.parametrize("ways", [8, 6])
@pytest.mark.parametrize("seed", range(10))
def test_a_rounded_shape_holds_all_but_the_very_corners_of_its_squares_and_no_others(seed, ways):
    chance, grid = random.Random(seed), Grid(7, 7, ways)
    patch = {square for square in grid if chance.random() < 0.2 + seed / 14}
    edges = list(edges_of(rounded_path(grid, patch)))
    for square in grid:
        centre, corners = grid.centre(square), grid.corners(square)
        sides = [(a + b) / 2 for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]
        for towards, part in [*product(corners, [0.75]), *product(sides, [0.93])]:
            assert inside((centre + (towards - centre) * part) * SIDE, edges) == (square in patch)


def test_every_square_has_its_terrains_mark_and_the_trees_differ():
    survey = survey_of((CASES / "good" / "parkland.golf").read_text(encoding="utf-8"))
    (plan,) = plans(survey)
    picture = ElementTree.fromstring(board_svg(survey.course, plan))
    marked = {}
    for use in picture.iterfind(".//{*}g/{*}use[@x]"):
        if not use.get("fill"):
            square = plan.board.rows[int(use.get("y")) // SIDE][int(use.get("x")) // SIDE]
            marked.setdefault(use.get("href"), []).append(square)
    assert all(len(set(squares)) == 1 for squares in marked.values())
    on_map = sorted(square for square in "".join(plan.board.rows) if square in ",s~T")
    assert sorted(square for squares in marked.values() for square in squares) == on_map
    assert sum(squares[0] == "T" for squares in marked.values()) >= 10
    words = [text.text for text in picture.iterfind(".//{*}text")]
    assert {"AN", "22"} <= set(words)
    assert not any(re.search("[a-z]", word) for word in words)


def test_each_tee_and_flag_bears_its_holes_numbers(golfc):
    survey = survey_of(open_field(4, 4).replace("hole 1 {", "hole 1..2 {"))
    picture = ElementTree.fromstring(board_svg(survey.course, plans(survey)[0]))
    markers = picture.iterfind(".//{*}g[@transform]/{*}text/..")
    found = {g.get("transform").partition(")")[0]: g.find("{*}text").text for g in markers}
    assert found == {"translate(20 20": "1/2", "translate(140 140": "1/2"}


def test_in_grey_sand_is_far_paler_than_a_green():
    def grey(colour):
        return sum(w * c for w, c in zip((0.3, 0.59, 0.11), bytes.fromhex(colour[1:]), strict=True))

    assert grey(style_of("sand").colour) - grey(GREEN.colour) > 50


def test_slopes_point_the_way_the_rules_roll_and_keep_their_colour():
    course = case("notebook")
    styles = terrain_styles(course, course.boards[0])
    turns = [re.search(r"rotate.(-?\d+)", mark_svg(styles[c].mark))[1] for c in "^><"]
    assert turns == ["0", "90", "-90"]
    assert "rotate(60)" in mark_svg("north-east", 6)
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
    key = board_key(course, bare_plan(course))
    assert {name.lower().replace(" ", "-") for name, _ in key} == {*names, "tee", "cup"}
    assert all(ElementTree.fromstring(svg).tag.endswith("svg") for _, svg in key)


@pytest.mark.parametrize("ways", [8, 6])
def test_the_largest_board_stays_small(ways):
    course = course_of(open_field(500, 500))
    assert len(board_svg(course, bare_plan(course, ways))) < 150_000


def test_too_many_sheets_are_refused(golfc, tmp_path):
    options = ("--kit", "--square", 100, "-o", tmp_path / "kit.pdf")
    result = golfc("card", "-", *options, input=open_field(24, 22))
    assert re.search(r"too-many-sheets.*--booklet.*--square", result.stderr, re.S)


@pytest.mark.parametrize("ways", [8, 6])
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("size", [(2, 1), (12, 10), (17, 11), (18, 12), (40, 22), (3, 90)])
def test_tiles_cover_the_board_once_with_room_for_a_pawn(paper, size, ways):
    plan = bare_plan(course_of(open_field(*size)), ways)
    way = tiling(plan, PAPERS[paper], None)
    assert way.square >= PAWN_SQUARE
    assert [c for part in way.columns for c in part] == list(range(size[0]))
    assert [r for part in way.rows for r in part] == list(range(size[1]))
    sizes = [View(plan.grid, *part).box[1] for part in product(way.rows, way.columns)]
    whole = View.whole(plan.grid).box[1]
    assert sum(size.real * size.imag for size in sizes) == pytest.approx(whole.real * whole.imag)
    across, down = sorted(PAPERS[paper], reverse=way.landscape)
    assert all(s.real * way.square < across - 29 and s.imag * way.square < down - 37 for s in sizes)


@pytest.mark.parametrize(("options", "side", "sheets"), [((), 15.7, 4), (("--square", 20), 20, 6)])
def test_the_kit_prints_each_tile_at_its_true_size(printed, options, side, sheets):
    _, rules, overview, *tiles = printed(open_field(24, 22), "--kit", *options)
    assert "Add 2 strokes, then drop back" in rules.text
    assert "1 Tee 1 Cup Rough Fairway Sand Water Trees Line of play" in overview.text
    assert len(tiles) == sheets
    assert f"Sheet 1 of {sheets} · A1 to" in tiles[0].text
    assert "to X22" in tiles[-1].text
    frames = [shape for shape in tiles[0].shapes if not shape.curved]
    first, last = re.search(r"A1 to ([A-Z])(\d+)", tiles[0].text).groups()
    wanted = ((ord(first) - ord("A") + 1) * side, int(last) * side)
    assert any((f.width, f.height) == pytest.approx(wanted, abs=0.2) for f in frames)


@pytest.mark.parametrize("game", ["living-room-golf", "hex-golf"])
def test_the_line_of_play_goes_round_a_dogleg(game):
    rows = ["." * 11 + "A", "." * 12, *[".." + "," * 10] * 9, "1." + "," * 10]
    picture = "\n".join(rows)
    (plan,) = plans(
        survey_of(f'course "C" {{ game {game}; hole 1 {{ map """\n{picture}\n""" }} }}')
    )
    tee, *bends, cup = plan.holes[0].line
    assert (tee, cup) == (plan.grid.centre((11, 0)), plan.grid.centre((0, 11)))
    assert 1 <= len(bends) <= 3
    assert any(abs(bend - plan.grid.centre((1, 1))) < 2 for bend in bends)
