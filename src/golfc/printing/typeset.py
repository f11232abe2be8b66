"""Runs typst on the templates. Data goes in as JSON, so users' text is never markup."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import Any, Literal

import typst

from golfc import shipped
from golfc.describe.text import plain
from golfc.diagnostics import GolfError, refusal
from golfc.english import listed

FileKind = Literal["pdf", "svg", "png"]
# A folder that typst can read, and the families in it to print with.
Font = tuple[str, list[str]]

_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_ESCAPE = re.compile(r"\\u\{(\w+)\}")
_MOST_NAMED = 5
# An entry is a cell, a symbol or a line of text, and takes typst about 120 kB.
MOST_ENTRIES = 10_000
_CHARACTERS_AN_ENTRY = 30
_ENTRIES_A_CHART = 15


def typeset(
    data: dict[str, Any], kind: FileKind, *, fonts: Sequence[Font] = (), dpi: int = 150
) -> list[bytes]:
    """One PDF, or a picture for each page."""
    _require_printable(data)
    families = [family for _, named in fonts for family in named]
    compiler = typst.Compiler(
        shipped.CARD_TEMPLATE,
        # The machine's own fonts are left out, so that a card is the same everywhere.
        font_paths=typst.Fonts(False, True, [folder for folder, _ in fonts]),
        sys_inputs={"data": json.dumps(_printable({**data, "fonts": families}))},
    )
    try:
        # Only PDF/A refuses to print a box for a character, so pictures are made after one.
        pages = compiler.compile(format="pdf", pdf_standards="a-2b", timestamp=0, pdf_tags=False)
    except typst.TypstError as error:
        raise _refusal(error) from None
    if kind != "pdf":
        pages = compiler.compile(format=kind, ppi=dpi)
    assert pages is not None
    return [pages] if isinstance(pages, bytes) else pages


def _printable(data: object) -> object:
    if isinstance(data, str):
        return unicodedata.normalize("NFC", plain(data))
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    return [_printable(item) for item in data] if isinstance(data, list | tuple) else data


def _refusal(error: typst.TypstError) -> GolfError:
    written = _NO_GLYPH.findall(error.diagnostic)
    found = dict.fromkeys(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) for text in written)
    # The invisible joiners inside an emoji are not worth naming beside it.
    missing = [text for text in found if text.isprintable()] or list(found)
    if not missing:
        hint = "If you gave --font, try another font."
        return refusal("cannot-typeset", f"The card cannot be made: {error.message}.", hint)
    named = [_named(text) for text in missing[:_MOST_NAMED]]
    if len(missing) > _MOST_NAMED:
        named.append(f"{len(missing) - _MOST_NAMED} more")
    them = "it" if len(missing) == 1 else "them"
    hint = (
        f"Add --font with a font that has {them}: a .ttf or .otf file, or the name of one that is "
        "installed."
    )
    return refusal("missing-glyph", f"No font in use can print {listed(named)}.", hint)


def _named(text: str) -> str:
    return f"{text} ({' '.join(f'U+{ord(character):04X}' for character in text)})"


def _require_printable(document: object) -> None:
    """The size limit: past it, typst would take minutes and gigabytes."""
    if (entries := _entries(document)) > MOST_ENTRIES:
        message = (
            f"There is too much to print: about {entries:,} cells and lines of text, and the "
            f"limit is {MOST_ENTRIES:,}."
        )
        hint = "Leave out --kit, or use fewer or shorter notes, rules, hazards and tee sets."
        raise refusal("too-much-to-print", message, hint)


def _entries(data: object, key: str = "") -> int:
    if isinstance(data, str):
        # Pictures are limited by the sheets that they take.
        return 1 if data.startswith("<svg") else -(-len(data) // _CHARACTERS_AN_ENTRY)
    if isinstance(data, dict):
        return sum(_entries(value, name) for name, value in data.items())
    if not isinstance(data, list | tuple):
        return 0
    each = {"charts": _ENTRIES_A_CHART, "symbols": 1}.get(key, 0)
    return sum(each + _entries(item) for item in data)
