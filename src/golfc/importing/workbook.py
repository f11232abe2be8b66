"""Workbooks: each sheet of an .xlsx file as it shows, once it is known to be of a sane size."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree import ElementTree

from golfc.diagnostics import GolfError, refusal
from golfc.importing import cells
from golfc.importing.account import Account
from golfc.importing.labels import Vocabulary
from golfc.importing.table import CELLS, COLUMNS, CardTable, table_of, too_large

FILE_BYTES = 20 * 1024 * 1024
UNPACKED_BYTES = 8 * 1024 * 1024
SHEETS = 100
HIDDEN = "hidden"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")


def read_workbook(data: bytes, vocabulary: Vocabulary, account: Account) -> list[CardTable]:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it skips, and no cell depends on those.
            warnings.simplefilter("ignore")
            _inspect(data)
            return list(_tables(data, vocabulary, account))
    except GolfError:
        raise
    except Exception:
        # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl, each in many ways.
        message = "This is not an .xlsx workbook, or it is a damaged one."
        hint = "Open it in a spreadsheet program, and save it as .xlsx or CSV with no password."
        raise refusal("unreadable-workbook", message, hint) from None


def _inspect(data: bytes) -> None:
    """Refuses a workbook that would swell."""
    room = UNPACKED_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(member) as part:
                content = part.read(16)
                if content.startswith(_PICTURES) and member.file_size <= FILE_BYTES:
                    continue
                content += part.read(room + 1)
            room -= len(content)
            # An XML entity can stand for any amount of text.
            content = content.replace(b"\0", b"")
            if room < 0 or b"<!ENTITY" in content:
                raise too_large(f"{UNPACKED_BYTES // 1024**2} MB when it is unpacked")
            if len(re.findall(rb"[<:]sheet\s", content)) > SHEETS:
                raise too_large(f"{SHEETS} sheets")


def _tables(data: bytes, vocabulary: Vocabulary, account: Account) -> Iterator[CardTable]:
    from openpyxl import load_workbook

    # Read-only, a merged range is not filled with cells, however large it claims to be.
    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    several = sum(sheet.sheet_state == "visible" for sheet in book.worksheets) > 1
    room = CELLS
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            account.leave(f'the sheet "{sheet.title}"', HIDDEN)
            continue
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        rows = []
        for row in sheet.iter_rows():
            if (room := room - (len(row) or 1)) < 0:
                raise too_large(f"{CELLS:,} cells")
            rows.append([_shown(cell.value, cell.number_format or "") for cell in row])
        # Read-only, openpyxl passes over formulas, merged cells and what is hidden.
        xml = ElementTree.parse(sheet._get_source())
        for cell in xml.iterfind(".//{*}c[@r][{*}f]"):
            if not cell.findtext("{*}v") and cell.get("t") != "str":
                # Never worked out, so it is kept as written, for a message to show.
                (row, *_), (column, *_) = _ranges(cell.attrib["r"])
                rows[row][column] = f"={cell.findtext('{*}f')}"
        table = table_of(rows, vocabulary, sheet.title if several else "")
        for merged in xml.iterfind(".//{*}mergeCell"):
            table.merge(*_ranges(merged.attrib["ref"]))
        _hide(table, xml, account)
        yield table


def _shown(value: object, number_format: str) -> str:
    """A number shows any unit that its format has, and text has escapes such as `_x000D_`."""
    from openpyxl.utils.escape import unescape

    if isinstance(value, int | float):
        said = re.findall(r"[^\W\d_]+", re.sub(r"\\|\[.*?\]|General", "", number_format))
        return " ".join([str(value), *filter(cells.unit_named, said[:1])])
    return "" if value is None else str(unescape(str(value)))


def _ranges(reference: str) -> tuple[range, range]:
    from openpyxl.utils import range_boundaries

    left, top, right, bottom = (bound or 1 for bound in range_boundaries(reference))
    return range(top - 1, bottom), range(left - 1, right)


def _hide(table: CardTable, xml: Any, account: Account) -> None:
    hidden = [found for found in xml.iter() if found.get("hidden") in ("1", "true")]
    rows = {int(found.get("r", 0)) - 1 for found in hidden}
    spans = {(int(found.get("min", 1)) - 1, int(found.get("max", 0))) for found in hidden}
    columns = {column for low, high in spans for column in range(low, min(high, COLUMNS))}
    places: dict[str, str] = {}
    for row, line in enumerate(table.rows):
        for column, text in enumerate(line):
            if text and (row in rows or column in columns):
                place = table.row_name(row) if row in rows else table.column_name(column)
                places.setdefault(place, text)
                line[column] = ""
    for place, text in places.items():
        account.leave(f'"{text}" ({place})', HIDDEN)
