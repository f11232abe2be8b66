"""The designer's report: one HTML page that needs no other file, no script and no network."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from golfc.advice import advise
from golfc.analysis import overview
from golfc.analysis.summary import summarise
from golfc.analysis.survey import Survey
from golfc.describe import local_rules, remarks
from golfc.describe.grouping import grouped
from golfc.describe.styles import tee_colours
from golfc.describe.wording import spoken
from golfc.diagnostics import Diagnostic
from golfc.english import named_holes
from golfc.model import Layer
from golfc.printing.report import graphs
from golfc.printing.report.markup import notices, render
from golfc.rules.geometry import square_name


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
        rules=list(_rules(survey, analysis.tee)),
        golfers=list(_golfers(survey, analysis.tee)),
        advice=advise(survey, analysis.tee),
        has_choices=survey.has_choices,
        tees=overview.tee_set_totals(survey),
        tee_colours=tee_colours(course.tees),
        on_hazards=remarks.on_hazards(survey, analysis),
        on_tees=remarks.on_tees(survey, analysis),
        boards=boards,
        square_name=square_name,
    )


def _rules(survey: Survey, tee: str | None) -> Iterator[local_rules.Paragraph]:
    """As on the card, but with a description just as it was written."""
    course = survey.course
    written = {spoken(rule.name, capital=True): rule.description for rule in course.house_rules}
    for name, where, text in local_rules.house_rules(course):
        yield name, where, written.get(name) or text
    limits = grouped((survey.rules(hole.number, tee).pick_up, hole.number) for hole in course.holes)
    if len(limits) > 1:
        each = "; ".join(f"{most} on {named_holes(on)}" for most, on in limits.items() if most)
        yield "Pick up", "by hole", f"The most that can be scored is {each}."
    elif most := next(iter(limits)):
        yield "Pick up", "", f"No hole scores more than {most}."


def _golfers(survey: Survey, tee: str | None) -> Iterator[tuple[Layer, float]]:
    """Each with their average round."""
    rules = {rule.name: rule for rule in survey.course.house_rules}
    for name in survey.course.golfers:
        yield rules[name], survey.for_golfer(name).mean(tee)
