"""Saved rounds on disk. A save never writes over anything but its own last save."""

import os
from pathlib import Path

from golfc.diagnostics import GolfError, Source, refusal
from golfc.host.courses import read_course
from golfc.host.disk import read_bytes, read_saved, read_source, write_whole
from golfc.host.shell import shell_word
from golfc.play.group import Group
from golfc.play.record import ROUND_BYTES, is_saved_round, read_round
from golfc.play.saved import RoundWriter


class SaveFile:
    """`content` is what the file is known to hold, or None if it is yet to be made."""

    def __init__(self, path: str, group: Group, content: bytes | None = None) -> None:
        self.path, self.group, self._content = path, group, content
        self._writer = RoundWriter(group)

    @classmethod
    def create(cls, path: str, group: Group) -> "SaveFile":
        if os.path.lexists(path):
            hint = "Choose another name."
            if holds_round(path):
                hint = f"Go on with the round in it by `golfc play --resume {shell_word(path)}`, "
                hint += "or choose another name."
            raise refusal("file-exists", f"{path} already exists.", hint, path)
        file = cls(path, group)
        file.save()
        return file

    @classmethod
    def open(cls, path: str) -> "SaveFile":
        source, content = read_saved(path, ROUND_BYTES)
        return cls(path, read_round(source), content)

    def save(self) -> None:
        if os.path.lexists(self.path) and read_bytes(self.path, ROUND_BYTES) != self._content:
            message = f"{self.path} has been changed by something else, so it was not written over."
            hint = "Is the same round open in another window? Save this one under another name."
            raise refusal("round-changed", message, hint, self.path)
        content = self._writer.text().encode()
        write_whole(self.path, content, was=self._content if os.path.lexists(self.path) else None)
        self._content = content


def open_round(path: str | Path) -> Group:
    return read_round(read_source(path, ROUND_BYTES))


def holds_round(path: str | Path) -> bool:
    try:
        return is_saved_round(read_source(path, ROUND_BYTES))
    except GolfError:
        return False


def read_course_or_round(argument: str) -> Source:
    """A saved round may be larger than a course."""
    try:
        return read_course(argument)
    except GolfError as error:
        if error.diagnostics[0].code == "file-too-large" and argument != "-":
            source = read_source(argument, ROUND_BYTES)
            if is_saved_round(source):
                return source
        raise
