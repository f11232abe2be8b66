"""HTML: fills in the templates, so that whatever a user wrote arrives as text."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from golfc.describe.excerpt import Excerpt
from golfc.describe.numbers import percent, signed
from golfc.describe.text import plain
from golfc.describe.wording import capitalised, spoken
from golfc.diagnostics import Diagnostic, Label, Source, Span
from golfc.english import counted, listed, named_holes
from golfc.files import name_of

_MOST_SHOWN = 50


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


def notices(diagnostics: Sequence[Diagnostic]) -> Markup:
    """Errors first. Empty if there is nothing to say."""
    if not diagnostics:
        return Markup()
    shown = sorted(diagnostics, key=lambda found: found.severity != "error")[:_MOST_SHOWN]
    return render(
        "notices.html",
        notices=[(found, _excerpt(found)) for found in shown],
        more=len(diagnostics) - len(shown),
    )


def _excerpt(diagnostic: Diagnostic) -> list[str]:
    if diagnostic.span is None:
        return []
    others = tuple(Label(_without_folder(other.span), other.text) for other in diagnostic.others)
    return list(
        Excerpt(replace(diagnostic, span=_without_folder(diagnostic.span), others=others)).lines()
    )


def _without_folder(span: Span) -> Span:
    """A report is passed on to others, and must not depend on where it was made."""
    return replace(span, source=Source(name_of(span.source.name), span.source.text))


render = renderer()
