"""The parser: reads a whole file into a tree, and reports every syntax error in it."""

from collections import deque

from golfc import limits
from golfc.diagnostics import Diagnostic, Source, Span
from golfc.syntax import grammar
from golfc.syntax.blocks import group
from golfc.syntax.checks import check_statement
from golfc.syntax.scanner import scan
from golfc.syntax.tree import Context, Node, Statement, Token, Tree

# Past this many, it is not a course with mistakes but some other kind of file.
MOST_ERRORS = 100


def parse(source: Source, read_before: int = 0) -> tuple[Tree, list[Diagnostic]]:
    """The tree holds all that could be read, whatever the errors, unless the text is too long.

    `read_before` are the words of the course's other files.
    """
    scanned = scan(source, read_before)
    if (words := len(scanned.tokens) + len(scanned.comments)) + read_before > limits.WORDS:
        last = max([*scanned.tokens[-1:], *scanned.comments[-1:]], key=lambda token: token.start)
        message = (
            f"By here, the course and its libraries pass the limit of {limits.WORDS:,} words, "
            "counting each mark, comment and line as one too."
        )
        hint = "Say things once: a `when` can stand for many lines, and `hole 1..9` for nine holes."
        span = Span(source, last.start, last.end)
        return Tree(source, [], [], words), [Diagnostic("past-limit", message, span, hint)]
    statements, unpaired = group(source, scanned.tokens)
    parser = _StatementParser(source, scanned.diagnostics + unpaired)
    tree = Tree(source, parser.block(statements, "in_file"), scanned.comments, words)
    return tree, in_order(parser.diagnostics)


def in_order(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """One file's diagnostics from top to bottom, and no more than anyone would read."""
    found = sorted(diagnostics, key=lambda each: each.span.start if each.span else 0)
    if len(found) <= MOST_ERRORS:
        return found
    message = f"golfc stopped here, at its limit of {MOST_ERRORS} errors in a file."
    hint = "Mend those above and run it again, or check that this is the file you meant."
    last = Diagnostic("too-many-errors", message, found[MOST_ERRORS].span, hint)
    return [*found[:MOST_ERRORS], last]


class _StatementParser:
    def __init__(self, source: Source, diagnostics: list[Diagnostic]) -> None:
        self.source = source
        self.diagnostics = diagnostics
        self.is_clean = not diagnostics
        self.failures = 0
        self.outside: set[Context] = set()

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
            refusals = list(check_statement(self.source, result))
            self.diagnostics += refusals
            statement.kind, statement.node = result.data, None if refusals else result
            statement.damaged |= bool(refusals)
            return []
        self.failures += 1
        if self.failures > 2 * MOST_ERRORS:
            statement.damaged = True
            return []
        # Only a file with mistakes pays for loading this.
        from golfc.syntax.recovery import give_up, recover
        from golfc.syntax.recovery.failure import ParseFailure

        failure = ParseFailure(self.source, context, statement.tokens, has_body, result.at)
        if not was_reported:
            return recover(statement, failure, self.diagnostics, self.outside)
        give_up(statement, failure)
        return []

    def _was_reported(self, tokens: list[Token]) -> bool:
        """Whether an earlier pass has had to make up some of this statement."""
        made_up = (t for t in tokens if t.type in ("STRING", "MAP"))
        return tokens[0].text in ("{", "/*") or any(
            self.source.text[token.start : token.end] != token.text for token in made_up
        )
