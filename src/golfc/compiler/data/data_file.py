"""Data files: plain data with the place in the text of each of its parts, as read from JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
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
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}\[\]]|[^\s,:{}\[\]"]+')
_QUOTES = 'Text and the names of fields go in straight double quotes, as in "par".'
# The start of what Python's reader says, and what golfc says.
_COMPLAINTS = {
    "Expecting property name": ("the name of a field should come here", _QUOTES),
    "Expecting ','": ("a comma or a closing bracket should come here", "Add the missing one."),
    "Expecting ':'": ("a colon should come here", 'A field is written like "number": 1.'),
    "Expecting value": ("a value should come here", _QUOTES),
    "Unterminated": ("this quote is never closed", 'End the text with ".'),
    "Invalid control": ("text cannot hold a tab or a line end", 'Is a closing " missing?'),
    "Invalid \\": ("this backslash starts no escape", "Write \\\\ for a backslash."),
    "Extra data": ("there is more after its end", "Remove this, or look for a stray } above."),
}


@dataclass(slots=True)
class DataSpan:
    """Where a value is written. That of a list or an object is its key, if it has one."""

    start: int
    end: int
    key: tuple[int, int] | None = None
    parts: "dict[str | int, DataSpan] | None" = None


class DataFile(SourceMap):
    """The data of a JSON or YAML file. It places faults there, each with the path to its field.

    `under` is the field of the file that holds `data`, if that is not the whole of it. With no
    `root` the text is JSON, whose places are looked for only when something is wrong.
    """

    def __init__(
        self, source: Source, data: Any, under: FieldPath = (), root: DataSpan | None = None
    ) -> None:
        super().__init__(source)
        self.data, self._under, self._root = data, under, root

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
        path = path_text(tuple(shortened(s) if isinstance(s, str) else s for s in steps))
        message = f"{path}: {fault.message}" if path else fault.message
        others = tuple(Label(self.span(at), text) for at, text in fault.others)
        return Diagnostic(
            fault.code, message, span, fault.hint, fault.label, others, fix, fault.severity,
            path=path or None,
        )  # fmt: skip

    def _nearest(self, at: FieldPath) -> tuple[DataSpan, FieldPath]:
        """The deepest part on the way that is written, and the steps that are left."""
        self._root = self._root or _json_spans(self.source)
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


def read_json(source: Source) -> DataFile:
    """Raises GolfError if the text is not JSON."""
    try:
        data = json.loads(
            source.text, object_pairs_hook=_object, parse_int=whole_number, parse_float=any_number
        )
    except json.JSONDecodeError as error:
        raise GolfError([_not_json(source, error)]) from None
    except (KeyError, RecursionError):
        # This meets the same trouble, and can say where.
        _json_spans(source, refusing=True)
        raise too_deep(Span(source, 0, 1)) from None
    return DataFile(source, data)


def _json_spans(source: Source, *, refusing: bool = False) -> DataSpan:
    """For text that Python has read as JSON, or when `refusing`, read up to what it refused."""
    top: dict[str | int, DataSpan] = {}
    inside = [(top, False)]
    key: re.Match[str] | None = None
    for token in _TOKEN.finditer(source.text):
        parts, is_object = inside[-1]
        if token[0] in ("}", "]"):
            inside.pop()
        elif is_object and not key:
            key = token
        else:
            where = DataSpan(token.start(), token.end(), key.span() if key else None)
            step = json.loads(key[0]) if key else len(parts)
            if refusing and where.key and step in parts and (first := parts[step].key):
                raise field_twice(str(step), Span(source, *where.key), Span(source, *first))
            parts[step], key = where, None
            if token[0] in ("{", "["):
                where.parts = {}
                inside.append((where.parts, token[0] == "{"))
            if refusing and len(inside) > DEEPEST:
                raise too_deep(Span(source, where.start, where.end))
    return top.get(0, DataSpan(0, 0))


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise KeyError
    return fields


def _not_json(source: Source, error: json.JSONDecodeError) -> Diagnostic:
    text, start = source.text, error.pos
    said = (ours for theirs, ours in _COMPLAINTS.items() if error.msg.startswith(theirs))
    reason, hint = next(said, ("it cannot be read from here", _QUOTES))
    before, here = text[:start].rstrip(), text[start:].lstrip()
    if not here:
        start = max(0, len(before) - 1)
        reason, hint = "it ends too soon", "Close each open bracket, or compile the course again."
    elif here[0] in "]}" and before.endswith(","):
        start = len(before) - 1
        reason, hint = "nothing follows this comma", "Remove it."
    elif here[0] == "," and here[1:].lstrip().startswith(("]", "}")):
        reason, hint = "nothing follows this comma", "Remove it."
    elif here.startswith(("//", "/*", "#")):
        reason, hint = "JSON has no comments", "Remove it, or compile to YAML, which has."
    elif not before and re.match(r"(course|game|rule|use)\s", here, re.IGNORECASE):
        reason, hint = "it looks like a course's source", "Give it a name that ends in .golf."
    span = Span(source, start, min(start + 1, len(text)))
    return Diagnostic("bad-json", f"This file is not valid JSON: {reason}.", span, hint)
