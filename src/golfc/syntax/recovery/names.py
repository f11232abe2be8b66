"""The names that a file or the built-ins seem to declare, read from the text without parsing it.

A fix that needs a word to be a lie or a die is offered only if it is one.
"""

import re
from functools import cache, lru_cache
from typing import get_args

from golfc import shipped
from golfc.diagnostics import Source
from golfc.model import WARNINGS, Direction, name_key

_START = r"(?m)(?:^|[{;])[^\S\n]*+"
# The rest of a statement, which goes on after a comma.
_REST = r"(?:,\s*+|[^\n;{}])*+"
_PER = r" per (?:hole|round)"
_GIVEN = {*WARNINGS, *get_args(Direction)}


class DeclaredNames:
    def __init__(self, text: str) -> None:
        text = re.sub(r'"[^"\n]*+"|#.*', "", name_key(text))
        self.hyphenated = frozenset(re.findall(r"\b\w++(?:-\w++)+", text)) | _GIVEN
        heads = re.findall(rf"{_START}from\s({_REST})", text)
        self.lies = {lie for head in heads for lie in _words(head.partition(" when ")[0])}
        lists = re.findall(rf"{_START}hazards\s({_REST})", text)
        self.hazards = {hazard for each in lists for hazard in _words(each)}
        lists = re.findall(rf"{_START}(?:replace\s++)?counter\s([^\n;{{}}=]*+)", text)
        self.counters = {name for each in lists for name in _words(re.sub(_PER, "", each))}
        self.dice: set[str] = set()
        # A die that has each named face.
        self.faces: dict[str, str] = {}
        for statement in re.findall(rf"{_START}(?:replace\s++)?die\s({_REST})", text):
            names, _, faces = statement.partition("=")
            if dice := _words(re.sub(_PER, "", names)):
                self.dice.update(dice)
                for face in _words(faces):
                    self.faces.setdefault(face, dice[0])

    def joining(self, words: list[str]) -> str | None:
        """The name that these words make, in this order or, like `250 yards`, in the other."""
        names = ("-".join(each).lower() for each in (words, words[::-1]))
        return next((name for name in names if name in self.hyphenated), None)


@lru_cache(maxsize=1)
def names_in(source: Source) -> DeclaredNames:
    return DeclaredNames(f"{source.text}\n{_built_in_text()}")


@cache
def _built_in_text() -> str:
    paths = [*shipped.built_ins("games").values(), *shipped.built_ins("rules").values()]
    return "\n".join(shipped.read(path).text for path in paths)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d][\w-]*+", text)
