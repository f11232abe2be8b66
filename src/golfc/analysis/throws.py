"""The distribution of a throw: every path through one flowchart at once, with exact weights."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, cast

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


# The work after which a checkpoint is kept, with more for each step and state that it goes through.
_COSTLY, _PER_STEP, _PER_STATE = 2_000, 4, 20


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
    checkpoints: "Checkpoints | None" = None,
) -> ThrowDistribution:
    """Where all throws end, from the first step unless another `start` is given.

    A line in `marks` sets its bits in the MARKS slot when it applies.
    """
    throws = ThrowDistribution(_common_total(chart), [], {}, [])
    first, state = start or (chart.steps[0], chart.start(lasting))
    waiting: dict[Step, StateWeights] = {first: {state: throws.total}}
    effort = _effort(chart.width, throws.total)
    begun = (state, throws.total, *(marks or {}).items())
    done, left = (
        checkpoints.resume(begun, chart, waiting, throws) if checkpoints else 0,
        budget.left,
    )
    costly = _COSTLY + _PER_STEP * len(chart.steps)
    for place, step in enumerate(chart.steps[done:], done):
        if not waiting.get(step):
            continue
        work = left - budget.left
        if checkpoints and work > costly and work > _PER_STATE * sum(map(len, waiting.values())):
            checkpoints.keep(begun, chart, place, waiting, throws)
            left = budget.left
        states = waiting.pop(step)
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


class Checkpoints:
    """Throws that are part of the way through a chart, for other charts that begin alike.

    Holes of different lengths have different charts, but the costly steps often come before the
    length is read.
    """

    def __init__(self) -> None:
        self._kept: dict[Hashable, dict[tuple[Hashable, ...], _Checkpoint]] = {}

    def keep(
        self,
        begun: Hashable,
        chart: Flowchart,
        done: int,
        waiting: dict[Step, StateWeights],
        throws: ThrowDistribution,
    ) -> None:
        if len(forms := _forms(chart)) >= done:
            places = {step: place for place, step in enumerate(chart.steps)}
            self._kept.setdefault(begun, {})[forms[:done]] = _Checkpoint(
                {places[step]: dict(states) for step, states in waiting.items()},
                [(places[end], state, weight) for end, state, weight in throws.ends],
                dict(throws.applied),
            )

    def resume(
        self,
        begun: Hashable,
        chart: Flowchart,
        waiting: dict[Step, StateWeights],
        throws: ThrowDistribution,
    ) -> int:
        """Brings them as far as is known, and returns how many steps that is."""
        if not self._kept or begun not in self._kept:
            return 0
        forms, kept = _forms(chart), self._kept[begun]
        if not (done := max([len(each) for each in kept if forms[: len(each)] == each], default=0)):
            return 0
        found, steps = kept[forms[:done]], chart.steps
        waiting.clear()
        waiting |= {steps[place]: dict(states) for place, states in found.waiting.items()}
        throws.ends += [
            (cast(Close | Fail, steps[place]), state, weight) for place, state, weight in found.ends
        ]
        throws.applied |= found.applied
        return done


class _Checkpoint(NamedTuple):
    """Steps are known by their places in the chart."""

    waiting: dict[int, StateWeights]
    ends: list[tuple[int, State, int]]
    applied: dict[WrittenLine, int]


def _forms(chart: Flowchart) -> tuple[Hashable, ...]:
    """What each step does, as far as the first of which that is not known."""
    places = {step: (place, step.live) for place, step in enumerate(chart.steps)}
    forms: list[Hashable] = []
    for step in chart.steps:
        if type(step) is Ask and step.form:
            forms.append((step.form, places[step.yes], places[step.no]))
        elif type(step) is Put and step.form:
            forms.append((step.slot, step.form, places[step.next]))
        elif type(step) is Throw:
            forms.append((step.slot, step.die, places[step.next]))
        elif type(step) is Apply:
            forms.append((step.line, places[step.next]))
        elif isinstance(step, Close | Fail):
            forms.append(None)
        else:
            break
    return tuple(forms)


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
