"""Writes to the terminal: colour only where it is wanted, and users' text as text."""

import codecs
import io
import json
import os
import sys
import unicodedata
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from golfc.model import Frozen

_STAND_INS = {
    **dict.fromkeys("─━═–—−", "-"),
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("┌┐└┘├┤┬┴┼╭╮╰╯", "+"),
    **dict.fromkeys("█▉▊▋▌■", "#"),
    **dict.fromkeys("▍▎▏", " "),
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("·…", "."),
    "•": "*",
    "×": "x",
    "±": "+/-",
    "→": "->",
}


def screen_width(*, err: bool = False) -> int:
    """A file or a pipe has no edge."""
    stream = sys.stderr if err else sys.stdout
    if stream is None or not stream.isatty():
        return sys.maxsize
    import shutil

    return shutil.get_terminal_size().columns


def wants_colour(*, err: bool = False) -> bool:
    stream = sys.stderr if err else sys.stdout
    on_terminal = stream is not None and stream.isatty()
    return on_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def say(text: str = "", *, err: bool = False) -> None:
    """Prints a line, keeping `click.style` colours only where they are wanted."""
    # The stream is named, or click would write UTF-8 to a console that can show only ASCII.
    click.echo(text, sys.stderr if err else sys.stdout, color=wants_colour(err=err))


def say_json(result: "Frozen") -> None:
    # Escaped to ASCII, so that it is the same JSON whatever the console's encoding.
    click.echo(json.dumps(result.model_dump(mode="json"), indent=2))


def survive_any_encoding(stream: io.TextIOWrapper) -> None:
    """Where the console lacks a character, prints the nearest that it has."""
    codecs.register_error("golfc-nearest", _nearest)
    stream.reconfigure(errors="golfc-nearest")


def _nearest(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
    return _STAND_INS.get(character) or unaccented or "?", error.start + 1
