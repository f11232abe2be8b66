import click

from golfc.cli.options import course_argument, json_option, seed_or_new, tee_option
from golfc.cli.rounds import Rounds
from golfc.terminal.text import say, say_json


@click.command("simulate")
@course_argument
@click.option("--rounds", type=Rounds(), metavar="N", help="How many; usually 100,000.")
@click.option("--seed", type=int, metavar="N", help="The same seed throws the same dice.")
@tee_option
@click.option("--casual", is_flag=True, help="On a board, play as a casual player does.")
@json_option
def command(
    course: str, rounds: int | None, seed: int | None, tee: str | None, casual: bool, as_json: bool
) -> None:
    """Play many rounds, and set their average beside the exact one.

    Dice are thrown through the rules for one player, who on a board plays their best. With no
    --seed, a new one is picked and printed.
    """

    from golfc.host.courses import open_course
    from golfc.odds.simulation import expected_of, simulate, usual_rounds
    from golfc.terminal.progress import progress_bar

    survey = open_course(course).survey
    tee = survey.tee_named(tee)
    seed = seed_or_new(seed)
    if casual and not survey.course.on_board:
        say("A dice game has no choices to make, so a casual player scores the same.", err=True)
        casual = False
    expected = expected_of(survey, tee, casual=casual)
    rounds = rounds or usual_rounds(expected)
    with progress_bar("Playing", rounds) as progress:
        found = simulate(survey, tee, rounds, seed, casual=casual, progress=progress)
    if as_json:
        from golfc.odds.data import simulation_data

        say_json(simulation_data(survey, tee, found, expected, casual=casual))
    else:
        from golfc.terminal.simulation import show_simulation

        show_simulation(survey, tee, found, expected, casual=casual)
