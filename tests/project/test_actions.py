"""An action cannot be half added: each test here runs on every action that the model has."""

from random import Random

import pytest

import golfc as api
from golfc.compiler import compile_source
from golfc.diagnostics import Source
from golfc.model import ACTION_MODELS, ACTIONS
from tests.actions import SAMPLES, TRIGGERS, courses_for
from tests.analysis import random_rules
from tests.board import courses
from tests.general import random_games
from tests.helpers import survey_of
from tests.plain import Plain


def test_every_action_has_its_properties_and_a_sample():
    assert ACTION_MODELS.keys() == ACTIONS.keys() == SAMPLES.keys()


def test_the_table_names_every_field_that_holds_an_expression():
    for do, model in ACTION_MODELS.items():
        fields = model.model_fields.items()
        holding = [name for name, field in fields if "Calculation" in str(field.annotation)]
        assert tuple(holding) == ACTIONS[do].expressions, do
        assert set(ACTIONS[do].dice) <= model.model_fields.keys(), do


@pytest.mark.parametrize(("trigger", "do"), [(t, do) for t in TRIGGERS for do in courses_for(t)])
def test_the_analysis_the_plain_solver_and_simulation_agree(trigger, do):
    text = courses_for(trigger)[do]
    survey, course = survey_of(text), api.loads(text)
    plain = Plain(survey.strokes(survey.rules(1)))
    assert api.analyze(course).round.mean == pytest.approx(plain.values[plain.start], abs=1e-9)
    found = api.simulate(course, 4000, seed=1)
    assert abs(found.mean - found.expected_mean) <= 4 * found.standard_error + 1e-9


@pytest.mark.parametrize("on_board", [False, True])
def test_the_random_rules_use_every_action(on_board):
    texts = [
        courses.random_course(seed) if on_board else random_rules.random_course(Random(seed))
        for seed in range(60)
    ]
    general = random_games.board_course if on_board else random_games.dice_course
    texts += map(general, range(60))
    games = [compile_source(Source("random.golf", text)).course.games[0] for text in texts]
    lines = [line for game in games for block in game.blocks for line in block.lines]
    used = {action.do for line in lines for action in line.actions}
    allowed = {do for do, k in ACTIONS.items() if (k.on_board if on_board else k.in_dice_games)}
    assert used == allowed
