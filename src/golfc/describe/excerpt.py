"""Source excerpts: the lines that a diagnostic points at, with its spans underlined."""

import unicodedata
from collections.abc import Callable, Iterator

from golfc.describe.text import plain, width
from golfc.diagnostics import Diagnostic, Span

# Longer source lines are cut down to a window on the span.
_WINDOW = 100
_LEAD = 30
_LONGEST_SENTENCE = 600
_TAB = "    "
_CUT = "..."


class Excerpt:
    """`paint` is given some text, and whether it is the diagnostic's own underline."""

    def __init__(
        self, diagnostic: Diagnostic, paint: Callable[[str, bool], str] = lambda text, own: text
    ) -> None:
        self._paint = paint
        self._marks = [(other.span, other.text, False) for other in diagnostic.others]
        if diagnostic.span:
            self._marks.insert(0, (diagnostic.span, diagnostic.label, True))
        # As wide as the longest line number.
        self.margin = " " * max((len(str(_start(mark[0])[0])) for mark in self._marks), default=1)

    def lines(self) -> Iterator[str]:
        for place, name in enumerate(dict.fromkeys(mark[0].source.name for mark in self._marks)):
            marks = [mark for mark in self._marks if mark[0].source.name == name]
            line, column = _start(marks[0][0])
            arrow = self._paint(":::" if place else "-->", False)
            yield f"{self.margin}{arrow} {plain(name)}:{line}:{column}"
            yield from self._in_one_file(marks)

    def _in_one_file(self, marks: list[tuple[Span, str, bool]]) -> Iterator[str]:
        yield (bar := f"{self.margin} {self._paint('|', False)}")
        last: tuple[int, str] | None = None
        for span, label, own in sorted(marks, key=lambda mark: mark[0].start):
            number, (before, marked, after) = _start(span)[0], _window(span)
            text = (before + marked + after).rstrip()
            if last and number > last[0] + 1:
                yield self._paint(_CUT, False)
            if (number, text) != last:
                yield f"{self._paint(f'{number:>{len(self.margin)}} |', False)} {text}".rstrip()
            last = (number, text)
            underline = f"{('^' if own else '-') * max(1, width(marked))} {clipped(label)}".rstrip()
            yield f"{bar} {' ' * width(before)}{self._paint(underline, own)}"
        yield bar


def clipped(text: str) -> str:
    """A sentence may quote the user, at any length."""
    if len(text) > _LONGEST_SENTENCE:
        text = text[: _LONGEST_SENTENCE // 2] + _CUT + text[-_LONGEST_SENTENCE // 2 :]
    return plain(text)


def _start(span: Span) -> tuple[int, int]:
    return span.source.position(span.start)


def _window(span: Span) -> tuple[str, str, str]:
    """The span's first line as it is shown: before the span, in it and after it."""
    number, column = _start(span)
    line = span.source.line(number)
    start = column - 1
    end = min(len(line), start + span.end - span.start)
    before, marked, after = line[:start], line[start:end], line[end:]
    if len(line) > _WINDOW:
        if len(before) > _LEAD + len(_CUT) and end > _WINDOW:
            before = _CUT + before[-_LEAD:]
        room = _WINDOW - len(before)
        if len(marked) > room:
            marked, after = marked[:room], _CUT
        elif len(marked + after) > room + len(_CUT):
            after = after[: room - len(marked)] + _CUT
    return _visible(before), _visible(marked), _visible(after)


def _visible(text: str) -> str:
    text = plain(text.replace("\t", _TAB))
    if text.isascii():
        return text
    # A character with no shape of its own could be the very mistake, so it must show.
    hidden = (c for c in set(text) if unicodedata.category(c) == "Cf" and c not in "\u200c\u200d")
    return text.translate(dict.fromkeys(map(ord, hidden), "\ufffd"))
