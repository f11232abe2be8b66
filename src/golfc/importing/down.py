"""Finds the holes where they run down the page: a row for each hole, or for each tee and hole."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from golfc.importing import cells
from golfc.importing.labels import FACTS, Label, Vocabulary
from golfc.importing.parts import Part, Series, captions_in, keys_of, lacks_its_number
from golfc.importing.roles import LONGEST
from golfc.importing.table import Table

# How many rows are enough to judge a column by.
_SAMPLE = 2_000
_Labels = dict[int, Label]


def parts_down(table: Table, vocabulary: Vocabulary) -> list[Part]:
    headings = [row for row, line in enumerate(table.rows) if _is_heading(line, vocabulary)]
    # Of a heading two rows deep, the lower row finds the upper.
    headings = [row for row, below in pairwise([*headings, -1]) if below != row + 1]
    parts: list[Part] = []
    captions_from = 0
    for heading, end in pairwise([*headings, len(table.rows)]):
        labels, top, bottom = _labels(table, heading, vocabulary)
        rows = [row for row in range(bottom + 1, end) if table.rows[row]]
        captions = captions_in(table, range(captions_from, top))
        for columns in _side_by_side(labels):
            found, last = read_columns(table, rows, columns, vocabulary)
            if found:
                found[0].captions = captions + found[0].captions
                captions, captions_from = [], last + 1
            parts += found
    return parts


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


def _labels(table: Table, row: int, vocabulary: Vocabulary) -> tuple[_Labels, int, int]:
    """The label of each column, and the first and last rows of the heading."""
    line = table.rows[row]
    above = table.rows[row - 1] if row else []
    below = table.rows[row + 1] if row + 1 < len(table.rows) else []
    top = bottom = row
    if _qualifies(below, line, vocabulary) and not any(map(cells.hole, below)):
        line, bottom = _stacked(line, below, vocabulary), row + 1
    elif _qualifies(above, line, vocabulary):
        line, top = _stacked(above, line, vocabulary), row - 1
    width = max(map(len, [line, *table.rows[row : row + 20]]))
    texts = line + [""] * (width - len(line))
    return {column: vocabulary(text) for column, text in enumerate(texts)}, top, bottom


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


def read_columns(
    table: Table, rows: list[int], labels: _Labels, vocabulary: Vocabulary
) -> tuple[list[Part], int]:
    """A part for each course, tee and time round that the rows hold, and the last row used."""
    hole_column = _hole_column(table, rows, labels)
    labels = _with_keys(table, rows, labels, hole_column, vocabulary)
    keys = {c: label for c, label in labels.items() if label.kind in ("course", "tee", "gender")}
    parts: dict[tuple[str, str, int], Part] = {}
    seen: Counter[tuple[str, str, int]] = Counter()
    said = dict.fromkeys(keys, "")
    part: Part | None = None
    last = rows[0] - 1 if rows else 0
    for row in rows:
        line = {column: table.cell(row, column) for column in labels}
        stretch = next(filter(None, map(cells.stretch, _openers(line, hole_column, keys))), None)
        number = _hole_in(line, hole_column, labels)
        if number is None and part and _is_another_tee(line, hole_column, said):
            number = part.holes[-1]
        if stretch and (hole_column is None or number is None):
            if part:
                _put_totals(part, stretch, line)
        elif number is not None:
            # A course or tee is often named only on the first of its rows.
            said = {column: line[column] or said[column] for column in keys}
            course, tee = keys_of([(keys[c], text) for c, text in said.items()], vocabulary)
            seen[course, tee, number] += 1
            key = (course, tee, seen[course, tee, number] if number else 1)
            if key not in parts:
                series = [Series(label, [table.column_name(c)]) for c, label in labels.items()]
                captions = captions_in(table, range(last + 1, row))
                parts[key] = Part([], series, captions, course, tee, table.sheet)
            part, last = parts[key], row
            _put_hole(part, number or len(part.holes) + 1, line, table.row_name(row))
        elif part and row == last + 1 and _is_unnumbered(line, hole_column, labels):
            part.unnumbered.append(table.row_name(row))
    if hole_column is not None:
        for part in parts.values():
            part.numbered_by = part.series.pop(list(labels).index(hole_column))
    return list(parts.values()), last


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


def _put_hole(part: Part, hole: int, line: dict[int, str], place: str) -> None:
    part.holes.append(hole)
    for series, text in zip(part.series, line.values(), strict=True):
        series.put(hole, text, place)


def _put_totals(part: Part, stretch: cells.Stretch, line: dict[int, str]) -> None:
    for series, text in zip(part.series, line.values(), strict=True):
        series.put_total(stretch, text, part.holes[-1])


def _openers(line: dict[int, str], hole_column: int | None, keys: _Labels) -> list[str]:
    """The cells where a row would say that it is a total. `Back` under `Tee` does not."""
    texts = [text for column, text in line.items() if text and column not in keys]
    return texts[:1] + ([] if hole_column is None else [line[hole_column]])


def _hole_in(line: dict[int, str], hole_column: int | None, labels: _Labels) -> int | None:
    """The row's hole, or 0 for the next one where holes have no numbers, or None."""
    if hole_column is not None:
        found = cells.hole(line[hole_column])
        alone = sum(map(bool, line.values())) == 1
        return found[0] if found and not (found[1] and alone) else None
    facts = [c for c, label in labels.items() if label.kind in FACTS] or list(labels)
    return 0 if any(cells.number(line[column]) for column in facts) else None


def _hole_column(table: Table, rows: list[int], labels: _Labels) -> int | None:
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
    table: Table, rows: list[int], labels: _Labels, hole_column: int | None, vocabulary: Vocabulary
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
            return labels | {column: _as_key(label, texts, vocabulary)}
    return labels


def _unless_no_key(label: Label, texts: list[str], once_each: bool) -> Label:
    """`Tee` may head the lengths, and `Club` a tee's lengths or the clubs that were hit."""
    distinct = set(texts) - {""}
    varied = len(distinct) > max(len(texts) / 2, 1)
    if varied and all(map(cells.number, distinct)) and "id" not in label.tee_words:
        return replace(label, kind="length" if label.kind == "tee" else "unknown")
    return replace(label, kind="ignore") if varied or (once_each and len(distinct) > 1) else label


def _tells_apart(texts: list[str], holes: list[int | str]) -> bool:
    distinct = len(set(zip(texts, holes, strict=True))) == len(holes)
    return distinct and len(set(texts)) <= len(holes) / 3 and all(map(cells.is_words, texts))


def _as_key(label: Label, texts: list[str], vocabulary: Vocabulary) -> Label:
    holds_tees = any(vocabulary(text).names_a_tee for text in texts)
    return replace(label, kind="tee" if holds_tees else "course", tee="")
