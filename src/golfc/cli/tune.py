import math
import re
from typing import TYPE_CHECKING

import click

from golfc.cli.options import course_argument, force_option, names_in, tee_option
from golfc.terminal.text import plain, say

if TYPE_CHECKING:
    from golfc.design.tuning import Tuned
    from golfc.model import Course


def _hole_numbers(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> set[int]:
    numbers: set[int] = set()
    for part in names_in(given):
        if not (run := re.fullmatch(r"([0-9]{1,3})(?:(?:\.\.|-|–)([0-9]{1,3}))?", part)):
            raise click.BadParameter(f"{part!r} is not a hole. Write holes like this: 1,17 or 1..9")
        low, high = sorted((int(run[1]), int(run[2] or run[1])))
        numbers.update(range(low, high + 1))
    return numbers


def _finite(ctx: click.Context, param: click.Parameter, value: float) -> float:
    if not math.isfinite(value) or value <= 0:
        raise click.BadParameter("It must be a number above 0.")
    return value


@click.command("tune", short_help="Change a course a little, to play to an average.")
@course_argument
@click.option(
    "--target",
    type=float,
    required=True,
    callback=_finite,
    metavar="MEAN",
    help="The round's average.",
)
@click.option("-o", "--output", metavar="FILE", help="The file to write; - is standard output.")
@click.option("--within", default=0.05, show_default=True, callback=_finite, help="Near enough.")
@click.option(
    "--lock",
    "locked",
    multiple=True,
    callback=_hole_numbers,
    metavar="HOLES",
    help="Holes to leave alone: 1,17 or 1..9.",
)
@click.option(
    "--hazards", multiple=True, metavar="A,B", help="Those it may move, or none; all by default."
)
@click.option(
    "--rules", multiple=True, metavar="A,B", help="House rules that it may put on or take off."
)
@click.option(
    "--radius",
    type=click.IntRange(min=1),
    metavar="SQUARES",
    help="On a board: how far a tee may move.",
)
@tee_option
@force_option
def command(
    course: str,
    target: float,
    output: str | None,
    within: float,
    locked: set[int],
    hazards: tuple[str, ...],
    rules: tuple[str, ...],
    radius: int | None,
    tee: str | None,
    force: bool,
) -> None:
    """Find few changes that bring the round to an average.

    In a dice game it moves hazards and the rules that you allow, and on a board it moves tees.
    Without -o it shows the changes and writes nothing.
    """
    from golfc.design.tuning import tune
    from golfc.design.tuning.goal import Goal
    from golfc.design.variants import hazards_named, rules_named
    from golfc.files import require_absent, write_whole
    from golfc.loading import open_course

    if output and output != "-" and not force:
        require_absent(output)
    opened = open_course(course)
    survey = opened.survey
    _require_fitting(survey.course, bool(hazards or rules), radius)
    for number in sorted(locked):
        survey.require_hole(number)
    goal = Goal(target, within, survey.tee_named(tee))
    tuned = tune(
        opened,
        goal,
        output or "-",
        locked=locked,
        hazards=hazards_named(survey.course, names_in(hazards)),
        rules=rules_named(opened, names_in(rules)),
        radius=radius,
    )
    if output == "-":
        click.echo(tuned.text, nl=False)
    elif output:
        write_whole(output, tuned.text, overwrite=force)
    _show(tuned, survey.mean(goal.tee), goal.tee, output)


def _require_fitting(course: "Course", listings: bool, radius: int | None) -> None:
    if course.on_board and listings:
        raise click.UsageError("On a board tune moves tees, so leave out --hazards and --rules.")
    if radius and not course.on_board:
        raise click.UsageError("--radius is for board games, and this is a dice game.")


def _show(tuned: "Tuned", before: float, tee: str | None, output: str | None) -> None:
    from golfc.terminal.diagnostics import show_diagnostics

    show_diagnostics(tuned.opened.diagnostics, err=True)
    lines = [f"{change}." for change in tuned.changes] or ["It is near enough as it is."]
    lines.append(
        f"Average {before:.2f} before, and {tuned.opened.survey.mean(tee):.2f} analysed again."
    )
    if output != "-":
        lines.append(
            f"Wrote {output}." if output else "Nothing was written. To keep it, add -o FILE."
        )
    for line in lines:
        say(plain(line), err=output == "-")
