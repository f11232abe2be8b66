"""An analysis on a screen: the average first, then the holes, and every score if it is wanted."""

from collections.abc import Iterable, Sequence

from golfc.analysis.overview import make_up, total_length
from golfc.analysis.result import Advice, Analysis, Casual, Figures, HoleAnalysis
from golfc.describe.numbers import one_in, percent
from golfc.describe.text import shortened
from golfc.english import counted, listed
from golfc.scoring.words import score_term, to_par
from golfc.terminal.tables import bar, show_heading, show_sentence, show_table, show_title
from golfc.terminal.text import say, screen_width

_MAKE_UP = ("Eagle+", "Birdie", "Par", "Bogey", "Double", "Worse")
# With this many, all that is said of 18 holes stays within 45 lines.
_BRIEF_BANDS, _FULL_BANDS = 7, 30
# The longest bar, and the columns that the rest of its row can take.
_BAR, _BESIDE_BAR = 40, 21
# On a board there is no worst score, so those past this chance are shown as one.
_THIN_TAIL = 1e-5


def show_average(analysis: Analysis, *, one_hole: bool) -> None:
    if one_hole:
        _show_hole_facts(analysis.holes[0], analysis.tee, first=True)
    else:
        holes = counted(len(analysis.holes), "hole")
        golfer = f", as the golfer {analysis.golfer}" if analysis.golfer else ""
        show_title(analysis.course, analysis.game, analysis.tee, holes + golfer)
        _show_facts(analysis.round, analysis.round.casual)
        say(f"Standard scratch score: {analysis.round.standard_scratch_score:.1f}")
    for score, chance in (analysis.breaking or {}).items():
        show_sentence(f"Breaking {score} ({score - 1} or better): {_chance(chance)}")


def show_round(analysis: Analysis, on_tees: Sequence[str], *, metric: bool, full: bool) -> None:
    say()
    _show_holes(analysis, metric, full)
    for remark in on_tees if full else on_tees[:1]:
        show_sentence(remark)
    say()
    _show_histogram(analysis.round, _FULL_BANDS if full else _BRIEF_BANDS)


def show_advice(advice: Advice | None) -> None:
    if advice is None:
        return
    if advice.choices:
        show_heading("How to play")
    for choice in advice.choices:
        show_sentence(choice.text)
    if advice.counters:
        show_heading("What each counter is worth")
    for counter in advice.counters:
        show_sentence(counter.text)
    if left := advice.counters_left_out:
        show_sentence(f"`golfc analyze --full` adds {listed(left)}.", dim=True)
    if advice.skill:
        say()
        show_sentence(advice.skill.text)


def show_in_full(analysis: Analysis, on_hazards: Iterable[str]) -> None:
    show_heading("How each hole scores")
    rows = [
        [hole.number, *(percent(p) if p else "-" for p in make_up(hole).values()), _range(hole)]
        for hole in analysis.holes
    ]
    show_table(["Hole", *_MAKE_UP, "Scores"], rows)
    _show_hazards(analysis.holes)
    for remark in on_hazards:
        show_sentence(remark)
    for hole in analysis.holes:
        _show_hole_facts(hole, None)
        show_hole(hole)
    for nine in analysis.nines:
        show_heading(f"{nine.name}: par {nine.par}")
        _show_facts(nine, None)
        _show_scores(nine)
    show_heading(f"The round: par {analysis.round.par}")
    _show_facts(analysis.round, analysis.round.casual)
    _show_scores(analysis.round)


def show_hole(hole: HoleAnalysis, remarks: Iterable[str] = ()) -> None:
    _show_scores(hole)
    for hazard, chance in hole.hazards.items():
        show_sentence(
            f"Hazard {hazard}: " + (f"bites {_chance(chance)}" if chance else "never bites")
        )
    for remark in remarks:
        show_sentence(remark)


def _show_hole_facts(hole: HoleAnalysis, tee: str | None, *, first: bool = False) -> None:
    name = f" {hole.name}" if hole.name else ""
    length = f", {hole.yards} yards ({hole.metres} m)" if hole.yards is not None else ""
    facts = f"par {hole.par}{length}, stroke index {hole.index}" + (f", {tee} tees" if tee else "")
    show_heading(f"Hole {hole.number}{name}: {facts}", first=first)
    _show_facts(hole, hole.casual)


def _chance(chance: float) -> str:
    if chance >= 0.995:
        return percent(chance)
    return f"{percent(chance)}, {one_in(chance)}" if chance else "never"


def _show_holes(analysis: Analysis, metric: bool, full: bool) -> None:
    restated = any(hole.index != hole.derived_index for hole in analysis.holes)

    def row(
        label: object, holes: Sequence[HoleAnalysis], figures: Figures, casual: Casual | None
    ) -> list[object]:
        one = figures if isinstance(figures, HoleAnalysis) else None
        return [
            label,
            shortened(one.name or "", 20) if one else "",
            total_length(holes, "metres" if metric else "yards") or "",
            figures.par,
            one.index if one else "",
            one.derived_index if one and restated else "",
            f"{figures.mean:.2f}",
            f"{figures.standard_deviation:.2f}",
            f"{figures.percent_over_par:+.1f}%",
            "" if casual is None else "stuck" if casual.mean is None else f"{casual.mean:.2f}",
        ]

    rows, totals = [], []
    ends = {nine.holes[-1]: nine for nine in analysis.nines}
    for hole in analysis.holes:
        rows.append(row(hole.number, [hole], hole, hole.casual))
        if nine := ends.get(hole.number):
            totals.append(len(rows))
            holes = [analysis.holes[number - 1] for number in nine.holes]
            rows.append(row(nine.name if len(ends) == 2 else "Nine", holes, nine, None))
    rows.append(row("Total", analysis.holes, analysis.round, analysis.round.casual))
    heads = ["Hole", "Name", "Metres" if metric else "Yards", "Par", "Index", "Plays as"]
    heads += ["Average", "Spread", "Over par", "Casual"]
    # In brief, a narrow screen loses columns rather than gains lines.
    fold, spare = (1, ()) if full else (None, (8, 7, 1, 2, 5, 4))
    show_table(heads, rows, left=(0, 1), bold=(*totals, len(rows) - 1), fold=fold, spare=spare)
    if restated:
        show_sentence("Index is the card's. Plays as is the stroke index that the averages give.")


def _range(figures: Figures) -> str:
    """Only exact distributions have a worst score: on a board the tail goes on."""
    low, high = min(figures.distribution), max(figures.distribution)
    return "" if figures.distribution_exact is None else f"{low} to {high}"


def _show_hazards(holes: Sequence[HoleAnalysis]) -> None:
    names = list(dict.fromkeys(name for hole in holes for name in hole.hazards))
    if names:
        show_heading("How often each hazard bites")
        rows = [
            [hole.number, *(percent(hole.hazards[n]) if n in hole.hazards else "-" for n in names)]
            for hole in holes
            if hole.hazards
        ]
        show_table(["Hole", *names], rows)


def _show_histogram(figures: Figures, most: int) -> None:
    """The scores that come up often enough to draw, in bands if there are many."""
    tallest = max(figures.distribution.values())
    seen = [score for score, chance in figures.distribution.items() if chance >= tallest / 100]
    step = -(-(seen[-1] - seen[0] + 1) // most)
    bands = [range(low, low + step) for low in range(seen[0], seen[-1] + 1, step)]
    chances = [sum(figures.distribution.get(score, 0) for score in band) for band in bands]
    length = max(1, min(_BAR, screen_width() - _BESIDE_BAR))
    rows = [
        [
            f"{band[0]}-{band[-1]}" if step > 1 else band[0],
            percent(chance),
            bar(chance / max(chances), length) + (" par" if figures.par in band else ""),
        ]
        for band, chance in zip(bands, chances, strict=True)
    ]
    show_table(["Score", "Chance", ""], rows, left=(2,))


def _show_scores(figures: Figures) -> None:
    tallest, exact = max(figures.distribution.values()), figures.distribution_exact or {}
    rows, so_far = [], 0.0
    for score, chance in figures.distribution.items():
        if not exact and 1 - so_far < _THIN_TAIL:
            rest = sum(p for worse, p in figures.distribution.items() if worse >= score)
            rows.append([score, "or worse", "", percent(rest), one_in(rest), "", ""])
            break
        so_far += chance
        if isinstance(figures, HoleAnalysis):
            term = score_term(score, figures.par)
        else:
            term = to_par(score - figures.par)
        row = [score, term, bar(chance / tallest, 10), percent(chance), one_in(chance)]
        rows.append([*row, percent(so_far), exact.get(score, "")])
    say()
    heads = ["Score", "", "", "Chance", "", "Or better", "Exactly"]
    show_table(heads, rows, left=(1, 2, 4, 6), spare=(2,))
    if figures.mean_exact:
        say(f"Exact average: {figures.mean_exact}")


def _show_facts(figures: Figures, casual: Casual | None) -> None:
    over = figures.percent_over_par
    show_sentence(
        f"Average {figures.mean:.2f}, {abs(over):.1f}% {'under' if over < 0 else 'over'} par; "
        f"spread (standard deviation) {figures.standard_deviation:.2f}"
    )
    shares = ", ".join(f"{score} ({share}%)" for share, score in figures.percentiles.items())
    show_sentence(f"Percentiles: {shares.replace(' (', ' or better (', 1)}")
    show_sentence(f"Breaking par ({figures.par - 1} or better): {_chance(figures.under_par)}")
    if casual and casual.mean is not None:
        say(f"A casual player averages {casual.mean:.2f}")
    if casual and casual.stuck:
        fate = "so has no average" if casual.mean is None else "and then picks up"
        show_sentence(
            f"A casual player can get stuck and never hole out ({percent(casual.stuck)}), {fate}"
        )
