"""Too much work is refused after a trial of a few holes, and a course that fits never is."""

import pytest

from golfc import limits
from golfc.analysis.survey import Survey
from golfc.check.errors import prove
from golfc.compiler import compile_source
from golfc.diagnostics import Source
from tests.limits.courses import board, dice, each, field

HOLES = each(72, lambda i: f"hole {i + 1} {{ par {4 if i > 3 else 5}; yards {100 + i} }}")
TWO_DICE = "die b, c = d12"
COSTLY = "when b + yards > c * 2 -> add 1\nholed in 1"
MULLIGANS = "die a = d3; counter m per round = 2; from any { throw a; may spend m, retake; move 1 }"
COURSES = {
    "dice": ("DICE_STEPS", dice(COSTLY, game=TWO_DICE, holes=HOLES)),
    "choices": ("CHOICE_STEPS", dice(f"may rethrow b; {COSTLY}", game=TWO_DICE, holes=HOLES)),
    "board": (
        "BOARD_STEPS",
        board(field(6, 6), "from any { move 1 + 0 * hole }", holes="hole 1..72"),
    ),
    "mulligans": ("BOARD_STEPS", board(field(4, 4), MULLIGANS, holes="hole 1..72")),
}


def proved(text):
    """The faults' codes, and the most that was used of any budget."""
    survey = Survey(compile_source(Source("t.golf", text)).course)
    codes = [fault.code for fault in prove(survey)]
    return codes, max(budget.used for budget in survey.budgets)


def with_budget(monkeypatch, limit, text, times_the_need):
    survey = Survey(compile_source(Source("t.golf", text)).course)
    assert not prove(survey)
    need = (budget := survey.budgets[-1]).most - budget.left
    monkeypatch.setattr(limits, limit, int(need * times_the_need))
    return proved(text)


@pytest.mark.parametrize("kind", COURSES)
def test_a_course_past_the_budget_is_refused_with_most_of_it_unspent(monkeypatch, kind):
    codes, used = with_budget(monkeypatch, *COURSES[kind], 0.6)
    assert codes in (["too-much-work"], ["board-too-hard"])
    assert used < 0.2


@pytest.mark.parametrize("kind", COURSES)
def test_a_course_within_the_budget_is_not(monkeypatch, kind):
    margin = 1.35 if kind == "mulligans" else 1.01
    assert with_budget(monkeypatch, *COURSES[kind], margin)[0] == []


def test_costly_first_holes_do_not_stand_for_the_rest(monkeypatch):
    lines = f"when par is 5 and {COSTLY.removeprefix('when ')}"
    text = dice(lines, game="die b, c = d100", holes=HOLES)
    assert with_budget(monkeypatch, "DICE_STEPS", text, 1.01)[0] == []
