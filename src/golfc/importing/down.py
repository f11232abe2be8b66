"""Holes down the page, a row for each hole or for each tee and hole; and cards with no heading."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from golfc.importing import cells
from golfc.importing.labels import FACTS, CardLabel, Vocabulary
from golfc.importing.roles import LONGEST
from golfc.importing.series import Panel, Series, captions_in, keys_of, lacks_its_number
from golfc.importing.table import CardTable

# How many rows are enough to judge a column by.
_SAMPLE = 2_000
_Labels = dict[int, CardLabel]


def panels_down(table: CardTable) -> list[Panel]:
    headings = [row for row, line in enumerate(table.rows) if _is_heading(line, table.label)]
    # Of a heading two rows deep, the lower row finds the upper.
    headings = [row for row, below in pairwise([*headings, -1]) if below != row + 1]
    panels: list[Panel] = []
    captions_from = 0
    for heading, end in pairwise([*headings, len(table.rows)]):
        labels, top, bottom = _labels(table, heading)
        rows = [row for row in range(bottom + 1, end) if table.rows[row]]
        captions = captions_in(table, range(captions_from, top))
        for columns in _side_by_side(labels):
            found, last = _read_columns(table, rows, columns)
            if found:
                found[0].captions = captions + found[0].captions
                captions, captions_from = [], last + 1
            panels += found
    return panels


def _is_heading(line: list[str], vocabulary: Vocabulary) -> bool:
    filled = [text for text in line if text]
    labels = [
        vocabulary(text) for text in filled if not cells.hole(text) and not cells.number(text)
    ]
    kinds = {label.kind for label in labels if len(label.text) < 30}
    if {"hole", "par"} <= kinds:
        return True
    if len(labels) * 2 <= len(filled):
        return False
    if len(filled) == 1:
        return "par" in kinds and not labels[0].tee and not any(map(str.isdigit, filled[0]))
    if any(text.isdigit() and len(text) < 3 for text in filled):
        return False
    return bool(kinds & {"hole", "number", "par"})


def _labels(table: CardTable, row: int) -> tuple[_Labels, int, int]:
    """The label of each column, and the first and last rows of the heading."""
    line = table.rows[row]
    above = table.rows[row - 1] if row else []
    below = table.rows[row + 1] if row + 1 < len(table.rows) else []
    top = bottom = row
    if _qualifies(below, line, table.label) and not any(map(cells.hole, below)):
        line, bottom = _stacked(line, below, table.label), row + 1
    elif _qualifies(above, line, table.label):
        line, top = _stacked(above, line, table.label), row - 1
    width = max(map(len, [line, *table.rows[row : row + 20]]))
    texts = line + [""] * (width - len(line))
    return {column: table.label(text) for column, text in enumerate(texts)}, top, bottom


def _qualifies(other: list[str], heading: list[str], vocabulary: Vocabulary) -> bool:
    """Whether a row next to the heading is more of it, such as tees over `Yards, Par, SI`."""
    said = [vocabulary(text) for text in other if text]
    if not any(other[1:]) or any(cells.number(label.text) for label in said):
        return False
    known = sum(label.names_a_tee or label.kind in (*FACTS, "hole") for label in said)
    facts = [text for text in heading if vocabulary(text).kind in FACTS]
    repeats = len(facts) > len(set(facts)) and len(said) > 1 and not other[0]
    return known * 2 >= len(said) + bool(other[0]) or repeats


def _stacked(upper: list[str], lower: list[str], vocabulary: Vocabulary) -> list[str]:
    """Joins two rows of labels. A merged cell above is written once, and spans to the right."""
    joined, spanning = [], ""
    spanned: set[str] = set()
    for column in range(max(len(upper), len(lower))):
        over, under = (line[column] if column < len(line) else "" for line in (upper, lower))
        kinds = {vocabulary(spanning).kind, vocabulary(under).kind}
        if over or not under or under in spanned or "hole" in kinds or kinds <= {*FACTS}:
            spanning, spanned = over, set()
        spanned.add(under)
        joined.append(" ".join(dict.fromkeys(filter(None, (spanning, under)))))
        if not under:
            spanning = ""
    return joined


def _side_by_side(labels: _Labels) -> list[_Labels]:
    """Splits the columns where the heading starts again, for a second nine beside the first."""
    starts = [column for column, label in labels.items() if label.kind == "hole"]
    if len(starts) < 2:
        starts = [column for column, label in labels.items() if label.kind == "number"]
    starts = [column for column in starts if labels[column].text == labels[starts[0]].text]
    # Columns before the first hole column may come again before the second.
    lead = 0
    while (
        starts[1:]
        and lead < starts[0]
        and labels[starts[0] - lead - 1] == labels[starts[1] - lead - 1]
    ):
        lead += 1
    edges = [0, *(column - lead for column in starts[1:]), len(labels)]
    return [{column: labels[column] for column in range(a, b)} for a, b in pairwise(edges)]


def _read_columns(table: CardTable, rows: list[int], labels: _Labels) -> tuple[list[Panel], int]:
    """A panel for each course, tee and time round that the rows hold, and the last row used."""
    hole_column = _hole_column(table, rows, labels)
    labels = _with_keys(table, rows, labels, hole_column)
    keys = {c: label for c, label in labels.items() if label.kind in ("course", "tee", "gender")}
    panels: dict[tuple[str, str, int], Panel] = {}
    seen: Counter[tuple[str, str, int]] = Counter()
    said = dict.fromkeys(keys, "")
    panel: Panel | None = None
    last = rows[0] - 1 if rows else 0
    for row in rows:
        line = {column: table.cell(row, column) for column in labels}
        # A row says that it is a total in its first cell or its hole's. `Back` under `Tee` is none.
        openers = [text for column, text in line.items() if text and column not in keys][:1]
        openers += [] if hole_column is None else [line[hole_column]]
        stretch = next(filter(None, map(cells.stretch, openers)), None)
        number = _hole_in(line, hole_column, labels)
        if number is None and panel and _is_another_tee(line, hole_column, said):
            number = panel.holes[-1]
        if stretch and (hole_column is None or number is None):
            if panel:
                for one, text in zip(panel.series, line.values(), strict=True):
                    one.put_total(stretch, text, panel.holes[-1])
        elif number is not None:
            # A course or tee is often named only on the first of its rows.
            said = {column: line[column] or said[column] for column in keys}
            course, tee = keys_of([(keys[c], text) for c, text in said.items()], table.label)
            seen[course, tee, number] += 1
            key = (course, tee, seen[course, tee, number] if number else 1)
            if key not in panels:
                series = [Series(label, [table.column_name(c)]) for c, label in labels.items()]
                captions = captions_in(table, range(last + 1, row))
                panels[key] = Panel([], series, captions, course, tee, table.sheet)
            panel, last = panels[key], row
            panel.holes.append(number or len(panel.holes) + 1)
            for one, text in zip(panel.series, line.values(), strict=True):
                one.put(panel.holes[-1], text, table.row_name(row))
        elif panel and row == last + 1 and _is_unnumbered(line, hole_column, labels):
            panel.unnumbered.append(table.row_name(row))
    if hole_column is not None:
        for panel in panels.values():
            panel.numbered_by = panel.series.pop(list(labels).index(hole_column))
    return list(panels.values()), last


def _is_another_tee(line: dict[int, str], hole_column: int | None, said: dict[int, str]) -> bool:
    """A hole's number may be written once, in a cell merged down beside its tees."""
    if hole_column is None or line[hole_column]:
        return False
    names = [text for column, before in said.items() if (text := line[column]) not in ("", before)]
    figures = [number for text in line.values() if (number := cells.number(text))]
    is_total = any(cells.stretch(name) == "total" for name in names)
    return bool(names and figures) and not is_total and max(figures) <= LONGEST


def _is_unnumbered(line: dict[int, str], hole_column: int | None, labels: _Labels) -> bool:
    pars = (line[column] for column, label in labels.items() if label.kind == "par")
    return hole_column is not None and any(lacks_its_number(line[hole_column], par) for par in pars)


def _hole_in(line: dict[int, str], hole_column: int | None, labels: _Labels) -> int | None:
    """The row's hole, or 0 for the next one where holes have no numbers, or None."""
    if hole_column is not None:
        found = cells.hole(line[hole_column])
        alone = sum(map(bool, line.values())) == 1
        return found[0] if found and not (found[1] and alone) else None
    facts = [c for c, label in labels.items() if label.kind in FACTS] or list(labels)
    return 0 if any(cells.number(line[column]) for column in facts) else None


def _hole_column(table: CardTable, rows: list[int], labels: _Labels) -> int | None:
    def fits(column: int) -> bool:
        texts = [table.cell(row, column) for row in rows[:_SAMPLE]]
        holes = [found[0] for text in texts if (found := cells.hole(text))]
        if labels[column].kind == "hole":
            return len(holes) > sum(map(bool, texts)) / 4
        counted = len(holes) > 2 and holes[0] in (1, 10) and texts[0] != "0"
        return counted and all(b - a in (0, 1) or b == 1 for a, b in pairwise(holes))

    order = ("hole", "number", "unknown")
    ranked = (c for kind in order for c, label in labels.items() if label.kind == kind)
    return next(filter(fits, ranked), None)


def _with_keys(
    table: CardTable, rows: list[int], labels: _Labels, hole_column: int | None
) -> _Labels:
    """Settles by their cells which columns say whose row it is."""
    rows = rows[:_SAMPLE]
    holes: list[int | str] = list(rows)
    if hole_column is not None:
        numbered = [row for row in rows if cells.hole(table.cell(row, hole_column))]
        holes = [table.cell(row, hole_column) for row in numbered]
        # Where a hole's number is merged down beside its tees, most rows have none.
        merged = sum(not table.cell(row, hole_column) for row in rows) >= len(holes)
        rows = numbered
    once_each = hole_column is not None and len(set(holes)) == len(holes) and not merged
    labels = dict(labels)
    for column, label in labels.items():
        if label.kind in ("tee", "course") and not label.told:
            labels[column] = _unless_no_key(label, [table.cell(r, column) for r in rows], once_each)
    if len(set(holes)) == len(holes) or any(x.kind in ("tee", "course") for x in labels.values()):
        return labels
    for column, label in labels.items():
        texts = [table.cell(row, column) for row in rows]
        if label.kind in ("name", "unknown") and _tells_apart(texts, holes):
            if [cells.stretch(text) for text in texts] == ["out"] * 9 + ["in"] * 9:
                break
            return labels | {column: _as_key(label, texts, table.label)}
    return labels


def _unless_no_key(label: CardLabel, texts: list[str], once_each: bool) -> CardLabel:
    """`Tee` may head the lengths, and `Club` a tee's lengths or the clubs that were hit."""
    distinct = set(texts) - {""}
    varied = len(distinct) > max(len(texts) / 2, 1)
    if varied and all(map(cells.number, distinct)) and "id" not in label.tee_words:
        return replace(label, kind="length" if label.kind == "tee" else "unknown")
    return replace(label, kind="ignore") if varied or (once_each and len(distinct) > 1) else label


def _tells_apart(texts: list[str], holes: list[int | str]) -> bool:
    distinct = len(set(zip(texts, holes, strict=True))) == len(holes)
    return distinct and len(set(texts)) <= len(holes) / 3 and all(map(cells.is_words, texts))


def _as_key(label: CardLabel, texts: list[str], vocabulary: Vocabulary) -> CardLabel:
    holds_tees = any(vocabulary(text).names_a_tee for text in texts)
    return replace(label, kind="tee" if holds_tees else "course", tee="")


def panels_bare(table: CardTable) -> list[Panel]:
    figures = [sum(cells.number(text) is not None for text in line) for line in table.rows]
    rows = [row for row, count in enumerate(figures) if count]
    if not rows:
        return []
    labelled = any(
        table.label(table.cell(row, 0)).kind == "par" for row in rows if figures[row] > 2
    )
    if len(rows) > max(figures) and not labelled:
        # The words over the columns may be labels in a language that is not known.
        above = table.rows[rows[0] - 1] if rows[0] else []
        texts = above if len(above) == len(table.rows[rows[0]]) > 1 else [""] * table.width
        labels = {column: table.label(text) for column, text in enumerate(texts)}
        panels = _read_columns(table, rows, labels)[0]
    else:
        rows = [row for row in rows if figures[row] > 2]
        panels = _rows(table, rows)
    for panel in panels[:1]:
        panel.captions = captions_in(table, range(rows[0]))
    return panels


def _rows(table: CardTable, rows: list[int]) -> list[Panel]:
    panels: list[Panel] = []
    opening = previous = None
    for row in rows:
        series = _series(table, row)
        is_small = max(series.values().values(), default=0) <= 7
        shape = (series.label.text.lower(), is_small)
        # The card starts again, with its second nine, where its first row comes round again.
        if not panels or (shape == opening and (is_small or shape != previous)):
            panels.append(Panel([], [], sheet=table.sheet))
            opening = shape
        previous = shape
        panels[-1].series.append(series)
        panels[-1].holes = max(panels[-1].holes, list(series.cells), key=len)
    return [panel for panel in panels if panel.holes]


def _series(table: CardTable, row: int) -> Series:
    line, place = table.rows[row], table.row_name(row)
    first = next(at for at, text in enumerate(line) if cells.number(text) is not None)
    label = " ".join(filter(None, line[:first]))
    series = Series(table.label("" if cells.stretch(label) else label), [place])
    hole = largest = 0
    for text in line[first:]:
        value = cells.number(text) or 0
        if hole and hole % 9 == 0 and value > max(3 * largest, 18):
            series.put_total("total", text, hole)
        elif not cells.stretch(text) and (text or hole % 9):
            hole, largest = hole + 1, max(largest, value)
            series.put(hole, text, place)
    return series
