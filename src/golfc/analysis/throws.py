"""The distribution of a throw: every path through one flowchart at once, with exact weights."""

from collections.abc import Mapping
from dataclasses import dataclass

from golfc.budget import Budget
from golfc.rules.dice import weights_of
from golfc.rules.flowchart import (
    MARKS,
    Aim,
    Apply,
    Ask,
    Close,
    Fail,
    Flowchart,
    May,
    Put,
    Showing,
    State,
    Step,
    Throw,
    failure_of,
    forgetter,
    with_slot,
)
from golfc.rules.written import WrittenLine

StateWeights = dict[State, int]
# Where throws end, in which state, and with what weight.
Ends = list[tuple[Close | Fail, State, int]]


@dataclass
class ThrowDistribution:
    """Each weight is out of `total`."""

    total: int
    ends: Ends
    # The weight of the throws to which each line applies. Lines that never do are left out.
    applied: dict[WrittenLine, int]
    # The throws that wait for a choice, and are followed no further.
    choices: list[tuple[May | Aim, State, int]]


def throw_distribution(
    chart: Flowchart,
    budget: Budget,
    lasting: Showing = (),
    marks: Mapping[WrittenLine, int] | None = None,
    start: tuple[Step, State] | None = None,
) -> ThrowDistribution:
    """Where all throws end, from the first step unless another `start` is given.

    A line in `marks` sets its bits in the MARKS slot when it applies.
    """
    throws = ThrowDistribution(_common_total(chart), [], {}, [])
    first, state = start or (chart.steps[0], chart.start(lasting))
    waiting: dict[Step, StateWeights] = {first: {state: throws.total}}
    effort = _effort(chart.width, throws.total)
    for step in chart.steps:
        states = waiting.pop(step, None)
        if not states:
            continue
        budget.spend(len(states) * effort)
        try:
            if type(step) is Ask:
                _ask(step, states, waiting, chart.width)
            elif type(step) is Throw:
                _throw(step, states, waiting.setdefault(step.next, {}), budget)
            elif type(step) is Apply:
                throws.applied[step.line] = sum(states.values())
                _mark(marks.get(step.line, 0) if marks else 0, states, waiting, step.next)
            elif type(step) is Put:
                _put(step, states, waiting.setdefault(step.next, {}), chart.width)
            elif isinstance(step, (Close, Fail)):
                throws.ends += [(step, state, weight) for state, weight in states.items()]
            else:
                assert isinstance(step, (May, Aim))
                throws.choices += [(step, state, weight) for state, weight in states.items()]
        except ArithmeticError as error:
            throws.ends = [(failure_of(error, step.at), chart.start(lasting), throws.total)]
            throws.choices = []
            break
    return throws


def _common_total(chart: Flowchart) -> int:
    """A weight that every throw of a die on any one way through the chart divides exactly."""
    dice = {step.slot: step.die for step in chart.steps if type(step) is Throw}
    # A die is thrown once, and again only after something has been put in its slot.
    again = [step.slot for step in chart.steps if type(step) is Put and step.slot in dice]
    total = 1
    for slot in (*dice, *again):
        total *= sum(weights_of(dice[slot]).values())
    return total


def _ask(step: Ask, states: StateWeights, waiting: dict[Step, StateWeights], width: int) -> None:
    holds = step.holds
    yes = waiting.setdefault(step.yes, {}), forgetter(step.yes.live, width)
    no = waiting.setdefault(step.no, {}), forgetter(step.no.live, width)
    for state, weight in states.items():
        onward, forget = yes if holds(state) else no
        after = forget(state)
        onward[after] = onward.get(after, 0) + weight


def _throw(step: Throw, states: StateWeights, onward: StateWeights, budget: Budget) -> None:
    slot, unthrown = step.slot, []
    for state, weight in states.items():
        if state[slot] is None:
            unthrown.append((list(state), weight))
        else:
            onward[state] = onward.get(state, 0) + weight
    if not unthrown:
        return
    faces = weights_of(step.die)
    total = sum(faces.values())
    # Paid first, so that a throw too big to follow is refused before it is begun.
    budget.spend(len(unthrown) * len(faces) * _effort(len(unthrown[0][0]), unthrown[0][1]))
    for slots, weight in unthrown:
        share = weight // total
        for slots[slot], times in faces.items():
            after = tuple(slots)
            onward[after] = onward.get(after, 0) + share * times


def _effort(width: int, weight: int) -> int:
    """Wide states and long weights take longer, so they count for more."""
    return 1 + width // 64 + weight.bit_length() // 4096


def _mark(bits: int, states: StateWeights, waiting: dict[Step, StateWeights], to: Step) -> None:
    if not bits and to not in waiting:
        waiting[to] = states
        return
    onward = waiting.setdefault(to, {})
    for state, weight in states.items():
        after = with_slot(state, MARKS, state[MARKS] | bits) if bits else state
        onward[after] = onward.get(after, 0) + weight


def _put(step: Put, states: StateWeights, onward: StateWeights, width: int) -> None:
    forget = forgetter(step.next.live, width)
    for state, weight in states.items():
        after = forget(with_slot(state, step.slot, step.value(state)))
        onward[after] = onward.get(after, 0) + weight
