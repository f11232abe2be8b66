"""Shows a diagnostic: the sentence, the source line with its span underlined, and the way out."""

import sys
from collections.abc import Iterable
from itertools import groupby

import click

from golfc.describe.excerpt import Excerpt, clipped
from golfc.describe.text import folded, plain
from golfc.diagnostics import Diagnostic
from golfc.english import counted
from golfc.terminal.text import say, screen_width

_MOST_SHOWN = 50
_COLOURS = {"error": "red", "warning": "yellow"}


def render(diagnostic: Diagnostic, room: int = sys.maxsize) -> str:
    """The diagnostic in colour, which `say` takes out where it is not wanted."""

    def paint(text: str, own: bool = False) -> str:
        return click.style(text, fg=_COLOURS[diagnostic.severity] if own else "blue", bold=True)

    head = f"{diagnostic.severity}[{diagnostic.code}]"
    message = _after(f"{head}: ", clipped(diagnostic.message), room)
    lines = [paint(head, True) + click.style(f": {message}", bold=True)]
    excerpt = Excerpt(diagnostic, paint)
    if not diagnostic.span and diagnostic.file and diagnostic.file not in diagnostic.message:
        lines.append(f"{excerpt.margin}{paint('-->')} {plain(diagnostic.file)}")
    lines += excerpt.lines()
    if diagnostic.hint:
        hint = _after(f"{excerpt.margin} = hint: ", clipped(diagnostic.hint), room)
        lines.append(f"{excerpt.margin} {paint('=')} {click.style('hint:', bold=True)} {hint}")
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
