"""Odds where holes depend on each other, against every card that the strokes' trees can give."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

import golfc as api
from golfc.host.courses import open_course
from golfc.odds.computed import computed_tally
from golfc.odds.forecast import played_together, simulated, tally_of, worked_out
from golfc.odds.kernels import holes_of
from golfc.rules.dice import weights_of
from golfc.rules.stroke import Chance, Done
from tests.helpers import CASES, survey_of
from tests.odds.entries import assert_near, entered, figures, scored


def linked_course(holes, lively):
    """Tokens are spent and earned, and the weather is everyone's. Golfers and tee sets differ."""
    return f"""
        game flick {{
          die a = 2, 4, 4
          die sky per round = 0, 0, 1
          counter tokens per round = 1
          from tee {{
            when hole not in ({", ".join(map(str, lively))}) -> holed in 3
            may spend tokens, rethrow a
            when tee is red -> holed in a + 1 - sky
            otherwise -> holed in a + sky * (a - 2)
          }}
          after hole {{ when score is 2 -> tokens counts as min(2, tokens + 1) }}
        }}
        rule keen {{ replace counter tokens per round = 2 }}
        rule wild {{ replace die a = 2, 5 }}
        course "Linked" {{
          game flick; golfers keen, wild; tees white, red; hole 1..{holes} {{ par 3 }}
        }}
    """


def endings(hole, node):
    """Each way that a one-stroke hole can end under best play, with its chance."""
    if isinstance(node, Done):
        yield (node.cost, hole.strokes.carried(node.lasting, node.cost)), Fraction(1)
    elif isinstance(node, Chance):
        for face, weight in node.weights.items():
            for ending, chance in endings(hole, node.then(face)):
                yield ending, chance * weight / sum(node.weights.values())
    else:
        yield from endings(hole, hole.choose(node))


def cards_of(survey, ball, faces):
    rules = holes_of(survey, ball)
    so_far = {((), rules[0].opening(faces)): Fraction(1)}
    for hole in survey.holes_in_turn(rules):
        after = Counter()
        for (card, carried), chance in so_far.items():
            root = hole.strokes.start(hole.strokes.tee_with(carried))
            for (score, onward), share in endings(hole, root):
                after[(*card, score), onward] += chance * share
        so_far = after
    cards = Counter()
    for (card, _), chance in so_far.items():
        cards[card] += chance
    return cards.items()


def every_card(survey, competition):
    (sky,) = survey.rules(1).round_dice
    for face, weight in weights_of(sky).items():
        for cards in product(*(cards_of(survey, ball, [face]) for ball in competition.balls)):
            rows, chances = zip(*cards, strict=True)
            yield rows, weight * prod(chances)


TWO, THREE, FOUR = (2, (1, 2)), (3, (1, 2, 3)), (4, (1, 2, 3, 4))
# A hole left to chance in each stretch that countback looks at.
TWELVE = (12, (2, 5, 8, 10, 12))


@pytest.mark.parametrize(
    ("course", "format", "handicaps", "tees", "golfers"),
    [
        (FOUR, "match", [0, 0], "white", "keen"),
        (FOUR, "match", [0, 2], "red white", "keen wild"),
        (FOUR, "sunningdale", [0, 0], "white red", "wild keen"),
        (TWELVE, "medal", [0, 0], "white", "keen"),
        (TWELVE, "medal", [0, 4], "white red", "keen wild"),
        ((12, (2, 8, 12)), "medal", [0, 0, 0], "white", "keen wild keen"),
        ((4, (1, 2, 4)), "medal", [0, 4, 1], "white red red", "keen keen wild"),
        (FOUR, "stableford", [0, 2], "white red", "keen wild"),
        (TWO, "four-ball", [1, 2, 4, 1], "white red red white", "keen wild keen keen"),
        ((4, (1, 4)), "four-ball-medal", [0, 1, 3, 0], "white red", "keen wild wild wild"),
        (FOUR, "foursomes", [0, 1, 4, 0], "white red red white", "keen wild wild keen"),
        (FOUR, "foursomes-medal", [0, 0, 0, 0], "white red red red", "wild keen"),
        (THREE, "skins", [0, 1, 0], "white red white", "keen wild keen"),
    ],
)
@pytest.mark.slow
def test_odds_agree_with_enumeration(course, format, handicaps, tees, golfers):
    survey = survey_of(linked_course(*course))
    competition = entered(survey, format, handicaps, tees.split(), golfers.split())
    odds = worked_out(survey, competition)
    exact = {key: odds.exactly(weight) for key, weight in figures(odds).items()}
    assert exact == scored(competition, every_card(survey, competition))
    floats = computed_tally(survey, competition, exact=False)
    for name in ("wins", "halves"):
        found = [weight / floats.total for weight in getattr(floats, name)]
        assert found == pytest.approx(list(map(odds.chance, getattr(odds.tally, name))))


def test_cards_thrown_in_bulk_share_the_weather():
    text = """
        game storm { die sky per round = 3, 9; die a = 0, 1; from tee { holed in sky + a } }
        course "Storm" { game storm; hole 1..3 { par 4 } }
    """
    survey = survey_of(text)
    odds = simulated(survey, entered(survey, "medal", [0, 0]), 500, 1)
    assert max(margin.by for margin, _ in odds.results) == 3


def test_the_engine_and_cards_thrown_in_bulk_agree_with_exact_odds():
    survey = survey_of(linked_course(*FOUR))
    entries = ([0, 1, 2, 0], ["white", "red", "red", "white"], ["wild", "keen"])
    competition = entered(survey, "foursomes", *entries)
    odds = worked_out(survey, competition)
    assert_near(simulated(survey, competition, 3_000, 1).tally, odds)
    assert_near(tally_of(played_together(survey, competition, 400, 1, lambda _: None), 2), odds)


@pytest.mark.parametrize("name", ["choices/good/pocket-links", "aim/good/gale"])
def test_boards_with_counters_are_calculated(name):
    survey = open_course(CASES / f"{name}.golf").survey
    competition = entered(survey, "medal", [0, 1])
    odds = worked_out(survey, competition)
    assert odds.method == "calculated"
    assert_near(simulated(survey, competition, 4_000, 1).tally, odds)


def test_a_golfer_alone_may_mind_other_balls():
    text = (CASES / "choices/good/pocket-links.golf").read_text()
    text = text.replace('use "pencil-golf.golf"', "").replace("rules two", "golfers two")
    text = text.replace("golfers two-mulligans", "golfers two-mulligans, shy")
    survey = survey_of(text + "rule shy { onto ball { add 1 } }")
    assert worked_out(survey, entered(survey, "match", [0, 0]))
    assert not worked_out(survey, entered(survey, "match", [0, 0], [], ["two-mulligans", "shy"]))


def test_the_fairest_handicap_between_unlike_golfers(golfc):
    text = linked_course(9, range(1, 10)).replace("a = 2, 5", "a = 2, 5, 5")
    arguments = ["odds", "-", "--format=match", "--golfers=keen,wild"]
    data = json.loads(golfc(*arguments, "--json", input=text).stdout)
    assert [side["players"][0]["golfer"] for side in data["sides"]] == ["keen", "wild"]
    scratch, strokes = data["fairest"]["handicaps"]
    assert (data["method"], scratch) == ("exact", 0)
    course = api.loads(text)

    def gap(strokes):
        odds = api.match_odds(course, handicaps=(0, strokes), golfers=("keen", "wild"))
        return abs(odds.win - odds.lose)

    assert gap(strokes - 1) > gap(strokes) < gap(strokes + 1)
    said = golfc(*arguments, input=text).stdout
    assert f"B receives {strokes} strokes" in said
    assert "B  wild" in said


def test_a_golfer_that_the_course_lacks(golfc):
    result = golfc("odds", "-", "--golfers=keen,wilde", input=linked_course(*TWO))
    assert result.exit_code == 1
    assert "Did you mean wild?" in result.stderr
