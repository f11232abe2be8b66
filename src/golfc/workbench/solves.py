"""Solves: the figures of the texts last asked about, and the way to ask wherever they are kept."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol, TypeVar

from golfc import limits
from golfc.compiler.definitions import Definitions
from golfc.diagnostics import Source
from golfc.files import Files, FilesOver
from golfc.workbench.figures import SourceFigures

T = TypeVar("T")

# So many files' solves are kept. Any other is solved again.
_KEPT = 4


@dataclass(frozen=True)
class Job(FilesOver):
    """A file and its libraries as they stood at one moment. Equal jobs have equal figures."""

    source: Source
    libraries: tuple[Source, ...]
    # Why any library could not be read.
    lacking: tuple[str, ...]
    beneath: Files = field(compare=False)

    @classmethod
    def of(cls, found: Definitions, files: Files) -> "Job":
        source, *libraries = (tree.source for tree in found.trees)
        lacking = tuple(map(str, found.diagnostics)) if found.incomplete else ()
        return cls(source, tuple(libraries), lacking, files)

    def read(self, path: str, most: int = limits.FILE_BYTES) -> Source:
        held = (library for library in self.libraries if library.name == path)
        return next(held, None) or self.beneath.read(path, most)


class Solves:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[Job, SourceFigures]] = {}

    def figures(self, job: Job) -> SourceFigures:
        known, figures = self._kept.pop(job.source.name, (None, None))
        if figures is None or known != job:
            figures = SourceFigures(job.source, job, figures)
        self._kept = dict([*self._kept.items(), (job.source.name, (job, figures))][-_KEPT:])
        return figures


class SolverError(Exception):
    """There is no answer. The message says why."""


class Solver(Protocol):
    """Somewhere that keeps `Solves`, and where a long one holds nothing else up."""

    async def run(self, task: Callable[[Solves], T]) -> T:
        """`task` must be one that pickles. Raises `SolverError`."""

    async def ask(self, job: Job, question: Callable[[SourceFigures], T]) -> T:
        return await self.run(partial(_answer, job, question))


def _answer(job: Job, question: Callable[[SourceFigures], T], solves: Solves) -> T:
    return question(solves.figures(job))
