"""Reads JSON, and finds where each part of it is written."""

import json
import re
from functools import partial

from golfc.compiler.data.document import (
    DEEPEST,
    DataSpan,
    Document,
    any_number,
    field_twice,
    too_deep,
    whole_number,
)
from golfc.diagnostics import Diagnostic, GolfError, Source, Span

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


class _FieldTwiceError(Exception):
    pass


def read_json(source: Source) -> Document:
    """Raises GolfError if the text is not JSON."""
    try:
        data = json.loads(
            source.text, object_pairs_hook=_object, parse_int=whole_number, parse_float=any_number
        )
    except json.JSONDecodeError as error:
        raise GolfError([_not_json(source, error)]) from None
    except (_FieldTwiceError, RecursionError):
        # This meets the same trouble, and can say where.
        json_spans(source, refusing=True)
        raise too_deep(Span(source, 0, 1)) from None
    return Document(source, data, partial(json_spans, source))


def json_spans(source: Source, *, refusing: bool = False) -> DataSpan:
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
        raise _FieldTwiceError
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
