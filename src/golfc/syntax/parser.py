"""Reads a whole file into a tree, and reports every syntax error in it."""

from collections import deque

from golfc.diagnostics import Diagnostic, Source, Span
from golfc.syntax import grammar
from golfc.syntax.blocks import HEADS, group
from golfc.syntax.scanner import scan
from golfc.syntax.snag import Snag
from golfc.syntax.tree import Context, Node, Statement, Token, Tree
from golfc.syntax.vetting import vet

# Past this many, it is not a course with mistakes but some other kind of file.
MOST_ERRORS = 100


def parse(source: Source) -> tuple[Tree, list[Diagnostic]]:
    """The tree holds all that could be read, whatever the errors."""
    scanned = scan(source)
    statements, unpaired = group(source, scanned.tokens)
    reader = _Reader(source, scanned.diagnostics + unpaired)
    tree = Tree(source, reader.block(statements, "in_file"), scanned.comments)
    return tree, in_order(reader.diagnostics)


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """One file's diagnostics from top to bottom, and no more than anyone would read."""
    found = sorted(diagnostics, key=lambda each: each.span.start if each.span else 0)
    if len(found) <= MOST_ERRORS:
        return found
    message = f"golfc stopped here, at its limit of {MOST_ERRORS} errors in a file."
    hint = "Mend those above and run it again, or check that this is the file you meant."
    last = Diagnostic("too-many-errors", message, found[MOST_ERRORS].span, hint)
    return [*found[:MOST_ERRORS], last]


class _Reader:
    def __init__(self, source: Source, diagnostics: list[Diagnostic]) -> None:
        self.source = source
        self.diagnostics = diagnostics
        self.is_clean = not diagnostics
        self.failures = 0
        # The kinds of block whose statements have been found outside all braces.
        self.spilt: set[Context] = set()

    def block(self, body: list[Statement], context: Context) -> list[Statement]:
        read: list[Statement] = []
        waiting = deque(body)
        while waiting:
            statement = waiting.popleft()
            if pieces := self._statement(statement, context):
                waiting.extendleft(reversed(pieces))
                continue
            if statement.body and statement.kind in grammar.BODIES:
                statement.body = self.block(statement.body, grammar.BODIES[statement.kind])
            if statement.tokens:
                read.append(statement)
        return read

    def _statement(self, statement: Statement, context: Context) -> list[Statement]:
        """Parses it, or returns the statements to parse in its place."""
        if not statement.tokens:
            return []
        has_body = statement.body is not None
        result = grammar.match(context, statement.tokens, has_body=has_body)
        was_reported = not self.is_clean and self._was_reported(statement.tokens)
        statement.mended |= was_reported
        if isinstance(result, Node):
            refusals = list(vet(self.source, result))
            self.diagnostics += refusals
            statement.kind, statement.node = result.data, None if refusals else result
            statement.damaged |= bool(refusals)
            return []
        self.failures += 1
        if self.failures > 2 * MOST_ERRORS:
            statement.damaged = True
            return []
        snag = Snag(self.source, context, statement.tokens, has_body, result.at)
        if not was_reported and (pieces := self._recover(statement, snag)):
            return pieces
        statement.damaged = True
        if not statement.kind:
            _salvage(statement, snag)
        return []

    def _was_reported(self, tokens: list[Token]) -> bool:
        """Whether an earlier pass has had to make up some of this statement."""
        made_up = (t for t in tokens if t.type in ("STRING", "MAP"))
        return tokens[0].text in ("{", "/*") or any(
            self.source.text[token.start : token.end] != token.text for token in made_up
        )

    def _recover(self, statement: Statement, snag: Snag) -> list[Statement]:
        # Only a file with mistakes pays for loading these.
        from golfc.syntax.explain import explain, home_of, misplaced
        from golfc.syntax.recovery import Mender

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
        from golfc.syntax.recovery import starts_well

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
