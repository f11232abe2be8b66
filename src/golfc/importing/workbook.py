"""Reads the sheets of an .xlsx workbook, having first made sure that it is of a sane size."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator

from golfc.diagnostics import GolfError, refusal
from golfc.importing.account import Account
from golfc.importing.labels import Vocabulary
from golfc.importing.table import CELLS, CardTable, table_of, too_large

FILE_BYTES = 20 * 1024 * 1024
UNPACKED_BYTES = 8 * 1024 * 1024
SHEETS = 100
HIDDEN = "hidden"

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8")
_UNCALCULATED = re.compile(rb"</f>\s*(<v\s*/>|<v></v>|</c>)")
_SAVE_AGAIN = "Open it in a spreadsheet program, and save it as .xlsx or CSV with no password."

_Rows = list[tuple[object, ...]]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes, vocabulary: Vocabulary, account: Account) -> list[CardTable]:
    if data.startswith(_OLD_EXCEL):
        message = "This is an old .xls workbook, or one locked with a password."
        raise refusal("unreadable-workbook", message, _SAVE_AGAIN)
    try:
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it skips, and no cell depends on those.
            warnings.simplefilter("ignore")
            uncalculated = _inspect(data)
            sheets, hidden = _sheets(data, formulas=False)
            formulas = _sheets(data, formulas=True)[0] if uncalculated else sheets
    except GolfError:
        raise
    except Exception:
        # A damaged workbook fails in zipfile, zlib, the XML parser or openpyxl, each in many ways.
        message = "This is not an .xlsx workbook, or it is a damaged one."
        raise refusal("unreadable-workbook", message, _SAVE_AGAIN) from None
    for name in hidden:
        account.leave(f'the sheet "{name}"', HIDDEN)
    return [
        table_of(_texts(rows, formulas[name]), vocabulary, name if len(sheets) > 1 else "")
        for name, rows in sheets.items()
    ]


def _inspect(data: bytes) -> bool:
    """Refuses a workbook that would swell, and says whether any formula lacks its value."""
    room, uncalculated = UNPACKED_BYTES, False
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
            uncalculated = uncalculated or bool(_UNCALCULATED.search(content))
    return uncalculated


def _sheets(data: bytes, *, formulas: bool) -> tuple[dict[str, _Rows], list[str]]:
    """The rows of each visible sheet, and the names of the hidden ones."""
    from openpyxl import load_workbook

    # Read-only, a merged range is not filled with cells, however large it claims to be.
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False)
    sheets: dict[str, _Rows] = {}
    room = CELLS
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        # The size that a sheet declares is often wrong.
        sheet.reset_dimensions()
        rows = sheets[sheet.title] = []
        for row in sheet.iter_rows(values_only=True):
            room -= len(row) or 1
            if room < 0:
                raise too_large(f"{CELLS:,} cells")
            rows.append(row)
    return sheets, [sheet.title for sheet in book.worksheets if sheet.title not in sheets]


def _texts(rows: _Rows, formulas: _Rows) -> Iterator[list[str]]:
    """A formula that was never worked out is kept as written, so that a message can show it."""
    for row, written in zip(rows, formulas, strict=True):
        values = (
            formula if value is None else value for value, formula in zip(row, written, strict=True)
        )
        yield ["" if value is None else str(value) for value in values]
