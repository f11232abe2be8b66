"""Splits a table whose cells are parted only by spaces, lined up or not."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from golfc.diagnostics import refusal
from golfc.importing import cells, words
from golfc.importing.labels import FACTS, Vocabulary
from golfc.importing.pieces import (
    Joins,
    Line,
    Piece,
    by_position,
    is_value,
    joined,
    phrases,
    pieces_of,
    texts,
)
from golfc.importing.sentences import sentence_rows
from golfc.importing.table import CELLS, too_large

_RATING = re.compile(r"\b\d\d[.,]\d\b")
_RATINGS_AND_SLOPES = range(25, 156)


def pasted_rows(lines: Sequence[str], vocabulary: Vocabulary) -> Iterator[list[str]]:
    """Each line's cells, set under those of the heading that it belongs to."""
    if rows := sentence_rows(lines):
        yield from rows
        return
    if sum(len(line.split()) for line in lines) > CELLS:
        raise too_large(f"{CELLS:,} cells")
    pieces = [pieces_of(line) for line in lines]
    across = {
        at: head for at, line in enumerate(pieces) if (head := _hole_heading(line, vocabulary))
    }
    heading = next(iter(across.values()), None)
    for at, line in enumerate(pieces):
        if not line:
            yield []
        elif at in across:
            heading = across[at]
            yield texts(heading)
        elif across and heading:
            yield _under_holes(line, heading, at, vocabulary)
        elif _is_column_heading(line, vocabulary):
            heading = _column_heading(line, pieces[at + 1 : at + 12], vocabulary)
            yield texts(heading)
        elif heading:
            yield _under_labels(line, heading, vocabulary)
        else:
            is_caption = sum(map(is_value, texts(line))) <= len(line) / 2
            yield texts(joined(line) if is_caption else phrases(line))


def _hole_heading(line: Line, vocabulary: Vocabulary) -> Line | None:
    """`Hole 1 2 3 … Out`, with one piece first for the labels' column."""
    if sum(words.fold(piece.text) in words.HOLE for piece in line) > 2:
        line = joined(line, lambda a, b: words.fold(a) in words.HOLE and b.isdigit())
    holes = [(at, found[0]) for at, piece in enumerate(line) if (found := cells.hole(piece.text))]
    steps = [b - a == 1 or b == 1 for (_, a), (_, b) in pairwise(holes)]
    if len(holes) < 3 or not all(steps) or holes[0][1] % 9 != 1:
        return None
    first = holes[0][0]
    label = " ".join(texts(line[:first]))
    if (not label and len(holes) < 4) or (first < 3 and vocabulary(label).kind == "index"):
        return None
    corner = next((text for text in texts(line[:first]) if vocabulary(text).kind == "hole"), label)
    return [Piece(corner, 0, line[first - 1].end if first else 0), *line[first:]]


def _under_holes(line: Line, heading: Line, at: int, vocabulary: Vocabulary) -> list[str]:
    slots = heading[1:]
    holes = sum(cells.hole(slot.text) is not None for slot in slots)
    if sum(map(is_value, texts(line))) < min(holes, len(line)) / 2 + (len(line) < 5):
        return _names_or_caption(line, heading, holes)
    split = _label_length(line, len(slots))
    label = " ".join(texts(line[:split]))
    # Beside a second nine, the label comes again.
    values = [piece for piece in line[split:] if piece.text not in texts(line[:1]) or not split]
    row = _under_slots(values, slots)
    if row is not None:
        return [label, *row]
    meaning = vocabulary(label)
    if len(values) > holes / 2 and (meaning.names_a_tee or meaning.kind in ("par", "index")):
        message = f"The numbers in row {at + 1} ({label}) do not fit the {holes} holes above them."
        hint = "Give each hole one number, and put a dash where one is missing."
        raise refusal("uneven-row", message, hint)
    return [label, *texts(values)[: len(slots)]]


def _names_or_caption(line: Line, heading: Line, holes: int) -> list[str]:
    names = joined(line)
    if len(names) > holes / 2 and (lined_up := by_position(names, heading)):
        return lined_up
    for split in (names, line):
        if len(split) == holes + 1 and words.fold(split[0].text) in words.NAME:
            waiting = iter(texts(split))
            return [
                next(waiting),
                *(next(waiting) if cells.hole(s.text) else "" for s in heading[1:]),
            ]
    return [" ".join(texts(line))]


def _label_length(line: Line, slots: int) -> int:
    """How many pieces are the label's, with any rating and slope that follow its words."""
    split = 0
    for at, text in enumerate(texts(line[:8])):
        is_spare = len(line) - at > slots
        is_rating = at and _RATING.search(text) and not _RATING.search(line[-1].text)
        goes_on = not is_value(text) or (at and is_spare and _follows_label(line, at))
        if is_rating or (at == split and goes_on):
            split = at + 1
    return split


def _follows_label(line: Line, at: int) -> bool:
    """The number of `Tee 2`, or a rating or slope."""
    if line[at - 1].text.lower() in words.TEE | {"player"}:
        return True
    last = [cells.number(piece.text) or 0 for piece in line[-3:]]
    has_no_total = max(last) < 2 * median(cells.number(piece.text) or 0 for piece in line)
    is_rated = bool(_RATING.search(line[at - 1].text))
    return cells.number(line[at].text) in _RATINGS_AND_SLOPES and (
        is_rated or has_no_total or last[-2] > 1000
    )


def _under_slots(values: Line, slots: Line) -> list[str] | None:
    """By position where that fills every hole, else by counting, else by position with gaps."""
    placed = by_position(values, slots)
    if placed and all(
        cell or not cells.hole(s.text) for cell, s in zip(placed, slots, strict=True)
    ):
        return placed
    return _in_order(texts(values), texts(slots)) or placed


def _in_order(values: list[str], slots: list[str]) -> list[str] | None:
    """One value for each hole, and one for each total that the line troubles to give."""
    if len(values) == len(slots):
        return values
    usual = median([cells.number(value) or 0 for value in values] or [0])

    def is_total(text: str) -> bool:
        return (cells.number(text) or 0) > max(4 * usual, 18)

    row: list[str] = []
    waiting = values[::-1]
    for slot in slots:
        if not cells.hole(slot):
            takes = waiting and cells.stretch(slot) and is_total(waiting[-1])
            row.append(waiting.pop() if takes else "")
        elif waiting and not is_total(waiting[-1]):
            row.append(waiting.pop())
        else:
            return None
    return row if all(map(is_total, waiting)) else None


def _is_column_heading(line: Line, vocabulary: Vocabulary) -> bool:
    if len(line) < 2 or any(piece.text.isdigit() for piece in line):
        return False
    known = {vocabulary(piece.text).kind for piece in line} & {"hole", "number", *FACTS}
    return len(known) > 1 or "hole" in known or ("par" in known and line[0].text.lower() == "par")


def _column_heading(line: Line, below: list[Line], vocabulary: Vocabulary) -> Line:
    """Groups the heading's words into as many labels as the lines below have cells."""

    def qualifies(*kinds: str, gendered: bool = False) -> Joins:
        return lambda a, b: (
            vocabulary(a).kind in ("unknown", "tee")
            and (not gendered or vocabulary(a).gender is not None)
            and vocabulary(b).kind in kinds
        )

    wanted = max((len(phrases(row)) for row in below), default=0)
    if len(spaced := joined(line)) >= wanted:
        return spaced
    labels = joined(line, lambda a, b: _is_one_label(a, b, vocabulary))
    for joins in (
        qualifies("par", "index", gendered=True),
        qualifies("length"),
        lambda a, b: vocabulary(a).kind == "hole" and vocabulary(b).kind == "name",
        qualifies("par", "index"),
    ):
        # Columns for scores are often there and empty.
        spare = [piece for piece in labels[wanted:] if vocabulary(piece.text).kind != "ignore"]
        if spare and len(fewer := joined(labels, joins)) >= wanted:
            labels = fewer
    return labels


def _is_one_label(first: str, second: str, vocabulary: Vocabulary) -> bool:
    a, b = words.fold(first), words.fold(second).strip(".")
    return (
        b.startswith("(")
        or (a == "stroke" and b in words.INDEX)
        or (a in words.HOLE and b in words.NUMBER)
        or (a == "player" and len(b) == 1)
        or (b in words.TEE and vocabulary(first).kind == "unknown")
    )


def _under_labels(line: Line, heading: Line, vocabulary: Vocabulary) -> list[str]:
    if line[1:] and words.fold(line[1].text) in words.HOLE and line[1].text.endswith("s"):
        # `18 holes, par 72` is a caption, and not the last hole.
        return [" ".join(texts(line))]
    grouped = phrases(line)
    for split in (grouped, joined(line)):
        if len(split) == len(heading):
            return texts(split)
    if lined_up := by_position(grouped, heading):
        return lined_up
    row = texts(grouped)
    if len(line) == len(heading) and all(vocabulary(h.text).kind != "name" for h in heading):
        return texts(line)
    is_total = cells.stretch(row[0]) is not None
    for column, head in enumerate(heading[: len(row) + 2]):
        kind = vocabulary(head.text).kind
        unnamed = kind == "name" and column < len(row) and is_value(row[column])
        if len(row) < len(heading) and (unnamed or (is_total and kind == "index")):
            row.insert(column, "")
    return row
