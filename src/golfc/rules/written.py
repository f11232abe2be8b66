"""Layers, blocks and lines that know where they stand in the course."""

from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property

from golfc.diagnostics import FieldPath
from golfc.model import Block, Layer, Line, closes
from golfc.rules.mentions import hazards_asked, names_used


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
        return self.block.trigger != "from" and "ball" in self.block.places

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
        found = {b for name in (*places, "any") for b in self._by_place.get((trigger, name), ())}
        return [self.blocks[b] for b in sorted(found)]

    @cached_property
    def names(self) -> frozenset[str]:
        """Every name that its blocks use as a value."""
        return names_used(self.layer.blocks)

    @cached_property
    def hazards_asked(self) -> frozenset[str]:
        """Every hazard that its conditions ask about."""
        blocks = self.layer.blocks
        whens = [*(b.when for b in blocks), *(line.when for b in blocks for line in b.lines)]
        return frozenset(name for when in whens if when for name, _ in hazards_asked(when))
