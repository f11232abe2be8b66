"""Navigation: a document's symbols in outline, and going to a name's definition."""

from collections.abc import Iterable, Iterator

from lsprotocol import types
from lsprotocol.types import SymbolKind as Icon

from golfc.compiler.definitions import built_in, library_named
from golfc.diagnostics import Span
from golfc.editor.buffers import Buffer
from golfc.editor.cursor import cursor_on
from golfc.editor.document import OpenDocument
from golfc.model import name_key
from golfc.syntax.tree import Statement
from golfc.syntax.words import joined

_ICONS = {
    "course": Icon.Namespace,
    "game": Icon.Class,
    "rule": Icon.Module,
    "board": Icon.Struct,
    "hole": Icon.Object,
    "block": Icon.Function,
    "die": Icon.Variable,
    "counter": Icon.Number,
    "terrain": Icon.Constant,
    "tee_marker": Icon.Field,
    "green_marker": Icon.Field,
}
_LONGEST = 40


def outline(statements: Iterable[Statement], buffer: Buffer) -> Iterator[types.DocumentSymbol]:
    for statement in statements:
        if statement.kind in _ICONS and statement.tokens:
            name, detail = _caption(statement)
            yield types.DocumentSymbol(
                name,
                _ICONS[statement.kind],
                buffer.range(statement.start, max(statement.end, statement.head_end)),
                buffer.range(statement.start, statement.head_end),
                detail or None,
                children=list(outline(statement.body or (), buffer)),
            )


def flattened(
    symbols: Iterable[types.DocumentSymbol], uri: str, within: str | None = None
) -> Iterator[types.SymbolInformation]:
    """An outline for an editor that cannot nest one."""
    for symbol in symbols:
        place = types.Location(uri, symbol.range)
        yield types.SymbolInformation(place, symbol.name, symbol.kind, container_name=within)
        yield from flattened(symbol.children or (), uri, symbol.name)


def _caption(statement: Statement) -> tuple[str, str]:
    tokens = statement.tokens[:_LONGEST]
    has_description = statement.kind in ("game", "rule")
    cut = 2 if has_description else next((i for i, t in enumerate(tokens) if t.text == "="), None)
    if cut:
        return joined(tokens[:cut]), joined(tokens[cut:])
    pars = (joined(inner.tokens) for inner in statement.body or () if inner.kind == "par")
    return joined(tokens), next(pars, "")


def definitions(document: OpenDocument, offset: int) -> list[Span]:
    cursor = cursor_on(document.source, offset)
    if not cursor or offset > cursor.token.end:
        return []
    if cursor.first_word == "use" and cursor.token.type == "STRING":
        identity = document.files.identity
        file = identity(library_named(document.source, cursor.token))
        sources = (tree.source for tree in document.definitions.trees)
        return [Span(source, 0, 0) for source in sources if identity(source.name) == file]
    word, before = name_key(cursor.token.text), cursor.before
    if cursor.index > 2 and before[-1].type == "EXTENDS" and name_key(before[1].text) == word:
        base = built_in("game", word)
        return [base.span] if base else []
    found = (name.span for name in document.scope_at(cursor).meant_by(cursor))
    return list(dict.fromkeys(span for span in found if span))
