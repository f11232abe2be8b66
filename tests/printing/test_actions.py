"""The rules sheet says every action, wherever it may stand."""

import pytest

from golfc.describe.rules_sheet import RulesSheet
from tests.actions import TRIGGERS, courses_for
from tests.helpers import survey_of


@pytest.mark.parametrize("trigger", TRIGGERS)
def test_no_two_actions_print_the_same_sheet(trigger):
    allowed = courses_for(trigger).values()
    # The card and the worked hole are left out, because their figures would tell them apart.
    sheets = {str(RulesSheet(survey_of(text)).data(2)) for text in allowed}
    assert len(sheets) == len(allowed) > 1
