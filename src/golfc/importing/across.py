"""Finds the holes where they run across the page: one row of them, or nines one over the other."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from golfc.importing import cells
from golfc.importing.labels import FACTS, Label, Vocabulary
from golfc.importing.parts import Part, Series, captions_in, keys_of, lacks_its_number
from golfc.importing.table import Table

_MOST_ABOVE = 20


@dataclass
class _Run:
    """Hole numbers side by side. The labels of the rows below stand in `label_columns`."""

    label_columns: range
    holes: dict[int, int] = field(default_factory=dict)
    totals: dict[int, tuple[cells.Stretch, int]] = field(default_factory=dict)


def parts_across(table: Table, vocabulary: Vocabulary) -> list[Part]:
    headings = {
        row: runs for row, line in enumerate(table.rows) if (runs := _runs(line, vocabulary))
    }
    if not headings:
        return []
    starts = _starts(table, headings)
    parts: list[Part] = []
    captions_from = 0
    for (row, runs), (start, end) in zip(
        headings.items(), pairwise([*starts, len(table.rows)]), strict=True
    ):
        captions = captions_in(table, range(captions_from, start))
        rows = [at for at in range(start, end) if at != row and table.rows[at]]
        last = max([row, *(at for at in rows if _is_filled(table, at, runs[0]))])
        if end < len(table.rows):
            rows = [at for at in rows if at <= last]
        for run in runs:
            parts += _parts(table, row, run, rows, captions, vocabulary)
            captions = []
        captions_from = last + 1
    for before, part in pairwise(parts):
        _carry_labels(before, part)
    return parts


def _carry_labels(before: Part, part: Part) -> None:
    """A second nine may leave its rows unlabelled, in the order of the first's."""
    unlabelled = not any(series.label.text for series in part.series)
    if unlabelled and part.holes[0] > before.holes[-1] and len(part.series) == len(before.series):
        for above, series in zip(before.series, part.series, strict=True):
            series.label = above.label


def _starts(table: Table, headings: dict[int, list[_Run]]) -> list[int]:
    """Where each heading's rows begin. Some cards print the tees above the hole numbers."""

    def rows_above(row: int) -> list[int]:
        return [at for at in range(row - 1, max(row - _MOST_ABOVE, -1), -1) if table.rows[at]]

    first = min(headings)
    filled = takewhile(lambda row: _is_filled(table, row, headings[first][0]), rows_above(first))
    count = len(list(filled))
    return [
        max(min([row, *rows_above(row)[:count]]), before + 1)
        for before, row in pairwise([-1, *headings])
    ]


def _runs(line: list[str], vocabulary: Vocabulary) -> list[_Run]:
    """The runs of hole numbers in a row, if it is a heading."""
    if len(line) < 2:
        return []
    runs: list[_Run] = []
    labels = range(0)
    last = after = 0
    for column, text in enumerate(line):
        if found := cells.hole(text):
            if not runs:
                runs.append(_Run(range(column)))
            elif labels or (found[0] == 1 and last > 1):
                runs.append(_Run(labels or runs[-1].label_columns))
            last, after, labels = found[0], column + 1, range(0)
            runs[-1].holes[column] = last
        elif runs and (stretch := cells.stretch(text)):
            runs[-1].totals[column] = (stretch, last)
            after = column + 1
        elif runs and vocabulary(text).kind == "hole":
            labels = range(after, column + 1)
    return runs if runs and _is_heading(line, runs, vocabulary) else []


def _is_heading(line: list[str], runs: list[_Run], vocabulary: Vocabulary) -> bool:
    numbers = list(runs[0].holes.values())
    labels = [
        vocabulary(line[column])
        for column in runs[0].label_columns
        if cells.is_words(line[column]) or line[column] == "#"
    ]
    kinds = {label.kind for label in labels}
    if kinds & {"par", "index"} and (len(numbers) < 9 or len(labels) == 1):
        return False
    steps = [b - a == 1 for run in runs for a, b in pairwise(run.holes.values())]
    if kinds & {"hole", "number"}:
        return sum(steps) >= len(steps) * 0.7 and (len(numbers) > 1 or line[1:] == ["1"])
    return len(numbers) >= 4 - bool(labels) and numbers[0] % 9 == 1 and all(steps)


def _is_filled(table: Table, row: int, run: _Run) -> bool:
    texts = [table.cell(row, column) for column in run.holes]
    figures = sum(cells.number(text) is not None for text in texts)
    return figures > len(texts) / 2 or len(set(texts) - {""}) == len(texts) > 3


def _parts(
    table: Table,
    heading: int,
    run: _Run,
    rows: list[int],
    captions: list[str],
    vocabulary: Vocabulary,
) -> list[Part]:
    heads = [vocabulary(table.cell(heading, column)) for column in run.label_columns]
    hole_label = " ".join(head.text for head in heads if head.kind in ("hole", "number"))
    numbers = Series(vocabulary(hole_label), [table.row_name(heading)])
    for column, hole in run.holes.items():
        numbers.put(hole, table.cell(heading, column), table.row_name(heading))
    by_course: dict[str, list[Series]] = {}
    beyond = max(run.holes) + 1
    unnumbered = []
    course, previous = "", [""] * len(heads)
    for row in rows:
        line = _lined_up(table.rows[row], table.rows[heading], run, vocabulary)
        texts = [line[column] if column < len(line) else "" for column in run.label_columns]
        if run.label_columns.start and not any(texts):
            texts[0] = line[0]
        course = keys_of(list(zip(heads, texts, strict=True)), vocabulary)[0] or course
        texts = _labelling(texts, heads)
        texts = previous = _with_merged_tee(texts, previous, vocabulary)
        label = " ".join(filter(cells.is_words, texts)) or " ".join(filter(None, texts))
        series = Series(vocabulary(label), [table.row_name(row)])
        _fill(series, line, run, table.row_name(row))
        if series.label.kind == "par" and _is_unnumbered(table, heading, row, beyond):
            unnumbered = [table.column_name(beyond)]
        by_course.setdefault(course, []).append(series)
    holes = list(run.holes.values())
    return [
        Part(
            holes,
            series,
            captions,
            course,
            sheet=table.sheet,
            numbered_by=numbers,
            unnumbered=unnumbered,
        )
        for course, series in by_course.items()
    ]


def _is_unnumbered(table: Table, heading: int, row: int, column: int) -> bool:
    over = table.cell(heading, column)
    return not cells.hole(over) and lacks_its_number(over, table.cell(row, column))


def _labelling(texts: list[str], heads: list[Label]) -> list[str]:
    """A course's name, a date or an id stands beside the label and is no part of it."""

    def without(*kinds: str) -> list[str]:
        return ["" if head.kind in kinds else text for head, text in zip(heads, texts, strict=True)]

    # Apps write `Par` in the column for the players' names.
    labels = without("course", "ignore")
    return labels if any(map(cells.is_words, labels)) else without("course")


def _with_merged_tee(texts: list[str], above: list[str], vocabulary: Vocabulary) -> list[str]:
    """A tee's name is often written once, in a cell merged down beside its length and par."""
    filled = [at for at, text in enumerate(texts) if text]
    if len(filled) != 1 or not (at := filled[0]) or not (above[at] and above[at - 1]):
        return texts
    merged, own, over = (vocabulary(text) for text in (above[at - 1], texts[at], above[at]))
    under_a_tee = merged.names_a_tee and {own.kind, over.kind} <= {*FACTS}
    # Or the other way about: `Yards`, merged down beside the tees.
    under_a_fact = not merged.tee and own.kind == "unknown"
    return [*above[:at], *texts[at:]] if under_a_tee or under_a_fact else texts


def _lined_up(line: list[str], heading: list[str], run: _Run, vocabulary: Vocabulary) -> list[str]:
    """Moves a row's figures under their holes, where a cell too few or too many shifted them."""
    first = min(run.holes)
    if run.label_columns.start or any(heading[1:first]) or not cells.is_words(line[0]):
        return line
    figures = [text for text in line[1:] if text]
    slots = [column for column in range(first, len(heading)) if heading[column]]
    if vocabulary(line[0]).kind == "index":
        slots = [column for column in slots if cells.hole(heading[column])]
    if len(figures) != len(slots) or not all(map(cells.number, figures)):
        return line
    moved = dict(zip(slots, figures, strict=True))
    return [line[0], *(moved.get(column, "") for column in range(1, len(heading)))]


def _fill(series: Series, line: list[str], run: _Run, place: str) -> None:
    for column, text in enumerate(line):
        if column in run.holes:
            series.put(run.holes[column], text, place)
        elif column in run.totals:
            stretch, after = run.totals[column]
            series.put_total(stretch, text, after)
