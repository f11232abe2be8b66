"""A fault met in running the lines, with a throw that shows it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from golfc.analysis.spread import Spread, throw_that
from golfc.rules.dice import Face
from golfc.rules.steps import Chart, Close, Fail, Kept, Reading, State, read


class Played(NamedTuple):
    lie: str
    reading: Reading
    # The per-hole dice that showed a face already, by name.
    showing: tuple[tuple[str, Face], ...] = ()


@dataclass(frozen=True)
class Mishap:
    """`reason` is a `Fail` step's, or `too-cheap`, `loop`, `endless` or `chancy-club`.

    `route` ends with the throw that goes wrong. Any before it show how the ball got there.
    """

    reason: str
    route: tuple[Played, ...]
    club: str | None = None

    @classmethod
    def of(cls, fail: Fail, lie: str, club: str | None = None) -> "Mishap":
        return cls(fail.reason, (Played(lie, Reading((), fail, ())),), club)

    @property
    def end(self) -> Close | Fail:
        return self.route[-1].reading.end


def example(chart: Chart, ends: Callable[[Close | Fail, State], bool], kept: Kept = ()) -> Reading:
    """The reading of one throw that ends as wanted. There must be one."""
    throw = throw_that(chart, ends, kept)
    assert throw is not None
    faces = (face for _, face in throw)
    return read(chart, lambda die: next(faces), kept)


def example_of(chart: Chart, end: Close | Fail, kept: Kept = ()) -> Reading:
    def same(step: Close | Fail, state: State) -> bool:
        # An overflow makes its own step as it happens, so those are known by their place.
        return step is end or (type(step) is type(end) is Fail and step.at == end.at != ())

    return example(chart, same, kept)


def mishaps_in(chart: Chart, spread: Spread, lie: str, club: str | None = None) -> list[Mishap]:
    """What goes wrong in a board game's `from` lines."""
    ends = dict.fromkeys(end for end, _, _ in spread.ends)
    wrong: list[tuple[str, Close | Fail]] = [(e.reason, e) for e in ends if isinstance(e, Fail)]
    if any(close.action.do == "move" for close in chart.closings()):
        barred = (e for e in ends if isinstance(e, Close) and e.action.do == "forbidden")
        wrong += [("chancy-club", end) for end in barred]
    return [Mishap(reason, (Played(lie, example_of(chart, end)),), club) for reason, end in wrong]
