import click

from golfc import workbench
from golfc.cli.completion import offer_courses
from golfc.cli.options import json_option
from golfc.describe.text import plain
from golfc.diagnostics import Diagnostic, GolfError, has_errors
from golfc.host.courses import read_course
from golfc.host.disk import DISK
from golfc.terminal.diagnostics import show_diagnostics
from golfc.terminal.text import say, say_json


@click.command("check", short_help="Find the mistakes in a course or a library.")
@click.argument(
    "courses", metavar="COURSE...", nargs=-1, required=True, shell_complete=offer_courses
)
@json_option
@click.option("--strict", is_flag=True, help="Fail on warnings as well as errors.")
def command(courses: tuple[str, ...], as_json: bool, strict: bool) -> None:
    """Find the mistakes in a course or a library, and prove its rules sound."""
    found: list[Diagnostic] = []
    for course in courses:
        try:
            diagnosis = workbench.diagnose(read_course(course), DISK)
            diagnostics, verdict = diagnosis.diagnostics, diagnosis.verdict
        except GolfError as error:
            diagnostics, verdict = list(error.diagnostics), None
        found += diagnostics
        if not as_json:
            show_diagnostics(diagnostics, err=False)
            if verdict:
                say(plain(verdict))
    if as_json:
        from golfc.check.result import CheckResult, placed

        say_json(CheckResult(diagnostics=tuple(map(placed, found))))
    if has_errors(found) or (strict and found):
        raise click.exceptions.Exit(1)
