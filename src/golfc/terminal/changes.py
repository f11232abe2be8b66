"""What a change does to a course: a rule's worth, and two courses side by side."""

from collections.abc import Sequence

from golfc.analysis.result import HoleImpact, Impact
from golfc.analysis.survey import Survey
from golfc.describe.numbers import percent
from golfc.describe.text import shortened
from golfc.design.comparison import CourseDifference, Difference, Headline, TeeDifference
from golfc.english import counted, listed, named_holes, spans
from golfc.terminal.tables import show_heading, show_sentence, show_table
from golfc.terminal.text import say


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
    say()
    for part, (before, after) in reversed(means.items()):
        change = signed(after - before)
        say(f"{part} averages {before:.2f} as written, and {after:.2f} as tried: {change}.")
    for rule in tried.course.house_rules:
        needs = [*(f"`hazards {h}`" for h in rule.hazards), *(f"`green {g}`" for g in rule.greens)]
        if needs and rule not in written.course.house_rules:
            where = " or ".join(needs)
            show_sentence(f"The rule {rule.name} may act only on holes that say {where}.")


def show_impacts(impacts: Sequence[Impact], hole_shown: int | None) -> None:
    if not impacts:
        say(f"\nThis {'hole' if hole_shown else 'course'} has no house rules or hazards to weigh.")
    for impact in impacts:
        worth = impact.needed or f"{signed(impact.change)} strokes a round"
        show_heading(f"{impact.kind.capitalize()} {impact.name}: {worth}")
        alike: dict[tuple[str, ...], list[int]] = {}
        for hole in impact.holes:
            alike.setdefault(_effect(hole), []).append(hole.number)
        rows = [[_spans(numbers), *effect] for effect, numbers in alike.items()]
        heads = ["Holes", "Per hole", "Applies", "Makes possible", "Makes impossible"]
        show_table(heads, rows, left=(0, 3, 4), fold=0)
    if impacts:
        say("\nA change is the average with the rule or hazard, less the average without it.")
    if any(impact.kind == "terrain" for impact in impacts):
        say("A terrain is weighed against ordinary ground in its place.")


def _effect(hole: HoleImpact) -> tuple[str, ...]:
    applies = "" if hole.applies is None else percent(hole.applies)
    return signed(hole.change), applies, _spans(hole.makes_possible), _spans(hole.makes_impossible)


def _spans(numbers: Sequence[int]) -> str:
    return spans(numbers, comma=", ")


def show_comparison(comparison: CourseDifference) -> None:
    changed = [hole for hole in comparison.holes if hole.changed]
    tees = listed(dict.fromkeys(filter(None, (comparison.tee_before, comparison.tee_after))))
    where = f" from the {tees} tees" if tees else ""
    if not changed:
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
        before, after = comparison.round.before, comparison.round.after
        assert before and after
        spreads = (f"{side.standard_deviation:.2f}" for side in (before, after))
        say(f"Spread of the round: {' to '.join(spreads)}")
        say(f"Breaking par: {percent(before.under_par)} to {percent(after.under_par)}")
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


def _other_tees(other: TeeDifference) -> str:
    if other.change is None:
        return f"Only one of the courses has {other.tee} tees."
    return (
        f"From the {other.tee} tees, play differs on {named_holes(other.holes)}, and the round "
        f"changes by {signed(other.change)}. To see how, add --tee {other.tee}."
    )


def _cells(difference: Difference) -> list[str]:
    sides: list[Headline | None] = [difference.before, difference.after]
    pars = dict.fromkeys(str(side.par) for side in sides if side)
    means = [f"{side.mean:.2f}" if side else "-" for side in sides]
    return [" to ".join(pars), *means, signed(difference.change)]
