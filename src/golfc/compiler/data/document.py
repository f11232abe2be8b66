"""Plain data, with the place in the text of each of its parts."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from sys import getrecursionlimit, setrecursionlimit
from typing import Any

from golfc import limits
from golfc.compiler.source_map import SourceMap
from golfc.compiler.validate.names import is_name
from golfc.diagnostics import (
    Diagnostic,
    Fault,
    FieldPath,
    Fix,
    GolfError,
    Label,
    Source,
    Span,
    path_text,
)

# Each step of an expression is an object and a list, and a line lies some way down in a course.
DEEPEST = 2 * limits.EXPRESSION_DEPTH + 20
# Stands in for any number too long to be worth converting.
HUGE = 10**30
_FRAMES_PER_LEVEL = 12
_LONGEST_KEY = 40


@dataclass(slots=True)
class DataSpan:
    """Where a value is written. That of a list or an object is its key, if it has one."""

    start: int
    end: int
    key: tuple[int, int] | None = None
    parts: "dict[str | int, DataSpan] | None" = None


class Document(SourceMap):
    """The data of a JSON or YAML file. It places faults there, each with the path to its field.

    Places are needed only when something is wrong, so a reader may leave `find_spans` until then.
    `under` is the field of the file that holds `data`, if that is not the whole of it.
    """

    def __init__(
        self, source: Source, data: Any, find_spans: Callable[[], DataSpan], under: FieldPath = ()
    ) -> None:
        super().__init__(source)
        self.data, self._find_spans, self._under = data, find_spans, under

    @cached_property
    def _root(self) -> DataSpan:
        return self._find_spans()

    def span(self, at: FieldPath) -> Span:
        where, rest = self._nearest(at)
        if where.parts is not None and where.key:
            return Span(self.source, *where.key)
        whole = Span(self.source, where.start, where.end)
        if len(rest) == 1 and isinstance(rest[0], int) and "\\" not in whole.text:
            # One square of a row of a map.
            start = where.start + whole.text.startswith(("'", '"')) + rest[0]
            return Span(self.source, start, start + 1) if start < where.end else whole
        return whole

    def is_written(self, at: FieldPath) -> bool:
        where, rest = self._nearest(at)
        return not rest and where.parts is None

    def diagnose(self, faults: Iterable[Fault]) -> list[Diagnostic]:
        return list(dict.fromkeys(map(self._located, faults)))

    def _located(self, fault: Fault) -> Diagnostic:
        span, fix = self.span(fault.at), None
        where, rest = self._nearest(fault.at)
        if fault.code == "unknown-field" and where.key:
            span = Span(self.source, *where.key)
        if fault.replacement and is_name(fault.replacement.replace("_", "-")) and not rest:
            fix = Fix(span, f'"{fault.replacement}"')
        steps = (*self._under, *fault.at)
        path = path_text(
            tuple(shortened(step) if isinstance(step, str) else step for step in steps)
        )
        message = f"{path}: {fault.message}" if path else fault.message
        others = tuple(Label(self.span(at), text) for at, text in fault.others)
        return Diagnostic(
            fault.code, message, span, fault.hint, fault.label, others, fix, fault.severity,
            path=path or None,
        )  # fmt: skip

    def _nearest(self, at: FieldPath) -> tuple[DataSpan, FieldPath]:
        """The deepest part on the way that is written, and the steps that are left."""
        where, steps = self._root, (*self._under, *at)
        for taken, step in enumerate(steps):
            if not where.parts or step not in where.parts:
                return where, steps[taken:]
            where = where.parts[step]
        return where, ()


def shortened(text: str) -> str:
    text = text.encode(errors="replace").decode()
    return text if len(text) <= _LONGEST_KEY else f"{text[:_LONGEST_KEY]}..."


def whole_number(digits: str) -> int:
    return int(digits) if len(digits) <= len(str(HUGE)) else HUGE


def any_number(text: str) -> int | float:
    """JSON Schema counts 4.0 as a whole number, and spreadsheets write them so."""
    value = float(text)
    return int(value) if value.is_integer() else value


def too_deep(span: Span) -> GolfError:
    message = (
        f"This is nested too deeply: the limit for an expression is {limits.EXPRESSION_DEPTH}."
    )
    hint = "Split a long expression or condition over several lines of the game."
    return GolfError([Diagnostic("past-limit", message, span, hint)])


def field_twice(name: str, again: Span, first: Span) -> GolfError:
    message = f"The field `{shortened(name)}` is given twice."
    others = (Label(first, "first given here"),)
    hint = "Keep one of the two."
    return GolfError([Diagnostic("field-twice", message, again, hint, "given again here", others)])


@contextmanager
def room_to_nest() -> Iterator[None]:
    """jsonschema and yaml take more of Python's stack for the deepest course than it allows."""
    before = getrecursionlimit()
    setrecursionlimit(before + DEEPEST * _FRAMES_PER_LEVEL)
    try:
        yield
    finally:
        setrecursionlimit(before)
