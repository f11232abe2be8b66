"""A document: all that is known of one open file, until it or a library of its changes."""

import asyncio
from collections.abc import Mapping
from functools import cached_property

from golfc.compiler.assemble import assemble
from golfc.compiler.definitions import Definitions, gather
from golfc.compiler.result import Compiled
from golfc.diagnostics import Diagnostic
from golfc.editor.buffers import Buffer, Overlay
from golfc.editor.cursor import Cursor
from golfc.editor.symbols import Scope
from golfc.syntax.tree import Tree
from golfc.workbench.figures import Averages
from golfc.workbench.solves import Job


class OpenDocument:
    """The file is read when first asked about, so a burst of typing is read once."""

    def __init__(
        self, buffer: Buffer, files: Overlay, documents: Mapping[str, "OpenDocument"]
    ) -> None:
        self.buffer, self.source, self.files = buffer, buffer.source, files
        self._documents = documents
        self.identity = files.identity(buffer.source.name)
        # Those of the libraries that it has looked for, found or not.
        self.looked_for: set[str] = set()
        # These two come from the worker.
        self.proved: list[Diagnostic] | None = None
        self.averages: Averages = {}
        # Set when the worker has answered, or the document is out of date.
        self.settled = asyncio.Event()

    @cached_property
    def definitions(self) -> Definitions:
        found = gather(self.source, self.files)
        self.looked_for = set(map(self.files.identity, found.used_files))
        return found

    @property
    def tree(self) -> Tree:
        return self.definitions.trees[0]

    @cached_property
    def compiled(self) -> Compiled:
        return assemble(self.definitions)

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return self.compiled.diagnostics if self.proved is None else self.proved

    @cached_property
    def job(self) -> Job:
        return Job.of(self.definitions, self.files.beneath)

    def uses(self, other: "OpenDocument") -> bool:
        return other.identity in map(self.files.identity, self.definitions.used_files)

    def users(self) -> list["OpenDocument"]:
        """The open documents that use this one as a library."""
        return [document for document in self._documents.values() if document.uses(self)]

    def scope_at(self, cursor: Cursor) -> Scope:
        outer = (*cursor.within, cursor.statement)[0]
        courses = [user.definitions for user in self.users()]
        return Scope(self.definitions, outer, courses)
