"""Layouts: tries each on a file's tables, and gives the panels found, each under its captions."""

from dataclasses import replace
from itertools import chain, groupby

from golfc.importing import cells, formats
from golfc.importing.account import Account
from golfc.importing.across import panels_across, panels_wide
from golfc.importing.described import panels_described
from golfc.importing.down import panels_bare, panels_down
from golfc.importing.export import export_tables, is_export
from golfc.importing.labels import Vocabulary, unit_in
from golfc.importing.mending import mend
from golfc.importing.page import page_table
from golfc.importing.runs import loose_panels
from golfc.importing.series import Panel
from golfc.importing.table import CardTable, table_of
from golfc.importing.text import readings
from golfc.importing.workbook import read_workbook

_Found = dict[CardTable, list[Panel]]


def read_panels(
    data: bytes, name: str, vocabulary: Vocabulary, account: Account
) -> tuple[list[CardTable], list[Panel]]:
    if formats.is_workbook(data, name):
        found = _of_tables(read_workbook(data, vocabulary, account))
    elif is_export(text := formats.decoded(data, name)):
        found = _of_tables(list(export_tables(text, vocabulary)))
    elif formats.is_page(text, name):
        found = _of_tables([page_table(text, vocabulary)])
    else:
        found = _of_text(text, vocabulary)
    for table, panels in found.items():
        panels += list(loose_panels(table, panels))
        _caption(table, panels)
        if table.numbered_from_zero:
            account.assume("The holes are numbered from 0, so each number was raised by one.")
        if table.sheet and any(table.rows) and not panels:
            account.leave(f'the sheet "{table.sheet}"', "no scorecard on it")
    return list(found), [panel for panels in found.values() for panel in panels]


def _of_text(text: str, vocabulary: Vocabulary) -> _Found:
    """The first reading that has a heading; failing that, described holes, or else bare pars."""
    found: _Found = {}
    for rows in readings(text, vocabulary):
        table = table_of(rows, vocabulary)
        found[table] = _headed(table)
        if any(panel.heading for panel in found[table]):
            return {table: found[table]}
    tried = chain(found.items(), ((table, _bare(table)) for table in found))
    return next(({table: panels} for table, panels in tried if panels), {next(iter(found)): []})


def _of_tables(tables: list[CardTable]) -> _Found:
    found = {table: _headed(table) for table in tables}
    filled = [table for table in tables if any(table.rows)]
    # Text pasted into a spreadsheet often lands in one column.
    if len(filled) == 1 and max(map(len, filled[0].rows)) == 1:
        return _of_text("\n".join("".join(line) for line in filled[0].rows), filled[0].label)
    return found if any(found.values()) else {table: _bare(table) for table in tables}


def _headed(table: CardTable) -> list[Panel]:
    """Each layout is tried on the rows that those before it left."""
    mend(table)
    found: list[Panel] = []
    numbered: list[Panel] = []
    for layout in (panels_wide, panels_across, panels_down, panels_described):
        panels = layout(table)
        if any(panel.has_facts() for panel in panels):
            found += panels
            table = _without(table, panels)
        elif panels and panels[0].numbered_by and len(panels[0].holes) > 2:
            # Numbered holes with only scores beside them make a card that lacks its pars.
            numbered = numbered or [p for p in panels if any(s.values() for s in p.series)]
    return found or numbered


def _bare(table: CardTable) -> list[Panel]:
    """A few stray numbers could be anything, so they must look like a card's."""
    panels = panels_bare(table)
    if any(s.is_fact() or s.like_pars() for p in panels if len(p.holes) > 2 for s in p.series):
        return panels
    return list(loose_panels(table, []))


def _without(table: CardTable, panels: list[Panel]) -> CardTable:
    read = {row for panel in panels for row in (*panel.heading, *panel.rows)}
    return replace(table, rows=[[] if at in read else line for at, line in enumerate(table.rows)])


def _caption(table: CardTable, panels: list[Panel]) -> None:
    """Puts the panels in order, and gives each the rows of words since the one above it."""
    rows = _without(table, panels).rows
    unit, start = unit_in(map(_words_of, rows)), 0
    panels.sort(key=lambda panel: panel.rows[0])
    for top, level in groupby(panels, lambda panel: panel.rows[0]):
        # A row as wide as the first, and just over it, labels its columns.
        is_heading = top and len(rows[top - 1]) == len(table.rows[top]) > 2 and all(rows[top - 1])
        between = (at for at in range(start, top - bool(is_heading)) if at not in table.menus)
        above = [rows[at] for at in between if _words_of(rows[at])]
        for panel in level:
            panel.captions = [_words_of(line[panel.columns]) or _words_of(line) for line in above]
            panel.sheet, panel.unit, start = table.sheet, unit, max(start, panel.rows[-1])


def _words_of(line: list[str]) -> str:
    filled = list(dict.fromkeys(filter(None, line)))
    figures = sum(cells.number(cell) is not None for cell in line)
    if not filled or figures > 2 or not cells.is_words(filled[0]):
        return ""
    # A sentence in a CSV file has been split at its commas.
    said = "".join(f", {cell}" if cell[0].islower() else f" {cell}" for cell in filled)
    return "" if figures and cells.stretch(filled[0]) else said.lstrip(", ")
