"""Where a cursor stands in a file that may be half typed, and what sort of name belongs there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from golfc.diagnostics import Source
from golfc.model import name_key
from golfc.syntax import grammar
from golfc.syntax.blocks import HEADS, group
from golfc.syntax.scanner import scan
from golfc.syntax.tree import Context, Statement, Token

_ANY_NAME = "x"
_SUBJECTS = ("die", "counter", "number-fact", "named-fact", "function")
_NUMBERS = ("number-die", "counter", "number-fact", "function")
_WAYS = ("direction", "way-die")
# What follows the first word of a statement.
_NAMED_AFTER: dict[tuple[Context, str], tuple[str, ...]] = {
    ("in_course", "game"): ("game",),
    ("in_course", "hazards"): ("hazard", "no-hazards"),
    ("in_course", "rules"): ("rule",),
    ("in_course", "golfers"): ("rule",),
    ("in_course", "allow"): ("warning",),
    ("in_course", "pick"): ("number-fact", "function"),
    ("in_hole", "hazards"): ("hazard", "no-hazards"),
    ("in_hole", "rules"): ("rule",),
    ("in_hole", "tee"): ("tee",),
    ("in_hole", "green"): ("green",),
    ("in_layer", "pick"): ("number-fact", "function"),
    ("in_layer", "from"): ("lie", "anywhere"),
    ("in_layer", "over"): ("lie", "anywhere", "in-flight"),
    ("in_layer", "onto"): ("lie", "anywhere", "in-flight"),
}
# What follows the first keyword of an action, if it is not a number.
_NAMED_IN_ACTION = {"RETHROW": ("die",), "THROW": ("die",), "SPEND": ("counter",), "SLIDE": _WAYS}
_REPLACED = {"die": ("die",), "counter": ("counter",), "terrain": ("lie",)}


@dataclass(frozen=True)
class Wanted:
    """The kinds of name that fit. If `subject` has named values, they fit instead."""

    kinds: tuple[str, ...] = ()
    subject: str | None = None
    # It follows `is`, where a named die may stand opposite another.
    is_compared: bool = False


@dataclass
class Cursor:
    """Read from the tokens as typed, since the parser's are mended and may be made up."""

    context: Context
    # The blocks round it, outermost first.
    within: tuple[Statement, ...]
    statement: Statement
    index: int

    @property
    def token(self) -> Token:
        return self.statement.tokens[self.index]

    @property
    def first_word(self) -> str:
        return self.statement.tokens[0].word

    @property
    def is_after_hole(self) -> bool:
        block = self.within[-1] if self.context == "in_block" else self.statement
        return self.context in ("in_block", "in_layer") and block.tokens[0].word == "after"

    @cached_property
    def before(self) -> list[Token]:
        """The statement so far, with its keywords marked."""
        grammar.match(self.context, self._with_any_name)
        return self._with_any_name[:-1]

    @cached_property
    def expected(self) -> frozenset[str]:
        """Empty when the statement has already gone wrong."""
        result = grammar.match(self.context, self._with_any_name)
        if isinstance(result, grammar.Stuck) and result.at < self.index:
            return frozenset()
        return grammar.expected(self.context, self._with_any_name, self.index)

    @cached_property
    def wanted(self) -> Wanted:
        wanted = self._wanted_in_any_block()
        if self.is_after_hole and "number-fact" in wanted.kinds:
            return replace(wanted, kinds=("score", *wanted.kinds))
        if self.is_after_hole and "destination" in wanted.kinds:
            return Wanted(("counter",))
        return wanted

    def _wanted_in_any_block(self) -> Wanted:
        if self.expected and "NAME" not in self.expected:
            return Wanted()
        before = self.before
        if _last_of(before, "WHEN") > _last_of(before, "->"):
            return _in_condition(before)
        if self.context == "in_block":
            return _in_action(_last_action(before))
        if not before:
            return Wanted()
        if before[-1].type == "EXTENDS":
            return Wanted(("game",))
        if self.first_word == "replace" and len(before) == 2:
            return Wanted(_REPLACED.get(before[1].word, ()))
        if _last_of(before, "=") > _last_of(before, "COUNTER") >= 0:
            return Wanted(() if _last_of(before, "ROUND") >= 0 else ("number-fact", "function"))
        return Wanted(_NAMED_AFTER.get((self.context, self.first_word), ()))

    @cached_property
    def _with_any_name(self) -> list[Token]:
        start = self.token.start
        name = Token("NAME", _ANY_NAME, start, start, _ANY_NAME)
        return [*self.statement.tokens[: self.index], name]


def cursor_on(source: Source, offset: int) -> Cursor | None:
    """At the token that holds the offset, or else in the gap after one."""
    statements, _ = group(source, scan(source).tokens)
    for context, within, statement in _walk(source.text, statements, "in_file", ()):
        tokens = statement.tokens
        if tokens and statement.start <= offset <= statement.head_end:
            index = max(i for i, token in enumerate(tokens) if token.start <= offset)
            touches_word = index and tokens[index - 1].end == offset and tokens[index - 1].is_word
            return Cursor(context, within, statement, index - bool(touches_word))
    return None


def cursor_typing(source: Source, offset: int) -> Cursor | None:
    """As if one more letter were typed, so that there is a word even where none is begun."""
    text = source.text[:offset] + _ANY_NAME + source.text[offset:]
    return cursor_on(Source(source.name, text), offset)


def _walk(
    text: str, body: Sequence[Statement], context: Context, within: tuple[Statement, ...]
) -> Iterator[tuple[Context, tuple[Statement, ...], Statement]]:
    for statement in (part for whole in body for part in _apart(text, whole, context)):
        yield context, within, statement
        if statement.body and statement.tokens and (kind := HEADS.get(statement.tokens[0].word)):
            yield from _walk(text, statement.body, grammar.BODIES[kind], (*within, statement))


def _apart(text: str, statement: Statement, context: Context) -> Sequence[Statement]:
    """A line left at a comma or an arrow runs on into the next statement. This parts them."""
    tokens = statement.tokens
    for at in range(1, len(tokens)):
        starts_line = "\n" in text[tokens[at - 1].end : tokens[at].start]
        if starts_line and tokens[at].word in grammar.first_words(context):
            result = grammar.match(context, tokens[: at + 2])
            if isinstance(result, grammar.Stuck) and result.at < len(tokens[: at + 2]):
                return Statement(tokens[:at]), replace(statement, tokens=tokens[at:])
    return (statement,)


def _last_of(tokens: list[Token], *kinds: str) -> int:
    """By terminal, or by spelling for a mark. -1 if there is none."""
    found = (i for i, t in enumerate(tokens) if (t.type if t.is_word else t.text) in kinds)
    return max(found, default=-1)


def _in_condition(before: list[Token]) -> Wanted:
    test = [t for t in before[_last_of(before, "WHEN", "AND", "OR") + 1 :] if t.type != "NOT"]
    if _last_of(test, "HAS") >= 0:
        return Wanted(("green",) if test[-1].type == "GREEN" else ("hazard",))
    if (operator := _last_of(test, "IS", "IN")) > 0:
        return Wanted(_NUMBERS, name_key(test[operator - 1].text), test[operator].type == "IS")
    return Wanted(_SUBJECTS if all(token.text == "(" for token in test) else _NUMBERS)


def _last_action(before: list[Token]) -> list[Token]:
    depth = start = 0
    for at, token in enumerate(before):
        depth += (token.text == "(") - (token.text == ")")
        if (
            token.type in ("MAY", "STRING")
            or token.text == "->"
            or (token.text == "," and not depth)
        ):
            start = at + 1
    return before[start:]


def _in_action(action: list[Token]) -> Wanted:
    if not action:
        return Wanted(("destination", "die", "counter"))
    if _last_of(action, "VIA") >= 0:
        return Wanted(("hazard",))
    if _last_of(action, "AS") >= 0:
        return Wanted(_NUMBERS, name_key(action[0].text))
    if action[-1].type == "TOWARDS":
        return Wanted(_WAYS)
    if _last_of(action, "TURNING") >= 0:
        return Wanted(_NUMBERS)
    return Wanted(_NAMED_IN_ACTION.get(action[0].type, _NUMBERS))
