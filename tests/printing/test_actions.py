"""The rules sheet says every action, wherever it may stand."""

import pytest

from tests.actions import TRIGGERS, courses_for


@pytest.mark.parametrize("trigger", TRIGGERS)
def test_no_two_actions_print_the_same_sheet(printed, trigger):
    allowed = courses_for(trigger).values()
    # The card is left out, because its average would tell them apart.
    sheets = {printed(text, "--kit")[1].text for text in allowed}
    assert len(sheets) == len(allowed) > 1
