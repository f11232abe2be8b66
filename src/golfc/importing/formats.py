"""File formats: tells which one a scorecard is in, and makes its tables or says what to do."""

import contextlib
import re

from golfc import limits
from golfc.diagnostics import GolfError, refusal
from golfc.files import decode, encoding_of
from golfc.importing import words
from golfc.importing.table import too_large

_SAVE = "Open it in a spreadsheet program, and save it as .xlsx or CSV with no password."
_COPY = "Open it, copy the scorecard's table into a text file or a spreadsheet, and import that."
_TYPE = "Type its holes, pars and lengths into a spreadsheet, and import that."
_UNPACK = "Unpack it, and import the scorecard that is inside."
_ZIP, _OFFICE = r"PK\x03\x04", r"\xd0\xcf\x11\xe0"
# What each format's bytes start with or hold. The first that fits decides.
_NOT_READ = (
    (rf"{_ZIP}.*xl/workbook\.bin", "an .xlsb workbook", _SAVE),
    (rf"{_ZIP}.{{,99}}opendocument\.spreadsheet", "an OpenDocument spreadsheet (.ods)", _SAVE),
    (rf"{_ZIP}.{{,99}}opendocument", "an OpenDocument document", _COPY),
    (rf"{_ZIP}.*Index/Document\.iwa", "an Apple Numbers or Pages file", _SAVE),
    (rf"{_ZIP}.*word/document|{_OFFICE}.*W\0o\0r\0d\0D\0o\0c", "a Word document", _COPY),
    (rf"{_ZIP}.*ppt/presentation", "a PowerPoint presentation", _COPY),
    (rf"{_ZIP}(?!.*xl/).*PK\x05\x06", "a zip archive", _UNPACK),
    (_OFFICE, "an old .xls workbook, or one locked with a password", _SAVE),
    (r"\x1f\x8b|7z\xbc\xaf|Rar!|BZh\d1AY|\xfd7zXZ", "a compressed archive", _UNPACK),
    (r"\s*%PDF-", "a PDF", _COPY),
    (
        r"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp|II\*\0|MM\0\*|BM....\0\0",
        "a picture",
        _TYPE,
    ),
    (r"\{\\rtf", "a rich text document (RTF)", _COPY),
    (r"SQLite format|PAR1\x15", "a database", "Export the holes from it as CSV, and import that."),
    (
        r"(?:From|MIME-Version):.{,2000}multipart/related|bplist00",
        "a web archive (MHTML or .webarchive)",
        'Open it in a browser, save it as "Web page, HTML only", and import that.',
    ),
)
# What spreadsheets save CSV in, round the world, when not in Unicode.
_OLD_ENCODINGS = ("cp1252", "cp1250", "mac-roman", "cp850", "cp1251", "cp932", "gbk", "cp949")


def is_workbook(data: bytes, name: str) -> bool:
    """Otherwise it is text. A file that is neither is refused."""
    for pattern, what, hint in _NOT_READ:
        if re.match(pattern.encode(), data, re.DOTALL):
            code = "unreadable-workbook" if data.startswith((b"PK", b"\xd0")) else "not-text"
            raise refusal(code, f"{name} is {what}, which golfc cannot read.", hint)
    return bool(re.match(_ZIP.encode(), data))


def is_page(text: str, name: str) -> bool:
    marks = r"(?i)<(!doctype html|html|body|table)[\s>]|^\s*<(div|p|h\d|ul|tr|meta)[\s>]"
    if re.search(marks, text) and "<Workbook" not in text:
        return True
    if re.match(r"\s*<(\?xml|\w[^<]{,999}<\w)", text):
        what, hint = ("a picture (SVG)", _TYPE) if "<svg" in text[:999] else ("XML", _SAVE)
        raise refusal("not-text", f"{name} is {what}, which golfc cannot read.", hint)
    return False


def decoded(data: bytes, name: str) -> str:
    """In the encoding that a web page declares, or that spells the most of a scorecard's words."""

    def known_words(text: str) -> int:
        said = set(re.findall(r"[^\s\x00-@]+", text[:20_000]))
        return sum(not word.isascii() and words.fold(word) in words.KNOWN for word in said)

    if len(data) > limits.FILE_BYTES:
        raise too_large(f"{limits.FILE_BYTES // 1024**2} MB of text")
    if encoding_of(data) == _OLD_ENCODINGS[0]:
        declared = re.findall(rb"(?i)<meta[^<>]{1,99}charset=\W?(?!iso-8859-1\b)([\w-]+)", data)
        texts = []
        for encoding in (*map(bytes.decode, declared[:1]), *_OLD_ENCODINGS):
            with contextlib.suppress(UnicodeError, LookupError):
                texts.append(data.decode(encoding))
        data = (texts[0] if declared else max(texts, key=known_words)).encode(errors="replace")
    try:
        return decode(data, name)
    except GolfError:
        hint = "Save it as CSV or .xlsx, or copy its table into a text file."
        raise refusal("not-text", f"{name} is neither text nor a workbook.", hint) from None
