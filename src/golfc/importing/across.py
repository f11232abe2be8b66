"""Holes across the page: a row of their numbers, stacked nines, or `par_1 … par_18`."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from golfc.importing import cells
from golfc.importing.described import describes_a_hole
from golfc.importing.labels import FACTS, CardLabel, Vocabulary, split_words, title_in
from golfc.importing.series import RUN, HoleCell, Panel, Series, keys_of, lacks_its_number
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
    panels: list[Panel] = []
    for (row, runs), (start, end) in zip(
        headings.items(), pairwise([*_starts(table, headings), len(table.rows)]), strict=True
    ):
        end = next((at for at in range(row + 1, end) if _starts_another(table, at)), end)
        # A row with many more figures than there are holes is of some other table.
        beyond = {at: table.rows[at][len(table.rows[row]) :] for at in range(start, end)}
        rows = [
            at
            for at in beyond
            if any(table.rows[at]) and at != row and sum(map(str.isdigit, beyond[at])) < RUN
        ]
        last = max([row, *(at for at in rows if _is_filled(table, at, runs[0]))])
        rows = [at for at in rows if at <= last or end == len(table.rows)]
        for block in _titled(table, rows):
            read = [at for at in block if at <= last] or [row]
            for run in runs:
                labelled = run.label_columns.stop == min(run.holes)
                columns = slice(
                    run.label_columns.start if labelled else min(run.holes), max(run.holes) + 1
                )
                panels += [
                    replace(p, rows=read, columns=columns) for p in _panels(table, row, run, block)
                ]
    return panels


def _titled(table: CardTable, rows: list[int]) -> list[list[int]]:
    """Splits the rows under one heading at each title over a label that comes again."""
    labels = [next(filter(None, table.rows[row])) for row in rows]
    titles = [
        at for at, row in enumerate(rows) if not any(table.rows[row][1:]) and title_in([labels[at]])
    ]
    times = Counter(label for label in labels if table.label(label).is_known)
    cuts = [at for at in titles if times["".join(labels[at + 1 : at + 2])] > 1]
    return [rows[a + 1 : b] for a, b in pairwise([-1, *cuts, len(rows)])]


def _starts_another(table: CardTable, row: int) -> bool:
    """Whether holes that run down the page start here."""
    line = table.rows[row]
    kinds = {table.label(text).kind for text in line[:20]}
    is_heading = (
        kinds & {"hole", "number"} and kinds & {*FACTS} and not any(map(cells.number, line))
    )
    return bool(is_heading or describes_a_hole(" ".join(line[:1])))


def _starts(table: CardTable, headings: dict[int, list[_Run]]) -> list[int]:
    """Where each heading's rows begin. Some cards print the tees above the hole numbers."""

    def rows_above(row: int) -> list[int]:
        return [at for at in range(row - 1, max(row - _MOST_ABOVE, -1), -1) if table.rows[at]]

    def is_the_cards(row: int) -> bool:
        return _is_filled(table, row, headings[first][0]) and not cells.hole(table.cell(row, 0))

    first = min(headings, default=0)
    count = len(list(takewhile(is_the_cards, rows_above(first))))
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


def _panels(table: CardTable, heading: int, run: _Run, rows: list[int]) -> list[Panel]:
    heads = [table.label(table.cell(heading, column)) for column in run.label_columns]

    def series_in(row: int, label: str) -> Series:
        series = Series(table.label(label), [table.row_name(row)])
        for column, hole in run.holes.items():
            series.put(hole, table, row, column)
        for column, (stretch, after) in run.totals.items():
            series.put_total(stretch, table.cell(row, column), after)
        return series

    numbers = series_in(heading, " ".join(h.text for h in heads if h.kind in ("hole", "number")))
    panel = Panel(list(run.holes.values()), [], [], [heading], numbers)
    by_course: dict[str, list[Series]] = {}
    course, previous = "", [""] * len(heads)
    for row in rows:
        line = table.rows[row] = _lined_up(table.rows[row], table.rows[heading], run, table.label)
        texts = [table.cell(row, column) for column in run.label_columns]
        if run.label_columns.start and not any(texts):
            texts[0] = line[0]
        # Whatever heads its column, `Tern Bay Golf Course` before a label is a course's name.
        is_named = any(map(cells.is_words, texts[1:])) and " " in texts[0]
        own = (
            [table.label(texts[0]), *heads[1:]]
            if is_named and table.label(texts[0]).kind == "course"
            else heads
        )
        course = keys_of(list(zip(own, texts, strict=True)), table.label)[0] or course
        texts = previous = _with_merged_tee(
            _labelling(texts, own, table.label), previous, table.label
        )
        said = list(filter(cells.is_words, texts)) or list(filter(None, texts))
        # `Player, Handicap, Par` heads the players' columns, and only then labels its own row.
        if said[1:] and any(table.label(text).kind in ("ignore", "name") for text in said[:-1]):
            said = said[-1:] if table.label(said[-1]).is_known else said
        by_course.setdefault(course, []).append(series := series_in(row, " ".join(said)))
        for column in range(min(run.holes) - 1, max(run.holes) + 2):
            over = table.cell(heading, column)
            if series.label.kind == "par" and lacks_its_number(over, table.cell(row, column)):
                panel.unnumbered.append(HoleCell(over, table.column_name(column)))
    return [replace(panel, series=series, course=course) for course, series in by_course.items()]


def _labelling(texts: list[str], heads: list[CardLabel], vocabulary: Vocabulary) -> list[str]:
    """A course's name, a date or an id stands beside the label and is no part of it."""

    def without(*kinds: str) -> list[str]:
        return ["" if head.kind in kinds else text for head, text in zip(heads, texts, strict=True)]

    # Apps write `Par` in the column for the players' names.
    labels = without("course", "ignore")
    labels = [
        text if vocabulary(text).gender else label
        for text, label in zip(texts, labels, strict=True)
    ]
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
    """A database's export, with a row for each course: `par_1, par_2, … yards_18`."""
    for heading, line in enumerate(table.rows[:30]):
        families = _families(line)
        if not any(table.label(stem).kind in ("par", "length") for stem in families):
            continue
        taken = {column for holes in families.values() for column in holes.values()}
        others = {at: table.label(text) for at, text in enumerate(line) if at not in taken}
        # Beside a hole's own number or par, `Yards 1, Yards 2, …` are tees.
        below = [(x.kind, table.cell(heading + 1, c)) for c, x in others.items()]
        if ("hole", "1") in below or any(kind == "par" and cells.is_par(t) for kind, t in below):
            break
        # With a row for each course, a plain `name` is the course's.
        others |= {c: replace(x, kind="course") for c, x in others.items() if x.kind == "name"}
        rows = range(heading + 1, len(table.rows))
        panels = (_wide_panel(table, row, families, others) for row in rows if table.rows[row])
        return [replace(panel, heading=[heading]) for panel in panels if panel.has_facts()]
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
            series[-1].put(hole, table, row, column)
    holes = sorted({hole for one in series for hole in one.cells})
    for column, label in others.items():
        # A par or length with no hole's number is the whole course's.
        kind = "ignore" if label.kind in FACTS else label.kind
        series.append(Series(replace(label, kind=kind), [table.column_name(column)]))
        for hole in holes[:1]:
            series[-1].put(hole, table, row, column)
    said = [(label, table.cell(row, column)) for column, label in others.items()]
    course, tee = keys_of(said, table.label)
    numbers = Series(CardLabel(""), ["the heading"])
    return Panel(holes, series, [row], (), numbers, course, tee)
