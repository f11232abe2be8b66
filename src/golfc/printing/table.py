"""The scorecard's table: rows with a cell for each hole, cut into bands that fit across a page."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

# A few holes over eighteen squeeze into one band, rather than trail in a second.
_MOST_ACROSS = 21

# How a row is drawn. `score` and `tally` rows are written in, and `name` rows hold words.
Kind = Literal["hole", "name", "tee", "par", "plain", "aside", "score", "tally"]


@dataclass(frozen=True)
class Cell:
    text: str = ""
    # A second, smaller line.
    detail: str = ""
    # Handicap strokes received, or given back if negative.
    dots: int = 0
    # A score less its par, which decides whether it is circled or boxed.
    to_par: int = 0
    # Places in the key of hazards.
    symbols: tuple[int, ...] = ()


@dataclass
class Row:
    kind: Kind
    label: str
    cells: Sequence[Cell]
    detail: str = ""
    colour: str | None = None
    # What each hole adds to Out, In and Total. A total that lacks a hole is left blank.
    amounts: Sequence[float | None] = ()
    # Under Handicap and Net: a text for each, or one across both.
    ends: Sequence[str] = field(default=("", ""))
    # A label that the player is meant to write over.
    faint: bool = False

    def total(self, holes: range) -> str:
        amounts = [a for a in self.amounts[holes.start : holes.stop] if a is not None]
        return figure(sum(amounts)) if len(amounts) == len(holes) else ""


def figure(amount: float | None) -> str:
    if isinstance(amount, float):
        return f"{amount:.1f}"
    return "" if amount is None else str(amount).replace("-", "−")


def bands_of(rows: Sequence[Row], holes: int, *, nines: bool) -> list[dict[str, Any]]:
    """Eighteen holes to a band, or nine. The last band carries Total, Handicap and Net."""
    across = 9 if nines else holes if holes <= _MOST_ACROSS else 18
    return [
        _band(rows, range(first, min(first + across, holes)), holes)
        for first in range(0, holes, across)
    ]


def _band(rows: Sequence[Row], band: range, holes: int) -> dict[str, Any]:
    columns: list[int | tuple[str, range]] = []
    for first in band[::9]:
        nine = range(first, min(first + 9, band.stop))
        columns += nine
        if holes > 9 and len(nine) > 1:
            columns.append((_nine_name(nine, holes), nine))
    last = band.stop == holes
    if last:
        columns.append(("Total", range(holes)))

    def cell(row: Row, column: int | tuple[str, range]) -> Cell:
        if isinstance(column, int):
            return row.cells[column]
        return Cell(column[0] if row.kind == "hole" else row.total(column[1]))

    return {
        "first": band.start + 1,
        "last": band.stop,
        "totals": [not isinstance(column, int) for column in columns],
        "ends": last,
        "rows": [
            {
                "kind": row.kind,
                "label": row.label,
                "detail": row.detail,
                "colour": row.colour,
                "faint": row.faint,
                "cells": [vars(cell(row, column)) for column in columns],
                "ends": row.ends if last else (),
            }
            for row in rows
        ],
    }


def _nine_name(nine: range, holes: int) -> str:
    if holes <= _MOST_ACROSS and nine.start < 18:
        return "In" if nine.start else "Out"
    return f"{nine.start + 1}–{nine.stop}"
