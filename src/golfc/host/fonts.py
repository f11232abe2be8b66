"""Fonts: finds those that a user names, and sets them out for typst."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from golfc.diagnostics import refusal
from golfc.english import closest
from golfc.host.disk import read_bytes

_FONT_FILES = (".ttf", ".otf", ".ttc", ".otc")
_FONT_BYTES = 200 * 1024**2


@contextmanager
def open_fonts(names: Sequence[str]) -> Iterator[list[tuple[str, list[str]]]]:
    """A folder and its families, for each file, folder or installed family that is named."""
    with TemporaryDirectory() as scratch:
        # typst reads whole folders, so each font gets one of its own.
        yield [_copied(name, Path(scratch, str(i))) for i, name in enumerate(names)]


def _copied(font: str, folder: Path) -> tuple[str, list[str]]:
    folder.mkdir()
    files, family = _font_files(font)
    for i, file in enumerate(files):
        (folder / f"{i:04}.otf").write_bytes(read_bytes(file, _FONT_BYTES))
    families = [family] if family else typst.Fonts(False, False, [folder]).families()
    if not families:
        hint = "Give a .ttf, .otf or .ttc file, a folder of them, or an installed font's name."
        raise refusal("not-a-font", f"There is no font in {font}.", hint)
    return str(folder), families


def _font_files(font: str) -> tuple[list[Path], str | None]:
    """The files meant, and the family if it was asked for by name."""
    if os.path.isdir(font):  # noqa: PTH112
        found = (path for path in Path(font).rglob("*") if path.suffix.lower() in _FONT_FILES)
        return sorted(path for path in found if path.is_file()), None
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
