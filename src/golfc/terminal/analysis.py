"""An analysis as tables and a histogram."""

from collections.abc import Sequence

from golfc.analysis.overview import make_up, total_length
from golfc.analysis.result import Analysis, Casual, Figures, HoleAnalysis
from golfc.describe.numbers import one_in, percent
from golfc.describe.text import plain, shortened
from golfc.english import counted
from golfc.scoring.words import score_term, to_par
from golfc.terminal.tables import bar, show_heading, show_sentence, show_table, show_title
from golfc.terminal.text import say

_MAKE_UP = ("Eagle+", "Birdie", "Par", "Bogey", "Double", "Worse")
_HISTOGRAM_ROWS = 30
_BAR = 40
# On a board there is no worst score, so those past this chance are shown as one.
_THIN_TAIL = 1e-5


def show_analysis(analysis: Analysis, *, metric: bool) -> None:
    show_title(analysis.course, analysis.game, analysis.tee, counted(len(analysis.holes), "hole"))
    _show_holes(analysis, metric)
    show_heading("How each hole scores")
    rows = [
        [hole.number, *(percent(p) if p else "-" for p in make_up(hole).values()), _range(hole)]
        for hole in analysis.holes
    ]
    show_table(["Hole", *_MAKE_UP, "Scores"], rows)
    _show_hazards(analysis.holes)
    show_heading("The round")
    _show_histogram(analysis.round)
    say()
    _show_facts(analysis.round, analysis.round.casual)
    say(f"Standard scratch score: {analysis.round.standard_scratch_score:.1f}")


def show_in_full(analysis: Analysis) -> None:
    for hole in analysis.holes:
        show_hole(hole)
    for nine in analysis.nines:
        show_heading(f"{nine.name}: par {nine.par}")
        _show_scores(nine)
    show_heading(f"The round: par {analysis.round.par}")
    _show_scores(analysis.round, analysis.round.casual)


def show_hole(hole: HoleAnalysis, tee: str | None = None, *, first: bool = False) -> None:
    name = f" {hole.name}" if hole.name else ""
    length = f", {hole.yards} yards ({hole.metres} m)" if hole.yards is not None else ""
    facts = f"par {hole.par}{length}, stroke index {hole.index}" + (f", {tee} tees" if tee else "")
    show_heading(f"Hole {hole.number}{name}: {facts}", first=first)
    _show_scores(hole, hole.casual)
    for hazard, chance in hole.hazards.items():
        say(plain(f"Hazard {hazard}: ") + (f"bites {_chance(chance)}" if chance else "never bites"))


def show_breaking(chances: dict[int, float]) -> None:
    for score, chance in chances.items():
        say(f"Breaking {score} ({score - 1} or better): {_chance(chance)}")


def _chance(chance: float) -> str:
    if chance >= 0.995:
        return percent(chance)
    return f"{percent(chance)}, {one_in(chance)}" if chance else "never"


def _show_holes(analysis: Analysis, metric: bool) -> None:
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
    show_table(heads, rows, left=(0, 1), bold=(*totals, len(rows) - 1), fold=1)
    if restated:
        say("Index is the card's. Plays as is the stroke index that the averages give.")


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


def _show_histogram(figures: Figures) -> None:
    """The scores that come up often enough to draw, in bands if there are many."""
    tallest = max(figures.distribution.values())
    seen = [score for score, chance in figures.distribution.items() if chance >= tallest / 100]
    step = -(-(seen[-1] - seen[0] + 1) // _HISTOGRAM_ROWS)
    bands = [range(low, low + step) for low in range(seen[0], seen[-1] + 1, step)]
    chances = [sum(figures.distribution.get(score, 0) for score in band) for band in bands]
    rows = [
        [
            f"{band[0]}-{band[-1]}" if step > 1 else band[0],
            percent(chance),
            bar(chance / max(chances), _BAR) + (" par" if figures.par in band else ""),
        ]
        for band, chance in zip(bands, chances, strict=True)
    ]
    show_table(["Score", "Chance", ""], rows, left=(2,))


def _show_scores(figures: Figures, casual: Casual | None = None) -> None:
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
    show_table(["Score", "", "", "Chance", "", "Or better", "Exactly"], rows, left=(1, 2, 4, 6))
    if figures.mean_exact:
        say(f"Exact average: {figures.mean_exact}")
    _show_facts(figures, casual)


def _show_facts(figures: Figures, casual: Casual | None) -> None:
    over = figures.percent_over_par
    say(
        f"Average {figures.mean:.2f}, {abs(over):.1f}% {'under' if over < 0 else 'over'} par; "
        f"spread (standard deviation) {figures.standard_deviation:.2f}"
    )
    shares = ", ".join(f"{score} ({share}%)" for share, score in figures.percentiles.items())
    show_sentence(f"Percentiles: {shares.replace(' (', ' or better (', 1)}")
    say(f"Breaking par ({figures.par - 1} or better): {_chance(figures.under_par)}")
    if casual and casual.mean is not None:
        say(f"A casual player averages {casual.mean:.2f}")
    if casual and casual.stuck:
        fate = "so has no average" if casual.mean is None else "and then picks up"
        show_sentence(
            f"A casual player can get stuck and never hole out ({percent(casual.stuck)}), {fate}"
        )
