"""Runs grammar/golf.lark, a statement at a time, so that one mistake cannot spoil the next line."""

import io
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

import lark

from golfc import shipped
from golfc.syntax import cache as parser_cache
from golfc.syntax.tree import Context, Node, Token

CONTEXTS: tuple[Context, ...] = get_args(Context)

# The statements that have a block, and what kind of block it is.
BODIES: dict[str, Context] = {
    "course": "in_course",
    "game": "in_layer",
    "rule": "in_layer",
    "board": "in_board",
    "hole": "in_hole",
    "block": "in_block",
}

FINISH = "$END"
_OPTIONS: dict[str, Any] = {
    "parser": "lalr",
    "lexer": "basic",
    "start": list(CONTEXTS),
    "keep_all_tokens": True,
    "maybe_placeholders": False,
    "tree_class": Node,
}


@dataclass(frozen=True)
class Stuck:
    """The parser could not take token number `at`, which is one past the last if it wanted more."""

    at: int


@cache
def _parser() -> lark.Lark:
    grammar = (shipped.folder("grammar") / "golf.lark").read_text(encoding="utf-8")
    key = f"{grammar}{_OPTIONS}{lark.__version__}"
    if parser_cache.recall and (saved := parser_cache.recall(key)):
        return lark.Lark.load(io.BytesIO(saved))
    parser = lark.Lark(grammar, **_OPTIONS)
    if parser_cache.keep:
        parser.save(file := io.BytesIO())
        parser_cache.keep(key, file.getvalue())
    return parser


@cache
def literals() -> dict[str, str]:
    """The terminal of each keyword and punctuation mark."""
    return {t.pattern.value: t.name for t in _parser().terminals if t.pattern.type == "str"}


def pattern(terminal: str) -> str:
    return _parser().get_terminal(terminal).pattern.to_regexp()


@cache
def first_words(context: Context) -> frozenset[str]:
    """The keywords that can start a statement in this kind of block."""
    choices = _start(context).choices()
    return frozenset(word for word, terminal in literals().items() if terminal in choices)


def match(context: Context, tokens: Sequence[Token], *, has_body: bool = False) -> Node | Stuck:
    """Parses one statement. Its block, if it has one, is left empty, to be parsed in its turn."""
    parser = _start(context)
    end = tokens[-1].end if tokens else 0
    braces = [Token(literals()[brace], brace, end, end, brace) for brace in "{}" * has_body]
    taken = _feed(parser, [*tokens, *braces])
    if taken < len(tokens) + len(braces):
        return Stuck(taken)
    try:
        node: Node = parser.feed_token(Token(FINISH, "", end, end, ""))
    except lark.UnexpectedToken:
        return Stuck(len(tokens))
    return node


def expected(context: Context, tokens: Sequence[Token], at: int) -> frozenset[str]:
    """What could stand in place of token `at`: literals as typed, other terminals by name."""
    parser = _start(context)
    _feed(parser, tokens, at)
    # Values play no part in what is accepted, and lark would copy them for each terminal it tries.
    parser.parser_state.value_stack[:] = [None] * len(parser.parser_state.value_stack)
    spelling = {terminal: text for text, terminal in literals().items()}
    return frozenset(spelling.get(terminal, terminal) for terminal in parser.accepts())


def _start(context: Context) -> Any:
    """lark's interactive parser, which asks no more of a token than its `type`."""
    return _parser().parse_interactive(start=context)


def _feed(parser: Any, tokens: Sequence[Token], stop: int | None = None) -> int:
    """How many of the tokens the parser takes."""
    keywords = literals()
    for at, token in enumerate(tokens[:stop]):
        if token.word in keywords and token.is_word:
            choices, keyword = parser.choices(), keywords[token.word]
            is_keyword = keyword in choices and not _is_name(tokens, at, choices)
            # Nobody means `is in (a, b)` as a call to a function named `in`.
            is_keyword |= token.word == "in" and [t.text for t in tokens[at + 1 : at + 2]] == ["("]
            token.type = keyword if is_keyword else "NAME"
        try:
            parser.feed_token(token)
        except lark.UnexpectedToken:
            return at
    return len(tokens)


def _is_name(tokens: Sequence[Token], at: int, choices: Container[str]) -> bool:
    """Where a word could be either a keyword or a name, what follows it decides."""
    if "NAME" not in choices:
        return False
    word = tokens[at].word
    after = [token.word for token in tokens[at + 1 : at + 3]]
    if after == ["counts", "as"]:
        return True
    if word == "not" and "HAS" not in choices:
        # In `red is not -> …`, the face is called `not`.
        ends = ("", "->", ")", "{", "and", "or")
        first, second = [*after, "", ""][:2]
        return first in ends and (first not in ("and", "or") or second not in ends)
    if word == "turning":
        # In `slide turning`, with no number, the die is called `turning`.
        return after[:1] in ([], [","])
    if word == "may" and after == ["in", "in"]:
        # No die is called `in`, but a lie may be.
        return False
    return after[:1] == ["in"] and word not in ("holed", "has", "green")
