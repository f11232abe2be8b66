"""Error recovery: splits, repairs or gives up a statement that does not parse."""

from dataclasses import replace

from golfc.diagnostics import Diagnostic, Span
from golfc.syntax import grammar
from golfc.syntax.blocks import HEADS, LINE_STARTS
from golfc.syntax.checks import check_statement
from golfc.syntax.recovery.failure import ParseFailure
from golfc.syntax.recovery.messages import home_of, misplaced, unrepaired
from golfc.syntax.recovery.repair import RepairSearch, starts_well
from golfc.syntax.tree import Context, Node, Statement, Token
from golfc.syntax.words import joined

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
    search = RepairSearch()
    repair, home = search.repair(error), home_of(error)
    if repair and not (home and _is_rather_misplaced(error, repair.tokens)):
        if _heads_several_lines(error):
            hint = "Put its actions after `->`, with commas between them."
            repair.diagnostics = [replace(each, hint=hint, fix=None) for each in repair.diagnostics]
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
    elif error.context != "in_block" and error.word(0) in LINE_STARTS and not error.has_body:
        diagnostics.append(misplaced(error, "in_block", _as_a_line(error)))
        statement.kind = "line"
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


def _as_a_line(error: ParseFailure) -> str:
    """A misplaced line with its other mistakes put right, if it is plain how."""
    stuck = grammar.match("in_block", error.tokens)
    assert isinstance(stuck, grammar.Stuck)
    repair = RepairSearch().repair(replace(error, context="in_block", at=stuck.at))
    return joined(repair.tokens) if repair and repair.is_sure else "when … -> …"


def _heads_several_lines(error: ParseFailure) -> bool:
    """Whether more lines are set in under an `if … then` than the one that was read with it."""
    if error.word(0) not in LINE_STARTS or "\n" not in error.text(0, len(error.tokens)):
        return False
    line = error.source.position(error.tokens[-1].start)[0]
    if line >= len(error.source.line_starts):
        return False
    below = error.source.line(line + 1)
    indent = len(below) - len(below.lstrip())
    return bool(below.strip()) and indent >= error.source.position(error.tokens[0].start)[1]


def _line_that_ran_on(error: ParseFailure) -> int | None:
    """Where a new statement starts, after a line that ended in a comma or the like."""
    tokens, last = error.tokens, min(error.at, len(error.tokens) - 1)
    for at in range(last, max(0, last - 3), -1):
        if "\n" in Span(error.source, tokens[at - 1].end, tokens[at].start).text:
            # What follows these may look like an action, but never like a whole line.
            if (
                error.word(at - 1) in ("and", "or", "else", "otherwise")
                and error.word(0) in LINE_STARTS
            ):
                return at if error.word(at) in LINE_STARTS else None
            return at if starts_well(error, tokens[at:]) else None
    return None


def _is_rather_misplaced(error: ParseFailure, mended: list[Token]) -> bool:
    """A statement that is right for another block was more likely misplaced than mistyped."""
    change = (error.word(0), mended[0].word if mended else "")
    if error.context == "in_block" and change[0] == change[1]:
        return False
    if change in (("tee", "tees"), ("tees", "tee"), ("par", "pars")):
        return len(error.tokens) == 2
    return change not in (("pars", "par"), ("green", "greens"), ("rule", "rules"))


def _split(statement: Statement, first: list[Token], rest: list[Token]) -> list[Statement]:
    statement.tokens = rest
    return [Statement(first, mended=statement.mended), statement]
