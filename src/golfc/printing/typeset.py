"""Runs typst on the templates. Data goes in as JSON, so users' text is never markup."""

import json
import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import typst

from golfc.describe.text import plain
from golfc.diagnostics import GolfError, refusal
from golfc.english import closest, listed
from golfc.host.disk import read_bytes
from golfc.printing.bulk import require_printable

FileKind = Literal["pdf", "svg", "png"]

_TEMPLATES = Path(__file__).parent / "templates"
_FONT_FILES = (".ttf", ".otf", ".ttc", ".otc")
_FONT_BYTES = 200 * 1024**2
_NO_GLYPH = re.compile(r'the text `"(.+?)"` could not be displayed')
_MOST_NAMED = 5


def typeset(
    data: dict[str, Any], kind: FileKind, *, fonts: Sequence[str] = (), dpi: int = 150
) -> list[bytes]:
    """One PDF, or a picture for each page. `fonts` are files, folders or installed families."""
    require_printable(data)
    with TemporaryDirectory() as folder:
        book, families = _font_book(fonts, Path(folder))
        compiler = typst.Compiler(
            _TEMPLATES / "main.typ",
            font_paths=book,
            sys_inputs={"data": json.dumps(_printable({**data, "fonts": families}))},
        )
        try:
            # Only PDF/A refuses to print a box for a character, so pictures are made after one.
            pages = compiler.compile(
                format="pdf", pdf_standards="a-2b", timestamp=0, pdf_tags=False
            )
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


def _font_book(fonts: Sequence[str], scratch: Path) -> tuple[typst.Fonts, list[str]]:
    """The machine's fonts are left out unless asked for, so a card is the same everywhere."""
    folders: list[Path] = []
    families: list[str] = []
    for i, font in enumerate(fonts):
        # typst reads whole folders, so each font gets one of its own.
        folder = scratch / str(i)
        folder.mkdir()
        files, family = _font_files(font)
        for j, file in enumerate(files):
            (folder / f"{j:04}.otf").write_bytes(read_bytes(file, _FONT_BYTES))
        found = typst.Fonts(False, False, [folder]).families()
        if not found and not family:
            hint = "Give a .ttf, .otf or .ttc file, a folder of them, or an installed font's name."
            raise refusal("not-a-font", f"There is no font in {font}.", hint)
        folders.append(folder)
        families += [family] if family else found
    return typst.Fonts(False, True, folders), families


def _font_files(font: str) -> tuple[list[Path], str | None]:
    """The files meant, and the family if it was asked for by name."""
    if os.path.isdir(font):  # noqa: PTH112
        return sorted(p for p in Path(font).iterdir() if p.suffix.lower() in _FONT_FILES), None
    if os.path.exists(font) or font.lower().endswith(_FONT_FILES):  # noqa: PTH110
        return [Path(font)], None
    installed = typst.Fonts().fonts()
    faces = [face for face in installed if face.family.lower() == font.strip().lower()]
    if not faces:
        hint = "Give the name of an installed font, or a .ttf, .otf or .ttc file."
        if meant := closest(font.title(), {face.family for face in installed}):
            hint = f"Did you mean {meant}? {hint}"
        raise refusal("unknown-font", f"No font called {font} is installed.", hint)
    return sorted({Path(face.path) for face in faces if face.path}), faces[0].family


def _refusal(error: typst.TypstError) -> GolfError:
    found = dict.fromkeys(map(_unescaped, _NO_GLYPH.findall(error.diagnostic)))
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


def _unescaped(text: str) -> str:
    return re.sub(r"\\u\{(\w+)\}", lambda found: chr(int(found[1], 16)), text)


def _named(text: str) -> str:
    return f"{text} ({' '.join(f'U+{ord(character):04X}' for character in text)})"
