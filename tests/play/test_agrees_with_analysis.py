from collections import Counter
from itertools import product
from math import sqrt

import pytest

from golfc import shipped
from golfc.analysis.scores import ExactScores
from golfc.host.courses import open_course
from golfc.play.needs import Thrown
from golfc.play.round import Round
from golfc.players.computer import play_out
from golfc.players.look_ahead import LookAhead
from tests.helpers import survey_of
from tests.play.rounds import GOOD, case, new_round

BOXED = "game indoor-golf; hole 1 { par 4; hazards water, bunker, out-of-bounds }"
THREE_PARS = """game golf-dice; hazards water, bunker
  hole 1 { par 3; hazards out-of-bounds }; hole 2 { par 4; hazards none }; hole 3 { par 5 }"""
HOUSE_RULES = """game golf-dice; hazards water, out-of-bounds
  hole 1 { par 3; rules water-only-on-outbound }
  hole 2 { par 4; rules albatross, fast-greens; green fast; hazards bunker }
  hole 3 { par 5; rules albatross }"""
COURSES = {path.stem: path for path in (*GOOD.glob("*.golf"), *shipped.examples().values())}
del COURSES["club-rules"]  # A library.


@pytest.mark.parametrize("body", [BOXED, THREE_PARS, HOUSE_RULES], ids=["boxed", "pars", "rules"])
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


@pytest.mark.parametrize("name", sorted(COURSES))
def test_seeded_rounds_agree_with_the_analysis(name):
    survey = open_course(COURSES[name]).survey
    tee = survey.course.tee_sets[-1]
    holes = [survey.hole(hole.number, tee) for hole in survey.course.holes]
    deviation = sqrt(sum(hole.scores.standard_deviation**2 for hole in holes))
    played = 150 if survey.course.on_board else 900
    assert_mean(survey, tee, "best", survey.mean(tee), deviation, played)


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
