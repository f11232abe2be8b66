"""`golfc card`: the scorecard, and the kit to play with."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from golfc.cli.entries import (
    competition_from,
    format_option,
    handicaps_option,
    players_option,
    tees_option,
)
from golfc.cli.options import course_argument
from golfc.printing.paper import LARGEST_SQUARE, PAPERS, PAWN_SQUARE, SMALLEST_SQUARE

if TYPE_CHECKING:
    from golfc.analysis.survey import Survey
    from golfc.printing.card_table import Players
    from golfc.printing.typeset import FileKind

_KINDS: "dict[str, FileKind]" = {".pdf": "pdf", ".svg": "svg", ".png": "png"}

font_option = click.option(
    "--font",
    "fonts",
    metavar="FONT",
    multiple=True,
    help="A font to print in: a file, a folder, or an installed font's name. May repeat.",
)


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
@players_option
@handicaps_option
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
    kit: bool,
    players: str | None,
    handicaps: str | None,
    format_name: str | None,
    tees: str | None,
    paper: str,
    square: int | None,
    dpi: int,
    fonts: tuple[str, ...],
    **on_card: Any,
) -> None:
    """Print the scorecard, or a whole kit to play with.

    In place of COURSE, give a round saved by `golfc play` to print its card filled in. A picture
    holds one page, so any more go beside it: card.png, card-2.png, and so on.
    """
    if (kind := _KINDS.get(output.suffix.lower())) is None:
        message = "The name must end in .pdf, .svg or .png."
        raise click.BadParameter(message, param_hint="'-o' / '--output'")
    if square is not None and not kit:
        raise click.UsageError("--square sizes the board, which is printed only with --kit.")

    from golfc.describe.text import plain
    from golfc.english import counted
    from golfc.host.disk import write_pages
    from golfc.host.fonts import open_fonts
    from golfc.printing.document import CardOptions, card_document, kit_document
    from golfc.printing.typeset import typeset
    from golfc.terminal.text import say

    survey, entered = _open(course, format_name, players, handicaps, tees)
    document = card_document(survey, entered, CardOptions(**on_card), PAPERS[paper])
    if kit:
        document |= kit_document(survey, PAPERS[paper], square)
    with open_fonts(fonts) as found:
        first, *others = write_pages(output, typeset(document, kind, fonts=found, dpi=dpi))
    more = f" to {others[-1]}: {counted(1 + len(others), 'page')}" if others else ""
    say(plain(f"Wrote {first}{more}."), err=True)


def _open(
    argument: str,
    format_name: str | None,
    names: str | None,
    handicaps: str | None,
    tees: str | None,
) -> "tuple[Survey, Players]":
    from golfc.check.examine import examine, require_course
    from golfc.host.disk import DISK
    from golfc.host.saving import read_course_or_round
    from golfc.play.record import is_saved_round, read_round
    from golfc.printing.card_table import Players
    from golfc.printing.document import BLANK_ROWS

    source = read_course_or_round(argument)
    if is_saved_round(source):
        if any(given is not None for given in (format_name, names, handicaps, tees)):
            raise click.UsageError(
                "A saved round has its own players, handicaps, format and tees. Leave those "
                "options out."
            )
        round = read_round(source).round
        return round.survey, Players(round.competition, scores=round.scores)
    survey = require_course(examine(source, DISK, warnings=False)).survey
    # A list of tee sets says how many players there are.
    rows = 1 if tees and "," in tees else BLANK_ROWS
    competition = competition_from(
        survey, format_name, names, handicaps, tees, default_players=rows
    )
    return survey, Players(competition, named=names is not None)
