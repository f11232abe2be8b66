import click

from golfc.cli.entries import (
    competition_from,
    format_option,
    handicaps_option,
    players_option,
    tees_option,
)
from golfc.cli.options import course_argument, json_option
from golfc.cli.rounds import Rounds
from golfc.terminal.text import say, say_json


@click.command("odds")
@course_argument
@format_option
@players_option
@handicaps_option
@tees_option
@click.option("--rounds", type=Rounds(), metavar="N", help="How many to play, if it must simulate.")
@click.option("--seed", type=int, default=1, metavar="N", help="Their seed; 1 by default.")
@json_option
def command(
    course: str,
    format_name: str | None,
    players: str | None,
    handicaps: str | None,
    tees: str | None,
    rounds: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Work out who wins, by how much, and the fairest handicap.

    The format is medal by default. The odds are exact in a dice game. Where they must be
    simulated, as when balls block each other on a board, it says so and gives the interval.
    """
    from golfc.host.courses import open_course
    from golfc.odds.fairest import fairest_odds
    from golfc.odds.forecast import simulated, usual_rounds, worked_out
    from golfc.terminal.progress import progress_bar

    survey = open_course(course).survey
    competition = competition_from(survey, format_name, players, handicaps, tees)
    if len(competition.sides) < 2:
        raise click.UsageError(
            "Odds take two players or more, as in --players A,B or --handicaps 0,4. "
            "For one player's chances, use `golfc analyze`."
        )
    if (odds := worked_out(survey, competition)) is None:
        rounds = rounds or usual_rounds(survey, competition)
        with progress_bar("Playing", rounds) as progress:
            odds = simulated(survey, competition, rounds, seed, progress)
    elif rounds is not None:
        say("These odds need no simulation, so --rounds was not used.", err=True)
    fairest = fairest_odds(survey, competition)
    if as_json:
        from golfc.odds.data import odds_data

        say_json(odds_data(survey, odds, fairest))
    else:
        from golfc.terminal.odds import show_odds

        show_odds(survey, odds, fairest)
