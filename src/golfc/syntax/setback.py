"""Deals with a statement that does not parse: splits it, mends it, or gives it up."""

from dataclasses import dataclass

from golfc.diagnostics import Diagnostic, Source, Span
from golfc.syntax import grammar
from golfc.syntax.blocks import HEADS
from golfc.syntax.explain import explain, home_of, misplaced
from golfc.syntax.recovery import Mender, starts_well
from golfc.syntax.snag import Snag
from golfc.syntax.tree import Context, Node, Statement, Token
from golfc.syntax.vetting import vet


@dataclass
class Setback:
    source: Source
    diagnostics: list[Diagnostic]
    # The kinds of block whose statements have been found outside all braces.
    spilt: set[Context]

    def handle(
        self, statement: Statement, context: Context, at: int, *, was_reported: bool
    ) -> list[Statement]:
        """Reports the mistake, and returns any statements to parse in this one's place."""
        snag = Snag(self.source, context, statement.tokens, statement.body is not None, at)
        if not was_reported and (pieces := self._recover(statement, snag)):
            return pieces
        statement.damaged = True
        if not statement.kind:
            _salvage(statement, snag)
        return []

    def _recover(self, statement: Statement, snag: Snag) -> list[Statement]:

        if at := self._line_that_ran_on(snag):
            return _split(statement, snag.tokens[:at], snag.tokens[at:])
        mender = Mender()
        repair, home = mender.repair(snag), home_of(snag)
        if repair and not (home and _is_rather_misplaced(snag, repair.tokens)):
            self.diagnostics += repair.diagnostics
            statement.mended, tokens = True, repair.tokens
            at = next((at for at, token in enumerate(tokens) if token.type == "END"), None)
            statement.tokens, statement.damaged = tokens, statement.damaged or not repair.is_sure
            return [statement] if at is None else _split(statement, tokens[:at], tokens[at + 1 :])
        if home:
            # A block with no head at all, or closed too soon, is one mistake.
            if snag.context != "in_file" or home[0] not in self.spilt:
                self.diagnostics.append(misplaced(snag, home[0]))
            if snag.context == "in_file":
                self.spilt.add(home[0])
            statement.kind = home[1].data
        else:
            # The tries have left their own readings of the words.
            grammar.match(snag.context, snag.tokens, has_body=snag.has_body)
            self.diagnostics.append(mender.promising or explain(snag))
        return []

    def _line_that_ran_on(self, snag: Snag) -> int | None:
        """Where a new statement starts, after a line that ended in a comma or the like."""

        tokens, last = snag.tokens, min(snag.at, len(snag.tokens) - 1)
        for at in range(last, max(0, last - 3), -1):
            if "\n" in Span(self.source, tokens[at - 1].end, tokens[at].start).text:
                return at if starts_well(snag, tokens[at:]) else None
        return None


def _is_rather_misplaced(snag: Snag, mended: list[Token]) -> bool:
    """A statement that is right for another block was more likely misplaced than mistyped."""
    change = (snag.word(0), mended[0].word if mended else "")
    if change in (("tee", "tees"), ("tees", "tee"), ("par", "pars")):
        return len(snag.tokens) == 2
    return change not in (("pars", "par"), ("green", "greens"), ("rule", "rules"))


def _split(statement: Statement, first: list[Token], rest: list[Token]) -> list[Statement]:
    statement.tokens = rest
    return [Statement(first, mended=statement.mended), statement]


def _salvage(statement: Statement, snag: Snag) -> None:
    """Guesses the kind, and keeps the good start of a block's head so that its body counts."""
    word, tokens = snag.word(0), snag.tokens
    if word in HEADS and snag.has_body:
        statement.kind = HEADS[word]
        title = [Token("STRING", '""', tokens[0].end, tokens[0].end, '""')] * (word == "course")
        for stop in range(min(snag.at, len(tokens), 50), 0, -1):
            node = grammar.match(snag.context, tokens[:stop] + title * (stop == 1), has_body=True)
            if isinstance(node, Node) and not any(vet(snag.source, node)):
                statement.node = node
                return
    elif snag.context == "in_block" or word in ("when", "otherwise"):
        statement.kind = "line"
    elif word in grammar.first_words(snag.context):
        statement.kind = _KINDS.get(f"{snag.context} {word}") or _KINDS.get(word) or word


# The kinds of statement that are not named after their first word.
_KINDS = {
    **HEADS,
    "in_course game": "plays",
    "in_board tee": "tee_marker",
    "in_board green": "green_marker",
    "meters": "metres",
    "pick": "pick_up",
    "cup": "cup_catches",
    "choose": "choose_club",
    "replace": "die",
}
