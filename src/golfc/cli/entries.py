"""The options that say who plays, and in which format, for the commands that take them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from golfc.cli.offers import offer_tees
from golfc.scoring.entries import default_names, items_in, parse_handicaps, parse_players
from golfc.scoring.formats import FORMATS, EntryError, format_named

if TYPE_CHECKING:
    from golfc.analysis.survey import Survey
    from golfc.scoring.competition import Competition

format_option = click.option(
    "--format",
    "format_name",
    metavar="FORMAT",
    shell_complete=lambda ctx, param, typed: [name for name in FORMATS if name.startswith(typed)],
    help=f"The format of play: {', '.join(FORMATS)}.",
)
players_option = click.option(
    "--players", metavar="A,B", help="The players' names, with partners next to each other."
)
handicaps_option = click.option(
    "--handicaps", metavar="0,4", help="One for each player or pair; +2 is a plus handicap."
)
tees_option = click.option(
    "--tees",
    "--tee",
    "tees",
    metavar="T,T",
    shell_complete=offer_tees,
    help="A tee set for each player, or one for all.",
)


@contextmanager
def entry_errors() -> Iterator[None]:
    """Reports players and formats that do not fit as a fault of the command line."""
    try:
        yield
    except EntryError as error:
        raise click.UsageError(str(error)) from None


def competition_from(
    survey: "Survey",
    format_name: str | None,
    players: str | None,
    handicaps: str | None,
    tees: str | None,
    *,
    default_format: str = "medal",
    default_players: int = 2,
) -> "Competition":
    """Unnamed players are A, B and so on: as many as the format, handicaps or tees call for."""
    from golfc.play.lineup import line_up

    with entry_errors():
        format = format_named(default_format if format_name is None else format_name)
        given = [] if handicaps is None else parse_handicaps(handicaps)
        tee_sets = [] if tees is None else items_in(tees)
        if players is not None:
            names = parse_players(players)
        elif format.fewest == format.most:
            names = default_names(format.most)
        else:
            names = default_names(len(given) or max(len(tee_sets), default_players, format.fewest))
        return line_up(survey, format, names, given, tee_sets)
