from typing import TYPE_CHECKING

import click

from golfc.cli.offers import offer_courses
from golfc.cli.options import json_option
from golfc.describe.text import plain
from golfc.diagnostics import Diagnostic, GolfError, has_errors
from golfc.english import counted, listed
from golfc.terminal.text import say, say_json

if TYPE_CHECKING:
    from golfc.check.examine import Examined


@click.command("check", short_help="Find the mistakes in a course or a library.")
@click.argument(
    "courses", metavar="COURSE...", nargs=-1, required=True, shell_complete=offer_courses
)
@json_option
@click.option("--strict", is_flag=True, help="Fail on warnings as well as errors.")
def command(courses: tuple[str, ...], as_json: bool, strict: bool) -> None:
    """Find the mistakes in a course or a library, and prove its rules sound."""
    from golfc.terminal import diagnostics as view

    found: list[Diagnostic] = []
    for course in courses:
        diagnostics, verdict = _check(course)
        found += diagnostics
        if not as_json:
            view.show_diagnostics(diagnostics, err=False)
            if verdict:
                say(plain(verdict))
    if as_json:
        say_json({"diagnostics": [view.as_json(diagnostic) for diagnostic in found]})
    if has_errors(found) or (strict and found):
        raise click.exceptions.Exit(1)


def _check(course: str) -> tuple[list[Diagnostic], str | None]:
    from golfc.check.examine import examine
    from golfc.host.courses import read_course
    from golfc.host.disk import DISK

    try:
        examined = examine(read_course(course), DISK)
    except GolfError as error:
        return list(error.diagnostics), None
    return examined.diagnostics, None if has_errors(examined.diagnostics) else _verdict(examined)


def _verdict(examined: "Examined") -> str:
    if survey := examined.survey:
        holes = counted(len(survey.course.holes), "hole")
        return (
            f"{survey.course.title}: {holes}, par {survey.total_par()}, average {survey.mean():.2f}"
        )
    compiled = examined.compiled
    games, rules = len(compiled.library_games), compiled.library_rules
    verdict = f"{compiled.source.name}: a library of {counted(games, 'game')}"
    verdict += f" and {counted(len(rules), 'rule')}."
    if rules:
        verdict += (
            f" Only the syntax of {listed(rules)} could be checked: a rule's names are checked"
            " where a course uses it."
        )
    return verdict
