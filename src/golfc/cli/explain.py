from typing import TYPE_CHECKING

import click

from golfc.cli.options import course_argument, tee_option

if TYPE_CHECKING:
    from golfc.analysis.board import BoardHole
    from golfc.analysis.survey import Survey
    from golfc.design.tracing import Given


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
    from golfc.design.tracing import read_throw, trace_hole
    from golfc.host.courses import open_course
    from golfc.terminal import explanation as view

    survey = open_course(course).survey
    survey.require_hole(number)
    rules = survey.rules(number, survey.tee_named(tee))
    if (square or club) and not survey.course.on_board:
        raise click.UsageError("--from and --club are for board games, and this is a dice game.")
    given = read_throw(throw, rules.dice)
    if survey.course.on_board and (given or square or club):
        _explain_swing(survey, survey.board_hole(rules), given, square, club)
        return
    view.show_setting(survey, rules)
    if given:
        view.show_trace(rules, survey.par(number, rules.tee), given, trace_hole(rules, given))
    else:
        view.show_lines(survey, rules)


def _explain_swing(
    survey: "Survey", hole: "BoardHole", given: "Given", square: str | None, club: str | None
) -> None:
    from golfc.design.stance import club_named, square_named
    from golfc.design.tracing import trace_swing
    from golfc.terminal.explanation import show_setting, show_swing

    start = square_named(hole, square)
    picked, lie = club_named(hole, start, club), hole.board.terrain(start)
    trace = trace_swing(hole.board.swing(lie, picked), lie, given)
    show_setting(survey, hole.rules)
    show_swing(hole, start, picked, trace)
