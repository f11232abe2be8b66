"""From a COURSE argument to a course that is compiled and proved sound."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from golfc import shipped
from golfc.analysis.survey import Survey
from golfc.check.errors import prove
from golfc.compiler import compile_source
from golfc.compiler.result import Compiled
from golfc.diagnostics import Diagnostic, GolfError, Source, has_errors, refusal
from golfc.english import closest
from golfc.files import decode, display_name, read_bytes, read_source
from golfc.model import Course
from golfc.rules.hole import dice_budget


@dataclass
class Examined:
    compiled: Compiled
    diagnostics: list[Diagnostic]
    # None for a library, and for a course with errors.
    survey: Survey | None = None


@dataclass
class OpenCourse:
    course: Course
    survey: Survey
    compiled: Compiled
    diagnostics: list[Diagnostic]


def course_path(argument: str | Path) -> str | Path:
    """The file meant: a bundled example's, when there is no file by that name."""
    if argument == "-" or (os.path.lexists(argument) and not os.path.isdir(argument)):  # noqa: PTH112
        return argument
    return shipped.examples().get(str(argument).lower(), argument)


def read_course(argument: str | Path) -> Source:
    return read_saved_course(argument)[0]


def read_saved_course(argument: str | Path) -> tuple[Source, bytes]:
    """The text, and the bytes that it was saved as."""
    path = course_path(argument)
    try:
        name, saved = display_name(path), read_bytes(path)
        return Source(name, decode(saved, name)), saved
    except GolfError as error:
        raise GolfError(_with_suggestion(found, argument) for found in error.diagnostics) from None


def examine(
    source: Source, *, warnings: bool = True, read: Callable[[Path], Source] = read_source
) -> Examined:
    """Compiles, then proves and warns of every hole that compiled."""
    return examine_compiled(compile_source(source, read=read), warnings=warnings)


def examine_compiled(compiled: Compiled, *, warnings: bool = True) -> Examined:
    diagnostics = list(compiled.diagnostics)
    survey = None
    if compiled.library_games:
        diagnostics += _try_games(compiled)
    if compiled.course is not None:
        survey = Survey(compiled.course)
        diagnostics += compiled.source_map.diagnose(prove(survey, compiled.sound_holes))
        if warnings and compiled.is_whole:
            from golfc.check.warnings import warn, warn_despite_errors

            sound = compiled.sound_holes
            found = warn_despite_errors(survey, sound) if has_errors(diagnostics) else warn(survey)
            diagnostics += compiled.source_map.diagnose(found)
        if has_errors(diagnostics):
            survey = None
    diagnostics.sort(key=lambda d: (d.file != compiled.source.name, d.file, d.line, d.column))
    return Examined(compiled, diagnostics, survey)


def require_course(examined: Examined) -> OpenCourse:
    if has_errors(examined.diagnostics):
        raise GolfError(examined.diagnostics)
    if examined.survey is None:
        name = examined.compiled.source.name
        message = f"{name} is a library: it has games or rules, but no course."
        hint = f'Give a file that has a `course`. It can say `use "{Path(name).name}"`.'
        raise refusal("no-course", message, hint, name)
    survey = examined.survey
    return OpenCourse(survey.course, survey, examined.compiled, examined.diagnostics)


def open_course(argument: str | Path, *, warnings: bool = False) -> OpenCourse:
    return require_course(examine(read_course(argument), warnings=warnings))


def _try_games(compiled: Compiled) -> list[Diagnostic]:
    from golfc.check.library import try_game

    # A game that another extends may leave throws for that one to cover.
    bases = {(b.name, b.built_in) for game, _ in compiled.library_games for b in game.games[1:]}
    budget = dice_budget()
    found = [
        diagnostic
        for game, source_map in compiled.library_games
        if (game.games[0].name, False) not in bases
        for diagnostic in source_map.diagnose(try_game(game, budget))
    ]
    return list({(d.code, d.file, d.line, d.column): d for d in found}.values())


def _with_suggestion(diagnostic: Diagnostic, argument: str | Path) -> Diagnostic:
    if diagnostic.code != "file-not-found":
        return diagnostic
    path = Path(argument)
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
