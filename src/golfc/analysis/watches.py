"""Watches: which lines to count, when finding the chance that something happens on a hole."""

from collections.abc import Callable, Collection

from golfc.model import ACTIONS
from golfc.rules.hole import HoleRules
from golfc.rules.written import WrittenLine

# Whether to count a line when it applies for this terrain.
Watch = Callable[[WrittenLine, str], bool]


def lines_watch(lines: Collection[WrittenLine]) -> Watch:
    return lambda line, terrain: line in lines


def hazard_watches(rules: HoleRules, on_map: Collection[str]) -> dict[str, Watch]:
    """For the hole's hazards, and for the terrains on its map that are costly."""
    watches = {name: _hazard_watch(name) for name in rules.hazards}
    for terrain in [name for name in rules.terrains if name in on_map]:
        watch, triggers = _terrain_watch(terrain), ("from", "over", "onto")
        blocks = [block for trigger in triggers for block in rules.blocks(trigger, terrain)]
        if any(watch(line, terrain) for block in blocks for line in block.lines):
            watches.setdefault(terrain, watch)
    return watches


def _hazard_watch(hazard: str) -> Watch:
    return lambda line, terrain: hazard in line.hazards


def _terrain_watch(name: str) -> Watch:
    """A terrain bites when a line written for it adds strokes or sends the ball back."""

    def watch(line: WrittenLine, terrain: str) -> bool:
        return (terrain == name and name in line.block.places) and any(
            ACTIONS[action.do].effect in ("adds", "sends back") for action in line.line.actions
        )

    return watch
