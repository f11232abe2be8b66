"""Warns of a choice that is no choice: never worth taking, or made with nothing to go on."""

from collections.abc import Collection, Iterator

from golfc.analysis.survey import Survey
from golfc.check.wording import places_of
from golfc.diagnostics import Fault
from golfc.rules.flowchart import Aim, Flowchart, May, Showing, branches
from golfc.rules.written import WrittenLine


def choice_warnings(survey: Survey, sound: Collection[int]) -> Iterator[Fault]:
    course = survey.course
    holes = [
        golfer.general_hole(golfer.rules(*place))
        for golfer in survey.every_golfer
        for place in places_of(course, sound)
    ]
    applied = {line for hole in holes for line in hole.applied}
    offered = sorted(
        (w for w in applied if w.line.may and not w.layer.built_in), key=lambda w: w.at
    )
    blind: set[WrittenLine] = set()
    if any(written.line.actions[-1].do == "retake" for written in offered):
        for problem in {hole.problem for hole in holes}:
            blind.update(*[_offered_blind(chart, kept) for _, chart, kept in problem.swings()])
    # A choice may be meant for a hole that has an error.
    untaken = set(offered) if len(sound) == len(course.holes) else set()
    for hole in holes:
        untaken -= hole.taken if untaken & hole.applied else set()
    for written in offered:
        if written in blind and written.line.actions[-1].do == "retake":
            message = "This offers a `retake` before anything has been thrown."
            hint = (
                "A die is thrown only when a line first needs it, so there is nothing to take back "
                "yet. Put a line such as `throw d` above this one, naming the dice to be seen."
            )
            label = "nothing is thrown yet"
            yield Fault("retake-before-throw", message, written.at, hint, label, severity="warning")
        elif written in untaken:
            message = "Best play never takes this choice on this course."
            hint = (
                "It is never better than declining. Make it worth more or cost less, or remove it."
            )
            yield Fault("idle-choice", message, written.at, hint, "never taken", severity="warning")


def _offered_blind(chart: Flowchart, lasting: Showing) -> Iterator[WrittenLine]:
    """The `may` lines that can be come to with no throw."""
    seen, waiting = set(), [(chart.steps[0], chart.start(lasting))]
    while waiting:
        start, state = waiting.pop()
        step, state = start.advance(state, [])
        if isinstance(step, May | Aim) and (key := (step, step.forget_dead(state))) not in seen:
            seen.add(key)
            waiting += [(onward, shown) for onward, shown, _ in branches(step, state, ())]
            if isinstance(step, May):
                yield step.line
