"""A mistake as a value: what is wrong, where, and what to do about it."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate
from typing import Literal

Severity = Literal["error", "warning"]

# The way from a course to one of its parts, such as ("holes", 2, "par", 0).
FieldPath = tuple[str | int, ...]


@dataclass(frozen=True)
class Source:
    """A file's name as the user knows it, and its text with every line ending in a line feed."""

    name: str
    text: str = field(repr=False)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n")[:-1])]

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of a character, counted from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line(self, number: int) -> str:
        start = self.line_starts[number - 1]
        end = self.text.find("\n", start)
        return self.text[start : end if end >= 0 else None]


@dataclass(frozen=True, slots=True)
class Span:
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]


@dataclass(frozen=True)
class Label:
    span: Span
    text: str


@dataclass(frozen=True)
class Fix:
    """An edit that mends the mistake, safe for an editor to offer."""

    span: Span
    replacement: str


@dataclass(frozen=True)
class Diagnostic:
    """An error or warning. `file` alone says where when there is no text to point into."""

    code: str
    message: str
    span: Span | None = None
    hint: str | None = None
    label: str = ""
    others: tuple[Label, ...] = ()
    fix: Fix | None = None
    severity: Severity = "error"
    file: str = ""
    # In a compiled file, the bad field, such as "holes[2].par[0]".
    path: str | None = None

    def __post_init__(self) -> None:
        if self.span:
            object.__setattr__(self, "file", self.span.source.name)

    @property
    def line(self) -> int:
        return self.span.source.position(self.span.start)[0] if self.span else 1

    @property
    def column(self) -> int:
        return self.span.source.position(self.span.start)[1] if self.span else 1

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.span else self.file
        text = f"{self.severity}[{self.code}]: {self.message} {self.hint or ''}".rstrip()
        return f"{place}: {text}" if place else text


@dataclass(frozen=True)
class Fault:
    """A diagnostic found on the model, which has no spans. A source map gives it its place."""

    code: str
    message: str
    at: FieldPath
    hint: str | None = None
    label: str = ""
    others: tuple[tuple[FieldPath, str], ...] = ()
    # Text to put in place of what `at` points to.
    replacement: str | None = None
    severity: Severity = "error"


class GolfError(Exception):
    """The input is at fault. `diagnostics` says where and why."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def refusal(code: str, message: str, hint: str | None = None, file: str = "") -> GolfError:
    """An error with no text to point into."""
    return GolfError([Diagnostic(code, message, hint=hint, file=file)])


def has_errors(diagnostics: Iterable[Diagnostic | Fault]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def path_text(at: FieldPath) -> str:
    """`holes[2].par[0]`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in at)
    return "".join(steps).removeprefix(".")
