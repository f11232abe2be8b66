"""Decodes a text file, and splits it into cells by whatever separates them."""

import contextlib
import csv
import io
import re
from collections.abc import Iterable, Iterator

from golfc.diagnostics import GolfError, refusal
from golfc.files import decode, encoding_of
from golfc.importing import cells, words
from golfc.importing.labels import Vocabulary
from golfc.importing.pasted import pasted_rows
from golfc.importing.table import ROWS, too_large

_SEPARATORS = "\t;|,:"
_BARS = str.maketrans(dict.fromkeys("│┃║¦", "|") | {"，": ",", "；": ";"})
_RULED = re.compile(r"[-=+|:_~\s\u2500-\u257f]*")
_SAMPLE = 20_000
# What spreadsheets save CSV in, round the world, when not in Unicode.
_OLD_ENCODINGS = ("cp1252", "cp1250", "mac-roman", "cp850", "cp1251", "cp932", "gbk", "cp949")
# `4-5-3-4 …`, `pars = [4, 5, 3, …]` or `4 5 3 … = 36`.
_LIST_OF_PARS = re.compile(
    r"(?:(\w{1,20}) ?[:=] ?)?[\[(]?([3-6](?:(?:-|, ?| )[3-6]){5,})[\])]?(?: ?= ?(\d+))? *"
)


def decoded(data: bytes, name: str) -> str:
    if encoding_of(data) == _OLD_ENCODINGS[0]:
        data = _in_old_encoding(data).encode()
    try:
        return decode(data, name)
    except GolfError:
        hint = "Save it as CSV or .xlsx. From a PDF or a web page, copy the table into a text file."
        raise refusal("not-text", f"{name} is neither text nor a workbook.", hint) from None


def _in_old_encoding(data: bytes) -> str:
    """The text in whichever encoding spells the most of a scorecard's words."""

    def known_words(text: str) -> int:
        said = set(re.findall(r"[^\s\x00-@]+", text[:_SAMPLE]))
        return sum(not word.isascii() and words.fold(word) in words.KNOWN for word in said)

    texts = []
    for encoding in _OLD_ENCODINGS:
        with contextlib.suppress(UnicodeDecodeError):
            texts.append(data.decode(encoding))
    return max(texts, key=known_words)


def readings(text: str, vocabulary: Vocabulary) -> Iterator[Iterable[list[str]]]:
    """The ways to split the text, the likeliest first."""
    lines = text.translate(_BARS).rstrip(_SEPARATORS + " \n").split("\n")
    if len(lines) > ROWS:
        raise too_large(f"{ROWS:,} rows")
    declared = re.fullmatch(r'"?sep=(.)"?[,;\s]*', lines[0], re.IGNORECASE)
    # Blanked and not dropped, so that rows keep their numbers.
    lines = ["" if _RULED.fullmatch(line) else line for line in lines]
    if declared:
        lines[0] = ""
    text = "\n".join(lines)
    if declared and declared[1] in _SEPARATORS:
        yield _split(text, declared[1])
    if all(_LIST_OF_PARS.fullmatch(line) for line in lines if re.search(r"\d", line)):
        yield map(_listed_pars, lines)
    scores = {separator: _score(text[:_SAMPLE], separator) for separator in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    spaced = sum(map(str.isdigit, text[:_SAMPLE].split()))
    # Tabs mixed with spaces are padding, and a few commas among many spaces are thousands.
    separated_first = scores[best] >= spaced * (0.9 if best == "\t" else 0.5)
    if scores[best] and separated_first:
        yield _split(text, best)
    yield pasted_rows(_one_cell_a_line(lines) or lines, vocabulary)
    if scores[best] and not separated_first:
        yield _split(text, best)


def _listed_pars(line: str) -> list[str]:
    found = _LIST_OF_PARS.fullmatch(line)
    if not found:
        return [line]
    return [*filter(None, [found[1], *re.findall(r"\d", found[2]), found[3]])]


def _split(text: str, separator: str) -> list[list[str]]:
    if separator == "|":
        text = re.sub(r"(?m)^ *\|", "", text)
    # `Par: 4, 3, 5` has a label and three pars.
    text = re.sub(
        rf"(?m)^([^\d\n:{separator}\"]{{1,40}}): *(?=\d+ *[{separator}] *\d)",
        rf"\1{separator}",
        text,
    )
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        rows = list(reader)
    except csv.Error:
        rows = []
    # A quotation mark that is never closed swallows the lines after it.
    if not rows or any(cell.count(separator) > 3 and "\n" in cell for row in rows for cell in row):
        rows = [[cell.strip(' "') for cell in line.split(separator)] for line in text.split("\n")]
    # Opened with the wrong separator and saved again, each line is one quoted cell.
    if all(len(row) <= 1 for row in rows):
        return [row[0].split(separator) if row else [] for row in rows]
    return rows


def _score(text: str, separator: str) -> int:
    """How many numbers come out as cells of their own."""
    rows = (row for row in _split(text, separator) if len(row) > 1)
    return sum(cells.number(cells.tidy(cell)) is not None for row in rows for cell in row)


def _one_cell_a_line(lines: list[str]) -> list[str] | None:
    """Puts back together a table that lost its shape when it was copied from a web page."""
    filled = [cells.tidy(line) for line in lines if line.strip()]
    if sum(map(str.isdigit, filled)) <= len(filled) / 2:
        return None
    rows: list[list[str]] = []
    for cell in filled:
        among_holes = bool(rows) and words.fold(rows[-1][0]) in words.HOLE
        if not rows or (cells.is_words(cell) and not (among_holes and cells.stretch(cell))):
            rows.append([])
        rows[-1].append(cell)
    first = next((at for at, row in enumerate(rows) if words.fold(row[0]) in words.HOLE), None)
    if first is not None and len(rows[first]) == 1:
        # The labels all came first, so the holes were rows.
        flat = [cell for row in rows[first:] for cell in row]
        width = flat.index("1") if "1" in flat else len(flat)
        rows[first:] = [flat[at : at + width] for at in range(0, len(flat), width)]
        return ["  ".join(row) for row in rows]
    return [" ".join(row) for row in rows]
