"""What ships with golfc, by name, for listing and showing."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from golfc import shipped
from golfc.diagnostics import refusal
from golfc.english import closest
from golfc.model import name_key

Kind = Literal["game", "rule", "example"]

# The string after `game NAME`, `rule NAME` or `course`, at the start of a line.
_HEAD = r'^{} "((?:[^"\\\n]|\\.)*)"'
_BOARD_STATEMENT = re.compile(r"(?:^|\{) *(?:terrain|board|over|onto|cup catches)\b", re.MULTILINE)


@dataclass(frozen=True)
class Entry:
    kind: Kind
    name: str
    path: Path

    @property
    def text(self) -> str:
        return self.path.read_text(encoding="utf-8")

    @property
    def description(self) -> str:
        """A game's or rule's description, or an example's title."""
        head = "course" if self.kind == "example" else f"{self.kind} {self.name}"
        found = re.search(_HEAD.format(head), self.text, re.MULTILINE)
        return re.sub(r"\\(.)", r"\1", found[1]) if found else ""

    @property
    def played_with(self) -> Literal["dice", "board"]:
        return "board" if _BOARD_STATEMENT.search(self.text) else "dice"


def entries() -> list[Entry]:
    found: dict[Kind, dict[str, Path]] = {
        "game": shipped.built_ins("games"),
        "rule": shipped.built_ins("rules"),
        "example": shipped.examples(),
    }
    return [Entry(kind, name, path) for kind in found for name, path in found[kind].items()]


def named(name: str) -> Entry:
    """A built-in comes before an example of the same name, which `NAME.golf` asks for."""
    key = name_key("-".join(name.split()))
    known = {entry.name: entry for entry in reversed(entries())}
    known |= {f"{entry.name}.golf": entry for entry in entries()}
    if key in known:
        return known[key]
    hint = "`golfc list` shows them all."
    if meant := closest(key, (entry.name for entry in entries())):
        hint = f"Did you mean {meant}? {hint}"
    raise refusal("not-shipped", f"There is no game, rule or example called {name}.", hint)
