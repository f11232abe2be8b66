from typing import TYPE_CHECKING

import click

from golfc.cli.options import json_option, tee_option
from golfc.terminal.text import say, say_json

if TYPE_CHECKING:
    from golfc.analysis.result import Analysis
    from golfc.analysis.survey import Survey

_SHOWN_BY_DEFAULT = "old-course"


@click.command("analyze")
@click.argument("course", required=False)
@tee_option
@click.option("--hole", type=int, metavar="N", help="One hole in full; on a board, with its map.")
@click.option("--full", is_flag=True, help="Every score's chance, for each hole, nine and round.")
@click.option(
    "--break", "targets", type=int, multiple=True, metavar="SCORE",
    help="Add the chance of scoring under this. May repeat.",
)  # fmt: skip
@click.option("--casual", is_flag=True, help="On a board, add how a casual player fares.")
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the result as CSV.")
def command(
    course: str | None,
    tee: str | None,
    hole: int | None,
    full: bool,
    targets: tuple[int, ...],
    casual: bool,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Work out a course's average score, and the chance of every score.

    Also spelled `analyse`. With no COURSE, it analyses a bundled example.
    """
    from golfc.analysis.summary import summarise
    from golfc.loading import open_course

    if as_json and as_csv:
        raise click.UsageError("Choose --json or --csv, not both.")
    if course is None:
        say(f"No course was given, so this is the example {_SHOWN_BY_DEFAULT}.\n", err=True)
    survey = open_course(_SHOWN_BY_DEFAULT if course is None else course).survey
    if hole is not None:
        survey.require_hole(hole)
    if casual and not survey.course.on_board:
        say("A dice game has no choices to make, so a casual player scores the same.", err=True)
    analysis = summarise(survey, survey.tee_named(tee), casual=casual)
    part = analysis.round if hole is None else analysis.holes[hole - 1]
    breaking = {
        target: min(1.0, sum(p for score, p in part.distribution.items() if score < target))
        for target in targets
    }
    if as_json:
        data = analysis.model_dump(mode="json")
        if hole is not None:
            data["holes"] = [data["holes"][hole - 1]]
        say_json(data | ({"breaking": breaking} if breaking else {}))
    elif as_csv:
        from golfc.terminal.spreadsheet import analysis_csv

        click.echo(analysis_csv(analysis, hole), nl=False)
    else:
        _show(survey, analysis, hole, full, breaking)


def _show(
    survey: "Survey", analysis: "Analysis", hole: int | None, full: bool, breaking: dict[int, float]
) -> None:
    from golfc.terminal import analysis as view

    if hole is not None:
        view.show_hole(analysis.holes[hole - 1])
    else:
        view.show_analysis(analysis, metric=any(h.metres for h in survey.course.holes))
        if full:
            view.show_in_full(analysis)
    view.show_breaking(breaking)
    if hole is not None and survey.course.on_board:
        from golfc.terminal.board import show_board

        say()
        show_board(survey, hole, analysis.tee)
    elif hole is None and not full:
        say(click.style("\nFor every score's exact chance, add --hole N or --full.", dim=True))
