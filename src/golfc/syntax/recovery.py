"""Finds what a statement that does not parse was meant to be, by trying guesses on the parser."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from golfc.diagnostics import Diagnostic
from golfc.syntax import grammar, guesses, habits
from golfc.syntax.snag import Mend, Snag
from golfc.syntax.tree import Node, Token

# From the most telling to the least. To recognise a new mistake, add a guess here.
_GUESSES: tuple[Callable[[Snag], Iterator[Mend]], ...] = (
    guesses.run_together,
    guesses.several_values,
    guesses.numbers,
    habits.wrong_signs,
    habits.wrong_words,
    guesses.names_with_spaces,
    habits.slips,
    guesses.surplus,
    guesses.quotes,
    guesses.missing_commas,
    guesses.left_out,
)
_TELLING = ("wrong-symbol", "unknown-word", "several-values")
_MOST_MENDS = 8
# How many tokens may be parsed in all the tries for one statement.
_EFFORT = 4000


@dataclass
class Repair:
    """The statement's mistakes, and its tokens once they are mended. A `;` may have been put in."""

    diagnostics: list[Diagnostic]
    tokens: list[Token]


class Mender:
    def __init__(self) -> None:
        self.effort = _EFFORT
        # The first guess that took the parser well on, though not to the end.
        self.promising: Diagnostic | None = None

    def repair(self, snag: Snag, depth: int = 0) -> Repair | None:
        """The first guess that makes the statement right, or else the first that leads to one."""
        further: list[tuple[Mend, Snag]] = []
        for mend in (mend for guess in _GUESSES for mend in guess(snag)):
            self.effort -= len(snag.tokens) + 20
            if self.effort < 0:
                return None
            tokens = snag.mended(mend)
            stuck = _first_snag(snag, tokens)
            if _is_taken_for_a_name(mend, tokens):
                continue
            if stuck is None:
                return Repair([snag.diagnostic(mend, tokens)], tokens)
            resumes = len(tokens) - len(snag.tokens) + mend.stop
            if stuck >= resumes and len(tokens) - stuck < len(snag.tokens) - snag.at:
                further.append((mend, replace(snag, tokens=tokens, at=stuck)))
        for mend, later in further if depth < _MOST_MENDS else ():
            if rest := self.repair(later, depth + 1):
                return Repair([snag.diagnostic(mend, rest.tokens), *rest.diagnostics], rest.tokens)
            if not depth and mend.code in _TELLING and later.at > mend.first + 1:
                self.promising = self.promising or snag.diagnostic(mend, later.tokens)
        return None


def _is_taken_for_a_name(mend: Mend, tokens: list[Token]) -> bool:
    """A keyword that is put in proves nothing if the parser reads it as a name."""
    is_keyword = mend.code in (*_TELLING, "missing-word") and mend.text in grammar.literals()
    return is_keyword and tokens[mend.first].type == "NAME"


def _first_snag(snag: Snag, tokens: list[Token]) -> int | None:
    """Where the parser now sticks. What follows a `;` need only start well."""
    end = next((at for at, token in enumerate(tokens) if token.type == "END"), len(tokens))
    if not tokens:
        return None if not snag.has_body else 0
    first = grammar.match(snag.context, tokens[:end], has_body=snag.has_body and end == len(tokens))
    if not isinstance(first, Node):
        return min(first.at, end) if end == len(tokens) else 0
    return None if end == len(tokens) or starts_well(snag, tokens[end + 1 :]) else 0


def starts_well(snag: Snag, tokens: list[Token]) -> bool:
    """Whether these tokens, the last of a statement, look like the start of one of their own."""
    result = grammar.match(snag.context, tokens, has_body=snag.has_body)
    if isinstance(result, Node) or result.at >= 2:
        return True
    return result.at == 1 and len(tokens) > 2 and tokens[1].text in (":", "=")
