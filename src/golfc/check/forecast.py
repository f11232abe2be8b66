"""Refuses early a course whose holes would use up a budget, by trying a few of them."""

from collections.abc import Callable, Hashable, Sequence
from typing import cast

from golfc.analysis.survey import Survey
from golfc.budget import Budget, OverBudgetError
from golfc.check.counterexamples import too_much_work
from golfc.diagnostics import Fault
from golfc.rules.hole import HoleRules

# The trial ends after the most holes, or after the fewest if they took this share of a budget.
_FEWEST, _MOST, _SHARE = 3, 12, 0.1
_GOLDEN_RATIO = 0.6180339887


def forecast(
    survey: Survey,
    holes: Sequence[HoleRules],
    work: Callable[[HoleRules], object],
    spare: float = 0,
) -> Fault | None:
    """The refusal, if the rest would run out even were each as cheap as the cheapest one tried.

    The survey keeps what `work` finds, so the trial is not wasted. Holes that depend on each other
    are tried in the order given, and others from all over the course. A `spare` share of each
    budget must be left at the end.
    """
    if not survey.has_memory:
        first: dict[Hashable, HoleRules] = {}
        distinct = [x for x in holes if first.setdefault(survey.sharing_key(x), x) is x]
        holes = [distinct[place] for place in _spread(len(distinct))]
    least: dict[Budget, float] = {}
    for tried, rules in enumerate(holes, 1):
        before = {budget: budget.left for budget in survey.budgets}
        try:
            work(rules)
        except OverBudgetError as error:
            return too_much_work(rules, error)
        for budget in survey.budgets:
            spent = before.get(budget, budget.most) - budget.left
            least[budget] = min(least.get(budget, spent), spent)
        to_come = len(holes) - tried
        short = [x for x in least if to_come and least[x] * to_come > x.left - spare * x.most]
        if not short:
            break
        if tried == _MOST or (tried >= _FEWEST and short[0].used >= _SHARE):
            return too_much_work(rules, cast(OverBudgetError, short[0].error()))
    return None


def _spread(count: int) -> list[int]:
    """Places below `count`, from the first, each far from those before it."""
    far = [int(step * _GOLDEN_RATIO % 1 * count) for step in range(min(count, _MOST))]
    return list(dict.fromkeys([*far, *range(count)]))
