"""golfc's figures against a reading of the language that shares no code with it."""

import pytest
from pytest import approx

import golfc
from tests.general.brute_round import BruteRound
from tests.general.random_games import board_course, dice_course
from tests.general.test_against_plain import GAMES, sound_games

# What the random games lack: golfers, tee sets, a rule on one hole and a block's own condition.
LAYERED = """
game own {
  die d = 2d2; die sky per round = fair, foul; die moon = foul, fair, fair
  counter tokens per round = 1; greens fast; pick up at par + 1
  from any when sky is moon { when d > 2 -> may spend tokens, rethrow d; otherwise -> add 1 }
  from tee { when d > 2 and tee is red -> holed in d; green in yards / 100 }
  from green { when has green fast -> holed in d - 1; holed in 1 }
}
rule steady { from green { may spend tokens, holed in 0 } }
rule wild {
  replace counter tokens per round = 2; pick up at 6
  from green { throw d; may spend tokens, retake; when d is 4 -> holed in 3 }
  after hole { when score > par -> tokens counts as min(tokens + 1, 2) }
}
rule kind { replace die d = 2, 2, 4; from green when d is 4 { holed in 1 } }
course "Layers" {
  game own; tees white, red; golfers steady, wild
  hole 1 { par 3; yards 250, 150; green fast; rules kind }
  hole 2 { par 4, 3; yards 320; green fast }
}
"""
LOOKING = '''
game own {
  directions 6; cup catches 1; pick up at 4
  terrain grass = "."; terrain sand = "s"; terrain trees = "T"
  die d, e = 1, 2; die wind per round = north, south-east; counter lofts per hole = 1
  from any { may throw e; aim; drift d - 1 towards wind; move d or 1 }
  over trees { when e is 2 -> forbidden; otherwise -> may spend lofts, retake }
  onto sand when e is 1 { drop back }
  onto sand, outside { spend lofts, slide turning 3; add 1, drop back }
}
rule steady { from tee { drift -1 turning 1 } }
rule wild { replace die d = 1, 2, 3; onto green { add 1 } }
course "Looks" {
  game own; tees white, red; golfers steady, wild
  hole 1 { map """
    1Tsg
    2s.A
  """ }
}
'''


def compare(course, tee=None, golfer=None):
    found, brute = golfc.analyze(course, tee, golfer), BruteRound(course, tee, golfer)
    for figures, scores in zip([*found.holes, found.round], brute.scores(), strict=True):
        if course.on_board:
            for score in {*scores, *figures.distribution}:
                assert figures.distribution.get(score, 0) == approx(scores[score], abs=1e-6)
        else:
            assert figures.distribution_exact == {score: str(p) for score, p in scores.items()}
    if course.on_board:
        first = BruteRound(course, tee) if golfer else brute
        assert [hole.par for hole in found.holes] == first.derived_pars()


@pytest.mark.parametrize(
    ("text", "tee", "golfer"),
    [
        pytest.param(LAYERED, "white", None, id="dice"),
        pytest.param(LAYERED, "red", "wild", id="dice-wild"),
        pytest.param(LOOKING, "white", None, id="board"),
        pytest.param(LOOKING, "red", "wild", id="board-wild", marks=pytest.mark.slow),
    ],
)
def test_golfers_and_tee_sets(text, tee, golfer):
    compare(golfc.loads(text), tee, golfer)


@pytest.mark.parametrize(
    ("make", "seeds"),
    [
        (dice_course, range(GAMES or 5)),
        (board_course, range(GAMES or 1)),
        pytest.param(dice_course, range(5, 15), marks=pytest.mark.slow),
        pytest.param(board_course, range(1, 4), marks=pytest.mark.slow),
    ],
)
def test_random_games(make, seeds):
    compared = 0
    for seed, survey in sound_games(make, seeds):
        try:
            compare(survey.course)
        except AssertionError as error:
            error.add_note(f"Seed {seed}: {make(seed)}")
            raise
        compared += 1
    assert compared > len(seeds) / 3
