"""`golfc import`: a real course's scorecard or map as a course file."""

from typing import TYPE_CHECKING

import click

from golfc import workbench
from golfc.cli.options import force_option, golf_file, write_or_print
from golfc.describe.text import plain
from golfc.host.disk import DISK, display_name, read_bytes
from golfc.terminal.diagnostics import show_diagnostics
from golfc.terminal.progress import progress_bar
from golfc.terminal.text import say

if TYPE_CHECKING:
    from golfc.importing.labels import LabelKind

_KINDS: "dict[str, LabelKind]" = {
    "hole": "hole", "name": "name", "par": "par", "index": "index", "length": "length",
    "tee": "tee", "course": "course", "ignore": "ignore",
}  # fmt: skip


def _labels(
    _context: click.Context, _option: object, said: tuple[str, ...]
) -> "dict[str, LabelKind]":
    labels = {}
    for text in said:
        label, _, kind = text.rpartition("=")
        if not label.strip() or kind.strip().lower() not in _KINDS:
            kinds = ", ".join(_KINDS)
            raise click.BadParameter(f"Write it as LABEL=KIND, where KIND is one of {kinds}.")
        labels[label] = _KINDS[kind.strip().lower()]
    return labels


@click.command("import", short_help="Turn a real course's scorecard or map into a course file.")
@click.argument("scorecard", metavar="FILE")
@click.option("-o", "--output", metavar="OUT.golf", help="Where to write. [default: print it]")
@force_option
@click.option("--title", help="The course's title, if not the one in the file.")
@click.option(
    "--game", default="golf-dice", show_default=True, metavar="NAME", help="The game to play."
)
@click.option("--use", metavar="FILE", help="The library that holds the game, if it is your own.")
@click.option(
    "--course",
    "courses",
    multiple=True,
    metavar="NAME",
    help="Which course, of several in the file. Repeat it to join nines.",
)
@click.option("--tees", default="", metavar="A,B", help="The tee sets to keep, the default first.")
@click.option(
    "--units",
    type=click.Choice(["yards", "metres", "meters"], case_sensitive=False),
    help="The unit of lengths that name none. Others are converted to it.",
)
@click.option("--pars-from-lengths", is_flag=True, help="Work out the pars that the card lacks.")
@click.option("--one-board", is_flag=True, help="Draw all of a map's holes on one board.")
@click.option(
    "--label",
    "labels",
    multiple=True,
    metavar="LABEL=KIND",
    callback=_labels,
    help=f"Say what a row or column holds: {', '.join(_KINDS)}. May repeat.",
)
def command(
    scorecard: str,
    output: str | None,
    force: bool,
    title: str | None,
    game: str,
    use: str | None,
    courses: tuple[str, ...],
    tees: str,
    units: str | None,
    pars_from_lengths: bool,
    one_board: bool,
    labels: "dict[str, LabelKind]",
) -> None:
    """Turn the scorecard or the map of a real course into a .golf file.

    FILE may be - for standard input. A scorecard is a CSV, TSV or .xlsx file, an app's JSON export,
    a saved web page or a table pasted into a text file, and is for a dice game. A map is saved from
    OpenStreetMap as .osm, Overpass JSON or GeoJSON, and is for a dice game or a board game.

    golfc says what it took, left out and assumed. If the file holds several courses, it lists them
    for --course to choose from.
    """
    from golfc.importing import FILE_BYTES, Choices, Destination
    from golfc.importing.account import summary

    file = golf_file(output or None, library=use)
    choices = Choices(
        courses=courses,
        tees=tuple(tee for tee in tees.split(",") if tee.strip()),
        labels=labels,
        units=None if units is None else "yards" if units == "yards" else "metres",
        pars_from_lengths=pars_from_lengths,
        one_board=one_board,
    )
    data, name = read_bytes(scorecard, FILE_BYTES), display_name(scorecard)
    to = Destination(file, title, game, use, DISK)
    with progress_bar("Drawing holes") as progress:
        imported = workbench.import_course(data, name, choices, to, progress)
    write_or_print(file, imported.text, force=force)
    for line in imported.account.lines():
        say(plain(line), err=not file)
    show_diagnostics(imported.account.warnings, err=True)
    if file:
        say(plain(f"Wrote {file}: {summary(imported.course)}"))
