"""Notices when any file that a course was made from is no longer what it was."""

import time

from golfc import limits
from golfc.diagnostics import GolfError, Source
from golfc.host.disk import DISK, Disk

_PAUSE = 0.2
_SETTLE = 0.05


class Watch(Disk):
    """Remembers what was read through it, and compares that with what is there now.

    Going by content, not by time stamps or events, sees every kind of saving on every kind of
    disk: in place, by renaming, through a link, or while the course was still being worked out.
    """

    def __init__(self) -> None:
        # Each file's text, or why it could not be read.
        self._seen: dict[str, Source | str] = {}

    def read(self, path: str, most: int = limits.FILE_BYTES) -> Source:
        try:
            self._seen[path] = source = super().read(path, most)
        except GolfError as error:
            self._seen[path] = str(error)
            raise
        return source

    def wait(self) -> None:
        """Returns once something has changed and then held still, so no save is read half done."""
        while (found := self._look()) == self._seen:
            time.sleep(_PAUSE)
        while True:
            time.sleep(_SETTLE)
            before, found = found, self._look()
            if found == before:
                return

    def _look(self) -> dict[str, Source | str]:
        return {path: _content(path) for path in self._seen}


def _content(path: str) -> Source | str:
    try:
        return DISK.read(path)
    except GolfError as error:
        return str(error)
