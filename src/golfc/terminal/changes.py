"""What a change does to a course: a rule's worth, and two courses side by side."""

from collections.abc import Sequence

from golfc.analysis.result import HoleImpact, Impact
from golfc.analysis.survey import Survey
from golfc.describe.numbers import percent
from golfc.describe.remarks import on_pick_up
from golfc.describe.text import shortened
from golfc.design.comparison import (
    CourseDifference,
    Difference,
    GolferDifference,
    Headline,
    TeeDifference,
)
from golfc.english import counted, listed, named_holes, spans
from golfc.terminal.tables import show_heading, show_sentence, show_table
from golfc.terminal.text import say

# What is left of 45 lines, after the average and the notes.
_IMPACT_LINES = 30


def signed(change: float | None) -> str:
    """A change too small for three places is still shown to be one."""
    if change is None:
        return ""
    if abs(change) < 1e-9:
        return "0"
    if abs(change) < 0.00005:
        return "about 0"
    return f"{change:+.3f}" if abs(change) >= 0.0005 else f"{change:+.4f}"


def show_trial(written: Survey, tried: Survey, tee: str | None, hole: int | None) -> None:
    """What --with and --without came to."""
    means = {"The round": (written.mean(tee), tried.mean(tee))}
    if hole is not None:
        means[f"Hole {hole}"] = (written.hole(hole, tee).mean, tried.hole(hole, tee).mean)
    for part, (before, after) in reversed(means.items()):
        change = signed(after - before)
        show_sentence(
            f"{part} averages {before:.2f} as written, and {after:.2f} as tried: {change}."
        )
    for rule in tried.course.house_rules:
        needs = [*(f"`hazards {h}`" for h in rule.hazards), *(f"`green {g}`" for g in rule.greens)]
        if needs and rule not in written.course.house_rules:
            where = " or ".join(needs)
            show_sentence(f"The rule {rule.name} may act only on holes that say {where}.")


def show_impacts(
    survey: Survey, impacts: Sequence[Impact], hole: int | None, *, full: bool
) -> None:
    """A ranking, and then each hole by hole, unless that would run long and is not asked for."""
    if not impacts:
        say()
        show_sentence(
            f"This {'hole' if hole else 'course'} has no house rules or hazards to weigh."
        )
        return

    def size(impact: Impact) -> float:
        change = impact.holes[0].change if hole else impact.change
        return -1 if change is None else round(abs(change), 9)

    ranked = sorted(impacts, key=size, reverse=True)
    show_heading("What each is worth, in strokes")
    rows = [
        [
            impact.name,
            impact.kind,
            signed(impact.holes[0].change) if hole else "",
            "needed" if impact.needed else signed(impact.change),
            "" if hole else _spans([each.number for each in impact.holes]),
        ]
        for impact in ranked
    ]
    heads = ["Name", "Kind", f"Hole {hole}", "A round", "Holes"]
    show_table(heads, rows, left=(0, 1, 4), fold=4, spare=(1,))
    show_sentence("That is the average with it, less the average without it.")
    if any(impact.kind == "terrain" for impact in impacts):
        show_sentence("A terrain is weighed against ordinary ground in its place.")
    marking = {rule.name for rule in survey.course.house_rules if rule.ignore_other_balls}
    for impact in ranked:
        if impact.kind == "rule" and impact.name in marking:
            show_sentence(f"{impact.name} is about other balls, and the average is for one alone.")
        if impact.needed:
            show_sentence(f"{impact.name}: {impact.needed}")
        if hidden := {each.number: each.hidden_at for each in impact.holes if each.hidden_at}:
            show_sentence(on_pick_up(impact.name, hidden))
    tables = [(impact, _by_effect(impact)) for impact in ranked]
    # Each takes a line of the ranking, a blank line and two headings besides its rows.
    if not (full or hole) and sum(4 + len(rows) for _, rows in tables) > _IMPACT_LINES:
        say()
        show_sentence("For each of them hole by hole, add --full.", dim=True)
        return
    for impact, rows in tables:
        worth = "needed" if impact.needed else f"{signed(impact.change)} strokes a round"
        show_heading(f"{impact.kind.capitalize()} {impact.name}: {worth}")
        heads = ["Holes", "Per hole", "Applies", "Makes possible", "Makes impossible"]
        show_table(heads, rows, left=(0, 3, 4), fold=0)


def _by_effect(impact: Impact) -> list[list[str]]:
    """A row for the holes on which it does the same."""
    alike: dict[tuple[str, ...], list[int]] = {}
    for hole in impact.holes:
        alike.setdefault(_effect(hole), []).append(hole.number)
    return [[_spans(numbers), *effect] for effect, numbers in alike.items()]


def _effect(hole: HoleImpact) -> tuple[str, ...]:
    applies = "" if hole.applies is None else percent(hole.applies)
    return signed(hole.change), applies, _spans(hole.makes_possible), _spans(hole.makes_impossible)


def _spans(numbers: Sequence[int]) -> str:
    return spans(numbers, comma=", ")


def show_comparison(comparison: CourseDifference) -> None:
    changed = [hole for hole in comparison.holes if hole.changed]
    tees = listed(dict.fromkeys(filter(None, (comparison.tee_before, comparison.tee_after))))
    where = f" from the {tees} tees" if tees else ""
    if golfers := dict.fromkeys(filter(None, (comparison.golfer_before, comparison.golfer_after))):
        where += f" for {listed(golfers)}"
    if comparison.round_only:
        show_sentence(
            f"Each hole plays the same{where}, but the round does not: the holes' scores go "
            "together differently."
        )
        _show_spread(comparison.round)
    elif not changed:
        holes = counted(len(comparison.holes), "hole")
        show_sentence(f"They play the same{where}: {holes}, and no score differs.")
    else:
        if where:
            show_heading(f"Played{where}", first=True)
        rows = [
            [hole.number, shortened(hole.name or "", 20), *_cells(hole), ", ".join(hole.edits)]
            for hole in changed
        ]
        rows.append(["Round", "", *_cells(comparison.round), ""])
        heads = ["Hole", "Name", "Par", "Before", "After", "Change", "Edits"]
        show_table(heads, rows, left=(0, 1, 6), bold=[len(changed)], fold=6)
        say()
        _show_spread(comparison.round)
        if same := [hole.number for hole in comparison.holes if not hole.changed]:
            show_sentence(f"No change in play on {named_holes(same)}.")
    idle: dict[str, list[int]] = {}
    for hole in comparison.holes:
        for edit in () if hole.changed else hole.edits:
            idle.setdefault(edit, []).append(hole.number)
    for edit, numbers in idle.items():
        show_sentence(f"Edited, with no change in scores, on {named_holes(numbers)}: {edit}")
    for other in comparison.other_tees:
        show_sentence(_other_tees(other))
    for golfer in comparison.other_golfers or ():
        show_sentence(_other_golfer(golfer))


def _show_spread(round: Difference) -> None:
    before, after = round.before, round.after
    assert before and after
    say(f"Spread of the round: {before.standard_deviation:.2f} to {after.standard_deviation:.2f}")
    say(f"Breaking par: {percent(before.under_par)} to {percent(after.under_par)}")


def _other_tees(other: TeeDifference) -> str:
    if other.change is None:
        return f"Only one of the courses has {other.tee} tees."
    return f"From the {other.tee} tees, {_how(other)}. To see how, add --tee {other.tee}."


def _other_golfer(other: GolferDifference) -> str:
    if other.change is None:
        return f"Only one of the courses has the golfer {other.golfer}."
    return f"For {other.golfer}, {_how(other)}. To see how, add --golfer {other.golfer}."


def _how(other: TeeDifference | GolferDifference) -> str:
    if not other.holes:
        return "the holes' scores go together differently"
    holes = named_holes(other.holes)
    return f"play differs on {holes}, and the round changes by {signed(other.change)}"


def _cells(difference: Difference) -> list[str]:
    sides: list[Headline | None] = [difference.before, difference.after]
    pars = dict.fromkeys(str(side.par) for side in sides if side)
    means = [f"{side.mean:.2f}" if side else "-" for side in sides]
    return [" to ".join(pars), *means, signed(difference.change)]
