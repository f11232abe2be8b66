"""The options that say who plays, and in which format, for the commands that take them."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from golfc import workbench
from golfc.cli.completion import offer_tees
from golfc.scoring.entries import items_in, parse_allowance, parse_handicaps, parse_players
from golfc.scoring.formats import FORMATS, EntryError, format_named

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
allowance_option = click.option(
    "--allowance", metavar="85", help="The percentage of handicaps to give, or: recommended."
)
tees_option = click.option(
    "--tees",
    "--tee",
    "tees",
    metavar="T,T",
    shell_complete=offer_tees,
    help="A tee set for each player, or one for all.",
)
golfers_option = click.option(
    "--golfers",
    "--golfer",
    "golfers",
    metavar="A,B",
    help="One of the course's golfers for each player, or one for all.",
)


@contextmanager
def entry_errors() -> Iterator[None]:
    """Reports players and formats that do not fit as a fault of the command line."""
    try:
        yield
    except EntryError as error:
        raise click.UsageError(str(error)) from None


def entries_from(
    format_name: str | None,
    players: str | None,
    handicaps: str | None,
    tees: str | None,
    allowance: str | None,
    golfers: str | None = None,
) -> "workbench.Entries":
    format = format_named("medal" if format_name is None else format_name)
    return workbench.Entries(
        format=format.name,
        handicaps=[] if handicaps is None else parse_handicaps(handicaps),
        players=[] if players is None else parse_players(players),
        tees=[] if tees is None else items_in(tees),
        allowance=100 if allowance is None else parse_allowance(allowance, format),
        golfers=[] if golfers is None else items_in(golfers),
    )
