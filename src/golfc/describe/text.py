"""Users' text made safe to show, and measured and folded in columns."""

import re

# Control codes, and the marks that turn the direction of text round.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """Users' text on one line, character for character, with nothing a terminal would obey."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] in "\t\n" else "\ufffd", text)


def width(text: str) -> int:
    """How many columns the text takes."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def folded(text: str, room: int) -> list[str]:
    """Broken between words, with the later lines set in."""
    if width(text) <= room:
        return [text]
    import textwrap

    indent = " " * (len(text) - len(text.lstrip()) + 2)
    # Wide characters take two columns each, and textwrap counts them as one.
    characters = max(room * len(text) // max(width(text), 1), len(indent) + 1)
    lines = textwrap.wrap(text, characters, subsequent_indent=indent, break_on_hyphens=False)
    return lines or [""]


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
