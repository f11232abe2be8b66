"""The designer's two questions: how a course plays, and what would bring it to an average."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from golfc.analysis.result import Analysis
from golfc.analysis.summary import narrowed, summarise
from golfc.analysis.survey import Survey
from golfc.check.examine import OpenCourse
from golfc.diagnostics import Diagnostic


@dataclass(frozen=True)
class Tuning:
    text: str
    warnings: list[Diagnostic]
    # The changes, and what they come to, in sentences.
    account: list[str]


def analyze(
    survey: Survey,
    tee: str | None = None,
    *,
    hole: int | None = None,
    targets: Sequence[int] = (),
    casual: bool = False,
    impact: bool = False,
) -> Analysis:
    """`targets` are scores to break. For a rule put in or left out, analyse what `tried` gives."""
    tee = survey.tee_named(tee)
    if hole is not None:
        survey.require_hole(hole)
    analysis = summarise(survey, tee, casual=casual)
    if impact:
        from golfc.design.impact import impacts

        analysis = analysis.model_copy(update={"impact": tuple(impacts(survey, tee))})
    return narrowed(analysis, hole, targets)


def tune(
    opened: OpenCourse,
    target: float,
    *,
    within: float = 0.05,
    tee: str | None = None,
    locked: Collection[int] = (),
    hazards: Iterable[str] = (),
    rules: Iterable[str] = (),
    radius: int | None = None,
    output: str | None = None,
) -> Tuning:
    """`output` is where the text will be saved, if not where the course is."""
    from golfc.design import tuning
    from golfc.design.tuning.goal import Goal
    from golfc.design.variants import hazards_named, rules_named

    for number in sorted(locked):
        opened.survey.require_hole(number)
    goal = Goal(target, within, opened.survey.tee_named(tee))
    allowed = rules_named(opened, rules)
    movable = hazards_named(opened.course, hazards, allowed)
    tuned = tuning.tune(
        opened, goal, output or "-", locked=locked, hazards=movable, rules=allowed, radius=radius
    )
    account = [f"{change}." for change in tuned.changes] or ["It is near enough as it is."]
    account += _outcome(opened.survey, tuned.opened.survey, goal.tee)
    return Tuning(tuned.text, tuned.opened.diagnostics, account)


def _outcome(before: Survey, after: Survey, tee: str | None) -> Iterator[str]:
    yield f"Average {before.mean(tee):.2f} before, and {after.mean(tee):.2f} analysed again."
    if (was := before.total_par(tee)) != (now := after.total_par(tee)):
        yield f"Par follows best play, and goes from {was} to {now}."
    if tee:
        yield f"That is from the {tee} tees."
    for other in before.course.tees:
        means = [f"{survey.mean(other):.2f}" for survey in (before, after)]
        if other != tee and means[0] != means[1]:
            yield f"From the {other} tees it goes from {' to '.join(means)}."
