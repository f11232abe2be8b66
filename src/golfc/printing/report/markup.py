"""Fills in the templates, so that whatever a user wrote arrives as text."""

from collections.abc import Callable

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from golfc.describe.numbers import percent, signed
from golfc.describe.text import plain
from golfc.describe.wording import capitalised, spoken
from golfc.english import counted, listed, named_holes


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


render = renderer()
