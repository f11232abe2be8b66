import random
from itertools import pairwise

from golfc.analysis.summary import summarise
from golfc.printing.report.maps import atlases
from tests.helpers import survey_of
from tests.report.courses import GOOD, board_course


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
