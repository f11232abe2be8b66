"""Every published figure of the five-dice game, and the page that reports them."""

import re
from fractions import Fraction

import pytest

import golfc
from golfc import shipped
from tests.helpers import ROOT, survey_of

ALL = "hazards water, bunker, out-of-bounds"
PAGE = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")


def analysis_of(text):
    return golfc.analyze(survey_of(text).course)


def chances(par, more=ALL, game="golf-dice"):
    hole = analysis_of(f'course "C" {{ game {game}; hole 1 {{ par {par}; {more} }} }}').holes[0]
    return {score: Fraction(chance) for score, chance in hole.distribution_exact.items()}


def mean(scores):
    return sum(score * chance for score, chance in scores.items())


@pytest.mark.parametrize(
    ("row", "game", "par", "lowest", "weights", "out_of", "average", "percent"),
    [
        (
            "Boxed par 4",
            "indoor-golf",
            4,
            2,
            [54, 189, 177, 240, 215, 77, 16, 4],
            972,
            "1144/243",
            "+17.7%",
        ),
        ("Par 3", "golf-dice", 3, 1, [6, 1728, 3454, 2157, 431], 7776, "24607/7776", "+5.5%"),
        ("Par 4", "golf-dice", 4, 3, [360, 525, 498, 397, 139, 20, 5], 1944, "4615/972", "+18.7%"),
        ("Par 5", "golf-dice", 5, 3, [126, 183, 165, 121, 43, 8, 2], 648, "761/162", "-6.0%"),
    ],
)
def test_the_four_holes(row, game, par, lowest, weights, out_of, average, percent):
    scores = chances(par, game=game)
    assert scores == {score: Fraction(n, out_of) for score, n in enumerate(weights, lowest)}
    assert mean(scores) == Fraction(average)
    assert f"{float(mean(scores) / par - 1):+.1%}" == percent
    cells = [
        row,
        f"{lowest} to {max(scores)}",
        ", ".join(map(str, weights)),
        out_of,
        average,
        percent,
    ]
    assert f"| {' | '.join(map(str, cells))} |" in PAGE


def test_what_was_said_of_the_boxed_hole():
    scores = chances(4, game="indoor-golf")
    assert (scores[2], scores[3]) == (Fraction(1, 18), Fraction(7, 36))
    assert scores[2] + scores[3] == Fraction(1, 4)
    assert 0.32 < sum(scores[n] for n in range(6, 10)) < Fraction(1, 3)
    assert 0.099 < sum(scores[n] for n in range(7, 10)) < Fraction(1, 10)


def test_the_par_5_averages_under_par():
    assert f"{float(mean(chances(5)) / 5 - 1):.3%}" == "-6.049%"


def test_the_par_3s_bogey_reduces():
    assert str(chances(3)[4]) == str(Fraction(2157, 7776)) == "719/2592"


@pytest.mark.parametrize(
    ("absent", "reached"),
    [
        ("out-of-bounds", Fraction(1, 6)),
        ("water", Fraction(4, 6) * Fraction(1, 6)),
        ("bunker", Fraction(4, 6) * Fraction(4, 6) * Fraction(2, 6) * Fraction(1, 6)),
    ],
)
def test_a_hazard_is_one_stroke_on_one_face(absent, reached):
    others = ", ".join(sorted({"water", "bunker", "out-of-bounds"} - {absent}))
    without = chances(4, f"hazards {others}", "indoor-golf")
    assert mean(without) == Fraction(1144, 243) - reached


def test_water_after_an_outbound_drive_makes_a_6_on_a_par_3():
    assert max(chances(3, f"{ALL}; rules water-only-on-outbound")) == 6


def test_the_outward_nine_reading():
    holes = analysis_of(re.search(r"```golf\n(.*?)```", PAGE, re.DOTALL)[1]).holes
    assert [hole.mean_exact == "4615/972" for hole in holes] == [True] * 9 + [False] * 9


@pytest.mark.parametrize("par", [4, 5])
def test_an_albatross(par):
    assert chances(par, f"{ALL}; rules albatross")[par - 3] == Fraction(1, 7776)


def test_fast_greens_make_a_10():
    assert max(chances(4, f"{ALL}; green fast; rules fast-greens")) == 10


def test_the_box_has_eighteen_par_4s():
    analysis = golfc.analyze(golfc.load(shipped.examples()["boxed"]))
    assert [hole.par for hole in analysis.holes] == [4] * 18
    assert Fraction(analysis.round.mean_exact) == 18 * Fraction(1144, 243)


def test_the_old_course():
    holes = golfc.analyze(golfc.load(shipped.examples()["old-course"])).holes
    assert [hole.par for hole in holes] == [4, 4, 4, 4, 5, 4, 4, 3, 4, 4, 3, 4, 4, 5, 4, 4, 4, 4]
    assert [hole.yards for hole in holes] == [
        375, 452, 398, 480, 570, 414, 371, 187, 352, 386, 174, 351, 465, 614, 455, 418, 495, 356,
    ]  # fmt: skip
    assert (sum(hole.par for hole in holes), sum(hole.yards for hole in holes)) == (72, 7313)
