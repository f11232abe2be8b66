"""HTML: fills in the templates, so that whatever a user wrote arrives as text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from golfc.describe.numbers import percent, signed
from golfc.describe.text import plain, shortened
from golfc.describe.wording import capitalised, spoken
from golfc.diagnostics import Diagnostic, Label
from golfc.english import counted, listed, named_holes
from golfc.files import name_of

_MOST_SHOWN = 50
# The most characters quoted on either side of what is marked.
_AROUND = 100


def renderer(*packages: str) -> Callable[..., Markup]:
    """Fills in the templates of these packages, which may build on the report's."""
    loaders = [PackageLoader(package) for package in (*packages, "golfc.printing.report")]
    environment = _environment(ChoiceLoader(loaders))
    return lambda template, /, **values: Markup(environment.get_template(template).render(values))


def _printable(value: object) -> object:
    """The floats that templates leave unformatted are places on a chart."""
    if isinstance(value, float):
        return f"{round(value, 2) + 0:g}"
    return plain(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _environment(loader: ChoiceLoader) -> Environment:
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "bites": _bites,
        "capitalised": capitalised,
        "counted": counted,
        "fixed": "{:.2f}".format,
        "listed": listed,
        "named_holes": named_holes,
        "percent": percent,
        "signed": signed,
        "spoken": spoken,
        "thousands": "{:,}".format,
    }
    return environment


def _bites(hazard: str) -> str:
    """Trees bite, but grass bites, and so does out of bounds."""
    is_plural = hazard.endswith("s") and not hazard.endswith(("ss", "of-bounds"))
    return "bite" if is_plural else "bites"


def notices(diagnostics: Sequence[Diagnostic]) -> Markup:
    """Errors first. Empty if there is nothing to say."""
    if not diagnostics:
        return Markup()
    shown = sorted(diagnostics, key=lambda found: found.severity != "error")[:_MOST_SHOWN]
    return render(
        "notices.html",
        notices=[(found, _quotations(found)) for found in shown],
        more=len(diagnostics) - len(shown),
    )


class Quotation(NamedTuple):
    """A line of a course, cut where a diagnostic points, so that it can wrap and stay marked."""

    place: str
    before: str
    marked: str
    after: str
    label: str


def _quotations(diagnostic: Diagnostic) -> list[Quotation]:
    if diagnostic.span is None:
        return []
    return list(map(_quoted, (Label(diagnostic.span, diagnostic.label), *diagnostic.others)))


def _quoted(label: Label) -> Quotation:
    """A report is passed on to others, so it names no folder."""
    span, source = label.span, label.span.source
    line, column = source.position(span.start)
    text, start = source.line(line), column - 1
    end = start + span.end - span.start
    before = shortened(text[:start].lstrip()[::-1], _AROUND)[::-1]
    marked, after = (shortened(part, _AROUND) for part in (text[start:end], text[end:].rstrip()))
    return Quotation(f"{name_of(source.name)}:{line}:{column}", before, marked, after, label.text)


render = renderer()
