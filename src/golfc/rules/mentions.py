"""What the text of a line mentions, whatever is thrown."""

from collections.abc import Iterable, Iterator
from typing import Any

from golfc import model
from golfc.diagnostics import FieldPath

Part = model.Line | model.Action | model.Condition | model.Expression | model.Range | None

_OPERANDS: dict[type, tuple[str, ...]] = {
    model.Line: ("when", "actions"),
    model.Logic: ("of",),
    model.Calculation: ("of",),
    model.Comparison: ("left", "right"),
    model.Membership: ("left", "values"),
    model.Range: ("low", "high"),
    **{kind: model.ACTIONS[do].expressions for do, kind in model.ACTION_MODELS.items()},
}


def inner_parts(part: Part, at: FieldPath) -> list[tuple[Any, FieldPath]]:
    """The conditions, actions and expressions that this is made of, each with its place."""
    found: list[tuple[Any, FieldPath]] = []
    for field in _OPERANDS.get(type(part), ()):
        value = getattr(part, field)
        if isinstance(value, tuple):
            found += [(item, (*at, field, i)) for i, item in enumerate(value)]
        else:
            found.append((value, (*at, field)))
    return found


def names_in(part: Part, at: FieldPath = ()) -> Iterator[tuple[str, FieldPath]]:
    """Every name used as a value (a die, a fact or a face), with its place."""
    if isinstance(part, str):
        yield part, at
    for inner in inner_parts(part, at):
        yield from names_in(*inner)


def all_names(parts: Iterable[Part]) -> frozenset[str]:
    """The names that `names_in` finds in any of the parts, without the cost of their places."""
    names: set[str] = set()
    waiting: list[object] = list(parts)
    for part in waiting:
        if type(part) is str:
            names.add(part)
        elif type(part) is tuple:
            waiting += part
        else:
            for field in _OPERANDS.get(type(part), ()):
                waiting.append(getattr(part, field))
    return frozenset(names)


def names_used(blocks: Iterable[model.Block]) -> frozenset[str]:
    return all_names(part for block in blocks for part in (block.when, *block.lines))


def comparisons(when: model.Condition | None) -> Iterator[model.Comparison | model.Membership]:
    if type(when) is model.Logic:
        for part in when.of:
            yield from comparisons(part)
    elif type(when) is model.Comparison or type(when) is model.Membership:
        yield when


def hazards_asked(when: model.Condition | None, wanted: bool = True) -> Iterator[tuple[str, bool]]:
    """The hazards that a condition asks about, each with whether having it helps it to hold."""
    if type(when) is model.Has and when.test == "has hazard":
        yield when.name, wanted
    elif type(when) is model.Logic:
        for part in when.of:
            yield from hazards_asked(part, wanted != (when.test == "not"))
