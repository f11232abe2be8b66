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
_UNLIKELY_NAMES = ("is", "in", "not", "and", "or", "has", "when", "per", "holes")
_MOST_MENDS = 8
# How many tokens may be parsed in all the tries for one statement.
_EFFORT = 4000


@dataclass
class Repair:
    """The statement's mistakes, and its tokens once they are mended. A `;` may have been put in."""

    diagnostics: list[Diagnostic]
    tokens: list[Token]
    is_sure: bool


class Mender:
    def __init__(self) -> None:
        self.effort = _EFFORT
        # The first guess that took the parser well on, though not to the end.
        self.promising: Diagnostic | None = None

    def repair(self, snag: Snag, made: tuple[Mend, ...] = ()) -> Repair | None:
        """The first guess that makes the statement right, or else the first that leads to one."""
        further: list[tuple[Mend, Snag]] = []
        for mend in (mend for guess in _GUESSES for mend in guess(snag)):
            self.effort -= len(snag.tokens) + 20
            if self.effort < 0:
                return None
            # With enough words put in, anything parses.
            if mend.code == "missing-word" and any(each.code == mend.code for each in made):
                continue
            tokens = snag.mended(mend)
            stuck = _first_snag(snag, tokens)
            if _is_far_fetched(mend, tokens, stuck):
                continue
            if stuck is None:
                return Repair([snag.diagnostic(mend, tokens)], tokens, mend.is_safe)
            resumes = len(tokens) - len(snag.tokens) + mend.stop
            if stuck >= resumes and len(tokens) - stuck < len(snag.tokens) - snag.at:
                further.append((mend, replace(snag, tokens=tokens, at=stuck)))
        for mend, later in further if len(made) < _MOST_MENDS else ():
            if rest := self.repair(later, (*made, mend)):
                found = [snag.diagnostic(mend, rest.tokens), *rest.diagnostics]
                return Repair(found, rest.tokens, mend.is_safe and rest.is_sure)
            if not made and mend.code in _TELLING and later.at > mend.first + 1:
                self.promising = self.promising or snag.diagnostic(mend, later.tokens)
        return None


def _is_far_fetched(mend: Mend, tokens: list[Token], stuck: int | None) -> bool:
    """Almost any keyword may be a name, but a guess that needs one to be proves nothing."""
    is_keyword = mend.code in (*_TELLING, "missing-word") and mend.text in grammar.literals()
    if is_keyword and tokens[mend.first].type == "NAME":
        return True
    near = tokens[max(0, mend.first - 1) : stuck]
    return any(token.type == "NAME" and token.word in _UNLIKELY_NAMES for token in near)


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
