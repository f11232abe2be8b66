"""Runs of figures, and the importer's one rule.

Every run that could be a course's pars, lengths or indexes is either used or named in the account.
Runs are looked for here in the table itself, so the rule holds whatever a layout's reader missed.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from golfc.importing import cells
from golfc.importing.account import Account
from golfc.importing.labels import FACTS, names_a_nine, split_words
from golfc.importing.series import RUN, USUAL, HoleCell, Panel, Series
from golfc.importing.table import CardTable

_FIGURE = re.compile(r"(?<![\d.])\d{1,4}(?!\.?\d)")
# How many rows may part two figures of a run that goes down the page.
_GAP = 12


class _Figure(NamedTuple):
    value: int
    row: int
    column: int
    nth: int


def name_the_rest(tables: list[CardTable], account: Account) -> None:
    for table in tables:
        for series, _ in _runs(table, account.spots):
            account.leave(series, "was not read")


def loose_panels(table: CardTable, panels: list[Panel]) -> Iterator[Panel]:
    """Runs outside the panels that can still be used: labelled ones, and those beside pars."""
    read = {spot for panel in panels for series in panel.series for spot in series.spots}
    found = sorted(_runs(table, read), key=lambda run: run[1])
    own = {row for _, rows in found for row in rows}
    others = [row for row, line in enumerate(table.rows) if any(line) and row not in own]
    for (_, count), group in groupby(found, lambda r: (bisect(others, r[1][0]), len(r[0].cells))):
        runs = [run for run in group if run[0].label.kind != "ignore"]
        if not any(series.could_be() == "par" for series, _ in runs):
            runs = [run for run in runs if run[0].label.is_known]
        rows = sorted({row for _, rows in runs for row in rows})
        # A list under a table is of that table's holes.
        above = [p.holes for p in panels if rows and p.rows[-1] < rows[0] and len(p.holes) == count]
        if len(runs) == 2 and count == 9 and names_a_nine(split_words(runs[1][0].label.text)):
            first = runs[0][0].extend(runs[1][0], 9)
            runs, count = [(replace(first, label=replace(first.label, tee="")), rows)], 18
            above = []
        if runs and (above or count % 9 == 0 or not panels):
            panel = Panel(list(range(1, count + 1)), [series for series, _ in runs], rows)
            yield panel.shifted(above[-1][0] - 1 if above and len(runs) == 1 else 0)


def _runs(table: CardTable, read: Collection[object]) -> Iterator[tuple[Series, list[int]]]:
    """Each run along a row, down a column or within a cell that is not yet read, and its rows."""
    across: dict[int, list[_Figure]] = defaultdict(list)
    down: dict[tuple[int, int], list[list[_Figure]]] = defaultdict(list)
    for row, line in enumerate(table.rows):
        name = table.row_name(row)
        for column, text in enumerate(line):
            if text and (name, column) not in read:
                # `1 385` is more likely a hole and its length than a total.
                whole = () if " " in text else cells.numbers(text)[:1]
                values = whole or map(int, _FIGURE.findall(text))
                figures = [_Figure(value, row, column, nth) for nth, value in enumerate(values)]
                across[row] += [f for f in figures if (name, column, f.nth) not in read]
    for row, figures in across.items():
        said = re.split(r"\d", " ".join(table.rows[row]))[0].strip(" *-:=[(")
        for run in _stretches(figures):
            # A list within one cell may be labelled at the top of its column.
            over = table.label(table.cell(0, run[0].column) if run[-1].nth else "")
            label = table.label(f"{said} {over.text}" if over.kind in FACTS and row else said)
            if (series := _series(table, run, Series(label, [table.row_name(row)]))).could_be():
                figures = figures[: figures.index(run[0])] + figures[figures.index(run[-1]) + 1 :]
                yield series, [row]
        for figure in figures:
            lines = down[figure.column, figure.nth]
            if not lines or row - lines[-1][-1].row > _GAP:
                lines.append([])
            lines[-1].append(figure)
    for (column, _), lines in down.items():
        for run in (run for figures in lines for run in _stretches(figures)):
            row = run[0].row
            text = "" if " " in table.cell(row, column) else table.cell(row - 1, column)
            place = f"{table.column_name(column)} from {table.row_name(row)}"
            series = _series(table, run, Series(table.label(text), [place]))
            if series.could_be() and series.varies():
                yield series, [figure.row for figure in run]


def _stretches(figures: list[_Figure]) -> Iterator[list[_Figure]]:
    """The unbroken stretches of figures of one size, passing over totals."""
    kept: list[_Figure] = []
    for figure in figures:
        totals = [sum(f.value for f in kept[-count:]) for count in (9, 18) if len(kept) >= count]
        if figure.value not in totals:
            kept.append(figure)
    taken: set[_Figure] = set()
    for usual in USUAL.values():
        fits = {f: f.value in usual and f not in taken for f in kept}
        for fitting, group in groupby(kept, fits.get):
            if fitting and len(run := list(group)) >= RUN:
                taken.update(run)
                yield run


def _series(table: CardTable, run: list[_Figure], series: Series) -> Series:
    for hole, (value, row, column, nth) in enumerate(run, 1):
        series.cells[hole] = HoleCell(str(value), table.row_name(row))
        series.spots.add((table.row_name(row), column, nth))
    return series
