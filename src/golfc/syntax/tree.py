"""The syntax tree: statements in blocks, each with its tokens and what they parsed as."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from golfc.diagnostics import Source, Span

# The kinds of block, each named after the grammar's rule for the statements that it holds.
Context = Literal["in_file", "in_course", "in_hole", "in_board", "in_layer", "in_block"]

_ESCAPE = re.compile(r'\\(["“”\\])')
_FIXED_SPACES = str.maketrans("\u00a0\u2007\u202f", "   ")


@dataclass(slots=True, eq=False)
class Token:
    """`type` is a terminal of the grammar, or ODD for text that is not in the language.

    A word is scanned as a NAME, and parsing gives it a keyword's type where it is one.
    """

    type: str
    text: str
    start: int
    end: int
    # The text in lower case.
    word: str

    @property
    def is_word(self) -> bool:
        return self.text[:1].isalpha()

    @property
    def string(self) -> str:
        """What a STRING says."""
        return _ESCAPE.sub(r"\1", self.text[1:-1]).translate(_FIXED_SPACES)


class Node:
    """A match of the grammar's rule `data`, with every one of its tokens."""

    __slots__ = ("children", "data", "end", "start")

    def __init__(self, data: str, children: "list[Node | Token]") -> None:
        self.data = data
        self.children = children
        self.start: int = children[0].start if children else 0
        self.end: int = children[-1].end if children else 0

    def tokens(self, kind: str) -> list[Token]:
        return [part for part in self.children if isinstance(part, Token) and part.type == kind]

    def nodes(self) -> "list[Node]":
        return [part for part in self.children if isinstance(part, Node)]

    def find(self, data: str) -> "Node | None":
        return next((part for part in self.nodes() if part.data == data), None)

    def operands(self) -> "list[Node | Token]":
        """The children that are not keywords or punctuation."""
        return [p for p in self.children if isinstance(p, Node) or p.type in ("NAME", "NUMBER")]

    @property
    def keywords(self) -> str:
        """Its own keywords and punctuation, which are all but its operands."""
        tokens = (part for part in self.children if isinstance(part, Token))
        return " ".join(token.word for token in tokens if token.type not in ("NAME", "NUMBER"))

    def has(self, keyword: str) -> bool:
        return bool(self.tokens(keyword.upper()))


@dataclass(slots=True, eq=False)
class Statement:
    """`tokens` and `node` are the statement up to any `{`, and `body` is what its braces hold."""

    tokens: list[Token]
    body: "list[Statement] | None" = None
    opening: Token | None = None
    closing: Token | None = None
    node: Node | None = None
    # The grammar's name for it, such as "hole". Without a node, a guess, or "" for no idea.
    kind: str = ""
    # It has a syntax error, and was read as the error's fix would have it.
    mended: bool = False
    # Some of it was not read. Any node is only a guess, such as the good start of a head.
    damaged: bool = False

    @property
    def start(self) -> int:
        return self.tokens[0].start

    @property
    def head_end(self) -> int:
        return self.tokens[-1].end

    @property
    def end(self) -> int:
        if self.closing:
            return self.closing.end
        return self.body[-1].end if self.body else (self.opening or self.tokens[-1]).end

    @property
    def is_whole(self) -> bool:
        """Whether it was read just as it was written, so that its rules are safe to run."""
        return not any(s.damaged or (s.mended and s.kind != "note") for s in self.walk())

    def parsed(self) -> "list[tuple[Statement, Node]]":
        """The statements of its block that parsed, each with its node."""
        return [(inner, inner.node) for inner in self.body or () if inner.node]

    def walk(self) -> "Iterator[Statement]":
        """This statement and all those inside it, in order."""
        yield self
        for inner in self.body or ():
            yield from inner.walk()


@dataclass
class Tree:
    source: Source
    statements: list[Statement] = field(default_factory=list)
    comments: list[Token] = field(default_factory=list)
    words: int = 0

    def walk(self) -> Iterator[Statement]:
        for statement in self.statements:
            yield from statement.walk()

    def span(self, part: Token | Node | Statement) -> Span:
        return Span(self.source, part.start, part.end)


def map_rows(token: Token) -> list[tuple[str, int]]:
    """Each row of a MAP, trimmed, with the offset at which it starts."""
    rows = []
    offset = token.start + 3
    for line in token.text[3:-3].split("\n"):
        if row := line.strip():
            rows.append((row, offset + len(line) - len(line.lstrip())))
        offset += len(line) + 1
    return rows
