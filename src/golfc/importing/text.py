"""Text, split into cells by whatever separates them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from golfc.importing import cells, words
from golfc.importing.described import PAR
from golfc.importing.labels import Vocabulary
from golfc.importing.pasted import pasted_rows
from golfc.importing.table import ROWS, too_large

_SEPARATORS = "\t;|,:"
_BARS = str.maketrans(dict.fromkeys("│┃║¦", "|") | {"，": ",", "；": ";"})
_RULED = re.compile(r"[-=+|:_~\s\u2500-\u257f]*")
_SAMPLE = 20_000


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


def _split(text: str, separator: str) -> list[list[str]]:
    if separator == "|":
        text = re.sub(r"(?m)^ *\|", "", text)
    # `Par: 4, 3, 5` and `pars = [4, 3, 5]` have a label and three pars.
    listing = (
        rf"(?m)^([^\d\n:{separator}\"]{{1,40}})[:=]\** *[\[(]?(\d+ *[{separator}] *\d.*?)[\])]?$"
    )
    text = re.sub(listing, rf"\1{separator}\2", text)
    # A list in brackets may have no label.
    text = re.sub(r"(?m)^[\[(]([\d,; ]+)[\])]$", r"\1", text)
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
    """How many numbers come out as cells, or in cells that list them or describe a hole."""
    score = 0
    for row in _split(text, separator):
        for cell in map(cells.tidy, row if len(row) > 1 else []):
            is_whole = re.fullmatch(r"(\d+, ?){5,}\d+", cell) or PAR.search(cell)
            score += len(re.findall(r"\d+", cell)) if is_whole else cells.number(cell) is not None
    return score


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
