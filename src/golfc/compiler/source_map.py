"""Where each part of the model was written."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from golfc.diagnostics import Diagnostic, Fault, FieldPath, Fix, Label, Source, Span


@dataclass(slots=True)
class Spanned:
    """A value on its way into the model, with its text. Its parts may be placed in their turn."""

    value: Any
    span: Span
    # For a built-in game or rule: the place in the author's own text that brings it in.
    named_at: Span | None = None


class Clash(Fault):
    """Either of two places could be changed, so it is reported at the one written later.

    The model does not keep the order of writing. The labels must suit either order.
    """


def plain(value: Any) -> Any:
    """The value without its places."""
    if type(value) is Spanned:
        value = value.value
    if type(value) is dict:
        return {key: plain(part) for key, part in value.items()}
    return [plain(part) for part in value] if type(value) is list else value


class SourceMap:
    def __init__(self, source: Source, course: Spanned | None = None) -> None:
        self.source = source
        self._course = course or Spanned(None, Span(source, 0, 0))

    def span(self, at: FieldPath) -> Span:
        """The text of this part, or of the nearest part that holds it. It may be in a built-in."""
        return self._follow(at)[0]

    def is_written(self, at: FieldPath) -> bool:
        """Whether this very part has text of its own, which an edit could replace."""
        return self._follow(at)[1]

    def diagnose(self, faults: Iterable[Fault]) -> list[Diagnostic]:
        """The faults, placed in the author's own text. Those that say the same thing come once."""
        found: dict[tuple[str, str, Span | None], Diagnostic] = {}
        for diagnostic in map(self._diagnostic, faults):
            found.setdefault((diagnostic.code, diagnostic.message, diagnostic.span), diagnostic)
        return list(found.values())

    def _diagnostic(self, fault: Fault) -> Diagnostic:
        span, is_exact, named_at = self._follow(fault.at)
        label, fix = fault.label, None
        others = [
            Label(self.span(at), text) for at, text in fault.others if not self._follow(at)[2]
        ]
        if named_at and others:
            span, label = others[0].span, others[0].text
        elif named_at:
            span, label = named_at, ""
        elif isinstance(fault, Clash) and others and _is_before(span, others[0].span):
            span, others[0] = others[0].span, Label(span, others[0].text)
        elif is_exact and fault.replacement is not None:
            fix = Fix(span, fault.replacement)
        labels = tuple(dict.fromkeys(other for other in others if other.span != span))
        return Diagnostic(
            fault.code, fault.message, span, fault.hint, label, labels, fix, fault.severity
        )

    def _follow(self, at: FieldPath) -> tuple[Span, bool, Span | None]:
        """The nearest span, whether it is the part's own, and what names the built-in it is in."""
        value, span, named_at, is_exact = self._course.value, self._course.span, None, True
        for step in at:
            if isinstance(value, str) and isinstance(step, int) and step < len(value):
                # One square of a row of a map.
                return Span(span.source, span.start + step, span.start + step + 1), True, named_at
            try:
                value = value[step]
            except (LookupError, TypeError):
                return span, False, named_at
            is_exact = isinstance(value, Spanned)
            if is_exact:
                value, span, named_at = value.value, value.span, value.named_at or named_at
        return span, is_exact, named_at


def _is_before(one: Span, other: Span) -> bool:
    return one.source is other.source and one.start < other.start
