"""The rules as they stand on one hole, for one tee set."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import TypeVar

from golfc.budget import dice_budget
from golfc.diagnostics import FieldPath
from golfc.model import NUMBER_FACTS, Course, Die, Expression, Hole, Terrain
from golfc.rules.dice import Face
from golfc.rules.flowchart import FIRST_DIE, Close, Flowchart, HoleDice
from golfc.rules.flowchart_builder import build_flowchart
from golfc.rules.layers import hazards_on, layers_under, rules_on
from golfc.rules.terms import Environment
from golfc.rules.written import WrittenBlock, WrittenLayer

T = TypeVar("T")

_HOLE_FACTS = (*NUMBER_FACTS, "tee")


def metres_of(yards: int) -> int:
    return (yards * 9144 + 5000) // 10000


def yards_of(metres: int) -> int:
    return (metres * 10000 + 4572) // 9144


class LayerStack:
    """Layers in force together, topmost first, and what follows from them on any hole."""

    def __init__(self, course: Course, layers: list[WrittenLayer]) -> None:
        self.layers = layers
        self.rules = dict.fromkeys(w.layer.name for w in layers if w.at[0] == "house_rules")
        # Lowest layer first, so that a replacement takes the place of what it replaces.
        self.dice: dict[str, Die] = {
            die.name: die for written in reversed(layers) for die in written.layer.dice
        }
        self.facts_read = [name for name in _HOLE_FACTS if any(name in w.names for w in layers)]
        self.hazards_asked = frozenset(name for w in layers for name in w.hazards_asked)
        settings = [((), course.pick_up), *((w.at, w.layer.pick_up) for w in layers)]
        self.pick_up: tuple[FieldPath, Expression] | None = next(
            (((*at, "pick_up"), given) for at, given in settings if given is not None), None
        )


class Rulebook:
    """A validated course's layers, from which each hole's rules are put together."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.budget = dice_budget()
        self.on_board = course.on_board
        self.charted: dict[Hashable, dict[str, Flowchart]] = {}
        self._layers: dict[FieldPath, WrittenLayer] = {}
        self._stacks: dict[tuple[str, ...], LayerStack] = {}
        self._hazard_sets: dict[frozenset[str], frozenset[str]] = {}
        # By identity, since a hole is slow to hash. Keeping the hole keeps its identity its own.
        self._in_force: dict[int, tuple[Hole, LayerStack, list[str]]] = {}

    def stack(self, rules: tuple[str, ...]) -> LayerStack:
        """These house rules, topmost first, on the course's game."""
        if rules not in self._stacks:
            self.budget.spend(len(rules) + len(self.course.house_rules) // 8)
            placed, known = layers_under(self.course, rules), self._layers
            known |= {at: WrittenLayer(at, layer) for at, layer in placed if at not in known}
            self._stacks[rules] = LayerStack(self.course, [known[at] for at, _ in placed])
        return self._stacks[rules]

    def hazard_set(self, hazards: list[str]) -> frozenset[str]:
        """One for all the holes that have these hazards, since there may be thousands."""
        if (found := frozenset(hazards)) not in self._hazard_sets:
            self.budget.spend(len(found))
        return self._hazard_sets.setdefault(found, found)

    def hole(self, hole: Hole, tee: str | None) -> "HoleRules":
        if id(hole) not in self._in_force:
            self.budget.spend((len(self.course.rules) + len(self.course.hazards)) // 4)
            stack = self.stack(tuple(rules_on(self.course, hole)))
            self._in_force[id(hole)] = hole, stack, hazards_on(self.course, hole)
        return HoleRules(self, hole, tee, *self._in_force[id(hole)][1:])


class HoleRules:
    """`layers` are topmost first. `par` is None where it is to be derived."""

    def __init__(
        self, book: Rulebook, hole: Hole, tee: str | None, stack: LayerStack, hazards: list[str]
    ) -> None:
        self.book, self.hole, self.tee, self.hazards = book, hole, tee, hazards
        self._stack, self.layers, self.house_rules = stack, stack.layers, stack.rules
        book.budget.spend((len(hazards) + len(stack.layers)) // 4)
        self.hazard_set = book.hazard_set(hazards)
        self.course = course = book.course
        self.par = course.for_tee(hole.par, tee)
        self.yards = course.for_tee(hole.yards, tee)
        self.metres = course.for_tee(hole.metres, tee)
        if self.yards is not None:
            self.metres = metres_of(self.yards)
        elif self.metres is not None:
            self.yards = yards_of(self.metres)
        self.facts: dict[str, int | str | None] = {
            "hole": hole.number,
            "par": self.par,
            "yards": self.yards,
            "metres": self.metres,
            "tee": tee,
        }
        self.dice = stack.dice
        self.green_kind = None if book.on_board else hole.green
        # The `pick up at` that decides, with where it was written, and what it comes to here.
        self.pick_up_setting = stack.pick_up
        self.pick_up = stack.pick_up and self.scope().number(stack.pick_up[1])

        read = [self.facts[name] for name in stack.facts_read]
        asked = stack.hazards_asked.intersection(hazards)
        # Equal for two holes on which every throw takes the same steps.
        self.steps_key: Hashable = (stack, *read, asked, self.green_kind)
        # Equal for two holes whose lines read alike, `via` included and `pick up at` aside.
        self.reading_key: Hashable = (self.steps_key, self.hazard_set)

    @property
    def at(self) -> FieldPath:
        """Where the hole stands in the course."""
        return ("holes", next(i for i, hole in enumerate(self.course.holes) if hole is self.hole))

    def without(self, *, rule: str | None = None, hazard: str | None = None) -> "HoleRules":
        """The same hole, less a house rule or a hazard."""
        stack = self.book.stack(tuple(name for name in self.house_rules if name != rule))
        hazards = [name for name in self.hazards if name != hazard]
        return HoleRules(self.book, self.hole, self.tee, stack, hazards)

    def with_hazards(self, hazards: list[str]) -> "HoleRules":
        return HoleRules(self.book, self.hole, self.tee, self._stack, hazards)

    def scope(self, lie: str | None = None, club: str | None = None) -> Environment:
        facts = {**self.facts, "lie": lie, "club": club}
        return Environment(self.dice, facts, self.hazard_set, self.green_kind, self.book.budget)

    def showing(self, hole_dice: HoleDice) -> tuple[tuple[str, Face], ...]:
        """The per-hole dice, by name."""
        names = list(self.dice)
        return tuple((names[slot - FIRST_DIE], face) for slot, face in hole_dice)

    def blocks(self, trigger: str, *places: str) -> list[WrittenBlock]:
        """The blocks that match any of the places, in the order of reading."""
        return [block for layer in self.layers for block in layer.blocks_for(trigger, places)]

    def chart(self, trigger: str, places: tuple[str, ...], lie: str, club: str | None) -> Flowchart:
        self.book.budget.spend(len(self.layers))
        chart = build_flowchart(
            self.blocks(trigger, *places),
            self.scope(lie, club),
            self.book.budget,
            on_board=self.book.on_board,
            must_close=trigger == "from",
        )
        if self.book.on_board:
            chart.find_live()
        return chart

    @cached_property
    def terrains(self) -> dict[str, Terrain]:
        return {t.name: t for written in reversed(self.layers) for t in written.layer.terrains}

    @cached_property
    def minds_balls(self) -> bool:
        """Whether one ball can affect another: some line in force is for `ball`, and is read."""
        for_balls = any(block.is_for_balls for layer in self.layers for block in layer.blocks)
        return for_balls and not self.ignores_balls

    @property
    def ignores_balls(self) -> bool:
        return any(w.layer.ignore_other_balls for w in self.layers)

    @property
    def clubs(self) -> tuple[str, ...]:
        return _topmost((w.layer.clubs or None for w in self.layers), ())

    @property
    def choose_club_once(self) -> bool:
        return any(w.layer.choose_club_once for w in self.layers)

    @property
    def directions(self) -> int:
        return _topmost((w.layer.directions for w in self.layers), 8)

    @property
    def cup_catches(self) -> int:
        return _topmost((w.layer.cup_catches for w in self.layers), 0)

    @cached_property
    def lies(self) -> dict[str, Flowchart]:
        """In a dice game: the chart of each lie that some line leads to, from the tee on."""
        if self.steps_key not in self.book.charted:
            self.book.charted[self.steps_key] = self._chart_lies()
        hazards, shared = self.hazard_set, self.book.charted[self.steps_key]
        self.book.budget.spend(len(shared))
        return {lie: Flowchart(chart.steps, chart.width, hazards) for lie, chart in shared.items()}

    def _chart_lies(self) -> dict[str, Flowchart]:
        charts: dict[str, Flowchart] = {}
        arrivals: defaultdict[str, list[tuple[str, Close]]] = defaultdict(list)
        waiting = ["tee"]
        while waiting:
            if (lie := waiting.pop()) not in charts:
                charts[lie] = self.chart("from", (lie,), lie, None)
                for close in charts[lie].closings():
                    if close.lie is not None:
                        arrivals[close.lie].append((lie, close))
                        waiting.append(close.lie)
        self._find_live_hole_dice(charts, arrivals)
        return charts

    def _find_live_hole_dice(
        self, charts: dict[str, Flowchart], arrivals: defaultdict[str, list[tuple[str, Close]]]
    ) -> None:
        """Tells each closing step which per-hole dice may be read after it."""
        hole_dice = [slot for name, slot in self.scope().slots.items() if self.dice[name].per_hole]
        stale = dict.fromkeys(charts)
        while stale:
            lie, _ = stale.popitem()
            self.book.budget.spend(len(charts[lie].steps))
            live = charts[lie].find_live()
            keeps = tuple(slot for slot in hole_dice if live >> slot & 1)
            for origin, close in arrivals[lie]:
                if close.keeps != keeps:
                    close.keeps = keeps
                    stale[origin] = None


def _topmost(settings: Iterable[T | None], default: T) -> T:
    return next((setting for setting in settings if setting is not None), default)
