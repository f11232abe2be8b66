import click

from golfc import workbench
from golfc.cli.options import course_argument, tee_option


@click.command("explain", short_help="Show how a hole's rules resolve, or follow a throw.")
@course_argument
@click.argument("throw", nargs=-1, metavar="[DIE=FACE]...")
@click.option("--hole", "number", type=int, required=True, metavar="N", help="The hole.")
@tee_option
@click.option(
    "--golfer", metavar="NAME", help="Which of the course's golfers. The first by default."
)
@click.option(
    "--from", "square", metavar="PLACE", help="The square or lie to play from; the tee by default."
)
@click.option("--club", metavar="NAME", help="The club; best play's by default.")
@click.option("--aim", metavar="DIRECTION", help="Where to aim; best play's line by default.")
def command(
    course: str,
    throw: tuple[str, ...],
    number: int,
    tee: str | None,
    golfer: str | None,
    square: str | None,
    club: str | None,
    aim: str | None,
) -> None:
    """Show each line that can apply on a hole, with its layer and its chance.

    Given a throw, such as red=outbound white=water, follow it line by line to the score. For a
    die that is thrown more than once, give its faces in order: a=1,4. A counter may be given a
    value to start at, and the choices are best play's.

    \b
    Examples:
      golfc explain links.golf --hole 4
      golfc explain links.golf --hole 4 red=topped white=water
      golfc explain hearthrug --hole 1 --from C4 a=3 b=5
      golfc explain long-acre --hole 1 --from rough yards-left=150 swing=4 line=5
    """
    from golfc.host.courses import open_course
    from golfc.terminal.explanation import show_explanation

    survey = open_course(course).survey.for_golfer(golfer)
    if (square or club) and not (survey.course.on_board or survey.is_general):
        raise click.UsageError("--from and --club are for board games, and this is a dice game.")
    show_explanation(workbench.explain(survey, number, tee, throw, square, club, aim))
