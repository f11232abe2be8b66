"""The library that ships with golfc: built-in games and rules, examples and starters."""

import re
from collections.abc import Callable
from typing import Literal

from pydantic import Field

from golfc import shipped
from golfc.analysis.result import optional_field
from golfc.diagnostics import refusal
from golfc.english import closest
from golfc.files import title_from
from golfc.model import Frozen, name_key
from golfc.syntax.words import quoted

_UNLESS_ANOTHER = "Left out if only another section was asked for."
_TITLE = '"My Course"'
# The string after `game NAME`, `rule NAME` or `course`, at the start of a line.
_HEAD = r'^{} "((?:[^"\\\n]|\\.)*)"'
_BOARD_STATEMENT = re.compile(
    r"(?:^|\{) *(?:terrain|board|map|over|onto|aim|cup catches|ignore other)\b", re.MULTILINE
)


class CatalogueEntry(Frozen):
    kind: str = Field(exclude=True)
    name: str
    played_with: Literal["dice", "board"]
    description: str = Field(description="A game's or rule's description, or an example's title.")
    text: str = Field(exclude=True)


class Catalogue(Frozen):
    """What `golfc list --json` prints."""

    games: tuple[CatalogueEntry, ...] | None = optional_field(_UNLESS_ANOTHER)
    rules: tuple[CatalogueEntry, ...] | None = optional_field(_UNLESS_ANOTHER)
    examples: tuple[CatalogueEntry, ...] | None = optional_field(_UNLESS_ANOTHER)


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
    means: Literal["dice", "board"] = "board" if _BOARD_STATEMENT.search(text) else "dice"
    return CatalogueEntry(
        kind=kind, name=name, played_with=means, description=description, text=text
    )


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


def starters() -> dict[str, str]:
    """Each starter's kind, and the sentence that its file opens with."""
    paths = sorted((shipped.LIBRARY / "starters").glob("*.golf"))
    return {path.stem: shipped.read(path).text[2:].partition(".")[0] for path in paths}


def starter(kind: str, title: str | None, file: str | None, as_typed: Callable[[str], str]) -> str:
    """The starter, with the course's title and with the commands to try naming its file."""
    text = shipped.read(shipped.LIBRARY / "starters" / f"{kind}.golf").text
    name = file if file and file.isprintable() else "my-course.golf"
    title = (title or "").strip() or title_from(file or "")
    fills = {"FILE": as_typed(name), _TITLE: quoted(title) if title else _TITLE}
    return re.sub("|".join(fills), lambda found: fills[found[0]], text)
