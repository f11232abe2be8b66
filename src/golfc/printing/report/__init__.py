"""The designer's report: one HTML page that needs no other file, no script and no network."""

from collections.abc import Sequence

from markupsafe import Markup

from golfc.analysis import overview
from golfc.analysis.summary import summarise
from golfc.analysis.survey import Survey
from golfc.describe import remarks
from golfc.describe.styles import tee_colours
from golfc.diagnostics import Diagnostic
from golfc.printing.report import graphs
from golfc.printing.report.markup import notices, render
from golfc.rules.layers import rules_in_force


def report_page(survey: Survey, tee: str | None = None, warnings: Sequence[Diagnostic] = ()) -> str:
    body = report_body(survey, tee, warnings)
    return f"{render('report.html', title=survey.course.title, body=body)}\n"


def report_body(
    survey: Survey, tee: str | None = None, warnings: Sequence[Diagnostic] = ()
) -> Markup:
    """What goes inside a page that extends `page.html`."""
    course = survey.course
    analysis = summarise(survey, survey.tee_named(tee))
    boards = []
    if course.on_board:
        from golfc.printing.report.maps import atlases

        boards = atlases(survey, analysis)
    return render(
        "body.html",
        course=course,
        analysis=analysis,
        overview=overview,
        graphs=graphs,
        unit=overview.length_unit(course),
        warnings=notices(warnings),
        rules=rules_in_force(course),
        tees=overview.tee_set_totals(survey),
        tee_colours=tee_colours(course.tees),
        on_hazards=remarks.on_hazards(survey, analysis),
        on_tees=remarks.on_tees(survey, analysis),
        boards=boards,
    )
