"""The keyboard and the screen."""

import io
import shutil
import sys
from collections.abc import Iterable

import click

from golfc.describe.commentary import Commentary
from golfc.describe.text import plain, width
from golfc.play.events import Event
from golfc.play.group import Group
from golfc.scoring.words import result_text
from golfc.terminal.play.card import card_lines
from golfc.terminal.text import say, wants_colour

_LONGEST_ANSWER = 10_000
_PAGE = (120, 80)
# A move and the next throw: no reason to stop for.
_GLANCE = 3
_BALL_COLOURS = ("cyan", "magenta", "yellow", "blue", "red", "green", "white", "bright_black")


class Screen:
    """With `err` it keeps off standard output, and with `silent` it shows nothing at all."""

    def __init__(self, group: Group, *, err: bool = False, silent: bool = False) -> None:
        self.group, self.commentary, self.err, self.silent = (
            group,
            Commentary(group, _styled),
            err,
            silent,
        )
        self.at_keyboard = sys.stdin is not None and sys.stdin.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper) and None in group.computers:
            sys.stdin.reconfigure(errors="replace", newline=None)
        self._on_terminal = (sys.stderr if err else sys.stdout).isatty()
        # The lines shown on a terminal since the last prompt.
        self.unread = 0
        self._typed_ahead = ""
        self._foretold: list[str] = []

    @property
    def size(self) -> tuple[int, int]:
        """Columns and lines."""
        return shutil.get_terminal_size() if self._on_terminal else _PAGE

    def show(self, lines: Iterable[str]) -> None:
        for line in () if self.silent else lines:
            say(line, err=self.err)
            self.unread += self._on_terminal

    def tell(self, sentences: Iterable[str]) -> None:
        """Shows text that may be broken between words, to fit a terminal."""
        for text in sentences:
            self.show(_wrapped(text, self.size[0] - 1) if self._on_terminal else [text])

    def pause(self, prompt: str) -> None:
        """Whatever is typed answers the next prompt, so that `undo` and `quit` work here too."""
        if self.at_keyboard and self.unread > _GLANCE:
            self._typed_ahead = self.ask(f"  {prompt}")

    def open(self) -> None:
        self.tell(self.commentary.opening())

    def narrate(self, events: Iterable[Event]) -> None:
        for event in () if self.silent else events:
            lines = list(self.commentary.tell(event))
            self.tell(lines if lines != self._foretold else ())
            self._foretold = []

    def foretell(self, event: Event) -> None:
        """Tells what happens next unless the player steps in. If it does, it is not told again."""
        self._foretold = list(self.commentary.tell(event))
        self.tell(self._foretold)

    def show_card(self) -> None:
        self.show(card_lines(self.group.round))
        self.tell(["", click.style(f"{plain(result_text(self.group.round.standing))}.", bold=True)])

    def ask(self, prompt: str) -> str:
        """Raises EOFError at the end of the input."""
        click.echo(f"{prompt} > ", nl=False, err=self.err, color=wants_colour(err=self.err))
        self.unread = 0
        if ahead := self._typed_ahead:
            self._typed_ahead = ""
            say(plain(ahead), err=self.err)
            return ahead
        try:
            line = sys.stdin.readline(_LONGEST_ANSWER) if sys.stdin else ""
        except OSError:
            line = ""
        if not line or not self.at_keyboard:
            # Piped answers are not echoed, and would leave the next line on the prompt's.
            say(plain(line.strip()), err=self.err)
        if not line:
            raise EOFError
        return line.strip()


def _styled(text: str, kind: str | int) -> str:
    if isinstance(kind, int):
        return click.style(text, fg=_BALL_COLOURS[kind], bold=True)
    if kind == "aside":
        return click.style(text, italic=True)
    return click.style(text, fg="red" if kind == "under par" else None, bold=True)


def _wrapped(text: str, columns: int) -> Iterable[str]:
    """Colour codes take no room, which `textwrap` does not know."""
    indent = " " * (len(text) - len(text.lstrip()))
    first, *words = text.lstrip().split(" ")
    line = indent + first
    for word in words:
        if width(click.unstyle(f"{line} {word}")) > columns:
            yield line
            line = f"{indent}  {word}"
        else:
            line += f" {word}"
    yield line
