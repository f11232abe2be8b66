"""The rules as they stand on one hole, for one tee set."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import TypeVar

from golfc.budget import dice_budget
from golfc.diagnostics import FieldPath
from golfc.model import NUMBER_FACTS, OUTSIDE, Counter, Course, Die, Expression, Hole, Terrain
from golfc.rules.dice import Face
from golfc.rules.features import Features
from golfc.rules.flowchart import FIRST_DIE, Close, Flowchart, Reading, Showing, no_dice
from golfc.rules.flowchart_builder import Purpose, build_flowchart
from golfc.rules.layers import hazards_on, layers_under, rules_on
from golfc.rules.mentions import names_used
from golfc.rules.terms import Environment
from golfc.rules.written import WrittenBlock, WrittenLayer

T = TypeVar("T")

_HOLE_FACTS = (*NUMBER_FACTS, "tee")
# Stands for the terrain of a square that is off the map. No terrain can be called this.
OFF_MAP = "off the map"

# What a ball takes from hole to hole: the dice and counters of the round, in order of name.
Carried = tuple[tuple[str, Face], ...]
# A lie, and a club or None.
Swings = dict[tuple[str, str | None], Flowchart]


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
        named: dict[str, Die | Counter] = {}
        for written in reversed(layers):
            named |= {die.name: die for die in written.layer.dice}
            named |= {counter.name: counter for counter in written.layer.counters}
        self.dice = {name: each for name, each in named.items() if isinstance(each, Die)}
        self.counters = {name: each for name, each in named.items() if isinstance(each, Counter)}
        self.names = [*self.dice, *self.counters]
        slots = [(slot, named[name]) for slot, name in enumerate(self.names, FIRST_DIE)]
        self.lasting = tuple(slot for slot, each in slots if each.per_hole or each.per_round)
        self.per_round = {each.name: slot for slot, each in slots if each.per_round}
        self.facts_read = [name for name in _HOLE_FACTS if any(name in w.names for w in layers)]
        # What the lines make of each set of values of the `facts_read`.
        self.readings: dict[Hashable, Hashable] = {}
        self.hazards_asked = frozenset(name for w in layers for name in w.hazards_asked)
        settings = [((), course.pick_up), *((w.at, w.layer.pick_up) for w in layers)]
        self.pick_up: tuple[FieldPath, Expression] | None = next(
            (((*at, "pick_up"), given) for at, given in settings if given is not None), None
        )


class Rulebook:
    """A validated course's layers, from which each hole's rules are put together."""

    def __init__(self, course: Course, alike: "Rulebook | None" = None) -> None:
        """`alike` is of a course with the very same layers, whose reading of them is kept."""
        self.course = course
        self.budget = dice_budget()
        self.on_board = course.on_board
        self.features = Features(course)
        self.charted: dict[Hashable, Swings] = {}
        self._layers: dict[FieldPath, WrittenLayer] = alike._layers if alike else {}
        self._stacks: dict[tuple[str, ...], LayerStack] = alike._stacks if alike else {}
        self._hazard_sets: dict[frozenset[str], frozenset[str]] = {}
        # By identity, since a hole is slow to hash. Keeping the hole keeps its identity its own.
        self._in_force: dict[tuple[int, str | None], tuple[Hole, LayerStack, list[str]]] = {}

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

    def hole(self, hole: Hole, tee: str | None, golfer: str | None = None) -> "HoleRules":
        """For the first golfer, unless another is named."""
        golfer = golfer or next(iter(self.course.golfers), None)
        if (key := (id(hole), golfer)) not in self._in_force:
            self.budget.spend((len(self.course.rules) + len(self.course.hazards)) // 4)
            names = [*([golfer] if golfer else ()), *rules_on(self.course, hole)]
            stack = self.stack(tuple(dict.fromkeys(names)))
            self._in_force[key] = hole, stack, hazards_on(self.course, hole)
        return HoleRules(self, hole, tee, golfer, *self._in_force[key][1:])


class HoleRules:
    """`layers` are topmost first. `par` is None where it is to be derived."""

    def __init__(
        self,
        book: Rulebook,
        hole: Hole,
        tee: str | None,
        golfer: str | None,
        stack: LayerStack,
        hazards: list[str],
    ) -> None:
        self.golfer = golfer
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
        self.dice, self.counters = stack.dice, stack.counters
        # The slots of the dice and counters that last a hole or a round.
        self.lasting = stack.lasting
        self.green_kind = None if book.on_board else hole.green
        # The `pick up at` that decides, with where it was written, and what it comes to here.
        self.pick_up_setting = stack.pick_up
        self.pick_up = stack.pick_up and self.scope().number(stack.pick_up[1])

        if (read := tuple([self.facts[name] for name in stack.facts_read])) not in stack.readings:
            stack.readings[read] = self._reading_of(read)
        asked = stack.hazards_asked.intersection(hazards)
        # Equal for two holes on which every throw takes the same steps.
        self.steps_key: Hashable = (stack, stack.readings[read], asked, self.green_kind)
        # Equal for two holes whose lines read alike, `via` included and `pick up at` aside.
        self.reading_key: Hashable = (self.steps_key, self.hazard_set)

    def _reading_of(self, read: Hashable) -> Hashable:
        """Holes of 410 and 450 yards read alike if all that is asked is `yards > 400`."""
        questions = [each for layer in self.layers for each in layer.questions]
        self.book.budget.spend(len(questions))
        if None in (answers := tuple(map(self.scope().settle, questions))):
            return None, read
        used = [n for n in self._stack.facts_read if any(n in w.names_in_play for w in self.layers)]
        return answers, *[self.facts[name] for name in used]

    @property
    def at(self) -> FieldPath:
        """Where the hole stands in the course."""
        return ("holes", next(i for i, hole in enumerate(self.course.holes) if hole is self.hole))

    def without(self, *, rule: str | None = None, hazard: str | None = None) -> "HoleRules":
        """The same hole, less a house rule or a hazard."""
        stack = self.book.stack(tuple(name for name in self.house_rules if name != rule))
        hazards = [name for name in self.hazards if name != hazard]
        return HoleRules(self.book, self.hole, self.tee, self.golfer, stack, hazards)

    def with_hazards(self, hazards: list[str]) -> "HoleRules":
        return HoleRules(self.book, self.hole, self.tee, self.golfer, self._stack, hazards)

    def scope(
        self, lie: str | None = None, club: str | None = None, score: int | None = None
    ) -> Environment:
        book, facts = self.book, {**self.facts, "lie": lie, "club": club, "score": score}
        hole = (self.hazard_set, self.green_kind)
        return Environment(
            self.dice, facts, *hole, book.budget, self.counters, book.features.is_general
        )

    def showing(self, lasting: Showing) -> tuple[tuple[str, Face], ...]:
        """The dice and counters, by name."""
        return tuple((self._stack.names[slot - FIRST_DIE], face) for slot, face in lasting)

    def declaration(self, name: str) -> FieldPath:
        """Where the die or counter that is in force under this name is declared."""
        return next(
            (*written.at, kind, i, "name")
            for written in self.layers
            for kind in ("dice", "counters")
            for i, each in enumerate(getattr(written.layer, kind))
            if each.name == name
        )

    @property
    def round_dice(self) -> list[Die]:
        """Those that are thrown once, for everyone, before the first stroke."""
        return [die for die in self.dice.values() if die.per_round]

    def opening(self, faces: Iterable[Face] = ()) -> Carried:
        """What a ball starts the round with, when the `round_dice` show these faces."""
        starts = {name: self._start(c) for name, c in self.counters.items() if c.per_round}
        thrown = {die.name: face for die, face in zip(self.round_dice, faces, strict=True)}
        return tuple(sorted((starts | thrown).items()))

    def on_tee(self, carried: Carried) -> Showing:
        """What lasts, at the start of this hole."""
        if not self.lasting:
            return ()
        fresh = {name: self._start(c) for name, c in self.counters.items() if c.per_hole}
        faces, slots = fresh | dict(carried), enumerate(self._stack.names, FIRST_DIE)
        return tuple((slot, faces[name]) for slot, name in slots if name in faces)

    def carried(self, lasting: Showing) -> Carried:
        """The part of what lasts that goes on to the next hole."""
        per_round = self._stack.per_round
        return tuple(sorted(each for each in self.showing(lasting) if each[0] in per_round))

    def after_hole(self, lasting: Showing, score: int) -> Reading:
        """The `after hole` lines, which throw nothing. What it has `kept` is to be `carried`."""
        charts = self._after_charts
        if score not in charts:
            charts[score] = self._chart(
                "other", self.blocks("after", "hole"), self.scope(score=score)
            )
            charts[score].keep(self._stack.per_round.values())
        return charts[score].read(no_dice, lasting)

    @cached_property
    def _after_charts(self) -> dict[int, Flowchart]:
        return {}

    def _start(self, counter: Counter) -> Face:
        """A start that cannot be worked out is an error, which the proof reports."""
        return self.scope().number(counter.start) or 0

    def blocks(self, trigger: str, *places: str) -> list[WrittenBlock]:
        """The blocks that match any of the places, in the order of reading."""
        if places != (OFF_MAP,):
            places = (*places, "any")
        else:
            places = () if OUTSIDE in self.terrains else (OUTSIDE,)
        return [block for layer in self.layers for block in layer.blocks_for(trigger, places)]

    def chart(
        self, trigger: str, places: tuple[str, ...], lie: str, club: str | None, look: bool = False
    ) -> Flowchart:
        purpose: Purpose = "look" if look else "stroke" if trigger == "from" else "other"
        return self._chart(purpose, self.blocks(trigger, *places), self.scope(lie, club))

    def _chart(self, purpose: Purpose, blocks: list[WrittenBlock], scope: Environment) -> Flowchart:
        book = self.book
        book.budget.spend(len(self.layers))
        leaves_map = book.features.leaves_map
        return build_flowchart(
            blocks,
            scope,
            book.budget,
            on_board=book.on_board,
            purpose=purpose,
            leaves_map=leaves_map,
        )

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
    def swings(self) -> Swings:
        """In a dice game: the chart of each club from each lie that some line leads to."""
        if self.steps_key not in self.book.charted:
            self.book.charted[self.steps_key] = self._chart_lies()
        hazards, shared = self.hazard_set, self.book.charted[self.steps_key]
        self.book.budget.spend(len(shared))
        return {key: Flowchart(chart.steps, chart.width, hazards) for key, chart in shared.items()}

    @cached_property
    def lies(self) -> dict[str, Flowchart]:
        """The `swings` of a dice game that has no clubs."""
        return {lie: chart for (lie, club), chart in self.swings.items() if club is None}

    def clubs_from(self, lie: str, lasting: Showing) -> tuple[str | None, ...]:
        """In a dice game: the clubs to pick from, or None alone if it has no clubs."""
        clubs: tuple[str | None, ...] = self.clubs or (None,)
        return tuple(club for club in clubs if not self.swings[lie, club].forbids(lasting))

    def _chart_lies(self) -> Swings:
        clubs: tuple[str | None, ...] = self.clubs or (None,)
        charts: dict[str, list[Flowchart]] = {}
        arrivals: defaultdict[str, list[tuple[str, Close]]] = defaultdict(list)
        waiting = ["tee"]
        while waiting:
            if (lie := waiting.pop()) not in charts:
                charts[lie] = [self.chart("from", (lie,), lie, club) for club in clubs]
                for close in [close for chart in charts[lie] for close in chart.closings()]:
                    if onward := lie if close.action.do == "retake" else close.lie:
                        arrivals[onward].append((lie, close))
                        waiting.append(onward)
        self._find_what_lasts(charts, arrivals)
        return {(lie, club): charts[lie][i] for lie in charts for i, club in enumerate(clubs)}

    def _find_what_lasts(
        self, charts: dict[str, list[Flowchart]], arrivals: Mapping[str, list[tuple[str, Close]]]
    ) -> None:
        """Tells each closing step which lasting dice and counters may be read after it."""
        # A ball may be picked up after any stroke, and then these are read.
        after = names_used(written.block for written in self.blocks("after", "hole"))
        names, per_round = self._stack.names, self._stack.per_round
        always = [slot for slot in self.lasting if names[slot - FIRST_DIE] in {*after, *per_round}]
        for chart in [chart for each in charts.values() for chart in each] if always else ():
            chart.keep(always)
        stale = dict.fromkeys(charts)
        while stale:
            lie, live = stale.popitem()[0], 0
            for chart in charts[lie]:
                self.book.budget.spend(len(chart.steps))
                live |= chart.find_live()
            keeps = tuple(slot for slot in self.lasting if live >> slot & 1 or slot in always)
            for origin, close in arrivals[lie]:
                if close.keeps != keeps:
                    close.keeps = keeps
                    stale[origin] = None


def _topmost(settings: Iterable[T | None], default: T) -> T:
    return next((setting for setting in settings if setting is not None), default)
