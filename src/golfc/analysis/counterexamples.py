"""Counterexamples: each a fault met in running the lines, with the throws that show it."""

from dataclasses import dataclass
from typing import NamedTuple

from golfc.analysis.throws import ThrowDistribution
from golfc.rules.dice import Face
from golfc.rules.flowchart import Close, EndTest, Fail, Flowchart, Reading


class PlayedThrow(NamedTuple):
    lie: str
    reading: Reading
    # The lasting dice that showed a face already, and the counters, by name.
    showing: tuple[tuple[str, Face], ...] = ()
    club: str | None = None


@dataclass(frozen=True)
class Counterexample:
    """`reason` is a `Fail` step's, or `too-cheap`, `loop`, `retake-loop`, `endless`,
    `chancy-club` or `no-club`.

    `route` ends with the throw that goes wrong. Any before it show how the ball got there. The
    `after hole` lines are read from the lie "".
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


def ending_at(end: Close | Fail) -> EndTest:
    # An overflow makes its own step as it happens, so those are known by their place.
    by_place = type(end) is Fail and end.at != ()
    return lambda step, _: step is end or (by_place and type(step) is Fail and step.at == end.at)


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
        Counterexample(reason, (PlayedThrow(lie, chart.find(ending_at(end))),), club)
        for reason, end in wrong
    ]
