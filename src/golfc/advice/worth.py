"""What a counter is worth: the round is solved again with none of it, or with one more."""

from collections.abc import Iterator
from math import isfinite

from golfc.analysis.result import CounterWorth
from golfc.analysis.survey import Survey
from golfc.describe.wording import spoken
from golfc.diagnostics import GolfError
from golfc.model import Action, Calculation, Counter, Course, Layer

# Each further solve costs nearly as much as the analysis itself, and more than a nine is slow.
_QUICK_HOLES = 9


def counter_worths(survey: Survey, tee: str | None, *, full: bool) -> Iterator[CounterWorth]:
    """Of those that are there to be used up. Unless `full`, it takes at most two solves."""
    course, counters, mean = survey.course, used_up(survey, tee), survey.mean(tee)
    solves = 1 if course.on_board and len(course.holes) > _QUICK_HOLES else 2
    for counter in counters if full else counters[:solves]:
        without = _known_without(survey, tee, counter)
        if without is None:
            without = _mean(survey, tee, _changed(course, counter.name, more=False))
        more = None
        if full or len(counters) < solves:
            more = _mean(survey, tee, _changed(course, counter.name, more=True))
        yield CounterWorth(
            name=counter.name,
            mean_without=without,
            worth=None if without is None else without - mean,
            mean_with_one_more=more,
            text=_words(counter, mean, without, more),
        )


def used_up(survey: Survey, tee: str | None) -> list[Counter]:
    """Those that are spent, or that start at some number and are changed by choice."""
    found: dict[str, Counter] = {}
    for hole in survey.course.holes:
        rules = survey.rules(hole.number, tee)
        lines = [line for w in rules.layers for block in w.blocks for line in block.lines]
        spent = {name for line in lines for name in line.spends}
        chosen = [action for line in lines if line.line.may for action in line.line.actions]
        changed = {action.die for action in chosen if action.do == "count as"}
        for name, counter in rules.counters.items():
            lasts = counter.per_hole or counter.per_round
            stocked = lasts and isinstance(counter.start, int) and counter.start > 0
            if name in spent or (stocked and name in changed):
                found.setdefault(name, counter)
    return sorted(found.values(), key=lambda counter: not counter.per_round)


def _known_without(survey: Survey, tee: str | None, counter: Counter) -> float | None:
    """One that is only ever spent may run out on the first tee, which is solved already."""
    layers = (*survey.course.games, *survey.course.house_rules)
    lines = (line for layer in layers for block in layer.blocks for line in block.lines)
    actions = (action for line in lines for action in line.actions)
    if not counter.per_round or any(a.do == "count as" and a.die == counter.name for a in actions):
        return None
    return survey.general_hole(survey.rules(1, tee)).round.mean_with({counter.name: 0})


def _changed(course: Course, name: str, *, more: bool) -> Course:
    """The counter starts one higher, or else is held at 0."""

    def counter(it: Counter) -> Counter:
        start = Calculation(op="+", of=(it.start, 1)) if more else 0
        return it.model_copy(update={"start": start}) if it.name == name else it

    def action(it: Action) -> Action:
        sets = it.do == "count as" and it.die == name and not more
        return it.model_copy(update={"value": 0}) if sets else it

    def layer(it: Layer) -> Layer:
        blocks = []
        for block in it.blocks:
            lines = (
                line.model_copy(update={"actions": tuple(map(action, line.actions))})
                for line in block.lines
            )
            blocks.append(block.model_copy(update={"lines": tuple(lines)}))
        counters = tuple(map(counter, it.counters))
        return it.model_copy(update={"counters": counters, "blocks": tuple(blocks)})

    kinds = {kind: tuple(map(layer, getattr(course, kind))) for kind in ("games", "house_rules")}
    return course.model_copy(update=kinds)


def _mean(like: Survey, tee: str | None, course: Course) -> float | None:
    """None if the course does not work so, or is too much work."""
    survey = Survey(course).for_golfer(like.golfer)
    try:
        holes = [survey.hole(hole.number, tee) for hole in course.holes]
        if any(hole.counterexamples for hole in holes):
            return None
        if course.on_board and not all(survey.board_hole(h.rules).playable for h in holes):
            return None
        return mean if isfinite(mean := survey.mean(tee)) else None
    except GolfError:
        return None


def _words(counter: Counter, mean: float, without: float | None, more: float | None) -> str:
    name = spoken(counter.name, capital=True)
    each = "round" if counter.per_round else "hole" if counter.per_hole else "stroke"
    if isinstance(counter.start, int):
        name += f" ({counter.start} a {each})" if counter.start else " (none at first)"
    if without is None:
        text = f"{name}: the course cannot be worked out with none."
    else:
        worth = f"{'worth' if without >= mean - 0.005 else 'costs'} {abs(without - mean):.2f}"
        text = f"{name}: {worth} strokes a round. With none, the average is {without:.2f}."
    if more is not None:
        change = f"{'save' if more <= mean + 0.005 else 'cost'} {abs(mean - more):.2f}"
        text += f" One more{f' a {each}' * (not counter.per_round)} would {change}."
    return text
