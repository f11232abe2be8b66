"""Diagnostics and their quick fixes, as an editor shows them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types

from golfc.compiler.definitions import library_named
from golfc.diagnostics import Diagnostic, Fix, Label
from golfc.editor.buffers import Buffer, Buffers
from golfc.editor.study import Study
from golfc.host.disk import DISK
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


def problems_in(study: Study, users: Sequence[Study]) -> list[Problem]:
    """Its own, and those that show only when a course uses it."""
    found = [_placed(diagnostic, study) for diagnostic in study.diagnostics]
    found += [
        Problem(diagnostic, diagnostic.span.start, diagnostic.span.end)
        for user in users
        for diagnostic in user.diagnostics
        if diagnostic.span and DISK.identity(diagnostic.file) == study.identity
    ]
    unique: dict[object, Problem] = {}
    for problem in found:
        said = problem.diagnostic
        unique.setdefault((said.code, said.message, problem.start, said.line), problem)
    return list(unique.values())


def published(problem: Problem, buffer: Buffer, buffers: Buffers) -> types.Diagnostic:
    said = problem.diagnostic
    message, others = "\n".join(filter(None, (said.message, said.hint))), said.others
    if problem.is_elsewhere and said.span:
        message = f"In {Path(said.file).name}, line {said.line}: {message}"
        others = (Label(said.span, said.label or "here"), *others)
    related = [types.DiagnosticRelatedInformation(buffers.location(o.span), o.text) for o in others]
    return types.Diagnostic(
        buffers.ruler(buffer).range(problem.start, problem.end),
        message,
        _SEVERITIES[said.severity],
        said.code,
        source="golfc",
        related_information=related or None,
    )


def quick_fixes(
    problems: Sequence[Problem], wanted: types.Range, buffer: Buffer, buffers: Buffers
) -> Iterator[types.CodeAction]:
    """For the lines of the range, so that the cursor need not be on the very word."""
    ruler = buffers.ruler(buffer)
    for problem in problems:
        marked, fix = ruler.range(problem.start, problem.end), problem.diagnostic.fix
        is_near = marked.start.line <= wanted.end.line and wanted.start.line <= marked.end.line
        if fix and is_near and not problem.is_elsewhere:
            edit = ruler.edit(fix.span.start, fix.span.end, fix.replacement)
            yield types.CodeAction(
                _title(fix),
                types.CodeActionKind.QuickFix,
                [published(problem, buffer, buffers)],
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


def _placed(diagnostic: Diagnostic, study: Study) -> Problem:
    span = diagnostic.span
    if not span:
        return Problem(diagnostic, 0, 0)
    if span.source.name == study.buffer.source.name:
        return Problem(diagnostic, span.start, span.end)
    return Problem(diagnostic, *_use_leading_to(span.source.name, study), is_elsewhere=True)


def _use_leading_to(file: str, study: Study) -> tuple[int, int]:
    uses: dict[str, tuple[int, int]] = {}
    for statement in study.tree.statements:
        if statement.kind == "use" and statement.node:
            path = library_named(study.buffer.source, statement.tokens[1])
            uses.setdefault(str(path), (statement.start, statement.end))
    # Libraries are listed as they were read, so each comes after the one that brought it in.
    place = (0, 0)
    for tree in study.definitions.trees:
        place = uses.get(tree.source.name, place)
        if tree.source.name == file:
            break
    return place
