"""Advice: best play put in a few sentences, what the counters are worth, and how much skill counts.

`occasions` gathers the choices that best play makes, `induction` finds short rules that fit them,
and `sentences` says those as a caddie would.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from golfc.advice import induction, occasions
from golfc.advice.sentences import Caddie, skill_words
from golfc.advice.worth import counter_worths, used_up
from golfc.analysis.result import Advice, ChoiceAdvice, Skill
from golfc.analysis.survey import GeneralHole, Survey
from golfc.budget import OverBudgetError


def advise(
    survey: Survey, tee: str | None = None, hole: int | None = None, *, full: bool = False
) -> Advice | None:
    """None for a game of only dice, or only clubs and moves, and where there is nothing to say.

    The choices are those of one `hole`, if given. Worth and skill are always the round's. What
    would take too much work is left out.
    """
    if not survey.is_general:
        return None
    holes = [survey.general_hole(survey.rules(each.number, tee)) for each in survey.course.holes]
    choices: list[ChoiceAdvice] = []
    skill = None
    if survey.has_choices:
        work = holes[0].round.solver.work
        with suppress(OverBudgetError), work.apart():
            choices += _choices(holes if hole is None else [holes[hole - 1]])
        with suppress(OverBudgetError), work.apart():
            skill = _skill(holes)
    counters = tuple(counter_worths(survey, tee, full=full))
    if not (choices or counters or skill):
        return None
    left = tuple(counter.name for counter in used_up(survey, tee)[len(counters) :])
    return Advice(choices=tuple(choices), counters=counters, counters_left_out=left, skill=skill)


def _choices(holes: Sequence[GeneralHole]) -> Iterator[ChoiceAdvice]:
    caddie, visits = Caddie([hole.rules for hole in holes]), occasions.visits_to(holes)
    on_board = holes[0].rules.book.on_board
    lines = occasions.lines_from_tee(visits, by_throw=len(holes) == 1)
    if lines and (bands := induction.bands(lines, ["hole"], in_any_order=["hole"])):
        yield caddie.line(bands)
    for lie, found in occasions.clubs(visits).items():
        if not (lines and lie == "tee") and (bands := induction.bands(found, caddie.gauges)):
            yield caddie.clubs(lie, bands)
    for offer in occasions.offers(visits):
        yield caddie.offer(
            offer, induction.covering(offer.occasions, rough=on_board or not offer.exact)
        )


def _skill(holes: Sequence[GeneralHole]) -> Skill:
    means = [hole.casual.mean for hole in holes]
    casual = None if None in means else sum(filter(None, means))
    behind = None if casual is None else casual - sum(hole.mean for hole in holes)
    return Skill(casual_mean=casual, behind=behind, text=skill_words(casual, behind))
