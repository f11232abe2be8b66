"""Pasted text: a table whose cells are parted only by spaces, lined up or not."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from golfc.diagnostics import refusal
from golfc.importing import cells, words
from golfc.importing.described import PAR
from golfc.importing.labels import FACTS, Vocabulary
from golfc.importing.table import CELLS, COLUMNS, too_large

# How many columns in a row may be empty.
_REACH = 40
_RATING = re.compile(r"\b\d\d[.,]\d\b")
_IN_A_TABLE = re.compile(r"(?i)\s*(\d+\s+[^-–]|par)")
_RATINGS_AND_SLOPES = range(25, 156)


class PastedToken(NamedTuple):
    text: str
    start: int
    end: int


Tokens = list[PastedToken]
_Joins = Callable[[str, str], bool]


def _tokens_of(text: str) -> Tokens:
    found = re.finditer(r"\S+", text.expandtabs())
    tokens = [
        PastedToken(cells.tidy(word[0]).rstrip(",;").strip('"'), *word.span()) for word in found
    ]
    if len(tokens) > COLUMNS:
        raise too_large(f"{COLUMNS:,} columns")
    return _joined(tokens, _belong_together)


def _belong_together(first: str, second: str) -> bool:
    """`372 yds`, or `Back 9`."""
    if first.isdigit() and second.rstrip(".").islower():
        return cells.unit_named(second.rstrip(".")) is not None
    return first.lower() in ("front", "back") and second.lower() in ("9", "nine")


def _joined(line: Tokens, joins: _Joins = lambda _first, _second: True) -> Tokens:
    """_Joins the neighbours that belong together and have only one space between them."""
    result: Tokens = []
    for token in line:
        if result and token.start - result[-1].end <= 1 and joins(result[-1].text, token.text):
            last = result.pop()
            token = PastedToken(cells.tidy(f"{last.text} {token.text}"), last.start, token.end)
        result.append(token)
    return result


def _phrases(line: Tokens) -> Tokens:
    """Each number by itself, and the words between them as phrases."""
    if len(line) > 1 and words.fold(line[0].text) in words.HOLE and line[1].text.isdigit():
        line = line[1:]
    return _joined(line, lambda *pair: all(text == "&" or cells.is_words(text) for text in pair))


def _texts(line: Tokens) -> list[str]:
    return [token.text for token in line]


def _is_value(text: str) -> bool:
    return cells.is_blank(text) or cells.number(text) is not None


def _by_position(line: Tokens, heading: Tokens) -> list[str] | None:
    """Each token under the label that it stands beneath, if the lines are lined up."""
    if not _is_padded(line) or not (_is_padded(heading) or line[0].start == heading[0].start):
        return None
    row, column = [""] * len(heading), 0
    for token in line:
        near = heading[column : column + _REACH]
        gaps = [max(head.start - token.end, token.start - head.end) for head in near]
        if not gaps or min(gaps) > 1:
            return None
        column += gaps.index(min(gaps)) + 1
        row[column - 1] = token.text
    return row


def _is_padded(line: Tokens) -> bool:
    return any(right.start - left.end > 1 for left, right in pairwise(line))


def pasted_rows(lines: Sequence[str], vocabulary: Vocabulary) -> Iterator[list[str]]:
    """Each line's cells, set under those of the heading that it belongs to."""
    if sum(len(line.split()) for line in lines) > CELLS:
        raise too_large(f"{CELLS:,} cells")
    tokens = [_tokens_of(line) for line in lines]
    across = {
        at: head for at, line in enumerate(tokens) if (head := _hole_heading(line, vocabulary))
    }
    heading, under_holes = next(iter(across.values()), None), bool(across)
    for at, line in enumerate(tokens):
        if not line or (PAR.search(lines[at]) and not (heading and _IN_A_TABLE.match(lines[at]))):
            yield [lines[at]]
        elif at in across:
            heading, under_holes = across[at], True
            yield _texts(heading)
        elif _is_column_heading(line, vocabulary, under_holes):
            heading, under_holes = (
                _column_heading(line, tokens[at + 1 : at + 12], vocabulary),
                False,
            )
            yield _texts(heading)
        elif heading and under_holes:
            yield _under_holes(line, heading, at, vocabulary)
        elif heading:
            yield _under_labels(line, heading, vocabulary)
        else:
            is_caption = sum(map(_is_value, _texts(line))) <= len(line) / 2
            yield _texts(_joined(line) if is_caption else _phrases(line))


def _hole_heading(line: Tokens, vocabulary: Vocabulary) -> Tokens | None:
    """`Hole 1 2 3 … Out`, with one token first for the labels' column."""
    if sum(words.fold(token.text) in words.HOLE for token in line) > 2:
        line = _joined(line, lambda a, b: words.fold(a) in words.HOLE and b.isdigit())
    holes = [(at, found[0]) for at, token in enumerate(line) if (found := cells.hole(token.text))]
    steps = [b - a == 1 or b == 1 for (_, a), (_, b) in pairwise(holes)]
    if len(holes) < 3 or not all(steps) or holes[0][1] % 9 != 1:
        return None
    first = holes[0][0]
    label = " ".join(_texts(line[:first]))
    if (not label and len(holes) < 4) or (first < 3 and vocabulary(label).kind == "index"):
        return None
    corner = next((text for text in _texts(line[:first]) if vocabulary(text).kind == "hole"), label)
    return [PastedToken(corner, 0, line[first - 1].end if first else 0), *line[first:]]


def _under_holes(line: Tokens, heading: Tokens, at: int, vocabulary: Vocabulary) -> list[str]:
    slots = heading[1:]
    holes = sum(cells.hole(slot.text) is not None for slot in slots)
    if sum(map(_is_value, _texts(line))) < min(holes, len(line)) / 2 + (len(line) < 5):
        return _names_or_caption(line, heading, holes)
    split = _label_length(line, len(slots))
    label = " ".join(_texts(line[:split]))
    # Beside a second nine, the label comes again.
    values = [token for token in line[split:] if token.text not in _texts(line[:1]) or not split]
    row = _under_slots(values, slots)
    if row is not None:
        return [label, *row]
    meaning = vocabulary(label)
    if len(values) > holes / 2 and (meaning.names_a_tee or meaning.kind in ("par", "index")):
        message = f"The numbers in row {at + 1} ({label}) do not fit the {holes} holes above them."
        hint = "Give each hole one number, and put a dash where one is missing."
        raise refusal("uneven-row", message, hint)
    return [label, *_texts(values)]


def _names_or_caption(line: Tokens, heading: Tokens, holes: int) -> list[str]:
    names = _joined(line)
    if len(names) > holes / 2 and (lined_up := _by_position(names, heading)):
        return lined_up
    for split in (names, line):
        if len(split) == holes + 1 and words.fold(split[0].text) in words.NAME:
            waiting = iter(_texts(split))
            return [
                next(waiting),
                *(next(waiting) if cells.hole(s.text) else "" for s in heading[1:]),
            ]
    return [" ".join(_texts(line))]


def _label_length(line: Tokens, slots: int) -> int:
    """How many tokens are the label's, with any rating and slope that follow its words."""
    split = 0
    for at, text in enumerate(_texts(line[:8])):
        is_spare = len(line) - at > slots
        is_rating = at and _RATING.search(text) and not _RATING.search(line[-1].text)
        goes_on = not _is_value(text) or (at and is_spare and _follows_label(line, at))
        if is_rating or (at == split and goes_on):
            split = at + 1
    return split


def _follows_label(line: Tokens, at: int) -> bool:
    """The number of `Tee 2`, or a rating or slope."""
    if line[at - 1].text.lower() in words.TEE | {"player"}:
        return True
    last = [cells.number(token.text) or 0 for token in line[-3:]]
    has_no_total = max(last) < 2 * median(cells.number(token.text) or 0 for token in line)
    is_rated = bool(_RATING.search(line[at - 1].text))
    return cells.number(line[at].text) in _RATINGS_AND_SLOPES and (
        is_rated or has_no_total or last[-2] > 1000
    )


def _under_slots(values: Tokens, slots: Tokens) -> list[str] | None:
    """By position where that fills every hole, else by counting, else by position with gaps."""
    placed = _by_position(values, slots)
    if placed and all(
        cell or not cells.hole(s.text) for cell, s in zip(placed, slots, strict=True)
    ):
        return placed
    return _in_order(_texts(values), _texts(slots)) or placed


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


def _is_column_heading(line: Tokens, vocabulary: Vocabulary, under_holes: bool) -> bool:
    if len(line) < 2 or any(token.text.isdigit() for token in line):
        return False
    known = {vocabulary(token.text).kind for token in line} & {"hole", "number", *FACTS}
    if under_holes:
        return len(known) > 1 and bool(known & {"hole", "number"})
    return len(known) > 1 or "hole" in known or line[0].text.lower() == "par"


def _column_heading(line: Tokens, below: list[Tokens], vocabulary: Vocabulary) -> Tokens:
    """Groups the heading's words into as many labels as the lines below have cells."""

    def qualifies(*kinds: str, gendered: bool = False) -> _Joins:
        return lambda a, b: (
            vocabulary(a).kind in ("unknown", "tee")
            and (not gendered or vocabulary(a).gender is not None)
            and vocabulary(b).kind in kinds
        )

    # A line with twice the heading's words is a list under the table, and no row of it.
    widths = [len(_phrases(row)) for row in below]
    wanted = max((width for width in widths if width <= 2 * len(line)), default=0)
    if len(spaced := _joined(line)) >= wanted:
        return spaced
    labels = _joined(line, lambda a, b: _is_one_label(a, b, vocabulary))
    for joins in (
        qualifies("par", "index", gendered=True),
        qualifies("length"),
        lambda a, b: vocabulary(a).kind == "hole" and vocabulary(b).kind == "name",
        qualifies("par", "index"),
    ):
        # Columns for scores are often there and empty.
        spare = [token for token in labels[wanted:] if vocabulary(token.text).kind != "ignore"]
        if spare and len(fewer := _joined(labels, joins)) >= wanted:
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


def _under_labels(line: Tokens, heading: Tokens, vocabulary: Vocabulary) -> list[str]:
    if line[1:] and words.fold(line[1].text) in words.HOLE and line[1].text.endswith("s"):
        # `18 holes, par 72` is a caption, and not the last hole.
        return [" ".join(_texts(line))]
    grouped = _phrases(line)
    for split in (grouped, _joined(line)):
        if len(split) == len(heading):
            return _texts(split)
    if lined_up := _by_position(grouped, heading):
        return lined_up
    row = _texts(grouped)
    if len(line) == len(heading) and all(vocabulary(h.text).kind != "name" for h in heading):
        return _texts(line)
    is_total = cells.stretch(row[0]) is not None
    for column, head in enumerate(heading[: len(row) + 2]):
        kind = vocabulary(head.text).kind
        unnamed = kind == "name" and column < len(row) and _is_value(row[column])
        if len(row) < len(heading) and (unnamed or (is_total and kind == "index")):
            row.insert(column, "")
    return row
