"""Shows a diagnostic: the sentence, the source line with its span underlined, and the way out."""

import sys
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

import click

from golfc.describe.text import folded, plain, width
from golfc.diagnostics import Diagnostic, Span
from golfc.english import counted
from golfc.terminal.text import say, screen_width

_MOST_SHOWN = 50
# Longer source lines are cut down to a window on the span.
_WINDOW = 100
_LEAD = 30
_LONGEST_SENTENCE = 600
_TAB = "    "
_CUT = "..."
_COLOURS = {"error": "red", "warning": "yellow"}


@dataclass(frozen=True)
class _Mark:
    span: Span
    text: str
    sign: str
    colour: str

    @property
    def position(self) -> tuple[int, int]:
        return self.span.source.position(self.span.start)


def render(diagnostic: Diagnostic, room: int = sys.maxsize) -> str:
    """The diagnostic in colour, which `say` takes out where it is not wanted."""
    colour = _COLOURS[diagnostic.severity]
    head = f"{diagnostic.severity}[{diagnostic.code}]"
    message = _after(f"{head}: ", _sentence(diagnostic.message), room)
    lines = [click.style(head, fg=colour, bold=True) + click.style(f": {message}", bold=True)]
    marks = [_Mark(other.span, other.text, "-", "blue") for other in diagnostic.others]
    if diagnostic.span:
        marks.insert(0, _Mark(diagnostic.span, diagnostic.label, "^", colour))
    margin = " " * max((len(str(mark.position[0])) for mark in marks), default=1)
    if not diagnostic.span and diagnostic.file and diagnostic.file not in diagnostic.message:
        lines.append(f"{margin}{_frame('-->')} {plain(diagnostic.file)}")
    for place, name in enumerate(dict.fromkeys(mark.span.source.name for mark in marks)):
        in_file = [mark for mark in marks if mark.span.source.name == name]
        line, column = in_file[0].position
        lines.append(f"{margin}{_frame(':::' if place else '-->')} {plain(name)}:{line}:{column}")
        lines += _excerpt(in_file, margin)
    if diagnostic.hint:
        title = click.style("hint:", bold=True)
        hint = _after(f"{margin} = hint: ", _sentence(diagnostic.hint), room)
        lines.append(f"{margin} {_frame('=')} {title} {hint}")
    return "\n".join(lines)


def _after(start: str, sentence: str, room: int) -> str:
    """The sentence, broken between words to follow `start` on a screen of this width."""
    whole = "\n".join(folded(start + sentence, room))
    return whole.removeprefix(start) if whole.startswith(start) else sentence


def show_diagnostics(diagnostics: Iterable[Diagnostic], *, err: bool) -> None:
    """Prints each with a blank line after it. In a flood, errors are shown before warnings."""
    found = list(diagnostics)
    by_weight = sorted(range(len(found)), key=lambda place: found[place].severity != "error")
    for place in sorted(by_weight[:_MOST_SHOWN]):
        say(render(found[place], screen_width(err=err)) + "\n", err=err)
    if rest := [found[place].severity for place in by_weight[_MOST_SHOWN:]]:
        counts = (counted(len(list(same)), f"more {severity}") for severity, same in groupby(rest))
        say(f"Not shown: {' and '.join(counts)}. `golfc check --json` lists all.\n", err=err)


def as_json(diagnostic: Diagnostic) -> dict[str, object]:
    data: dict[str, object] = {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
    }
    if diagnostic.hint:
        data["hint"] = diagnostic.hint
    if diagnostic.span:
        data |= _place(diagnostic.span)
    else:
        data |= {"file": diagnostic.file, "line": diagnostic.line, "column": diagnostic.column}
    if diagnostic.path:
        data["path"] = diagnostic.path
    labels = [(other.span, other.text) for other in diagnostic.others]
    if diagnostic.span and diagnostic.label:
        labels.insert(0, (diagnostic.span, diagnostic.label))
    if labels:
        data["labels"] = [{"message": text, **_place(span)} for span, text in labels]
    if fix := diagnostic.fix:
        data["fix"] = {"replacement": fix.replacement, **_place(fix.span)}
    return data


def _place(span: Span) -> dict[str, object]:
    """The end is just past the last character."""
    line, column = span.source.position(span.start)
    end_line, end_column = span.source.position(span.end)
    ends = {"end_line": end_line, "end_column": end_column}
    return {"file": span.source.name, "line": line, "column": column, **ends}


def _sentence(text: str) -> str:
    """A sentence may quote the user, at any length."""
    if len(text) > _LONGEST_SENTENCE:
        text = text[: _LONGEST_SENTENCE // 2] + _CUT + text[-_LONGEST_SENTENCE // 2 :]
    return plain(text)


def _frame(text: str) -> str:
    return click.style(text, fg="blue", bold=True)


def _excerpt(marks: list[_Mark], margin: str) -> list[str]:
    bar = f"{margin} {_frame('|')}"
    lines = [bar]
    last: tuple[int, str] | None = None
    for mark in sorted(marks, key=lambda mark: mark.position):
        number = mark.position[0]
        before, marked, after = _window(mark.span)
        text = (before + marked + after).rstrip()
        if last and number > last[0] + 1:
            lines.append(_frame(_CUT))
        if (number, text) != last:
            lines.append(f"{_frame(f'{number:>{len(margin)}} |')} {text}".rstrip())
        last = (number, text)
        underline = f"{mark.sign * max(1, width(marked))} {_sentence(mark.text)}".rstrip()
        lines.append(f"{bar} {' ' * width(before)}{click.style(underline, mark.colour, bold=True)}")
    return [*lines, bar]


def _window(span: Span) -> tuple[str, str, str]:
    """The span's first line as it is shown: before the span, in it and after it."""
    number, column = span.source.position(span.start)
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
