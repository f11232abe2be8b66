"""Layers, blocks and lines that know where they stand in the course."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property

from golfc.diagnostics import FieldPath
from golfc.model import FLIGHT, NUMBER_FACTS, Block, Condition, Layer, Line, closes, dice_named
from golfc.rules.mentions import Part, all_names, comparisons, hazards_asked


def let_off(via: Sequence[str], hazards: Container[str]) -> list[str]:
    """The hazards after a `via` that the hole lacks. Each takes its stroke with it."""
    return [name for name in via if name not in hazards]


@dataclass(eq=False)
class WrittenLine:
    at: FieldPath
    line: Line
    block: Block
    layer: Layer

    @property
    def guards_otherwise(self) -> bool:
        """Whether an `otherwise` below must ask if it applied. Reading ends at one that closes."""
        return self.line.when is not None and not closes(self.line.actions[-1])

    @property
    def spends(self) -> list[str]:
        return [name for a in self.line.actions if a.do == "spend" for name in a.counters]

    @cached_property
    def hazards(self) -> frozenset[str]:
        """The hazards that bite when this line applies on a hole that has them."""
        last = self.line.actions[-1]
        via = last.via if last.do in ("reach", "hole out") else ()
        asked = (*hazards_asked(self.block.when), *hazards_asked(self.line.when))
        return frozenset([*via, *(name for name, wanted in asked if wanted)])


@dataclass(eq=False)
class WrittenBlock:
    at: FieldPath
    block: Block
    layer: Layer
    lines: list[WrittenLine]

    @property
    def is_for_balls(self) -> bool:
        return self.block.trigger in FLIGHT and "ball" in self.block.places

    @cached_property
    def size(self) -> int:
        """The steps that it costs to chart, its conditions and sums aside."""
        return 1 + sum([len(line.actions) for line in self.block.lines])


class WrittenLayer:
    def __init__(self, at: FieldPath, layer: Layer) -> None:
        self.at, self.layer = at, layer
        self.blocks: list[WrittenBlock] = []
        self._by_place: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        for b, block in enumerate(layer.blocks):
            place = (*at, "blocks", b)
            lines = [
                WrittenLine((*place, "lines", i), line, block, layer)
                for i, line in enumerate(block.lines)
            ]
            self.blocks.append(WrittenBlock(place, block, layer, lines))
            for name in block.places:
                self._by_place[block.trigger, name].append(b)

    def blocks_for(self, trigger: str, places: tuple[str, ...]) -> list[WrittenBlock]:
        found = {b for name in places for b in self._by_place.get((trigger, name), ())}
        return [self.blocks[b] for b in sorted(found)]

    @cached_property
    def names(self) -> frozenset[str]:
        """Every name that its blocks use, or that a counter reads at the start of a stroke."""
        return self.names_in_play | all_names(self.questions)

    @cached_property
    def names_in_play(self) -> frozenset[str]:
        """Those of the `names` that are used outside its `questions`."""
        blocks, counters = self.layer.blocks, self.layer.counters
        actions = [action for block in blocks for line in block.lines for action in line.actions]
        settled = set(map(id, self.questions))
        parts: list[Part] = [c.start for c in counters if not (c.per_hole or c.per_round)]
        parts += [each for each in self._comparisons if id(each) not in settled]
        return all_names([*parts, *actions]).union(dice_named(*actions))

    @cached_property
    def questions(self) -> list[Condition]:
        """The comparisons that a hole's numbers settle alone, such as `yards > 400`."""
        return [each for each in self._comparisons if all_names([each]).issubset(NUMBER_FACTS)]

    @cached_property
    def _comparisons(self) -> list[Condition]:
        return [each for when in self._whens for each in comparisons(when)]

    @cached_property
    def _whens(self) -> list[Condition]:
        blocks = self.layer.blocks
        whens = [*(b.when for b in blocks), *(line.when for b in blocks for line in b.lines)]
        return [when for when in whens if when]

    @cached_property
    def hazards_asked(self) -> frozenset[str]:
        return frozenset(name for name, _ in self.asks)

    @cached_property
    def asks(self) -> frozenset[tuple[str, bool]]:
        """Every hazard that its conditions ask about, with whether having it helps them hold."""
        return frozenset(ask for when in self._whens for ask in hazards_asked(when))
