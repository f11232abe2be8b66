import click

from golfc import workbench
from golfc.cli.options import Rounds, course_argument, golfer_option, json_option, tee_option
from golfc.host.courses import open_course
from golfc.terminal.progress import progress_bar
from golfc.terminal.text import say, say_json


@click.command("simulate")
@course_argument
@click.option("--rounds", type=Rounds(), metavar="N", help="How many; up to 100,000 by default.")
@click.option("--seed", type=int, metavar="N", help="The same seed throws the same dice.")
@tee_option
@golfer_option
@click.option("--casual", is_flag=True, help="Choose as a casual player does.")
@json_option
def command(
    course: str,
    rounds: int | None,
    seed: int | None,
    tee: str | None,
    golfer: str | None,
    casual: bool,
    as_json: bool,
) -> None:
    """Play many rounds, and set their average beside the exact one.

    Dice are thrown through the rules for one player, who makes the best choices. With no --seed,
    a new one is picked and printed.
    """
    survey = open_course(course).survey.for_golfer(golfer)
    tee = survey.tee_named(tee)
    if casual and not survey.has_choices:
        say("This game has no choices to make, so a casual player scores the same.", err=True)
    with progress_bar("Playing") as progress:
        found = workbench.simulate(survey, tee, rounds, seed, casual=casual, progress=progress)
    if as_json:
        say_json(found)
    else:
        from golfc.terminal.simulation import show_simulation

        show_simulation(survey, found)
