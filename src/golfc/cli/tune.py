import math
import re
from typing import TYPE_CHECKING

import click

from golfc.cli.golf_output import golf_file
from golfc.cli.options import course_argument, force_option, names_in, tee_option

if TYPE_CHECKING:
    from golfc.analysis.survey import Survey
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
    help="The average score that you want for the round.",
)
@click.option("-o", "--output", metavar="FILE", help="The file to write; - is standard output.")
@click.option(
    "--within",
    default=0.05,
    show_default=True,
    callback=_finite,
    metavar="STROKES",
    help="How near to the target is near enough.",
)
@click.option(
    "--lock",
    "locked",
    multiple=True,
    callback=_hole_numbers,
    metavar="HOLES",
    help="Holes to leave alone: 1,17 or 1..9.",
)
@click.option(
    "--hazards",
    multiple=True,
    metavar="A,B",
    help="The hazards that it may move, or none; all by default.",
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

    \b
    Examples:
      golfc tune old-course --target 80 --lock 17 -o harder.golf
      golfc tune links.golf --target 38 --rules wind,gimmes
    """
    from golfc.check.examine import examine, require_course
    from golfc.compiler import is_compiled_file
    from golfc.design.tuning import tune
    from golfc.design.tuning.goal import Goal
    from golfc.design.variants import hazards_named, rules_named
    from golfc.files import as_saved
    from golfc.host.courses import read_saved_course
    from golfc.host.disk import DISK, require_absent, write_whole

    if output and output != "-" and not force:
        require_absent(output)
    source, saved = read_saved_course(course)
    opened = require_course(examine(source, DISK, warnings=False))
    survey, compiled = opened.survey, is_compiled_file(source)
    if not compiled:
        golf_file(output)
    _require_fitting(survey.course, bool(hazards or rules), radius)
    for number in sorted(locked):
        survey.require_hole(number)
    goal = Goal(target, within, survey.tee_named(tee))
    allowed = rules_named(opened, names_in(rules))
    tuned = tune(
        opened,
        goal,
        output or "-",
        locked=locked,
        hazards=hazards_named(survey.course, names_in(hazards), allowed),
        rules=allowed,
        radius=radius,
    )
    if output == "-":
        click.echo(tuned.text.encode(), nl=False)
    elif output:
        write_whole(
            output, tuned.text if compiled else as_saved(tuned.text, saved), overwrite=force
        )
    _show(tuned, survey, goal.tee, output)


def _require_fitting(course: "Course", listings: bool, radius: int | None) -> None:
    if course.on_board and listings:
        raise click.UsageError("On a board tune moves tees, so leave out --hazards and --rules.")
    if radius and not course.on_board:
        raise click.UsageError("--radius is for board games, and this is a dice game.")


def _show(tuned: "Tuned", before: "Survey", tee: str | None, output: str | None) -> None:
    from golfc.terminal.diagnostics import show_diagnostics
    from golfc.terminal.tables import show_sentence

    show_diagnostics(tuned.opened.diagnostics, err=True)
    after = tuned.opened.survey
    lines = [f"{change}." for change in tuned.changes] or ["It is near enough as it is."]
    lines.append(
        f"Average {before.mean(tee):.2f} before, and {after.mean(tee):.2f} analysed again."
    )
    if (was := before.total_par(tee)) != (now := after.total_par(tee)):
        lines.append(f"Par follows best play, and goes from {was} to {now}.")
    if tee:
        lines.append(f"That is from the {tee} tees.")
    for other in before.course.tees:
        means = [f"{survey.mean(other):.2f}" for survey in (before, after)]
        if other != tee and means[0] != means[1]:
            lines.append(f"From the {other} tees it goes from {' to '.join(means)}.")
    if output != "-":
        lines.append(
            f"Wrote {output}." if output else "Nothing was written. To keep it, add -o FILE."
        )
    for line in lines:
        show_sentence(line, err=output == "-")
