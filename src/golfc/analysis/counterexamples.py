"""Counterexamples: each a fault met in running the lines, with the throws that show it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from golfc.analysis.throws import ThrowDistribution
from golfc.rules.dice import Face, weights_of
from golfc.rules.flowchart import (
    Close,
    Fail,
    Flowchart,
    HoleDice,
    Reading,
    State,
    Step,
    Story,
    Throw,
    advance,
    forget_dead,
    with_slot,
)


class PlayedThrow(NamedTuple):
    lie: str
    reading: Reading
    # The per-hole dice that showed a face already, by name.
    showing: tuple[tuple[str, Face], ...] = ()


@dataclass(frozen=True)
class Counterexample:
    """`reason` is a `Fail` step's, or `too-cheap`, `loop`, `endless` or `chancy-club`.

    `route` ends with the throw that goes wrong. Any before it show how the ball got there.
    """

    reason: str
    route: tuple[PlayedThrow, ...]
    club: str | None = None

    @classmethod
    def of(cls, fail: Fail, lie: str, club: str | None = None) -> "Counterexample":
        return cls(fail.reason, (PlayedThrow(lie, Reading((), fail, ())),), club)

    @property
    def end(self) -> Close | Fail:
        return self.route[-1].reading.end


def example(
    chart: Flowchart, ends: Callable[[Close | Fail, State], bool], hole_dice: HoleDice = ()
) -> Reading:
    """The reading of one throw that ends as wanted, by depth-first search. There must be one."""
    seen: set[tuple[Step, State]] = set()
    ways: list[tuple[Step, State, Story]] = [(chart.steps[0], chart.start(hole_dice), ())]
    while ways:
        start, state, story = ways.pop()
        step, state = advance(start, state, told := list(story))
        if not isinstance(step, Throw):
            if ends(step, state):
                return Reading(tuple(told), step, state)
        elif (place := (step, forget_dead(step, state))) not in seen:
            seen.add(place)
            for face in reversed(weights_of(step.die)):
                ways.append(
                    (step.next, with_slot(state, step.slot, face), (*told, (step.die, face)))
                )
    raise AssertionError("No throw ends so")


def example_of(chart: Flowchart, end: Close | Fail, hole_dice: HoleDice = ()) -> Reading:
    def same(step: Close | Fail, state: State) -> bool:
        # An overflow makes its own step as it happens, so those are known by their place.
        return step is end or (type(step) is type(end) is Fail and step.at == end.at != ())

    return example(chart, same, hole_dice)


def counterexamples_in(
    chart: Flowchart, throws: ThrowDistribution, lie: str, club: str | None = None
) -> list[Counterexample]:
    """What goes wrong in a board game's `from` lines."""
    ends = dict.fromkeys(end for end, _, _ in throws.ends)
    wrong: list[tuple[str, Close | Fail]] = [(e.reason, e) for e in ends if isinstance(e, Fail)]
    if any(close.action.do == "move" for close in chart.closings()):
        barred = (e for e in ends if isinstance(e, Close) and e.action.do == "forbidden")
        wrong += [("chancy-club", end) for end in barred]
    return [
        Counterexample(reason, (PlayedThrow(lie, example_of(chart, end)),), club)
        for reason, end in wrong
    ]
