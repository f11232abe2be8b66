"""Diagnostics and their quick fixes, as an editor shows them."""

from collections.abc import Iterator
from dataclasses import dataclass

from lsprotocol import types

from golfc.compiler.definitions import library_named
from golfc.diagnostics import Diagnostic, Fix, Label, Span
from golfc.editor.document import OpenDocument
from golfc.files import name_of
from golfc.syntax.words import shown

_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


@dataclass(frozen=True)
class Problem:
    """A diagnostic, and the text that it marks in one open file."""

    diagnostic: Diagnostic
    start: int
    end: int
    # It lies in a library, and is marked here on the `use` that brings that in.
    is_elsewhere: bool = False


def problems_in(document: OpenDocument) -> list[Problem]:
    """Its own, and those that show only when a course uses it."""
    found = [_placed(diagnostic, document) for diagnostic in document.diagnostics]
    found += [
        Problem(diagnostic, diagnostic.span.start, diagnostic.span.end)
        for user in document.users()
        for diagnostic in user.diagnostics
        if diagnostic.span and document.files.identity(diagnostic.file) == document.identity
    ]
    unique: dict[object, Problem] = {}
    for problem in found:
        said = problem.diagnostic
        unique.setdefault((said.code, said.message, problem.start, said.line), problem)
    return list(unique.values())


def published(problem: Problem, document: OpenDocument) -> types.Diagnostic:
    said = problem.diagnostic
    message, others = "\n".join(filter(None, (said.message, said.hint))), said.others
    if problem.is_elsewhere and said.span:
        message = f"In {name_of(said.file)}, line {said.line}: {message}"
        others = (Label(said.span, said.label or "here"), *others)
    related = [
        types.DiagnosticRelatedInformation(document.files.location(o.span), o.text) for o in others
    ]
    return types.Diagnostic(
        document.buffer.range(problem.start, problem.end),
        message,
        _SEVERITIES[said.severity],
        said.code,
        source="golfc",
        related_information=related or None,
    )


def quick_fixes(document: OpenDocument, wanted: types.Range) -> Iterator[types.CodeAction]:
    """For the lines of the range, so that the cursor need not be on the very word."""
    buffer = document.buffer
    for problem in problems_in(document):
        marked, fix = buffer.range(problem.start, problem.end), problem.diagnostic.fix
        is_near = marked.start.line <= wanted.end.line and wanted.start.line <= marked.end.line
        if fix and is_near and not problem.is_elsewhere:
            edit = buffer.edit(fix.span.start, fix.span.end, fix.replacement)
            yield types.CodeAction(
                _title(fix),
                types.CodeActionKind.QuickFix,
                [published(problem, document)],
                is_preferred=True,
                edit=types.WorkspaceEdit({buffer.uri: [edit]}),
            )


def _title(fix: Fix) -> str:
    old, new = fix.span.text.strip(), fix.replacement.strip()
    if old and new:
        return f"Change {shown(old)} to {shown(new)}"
    if old or new:
        return f"Remove {shown(old)}" if old else f"Add {shown(new)}"
    return "Start a new line here" if "\n" in fix.replacement else "Mend the spacing"


def _placed(diagnostic: Diagnostic, document: OpenDocument) -> Problem:
    span = diagnostic.span or Span(document.source, 0, 0)
    if span.source.name == document.source.name:
        return Problem(diagnostic, span.start, span.end)
    return Problem(diagnostic, *_use_leading_to(span.source.name, document), is_elsewhere=True)


def _use_leading_to(file: str, document: OpenDocument) -> tuple[int, int]:
    uses: dict[str, tuple[int, int]] = {}
    for statement in document.tree.statements:
        if statement.kind == "use" and statement.node:
            path = library_named(document.source, statement.tokens[1])
            uses.setdefault(path, (statement.start, statement.end))
    # Libraries are listed as they were read, so each comes after the one that brought it in.
    place = (0, 0)
    for tree in document.definitions.trees:
        place = uses.get(tree.source.name, place)
        if tree.source.name == file:
            break
    return place
