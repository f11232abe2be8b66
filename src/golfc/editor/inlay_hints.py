"""Inlay hints: each hole's average, and the round's, beside the text."""

from collections.abc import Iterator

from lsprotocol import types

from golfc.describe.grouping import grouped
from golfc.editor.document import OpenDocument
from golfc.syntax.tree import Statement
from golfc.workbench.figures import Average


def inlay_hints(document: OpenDocument, wanted: types.Range) -> Iterator[types.InlayHint]:
    for statement in document.tree.walk():
        if statement.kind in ("course", "hole") and statement.start in document.averages:
            position = document.buffer.position(_place(statement, document.source.text))
            if wanted.start.line <= position.line <= wanted.end.line:
                has_par = any(inner.kind == "par" for inner in statement.body or ())
                label = _label(document.averages[statement.start], show_par=not has_par)
                yield types.InlayHint(position, label, padding_left=True)


def _place(statement: Statement, text: str) -> int:
    """At the end of the first line's code, where it pushes no column out of line."""
    if text.find("\n", statement.start, statement.end) < 0:
        return statement.end
    return statement.opening.end if statement.opening else statement.head_end


def _label(averages: list[Average], *, show_par: bool) -> str:
    by_tee = grouped((average.tee, average) for average in averages)
    texts = {tee: _text(each, show_par=show_par) for tee, each in by_tee.items()}
    if len(set(texts.values())) == 1:
        return f"average {texts[averages[0].tee]}"
    return "average " + ", ".join(f"{tee} {text}" for tee, text in texts.items())


def _text(averages: list[Average], *, show_par: bool) -> str:
    """For one hole, or for the several of `hole 1..9`."""
    means = _from_to([average.mean for average in averages], ".2f")
    pars = _from_to([average.par for average in averages], "d")
    return f"{means} (par {pars})" if show_par else means


def _from_to(values: list[float], style: str) -> str:
    return " to ".join(dict.fromkeys([format(min(values), style), format(max(values), style)]))
