"""Which names may be given, and what to say of one that is not known."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice

from golfc.diagnostics import Fault, FieldPath
from golfc.english import listed, slip_for
from golfc.model import (
    BUILT_IN_TERRAINS,
    FUNCTIONS,
    NAMED_FACTS,
    NUMBER_FACTS,
    Counter,
    Die,
    Terrain,
)

_OPERATORS = ("is", "not", "in", "and", "or", "has")
# Nothing may join these, or any list below: a course may already use the word as a name.
_ACTION_WORDS = ("add", "rethrow", "move", "forbidden", "play", "drop", "replay", "slide")
_RESERVED = {
    "die": {
        **dict.fromkeys((*NUMBER_FACTS, "meters"), "is a fact of the hole"),
        **dict.fromkeys(NAMED_FACTS, "is a fact of the stroke"),
        "tee": "stands for the tee set",
        **dict.fromkeys(FUNCTIONS, "is a function"),
        **dict.fromkeys(_OPERATORS, "is an operator in conditions"),
    },
    "lie": {
        "any": "stands for every lie",
        "holed": "means that the hole is finished",
        **dict.fromkeys(_ACTION_WORDS, "starts an action"),
    },
    "hazard": {
        "none": "means no hazards, in `hazards none`",
        "green": "asks for a kind of green, in `has green`",
    },
    "terrain": {
        **dict.fromkeys(BUILT_IN_TERRAINS, "names a terrain that is built in"),
        "any": "stands for every terrain",
        "ball": "stands for another player's ball",
    },
}
_RESERVED["counter"] = _RESERVED["die"]
_SYNONYMS = (
    "bunker sand trap sand-trap sandtrap sand-bunker",
    "water pond lake creek stream river brook burn ditch sea ocean water-hazard",
    "out-of-bounds out-of-bound ob oob o-b o-o-b out outside edge off-map off-the-map",
)
_FIRST = ("Lu", "Ll", "Lt", "Lm", "Lo", "Nl", "No")
# Besides the hyphen, marks that Catalan, Persian and other languages put inside words.
_JOINERS = "-·・\u200c\u200d"
# Enough to show every name of an ordinary game, without flooding the screen for a huge one.
_MOST_SHOWN = 12
# Looking for a near miss is slow, so it is done among so many names, of up to so many letters.
_MOST_COMPARED = 100


def is_name(text: str) -> bool:
    if text.isascii():
        return text[:1].isalpha() and text[-1] != "-" and text.replace("-", "").isalnum()
    inner = all(c in _JOINERS or unicodedata.category(c)[0] in "LMN" for c in text)
    return inner and unicodedata.category(text[0]) in _FIRST and text[-1] != "-"


def kind_of(declared: Die | Counter | Terrain) -> str:
    return type(declared).__name__.lower()


def naming_faults(kind: str, name: str, at: FieldPath) -> Iterator[Fault]:
    """What is wrong with giving this name to a thing of this kind."""
    if not is_name(name):
        hint = "A name starts with a letter, and may go on with letters, digits and inner hyphens."
        yield Fault("bad-name", f'"{name}" cannot be the name of a {kind}.', at, hint)
    elif reason := _RESERVED.get(kind, {}).get(name):
        message = f"A {kind} cannot be called `{name}`, because that word {reason}."
        hint = f"Choose another name, such as `my-{name}`."
        yield Fault("reserved-name", message, at, hint, "this name is reserved")


def definition_faults(kind: str, names: Iterable[tuple[str, FieldPath]]) -> Iterator[Fault]:
    """Faults in the names given to things of one kind, each of which must have its own."""
    first: dict[str, FieldPath] = {}
    for name, at in names:
        if name in first:
            message = f"The {kind} `{name}` is defined twice."
            hint = "Remove one of the two, or give it another name."
            others = ((first[name], "first defined here"),)
            yield Fault("defined-twice", message, at, hint, "defined again here", others)
        else:
            first[name] = at
            yield from naming_faults(kind, name, at)


def with_paths(names: Iterable[str], at: FieldPath, *field: str) -> list[tuple[str, FieldPath]]:
    return [(name, (*at, place, *field)) for place, name in enumerate(names)]


def quoted(names: Collection[str], word: str = "and") -> str:
    """`a`, `b` and `c`."""
    shown = [f"`{name}`" for name in islice(names, _MOST_SHOWN)]
    if len(names) > _MOST_SHOWN:
        shown.append(f"{len(names) - _MOST_SHOWN:,} more")
    return listed(shown, word)


def synonym(name: str, known: Collection[str]) -> str | None:
    """The known hazard or terrain that golfers also call by this name."""
    words = next(
        (words for words in map(str.split, _SYNONYMS) if {name, name.removesuffix("s")} & {*words}),
        (),
    )
    return next((word for word in words if word in known), None)


def near_miss(name: str, known: Iterable[str]) -> str | None:
    return slip_for(name, islice(known, _MOST_COMPARED)) if len(name) <= _MOST_COMPARED else None


def suggesting(fault: Fault, name: str, known: Collection[str], intro: str) -> Fault:
    """Adds the name most likely meant, or else the names to choose from, to a fault's hint.

    `intro` leads into the list, as in "The hazards are".
    """
    if meant := synonym(name, known) or near_miss(name, known):
        return replace(fault, hint=f"Did you mean `{meant}`?", replacement=meant)
    intro = "The only one is" if len(known) == 1 else intro
    choice = f"{intro} {quoted(known)}." if known else ""
    return replace(fault, hint=f"{choice} {fault.hint or ''}".strip() or None)
