"""Decides which line ends end a statement."""

from golfc.diagnostics import Diagnostic, Fix, Source, Span
from golfc.syntax.tree import Token


class Lines:
    def __init__(self, source: Source, tokens: list[Token], diagnostics: list[Diagnostic]) -> None:
        self.source = source
        self.tokens = tokens
        self.diagnostics = diagnostics
        self.closed = _closed_brackets(tokens)

    def statement_at(self, at: int) -> tuple[list[Token], int]:
        """The tokens of the statement that starts here, up to any brace, and where they stop."""
        head: list[Token] = []
        tokens, bracketed_until = self.tokens, 0
        while at < len(tokens) and (token := tokens[at]).text not in ("{", "}", ";"):
            if token.type != "END":
                head.append(token)
                bracketed_until = max(bracketed_until, self.closed.get(at, 0))
            elif at > bracketed_until and not _goes_on(head) and not self._is_carried_on(head, at):
                break
            at += 1
        return head, at

    def _is_carried_on(self, head: list[Token], at: int) -> bool:
        """Whether the next line starts with what should have ended this one, which is an error."""
        if at + 2 >= len(self.tokens):
            return False
        first, second = self.tokens[at + 1 : at + 3]
        is_join = first.word in ("and", "or") and second.word not in ("in", "counts")
        is_map = first.type == "MAP" and head[-1].word == "map"
        is_arrow = first.text == "->" and all(token.text != "->" for token in head)
        if not (is_join or is_map or is_arrow or first.text == ","):
            return False
        text = '"""' if is_map else first.text
        span = Span(self.source, first.start, first.start + len(text))
        between = self.source.text[head[-1].end : first.start]
        moved = f"{'' if text == ',' else ' '}{text}{between}"
        end = span.end + (self.source.text[span.end : span.end + 1] == " ")
        fix = Fix(Span(self.source, head[-1].end, end), moved)
        message = f"The statement above has already ended, so a line cannot start with `{text}`."
        hint = f"Move `{text}` to the end of the line above, and the statement goes on."
        self.diagnostics.append(Diagnostic("broken-line", message, span, hint, fix=fix))
        return True


def _closed_brackets(tokens: list[Token]) -> dict[int, int]:
    """Where each `(` is closed. One that never is does not carry its statement on."""
    closed: dict[int, int] = {}
    opened: list[int] = []
    for at, token in enumerate(tokens):
        if token.text == "(":
            opened.append(at)
        elif opened and token.text == ")":
            closed[opened.pop()] = at
        elif opened and token.text in ("{", "}", ";", "->"):
            opened.clear()
    return closed


def _goes_on(head: list[Token]) -> bool:
    last = head[-1].word
    if last not in ("and", "or"):
        return last in (",", "->", "=>", "→")
    # A face, hazard or tee may be called `or`. It is then in a place where a name must come.
    before = [token.word for token in head[-3:-1]]
    if len(before) < 2 or before[1] in (",", "=") or before == ["counts", "as"]:
        return False
    if before[1] in ("and", "or"):
        return before[0] in ("is", "not", "has", "green")
    return before[1] != "via" or before[0] in ("is", "not", "has", "move", "rethrow", "and", "or")
