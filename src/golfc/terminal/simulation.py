"""A simulation beside the analysis."""

from math import ceil, log10

from golfc.analysis.survey import Survey
from golfc.english import counted
from golfc.odds.data import Simulation
from golfc.odds.intervals import is_beyond_chance
from golfc.terminal.tables import show_heading, show_sentence, show_table, show_title


def show_simulation(survey: Survey, found: Simulation) -> None:
    course, tee = survey.course, found.tee
    player = f" of {'casual' if found.casual else 'best'} play" if survey.has_choices else ""
    golfer = f" by {found.golfer}" if found.golfer else ""
    played = f"{counted(found.rounds, 'round')}{player}{golfer}, seed {found.seed}"
    show_title(course.title, course.games[0].name, tee, played)
    places, expected = _places(found.standard_error), found.expected_mean
    exact = "Calculated" if found.expected_mean_exact is None else "Exact"
    rows = [
        [h.number, survey.par(h.number, tee), *_compared(h.mean, h.expected_mean, places)]
        for h in found.holes
    ]
    rows.append(["Round", survey.total_par(tee), *_compared(found.mean, expected, places)])
    show_table(["Hole", "Par", "Simulated", exact, "Difference"], rows, bold=[len(rows) - 1])
    show_heading("The round")
    _show_round(found, expected, exact, places)


def _show_round(found: Simulation, expected: float, exact: str, places: int) -> None:
    if found.mean_interval is None:
        show_sentence(
            f"One round scored {found.mean:.0f}, and the average is {expected:.{places}f}."
        )
        show_sentence("An interval takes two rounds or more.")
        return
    low, high = found.mean_interval
    show_sentence(
        f"Simulated average {found.mean:.{places}f}, 95% interval {low:.{places}f} to "
        f"{high:.{places}f} (standard error {found.standard_error:.{places}f})"
    )
    show_sentence(f"{exact} average {expected:.{places}f}: {_verdict(found, low, high)}")
    show_sentence(
        f"Best round {min(found.counts)}, worst {max(found.counts)}; "
        f"spread (standard deviation) {found.standard_deviation:.2f}"
    )


def _verdict(found: Simulation, low: float, high: float) -> str:
    if low - 1e-9 <= found.expected_mean <= high + 1e-9:
        return "inside the interval"
    if (off := found.standard_errors_off) is None:
        return "every round scored the same, so it would take more --rounds to compare them"
    if not is_beyond_chance(off, found.rounds):
        return "outside the interval, as for 1 seed in 20"
    return (
        f"{off:,.0f} standard errors away, which is too far to be chance. Either these rounds "
        "missed a rare score that counts for much, which more --rounds would find, or this is a "
        "fault in golfc: if it stays, please report it."
    )


def _places(standard_error: float | None) -> int:
    """Enough to show two figures of the standard error."""
    return max(2, 1 + ceil(-log10(standard_error))) if standard_error else 2


def _compared(found: float, expected: float, places: int) -> list[str]:
    return [f"{found:.{places}f}", f"{expected:.{places}f}", f"{found - expected:+z.{places}f}"]
