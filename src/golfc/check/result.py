"""What `golfc check --json` prints: diagnostics with lines and columns in place of the text."""

from pydantic import Field

from golfc.analysis.result import optional_field
from golfc.diagnostics import Diagnostic, Severity, Span
from golfc.model import Frozen


class _Place(Frozen):
    file: str
    line: int = Field(description="Lines and columns count from 1.")
    column: int
    end_line: int | None = optional_field("Where there is text to point into.")
    end_column: int | None = optional_field("Just past the last character.")


# A model's last base gives its first keys.
class _LabelHead(Frozen):
    message: str


class PlacedLabel(_Place, _LabelHead):
    """A remark on one piece of the text."""


class _FixHead(Frozen):
    replacement: str


class PlacedFix(_Place, _FixHead):
    """An edit that mends the mistake."""


class _DiagnosticHead(Frozen):
    severity: Severity
    code: str
    message: str
    hint: str | None = optional_field("What to do about it.")


class PlacedDiagnostic(_Place, _DiagnosticHead):
    path: str | None = optional_field("In a compiled file, the field, such as holes[2].par[0].")
    labels: tuple[PlacedLabel, ...] | None = optional_field("The places that bear on it.")
    fix: PlacedFix | None = optional_field("Where one is safe to make.")


class CheckResult(Frozen):
    diagnostics: tuple[PlacedDiagnostic, ...]


def placed(found: Diagnostic) -> PlacedDiagnostic:
    labels = [(found.span, found.label)] if found.span and found.label else []
    labels += [(other.span, other.text) for other in found.others]
    data = {
        "severity": found.severity,
        "code": found.code,
        "message": found.message,
        "hint": found.hint or None,
        **(_place(found.span) if found.span else {"file": found.file, "line": 1, "column": 1}),
        "path": found.path or None,
        "labels": [{"message": text, **_place(span)} for span, text in labels] or None,
        "fix": found.fix and {"replacement": found.fix.replacement, **_place(found.fix.span)},
    }
    return PlacedDiagnostic.model_validate(data)


def _place(span: Span) -> dict[str, object]:
    line, column = span.source.position(span.start)
    end_line, end_column = span.source.position(span.end)
    ends = {"end_line": end_line, "end_column": end_column}
    return {"file": span.source.name, "line": line, "column": column, **ends}
