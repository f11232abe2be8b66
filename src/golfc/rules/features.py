"""Which parts of the language a course uses, and so which solver it needs."""

from collections.abc import Iterator
from functools import cached_property

from golfc.model import FLIGHT, NAMED_FACTS, OUTSIDE, Block, Course, Layer, Line, dice_named
from golfc.rules.layers import rules_on
from golfc.rules.mentions import Part, inner_parts


class Features:
    def __init__(self, course: Course) -> None:
        self._course, self._on_board = course, course.on_board
        self._layers = (*course.games, *course.house_rules)
        self._blocks = [block for layer in self._layers for block in layer.blocks]
        self._lines = [line for block in self._blocks for line in block.lines]
        self._actions = {action.do for line in self._lines for action in line.actions}
        self._dice = [die for layer in self._layers for die in layer.dice]

    @cached_property
    def has_choices(self) -> bool:
        """Whether a player decides anything."""
        clubs = any(len(layer.clubs) > 1 for layer in self._layers)
        return self._on_board or clubs or any(line.may for line in self._lines)

    @cached_property
    def has_memory(self) -> bool:
        """Whether something lasts the round, so that one hole depends on another."""
        counters = (counter for layer in self._layers for counter in layer.counters)
        return any(die.per_round for die in self._dice) or any(c.per_round for c in counters)

    @cached_property
    def leaves_map(self) -> bool:
        """Whether a ball may fly off the map."""
        flight = [block for block in self._blocks if block.trigger in FLIGHT]
        if "drift" in self._actions or not any(OUTSIDE in block.places for block in flight):
            return "drift" in self._actions
        # A terrain of that name hides it, but a rule's does so only on the rule's holes.
        hiding = [x for x in self._layers if any(each.name == OUTSIDE for each in x.terrains)]
        return not any(x in self._course.games or self._is_everywhere(x) for x in hiding)

    def _is_everywhere(self, rule: Layer) -> bool:
        return all(rule.name in rules_on(self._course, hole) for hole in self._course.holes)

    @cached_property
    def has_plain_flight(self) -> bool:
        """Whether what a square does to a ball depends on no die, counter, choice or direction."""
        names = {die.name for die in self._dice}
        names |= {counter.name for layer in self._layers for counter in layer.counters}
        flight = [block for block in self._blocks if block.trigger in FLIGHT]
        return not self.leaves_map and all(_is_plain(block, names) for block in flight)

    @cached_property
    def is_general(self) -> bool:
        """Whether it needs a general solver. The others know only dice, or clubs and moves."""
        if self._on_board:
            hexes = any(layer.directions == 6 for layer in self._layers)
            beyond = hexes or any(die.per_hole for die in self._dice) or not self.has_plain_flight
        else:
            after = any(block.trigger == "after" for block in self._blocks)
            beyond = after or "forbidden" in self._actions or any(x.clubs for x in self._layers)
        return (
            beyond
            or self.has_memory
            or any(layer.counters for layer in self._layers)
            or any(line.may for line in self._lines)
            or not self._actions.isdisjoint(("retake", "aim"))
        )


def _is_plain(block: Block, names: set[str]) -> bool:
    read = (name for part in (block.when, *block.lines) for name in _names_read(part))
    return names.isdisjoint(read) and all(map(_is_plain_line, block.lines))


def _is_plain_line(line: Line) -> bool:
    last = line.actions[-1]
    turns = last.do == "slide" and last.direction is None
    return not (line.may or turns or last.do == "retake" or dice_named(*line.actions))


def _names_read(part: Part) -> Iterator[str]:
    """Not the values opposite `lie`, `club` or `tee`, which may be spelt as a die is."""
    if isinstance(part, str):
        yield part
    elif getattr(part, "left", None) not in NAMED_FACTS:
        for inner, _ in inner_parts(part, ()):
            yield from _names_read(inner)
