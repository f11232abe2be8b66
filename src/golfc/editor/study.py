"""All that is known of one open file, for as long as neither it nor its libraries change."""

import asyncio
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import count

from golfc.compiler.assemble import assemble
from golfc.compiler.definitions import Definitions, gather
from golfc.compiler.result import Compiled
from golfc.diagnostics import Diagnostic
from golfc.editor.buffers import Buffer
from golfc.editor.cursor import Cursor
from golfc.editor.figures import Averages, Job
from golfc.editor.names import Names
from golfc.files import Files
from golfc.host.disk import DISK
from golfc.syntax.tree import Tree

_numbers = count()


class Study:
    """The file is read when first asked about, so a burst of typing is read once."""

    def __init__(
        self,
        buffer: Buffer,
        files: Files,
        users: Callable[["Study"], Sequence["Study"]],
    ) -> None:
        self.buffer, self._files, self._users = buffer, files, users
        self.identity = DISK.identity(buffer.source.name)
        # Those of the libraries that it has looked for, found or not.
        self.looked_for: set[str] = set()
        # These two come from the solver.
        self.proved: list[Diagnostic] | None = None
        self.averages: Averages = {}
        # Set when the solver has had its say, or the study is out of date.
        self.settled = asyncio.Event()

    @cached_property
    def definitions(self) -> Definitions:
        found = gather(self.buffer.source, self._files)
        self.looked_for = set(map(DISK.identity, found.used_files))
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
        libraries = {tree.source.name: tree.source for tree in self.definitions.trees[1:]}
        return Job(next(_numbers), self.buffer.source, libraries)

    def uses(self, other: "Study") -> bool:
        return other.identity in map(DISK.identity, self.definitions.used_files)

    def names_at(self, cursor: Cursor) -> Names:
        outer = (*cursor.within, cursor.statement)[0]
        courses = [user.definitions for user in self._users(self)]
        return Names(self.definitions, outer, courses)
