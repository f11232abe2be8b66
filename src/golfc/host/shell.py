"""The shell: how a name is quoted for it, and the expanding that Windows leaves to programs."""

import glob
import os
import re
import shlex

from golfc import host


def shell_word(name: str) -> str:
    """The name as it must be typed in a command."""
    if not host.WINDOWS:
        return shlex.quote(name)
    # Double quotes are the only kind that both cmd.exe and PowerShell take off.
    return name if re.fullmatch(r"[\w.:/\\-]+", name) else f'"{name}"'


def expanded(word: str, *, is_pattern: bool) -> list[str]:
    """Only `~`, `*` and `?` count: brackets and dollars are common in names and titles."""
    if not host.WINDOWS or os.path.lexists(word):
        return [word]
    if word.startswith(("~/", "~\\")):
        word = os.path.expanduser(word)  # noqa: PTH111
    if not (is_pattern and re.search(r"[*?]", word)):
        return [word]
    return sorted(glob.glob(word.replace("[", "[[]"), recursive=True)) or [word]  # noqa: PTH207
