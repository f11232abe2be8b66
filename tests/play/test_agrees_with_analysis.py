from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from math import sqrt

import pytest

from golfc import shipped
from golfc.analysis.scores import ExactScores
from golfc.host.courses import open_course
from golfc.play.needs import NeedDie, Thrown
from golfc.play.round import Round
from golfc.players.computer import computer_play, play_out
from golfc.players.look_ahead import LookAhead
from tests.helpers import CASES, survey_of
from tests.play.rounds import GOOD, case, new_round

BOXED = "game indoor-golf; hole 1 { par 4; hazards water, bunker, out-of-bounds }"
THREE_PARS = """game golf-dice; hazards water, bunker
  hole 1 { par 3; hazards out-of-bounds }; hole 2 { par 4; hazards none }; hole 3 { par 5 }"""
HOUSE_RULES = """game golf-dice; hazards water, out-of-bounds
  hole 1 { par 3; rules water-only-on-outbound }
  hole 2 { par 4; rules albatross, fast-greens; green fast; hazards bunker }
  hole 3 { par 5; rules albatross }"""
ROUND_WITH_MEMORY = """
game own {
  clubs wood, iron
  die d = 1..3
  die sky per round = fair, foul
  counter tokens per round = 1
  pick up at 5
  from tee when club is iron { green in 2 }
  from tee { throw d; may spend tokens, retake; when sky is foul -> add 1; green in d }
  from green { when d is 1 -> holed in 1; holed in 2 }
  after hole { when score < par -> tokens counts as min(2, tokens + 1) }
}
course "Test" { game own; hole 1..2 { par 3 } }
"""
COURSES = {path.stem: path for path in (*GOOD.glob("*.golf"), *shipped.examples().values())}
del COURSES["club-rules"]  # A library.
SLOW = ("honeycomb", "jotter", "long-acre")


@pytest.mark.parametrize("body", [BOXED, THREE_PARS, HOUSE_RULES], ids=["boxed", "pars", "rules"])
@pytest.mark.slow
def test_all_7776_throws_give_exactly_the_analysed_distribution(body):
    survey = survey_of(f'course "Test" {{ {body} }}')
    competition, dice = new_round(survey).competition, survey.rules(1).dice
    faces = [[Thrown(die=name, face=face) for face in die.faces] for name, die in dice.items()]
    cards = []
    for throw in product(*faces):
        showing, round = dict(zip(dice, throw, strict=True)), Round(survey, competition)
        while round.need:
            round.feed(showing[round.need.die.name])
        cards.append(round.scores[0])
    assert len(cards) == 7776
    for number, scores in enumerate(zip(*cards, strict=True), 1):
        assert ExactScores.reduced(Counter(scores)) == survey.hole(number).scores


def assert_mean(survey, tee, skill, mean, deviation, holes_to_play):
    competition = new_round(survey, tees=[tee]).competition
    seeds = range(max(8, holes_to_play // competition.holes))
    totals = [sum(play_out(Round(survey, competition), seed, [skill]).scores[0]) for seed in seeds]
    assert abs(sum(totals) / len(totals) - mean) <= 4 * deviation / sqrt(len(totals))


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in sorted(COURSES)],
)
@pytest.mark.slow
def test_seeded_rounds_agree_with_the_analysis(name):
    survey = open_course(COURSES[name]).survey
    tee = survey.course.tee_sets[-1]
    holes = [survey.hole(hole.number, tee) for hole in survey.course.holes]
    deviation = sqrt(sum(hole.scores.standard_deviation**2 for hole in holes))
    played = 150 if survey.course.on_board else 900
    assert_mean(survey, tee, "best", survey.mean(tee), deviation, played)


@cache
def opened(path):
    return open_course(path).survey


def general_cases():
    for expected in sorted(CASES.glob("*/good/*.json")):
        is_long = expected.stem.endswith(("eighteen", "nine"))
        yield pytest.param(expected, id=expected.stem, marks=[pytest.mark.slow] * is_long)


@pytest.mark.parametrize("expected", list(general_cases()))
@pytest.mark.slow
def test_seeded_rounds_with_choices_and_aim_agree_with_the_analysis(expected):
    name, _, variant = expected.stem.partition(".")
    survey, tee = opened(expected.with_name(f"{name}.golf")), variant or None
    if variant.startswith("golfer-"):
        survey, tee = survey.for_golfer(variant.removeprefix("golfer-")), None
    numbers = [hole.number for hole in survey.course.holes]
    competition = new_round(survey, tees=[tee], golfers=[survey.golfer]).competition
    seeds = range(max(150 // len(numbers), 40))
    cards = [play_out(Round(survey, competition), seed).scores[0] for seed in seeds]
    for place, number in enumerate(numbers):
        assert_near([card[place] for card in cards], survey.hole(number, tee).scores)
    assert_near([sum(card) for card in cards], survey.total(numbers, tee))


def assert_near(played, scores):
    error = scores.standard_deviation / sqrt(len(played))
    assert abs(sum(played) / len(played) - scores.mean) <= 4 * error


def exact_totals(survey):
    """Feeds the round every face of every die, and best play's answer to each choice."""
    competition, totals, waiting = new_round(survey).competition, Counter(), [((), Fraction(1))]
    while waiting:
        (plays, chance), round = waiting.pop(), Round(survey, competition)
        for play in plays:
            round.feed(play)
        while round.need and not isinstance(round.need, NeedDie):
            round.feed(computer_play(survey, round.need, 0, "best"))
        if (need := round.need) is None:
            totals[sum(round.scores[0])] += chance
            continue
        plays, whole = [entry.play for entry in round.log], sum(need.weights.values())
        for face, weight in need.weights.items():
            thrown = Thrown(die=need.die.name, face=face)
            waiting.append(([*plays, thrown], chance * weight / whole))
    return totals


def test_every_throw_of_a_round_with_memory_gives_exactly_the_analysed_distribution():
    survey = survey_of(ROUND_WITH_MEMORY)
    total = survey.total([1, 2])
    assert exact_totals(survey) == {s: Fraction(w, total.total) for s, w in total.weights.items()}


@pytest.mark.parametrize("name", ["aim/good/gale", "choices/good/one-mulligan"])
def test_the_casual_computer_makes_the_analysed_choices(name):
    survey = opened(CASES / f"{name}.golf")
    holes = [survey.hole(hole.number).casual for hole in survey.course.holes]
    variance = sum(p * (s - h.mean) ** 2 for h in holes for s, p in h.distribution.items())
    assert_mean(survey, None, "casual", sum(h.mean for h in holes), sqrt(variance), 120)


def test_the_casual_computer_scores_what_the_analysis_says():
    survey = case("ricochet")
    holes = [survey.hole(hole.number).casual for hole in survey.course.holes]
    variance = sum(p * (s - h.mean) ** 2 for h in holes for s, p in h.distribution.items())
    assert_mean(survey, None, "casual", sum(h.mean for h in holes), sqrt(variance), 400)


def test_the_price_of_the_best_club_is_the_analysed_mean():
    survey = case("ricochet")
    need = new_round(survey).need
    (_, best), *others = LookAhead(survey.hole(1), need.view).club_costs(need.node)
    assert best == pytest.approx(survey.hole(1).uncapped_mean)
    assert [cost > best for _, cost in others] == [True, True]
