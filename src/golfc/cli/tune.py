import math
import re
from pathlib import Path
from typing import Any

import click

from golfc import workbench
from golfc.cli.options import (
    course_argument,
    force_option,
    golf_file,
    names_in,
    tee_option,
    write_or_print,
)
from golfc.files import as_saved
from golfc.host.courses import read_saved_course
from golfc.host.disk import DISK, require_absent, require_no_input
from golfc.terminal.diagnostics import show_diagnostics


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
    "--rules",
    multiple=True,
    metavar="A,B",
    help="House rules that it may put on or take off, or none; built-in ones by default.",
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
    hazards: tuple[str, ...],
    rules: tuple[str, ...],
    force: bool,
    **goal: Any,
) -> None:
    """Find few changes that bring the round to an average.

    In a dice game it changes house rules and hazards, and on a board it moves tees.
    Without -o it shows the changes and writes nothing.

    \b
    Examples:
      golfc tune old-course --target 80 --lock 17 -o harder.golf
      golfc tune links.golf --target 38 --rules wind,gimmes
    """
    from golfc.compiler import is_compiled_file
    from golfc.terminal.tables import show_sentence

    file = None if output == "-" else output
    source, saved = read_saved_course(course)
    opened, compiled = workbench.open_source(source, DISK), is_compiled_file(source)
    in_place = Path(file or "").absolute() == Path(source.name).absolute()
    if file and not in_place:
        require_no_input(file)
    if file and not force:
        require_absent(file)
    if not compiled and not in_place:
        golf_file(output)
    if opened.course.on_board and (hazards or rules):
        raise click.UsageError("On a board tune moves tees, so leave out --hazards and --rules.")
    if goal["radius"] and not opened.course.on_board:
        raise click.UsageError("--radius is for board games, and this is a dice game.")
    tuned = workbench.tune(
        opened, target, hazards=names_in(hazards), rules=names_in(rules), output=file, **goal
    )
    if output:
        data = tuned.text.encode() if compiled or not file else as_saved(tuned.text, saved)
        write_or_print(output, data, force=force, was=saved if in_place else None)
    show_diagnostics(tuned.warnings, err=True)
    for line in tuned.account:
        show_sentence(line, err=output == "-")
    if output != "-":
        show_sentence(
            f"Wrote {output}." if output else "Nothing was written. To keep it, add -o FILE."
        )
