"""Groups tokens into statements and blocks, deciding which line ends end a statement.

Where the braces do not pair off, the indentation and the first words of statements show which one
is missing or stray, so that it costs one error and the rest of the file is read as it was meant.
"""

from dataclasses import dataclass

from golfc.diagnostics import Diagnostic, Fix, Label, Source, Span
from golfc.syntax import grammar
from golfc.syntax.tree import Context, Statement, Token

# The first words of statements that have a block, and the kind of statement that each starts.
HEADS = {
    "course": "course",
    "game": "game",
    "rule": "rule",
    "board": "board",
    "hole": "hole",
    "holes": "hole",
    "from": "block",
    "over": "block",
    "onto": "block",
    "after": "block",
}
# The first words of lines with a condition, as golfc has them and as people write them.
LINE_STARTS = ("when", "otherwise", "if", "else", "elif", "unless")
# The language nests blocks two deep, so anything past this is not worth reading.
_DEEPEST = 8


@dataclass
class _OpenBlock:
    head: Statement | None
    body: list[Statement]
    context: Context | None
    indent: int


def group(source: Source, tokens: list[Token]) -> tuple[list[Statement], list[Diagnostic]]:
    grouper = _Grouper(source, tokens)
    return grouper.run(), grouper.diagnostics


class _Grouper:
    def __init__(self, source: Source, tokens: list[Token]) -> None:
        self.source = source
        self.tokens = tokens
        self.at = 0
        self.open = [_OpenBlock(None, [], "in_file", -1)]
        self.diagnostics: list[Diagnostic] = []
        self.closed = _closed_brackets(tokens)
        # How many more `{` than `}` the file has, less those that have been accounted for.
        self.unclosed = sum((token.text == "{") - (token.text == "}") for token in tokens)

    def run(self) -> list[Statement]:
        while (at := self._next(self.at)) < len(self.tokens):
            self.at = at
            if self.tokens[at].text == "}":
                self._close()
            else:
                self._statement()
        while len(self.open) > 1:
            self._abandon(None)
        return self.open[0].body

    def _next(self, at: int) -> int:
        while at < len(self.tokens) and self.tokens[at].type == "END":
            at += 1
        return at

    def _statement(self) -> None:
        head, self.at = self._head_at(self.at)
        statement = Statement(head)
        following = self._next(self.at)
        has_brace = following < len(self.tokens) and self.tokens[following].text == "{"
        if not statement.tokens:
            self._stray_opening()
            return
        while self._has_left_block(statement, has_brace):
            self._abandon(statement.tokens[0])
        self.open[-1].body.append(statement)
        if has_brace and self.unclosed < 0 and len(self.open) == 1 and self._runs_on_at(head):
            self._supply_opening(statement)
        elif has_brace:
            statement.opening, self.at = self.tokens[following], following + 1
            self._enter(statement)
        elif self._lacks_opening(statement, following):
            self._supply_opening(statement)

    def _head_at(self, at: int) -> tuple[list[Token], int]:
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

    def _enter(self, statement: Statement) -> None:
        statement.body = []
        context = grammar.BODIES.get(HEADS.get(statement.tokens[0].word, ""))
        self.open.append(
            _OpenBlock(statement, statement.body, context, self._indent(statement.start))
        )
        if len(self.open) > _DEEPEST:
            self._skip_block()

    def _skip_block(self) -> None:
        depth = 1
        while depth and self.at < len(self.tokens):
            depth += (self.tokens[self.at].text == "{") - (self.tokens[self.at].text == "}")
            self.at += 1
        self.open.pop()

    def _close(self) -> None:
        brace = self.tokens[self.at]
        self.at += 1
        while self.unclosed > 0 and len(self.open) > 2 and self._closes_outer_block(brace):
            self._abandon(brace)
        if len(self.open) == 1 or (self.unclosed < 0 and self._is_stray(brace)):
            self.unclosed += 1
            message = "This `}` has no `{` to close."
            hint = "Remove it, or add the `{` that it should close."
            span = self._span(brace)
            self.diagnostics.append(
                Diagnostic("stray-brace", message, span, hint, fix=Fix(span, ""))
            )
        elif head := self.open.pop().head:
            head.closing = brace

    def _closes_outer_block(self, brace: Token) -> bool:
        indent = self._indent(brace.start)
        return self._starts_line(brace) and self.open[-2].indent >= indent < self.open[-1].indent

    def _is_stray(self, brace: Token) -> bool:
        """Whether what follows this `}` still belongs in the block that it would close."""
        if (at := self._next(self.at)) == len(self.tokens):
            return False
        following, block = self.tokens[at], self.open[-1]
        if self._starts_line(brace) and self._indent(brace.start) == block.indent:
            is_inside = self._indent(following.start) > block.indent
            return is_inside and _belongs(following, block)
        if following.text == "}":
            return self._starts_line(following) and self._indent(following.start) == block.indent
        return _belongs(following, block) and not _belongs(following, self.open[-2])

    def _has_left_block(self, statement: Statement, has_brace: bool) -> bool:
        """Whether the innermost block must have been meant to end before this statement."""
        block, first = self.open[-1], statement.tokens[0]
        if not block.head or (self.unclosed <= 0 and not has_brace):
            return False
        is_outdented = self._starts_line(first) and self._indent(first.start) <= block.indent
        fits_here = _belongs(first, block) and not (has_brace and first.word == "game")
        if not fits_here and any(_belongs(first, outer) for outer in self.open[:-1]):
            # The braces may pair off only because another is stray.
            return is_outdented and (self.unclosed > 0 or self._is_set_in(block))
        return self.unclosed > 0 and is_outdented and self._is_set_in(block) and len(self.open) > 2

    def _is_set_in(self, block: _OpenBlock) -> bool:
        if not block.body:
            return False
        first = block.body[0].tokens[0]
        return not self._starts_line(first) or self._indent(first.start) > block.indent

    def _abandon(self, before: Token | None) -> None:
        head = self.open.pop().head
        self.unclosed -= 1
        if head and head.opening:
            message = "This `{` is never closed."
            hint = f"Put a `}}` where the `{head.tokens[0].text[:30]}` ends."
            others = (Label(self._span(before), "it should end before this"),) if before else ()
            span = self._span(head.opening)
            self.diagnostics.append(Diagnostic("unclosed-brace", message, span, hint, "", others))

    def _runs_on_at(self, head: list[Token]) -> int | None:
        """Where the block's first statement starts, in `hole 1 par 4` or `rule mine from tee`."""
        inside = grammar.BODIES.get(HEADS.get(head[0].word, ""))
        stuck = grammar.match(self.open[-1].context or "in_file", head, has_body=True)
        if inside and isinstance(stuck, grammar.Stuck) and 0 < stuck.at < len(head):
            is_start = inside == "in_block" or head[stuck.at].word in grammar.first_words(inside)
            return stuck.at if is_start else None
        return None

    def _lacks_opening(self, statement: Statement, following: int) -> bool:
        first = statement.tokens[0]
        if first.word not in HEADS or not _belongs(first, self.open[-1]):
            return False
        if self.open[-1].context not in ("in_file", "in_course", "in_layer"):
            return False
        if (first.word == "game" and len(self.open) > 1) or following == len(self.tokens):
            return False
        after, inside = self.tokens[following], grammar.BODIES[HEADS[first.word]]
        if self._starts_line(after) and self._indent(after.start) > self._indent(first.start):
            return True
        is_inner = after.word in grammar.first_words(inside)
        if is_inner and first.word == "course":
            return True
        is_inner &= not _belongs(after, self.open[-1])
        return self.unclosed < 0 and (is_inner or not self._starts_line(after) or after.text == "}")

    def _supply_opening(self, statement: Statement) -> None:
        tokens = statement.tokens
        if cut := self._runs_on_at(tokens):
            while self.at >= len(self.tokens) or self.tokens[self.at] is not tokens[cut]:
                self.at -= 1
            del tokens[cut:]
        span = Span(self.source, statement.start, statement.head_end)
        message = f"This `{tokens[0].text}` needs a `{{` to open its block."
        hint = "Put what belongs to it between `{` and `}`."
        fix = Fix(Span(self.source, span.end, span.end), " {") if self.unclosed < 0 else None
        self.diagnostics.append(Diagnostic("missing-brace", message, span, hint, fix=fix))
        self.unclosed += 1
        self._enter(statement)

    def _stray_opening(self) -> None:
        brace = self.tokens[self.at]
        self.at += 1
        message = "This `{` opens a block that belongs to nothing."
        hint = "Remove it, or say before it what the block is, as in `hole 1 {`."
        self.diagnostics.append(Diagnostic("stray-brace", message, self._span(brace), hint))
        if self.unclosed > 0:
            self.unclosed -= 1
        else:
            statement = Statement([brace])
            self.open[-1].body.append(statement)
            self._enter(statement)

    def _span(self, token: Token) -> Span:
        return Span(self.source, token.start, token.end)

    def _before(self, offset: int) -> str:
        """The start of the line, as far as this offset. Only so much of a long line matters."""
        start = offset - self.source.position(offset)[1] + 1
        return self.source.text[start : min(offset, start + 200)]

    def _indent(self, offset: int) -> int:
        before = self._before(offset).expandtabs(4)
        return len(before) - len(before.lstrip())

    def _starts_line(self, token: Token) -> bool:
        return not self._before(token.start).strip()


def _belongs(first: Token, block: _OpenBlock) -> bool:
    return block.context is not None and first.word in grammar.first_words(block.context)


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
    if len(head) == 1 and last in ("else", "otherwise"):
        return True
    if last in ("then", ":") and head[0].word in LINE_STARTS:
        return head[1].word not in ("in", "counts") and all(each.text != "->" for each in head)
    if last not in ("and", "or"):
        return last in (",", "->", "=>", "→")
    # A face, hazard or tee may be called `or`. It is then in a place where a name must come.
    before = [token.word for token in head[-3:-1]]
    if len(before) < 2 or before[1] in (",", "=") or before == ["counts", "as"]:
        return False
    if before[1] in ("and", "or"):
        return before[0] in ("is", "not", "has", "green")
    return before[1] != "via" or before[0] in ("is", "not", "has", "move", "rethrow", "and", "or")
