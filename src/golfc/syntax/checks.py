"""Checks on a parsed statement, for what the grammar lets through and no model could hold."""

import re
from collections.abc import Iterator
from typing import get_args

from golfc import limits
from golfc.diagnostics import Diagnostic, Fix, Source, Span
from golfc.english import closest, listed
from golfc.model import FUNCTIONS, Direction, name_key
from golfc.syntax.tree import Node, Token
from golfc.syntax.words import shown

_NESTING = ("arithmetic", "signed", "call", "brackets", "either", "both", "opposite")
_DIGITS = len(str(limits.NUMBER))
_COMPASS = {"up": "north", "down": "south", "left": "west", "right": "east"}


def check_statement(source: Source, statement: Node) -> Iterator[Diagnostic]:
    # Not recursive, because it is here that a statement is found too deep to recurse into.
    waiting: list[tuple[Node, Node, int]] = [(statement, statement, 0)]
    while waiting:
        node, outermost, depth = waiting.pop()
        if node.data in _NESTING:
            outermost, depth = outermost if depth else node, depth + 1
        if depth > limits.EXPRESSION_DEPTH:
            message = f"This expression is deeper than the limit of {limits.EXPRESSION_DEPTH}."
            hint = "Each bracket and each step of a chain counts. Split it over several lines."
            span = Span(source, outermost.start, outermost.end)
            yield Diagnostic("past-limit", message, span, hint)
            return
        if node.data == "call":
            yield from _one_of(source, node.tokens("NAME")[0], FUNCTIONS, "function")
        elif node.data == "slide":
            yield from _one_of(source, node.tokens("NAME")[0], get_args(Direction), "direction")
        for part in node.children:
            if isinstance(part, Node):
                waiting.append((part, outermost, depth))
            elif len(part.text) >= _DIGITS and part.type in ("NUMBER", "DICE"):
                yield from _huge(source, part)


def _huge(source: Source, token: Token) -> Iterator[Diagnostic]:
    for digits in re.findall("[1-9][0-9]*", token.text):
        if len(digits) > _DIGITS or int(digits) > limits.NUMBER:
            message = f"This number is larger than the limit of {limits.NUMBER:,}."
            span = Span(source, token.start, token.end)
            yield Diagnostic("past-limit", message, span, "Use a smaller one.")


def _one_of(
    source: Source, token: Token, known: tuple[str, ...], kind: str
) -> Iterator[Diagnostic]:
    name = name_key(token.text)
    if name in known:
        return
    span = Span(source, token.start, token.end)
    meant = (_COMPASS.get(name) if kind == "direction" else None) or closest(name[:30], known)
    hint = f"The {kind}s are {listed(f'`{each}`' for each in known)}."
    hint, fix = (f"Did you mean `{meant}`?", Fix(span, meant)) if meant else (hint, None)
    message = f"There is no {kind} called {shown(token.text)}."
    code = "unknown-function" if kind == "function" else "unknown-direction"
    yield Diagnostic(code, message, span, hint, fix=fix)
