"""Holes down the page, a row for each hole or for each tee and hole; and cards with no heading."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from golfc.importing import cells
from golfc.importing.labels import FACTS, CardLabel, LabelKind, Vocabulary
from golfc.importing.series import LONGEST, HoleCell, Panel, Series, keys_of, lacks_its_number
from golfc.importing.table import CardTable

# How many rows are enough to judge a column by.
_SAMPLE = 2_000
_Labels = dict[int, CardLabel]


def panels_down(table: CardTable) -> list[Panel]:
    headings = [row for row, line in enumerate(table.rows) if _is_heading(line, table.label)]
    # Of a heading two rows deep, the lower row finds the upper.
    headings = [row for row, below in pairwise([*headings, -1]) if below != row + 1]
    panels: list[Panel] = []
    for heading, end in pairwise([*headings, len(table.rows)]):
        labels, top, bottom = _labels(table, heading)
        rows = [
            row
            for row in range(bottom + 1, end)
            if table.rows[row] and not _runs_across(table, row)
        ]
        for columns in _side_by_side(labels):
            for panel in _read_columns(table, rows, columns, range(top, bottom + 1)):
                panels.append(replace(panel, columns=slice(min(columns), max(columns) + 1)))
    return panels


def _runs_across(table: CardTable, row: int) -> bool:
    """Whether the row is a labelled line of pars, lengths or indexes, and so no hole's."""
    line = table.rows[row]
    return len(line) > 9 and table.label(line[0]).is_known and bool(_series(table, row).could_be())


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
    if (
        not any(other[1:])
        or other[0].startswith(("# ", "//"))
        or any(cells.number(label.text) for label in said)
    ):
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


def _read_columns(
    table: CardTable, rows: list[int], labels: _Labels, heading: range
) -> list[Panel]:
    """A panel for each course, tee and time round that the rows hold."""
    hole_column = _hole_column(table, rows, labels)
    labels = _with_keys(table, rows, labels, hole_column)
    said = {c: "" for c, label in labels.items() if label.kind in ("course", "tee", "gender")}
    panels: dict[tuple[str, str, int], Panel] = {}
    seen: Counter[tuple[str, str, int]] = Counter()
    panel: Panel | None = None
    unnumbered: list[HoleCell] = []
    for row in rows:
        line = {column: table.cell(row, column) for column in labels}
        own = line.get(-1 if hole_column is None else hole_column, "")
        # A row says that it is a total in its first cell or its hole's. `Back` under `Tee` is none.
        openers = [text for column, text in line.items() if text and column not in said][:1]
        stretch = next(filter(None, map(cells.stretch, [*openers, own])), None)
        number = _hole_in(line, hole_column, labels)
        is_blank = hole_column is not None and not own
        if panel and is_blank and _is_another_tee(line, said):
            number = panel.holes[-1]
        if stretch and not number:
            for one, text in zip(panel.series if panel else [], line.values(), strict=False):
                one.put_total(stretch, text, panel.holes[-1] if panel else 0)
        elif number is not None:
            # A course or tee is often named only on the first of its rows.
            said = {column: line[column] or before for column, before in said.items()}
            course, tee = keys_of([(labels[c], text) for c, text in said.items()], table.label)
            seen[course, tee, number] += 1
            key = (course, tee, seen[course, tee, number] if number else 1)
            if key not in panels:
                series = [Series(label, [table.column_name(c)]) for c, label in labels.items()]
                panels[key] = Panel([], series, [], heading, None, course, tee)
            panel = panels[key]
            panel.rows.append(row)
            panel.holes.append(number or len(panel.holes) + 1)
            panel.unnumbered, unnumbered = panel.unnumbered + unnumbered, []
            for one, column in zip(panel.series, labels, strict=True):
                one.put(panel.holes[-1], table, row, column)
        elif any(lacks_its_number(own, line[c]) for c, x in labels.items() if x.kind == "par"):
            lost = panel.unnumbered if panel and row == panel.rows[-1] + 1 else unnumbered
            lost.append(HoleCell(own, table.row_name(row)))
    if hole_column is not None:
        for panel in panels.values():
            panel.numbered_by = panel.series.pop(list(labels).index(hole_column))
    return list(panels.values())


def _is_another_tee(line: dict[int, str], said: dict[int, str]) -> bool:
    """A hole's number may be written once, in a cell merged down beside its tees."""
    names = [text for column, before in said.items() if (text := line[column]) not in ("", before)]
    figures = [number for text in line.values() if (number := cells.number(text))]
    is_total = any(cells.stretch(name) == "total" for name in names)
    return bool(names and figures) and not is_total and max(figures) <= LONGEST


def _hole_in(line: dict[int, str], hole_column: int | None, labels: _Labels) -> int | None:
    """The row's hole, or 0 for the next one where holes have no numbers, or None."""
    if hole_column is not None:
        found = cells.hole(line[hole_column])
        alone = sum(map(bool, line.values())) == 1
        return found[0] if found and not (found[1] and alone) else None
    facts = [c for c, label in labels.items() if label.kind in FACTS] or list(labels)
    return 0 if any(cells.number(line[column]) for column in facts) else None


def _hole_column(table: CardTable, rows: list[int], labels: _Labels) -> int | None:
    """The column so labelled. Failing that, one that counts to 9 or 18, as ids do not."""
    counting = []
    for column, label in labels.items():
        if label.kind in ("hole", "number", "unknown"):
            texts = [table.cell(row, column) for row in rows[:_SAMPLE]]
            holes = [found[0] for text in texts if (found := cells.hole(text))]
            if label.kind == "hole" and len(holes) > sum(map(bool, texts)) / 4:
                return column
            starts = len(set(holes)) > 2 and holes[0] in (1, 10) and texts[0] != "0"
            if starts and all(b - a in (0, 1) or b == 1 for a, b in pairwise(holes)):
                odd_end = max(holes) not in (9, 18)
                rank = (odd_end, label.kind != "number", 0 if odd_end else max(holes))
                counting.append((rank, column))
    return min(counting)[-1] if counting else None


def _with_keys(table: CardTable, rows: list[int], labels: _Labels, hole: int | None) -> _Labels:
    """Settles by their cells which columns say whose row it is."""
    rows = rows[:_SAMPLE]
    numbered = [row for row in rows if hole is None or cells.hole(table.cell(row, hole))]
    texts = {column: [table.cell(row, column) for row in numbered] for column in labels}
    holes = list(map(str, numbered)) if hole is None else texts[hole]
    # Where a hole's number is merged down beside its tees, most rows have none.
    merged = hole is None or sum(not table.cell(row, hole) for row in rows) >= len(holes)
    once_each = len(set(holes)) == len(holes) <= 18 and not merged
    labels = labels | {
        column: _unless_no_key(label, texts[column], once_each)
        for column, label in labels.items()
        if label.kind in ("tee", "course") and not label.told
    }
    keys = [_carried(texts[c]) for c, x in labels.items() if x.kind in ("tee", "course", "gender")]
    labelled = [texts[c] for c, label in labels.items() if label.kind == "par"]
    pars = labelled or [texts[c] for c, label in labels.items() if not label.text]

    def count(*columns: list[str]) -> int:
        return len(set(zip(holes, *keys, *columns, strict=True)))

    # Where holes come again, a column that tells them apart names a tee or a course.
    for column, label in labels.items() if count() < len(holes) else ():
        names = _carried(texts[column])
        is_name = label.kind in ("name", "unknown") and all(map(cells.is_words, names))
        starting = {name for name, text in zip(names, holes, strict=True) if text == holes[0]}
        tells = count(names) == len(holes) >= 3 * len(starting) and starting == set(names)
        if tells and (is_name or count(*pars) > count()) and not _are_nines(names):
            # Nines are named for colours too, but their pars differ.
            are_tees = any(table.label(name).names_a_tee for name in starting)
            kind: LabelKind = "tee" if are_tees and count(*labelled) < count() * 1.4 else "course"
            return labels | {column: replace(label, kind=kind, tee="")}
    return labels


def _carried(texts: list[str]) -> list[str]:
    said = ""
    return [said := text or said for text in texts]


def _are_nines(texts: list[str]) -> bool:
    return [cells.stretch(text) for text in texts] == ["out"] * 9 + ["in"] * 9


def _unless_no_key(label: CardLabel, texts: list[str], once_each: bool) -> CardLabel:
    """`Tee` may head the lengths, and `Club` a tee's lengths or the clubs that were hit."""
    distinct = set(texts) - {""}
    varied = len(distinct) > max(len(texts) / 2, 1)
    changes = len(distinct) > 6 and sum(a != b for a, b in pairwise(texts)) > len(texts) / 4
    if (varied or changes) and all(map(cells.number, distinct)) and "id" not in label.tee_words:
        return replace(label, kind="length" if label.kind == "tee" else "unknown")
    is_no_key = varied or (once_each and len(distinct) > 1) or _are_nines(_carried(texts))
    return replace(label, kind="ignore") if is_no_key else label


def panels_bare(table: CardTable) -> list[Panel]:
    """A card with no heading, such as a line of pars and nothing else."""
    figures = [sum(cells.number(text) is not None for text in line) for line in table.rows]
    rows = [row for row, count in enumerate(figures) if count]
    lines = [row for row in rows if figures[row] > 2]
    across = any(
        s.label.kind == "par" or (s.could_be() == "par" and len(s.cells) % 9 == 0)
        for s in (_series(table, row) for row in lines[:_SAMPLE])
    )
    if rows and len(rows) > max(figures) and not across:
        # The words over the columns may be labels in a language that is not known.
        above = table.rows[rows[0] - 1] if rows[0] else []
        is_heading = len(above) == len(table.rows[rows[0]]) > 1
        texts = above if is_heading else [""] * max(map(len, table.rows))
        labels = dict(enumerate(map(table.label, texts)))
        return _read_columns(table, rows, labels, range(rows[0] - is_heading, rows[0]))
    panels: list[Panel] = []
    opening = previous = None
    for row in lines:
        series = _series(table, row)
        is_small = max(series.values().values(), default=0) <= 7
        shape = (series.label.text.lower(), is_small)
        # The card starts again, with its second nine, where its first row comes round again.
        if not panels or (shape == opening and (is_small or shape != previous)):
            panels.append(Panel([], [], []))
            opening = shape
        previous = shape
        panels[-1].series.append(series)
        panels[-1].rows.append(row)
        panels[-1].holes = max(panels[-1].holes, list(series.cells), key=len)
    return [panel for panel in panels if panel.holes]


def _series(table: CardTable, row: int) -> Series:
    line = table.rows[row]
    first = next((at for at, text in enumerate(line) if cells.number(text) is not None), 1)
    # An id may stand before the label.
    first += 2 * (first == 0 and cells.is_words(line[1]))
    label = " ".join(filter(cells.is_words, line[:first]))
    series = Series(table.label("" if cells.stretch(label) else label), [table.row_name(row)])
    hole = largest = 0
    for column, text in enumerate(line[first:], first):
        value = cells.number(text) or 0
        if hole and hole % 9 == 0 and value > max(3 * largest, 18):
            series.put_total("total", text, hole)
        elif not cells.stretch(text) and (value or hole % 9):
            hole, largest = hole + 1, max(largest, value)
            series.put(hole, table, row, column)
    return series
