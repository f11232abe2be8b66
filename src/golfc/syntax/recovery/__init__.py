"""Error recovery: splits, repairs or gives up a statement that does not parse.

A repair is found by trying likely edits on the parser, and keeping the first that it accepts.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from golfc.diagnostics import Diagnostic, Span
from golfc.syntax import grammar
from golfc.syntax.blocks import HEADS
from golfc.syntax.checks import check_statement
from golfc.syntax.recovery import phrase_fixes, token_fixes
from golfc.syntax.recovery.failure import ParseFailure, TokenEdit
from golfc.syntax.recovery.messages import home_of, misplaced, unrepaired
from golfc.syntax.tree import Context, Node, Statement, Token

# From the most telling to the least. To recognise a new mistake, add a fixer here.
_FIXERS: tuple[Callable[[ParseFailure], Iterator[TokenEdit]], ...] = (
    phrase_fixes.run_together,
    phrase_fixes.several_values,
    phrase_fixes.numbers,
    token_fixes.wrong_signs,
    token_fixes.wrong_words,
    phrase_fixes.names_with_spaces,
    token_fixes.slips,
    phrase_fixes.surplus,
    phrase_fixes.quotes,
    phrase_fixes.missing_commas,
    phrase_fixes.left_out,
)
_TELLING = ("wrong-symbol", "unknown-word", "several-values")
_UNLIKELY_NAMES = ("is", "in", "not", "and", "or", "has", "when", "per", "holes")
_MOST_EDITS = 8
# How many tokens may be parsed in all the tries for one statement.
_EFFORT = 4000
# The kinds of statement that are not named after their first word.
_KINDS = {
    **HEADS,
    "in_course game": "plays",
    "in_board tee": "tee_marker",
    "in_board green": "green_marker",
    "meters": "metres",
    "pick": "pick_up",
    "cup": "cup_catches",
    "ignore": "ignore_other_balls",
    "choose": "choose_club",
    "replace": "die",
}


def recover(
    statement: Statement, error: ParseFailure, diagnostics: list[Diagnostic], outside: set[Context]
) -> list[Statement]:
    """Reports the mistake, and returns any statements to parse in this one's place.

    `outside` has the kinds of block whose statements have been found outside all braces.
    """
    if at := _line_that_ran_on(error):
        return _split(statement, error.tokens[:at], error.tokens[at:])
    search = _RepairSearch()
    repair, home = search.repair(error), home_of(error)
    if repair and not (home and _is_rather_misplaced(error, repair.tokens)):
        diagnostics += repair.diagnostics
        statement.mended, tokens = True, repair.tokens
        at = next((at for at, token in enumerate(tokens) if token.type == "END"), None)
        statement.tokens, statement.damaged = tokens, statement.damaged or not repair.is_sure
        return [statement] if at is None else _split(statement, tokens[:at], tokens[at + 1 :])
    if home:
        # A block with no head at all, or closed too soon, is one mistake.
        if error.context != "in_file" or home[0] not in outside:
            diagnostics.append(misplaced(error, home[0]))
        if error.context == "in_file":
            outside.add(home[0])
        statement.kind = home[1].data
    else:
        # The tries have left their own readings of the words.
        grammar.match(error.context, error.tokens, has_body=error.has_body)
        diagnostics.append(search.promising or unrepaired(error))
    give_up(statement, error)
    return []


def give_up(statement: Statement, error: ParseFailure) -> None:
    """Guesses the kind, and keeps the good start of a block's head so that its body counts."""
    statement.damaged = True
    if statement.kind:
        return
    word, tokens = error.word(0), error.tokens
    if word in HEADS and error.has_body:
        statement.kind = HEADS[word]
        title = [Token("STRING", '""', tokens[0].end, tokens[0].end, '""')] * (word == "course")
        for stop in range(min(error.at, len(tokens), 50), 0, -1):
            node = grammar.match(error.context, tokens[:stop] + title * (stop == 1), has_body=True)
            if isinstance(node, Node) and not any(check_statement(error.source, node)):
                statement.node = node
                return
    elif error.context == "in_block" or word in ("when", "otherwise"):
        statement.kind = "line"
    elif word in grammar.first_words(error.context):
        statement.kind = _KINDS.get(f"{error.context} {word}") or _KINDS.get(word) or word


@dataclass
class Repair:
    """The statement's mistakes, and its tokens once they are mended. A `;` may have been put in."""

    diagnostics: list[Diagnostic]
    tokens: list[Token]
    is_sure: bool


class _RepairSearch:
    def __init__(self) -> None:
        self.effort = _EFFORT
        # The first edit that took the parser well on, though not to the end.
        self.promising: Diagnostic | None = None

    def repair(self, error: ParseFailure, made: tuple[TokenEdit, ...] = ()) -> Repair | None:
        """The first edit that makes the statement right, or else the first that leads to one."""
        further: list[tuple[TokenEdit, ParseFailure]] = []
        for edit in (edit for fixer in _FIXERS for edit in fixer(error)):
            self.effort -= len(error.tokens) + 20
            if self.effort < 0:
                return None
            # With enough words put in, anything parses.
            if edit.code == "missing-word" and any(each.code == edit.code for each in made):
                continue
            tokens = error.edited(edit)
            stuck = _sticks_at(error, tokens)
            if _is_far_fetched(edit, tokens, stuck):
                continue
            if stuck is None:
                return Repair([error.diagnostic(edit, tokens)], tokens, edit.is_safe)
            resumes = len(tokens) - len(error.tokens) + edit.stop
            if stuck >= resumes and len(tokens) - stuck < len(error.tokens) - error.at:
                further.append((edit, replace(error, tokens=tokens, at=stuck)))
        for edit, later in further if len(made) < _MOST_EDITS else ():
            if rest := self.repair(later, (*made, edit)):
                found = [error.diagnostic(edit, rest.tokens), *rest.diagnostics]
                return Repair(found, rest.tokens, edit.is_safe and rest.is_sure)
            if not made and edit.code in _TELLING and later.at > edit.first + 1:
                self.promising = self.promising or error.diagnostic(edit, later.tokens)
        return None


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
    return None if end == len(tokens) or _starts_well(error, tokens[end + 1 :]) else 0


def _starts_well(error: ParseFailure, tokens: list[Token]) -> bool:
    """Whether these tokens, the last of a statement, look like the start of one of their own."""
    result = grammar.match(error.context, tokens, has_body=error.has_body)
    if isinstance(result, Node) or result.at >= 2:
        return True
    return result.at == 1 and len(tokens) > 2 and tokens[1].text in (":", "=")


def _line_that_ran_on(error: ParseFailure) -> int | None:
    """Where a new statement starts, after a line that ended in a comma or the like."""
    tokens, last = error.tokens, min(error.at, len(error.tokens) - 1)
    for at in range(last, max(0, last - 3), -1):
        if "\n" in Span(error.source, tokens[at - 1].end, tokens[at].start).text:
            return at if _starts_well(error, tokens[at:]) else None
    return None


def _is_rather_misplaced(error: ParseFailure, mended: list[Token]) -> bool:
    """A statement that is right for another block was more likely misplaced than mistyped."""
    change = (error.word(0), mended[0].word if mended else "")
    if change in (("tee", "tees"), ("tees", "tee"), ("par", "pars")):
        return len(error.tokens) == 2
    return change not in (("pars", "par"), ("green", "greens"), ("rule", "rules"))


def _split(statement: Statement, first: list[Token], rest: list[Token]) -> list[Statement]:
    statement.tokens = rest
    return [Statement(first, mended=statement.mended), statement]
