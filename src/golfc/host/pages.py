"""Pictures of several pages: `card.png`, then `card-2.png` and so on beside it.

Only the first is named by the user. Each of the others carries its number and a checksum, so that
it can be told from a file that only has its name, and from a page that has since been edited.
"""

import os
import re
import struct
from collections.abc import Sequence
from pathlib import Path
from zlib import crc32

from golfc.diagnostics import refusal
from golfc.host.disk import DISK, require_no_input, write_whole

# The length of the chunk that ends every PNG.
_PNG_END = 12
_PAGE_BYTES = 500 * 1024**2


def write_pages(output: Path, pages: Sequence[bytes]) -> list[Path]:
    """Writes none of them if any would replace a file that it may not."""
    further = {number: _path(output, number) for number in range(2, len(pages) + 1)}
    for number, path in further.items():
        require_no_input(path)
        if os.path.lexists(path) and not _is_page(path, number):
            message = f"Page {number} would replace {path}, which is not as golfc left a page."
            hint = "Move or delete that file, or choose another name."
            raise refusal("file-exists", message, hint, str(path))
    write_whole(output, pages[0])
    for number, path in further.items():
        write_whole(path, _marked(pages[number - 1], number))
    return [output, *further.values()]


def stale_pages(output: Path, count: int) -> list[Path]:
    """Those that an earlier run left, past the last of `count`."""
    names = DISK.listing(str(output.parent)) or ()
    numbers = {int(found[1]) for name in names if (found := re.search(r"-([0-9]+)\.\w+$", name))}
    paths = {number: _path(output, number) for number in sorted(numbers) if number > count}
    return [path for number, path in paths.items() if _is_page(path, number)]


def _path(output: Path, number: int) -> Path:
    return output.with_stem(f"{output.stem}-{number}")


def _is_page(path: Path, number: int) -> bool:
    try:
        data = path.read_bytes() if path.is_file() and path.stat().st_size < _PAGE_BYTES else b""
    except OSError:
        return False
    end, mark = _mark(data, number)
    return _marked(data[: end - len(mark)] + data[end:], number) == data


def _marked(page: bytes, number: int) -> bytes:
    at, mark = _mark(page, number)
    return page[:at] + mark + page[at:]


def _mark(page: bytes, number: int) -> tuple[int, bytes]:
    """Where it goes, and a comment in the picture's own format."""
    note = b"golfc page %d, checksum %08x" % (number, crc32(page))
    if not page.startswith(b"\x89PNG"):
        return len(page), b"\n<!-- %s -->\n" % note
    chunk = b"tEXtComment\0" + note
    whole = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", crc32(chunk))
    return len(page) - _PNG_END, whole
