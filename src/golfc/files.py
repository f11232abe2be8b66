"""Files as the core sees them: the `Files` protocol, their names, and the encodings of text."""

import codecs
import posixpath
import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import Protocol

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


class Files(Protocol):
    """The user's files, read only. The core reaches them in no other way."""

    def read_bytes(self, path: str, most: int = limits.FILE_BYTES) -> bytes:
        """Raises GolfError for a file that is missing, unreadable or longer than `most`."""

    def listing(self, folder: str) -> list[str] | None:
        """The names in a folder, or None if there is no such folder."""

    def resolve(self, path: str) -> str:
        """The path in full, with any links followed."""

    def relative(self, path: str, folder: str) -> str:
        """The way to a file from a folder, as a `use` there would write it."""

    def identity(self, path: str) -> str:
        """Equal for two names of one file."""
        return self.resolve(path)

    def read(self, path: str, most: int = limits.FILE_BYTES) -> Source:
        return Source(path, decode(self.read_bytes(path, most), path))


class MemoryFiles(Files):
    """Files held in memory, by their paths from one folder."""

    def __init__(self, contents: Mapping[str, str | bytes]) -> None:
        self._contents = {self.resolve(path): content for path, content in contents.items()}

    def read_bytes(self, path: str, most: int = limits.FILE_BYTES) -> bytes:
        content = self._contents.get(self.resolve(path))
        if content is None:
            raise not_found(path)
        data = content.encode(errors="replace") if isinstance(content, str) else content
        return within_limit(data, most, path)

    def listing(self, folder: str) -> list[str] | None:
        start = posixpath.join(self.resolve(folder), "")
        inside = (path.removeprefix(start) for path in self._contents if path.startswith(start))
        names = sorted({path.partition("/")[0] for path in inside})
        return names if names or start == "/" else None

    def resolve(self, path: str) -> str:
        return posixpath.normpath(posixpath.join("/", path.replace("\\", "/")))

    def relative(self, path: str, folder: str) -> str:
        return posixpath.relpath(self.resolve(path), self.resolve(folder))


NO_FILES = MemoryFiles({})


class FilesOver(Files):
    """Other files as they are. A subclass reads some texts of its own in their place."""

    beneath: Files

    def read_bytes(self, path: str, most: int = limits.FILE_BYTES) -> bytes:
        return self.beneath.read_bytes(path, most)

    def listing(self, folder: str) -> list[str] | None:
        return self.beneath.listing(folder)

    def resolve(self, path: str) -> str:
        return self.beneath.resolve(path)

    def relative(self, path: str, folder: str) -> str:
        return self.beneath.relative(path, folder)

    def identity(self, path: str) -> str:
        return self.beneath.identity(path)


def not_found(name: str) -> GolfError:
    hint = "Check the spelling of its name, and the folder that it is in."
    return refusal("file-not-found", f"There is no file called {name}.", hint, name)


def within_limit(data: bytes, most: int, name: str) -> bytes:
    if len(data) > most:
        message = f"{name} is larger than the limit of {most / 1024**2:g} MB."
        raise refusal("file-too-large", message, "Check that it is the file you meant.", name)
    return data


def name_of(path: str) -> str:
    return PurePath(path).name


def stem_of(path: str) -> str:
    return PurePath(path).stem


def suffix_of(path: str) -> str:
    """In lower case, with its dot."""
    return PurePath(path).suffix.lower()


def folder_of(path: str) -> str:
    return str(PurePath(path).parent)


def path_in(folder: str, path: str) -> str:
    """An absolute `path` stands as it is."""
    return str(PurePath(folder, path))


def is_absolute(path: str) -> bool:
    return PurePath(path).is_absolute()


def title_from(file: str) -> str:
    """`Larch Hill` for larch-hill.golf."""
    said = re.sub(r"[-_\s]+", " ", stem_of(file)).split()
    return " ".join(word[0].upper() + word[1:] for word in said)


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


def _not_text(name: str) -> GolfError:
    hint = "Save it as plain text (UTF-8), not as a word processor's document or a picture."
    return refusal("not-text", f"{name} is not a plain text file.", hint, name)
