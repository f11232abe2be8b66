"""The map that `analyze --hole` draws, and the boards that ship."""

import pytest

from golfc.host.courses import open_course
from golfc.printing.paper import PAPERS
from golfc.workbench.cards import sheets_to_join
from tests.board.courses import course_text

GAME = "from sand { move 0 }\nfrom any { move 1 }\nonto trees { forbidden }\nonto water { add 1 }"


def drawn(golfc, rows, game=GAME):
    result = golfc("analyze", "-", "--hole", 1, input=course_text(rows, game))
    assert result.exit_code == 0
    return result.stdout[result.stdout.index("Strokes to go") :].splitlines()


def test_the_map_can_be_read_without_colour(golfc):
    assert drawn(golfc, "1.~T s.gA") == [
        "Strokes to go with best play, from the tee at A1 (3.00) to the cup at D2",
        "      A    B    C    D",
        "1  @3.0  2.0 ~1.0TTTTT",
        "2    !!  2.0 g1.0   ()",
        "  @ tee  () cup  ~ water  TT trees  !! the cup is not certain from here  g green",
        "  no sign: fairway",
    ]


@pytest.fixture(autouse=True)
def narrow_screen(monkeypatch):
    monkeypatch.setenv("COLUMNS", "90")


def test_a_big_board_is_thinned_out_to_fit_and_keeps_its_tee_and_cup(golfc):
    rows = ["1" + "." * 149, *["." * 150] * 9, "." * 149 + "A"]
    lines = drawn(golfc, rows)
    squares = [line for line in lines if line[:2].strip().isdigit()]
    assert max(map(len, lines)) <= 90
    assert "@149" in squares[0]
    assert squares[-1].endswith("()")
    assert "one square in 8" in lines[-1]


def test_only_the_part_of_a_wide_board_that_is_played_is_drawn(golfc):
    lines = drawn(golfc, ["." * 100 + "1.A" + "." * 100])
    assert "@2" in lines[2]
    assert "too big" not in lines[-1]


@pytest.mark.parametrize("name", ["hearthrug", "saltmarsh", "hummocks"])
def test_the_examples_are_clean_and_play_like_golf(name):
    opened = open_course(name, warnings=True)
    assert opened.diagnostics == []
    for hole in opened.course.holes:
        assert 3 <= opened.survey.par(hole.number) <= 5
        assert opened.survey.hole(hole.number).casual.stuck == 0


@pytest.mark.parametrize("paper", PAPERS)
def test_the_nine_has_four_greens_and_fits_one_sheet(paper):
    survey = open_course("hearthrug").survey
    course, (board,) = survey.course, survey.course.boards
    assert (len(course.holes), len(board.greens)) == (9, 4)
    assert sheets_to_join(survey, paper) == 0
