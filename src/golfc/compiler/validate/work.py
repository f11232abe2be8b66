"""Refuses a course whose rules would take too long to check on all its holes."""

from pydantic import BaseModel

from golfc import limits
from golfc.compiler.validate.scope import Stack
from golfc.diagnostics import Fault
from golfc.model import Course, Layer

# Checking this many stacks is no more work than reading the file was.
_FEW_STACKS = 4
# Checking a layer with nothing in it is as much work as this many parts.
_LAYER = 10


def listing_faults(course: Course) -> list[Fault]:
    """Each hole looks through all that the course lists, to find what is in force on it."""
    listed = len(course.rules) + len(course.hazards) + len(course.house_rules)
    if (parts := listed * min(len(course.holes), limits.HOLES)) <= limits.PARTS_CHECKED:
        return []
    message = (
        f"This course lists rules and hazards so often that its holes have {parts:,} parts to "
        f"check, which is past the limit of {limits.PARTS_CHECKED:,}."
    )
    return [Fault("too-much-work", message, (), "List each once, and leave out those not needed.")]


def work_faults(stacks: list[Stack]) -> list[Fault]:
    if len(stacks) <= _FEW_STACKS:
        return []
    layers = {at: layer for stack in stacks for at, layer in stack.layers}
    sizes = {at: _LAYER + _parts(layer) for at, layer in layers.items()}
    parts = sum(sizes[at] for stack in stacks for at, _ in stack.layers)
    if parts <= limits.PARTS_CHECKED:
        return []
    message = (
        f"The holes have {len(stacks)} different sets of house rules. With the game, those come "
        f"to {parts:,} parts to check, which is past the limit of {limits.PARTS_CHECKED:,}."
    )
    return [Fault("too-much-work", message, (), "Give more of the holes the same rules.")]


def _parts(layer: Layer) -> int:
    """Every line, action and operator, and everything in a list."""
    parts: list[object] = [layer]
    for part in parts:
        values = vars(part).values() if isinstance(part, BaseModel) else ()
        for value in values:
            if isinstance(value, tuple):
                parts += value
            elif isinstance(value, BaseModel):
                parts.append(value)
    return len(parts)
