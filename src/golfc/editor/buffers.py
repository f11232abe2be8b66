"""The text that an editor holds, and the way between its positions and ours."""

import os
from dataclasses import dataclass, field
from urllib.parse import quote

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from golfc import limits
from golfc.diagnostics import Source, Span
from golfc.files import with_line_feeds
from golfc.host.disk import Disk

_MARK = "\ufeff"
# For each of the protocol's ways to count columns: a codec, and the bytes in one of its units.
_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True)
class Buffer:
    uri: str
    source: Source
    version: int | None = None
    newline: str = "\n"
    # A byte order mark that the editor left in the text, and so counts in the first line.
    mark: str = ""

    @classmethod
    def of(cls, uri: str, text: str, version: int | None = None) -> "Buffer":
        body = text.lstrip(_MARK)
        source = Source(to_fs_path(uri) or quote(uri, safe=":"), with_line_feeds(text))
        return cls(uri, source, version, "\r\n" if "\r\n" in body else "\n", text[: -len(body)])


@dataclass
class Buffers(Disk):
    """The open files. Their text counts in place of what is saved."""

    encoding: str = "utf-16"
    open: dict[str, Buffer] = field(default_factory=dict)

    def holding(self, path: str) -> Buffer | None:
        wanted = self.identity(path)
        return next((b for b in self.open.values() if self.identity(b.source.name) == wanted), None)

    def read(self, path: str, most: int = limits.FILE_BYTES) -> Source:
        buffer = self.holding(path)
        return Source(path, buffer.source.text) if buffer else super().read(path, most)

    def ruler(self, buffer: Buffer) -> "Ruler":
        return Ruler(buffer, *_CODECS[self.encoding])

    def location(self, span: Span) -> types.Location:
        buffer = self.holding(span.source.name)
        if not buffer:
            buffer = Buffer(from_fs_path(os.path.realpath(span.source.name)) or "", span.source)
        return types.Location(buffer.uri, self.ruler(buffer).range(span.start, span.end))


@dataclass(frozen=True)
class Ruler:
    """pygls has one too, but it also ends a line at a form feed or U+2028, and editors do not."""

    buffer: Buffer
    codec: str
    unit: int

    def position(self, offset: int) -> types.Position:
        source = self.buffer.source
        offset = min(offset, len(source.text))
        line, column = source.position(offset)
        before = self._lead(line - 1) + source.text[offset - column + 1 : offset]
        return types.Position(line - 1, self.units(before))

    def range(self, start: int, end: int) -> types.Range:
        return types.Range(self.position(start), self.position(end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line means that end."""
        source = self.buffer.source
        if position.line >= len(source.line_starts):
            return len(source.text)
        offset = source.line_starts[position.line]
        left = position.character - self.units(self._lead(position.line))
        for character in source.line(position.line + 1):
            if (left := left - self.units(character)) < 0:
                break
            offset += 1
        return offset

    def edit(self, start: int, end: int, text: str) -> types.TextEdit:
        return types.TextEdit(self.range(start, end), text.replace("\n", self.buffer.newline))

    def _lead(self, line: int) -> str:
        return "" if line else self.buffer.mark

    def units(self, text: str) -> int:
        return len(text.encode(self.codec, "surrogatepass")) // self.unit
