"""Error repair: tries likely edits on the parser, and keeps the first that it accepts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile

from golfc.diagnostics import Diagnostic
from golfc.syntax import grammar
from golfc.syntax.recovery import pattern_fixes, phrase_fixes, token_fixes
from golfc.syntax.recovery.failure import ParseFailure, TokenEdit
from golfc.syntax.tree import Node, Token
from golfc.syntax.words import joined, shown

# From the most telling to the least. To recognise a new mistake, add a fixer here.
_FIXERS: tuple[Callable[[ParseFailure], Iterator[TokenEdit]], ...] = (
    pattern_fixes.counting,
    pattern_fixes.plain_english,
    pattern_fixes.places,
    pattern_fixes.die_sums,
    pattern_fixes.needless_words,
    phrase_fixes.run_together,
    pattern_fixes.inline_else,
    phrase_fixes.several_values,
    phrase_fixes.numbers,
    token_fixes.wrong_signs,
    token_fixes.wrong_words,
    phrase_fixes.names_with_spaces,
    token_fixes.slips,
    phrase_fixes.surplus,
    pattern_fixes.misplaced_may,
    phrase_fixes.quotes,
    phrase_fixes.missing_commas,
    phrase_fixes.left_out,
)
_TELLING = ("wrong-symbol", "unknown-word", "several-values")
_UNLIKELY_NAMES = (
    "is",
    "in",
    "not",
    "and",
    "or",
    "has",
    "when",
    "per",
    "holes",
    "towards",
    "turning",
)
_MOST_EDITS = 8
# How many tokens may be parsed in all the tries for one statement.
_EFFORT = 4000
_LONGEST_READING = 60

# An edit, with the failure that it was made to.
_Attempt = tuple[ParseFailure, TokenEdit]


@dataclass
class Repair:
    """The statement's mistakes, and its tokens once they are mended. A `;` may have been put in."""

    diagnostics: list[Diagnostic]
    tokens: list[Token]
    is_sure: bool


class RepairSearch:
    def __init__(self) -> None:
        self.effort = _EFFORT
        # The first edit that took the parser well on, though not to the end.
        self.promising: Diagnostic | None = None

    def repair(self, error: ParseFailure, made: tuple[_Attempt, ...] = ()) -> Repair | None:
        """The first edit that makes the statement right, or else the first that leads to one."""
        further: list[tuple[TokenEdit, ParseFailure]] = []
        for edit in (edit for fixer in _FIXERS for edit in fixer(error)):
            self.effort -= len(error.tokens) + 20
            if self.effort < 0:
                return None
            # With enough words put in, anything parses.
            if edit.code == "missing-word" and any(each.code == edit.code for _, each in made):
                continue
            tokens = error.edited(edit)
            stuck = _sticks_at(error, tokens)
            if _is_far_fetched(edit, tokens, stuck):
                continue
            if stuck is None:
                return _repair((*made, (error, edit)), tokens)
            resumes = len(tokens) - len(error.tokens) + edit.stop
            if stuck >= resumes and len(tokens) - stuck < len(error.tokens) - error.at:
                further.append((edit, replace(error, tokens=tokens, at=stuck)))
        for edit, later in further if len(made) < _MOST_EDITS else ():
            if rest := self.repair(later, (*made, (error, edit))):
                return rest
            if not made and edit.code in _TELLING and later.at > edit.first + 1:
                self.promising = self.promising or error.diagnostic(edit)
        return None


def _repair(made: tuple[_Attempt, ...], tokens: list[Token]) -> Repair:
    """Edits that touch are reported as one, so that the fixes can be applied in any order."""
    error, is_sure = made[0][0], all(edit.is_safe for _, edit in made)
    kept = set(error.tokens) & set(tokens)
    after: dict[Token | None, list[TokenEdit]] = {}
    for failure, edit in made:
        before = (token for token in reversed(failure.tokens[: edit.first]) if token in kept)
        after.setdefault(next(before, None), []).append(edit)
    diagnostics = []
    for token, edits in after.items():
        first, start = (each.index(token) + 1 if token else 0 for each in (error.tokens, tokens))
        old = list(takewhile(lambda each: each not in kept, error.tokens[first:]))
        new = list(takewhile(lambda each: each not in kept, tokens[start:]))
        doubtful = (each for each in edits if not each.is_safe)
        edit = replace(
            next(doubtful, edits[0]), first=first, stop=first + len(old), text=joined(new)
        )
        if len(edits) > 1 and old and new and edit.is_safe:
            edit = replace(edit, message="", hint="Write {reading}.")
        elif len(edits) > 1 and new and edit.is_safe:
            edit = replace(edit, message=f"{shown(edit.text)} is missing here.")
        reading = _reading(error, tokens, start, start + len(new)) if is_sure else ""
        diagnostics.append(error.diagnostic(edit, reading))
    return Repair(diagnostics, tokens, is_sure)


def _reading(error: ParseFailure, tokens: list[Token], start: int, stop: int) -> str:
    """The statement put right, or of a long one the part around the new tokens."""
    end = next((at for at, token in enumerate(tokens) if token.type == "END"), len(tokens))
    rest = tokens[end + 1 :]
    if any(token.type == "MAP" for token in tokens):
        return ""
    if rest and not isinstance(grammar.match(error.context, rest, has_body=error.has_body), Node):
        # Of the next statement, only the first word is known to be right.
        return f"{joined(tokens[: max(stop, end + 2)][-20:])} …"
    if len(whole := joined(tokens)) <= _LONGEST_READING:
        return whole
    first, last = max(0, start - 2), min(stop + 2, start + 20)
    return f"{'… ' * (first > 0)}{joined(tokens[first:last])[:200]}{' …' * (last < len(tokens))}"


def _is_far_fetched(edit: TokenEdit, tokens: list[Token], stuck: int | None) -> bool:
    """Almost any keyword may be a name, but an edit that needs one to be proves nothing."""
    is_keyword = edit.code in (*_TELLING, "missing-word") and edit.text in grammar.literals()
    if is_keyword and tokens[edit.first].type == "NAME":
        return True
    near = tokens[max(0, edit.first - 1) : stuck]
    return any(token.type == "NAME" and token.word in _UNLIKELY_NAMES for token in near)


def _sticks_at(error: ParseFailure, tokens: list[Token]) -> int | None:
    """Where the parser now sticks. What follows a `;` need only start well."""
    end = next((at for at, token in enumerate(tokens) if token.type == "END"), len(tokens))
    if not tokens:
        return None if not error.has_body else 0
    first = grammar.match(
        error.context, tokens[:end], has_body=error.has_body and end == len(tokens)
    )
    if not isinstance(first, Node):
        return min(first.at, end) if end == len(tokens) else 0
    return None if end == len(tokens) or starts_well(error, tokens[end + 1 :]) else 0


def starts_well(error: ParseFailure, tokens: list[Token]) -> bool:
    """Whether these tokens, the last of a statement, look like the start of one of their own."""
    result = grammar.match(error.context, tokens, has_body=error.has_body)
    if isinstance(result, Node) or result.at >= 2:
        return True
    return result.at == 1 and len(tokens) > 2 and tokens[1].text in (":", "=")
