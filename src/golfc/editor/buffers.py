"""Buffers: the text that an editor holds, and the way between its positions and offsets."""

from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from golfc import limits
from golfc.diagnostics import Source, Span
from golfc.files import Files, FilesOver, with_line_feeds

_STUDIO = "studio:"
_MARK = "\ufeff"
# For each of the protocol's ways to count columns: a codec, and the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True)
class Buffer:
    """pygls counts positions too, but it ends a line at a form feed or U+2028, unlike editors."""

    uri: str
    source: Source
    encoding: str
    version: int | None = None
    newline: str = "\n"
    # A byte order mark that the editor left in the text, and so counts in the first line.
    mark: str = ""

    def position(self, offset: int) -> types.Position:
        offset = min(offset, len(self.source.text))
        line, column = self.source.position(offset)
        before = self._lead(line - 1) + self.source.text[offset - column + 1 : offset]
        return types.Position(line - 1, self.units(before))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line means that end."""
        if position.line >= len(self.source.line_starts):
            return len(self.source.text)
        offset = self.source.line_starts[position.line]
        left = position.character - self.units(self._lead(position.line))
        for character in self.source.line(position.line + 1):
            if (left := left - self.units(character)) < 0:
                break
            offset += 1
        return offset

    def edit(self, start: int, end: int, text: str) -> types.TextEdit:
        return types.TextEdit(self.range(start, end), text.replace("\n", self.newline))

    def _lead(self, line: int) -> str:
        return "" if line else self.mark

    def units(self, text: str) -> int:
        codec, unit = _CODECS[self.encoding]
        return len(text.encode(codec, "surrogatepass")) // unit


@dataclass
class Overlay(FilesOver):
    """The user's files, with the open buffers in place of what is saved."""

    beneath: Files
    encoding: str = "utf-16"
    buffers: dict[str, Buffer] = field(default_factory=dict)

    def put(self, uri: str, text: str, version: int | None) -> Buffer:
        body = text.lstrip(_MARK)
        source = Source(_name(uri), with_line_feeds(text))
        newline, mark = "\r\n" if "\r\n" in body else "\n", text[: -len(body)]
        self.buffers[uri] = Buffer(uri, source, self.encoding, version, newline, mark)
        return self.buffers[uri]

    def holding(self, path: str) -> Buffer | None:
        by_identity = {self.identity(b.source.name): b for b in reversed(self.buffers.values())}
        return by_identity.get(self.identity(path))

    def read(self, path: str, most: int = limits.FILE_BYTES) -> Source:
        buffer = self.holding(path)
        return Source(path, buffer.source.text) if buffer else self.beneath.read(path, most)

    def location(self, span: Span) -> types.Location:
        uri = from_fs_path(self.resolve(span.source.name)) or ""
        buffer = self.holding(span.source.name) or Buffer(uri, span.source, self.encoding)
        return types.Location(buffer.uri, buffer.range(span.start, span.end))


def _name(uri: str) -> str:
    """The studio's files are named as its other questions name them, so that they share a solve."""
    if uri.startswith(_STUDIO):
        return unquote(uri.removeprefix(_STUDIO))
    return to_fs_path(uri) or quote(uri, safe=":")
