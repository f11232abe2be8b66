import random
import re
from itertools import pairwise

import pytest

from golfc.analysis.summary import summarise
from golfc.printing.report.maps import atlases
from tests.helpers import survey_of
from tests.printing.courses import HEXES
from tests.printing.printout import edges_of, inside
from tests.report.courses import GOOD, board_course, dice_course


def maps_of(survey):
    return [found for atlas in atlases(survey, summarise(survey)) for found in atlas.maps]


def test_every_route_runs_from_the_tee_to_the_cup_in_straight_shots():
    maps = maps_of(survey_of((GOOD / "parkland.golf").read_text()))
    assert len(maps) == 9
    for found in maps:
        route = found.routes.route
        assert (route[0], route[-1]) == (found.tee, found.cup)
        for (r, c), (to_r, to_c) in pairwise(route):
            assert len({abs(to_r - r), abs(to_c - c)} - {0}) == 1


def test_a_small_board_has_its_figures_written_in():
    survey = survey_of((GOOD / "notebook.golf").read_text())
    figures = dict(maps_of(survey)[0].figures)
    assert figures[0, 0] == f"{survey.hole(1).to_go((0, 0)):.1f}"
    trees = (0, 2)
    assert trees not in figures


def test_holes_that_play_alike_share_a_map(report):
    text = board_course(["1.....gA"], "hole 1..144 { tee a; green z }")
    page = report(text)
    assert page.count('<figure class="map"') == 1
    assert "Holes 1 to 144" in page


def test_squares_with_no_way_to_the_cup_are_explained(report):
    assert "No sure way" in report(board_course(["1...gAT.."]))
    assert "No sure way" not in report(board_course(["1...gA..."]))


@pytest.mark.slow
def test_a_further_hole_on_a_large_board_adds_little(report):
    dice = random.Random(1)
    rows = ["".join(dice.choices(".,Ts~", (70, 15, 8, 4, 3), k=160)) for _ in range(60)]
    rows[30] = "1" + "." * 128 + "2" + "." * 26 + "gAgg"
    markers = 'tee a = "1"; tee b = "2"; green z = "A"'
    short = "hole 1 { tee b; green z }"
    one = board_course(rows, short, markers)
    two = board_course(rows, short + "; hole 2 { tee a; green z }", markers)
    assert len(report(two)) - len(report(one)) < 16_000

    near, far = maps_of(survey_of(two))
    assert len(near.frame.view.columns) < 80
    assert all(near.frame.view.shows(square) for square in near.routes.squares)
    assert far.routes.landings
    assert far.routes.route[-1] == far.cup


def test_the_tee_shot_is_drawn_with_its_chances_and_summed_by_lie(report):
    page = report(HEXES)
    assert dict(re.findall(r"<title>([A-Z]\d): (.+?)</title></circle>", page)) == {
        "C2": "66.7%",
        "C1": "16.7%",
        "D2": "16.7%",
    }
    lies = re.findall(r"<tr><th><bdi>(\w+)</bdi></th><td>(.+?)</td><td>(.+?)</td>", page)
    assert [lie[:2] for lie in lies] == [
        ("Fairway", "66.7%"),
        ("Sand", "16.7%"),
        ("Rough", "16.7%"),
    ]
    left = sum(float(chance[:-1]) / 100 * float(to_go) for _, chance, to_go in lies)
    assert 1 + left == pytest.approx(survey_of(HEXES).mean(), abs=0.02)


def test_each_hex_of_a_heat_map_has_the_colour_of_its_band():
    survey = survey_of(HEXES)
    (found,), hole = maps_of(survey), survey.hole(1)
    for square in hole.board.grid:
        centre = found.frame.view.centre(square)
        drawn = [colour for colour, path in found.heat.paths if inside(centre, edges_of(path))]
        to_go = max(hole.to_go(square), 1)
        bands = [colour for colour, start in found.heat.bands if float(start) <= to_go + 1e-6]
        assert drawn == ([] if hole.board.terrain(square) == "trees" else bands[-1:])


def test_the_terminal_sets_every_other_column_half_a_row_lower(golfc):
    lines = golfc("analyze", "-", "--hole", 1, input=HEXES).stdout.splitlines()
    head = next(i for i, line in enumerate(lines) if line.split() == list("ABCDEF"))
    assert lines[head + 4].index("()") + 1 == lines[head].index("F")
    assert lines[head + 5].startswith("3  @")


def test_it_has_the_golfers_the_pick_up_and_undescribed_rules_but_no_flags(report):
    more = "tees white, red; golfers calm, wild; rules bumpy on holes 2; pick up at 7"
    rules = """rule calm "Keeps it straight" { from tee { add 0 } }
    rule wild { from tee { add 1 } }
    rule bumpy { from green { add 1 } }"""
    page = report(dice_course(holes=2, more=more) + rules).partition("<body>")[2]
    calm, wild = map(float, re.findall(r"</small></th><td>([\d.]+)</td><td>[+−-]", page))
    assert calm + 1 < wild < calm + 2
    assert "Keeps it straight" in page
    assert "No hole scores more than 7." in page
    assert re.search("Bumpy.*hole 2.*add 1 stroke", page)
    assert "--" not in page
    assert "On par" not in page
