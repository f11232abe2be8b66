"""`golfc card`: the scorecard, and the kit to play with."""

from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from golfc import workbench
from golfc.cli.entries import (
    allowance_option,
    entries_from,
    entry_errors,
    format_option,
    handicaps_option,
    players_option,
    tees_option,
)
from golfc.cli.options import course_argument, font_option
from golfc.describe.text import plain
from golfc.english import counted, listed
from golfc.host.disk import DISK
from golfc.host.pages import stale_pages, write_pages
from golfc.printing.paper import LARGEST_SQUARE, PAPERS, PAWN_SQUARE, SMALLEST_SQUARE
from golfc.terminal.text import say

if TYPE_CHECKING:
    from golfc.printing.typeset import FileKind

_KINDS: "dict[str, FileKind]" = {".pdf": "pdf", ".svg": "svg", ".png": "png"}


@click.command()
@course_argument
@click.option(
    "-o",
    "--output",
    required=True,
    metavar="FILE",
    type=click.Path(path_type=Path, readable=False),
    help="The file to write: .pdf, .svg or .png.",
)
@click.option("--kit", is_flag=True, help="Add the rules sheet, the dice key and any boards.")
@click.option("--booklet", is_flag=True, help="Make a book to fold: rules, card, a hole to a page.")
@click.option("--stickers", is_flag=True, help="Add a sheet of stickers for the game's own dice.")
@players_option
@handicaps_option
@allowance_option
@format_option
@tees_option
@click.option("--event", default="", metavar="TEXT", help="The event, for the top of the card.")
@click.option("--date", default="", metavar="TEXT", help="The date, printed as you write it.")
@click.option("--expected", is_flag=True, help="Add each hole's average score.")
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the sheets.",
)
@click.option("--pocket", is_flag=True, help="Lay the card out to be folded in four.")
@click.option(
    "--square",
    type=click.IntRange(SMALLEST_SQUARE, LARGEST_SQUARE),
    metavar="MM",
    help=f"With --kit, the side of a board's squares; {PAWN_SQUARE} mm or more by default.",
)
@click.option("--low-ink", is_flag=True, help="Print outlines in grey, with nothing filled in.")
@click.option("--logo", metavar="FILE", help="Your own emblem: a PNG, JPEG or SVG picture.")
@click.option("--colour", metavar="COLOUR", help="For headings: a name such as navy, or 1d3260.")
@click.option("--author", default="", metavar="TEXT", help="A line for the foot of each sheet.")
@click.option(
    "--dpi",
    type=click.IntRange(30, 600),
    default=150,
    show_default=True,
    metavar="N",
    help="A PNG's dots per inch.",
)
@font_option
def command(
    course: str,
    output: Path,
    players: str | None,
    handicaps: str | None,
    allowance: str | None,
    format_name: str | None,
    tees: str | None,
    fonts: tuple[str, ...],
    logo: str | None,
    **layout: Any,
) -> None:
    """Print the scorecard, or a whole kit or booklet to play with.

    In place of COURSE, give a round saved by `golfc play` to print its card filled in. A picture
    holds one page, so any more go beside it: card.png, card-2.png, and so on.
    """
    if (kind := _KINDS.get(output.suffix.lower())) is None:
        message = "The name must end in .pdf, .svg or .png."
        raise click.BadParameter(message, param_hint="'-o' / '--output'")
    if layout["booklet"] and layout["stickers"]:
        raise click.UsageError("Stickers need a sheet of their own: print them without --booklet.")
    if layout["booklet"] and (layout["pocket"] or layout["square"] is not None):
        raise click.UsageError(
            "--booklet has a layout of its own: leave out --pocket and --square."
        )
    if layout["square"] is not None and not layout["kit"]:
        raise click.UsageError("--square sizes the board, which is printed only with --kit.")

    from golfc.host.fonts import open_fonts
    from golfc.host.saving import read_course_or_round
    from golfc.play.record import is_saved_round, read_round
    from golfc.play.round import Round
    from golfc.printing.typeset import LOGO_BYTES

    source, entered = (
        read_course_or_round(course),
        (format_name, players, handicaps, tees, allowance),
    )
    is_round = is_saved_round(source)
    if is_round and any(given is not None for given in entered):
        raise click.UsageError(
            "A saved round has its own players, handicaps, format and tees. Leave those "
            "options out."
        )
    opened = None if is_round else workbench.open_source(source, DISK)
    subject = opened.survey if opened else read_round(source).round
    layout["sources"] = chain(
        [source], map(DISK.read, opened.compiled.used_files if opened else ())
    )
    if logo is not None:
        layout["logo"] = DISK.read_bytes(logo, LOGO_BYTES)
    if tees and "," in tees:
        # A list of tee sets says how many players there are.
        layout["fewest_rows"] = 1
    with entry_errors(), open_fonts(fonts) as found:
        pages = workbench.card(subject, entries_from(*entered), kind=kind, fonts=found, **layout)
    first, *others = write_pages(output, pages)
    more = f" to {others[-1]}: {counted(1 + len(others), 'page')}" if others else ""
    say(plain(f"Wrote {first}{more}."), err=True)
    if layout["booklet"]:
        say("Print on both sides, turning on the short edge, and fold the sheets as one.", err=True)
    elif layout["kit"]:
        survey = subject.survey if isinstance(subject, Round) else subject
        if tiles := workbench.sheets_to_join(survey, layout["paper"], layout["square"]):
            say(
                f"That has {tiles} sheets to tape together. --booklet has a hole to a page.",
                err=True,
            )
    if stale := [str(path) for path in stale_pages(output, len(pages))]:
        say(plain(f"Left from an earlier card, and not part of this: {listed(stale)}."), err=True)
