import click

from golfc import workbench
from golfc.cli.completion import offer_courses
from golfc.cli.options import golfer_option, json_option, tee_option
from golfc.host.courses import open_course
from golfc.terminal.text import say_json


@click.command("diff")
@click.argument("before", shell_complete=offer_courses)
@click.argument("after", shell_complete=offer_courses)
@tee_option
@golfer_option
@json_option
def command(before: str, after: str, tee: str | None, golfer: str | None, as_json: bool) -> None:
    """Compare two courses, or two versions of one, by how they play."""
    from golfc.terminal.changes import show_comparison

    if before == after == "-":
        raise click.UsageError("Only one of the courses can come from standard input.")
    first, second = open_course(before).survey, open_course(after).survey
    comparison = workbench.compare(first, second, tee, golfer)
    if as_json:
        say_json(comparison)
    else:
        show_comparison(comparison)
