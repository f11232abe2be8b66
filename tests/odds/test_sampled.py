"""Simulated odds against worked-out ones, and worked-out ones against the engine."""

import pytest

from golfc import workbench
from golfc.host.courses import open_course
from golfc.odds import two_balls
from golfc.odds.forecast import played_from_tables, played_together, simulated, tally_of, worked_out
from golfc.odds.intervals import mean_interval, share_interval
from tests.helpers import survey_of
from tests.odds.entries import assert_near, corridor, entered


@pytest.mark.parametrize(
    ("format", "handicaps"), [("skins", [0, 2, 5]), ("medal", [0, 1, 3]), ("sunningdale", [0, 0])]
)
def test_cards_thrown_in_bulk_agree_with_exact_odds(format, handicaps):
    survey = open_course("heron-creek").survey
    competition = entered(survey, format, handicaps)
    tally = simulated(survey, competition, 2_500, 1).tally
    assert tally.total == 2_500
    assert_near(tally, worked_out(survey, competition))


@pytest.mark.slow
def test_on_a_board_with_no_blocking_the_engine_agrees_with_the_calculation():
    survey = survey_of(corridor())
    competition = entered(survey, "match", [3, 0], ["back", "front"])
    odds = worked_out(survey, competition)
    assert odds.method == "calculated"
    standings = played_together(survey, competition, 250, 1, lambda rounds: None)
    assert_near(tally_of(standings, 2), odds)


@pytest.mark.slow
def test_balls_that_meet_are_played_together():
    survey = survey_of(corridor("onto ball { add 50 }"))
    competition = entered(survey, "medal", [0, 0])
    assert worked_out(survey, competition) is None
    odds = simulated(survey, competition, 60, 1)
    assert odds == simulated(survey, competition, 60, 1)
    assert odds.tally != simulated(survey, competition, 60, -1).tally

    def rout(odds):
        return sum(odds.chance(weight) for margin, weight in odds.results if margin.by > 40)

    assert rout(odds.alone) < 0.01 < 0.1 < rout(odds)


def crowded(rules):
    """A green that one ball can shut, a dead end, and two tee sets."""
    return f'''
        rule own {{ {rules} }}
        rule steady {{ replace die a = 2, 3 }}
        rule plain {{ }}
        course "Crowded" {{
          game living-room-golf; rules own; tees back, front; golfers plain, steady
          hole 1..2 {{ map """
            1.s~2TTT
            ..,~.ggA
            .T...TTT
          """ }}
        }}
    '''


@pytest.mark.parametrize(
    ("rules", "format", "golfers"),
    [
        ("", "match", "plain"),
        ("pick up at 6", "foursomes-medal", "plain steady"),
        ("onto ball { add 1, replay }; over ball { add 2, drop back }", "medal", "steady plain"),
    ],
)
def test_two_balls_from_tables_play_the_very_rounds_of_the_engine(rules, format, golfers):
    survey = survey_of(crowded(rules))
    handicaps = [0, 1] * (2 if "four" in format else 1)
    competition = entered(survey, format, handicaps, ["back", "front"], golfers.split())
    assert two_balls.suits(survey, competition)
    tables, engine = (
        [standing.holes for standing in play(survey, competition, 12, 1, lambda rounds: None)]
        for play in (played_from_tables, played_together)
    )
    assert tables == engine


@pytest.mark.parametrize("rules", ["onto sand { slide south }", "onto ball { play on }"])
def test_a_ball_that_slides_or_shares_a_square_is_left_to_the_engine(rules):
    survey = survey_of(crowded(rules))
    assert not two_balls.suits(survey, entered(survey, "match", [0, 0]))


def test_the_unblocked_odds_come_before_any_round_is_played(golfc):
    told, survey = [], survey_of(crowded(""))
    found = workbench.forecast(survey, workbench.Entries(), 5, 1, told.append, told.append)
    assert told[0] is found.odds.alone
    shown = golfc("odds", "-", "--rounds=5", input=crowded("")).stdout
    assert shown.count("Crowded") == 1
    assert shown.index("board to itself, A would") < shown.index("Halve")


def test_intervals():
    assert share_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert share_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert share_interval(10, 10) == pytest.approx((0.7225, 1), abs=1e-4)
    for rounds, t in {2: 12.706, 7: 2.447, 31: 2.042, 10**6: 1.960}.items():
        assert mean_interval(0, 1, rounds) == pytest.approx((-t, t), abs=2e-3)
