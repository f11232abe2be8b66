"""Finds the files that ship with golfc, in a wheel or in a checkout."""

from functools import cache
from pathlib import Path
from typing import Literal

from golfc.diagnostics import Source

_PACKAGE = Path(__file__).parent

# One built-in game or rule a file, named after it, so a course parses only those that it names.
LIBRARY = _PACKAGE / "library"
STUDIO_PAGE = _PACKAGE / "studio" / "page"
TEMPLATES = _PACKAGE / "printing" / "templates"


def folder(name: Literal["examples", "grammar", "schemas"]) -> Path:
    packaged = _PACKAGE / "_shipped" / name
    return packaged if packaged.is_dir() else _PACKAGE.parents[1] / name


def examples() -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder("examples").glob("*.golf"))}


@cache
def built_ins(kind: Literal["games", "rules"]) -> dict[str, Path]:
    return {path.stem: path for path in sorted((LIBRARY / kind).glob("*.golf"))}


def read(path: Path) -> Source:
    """One of golfc's own files."""
    return Source(str(path), path.read_text(encoding="utf-8"))
