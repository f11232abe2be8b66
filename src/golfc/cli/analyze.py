from typing import TYPE_CHECKING

import click

from golfc import workbench
from golfc.cli.completion import offer_courses
from golfc.cli.options import golfer_option, json_option, names_in, tee_option, write_or_print
from golfc.host.courses import open_course
from golfc.terminal.text import say, say_json

if TYPE_CHECKING:
    from golfc.analysis.result import Analysis
    from golfc.analysis.survey import Survey

_SHOWN_BY_DEFAULT = "old-course"


@click.command("analyze", short_help="Work out the average, and the chance of every score.")
@click.argument("course", required=False, shell_complete=offer_courses)
@tee_option
@golfer_option
@click.option("--hole", type=int, metavar="N", help="One hole in full; on a board, with its map.")
@click.option(
    "--full", is_flag=True, help="Add hazards, every score's chance, and every counter's worth."
)
@click.option(
    "--break", "targets", type=int, multiple=True, metavar="SCORE",
    help="Add the chance of scoring under this. May repeat.",
)  # fmt: skip
@click.option("--casual", is_flag=True, help="Add how a casual player fares.")
@click.option("--impact", is_flag=True, help="Rank the house rules and hazards by their worth.")
@click.option(
    "--with", "adding", multiple=True, metavar="RULE", help="Try a rule or a hazard on every hole."
)
@click.option(
    "--without", "removing", multiple=True, metavar="RULE", help="Leave out a rule or a hazard."
)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the result as CSV.")
def command(
    course: str | None,
    tee: str | None,
    golfer: str | None,
    hole: int | None,
    full: bool,
    targets: tuple[int, ...],
    casual: bool,
    impact: bool,
    adding: tuple[str, ...],
    removing: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
) -> None:
    """Work out a course's average score, and the chance of every score.

    Also spelled `analyse`. With no COURSE, it analyses a bundled example.

    \b
    Examples:
      golfc analyze links.golf --hole 7
      golfc analyze links.golf --break 80 --tee red
      golfc analyze old-course --with gimmes --without water
    """
    if as_csv and (as_json or targets):
        raise click.UsageError(f"--csv cannot go with {'--json' if as_json else '--break'}.")
    if course is None:
        say(f"No course was given, so this is the example {_SHOWN_BY_DEFAULT}.\n", err=True)
    opened = open_course(_SHOWN_BY_DEFAULT if course is None else course)
    survey = written = opened.survey.for_golfer(golfer)
    tee = survey.tee_named(tee)
    if hole is not None:
        survey.require_hole(hole)
    if casual and not survey.has_choices:
        say("A dice game has no choices to make, so a casual player scores the same.", err=True)
    if adding or removing:
        survey = workbench.tried(opened, names_in(adding), names_in(removing), tee, golfer)
    unsaid = as_csv or (impact and not (as_json or full or hole))
    analysis = workbench.analyze(
        survey,
        tee,
        hole=hole,
        targets=targets,
        casual=casual,
        impact=impact,
        advice="none" if unsaid else "full" if full else "brief",
    )

    if as_json:
        say_json(analysis)
    elif as_csv:
        from golfc.terminal.spreadsheet import analysis_csv

        write_or_print(None, analysis_csv(analysis, totals=hole is None))
    else:
        _show(written, survey, analysis, hole, full)


def _show(
    written: "Survey", survey: "Survey", analysis: "Analysis", hole: int | None, full: bool
) -> None:
    """The average comes first, and then whatever else was asked."""
    from golfc.terminal import analysis as view
    from golfc.terminal.tables import show_sentence

    view.show_average(analysis, one_hole=hole is not None)
    if survey is not written:
        from golfc.terminal.changes import show_trial

        show_trial(written, survey, analysis.tee, hole)
    if analysis.impact is not None:
        from golfc.terminal.changes import show_impacts

        show_impacts(survey, analysis.impact, hole, full=full)
        if hole is None and not full:
            return
    on_tees = workbench.on_tees(survey, analysis)
    # --impact has said these already.
    wanted = (full or hole is not None) and analysis.impact is None
    on_hazards = workbench.on_hazards(survey, analysis) if wanted else []
    if hole is not None:
        view.show_hole(analysis.holes[0], [*on_hazards, *on_tees])
        view.show_advice(analysis.advice)
        if survey.course.on_board:
            from golfc.terminal.board import show_board

            say()
            show_board(survey, hole, analysis.tee)
        return
    view.show_round(analysis, on_tees, metric=any(h.metres for h in survey.course.holes), full=full)
    view.show_advice(analysis.advice)
    if full:
        view.show_in_full(analysis, on_hazards)
    else:
        say()
        show_sentence("For hazards and every score's chance, add --hole N or --full.", dim=True)
