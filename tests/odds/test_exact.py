"""Exact odds against every possible card, scored as a played round is."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest

from golfc.host.courses import open_course
from golfc.odds import computed, weights
from golfc.odds.computed import computed_tally
from golfc.odds.forecast import fairest_odds, worked_out
from tests.helpers import survey_of
from tests.odds.entries import entered, figures, scored


def short_course(holes, lively, faces="2, 3, 3"):
    """Only the `lively` holes are left to chance. The red tees differ in luck, par and index."""
    lines = (
        f"hole {n} {{ par 3, {3 + n % 2}; index {n}, {holes + 1 - n} }}"
        for n in range(1, holes + 1)
    )
    return survey_of(f"""
        game flick {{
          die a = {faces}
          from tee {{
            when hole not in ({", ".join(map(str, lively))}) -> holed in 3
            when tee is red -> holed in 2 * a - 2
            otherwise -> holed in a
          }}
        }}
        course "Short" {{ game flick; tees white, red; {"; ".join(lines)} }}
    """)


def enumerated(survey, competition):
    holes = competition.holes
    choices = [
        survey.hole(number, tee).scores.weights.items()
        for ball in competition.balls
        for number, tee in enumerate(ball.tees, 1)
    ]
    cards = (zip(*card, strict=True) for card in product(*choices))
    firsts = range(0, len(choices), holes)
    rows = (([scores[i : i + holes] for i in firsts], prod(times)) for scores, times in cards)
    return scored(competition, rows)


THREE = (3, (1, 2, 3), "2, 3, 3, 6")
FIVE = (5, (1, 2, 3, 4, 5))
TWO = (2, (1, 2))
# One hole left to chance in each stretch that countback looks at.
TWELVE = (12, (2, 5, 8, 10, 12))


@pytest.mark.parametrize(
    ("course", "format", "handicaps", "tees"),
    [
        (THREE, "match", [0, 0], "white white"),
        (THREE, "match", [-1, 4], "red white"),
        (FIVE, "match", [2, 0], "white red"),
        (FIVE, "sunningdale", [0, 0], "white red"),
        ((1, (1,)), "medal", [0, 1], "white red"),
        (THREE, "medal", [0, 2], "white red"),
        (TWELVE, "medal", [0, 0], "white white"),
        (TWELVE, "medal", [1, 0], "white red"),
        (TWELVE, "medal", [-1, 1], "red white"),
        (TWELVE, "medal", [0, 4], "white red"),
        ((12, (2, 5, 12)), "medal", [0, 0, 0], "white red white"),
        ((12, (1, 8, 10)), "medal", [0, 2, 4], "white red red"),
        ((4, (1, 2, 4)), "medal", [0, 4, 1], "white red red"),
        (TWO, "medal", [0, 0, 2, 1, 0], "white white red red red"),
        (THREE, "stableford", [0, 2], "white red"),
        (TWO, "stableford", [-1, 2, 0, 0], "white red white white"),
        (TWO, "four-ball", [1, 2, 4, 1], "white red red white"),
        ((4, (1, 4)), "four-ball-medal", [0, 1, 3, 0], "white red red white"),
        (THREE, "foursomes", [0, 1, 4, 0], "white red red white"),
        (FIVE, "foursomes-medal", [0, 1, 4, 0], "white red red red"),
        (FIVE, "skins", [0, 1], "white red"),
        ((4, (1, 2, 4)), "skins", [0, 1, 0], "white red white"),
    ],
)
def test_odds_agree_with_enumeration(course, format, handicaps, tees):
    survey = short_course(*course)
    competition = entered(survey, format, handicaps, tees.split())
    odds, wanted = worked_out(survey, competition), enumerated(survey, competition)
    assert {key: odds.exactly(weight) for key, weight in figures(odds).items()} == wanted
    floats = computed_tally(survey, competition, exact=False)
    assert floats.wins == pytest.approx([odds.chance(weight) for weight in odds.tally.wins])
    assert floats.halves == pytest.approx([odds.chance(weight) for weight in odds.tally.halves])


def test_one_boxed_hole_by_hand():
    survey = survey_of('course "One" { game indoor-golf; hazards water, bunker, out-of-bounds\n'
                       "hole 1 { par 4 } }")  # fmt: skip
    odds = worked_out(survey, entered(survey, "match", [0, 0]))
    halve = Fraction(sum(n * n for n in (54, 189, 177, 240, 215, 77, 16, 4)), 972**2)
    assert list(map(odds.exactly, odds.outcomes().values())) == [
        (1 - halve) / 2,
        halve,
        (1 - halve) / 2,
    ]


def test_results_run_from_the_biggest_win_to_the_biggest_loss():
    survey = short_course(*THREE)
    odds = worked_out(survey, entered(survey, "match", [0, 0]))
    texts = [margin.text("match") for margin, _ in odds.results]
    assert texts == ["2&1", "2 up", "1 up", "halved", "1 up", "2 up", "2&1"]
    assert [margin.sign for margin, _ in odds.results] == [1, 1, 1, 0, -1, -1, -1]


def test_long_fractions_give_way_to_decimals(monkeypatch):
    survey = open_course("heron-creek").survey
    competition = entered(survey, "medal", [0, 3])
    exact = worked_out(survey, competition)
    monkeypatch.setattr(computed, "EXACT_BITS", 10)
    rough = worked_out(survey, competition)
    assert (exact.method, rough.method) == ("exact", "calculated")
    assert rough.exactly(rough.tally.wins[0]) is None
    wanted = pytest.approx(exact.chance(exact.tally.wins[0]), abs=1e-12)
    assert rough.chance(rough.tally.wins[0]) == wanted


@pytest.mark.parametrize("format", ["medal", "match", "stableford", "skins"])
def test_past_the_budget_nothing_is_worked_out(monkeypatch, format):
    monkeypatch.setattr(weights, "ODDS_STEPS", 10)
    survey = open_course("heron-creek").survey
    competition = entered(survey, format, [0, 3])
    assert worked_out(survey, competition) is None
    assert fairest_odds(survey, competition) is None


@pytest.mark.parametrize("format", ["match", "medal", "stableford", "skins", "four-ball"])
@pytest.mark.parametrize("tees", [("white", "red"), ("red", "white")])
def test_no_handicap_is_fairer_than_the_fairest(format, tees):
    survey = short_course(7, range(1, 8), "3, 4, 4")
    size = 2 if format == "four-ball" else 1

    def gap(handicaps):
        tally = worked_out(survey, entered(survey, format, handicaps, tees)).tally
        return abs(Fraction(tally.wins[0] - tally.wins[1], tally.total))

    fairest = fairest_odds(survey, entered(survey, format, [5] * size + [1] * size, tees))
    found = [entrant.handicap for entrant in fairest.competition.entrants]
    tried = [[max(0, -h)] * size + [max(0, h)] * size for h in range(-16, 17)]
    assert max(found) > 0
    assert gap(found) == min(map(gap, tried))
