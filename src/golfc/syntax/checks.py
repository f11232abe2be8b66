"""Checks on a parsed statement, for what the grammar lets through and no model could hold."""

import re
from collections.abc import Iterator

from golfc import limits
from golfc.diagnostics import Diagnostic, Fix, Source, Span
from golfc.english import closest, listed
from golfc.model import FUNCTIONS, name_key
from golfc.syntax.tree import Node, Token
from golfc.syntax.words import shown

_NESTING = ("arithmetic", "signed", "call", "brackets", "either", "both", "opposite")
_DIGITS = len(str(limits.NUMBER))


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
            yield from _unknown_function(source, node.tokens("NAME")[0])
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


def _unknown_function(source: Source, token: Token) -> Iterator[Diagnostic]:
    name = name_key(token.text)
    if name in FUNCTIONS:
        return
    span = Span(source, token.start, token.end)
    meant = closest(name[:30], FUNCTIONS)
    hint = f"The functions are {listed(f'`{each}`' for each in FUNCTIONS)}."
    hint, fix = (f"Did you mean `{meant}`?", Fix(span, meant)) if meant else (hint, None)
    message = f"There is no function called {shown(token.text)}."
    yield Diagnostic("unknown-function", message, span, hint, fix=fix)
