"""Bulk throwing against the analysis, and against the engine throw for throw."""

import tracemalloc
from collections import Counter
from fractions import Fraction
from random import Random

import numpy as np
import pytest

from golfc.analysis.survey import Survey
from golfc.diagnostics import GolfError
from golfc.host.courses import open_course
from golfc.odds.simulation import Sample, expected_of, simulate
from golfc.odds.throwing import course as throwing
from golfc.odds.throwing.course import CourseThrower, machine_for
from golfc.odds.throwing.handfuls import handfuls_of
from golfc.odds.throwing.machine import FINISHED
from golfc.play.needs import Thrown
from golfc.play.round import Round
from golfc.players.computer import play_out
from tests.analysis.random_rules import random_course
from tests.helpers import survey_of
from tests.odds.entries import COURSES, WITH_CHOICES, corridor, entered


def assert_drawn_from(scores, chances):
    counts = Counter(scores.tolist())
    assert counts.keys() <= chances.keys()
    for score, chance in chances.items():
        wanted = chance * len(scores)
        assert abs(counts[score] - wanted) <= 5 * wanted**0.5 + 3, score


def replayed(machine, carried, throws, most):
    """The machine's score when it is given the engine's throws, all of which it must use."""
    stop, strokes = machine.start(carried)
    while stop > FINISHED and (most is None or strokes < most):
        die = machine.dice[machine.die_at[stop]]
        result = die.results.index(throws.pop(0)) if die.die.name else 0
        (stop,), (cost,) = machine.follow(np.array([stop]), np.array([result]))
        strokes += cost
    assert not throws
    score = min(strokes, most or strokes)
    return score, carried and machine.carried(stop, score)


def assert_plays_as_the_engine(survey, tee, skill, seeds):
    holes = [survey.rules(hole.number, tee) for hole in survey.course.holes]
    machines = [machine_for(survey, holes, n, casual=skill == "casual") for n in range(len(holes))]
    competition, before = entered(survey, "medal", [0], [tee], [survey.golfer]), holes[0].round_dice
    for seed in range(seeds):
        round = play_out(Round(survey, competition), seed, [skill])
        thrown = [entry for entry in round.log if isinstance(entry.play, Thrown)]
        carried = holes[0].opening(entry.play.face for entry in thrown[: len(before)])
        for hole, (rules, machine) in enumerate(zip(holes, machines, strict=True)):
            throws = [e.play.face for e in thrown[len(before) :] if e.need.turn.hole == hole]
            score, carried = replayed(machine, carried, throws, rules.pick_up)
            assert score == round.scores[0][hole]


def thrown_on(survey, balls, seed=1, number=1):
    thrower = CourseThrower(survey, seed)
    return next(thrower.round([survey.rules(number)], thrower.days(balls)))


@pytest.mark.parametrize("path", COURSES, ids=lambda path: f"{path.parent.name}/{path.stem}")
@pytest.mark.slow
def test_every_course_plays_as_the_engine_and_the_analysis_say(path):
    survey = open_course(path).survey
    tee = survey.course.tee_sets[-1]
    assert_plays_as_the_engine(survey, tee, "best", 3)
    found = simulate(survey, tee, 300 if survey.course.on_board else 50_000, 1)
    assert abs(found.mean - expected_of(survey, tee).mean) <= 4 * found.standard_error
    assert sum(found.hole_means) == pytest.approx(found.mean)
    assert sum(found.counts.values()) == found.rounds


@pytest.mark.parametrize("path", WITH_CHOICES)
def test_every_course_with_choices_plays_as_the_engine_and_the_analysis_say(path):
    survey = open_course(path).survey.every_golfer[-1]
    tee, numbers = survey.course.tee_sets[-1], [hole.number for hole in survey.course.holes]
    small = len(numbers) < 9
    assert_plays_as_the_engine(survey, tee, "best", 5 if small else 1)
    found = simulate(survey, tee, 20_000 if small else 100, 1)
    analysed = survey.total(numbers, tee)
    assert abs(found.mean - analysed.mean) <= 4 * found.standard_error
    # The shape of the round shows whether its holes go together as they should.
    assert_drawn_from(np.repeat(*zip(*found.counts.items(), strict=True)), analysed.chances)
    if small and survey.has_choices:
        assert_plays_as_the_engine(survey, tee, "casual", 2)
        found = simulate(survey, tee, 5_000, 1, casual=True)
        wanted = expected_of(survey, tee, casual=True).mean
        assert abs(found.mean - wanted) <= 4 * found.standard_error


def test_a_ball_that_is_picked_up_keeps_its_counters_as_that_stroke_left_them():
    survey = survey_of("""
        game slog {
          counter wear per round = 0
          pick up at 3
          from tee { when hole is 2 -> holed in wear - 1; wear counts as wear + 1, tee in 1 }
        }
        course "Slog" { game slog; hole 1..2 { par 3 } }
    """)
    assert simulate(survey, None, 10, 1).hole_means == [3, 2]


def test_the_casual_player_plays_as_in_the_engine_and_the_analysis():
    survey = open_course(next(path for path in COURSES if path.stem == "corridor")).survey
    assert_plays_as_the_engine(survey, None, "casual", 10)
    found = simulate(survey, None, 20_000, 1, casual=True)
    casual, best = expected_of(survey, None, casual=True), expected_of(survey, None)
    assert abs(found.mean - casual.mean) <= 4 * found.standard_error < abs(found.mean - best.mean)


def test_all_7776_throws_of_the_boxed_game_give_the_published_chances():
    survey = open_course("boxed").survey
    table = handfuls_of(machine_for(survey, [survey.rules(1)], 0)).opening
    assert table.finishes
    chances = {s: Fraction(n, table.throws) for s, n in Counter(table.costs.tolist()).items()}
    published = (54, 189, 177, 240, 215, 77, 16, 4)
    assert chances == {score: Fraction(n, 972) for score, n in enumerate(published, 2)}


@pytest.mark.parametrize("in_handfuls", [True, False])
def test_random_games_score_as_analysed(monkeypatch, in_handfuls):
    if not in_handfuls:
        monkeypatch.setattr(throwing, "handfuls_of", lambda machine: None)
    random, sound = Random(in_handfuls), 0
    while sound < 12:
        try:
            survey = survey_of(random_course(random))
        except GolfError:
            continue
        sound += 1
        scores = thrown_on(survey, 10_000, sound, 2)
        assert_drawn_from(scores, survey.hole(2).scores.chances)


@pytest.mark.parametrize(
    "game",
    [
        "die a = 12d6; from tee { holed in a }",
        "die a = d20; die b = d7; die c = 2d4; from tee { holed in max(a, b) + c }",
        "from tee { holed in 4 }",
        "pick up at 90; from tee { tee in 1 }",
        # Past the pick-up, this goes on for ever and has throws that no line covers.
        "pick up at 5; die a per hole = 1..3\n"
        "from tee { when a < 9 -> a counts as a + 1, tee in 2 }",
        "pick up at 40; die a = d1000\n"
        "from tee { when a < 30 -> holed in 1; otherwise -> tee in 1 }",
    ],
)
def test_awkward_games_score_as_analysed(game):
    survey = survey_of(f'game odd {{ {game} }}\ncourse "Odd" {{ game odd; hole 1 {{ par 4 }} }}')
    scores = thrown_on(survey, 20_000)
    assert_drawn_from(scores, survey.hole(1).scores.chances)


def test_a_board_with_a_pick_up_scores_as_analysed():
    survey = survey_of(corridor("pick up at 6"))
    assert_drawn_from(thrown_on(survey, 20_000), survey.hole(1).scores.chances)


def test_the_analysis_of_a_dice_game_is_never_consulted(monkeypatch):
    survey = Survey(open_course("boxed").course)
    monkeypatch.delattr(Survey, "dice_hole")
    assert simulate(survey, None, 10_000, 1).mean == pytest.approx(18 * 1144 / 243, abs=0.3)


def test_memory_does_not_grow_with_the_rounds():
    survey = open_course("heron-creek").survey

    def peak(rounds):
        tracemalloc.start()
        simulate(survey, None, rounds, 1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    assert peak(1_000_000) < 1.5 * peak(100_000)


def test_progress_adds_up_to_the_rounds():
    told = []
    simulate(open_course("heron-creek").survey, None, 70_001, 1, progress=told.append)
    assert sum(told) == pytest.approx(70_001)


def test_the_figures_of_a_sample():
    found = Sample(4, 1, {3: 1, 4: 2, 9: 1}, [5.0])
    assert (found.mean, found.standard_deviation) == (5, pytest.approx((22 / 3) ** 0.5))
    assert found.standard_error == pytest.approx((22 / 12) ** 0.5)
