"""Semantic tokens: highlighting from the parser, for editors with no grammar of their own."""

from collections.abc import Iterator

from lsprotocol import types

from golfc.editor.buffers import Buffer
from golfc.syntax.tree import Token, Tree

_KINDS = ["keyword", "string", "number", "comment"]
_OF_TERMINAL = {
    "STRING": "string",
    "MAP": "string",
    "NUMBER": "number",
    "DICE": "number",
    "COMMENT": "comment",
}
LEGEND = types.SemanticTokensLegend(_KINDS, [])


def semantic_tokens(tree: Tree, buffer: Buffer) -> types.SemanticTokens:
    """The protocol wants five numbers for each, and each place relative to the one before."""
    data: list[int] = []
    last = types.Position(0, 0)
    for start, end, kind in _stretches(tree):
        here = buffer.position(start)
        across = here.character - (last.character if here.line == last.line else 0)
        length = buffer.units(tree.source.text[start:end])
        data += [here.line - last.line, across, length, _KINDS.index(kind), 0]
        last = here
    return types.SemanticTokens(data)


def _stretches(tree: Tree) -> Iterator[tuple[int, int, str]]:
    tokens = [*tree.comments, *(token for each in tree.walk() for token in each.tokens)]
    reached = 0
    for token in sorted(tokens, key=lambda token: token.start):
        if token.start >= reached and (kind := _kind(token)):
            start, reached = token.start, token.end
            for line in tree.source.text[start:reached].split("\n"):
                if line:
                    yield start, start + len(line), kind
                start += len(line) + 1


def _kind(token: Token) -> str | None:
    is_keyword = token.text == "->" or (token.is_word and token.type not in ("NAME", "ODD"))
    return "keyword" if is_keyword else _OF_TERMINAL.get(token.type)
