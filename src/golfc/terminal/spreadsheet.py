"""An analysis as CSV: a row for each hole, each nine and the round."""

import csv
import io

from golfc.analysis.result import Analysis, Figures
from golfc.describe.text import plain

_FACTS = ("name", "par", "index", "derived_index", "yards", "metres")
_FIGURES = ("mean", "standard_deviation", "percent_over_par", "under_par")


def analysis_csv(analysis: Analysis, *, totals: bool) -> str:
    parts: list[tuple[object, Figures]] = [(h.number, h) for h in analysis.holes]
    if totals:
        parts += [*(("nine", nine) for nine in analysis.nines), ("round", analysis.round)]
    impacts: dict[str, dict[object, float | None]] = {
        f"{impact.kind}_{impact.name}": {"round": impact.change}
        | {h.number: h.change for h in impact.holes}
        for impact in analysis.impact or ()
    }
    hazards = list(dict.fromkeys(name for h in analysis.holes for name in h.hazards))
    scores = sorted({score for _, figures in parts for score in figures.distribution})
    heads = ["hole", *_FACTS, *_FIGURES, *(["casual_mean"] if analysis.round.casual else [])]
    heads += [*(f"percentile_{share}" for share in analysis.round.percentiles), *impacts]
    heads += [*(f"bites_{name}" for name in hazards), *(f"chance_of_{score}" for score in scores)]

    text = io.StringIO()
    writer = csv.DictWriter(text, heads, lineterminator="\n")
    writer.writeheader()
    for label, figures in parts:
        row = {"hole": label, **{key: getattr(figures, key, None) for key in _FACTS + _FIGURES}}
        if casual := getattr(figures, "casual", None):
            row["casual_mean"] = casual.mean
        row |= {f"percentile_{share}": score for share, score in figures.percentiles.items()}
        row |= {head: changes.get(label) for head, changes in impacts.items()}
        row |= {f"bites_{name}": p for name, p in getattr(figures, "hazards", {}).items()}
        row |= {f"chance_of_{score}": p for score, p in figures.distribution.items()}
        writer.writerow({key: _as_text(v) if isinstance(v, str) else v for key, v in row.items()})
    return text.getvalue()


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = plain(text)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
