"""The COURSE argument: a file, standard input or a bundled example."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from golfc import shipped, workbench
from golfc.diagnostics import Diagnostic, GolfError, Source
from golfc.english import closest
from golfc.host.disk import DISK, read_saved

if TYPE_CHECKING:
    from golfc.check.examine import OpenCourse


def open_course(argument: str | Path, *, warnings: bool = False) -> "OpenCourse":
    return workbench.open_source(read_course(argument), DISK, warnings=warnings)


def course_path(argument: str | Path) -> str | Path:
    """The file meant: a bundled example's, when there is no file by that name."""
    if argument == "-" or (os.path.lexists(argument) and not os.path.isdir(argument)):  # noqa: PTH112
        return argument
    return shipped.examples().get(str(argument).lower(), argument)


def read_course(argument: str | Path) -> Source:
    return read_saved_course(argument)[0]


def read_saved_course(argument: str | Path) -> tuple[Source, bytes]:
    try:
        return read_saved(course_path(argument))
    except GolfError as error:
        raise GolfError(_with_suggestion(found, argument) for found in error.diagnostics) from None


def _with_suggestion(diagnostic: Diagnostic, argument: str | Path) -> Diagnostic:
    if diagnostic.code != "file-not-found":
        return diagnostic
    path = Path(argument)
    if str(argument) in shipped.built_ins("games"):
        hint = (
            f"That is a game, and this needs a course that says `game {argument}`. "
            "`golfc new` starts one, and `golfc list examples` names some that are ready."
        )
        return replace(diagnostic, hint=hint)
    nearby = sorted([*path.parent.glob("*.golf"), *path.parent.glob("*.golf.txt")])
    # Without their endings, which would make any two short names look alike.
    names = {**{name: name for name in shipped.examples()}, **{_stem(p): str(p) for p in nearby}}
    if not (meant := closest(_stem(path), names)):
        return diagnostic
    hint = f"Did you mean {names[meant]}?"
    if names[meant].endswith(".txt"):
        hint += " Some editors add .txt to a name when they save."
    return replace(diagnostic, hint=hint)


def _stem(path: Path) -> str:
    return path.name.lower().removesuffix(".txt").removesuffix(".golf")
