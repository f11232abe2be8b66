"""Columns, bars and chances as text. A figure is never wrapped or cut to fit the screen."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

import click

from golfc.describe.text import folded, plain, width
from golfc.terminal.text import say, screen_width

_EIGHTHS = " ▏▎▍▌▋▊▉"
_NARROWEST = 10


def show_table(
    heads: Sequence[str],
    rows: Sequence[Sequence[object]],
    *,
    left: Collection[int] = (0,),
    bold: Collection[int] = (),
    fold: int | None = None,
    spare: Sequence[int] = (),
) -> None:
    """`left` numbers the columns of words, and `bold` the rows. Empty columns are left out.

    On a narrow screen the column `fold` goes on over more lines, the gaps close up, and `spare`
    columns go in that order. If that would not be enough, the table is printed in parts.
    """
    cells = [[plain(str(cell)) for cell in row] for row in (heads, *rows)]
    shown = [c for c in range(len(heads)) if any(row[c] for row in cells[1:])]
    widths = {c: max(width(row[c]) for row in cells) for c in shown}
    screen = screen_width()

    def room(columns: Sequence[int], gap: int) -> int:
        return screen + gap - sum(widths[c] + gap for c in columns)

    if fold in widths:
        # If folding cannot save the table, the column need only fit beside the first.
        fitting = widths[fold] + room(shown, 2) >= _NARROWEST
        beside = shown if fitting else list({*shown[: 1 + (fold == shown[0])], fold})
        widths[fold] = min(widths[fold], max(widths[fold] + room(beside, 2), _NARROWEST))
    if room([c for c in shown if c not in spare], 1) >= 0:
        for column in spare:
            if room(shown, 1) < 0 and column in shown:
                shown.remove(column)
    parts = [shown[:2]]
    for column in shown[2:]:
        if room([*parts[-1], column], 1) < 0:
            parts.append(shown[:1])
        parts[-1].append(column)
    for columns in parts:
        if columns is not parts[0]:
            say()
        gap = " " * (2 if room(columns, 2) >= 0 else 1)
        for r, row in enumerate(cells, -1):
            for texts in zip_longest(*(folded(row[c], widths[c]) for c in columns), fillvalue=""):
                padded = (
                    _padded(t, widths[c], c in left) for c, t in zip(columns, texts, strict=True)
                )
                say(
                    click.style(
                        gap.join(padded).rstrip(), bold=r in bold or None, dim=r < 0 or None
                    )
                )


def _padded(text: str, room: int, left: bool) -> str:
    space = " " * (room - width(text))
    return text + space if left else space + text


def show_sentence(text: str, *, err: bool = False, dim: bool = False) -> None:
    """Users' text may be in it. On a terminal it breaks between words."""
    for line in folded(plain(text), screen_width(err=err)):
        say(click.style(line.lstrip(), dim=True) if dim else line.lstrip(), err=err)


def show_title(course: str, game: str, tee: str | None, about: str) -> None:
    tees = f", {tee} tees" if tee else ""
    title, rest = plain(course), plain(f"({game}{tees}): {about}")
    if width(f"{title} {rest}") <= screen_width():
        say(f"{click.style(title, bold=True)} {rest}")
    else:
        show_heading(title, first=True)
        show_sentence(rest)
    say()


def show_heading(text: str, *, first: bool = False) -> None:
    if not first:
        say()
    for line in folded(plain(text), screen_width()):
        say(click.style(line, bold=True))


def bar(share: float, length: int) -> str:
    whole, eighths = divmod(round(8 * length * share), 8)
    return ("█" * whole + _EIGHTHS[eighths]).rstrip()
