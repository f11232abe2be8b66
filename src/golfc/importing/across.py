"""Holes across the page: a row of their numbers, stacked nines, or `par_1 … par_18`."""

from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from golfc.importing import cells
from golfc.importing.labels import FACTS, CardLabel, Vocabulary, split_words
from golfc.importing.series import Panel, Series, captions_in, keys_of, lacks_its_number
from golfc.importing.table import CardTable

_MOST_ABOVE = 20
# For each label, the column of each hole.
_Families = dict[str, dict[int, int]]


@dataclass
class _Run:
    """Hole numbers side by side. The labels of the rows below stand in `label_columns`."""

    label_columns: range
    holes: dict[int, int] = field(default_factory=dict)
    totals: dict[int, tuple[cells.Stretch, int]] = field(default_factory=dict)


def panels_across(table: CardTable) -> list[Panel]:
    headings = {
        row: runs for row, line in enumerate(table.rows) if (runs := _runs(line, table.label))
    }
    if not headings:
        return []
    starts = _starts(table, headings)
    panels: list[Panel] = []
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
            panels += _panels(table, row, run, rows, captions)
            captions = []
        captions_from = last + 1
    for before, panel in pairwise(panels):
        _carry_labels(before, panel)
    return panels


def _carry_labels(before: Panel, panel: Panel) -> None:
    """A second nine may leave its rows unlabelled, in the order of the first's."""
    unlabelled = not any(series.label.text for series in panel.series)
    if unlabelled and panel.holes[0] > before.holes[-1] and len(panel.series) == len(before.series):
        for above, series in zip(before.series, panel.series, strict=True):
            series.label = above.label


def _starts(table: CardTable, headings: dict[int, list[_Run]]) -> list[int]:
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


def _is_filled(table: CardTable, row: int, run: _Run) -> bool:
    texts = [table.cell(row, column) for column in run.holes]
    figures = sum(cells.number(text) is not None for text in texts)
    return figures > len(texts) / 2 or len(set(texts) - {""}) == len(texts) > 3


def _panels(
    table: CardTable, heading: int, run: _Run, rows: list[int], captions: list[str]
) -> list[Panel]:
    heads = [table.label(table.cell(heading, column)) for column in run.label_columns]
    hole_label = " ".join(head.text for head in heads if head.kind in ("hole", "number"))
    numbers = Series(table.label(hole_label), [table.row_name(heading)])
    for column, hole in run.holes.items():
        numbers.put(hole, table.cell(heading, column), table.row_name(heading))
    by_course: dict[str, list[Series]] = {}
    beyond = max(run.holes) + 1
    unnumbered = []
    course, previous = "", [""] * len(heads)
    for row in rows:
        line = _lined_up(table.rows[row], table.rows[heading], run, table.label)
        texts = [line[column] if column < len(line) else "" for column in run.label_columns]
        if run.label_columns.start and not any(texts):
            texts[0] = line[0]
        course = keys_of(list(zip(heads, texts, strict=True)), table.label)[0] or course
        texts = _labelling(texts, heads)
        texts = previous = _with_merged_tee(texts, previous, table.label)
        label = " ".join(filter(cells.is_words, texts)) or " ".join(filter(None, texts))
        series = Series(table.label(label), [table.row_name(row)])
        for column, text in enumerate(line):
            if column in run.holes:
                series.put(run.holes[column], text, table.row_name(row))
            elif column in run.totals:
                series.put_total(run.totals[column][0], text, run.totals[column][1])
        is_par = series.label.kind == "par" and not cells.hole(over := table.cell(heading, beyond))
        if is_par and lacks_its_number(over, table.cell(row, beyond)):
            unnumbered = [table.column_name(beyond)]
        by_course.setdefault(course, []).append(series)
    panel = Panel(list(run.holes.values()), [], captions, sheet=table.sheet, numbered_by=numbers)
    panel.unnumbered = unnumbered
    return [replace(panel, series=series, course=course) for course, series in by_course.items()]


def _labelling(texts: list[str], heads: list[CardLabel]) -> list[str]:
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


def panels_wide(table: CardTable) -> list[Panel]:
    for heading, line in enumerate(table.rows[:30]):
        families = _families(line)
        if any(table.label(stem).kind in ("par", "length") for stem in families):
            taken = {column for holes in families.values() for column in holes.values()}
            others = {at: table.label(text) for at, text in enumerate(line) if at not in taken}
            # With a row for each course, a plain `name` is the course's.
            others |= {c: replace(x, kind="course") for c, x in others.items() if x.kind == "name"}
            captions = captions_in(table, range(heading))
            rows = (row for row in range(heading + 1, len(table.rows)) if table.rows[row])
            panels = (_wide_panel(table, row, families, others) for row in rows)
            return [replace(panel, captions=captions) for panel in panels if panel.holes]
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


def _wide_panel(
    table: CardTable, row: int, families: _Families, others: dict[int, CardLabel]
) -> Panel:
    series = []
    for stem, columns in families.items():
        label = table.label(stem)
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
    course, tee = keys_of(said, table.label)
    numbers = Series(CardLabel(""), ["the heading"])
    return Panel(holes, series, [], course, tee, table.sheet, numbered_by=numbers)
