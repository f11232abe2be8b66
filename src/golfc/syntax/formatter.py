"""The formatter. It changes only spacing, quotes and the case of keywords."""

import unicodedata
from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field

from golfc.diagnostics import GolfError, Source
from golfc.syntax.parser import parse
from golfc.syntax.tree import Statement, Token, Tree, map_rows
from golfc.syntax.words import is_spaced, joined, spelling

INDENT = "  "


def format_source(source: Source) -> str:
    """Raises GolfError if there are syntax errors."""
    tree, diagnostics = parse(source)
    if diagnostics:
        raise GolfError(diagnostics)
    return _Formatter(tree).text()


@dataclass
class _OutputLine:
    text: str
    comment: str = ""
    # For a hole on one line: its number, its name and its statements, to be put in columns.
    cells: list[str] = field(default_factory=list)


class _Formatter:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.lines: list[_OutputLine] = []
        self.comment_starts = [comment.start for comment in tree.comments]
        self.comments_done = 0
        # How far into the source the lines so far have come.
        self.reached = 0
        # No blank line follows the start of a file or a block.
        self.at_top = True

    def text(self) -> str:
        self._statements(self.tree.statements, "", len(self.tree.source.text))
        return "".join(f"{line.text}{line.comment}\n" for line in self.lines)

    def _statements(self, statements: list[Statement], indent: str, end: int) -> None:
        run: list[_OutputLine] = []
        for statement in statements:
            first = len(self.lines)
            self._comments(statement.start, indent)
            self._keep_gap(statement.start)
            if statement.kind != "hole" or any(not line.text for line in self.lines[first:]):
                _line_up(run)
                run = []
            self._statement(statement, indent)
            if self.lines[-1].cells:
                run.append(self.lines[-1])
        _line_up(run)
        self._comments(end, indent)

    def _statement(self, statement: Statement, indent: str) -> None:
        self.at_top = False
        opening, closing, body = statement.opening, statement.closing, statement.body or []
        self._head(statement, indent)
        if not opening or not closing:
            return
        line = self.lines[-1]
        if self._is_one_line(statement):
            inner = [_one_line(part) for part in body]
            line.text += f" {_braced(inner)}"
            if statement.kind == "hole":
                name = [spelling(token) for token in statement.tokens if token.type == "STRING"]
                number = joined(statement.tokens[: len(statement.tokens) - len(name)])
                line.cells = [indent + number, "".join(name), *inner]
        else:
            line.text += " {"
            self.at_top = True
            self._comments(opening.start, indent + INDENT)
            self.reached = opening.end
            self._statements(body, indent + INDENT, closing.start)
            self.lines.append(_OutputLine(indent + "}"))
        self.reached, self.at_top = closing.end, False

    def _head(self, statement: Statement, indent: str) -> None:
        """Writes a statement up to any brace, breaking its lines where its author did."""
        further = indent + INDENT * (2 if statement.opening else 1)
        pieces: list[str] = [indent]
        before: list[Token] = []
        self.lines.append(line := _OutputLine(""))
        for token in statement.tokens:
            if before and self._has_break(before[-1].end, token.start):
                line.text, pieces = "".join(pieces), [further]
                self._comments(token.start, further, keep_gaps=False)
                self.lines.append(line := _OutputLine(""))
            elif before and is_spaced(before, token):
                pieces.append(" ")
            pieces.append(_map(token, indent) if token.type == "MAP" else spelling(token))
            before.append(token)
            self.reached = token.end
        line.text = "".join(pieces)

    def _is_one_line(self, statement: Statement) -> bool:
        """A block stays on one line if it was written on one. An empty one is put on one."""
        start, end = statement.start, statement.end
        if bisect_left(self.comment_starts, start) != bisect_left(self.comment_starts, end):
            return False
        if not statement.body or not statement.opening:
            return True
        has_map = any(inner.kind == "map" for inner in statement.walk())
        return not has_map and not self._has_break(statement.opening.start, end)

    def _comments(self, before: int, indent: str, *, keep_gaps: bool = True) -> None:
        """Writes the comments that stand before this offset and have not been written yet."""
        last = bisect_left(self.comment_starts, before)
        for comment in self.tree.comments[self.comments_done : last]:
            is_trailing = self.lines and not self._has_break(self.reached, comment.start)
            if is_trailing and not self.lines[-1].comment and not _is_comment(self.lines[-1]):
                self.lines[-1].comment = f"  {comment.text.rstrip()}"
            else:
                if keep_gaps:
                    self._keep_gap(comment.start)
                self.lines.append(_OutputLine(indent + comment.text.rstrip()))
                self.at_top = False
            self.reached = comment.end
        self.comments_done = max(last, self.comments_done)

    def _keep_gap(self, offset: int) -> None:
        if not self.at_top and self.tree.source.text.count("\n", self.reached, offset) > 1:
            self.lines.append(_OutputLine(""))

    def _has_break(self, start: int, end: int) -> bool:
        return self.tree.source.text.find("\n", start, end) >= 0


def _is_comment(line: _OutputLine) -> bool:
    return line.text.lstrip().startswith("#")


def _one_line(statement: Statement) -> str:
    head = joined(statement.tokens)
    if statement.body is None:
        return head
    return f"{head} {_braced([_one_line(inner) for inner in statement.body])}"


def _braced(statements: list[str]) -> str:
    return f"{{ {'; '.join(statements)} }}" if statements else "{}"


def _map(token: Token, indent: str) -> str:
    rows = "".join(f"{indent}{INDENT}{row}\n" for row, _ in map_rows(token))
    return f'"""\n{rows}{indent}"""'


def _line_up(holes: list[_OutputLine]) -> None:
    """Puts numbers, names and braces in columns, and each statement under its like."""
    widths: dict[tuple[str, ...], int] = defaultdict(int)
    for line in holes:
        for column, cell in _columns(line.cells):
            widths[column] = max(widths[column], _width(cell))
    for line in holes:
        number, name, *inner = (
            cell + " " * (widths[column] - _width(cell)) for column, cell in _columns(line.cells)
        )
        body = f"{{ {' '.join([*inner, line.cells[-1]])} }}" if line.cells[2:] else "{}"
        line.text = " ".join(part for part in (number, name, body) if part)


def _columns(cells: list[str]) -> list[tuple[tuple[str, ...], str]]:
    """Each cell but a hole's last statement, in a column named by the keywords up to it."""
    columns: list[tuple[tuple[str, ...], str]] = [(("number",), cells[0]), (("name",), cells[1])]
    keywords: tuple[str, ...] = ()
    for cell in cells[2:-1]:
        keywords = (*keywords[-7:], cell.split()[0])
        columns.append((keywords, f"{cell};"))
    return columns


def _width(text: str) -> int:
    """How many columns the text takes in an editor."""
    if text.isascii():
        return len(text)
    shown = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in shown)
