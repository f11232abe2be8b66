"""Finds the holes on a card that has no heading, such as a line of pars and nothing else."""

from golfc.importing import cells
from golfc.importing.down import read_columns
from golfc.importing.labels import Vocabulary
from golfc.importing.parts import Part, Series, captions_in
from golfc.importing.table import Table


def parts_bare(table: Table, vocabulary: Vocabulary) -> list[Part]:
    figures = [sum(cells.number(text) is not None for text in line) for line in table.rows]
    rows = [row for row, count in enumerate(figures) if count]
    if not rows:
        return []
    labelled = any(vocabulary(table.cell(row, 0)).kind == "par" for row in rows if figures[row] > 2)
    if len(rows) > max(figures) and not labelled:
        # The words over the columns may be labels in a language that is not known.
        above = table.rows[rows[0] - 1] if rows[0] else []
        texts = above if len(above) == len(table.rows[rows[0]]) > 1 else [""] * table.width
        labels = {column: vocabulary(text) for column, text in enumerate(texts)}
        parts = read_columns(table, rows, labels, vocabulary)[0]
    else:
        rows = [row for row in rows if figures[row] > 2]
        parts = _rows(table, rows, vocabulary)
    for part in parts[:1]:
        part.captions = captions_in(table, range(rows[0]))
    return parts


def _rows(table: Table, rows: list[int], vocabulary: Vocabulary) -> list[Part]:
    parts: list[Part] = []
    opening = previous = None
    for row in rows:
        series = _series(table, row, vocabulary)
        is_small = max(series.values().values(), default=0) <= 7
        shape = (series.label.text.lower(), is_small)
        # The card starts again, with its second nine, where its first row comes round again.
        if not parts or (shape == opening and (is_small or shape != previous)):
            parts.append(Part([], [], sheet=table.sheet))
            opening = shape
        previous = shape
        parts[-1].series.append(series)
        parts[-1].holes = max(parts[-1].holes, list(series.cells), key=len)
    return [part for part in parts if part.holes]


def _series(table: Table, row: int, vocabulary: Vocabulary) -> Series:
    line, place = table.rows[row], table.row_name(row)
    first = next(at for at, text in enumerate(line) if cells.number(text) is not None)
    label = " ".join(filter(None, line[:first]))
    series = Series(vocabulary("" if cells.stretch(label) else label), [place])
    hole = largest = 0
    for text in line[first:]:
        value = cells.number(text) or 0
        if hole and hole % 9 == 0 and value > max(3 * largest, 18):
            series.put_total("total", text, hole)
        elif not cells.stretch(text) and (text or hole % 9):
            hole, largest = hole + 1, max(largest, value)
            series.put(hole, text, place)
    return series
