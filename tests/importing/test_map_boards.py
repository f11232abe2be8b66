"""Maps drawn as boards, and games that are known only by what their parts are called."""

from functools import cache

import pytest

from golfc.diagnostics import GolfError, Source
from golfc.files import MemoryFiles
from golfc.importing import Destination
from golfc.rules.geometry import find_marker, green_squares
from golfc.workbench import open_source
from tests.importing.maps import CLUB, FORMATS, Drawn, area, hole, imported, line, round_of, said

ONE = hole((0, 0), (0, 380), ref=1, par=4)
GAME = "living-room-golf"
WALKING = "die d = d6; cup catches 1; from any { move d or 1 }"


def opened(made, files=None):
    """The course as `check` reads it, which must have nothing to warn of."""
    found = open_source(Source("club.golf", made.text), files or MemoryFiles({}), warnings=True)
    assert not found.diagnostics
    return found


def with_game(drawn, body, **choices):
    files = MemoryFiles({"ours.golf": f"game ours {{ {body} }}"})
    to = Destination(game="ours", library="ours.golf", files=files)
    return imported(drawn, to=to, **choices), files


@cache
def club(game=GAME):
    return imported(CLUB, game)


@pytest.mark.parametrize(
    "game",
    [
        GAME,
        pytest.param("hex-golf", marks=pytest.mark.slow),
        pytest.param("pencil-golf", marks=pytest.mark.slow),
    ],
)
def test_each_hole_has_its_own_map_and_plays_to_par(game):
    found = opened(club(game))
    assert "board" not in club(game).text
    assert abs(found.survey.mean() - 12) < 1
    for each, board in zip(found.course.holes, found.course.boards, strict=True):
        assert abs(found.survey.hole(each.number).mean - each.par[0]) < 0.7
        tee, cup = (find_marker(board.rows, mark) for mark in "1A")
        assert tee[0] >= len(board.rows) - 2
        assert tee[1] == cup[1]
        assert len(green_squares(board.rows, cup, found.survey.rules(1).directions)) >= 5


def test_a_small_bunker_and_a_stream_do_not_vanish():
    first, second, _ = (board.rows for board in club().course.boards)
    bunker, tee, cup = (find_marker(first, mark) for mark in "s1A")
    assert bunker[1] > tee[1]
    assert (tee[0] - bunker[0]) / (tee[0] - cup[0]) == pytest.approx(250 / 380, abs=0.08)
    column = find_marker(second, "A")[1]
    assert all(any(row[c] == "~" for row in second) for c in range(column - 2, column + 3))


def test_a_dogleg_bends_the_right_way_and_keeps_its_wood():
    rows = club().course.boards[2].rows
    middle, column = rows[len(rows) // 2], find_marker(rows, "1")[1]
    assert middle.index(".") < column
    assert "T" in middle[column:]
    assert "No fairway is mapped for hole 3" in said(club())


@pytest.mark.parametrize("saved", ["xml", "overpass-geom"])
def test_a_multipolygon_is_drawn_alike_from_any_format(saved):
    assert imported(FORMATS[saved](CLUB), GAME).course.boards == club().course.boards


def test_a_forest_over_the_whole_hole_is_cleared_only_so_far():
    dogleg = hole((0, 0), (60, 240), (0, 400), ref=1, par=4)
    made = imported([*dogleg, area(0, 200, 900, 900, landuse="forest")], GAME)
    assert abs(opened(made).survey.mean() - 4) < 0.4
    assert "Trees were cleared" in said(made)
    assert "".join(made.course.boards[0].rows).count("T") > 30


def test_the_sea_is_to_the_right_of_a_coastline():
    for coast in ([(40, -900), (40, 900)], [(40, -50), (40, 450)]):
        rows = imported([*ONE, Drawn({"natural": "coastline"}, coast)], GAME).course.boards[0].rows
        assert all(row[-1] == "~" and row[0] != "~" for row in rows)


def test_a_way_is_left_through_water_that_cannot_be_crossed():
    game = f'terrain lawn = "."; terrain pond = "w"; {WALKING}'
    game += "; over pond { forbidden }; onto pond { forbidden }"
    made, files = with_game([*ONE, area(0, 200, 2000, 60, natural="water")], game)
    assert abs(opened(made, files).survey.mean() - 4) < 0.5
    assert "a way was left through" in said(made)
    assert "w" in "".join(made.course.boards[0].rows)


def test_terrains_are_known_by_their_names():
    game = (
        'terrain meadow = "1"; terrain pot-bunker = "A"; terrain whins = "w"; terrain fence = "x";'
        f'terrain ice = "i"; directions 4; {WALKING}'
    )
    made, files = with_game(CLUB, game)
    assert abs(opened(made, files).survey.mean() - 12) < 1
    assert set("".join(made.course.boards[0].rows)) >= set("1Axg")
    assert "w" in "".join(made.course.boards[2].rows)
    assert "no terrain for water" in said(made)


def test_a_game_whose_terrains_mean_nothing():
    game = f'terrain lava = "L"; terrain floor = "_"; {WALKING}; onto lava {{ add 1 }}'
    assert set("".join(with_game(ONE, game)[0].course.boards[0].rows)) == set("_g1A")


@pytest.mark.parametrize(
    ("lines", "code"),
    [("move 200 + d", "game-not-playable"), ("when d < 6 -> move d", "uncovered-throw")],
)
def test_a_game_that_cannot_be_finished(lines, code):
    with pytest.raises(GolfError) as raised:
        with_game(ONE, f'terrain lawn = "."; die d = d6; from any {{ {lines} }}')
    assert raised.value.diagnostics[0].code == code


def test_hexes():
    game = f'terrain lawn = "."; terrain sand = "s"; directions 6; {WALKING}'
    made, files = with_game(CLUB[1:6], game)
    rows = made.course.boards[0].rows
    assert abs(opened(made, files).survey.mean() - 4) < 0.3
    assert len(green_squares(rows, find_marker(rows, "A"), 6)) >= 7
    assert find_marker(rows, "1")[1] == find_marker(rows, "A")[1] < find_marker(rows, "s")[1]
    assert "# A hex is" in made.text


def test_a_round_makes_par_though_its_holes_share_one_boost():
    game = (
        'terrain lawn = "."; die d = d6; counter boosts per round = 1; cup catches 1;'
        'from any { may "Boost" spend boosts, move 9; move d or 1 }'
    )
    made, files = with_game(round_of(4, ref="{}"), game)
    assert abs(opened(made, files).survey.mean() - 16) <= 1


def test_a_game_that_cannot_make_par():
    game = 'terrain lawn = "."; die d = d6; from any { add 3; move d or 1 }'
    made, _ = with_game(ONE, game)
    assert [warning.code for warning in made.account.warnings] == ["par-out-of-reach"]


def test_hazards_are_known_by_their_names():
    game = "hazards burn, sand-trap, woods, wind; from tee { holed in par }"
    assert [each.hazards for each in with_game(CLUB, game)[0].course.holes] == [
        ("sand-trap", "woods", "wind"),
        ("burn", "wind"),
        ("woods", "wind"),
    ]


@pytest.mark.slow
def test_the_whole_course_on_one_board():
    again = line((60, 100), (0, 380), ref=4, par=4)
    beside = hole((90, 50), (32, 385), ref=5, par=4)
    made = imported([*CLUB, again, *beside], GAME, one_board=True)
    found = open_source(Source("club.golf", made.text))
    (board,), holes = found.course.boards, found.course.holes
    assert (len(board.tees), len(board.greens), holes[3].green) == (5, 4, holes[0].green)
    assert abs(found.survey.mean() - 20) < 1
    assert find_marker(board.rows, "2") < find_marker(board.rows, "B")
