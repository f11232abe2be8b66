"""Sources: the questions that can be asked of a text that may have mistakes in it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from golfc.compiler import compile_source, is_compiled_file
from golfc.diagnostics import Diagnostic, GolfError, Source, has_errors, refusal
from golfc.english import counted, listed
from golfc.files import NO_FILES, Files

if TYPE_CHECKING:
    from golfc.check.examine import Examined


@dataclass(frozen=True)
class Diagnosis:
    diagnostics: list[Diagnostic]
    # What the file holds, in a sentence or two. None if it has errors.
    verdict: str | None = None


def diagnose(source: Source, files: Files = NO_FILES) -> Diagnosis:
    """Never raises for bad text."""
    from golfc.check.examine import examine

    try:
        examined = examine(source, files)
    except GolfError as error:
        return Diagnosis(list(error.diagnostics))
    found = examined.diagnostics
    return Diagnosis(found, None if has_errors(found) else _verdict(examined))


def tee_sets(source: Source, files: Files = NO_FILES) -> tuple[str, ...]:
    """Found without solving anything, and despite any errors."""
    course = compile_source(source, files).course
    return course.tees if course else ()


def formatted(source: Source) -> str:
    from golfc.syntax.formatter import format_source

    if is_compiled_file(source):
        message = f"{source.name} is a compiled course, not .golf text."
        hint = "Give the .golf file that it was compiled from."
        raise refusal("not-source", message, hint, source.name)
    return format_source(source)


def _verdict(examined: "Examined") -> str:
    if survey := examined.survey:
        holes = counted(len(survey.course.holes), "hole")
        return (
            f"{survey.course.title}: {holes}, par {survey.total_par()}, average {survey.mean():.2f}"
        )
    compiled = examined.compiled
    games, rules = len(compiled.library_game_names), compiled.library_rules
    verdict = f"{compiled.source.name}: a library of {counted(games, 'game')}"
    verdict += f" and {counted(len(rules), 'rule')}."
    if rules:
        verdict += (
            f" Only the syntax of {listed(rules)} could be checked: a rule's names are checked"
            " where a course uses it."
        )
    return verdict
