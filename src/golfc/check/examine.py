"""Examining a text: compiles it, proves its rules sound, and warns of what was not meant."""

from dataclasses import dataclass

from golfc.analysis.survey import Survey
from golfc.check.errors import prove
from golfc.compiler import compile_source
from golfc.compiler.result import Compiled
from golfc.diagnostics import Diagnostic, GolfError, Source, has_errors, refusal
from golfc.files import NO_FILES, Files, name_of
from golfc.model import Course

_TOO_MUCH = ("too-much-work", "board-too-hard", "too-many-positions")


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


def examine(
    source: Source, files: Files = NO_FILES, *, warnings: bool = True, earlier: Survey | None = None
) -> Examined:
    """Compiles, then proves and warns of every hole that compiled.

    Holes that are as they were in an `earlier` survey are not solved again.
    """
    return examine_compiled(compile_source(source, files), warnings=warnings, earlier=earlier)


def examine_compiled(
    compiled: Compiled, *, warnings: bool = True, earlier: Survey | None = None
) -> Examined:
    diagnostics = list(compiled.diagnostics)
    survey = None
    if compiled.library_games:
        from golfc.check.library import try_games

        diagnostics += try_games(compiled)
    if compiled.course is not None:
        survey = Survey(compiled.course, compiled.sound_holes, earlier)
        diagnostics += compiled.source_map.diagnose(prove(survey, compiled.sound_holes))
        # Warnings would only spend the time that a refusal has saved.
        if warnings and compiled.is_whole and all(d.code not in _TOO_MUCH for d in diagnostics):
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
        hint = f'Give a file that has a `course`. It can say `use "{name_of(name)}"`.'
        raise refusal("no-course", message, hint, name)
    survey = examined.survey
    return OpenCourse(survey.course, survey, examined.compiled, examined.diagnostics)


def open_source(source: Source, files: Files = NO_FILES, *, warnings: bool = False) -> OpenCourse:
    """Raises GolfError for a text with errors, and for a library."""
    return require_course(examine(source, files, warnings=warnings))
