"""An action cannot be half added: each test here runs on every action that the model has."""

from golfc.model import ACTION_MODELS, ACTIONS
from tests.actions import SAMPLES


def test_every_action_has_its_properties_and_a_sample():
    assert ACTION_MODELS.keys() == ACTIONS.keys() == SAMPLES.keys()


def test_the_table_names_every_field_that_holds_an_expression():
    for do, model in ACTION_MODELS.items():
        fields = model.model_fields.items()
        holding = [name for name, field in fields if "Calculation" in str(field.annotation)]
        assert tuple(holding) == ACTIONS[do].expressions, do
        assert set(ACTIONS[do].dice) <= model.model_fields.keys(), do
