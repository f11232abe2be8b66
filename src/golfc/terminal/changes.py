"""What a change does to a course: a rule's worth, and two courses side by side."""

from collections.abc import Sequence

from golfc.analysis.result import HoleImpact, Impact
from golfc.design.comparison import Comparison, Difference, Side
from golfc.english import counted, named_holes, runs
from golfc.terminal.tables import percent, shortened, show_heading, show_table
from golfc.terminal.text import plain, say


def signed(change: float | None) -> str:
    """A change too small for three places is still shown to be one."""
    if change is None:
        return ""
    if abs(change) < 1e-9:
        return "0"
    if abs(change) < 0.00005:
        return "about 0"
    return f"{change:+.3f}" if abs(change) >= 0.0005 else f"{change:+.4f}"


def show_impacts(impacts: Sequence[Impact]) -> None:
    if not impacts:
        say("\nThis course has no house rules or hazards to weigh.")
    for impact in impacts:
        worth = impact.needed or f"{signed(impact.change)} strokes a round"
        show_heading(f"{impact.kind.capitalize()} {impact.name}: {worth}")
        alike: dict[tuple[str, ...], list[int]] = {}
        for hole in impact.holes:
            alike.setdefault(_effect(hole), []).append(hole.number)
        rows = [[_spans(numbers), *effect] for effect, numbers in alike.items()]
        heads = ["Holes", "Each", "Applies", "Makes possible", "Makes impossible"]
        show_table(heads, rows, left=(0, 3, 4))
    if any(impact.kind == "terrain" for impact in impacts):
        say("\nA terrain is weighed against ordinary ground in its place.")


def _effect(hole: HoleImpact) -> tuple[str, ...]:
    applies = "" if hole.applies is None else percent(hole.applies)
    return signed(hole.change), applies, _spans(hole.makes_possible), _spans(hole.makes_impossible)


def _spans(numbers: Sequence[int]) -> str:
    return ", ".join(f"{low}-{high}" if high > low else str(low) for low, high in runs(numbers))


def show_comparison(comparison: Comparison) -> None:
    changed = [hole for hole in comparison.holes if hole.changed]
    if not changed:
        say(f"They play the same: {counted(len(comparison.holes), 'hole')}, and no score differs.")
    else:
        rows = [
            [hole.number, shortened(hole.name or "", 20), *_cells(hole), ", ".join(hole.edits)]
            for hole in changed
        ]
        rows.append(["Round", "", *_cells(comparison.round), ""])
        heads = ["Hole", "Name", "Par", "Before", "After", "Change", "Edits"]
        show_table(heads, rows, left=(0, 1, 6), bold=[len(changed)])
        say()
        before, after = comparison.round.before, comparison.round.after
        assert before and after
        spreads = (f"{side.standard_deviation:.2f}" for side in (before, after))
        say(f"Spread of the round: {' to '.join(spreads)}")
        say(f"Breaking par: {percent(before.under_par)} to {percent(after.under_par)}")
        if same := [hole.number for hole in comparison.holes if not hole.changed]:
            say(f"No change in play on {named_holes(same)}.")
    idle: dict[str, list[int]] = {}
    for hole in comparison.holes:
        for edit in () if hole.changed else hole.edits:
            idle.setdefault(edit, []).append(hole.number)
    for edit, numbers in idle.items():
        say(plain(f"Edited to no effect on {named_holes(numbers)}: {edit}"))


def _cells(difference: Difference) -> list[str]:
    sides: list[Side | None] = [difference.before, difference.after]
    pars = dict.fromkeys(str(side.par) for side in sides if side)
    means = [f"{side.mean:.2f}" if side else "-" for side in sides]
    return [" to ".join(pars), *means, signed(difference.change)]
