"""Columns, bars and chances as text. A figure is never wrapped or cut to fit the screen."""

from collections.abc import Collection, Sequence

import click

from golfc.describe.text import folded, plain, width
from golfc.terminal.text import say, screen_width

_EIGHTHS = " ▏▎▍▌▋▊▉"
_GAP = "  "
_NARROWEST = 10


def show_table(
    heads: Sequence[str],
    rows: Sequence[Sequence[object]],
    *,
    left: Collection[int] = (0,),
    bold: Collection[int] = (),
    fold: int | None = None,
) -> None:
    """`left` numbers the columns of words, and `bold` the rows. Empty columns are left out.

    The column `fold` goes on over more lines if the screen is too narrow for the table.
    """
    cells = [[plain(str(cell)) for cell in row] for row in (heads, *rows)]
    shown = [c for c in range(len(heads)) if any(row[c] for row in cells[1:])]
    widths = {c: max(width(row[c]) for row in cells) for c in shown}
    if fold in widths:
        others = sum(widths[c] + len(_GAP) for c in shown if c != fold)
        widths[fold] = min(widths[fold], max(screen_width() - others, _NARROWEST))
    for r, row in enumerate(cells, -1):
        parts = {c: folded(row[c], widths[c]) for c in shown}
        for i in range(max(map(len, parts.values()), default=0)):
            padded = []
            for c in shown:
                text = parts[c][i] if i < len(parts[c]) else ""
                gap = " " * (widths[c] - width(text))
                padded.append(text + gap if c in left else gap + text)
            line = _GAP.join(padded).rstrip()
            say(click.style(line, bold=r in bold or None, dim=r < 0 or None))


def show_sentence(text: str, *, err: bool = False) -> None:
    """Users' text may be in it. On a terminal it breaks between words."""
    for line in folded(plain(text), screen_width(err=err)):
        say(line.lstrip(), err=err)


def show_title(course: str, game: str, tee: str | None, about: str) -> None:
    tees = f", {tee} tees" if tee else ""
    say(click.style(plain(course), bold=True) + plain(f" ({game}{tees}): {about}") + "\n")


def show_heading(text: str, *, first: bool = False) -> None:
    if not first:
        say()
    for line in folded(plain(text), screen_width()):
        say(click.style(line, bold=True))


def bar(share: float, length: int) -> str:
    whole, eighths = divmod(round(8 * length * share), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip()
