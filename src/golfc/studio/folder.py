"""The folder: the only part of the disk that the studio reaches, and only its .golf files."""

import os
from contextlib import suppress
from pathlib import Path

from golfc import limits
from golfc.diagnostics import GolfError, refusal
from golfc.files import as_saved, decode, with_line_feeds, within_limit
from golfc.host.disk import DISK, forget_inputs, write_whole

# A folder such as a home folder is searched only so far.
_MOST_FOLDERS, _MOST_LISTED = 500, 500


class Folder:
    """Paths run from the folder, with `/` between their parts."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def courses(self) -> list[str]:
        found: list[str] = []
        folders = [self.root]
        for folder in folders:
            for name in sorted(DISK.listing(str(folder)) or ()):
                path = folder / name
                if name.startswith("."):
                    continue
                if os.path.isdir(path):  # noqa: PTH112
                    folders += [] if path.is_symlink() or len(folders) >= _MOST_FOLDERS else [path]
                elif name.lower().endswith(".golf") and self._holds(path):
                    found.append(path.relative_to(self.root).as_posix())
        return found[:_MOST_LISTED]

    def read(self, path: str) -> str | None:
        """None if there is no such file."""
        saved = self._saved(path)
        return None if saved is None else decode(saved, path)

    def write(self, path: str, text: str, was: str | None) -> bool:
        """Whether it did. It does not if the file no longer holds what it `was`."""
        file, saved = self._file(path), self._saved(path)
        if (None if saved is None else decode(saved, path)) != was:
            return False
        text = text.encode(errors="replace").decode()
        data = within_limit(as_saved(text, saved or b""), limits.FILE_BYTES, path)
        if decode(data, path) != with_line_feeds(text):
            message = f"{path} was not saved, since it has a character that is not text."
            raise refusal("not-text", message, "Undo the last change.", path)
        with suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
        try:
            write_whole(file, data, overwrite=saved is not None, was=saved)
        except GolfError as error:
            if error.diagnostics[0].code not in ("file-changed", "file-exists"):
                raise
            return False
        return True

    def _saved(self, path: str) -> bytes | None:
        file = self._file(path)
        try:
            return DISK.read_bytes(str(file)) if os.path.lexists(file) else None
        finally:
            # A command never writes over what it has read, but that is the studio's job.
            forget_inputs()

    def _file(self, path: str) -> Path:
        # Without its `..`, or the system could go by folders that the check does not.
        file = Path(os.path.normpath(self.root / path))
        if not self._holds(file):
            message = f"The studio opens only the .golf files in its own folder, and not {path}."
            hint = "Start the studio in a folder that holds the course and its libraries."
            raise refusal("outside-folder", message, hint)
        return file

    def _holds(self, path: Path) -> bool:
        """Links are followed first. A colon could name another stream of a file on Windows."""
        try:
            real = Path(os.path.realpath(path))
        except (OSError, ValueError):
            return False
        is_golf = real.suffix.lower() == ".golf" and not (os.name == "nt" and ":" in real.name)
        is_plain = "\0" not in str(path) and ".." not in real.parts
        return is_golf and is_plain and real.is_relative_to(self.root)
