"""`golfc generate`: a new board course from a seed."""

import re
from typing import Any

import click

from golfc import limits, workbench
from golfc.cli.options import force_option, golf_file, write_or_print
from golfc.describe.text import plain
from golfc.host.disk import DISK
from golfc.terminal.diagnostics import show_diagnostics
from golfc.terminal.progress import progress_bar
from golfc.terminal.text import say

_SHORTEST_SIDE, _LONGEST_SIDE = 11, 200


def _size(_context: click.Context, _option: object, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:[x\u00d7*,]|by)\s*(\d{1,9})\s*", text.lower())
    if not found:
        raise click.BadParameter("Write it as squares across and down, such as 48x33.")
    size = int(found[1]), int(found[2])
    if min(size) < _SHORTEST_SIDE or max(size) > _LONGEST_SIDE:
        raise click.BadParameter(f"Each side can be {_SHORTEST_SIDE} to {_LONGEST_SIDE} squares.")
    return size


@click.command("generate", short_help="Make a new board course from a seed.")
@click.option("-o", "--output", metavar="OUT.golf", help="Where to write. [default: print it]")
@click.option(
    "--holes",
    type=click.IntRange(1, limits.HOLES),
    default=9,
    show_default=True,
    metavar="N",
    help="How many holes.",
)
@click.option(
    "--par",
    type=click.IntRange(min=1),
    metavar="N",
    help="The total par. [default: to suit the game]",
)
@click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same file. [default: a new one]"
)
@click.option(
    "--size",
    callback=_size,
    metavar="WxH",
    help="Each map's squares across and down. [default: 16x26 for a page; a board suits its holes]",
)
@click.option(
    "--pages/--boards",
    default=None,
    help="A map for each hole, or holes that share boards. [default: to suit the game]",
)
@click.option(
    "--difficulty",
    type=click.Choice(["easy", "medium", "hard"], case_sensitive=False),
    default="medium",
    show_default=True,
    help="How much trouble there is, and how hard par is to make.",
)
@click.option(
    "--game", metavar="NAME", help="The board game. [default: the library's, or living-room-golf]"
)
@click.option(
    "--use", "library", metavar="FILE", help="The library that holds the game, if it is your own."
)
@click.option("--title", help="The course's title. [default: made up]")
@force_option
def command(
    output: str | None,
    seed: int | None,
    size: tuple[int, int] | None,
    title: str | None,
    force: bool,
    **asked: Any,
) -> None:
    """Make a new board course, as a .golf file to edit and print.

    Every hole is proved playable, and its par is what best play averages. Holes that do not fit
    on one board go on to another. Games with counters, choices, aim or hexes, such as pencil-golf
    and hex-golf, get a notebook page for each hole.
    """
    from golfc.design.generate import Request, Size

    file = golf_file(output or None, must_be_new=not force, library=asked["library"])
    request = Request(
        seed=workbench.seed_or_new(seed),
        size=Size(*size) if size else None,
        title=title and title.strip(),
        file=file,
        files=DISK,
        **asked,
    )
    with progress_bar("Laying out holes") as progress:
        made = workbench.generate(request, progress)
    write_or_print(file, made.text, force=force)
    for note in made.notes:
        say(plain(note), err=True)
    show_diagnostics(made.warnings, err=True)
    say(plain(f"Wrote {file}: {made.summary}" if file else made.summary), err=not file)
