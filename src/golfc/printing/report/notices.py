"""Diagnostics as a page shows them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
from markupsafe import Markup

from golfc.diagnostics import Diagnostic, Label, Source, Span
from golfc.printing.report.markup import render
from golfc.terminal import diagnostics as terminal

_MOST_SHOWN = 50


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
    """The lines that the terminal shows between the message and the hint."""
    if diagnostic.span is None:
        return []
    others = tuple(Label(_without_folder(other.span), other.text) for other in diagnostic.others)
    bare = replace(diagnostic, span=_without_folder(diagnostic.span), others=others, hint=None)
    return click.unstyle(terminal.render(bare)).split("\n")[1:]


def _without_folder(span: Span) -> Span:
    """A report is passed on to others, and must not depend on where it was made."""
    return replace(span, source=Source(Path(span.source.name).name, span.source.text))
