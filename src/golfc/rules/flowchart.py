"""The flowchart: the lines for one lie as a control-flow graph, and its interpreter.

The graph has no cycle, and liveness analysis tells each step which values may still be read. So
throws that differ only in dice that are finished with can be followed together.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, Literal, NamedTuple, NoReturn, assert_never

from golfc.diagnostics import FieldPath
from golfc.model import Closing, Die, Direction
from golfc.rules.dice import Face, weights_of
from golfc.rules.written import WrittenLine

# What is known part-way through a stroke: the slots below, then the dice (None until thrown)
# and the counters, then the part-results of long sums.
State = tuple[Any, ...]
BLANK = 0  # Always None.
ADDED = 1  # The strokes added so far.
MARKS = 2  # For the analysis to note which lines applied.
MATCHED = 3  # Whether a `when` line of this block applied.
HAZARDS = 4  # The hole's hazards, for `via`. Held here so that holes can share their steps.
LEGS = 5  # The drift so far.
FIRST_DIE = 6
# Dice and counters that outlast a reading, as (slot, face), lowest slot first.
Showing = tuple[tuple[int, Face], ...]
Value = Callable[[State], Any]
EffectKind = Literal["play on", "forbidden", "drop back", "replay", "hole out", "slide", "retake"]
# A point of the compass, or so many of the game's directions clockwise from the way of the hit.
Way = Direction | int


class Leg(NamedTuple):
    """One `drift`. A negative number of squares goes the other way."""

    squares: int
    way: Way


@dataclass(frozen=True)
class Declined:
    """A `may` line that was offered and not taken."""

    line: WrittenLine


# The dice thrown, and the lines that applied or were declined, in the order that they happened.
Story = tuple[tuple[Die, Face] | WrittenLine | Declined, ...]


class UnsoundError(ValueError):
    """Play met a fault in the lines. Those of a proved course lie only where no ball can get."""


@dataclass(eq=False, slots=True)
class Step:
    # Where it was written.
    at: FieldPath
    # One bit for each slot that this step or a later one may read.
    live: int = field(default=0, init=False)

    def forget_dead(self, state: State) -> State:
        """The state without what no step from here on reads."""
        return forgetter(self.live, len(state))(state)

    def advance(self, state: State, applied: list[Any]) -> "tuple[Stop, State]":
        """Reads on to a throw, a choice or the end, noting the lines applied."""
        step = self
        try:
            while True:
                if isinstance(step, Ask):
                    step = step.yes if step.holds(state) else step.no
                elif isinstance(step, Put):
                    state = with_slot(state, step.slot, step.value(state))
                    step = step.next
                elif isinstance(step, Apply):
                    applied.append(step.line)
                    step = step.next
                elif isinstance(step, Throw) and state[step.slot] is not None:
                    step = step.next
                else:
                    assert isinstance(step, (Throw, Close, Fail, May, Aim))
                    return step, state
        except ArithmeticError as error:
            return failure_of(error, step.at), state


@dataclass(eq=False, slots=True)
class Throw(Step):
    """Throws a die, unless it already shows a face."""

    slot: int
    die: Die
    next: Step

    def showing(self, face: Face, state: State) -> State:
        return with_slot(state, self.slot, face)


@dataclass(eq=False, slots=True)
class Put(Step):
    slot: int
    value: Value
    reads: int
    next: Step
    # As a term's.
    form: Hashable = None


@dataclass(eq=False, slots=True)
class Ask(Step):
    holds: Value
    reads: int
    yes: Step
    no: Step
    form: Hashable = None


@dataclass(eq=False, slots=True)
class Apply(Step):
    """Notes that a line applies."""

    line: WrittenLine
    next: Step


@dataclass(eq=False, slots=True)
class May(Step):
    """The player takes a line, or declines it."""

    line: WrittenLine
    yes: Step
    no: Step


@dataclass(eq=False, slots=True)
class Aim(Step):
    """The player picks the direction, unless that is done. No line can read which it is."""

    next: Step


@dataclass(eq=False, slots=True)
class Close(Step):
    """Ends the reading. `value` gives the action's strokes, a move's distances or a slide's way."""

    action: Closing
    value: Value
    reads: int
    # Where the ball is played from next, in a dice game.
    lie: str | None = None
    # The slots of the dice and counters that may be read after this reading.
    keeps: tuple[int, ...] = ()

    def kept(self, state: State) -> Showing:
        return tuple((slot, state[slot]) for slot in self.keeps if state[slot] is not None)


@dataclass(eq=False, slots=True)
class Fail(Step):
    """A throw that gets here shows a mistake in the rules."""

    reason: Literal[
        "uncovered", "missing-fact", "too-many-strokes", "negative-penalty", "overflow",
        "divide-by-zero", "too-far",
    ]  # fmt: skip
    fact: str = ""


def failure_of(error: ArithmeticError, at: FieldPath) -> Fail:
    return Fail(at, "divide-by-zero" if isinstance(error, ZeroDivisionError) else "overflow")


Stop = Throw | May | Aim | Close | Fail
EndTest = Callable[[Close | Fail, State], bool]


@dataclass
class Flowchart:
    """The steps that can be reached, each before those that it leads to."""

    steps: list[Step]
    width: int
    hazards: frozenset[str]

    def start(self, showing: Showing = ()) -> State:
        state: list[Any] = [None] * self.width
        state[ADDED] = state[MARKS] = 0
        state[HAZARDS] = self.hazards
        for slot, face in showing:
            state[slot] = face
        return tuple(state)

    def closings(self) -> Iterator[Close]:
        return (step for step in self.steps if isinstance(step, Close))

    def forbids(self, showing: Showing = ()) -> bool:
        """Whether these `from` lines rule their club out, which is known before any throw."""
        if len(forbids := self._forbids) < 2:
            return True in forbids
        # A house rule may throw a die, or offer a choice, before the game rules the club out.
        return all(
            type(reading.end) is Close and reading.end.action.do == "forbidden"
            for reading in self._readings(showing)
        )

    def forbidding(self, showing: Showing = ()) -> list[WrittenLine]:
        """The line that rules the club out, if one does."""
        return next(self._readings(showing)).lines[-1:] if self.forbids(showing) else []

    @cached_property
    def _forbids(self) -> set[bool]:
        uncovered = {False for s in self.steps if type(s) is Fail and s.reason == "uncovered"}
        return {close.action.do == "forbidden" for close in self.closings()} | uncovered

    def read(self, throw: Callable[[Die], Face], showing: Showing = ()) -> "Reading":
        """Plays one throw, calling `throw` for each die as it is first read. Takes no `may`."""
        story: list[tuple[Die, Face] | WrittenLine | Declined] = []
        step, state = self.steps[0].advance(self.start(showing), story)
        while not isinstance(step, (Close, Fail)):
            if isinstance(step, Throw):
                story.append((step.die, face := throw(step.die)))
                state = step.showing(face, state)
            elif isinstance(step, May):
                story.append(Declined(step.line))
            step, state = (step.no if isinstance(step, May) else step.next).advance(state, story)
        return Reading(tuple(story), step, state)

    def find(self, wanted: EndTest, showing: Showing = ()) -> "Reading":
        """A reading that ends as wanted. There must be one."""
        return next(each for each in self._readings(showing) if wanted(each.end, each.state))

    def _readings(self, showing: Showing) -> Iterator["Reading"]:
        """Depth-first search: at least one reading for each way of ending."""
        seen: set[tuple[Step, State]] = set()
        paths: list[tuple[Step, State, Story]] = [(self.steps[0], self.start(showing), ())]
        while paths:
            start, state, story = paths.pop()
            step, state = start.advance(state, told := list(story))
            if isinstance(step, (Close, Fail)):
                yield Reading(tuple(told), step, state)
            elif (place := (step, step.forget_dead(state))) not in seen:
                seen.add(place)
                paths += reversed(branches(step, state, tuple(told)))

    def keep(self, slots: Iterable[int]) -> None:
        """Has these slots outlast the reading, however it ends."""
        keeps = tuple(sorted(slots))
        for close in self.closings():
            close.keeps = keeps
        self.find_live()

    def find_live(self) -> int:
        """Liveness analysis: fills in `live` on every step, and returns the first step's."""
        for step in reversed(self.steps):
            if type(step) is Ask:
                step.live = step.reads | step.yes.live | step.no.live
            elif type(step) is Throw:
                step.live = step.next.live | 1 << step.slot
            elif type(step) is Apply or type(step) is Aim:
                step.live = step.next.live
            elif type(step) is May:
                step.live = step.yes.live | step.no.live
            elif type(step) is Put:
                step.live = step.next.live & ~(1 << step.slot) | step.reads
            else:
                step.live = 1 << ADDED | 1 << MARKS
                if type(step) is Close:
                    step.live |= step.reads | sum(1 << slot for slot in step.keeps)
        return self.steps[0].live


def branches(
    step: Throw | May | Aim, state: State, story: Story
) -> list[tuple[Step, State, Story]]:
    """Each way that reading can go on from a throw or a choice."""
    if isinstance(step, Aim):
        return [(step.next, state, story)]
    if isinstance(step, May):
        return [(step.no, state, (*story, Declined(step.line))), (step.yes, state, story)]
    faces = weights_of(step.die)
    return [(step.next, step.showing(face, state), (*story, (step.die, face))) for face in faces]


def no_dice(die: Die) -> NoReturn:
    raise UnsoundError(f"{die.name} is thrown where no die can be")


def with_slot(state: State, slot: int, value: object) -> State:
    return (*state[:slot], value, *state[slot + 1 :])


@lru_cache(maxsize=4096)
def forgetter(live: int, width: int) -> Callable[[State], State]:
    """Makes a state into one with only its `live` slots."""
    return itemgetter(*(slot if live >> slot & 1 else BLANK for slot in range(width)))


class Effect(NamedTuple):
    """What a square does to a ball that flies over it or lands on it."""

    ruling: EffectKind
    added: int = 0
    putts: int = 0
    towards: Way | None = None

    @property
    def holds_ball(self) -> bool:
        match self.ruling:
            case "play on" | "slide":
                return True
            case "forbidden" | "drop back" | "replay" | "hole out" | "retake":
                return False
        assert_never(self.ruling)


@dataclass(frozen=True)
class Reading:
    """What one throw did."""

    story: Story
    end: Close | Fail
    state: State

    @property
    def throws(self) -> list[tuple[Die, Face]]:
        return [event for event in self.story if isinstance(event, tuple)]

    @property
    def lines(self) -> list[WrittenLine]:
        return [event for event in self.story if isinstance(event, WrittenLine)]

    @property
    def closing(self) -> Close:
        """The closing step. Checked rules always reach one."""
        if isinstance(self.end, Fail):
            raise UnsoundError(f"{self.end.reason} at {self.end.at}")
        return self.end

    @property
    def added(self) -> int:
        added: int = self.state[ADDED]
        return added

    @property
    def strokes(self) -> int:
        """In a dice game: all that the throw cost."""
        return self.added + int(self.closing.value(self.state))

    @property
    def legs(self) -> tuple[Leg, ...]:
        return self.state[LEGS] or ()

    @cached_property
    def kept(self) -> Showing:
        return self.closing.kept(self.state)

    @cached_property
    def distances(self) -> tuple[int, ...]:
        """On a board: the distances to choose among, shortest first, none under 1."""
        distances: tuple[int, ...] = self.closing.value(self.state)
        return distances

    @cached_property
    def effect(self) -> Effect:
        """Of `over` or `onto` lines."""
        # A fault is reported only if a ball can meet it. Until then, no ball goes that way.
        if isinstance(self.end, Fail):
            return Effect("forbidden")
        action = self.end.action
        match action.do:
            case "forbidden" | "play on" | "drop back" | "replay" | "retake":
                return Effect(action.do, self.added)
            case "hole out":
                return Effect(action.do, self.added, max(self.strokes - self.added, 0))
            case "slide":
                return Effect(action.do, self.added, towards=self.end.value(self.state))
            case "reach" | "move":
                raise UnsoundError(f"`{action.do}` ends a flight at {self.end.at}")
            case _:
                assert_never(action.do)


def thrown_with(first: Throw, state: State) -> tuple[Die, ...]:
    """The dice thrown after this one before anything is asked of them."""
    dice, settled, step = [], {first.slot}, first.next
    while isinstance(step, Throw | Put | Apply):
        if isinstance(step, Throw) and step.slot not in settled and state[step.slot] is None:
            dice.append(step.die)
        if not isinstance(step, Apply):
            settled.add(step.slot)
        step = step.next
    return tuple(dice)
