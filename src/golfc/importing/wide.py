"""Finds the holes in a database's export, with a row for a course: `par_1, par_2, … yards_18`."""

from dataclasses import replace

from golfc.importing import cells
from golfc.importing.labels import FACTS, Label, Vocabulary, split_words
from golfc.importing.parts import Part, Series, captions_in, keys_of
from golfc.importing.table import Table

# For each label, the column of each hole.
_Families = dict[str, dict[int, int]]


def parts_wide(table: Table, vocabulary: Vocabulary) -> list[Part]:
    for heading, line in enumerate(table.rows[:30]):
        families = _families(line)
        if any(vocabulary(stem).kind in ("par", "length") for stem in families):
            others = _other_columns(line, families, vocabulary)
            captions = captions_in(table, range(heading))
            rows = (row for row in range(heading + 1, len(table.rows)) if table.rows[row])
            parts = (_part(table, row, families, others, vocabulary) for row in rows)
            return [replace(part, captions=captions) for part in parts if part.holes]
    return []


def _families(line: list[str]) -> _Families:
    families: _Families = {}
    for column, text in enumerate(line):
        said = split_words(text)
        numbers = [word for word in said if word.isdecimal()]
        if len(numbers) == 1 and len(said) > 1 and not cells.unit_of(text):
            stem = " ".join(word for word in said if word != numbers[0])
            families.setdefault(stem, {}).setdefault(int(numbers[0]), column)
    return {stem: holes for stem, holes in families.items() if {1, 2, 3, 4} <= set(holes)}


def _other_columns(
    line: list[str], families: _Families, vocabulary: Vocabulary
) -> dict[int, Label]:
    taken = {column for holes in families.values() for column in holes.values()}
    others = {column: vocabulary(text) for column, text in enumerate(line) if column not in taken}
    # With a row for each course, a plain `name` is the course's.
    return {
        column: replace(label, kind="course") if label.kind == "name" else label
        for column, label in others.items()
    }


def _part(
    table: Table, row: int, families: _Families, others: dict[int, Label], vocabulary: Vocabulary
) -> Part:
    series = []
    for stem, columns in families.items():
        label = vocabulary(stem)
        if label.kind in ("hole", "number"):
            label = replace(label, kind="unknown")
        series.append(Series(label, [f"{table.column_name(columns[1])} onwards"]))
        for hole, column in columns.items():
            series[-1].put(hole, table.cell(row, column), table.row_name(row))
    holes = sorted({hole for one in series for hole in one.cells})
    for column, label in others.items():
        # A par or length with no hole's number is the whole course's.
        kind = "ignore" if label.kind in FACTS else label.kind
        series.append(Series(replace(label, kind=kind), [table.column_name(column)]))
        for hole in holes[:1]:
            series[-1].put(hole, table.cell(row, column), table.row_name(row))
    said = [(label, table.cell(row, column)) for column, label in others.items()]
    course, tee = keys_of(said, vocabulary)
    return Part(
        holes, series, [], course, tee, table.sheet, numbered_by=Series(Label(""), ["the heading"])
    )
