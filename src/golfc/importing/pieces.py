"""The words and numbers of a line of pasted text, and where each one stands."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from golfc.importing import cells, words
from golfc.importing.table import COLUMNS, too_large

# How many columns in a row may be empty.
_REACH = 40


class Piece(NamedTuple):
    text: str
    start: int
    end: int


Line = list[Piece]
Joins = Callable[[str, str], bool]


def pieces_of(text: str) -> Line:
    found = re.finditer(r"\S+", text.expandtabs())
    pieces = [Piece(cells.tidy(word[0]).rstrip(",;").strip('"'), *word.span()) for word in found]
    if len(pieces) > COLUMNS:
        raise too_large(f"{COLUMNS:,} columns")
    return joined(pieces, _belong_together)


def _belong_together(first: str, second: str) -> bool:
    """`372 yds`, or `Back 9`."""
    if first.isdigit() and second.rstrip(".").islower():
        return cells.unit_named(second.rstrip(".")) is not None
    return first.lower() in ("front", "back") and second.lower() in ("9", "nine")


def joined(line: Line, joins: Joins = lambda _first, _second: True) -> Line:
    """Joins the neighbours that belong together and have only one space between them."""
    result: Line = []
    for piece in line:
        if result and piece.start - result[-1].end <= 1 and joins(result[-1].text, piece.text):
            last = result.pop()
            piece = Piece(cells.tidy(f"{last.text} {piece.text}"), last.start, piece.end)
        result.append(piece)
    return result


def phrases(line: Line) -> Line:
    """Each number by itself, and the words between them as phrases."""
    if len(line) > 1 and words.fold(line[0].text) in words.HOLE and line[1].text.isdigit():
        line = line[1:]
    return joined(line, lambda a, b: _is_word(a) and _is_word(b))


def _is_word(text: str) -> bool:
    return text == "&" or cells.is_words(text)


def texts(line: Line) -> list[str]:
    return [piece.text for piece in line]


def is_value(text: str) -> bool:
    return cells.is_blank(text) or cells.number(text) is not None


def by_position(line: Line, heading: Line) -> list[str] | None:
    """Each piece under the label that it stands beneath, if the lines are lined up."""
    if not _is_padded(line) or not (_is_padded(heading) or line[0].start == heading[0].start):
        return None
    row, column = [""] * len(heading), 0
    for piece in line:
        near = heading[column : column + _REACH]
        gaps = [max(head.start - piece.end, piece.start - head.end) for head in near]
        if not gaps or min(gaps) > 1:
            return None
        column += gaps.index(min(gaps)) + 1
        row[column - 1] = piece.text
    return row


def _is_padded(line: Line) -> bool:
    return any(right.start - left.end > 1 for left, right in pairwise(line))
