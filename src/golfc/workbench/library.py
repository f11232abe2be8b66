"""The library that ships with golfc: built-in games and rules, examples and starters."""

import re
import shlex
from dataclasses import dataclass
from typing import Literal

from golfc import shipped
from golfc.diagnostics import refusal
from golfc.english import closest
from golfc.files import title_from
from golfc.model import name_key
from golfc.syntax.words import quoted

_TITLE = '"My Course"'
# The string after `game NAME`, `rule NAME` or `course`, at the start of a line.
_HEAD = r'^{} "((?:[^"\\\n]|\\.)*)"'
_BOARD_STATEMENT = re.compile(r"(?:^|\{) *(?:terrain|board|over|onto|cup catches)\b", re.MULTILINE)


@dataclass(frozen=True)
class CatalogueEntry:
    kind: str
    name: str
    played_with: Literal["dice", "board"]
    # A game's or rule's description, or an example's title.
    description: str
    text: str


def catalogue() -> list[CatalogueEntry]:
    """Each `game`, then each `rule`, then each `example`."""
    found = {
        "game": shipped.built_ins("games"),
        "rule": shipped.built_ins("rules"),
        "example": shipped.examples(),
    }
    return [
        _entry(kind, name, shipped.read(path).text)
        for kind, paths in found.items()
        for name, path in paths.items()
    ]


def _entry(kind: str, name: str, text: str) -> CatalogueEntry:
    head = "course" if kind == "example" else f"{kind} {name}"
    found = re.search(_HEAD.format(head), text, re.MULTILINE)
    description = re.sub(r"\\(.)", r"\1", found[1]) if found else ""
    on_board = _BOARD_STATEMENT.search(text)
    return CatalogueEntry(kind, name, "board" if on_board else "dice", description, text)


def shipped_as(name: str) -> CatalogueEntry:
    """A built-in comes before an example of the same name, which `NAME.golf` asks for."""
    key, entries = name_key("-".join(name.split())), catalogue()
    known = {entry.name: entry for entry in reversed(entries)}
    known |= {f"{entry.name}.golf": entry for entry in entries}
    if key in known:
        return known[key]
    hint = "`golfc list` shows them all."
    if meant := closest(key, (entry.name for entry in entries)):
        hint = f"Did you mean {meant}? {hint}"
    raise refusal("not-shipped", f"There is no game, rule or example called {name}.", hint)


def starter(kind: str, title: str | None = None, file: str | None = None) -> str:
    """The starter, with the course's title and with the commands to try naming its file."""
    text = shipped.read(shipped.LIBRARY / "starters" / f"{kind}.golf").text
    name = file if file and file.isprintable() else "my-course.golf"
    title = (title or "").strip() or title_from(file or "")
    fills = {"FILE": shlex.quote(name), _TITLE: quoted(title) if title else _TITLE}
    return re.sub("|".join(fills), lambda found: fills[found[0]], text)
