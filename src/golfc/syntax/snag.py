"""A statement that the parser could not finish, and a guess at what its author meant."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from golfc.diagnostics import Diagnostic, Fix, Source, Span
from golfc.syntax import grammar
from golfc.syntax.scanner import scan
from golfc.syntax.tree import Context, Token
from golfc.syntax.words import joined, shown


@dataclass(frozen=True)
class Mend:
    """Puts `text` in place of tokens `first` up to `stop`. It counts only if the result parses."""

    first: int
    stop: int
    text: str
    code: str
    message: str
    hint: str
    # It is surely what was meant, so an editor may offer it.
    is_safe: bool = True


@dataclass
class Snag:
    source: Source
    context: Context
    tokens: list[Token]
    has_body: bool
    # The token that the parser could not take, or one past the last.
    at: int

    @cached_property
    def expected(self) -> frozenset[str]:
        return grammar.expected(self.context, self.tokens, min(self.at, len(self.tokens)))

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

    def mended(self, mend: Mend) -> list[Token]:
        """The tokens as the mend would have them. A word that it keeps keeps its place."""
        old = self.tokens[mend.first : mend.stop]
        whole = self._underlined(mend)
        places = {token.text: token for token in reversed(old)}
        new = scan(Source("", mend.text)).tokens
        for token in new:
            place = places.get(token.text) or whole
            token.start, token.end = place.start, place.end
        return [*self.tokens[: mend.first], *new, *self.tokens[mend.stop :]]

    def diagnostic(self, mend: Mend, mended: list[Token]) -> Diagnostic:
        """`mended` is the statement put right, for the hint to show."""
        reading = joined(list(takewhile(lambda token: token.type != "END", mended)))
        if len(reading) > 60 or mend.text == ";":
            reading = joined(mended[max(0, mend.first - 2) : mend.first + 3]).removesuffix(" :")
        hint = mend.hint.replace("{reading}", shown(reading, 70))
        fix = self._fix(mend) if mend.is_safe else None
        return Diagnostic(mend.code, mend.message, self._underlined(mend), hint, fix=fix)

    def _underlined(self, mend: Mend) -> Span:
        if mend.first < mend.stop:
            return self.span(mend.first, mend.stop)
        beside = min(mend.first, len(self.tokens) - 1)
        return self.span(beside, beside + 1)

    def _fix(self, mend: Mend) -> Fix | None:
        """The edit, with the spaces around it put right. None if it would lose a comment."""
        first, stop, text = mend.first, mend.stop, mend.text
        if first < stop and "\n" in self.text(first, stop):
            return None
        left = self.tokens[first - 1].end if first else None
        right = self.tokens[stop].start if stop < len(self.tokens) else None
        if first < stop:
            start, end = self.tokens[first].start, self.tokens[stop - 1].end
        else:
            start = end = self.tokens[0].start if left is None else left
        whole = self.source.text
        if text in ("", ",", ";", "..") and left and not whole[left:start].strip(" "):
            start = left
        if text == ".." and right and not whole[end:right].strip(" "):
            end = right
        elif text != "..":
            if start == left and text[:1] not in ("", ",", ";") and self.word(first - 1) != "(":
                text = f" {text}"
            if end == right and (text or first) and self.word(stop) not in (",", ")"):
                text = f"{text} "
        return Fix(Span(self.source, start, end), text)
