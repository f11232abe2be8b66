"""A parse failure, and an edit to its tokens that may repair it."""

from dataclasses import dataclass
from functools import cached_property

from golfc.diagnostics import Diagnostic, Fix, Source, Span
from golfc.syntax import grammar
from golfc.syntax.recovery.names import DeclaredNames, names_in
from golfc.syntax.scanner import scan
from golfc.syntax.tree import Context, Token
from golfc.syntax.words import shown


@dataclass(frozen=True)
class TokenEdit:
    """Puts `text` in place of tokens `first` up to `stop`. It counts only if the result parses."""

    first: int
    stop: int
    text: str
    code: str
    # By default it sets the new text beside the old.
    message: str = ""
    # `{reading}` stands for the statement put right.
    hint: str = "Write {reading}."
    # It is surely what was meant, so an editor may offer it.
    is_safe: bool = True


@dataclass
class ParseFailure:
    source: Source
    context: Context
    tokens: list[Token]
    has_body: bool
    # The token that the parser could not take, or one past the last.
    at: int

    @cached_property
    def expected(self) -> frozenset[str]:
        return grammar.expected(self.context, self.tokens, min(self.at, len(self.tokens)))

    @cached_property
    def words(self) -> str:
        """The tokens with a space between each and the next. Text in quotes is one word."""
        return " ".join('"' if " " in token.word else token.word[:100] for token in self.tokens)

    @property
    def names(self) -> DeclaredNames:
        return names_in(self.source)

    @property
    def found(self) -> str:
        """The word that the parser could not take."""
        return self.word(self.at)

    @property
    def previous(self) -> str:
        return self.word(self.at - 1)

    def word(self, at: int) -> str:
        return self.tokens[at].word if 0 <= at < len(self.tokens) else ""

    def type(self, at: int) -> str:
        return self.tokens[at].type if 0 <= at < len(self.tokens) else ""

    def span(self, first: int, stop: int) -> Span:
        return Span(self.source, self.tokens[first].start, self.tokens[stop - 1].end)

    def text(self, first: int, stop: int) -> str:
        return self.span(first, stop).text if first < stop else ""

    def shown(self, at: int) -> str:
        return shown(self.tokens[at].text)

    def quoted(self, first: int, stop: int) -> str:
        return shown(self.text(first, stop))

    def edited(self, edit: TokenEdit) -> list[Token]:
        """The tokens as the edit would have them. A word that it keeps keeps its place."""
        old = self.tokens[edit.first : edit.stop]
        whole = self._underlined(edit)
        places = {token.text: token for token in reversed(old)}
        new = scan(Source("", edit.text)).tokens
        for token in new:
            place = places.get(token.text) or whole
            token.start, token.end = place.start, place.end
        return [*self.tokens[: edit.first], *new, *self.tokens[edit.stop :]]

    def diagnostic(self, edit: TokenEdit, reading: str = "") -> Diagnostic:
        """`reading` is the text put right, for the hint to show. By default it is the edit's."""
        old, reading = self.quoted(edit.first, edit.stop), reading or edit.text[:200]
        message = edit.message or f"Here golfc uses {shown(edit.text, 70)}, not {old}."
        hint = edit.hint if reading or "{reading}" not in edit.hint else "Remove it."
        hint = hint.replace("{reading}", f"`{reading}`")
        fix = self._fix(edit) if edit.is_safe else None
        return Diagnostic(edit.code, message, self._underlined(edit), hint, fix=fix)

    def _underlined(self, edit: TokenEdit) -> Span:
        if edit.first < edit.stop:
            return self.span(edit.first, edit.stop)
        beside = min(edit.first, len(self.tokens) - 1)
        return self.span(beside, beside + 1)

    def _fix(self, edit: TokenEdit) -> Fix | None:
        """The edit, with the spaces around it put right. None if it would lose a comment."""
        first, stop, text = edit.first, edit.stop, edit.text
        if first < stop and "\n" in self.text(first, stop):
            return None
        left = self.tokens[first - 1].end if first else None
        right = self.tokens[stop].start if stop < len(self.tokens) else None
        if first < stop:
            start, end = self.tokens[first].start, self.tokens[stop - 1].end
        else:
            start = end = self.tokens[0].start if left is None else left
        whole = self.source.text
        if (text[:1] in ",;" or text == "..") and left and not whole[left:start].strip(" "):
            start = left
        if text == ".." and right and not whole[end:right].strip(" "):
            end = right
        elif text != "..":
            if start == left and text[:1] not in ("", ",", ";") and self.word(first - 1) != "(":
                text = f" {text}"
            if end == right and (text or first) and self.word(stop) not in (",", ")"):
                text = f"{text} "
        return Fix(Span(self.source, start, end), text)
