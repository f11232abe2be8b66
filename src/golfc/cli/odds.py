from functools import partial

import click

from golfc import workbench
from golfc.cli.entries import (
    allowance_option,
    entries_from,
    entry_errors,
    format_option,
    golfers_option,
    handicaps_option,
    players_option,
    tees_option,
)
from golfc.cli.options import Rounds, course_argument, json_option
from golfc.host.courses import open_course
from golfc.scoring.formats import OneSideError
from golfc.terminal.progress import progress_bar
from golfc.terminal.text import say, say_json


@click.command("odds")
@course_argument
@format_option
@players_option
@handicaps_option
@allowance_option
@tees_option
@golfers_option
@click.option("--rounds", type=Rounds(), metavar="N", help="How many to play, if it must simulate.")
@click.option("--seed", type=int, default=1, metavar="N", help="Their seed; 1 by default.")
@json_option
def command(
    course: str, rounds: int | None, seed: int, as_json: bool, **entered: str | None
) -> None:
    """Work out who wins, by how much, and the fairest handicap.

    The format is medal by default. The odds are exact in a dice game. Where they must be
    simulated, as when balls block each other on a board, it says so and gives the interval.
    """
    from golfc.terminal.odds import show_odds, show_unblocked

    survey = open_course(course).survey
    meanwhile = (lambda alone: None) if as_json else partial(show_unblocked, survey)
    with entry_errors(), progress_bar("Playing") as progress:
        entries = entries_from(**entered)
        try:
            found = workbench.forecast(survey, entries, rounds, seed, progress, meanwhile)
        except OneSideError:
            raise click.UsageError(
                "Odds take two players or more, as in --players A,B or --handicaps 0,4. "
                "For one player's chances, use `golfc analyze`."
            ) from None
    if rounds is not None and not found.odds.rounds:
        say("These odds need no simulation, so --rounds was not used.", err=True)
    if as_json:
        say_json(found.data())
    else:
        show_odds(survey, found.odds, found.fairest)
