"""Reads text as people save it, and writes files whole or not at all."""

import codecs
import contextlib
import os
import stat
import sys
from pathlib import Path

from golfc import limits
from golfc.diagnostics import GolfError, Source, refusal

STANDARD_INPUT = "<stdin>"
YAML_SUFFIXES = (".yaml", ".yml")
COMPILED_SUFFIXES = (".json", *YAML_SUFFIXES)
COURSE_SUFFIXES = (".golf", *COMPILED_SUFFIXES)

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: str | Path, most: int = limits.FILE_BYTES) -> bytes:
    """The bytes of a regular file, or of standard input for `-`."""
    name = display_name(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
        else:
            _require_regular(Path(path))
            with Path(path).open("rb") as file:
                data = file.read(most + 1)
    except FileNotFoundError:
        hint = "Check the spelling of its name, and the folder that it is in."
        raise refusal("file-not-found", f"There is no file called {name}.", hint, name) from None
    except (OSError, ValueError) as error:
        message = f"{name} cannot be read: {_reason(error)}."
        hint = "Check its name, and that you are allowed to open it."
        raise refusal("unreadable-file", message, hint, name) from None
    if len(data) > most:
        message = f"{name} is larger than the limit of {most / 1024**2:g} MB."
        raise refusal("file-too-large", message, "Check that it is the file you meant.", name)
    return data


def read_source(path: str | Path, most: int = limits.FILE_BYTES) -> Source:
    name = display_name(path)
    return Source(name, decode(read_bytes(path, most), name))


def display_name(path: str | Path) -> str:
    return STANDARD_INPUT if path == "-" else str(path)


def identity(path: str | Path) -> str:
    """Equal for two names of one file."""
    try:
        return os.path.normcase(os.path.realpath(path))
    except (OSError, ValueError):
        return str(path)


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero halves of its spaces, digits and Latin letters.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > min(len(data), 4096) / 8 + 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"


def decode(data: bytes, name: str) -> str:
    """Text with line feeds for line ends, from whichever common encoding it was saved in."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise _not_text(name) from None
    if "\0" in text or text.startswith(("%PDF-", "{\\rtf")):
        raise _not_text(name)
    return with_line_feeds(text)


def with_line_feeds(text: str) -> str:
    """Also without a byte order mark, or the Ctrl-Z that old DOS programs end a file with."""
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def as_saved(text: str, saved: bytes) -> bytes:
    """The text with the encoding and line ends of the file that it was made from."""
    encoding = encoding_of(saved)
    old = saved.decode(encoding)
    text = text.replace("\n", next((end for end in ("\r\n", "\n", "\r") if end in old), "\n"))
    if saved.startswith(codecs.BOM_UTF16_BE):
        return codecs.BOM_UTF16_BE + text.encode("utf-16-be")
    try:
        return text.encode(encoding)
    except UnicodeEncodeError:
        # Windows-1252 may lack a letter that has been added.
        return text.encode()


def write_whole(path: str | Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """Leaves either all of `content` at `path`, or what was there before."""
    data = content.encode() if isinstance(content, str) else content
    if not overwrite:
        require_absent(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to, not renamed over.
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        message = f"{path} cannot be written: {_reason(error)}."
        hint = "Choose a file in a folder that exists, has room and that you may write to."
        raise refusal("cannot-write", message, hint, str(path)) from None


def require_absent(path: str | Path) -> None:
    if os.path.lexists(path):
        hint = "Choose another name, or add --force to write over it."
        raise refusal("file-exists", f"{path} already exists.", hint, str(path))


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".golfc-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            # Renaming would get round a file's being read-only.
            target.open("ab").close()
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _require_regular(path: Path) -> None:
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
        message = f"{path} is {kind}, not a regular file."
        raise refusal("not-a-file", message, "Give the name of a file.", str(path))


def _not_text(name: str) -> GolfError:
    hint = "Save it as plain text (UTF-8), not as a word processor's document or a picture."
    return refusal("not-text", f"{name} is not a plain text file.", hint, name)


def _reason(error: Exception) -> str:
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]
