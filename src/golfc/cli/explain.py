import click

from golfc import workbench
from golfc.cli.options import course_argument, tee_option


@click.command("explain", short_help="Show how a hole's rules resolve, or follow a throw.")
@course_argument
@click.argument("throw", nargs=-1, metavar="[DIE=FACE]...")
@click.option("--hole", "number", type=int, required=True, metavar="N", help="The hole.")
@tee_option
@click.option(
    "--from", "square", metavar="SQUARE", help="On a board: where from; the tee by default."
)
@click.option("--club", metavar="NAME", help="On a board: the club; best play's by default.")
def command(
    course: str,
    throw: tuple[str, ...],
    number: int,
    tee: str | None,
    square: str | None,
    club: str | None,
) -> None:
    """Show each line that can apply on a hole, with its layer and its chance.

    Given a throw, such as red=outbound white=water, follow it line by line to the score. For a
    die that is thrown more than once, give its faces in order: a=1,4.

    \b
    Examples:
      golfc explain links.golf --hole 4
      golfc explain links.golf --hole 4 red=topped white=water
      golfc explain hearthrug --hole 1 --from C4 a=3 b=5
    """
    from golfc.host.courses import open_course
    from golfc.terminal.explanation import show_explanation

    survey = open_course(course).survey
    if (square or club) and not survey.course.on_board:
        raise click.UsageError("--from and --club are for board games, and this is a dice game.")
    show_explanation(workbench.explain(survey, number, tee, throw, square, club))
