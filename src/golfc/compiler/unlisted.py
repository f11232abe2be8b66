"""Finds the rule that would declare a hazard, green or die, if only the course listed it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from golfc.compiler.definitions import Definition, Definitions, built_in, built_in_paths
from golfc.compiler.source_map import SourceMap, plain
from golfc.diagnostics import Fault
from golfc.english import listed
from golfc.files import read_source
from golfc.model import name_key

_DECLARED_BY = {
    "unknown-hazard": "hazards",
    "unknown-green": "greens",
    "unknown-die": "dice",
    "unknown-name": "dice",
}
_MOST_SEARCHED = 200
_MOST_NAMED = 3


def with_declaring_rule(fault: Fault, places: SourceMap, definitions: Definitions) -> Fault:
    field = _DECLARED_BY.get(fault.code)
    # On a board a green is marked on the map, and no rule can declare it.
    if not field or (field == "greens" and places.is_written(("boards",))):
        return fault
    # A slip is likelier than a missing rule, and a listed rule has been pointed out already.
    if field == "dice" and (fault.replacement or fault.others):
        return fault
    name = name_key(places.span(fault.at).text)
    rules = [
        rule.name
        for rule in _rules_that_may_declare(name, definitions)
        if name in _declared(rule, field) and not (field == "dice" and rule.built_in)
    ]
    if not rules:
        return fault
    owners = listed((f"`{rule}`" for rule in rules[:_MOST_NAMED]), "or")
    hint = f"It comes with the rule {owners}. Add `rules {rules[0]}` to the course."
    return replace(fault, hint=hint, replacement=None)


def _declared(rule: Definition, field: str) -> list[str]:
    fields = rule.lowered[0].value
    parts = fields[field].value if field in fields else ()
    return [plain(part.value["name"] if field == "dice" else part) for part in parts]


def _rules_that_may_declare(name: str, definitions: Definitions) -> Iterator[Definition]:
    for definition in islice(definitions.own.values(), _MOST_SEARCHED):
        if definition.kind == "rule":
            yield definition
    for rule, text in _built_in_texts().items():
        is_hidden = ("rule", rule) in definitions.own
        if name in text and not is_hidden and (found := built_in("rule", rule)):
            yield found


@cache
def _built_in_texts() -> dict[str, str]:
    """Looking for a word is much quicker than parsing every built-in."""
    return {name: read_source(path).text for name, path in built_in_paths("rule").items()}
