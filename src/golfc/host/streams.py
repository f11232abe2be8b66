"""The standard streams: makes them ready, and knows when their reader has gone."""

import contextlib
import errno
import os
import sys
from typing import TextIO

from golfc import host

# The console mode in which Windows acts on colour codes, and does not print them.
_VIRTUAL_TERMINAL = 0x0004


def prepare() -> None:
    for name in ("stdin", "stdout", "stderr"):
        # One that was closed before the program started is None.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115, PTH123
    for stream in (sys.stdout, sys.stderr):
        if host.WINDOWS and stream.isatty() and not _turn_on_colour(stream):
            os.environ["TERM"] = "dumb"


def _turn_on_colour(stream: TextIO) -> bool:
    """False for a console that is too old for it."""
    import ctypes
    import msvcrt

    kernel = ctypes.windll.kernel32  # type: ignore[attr-defined, unused-ignore]
    handle = msvcrt.get_osfhandle(stream.fileno())  # type: ignore[attr-defined, unused-ignore]
    console, mode = ctypes.c_void_p(handle), ctypes.c_ulong()
    # NUL says that it is a terminal too, and has no mode.
    if not kernel.GetConsoleMode(console, ctypes.pointer(mode)):
        return True
    return bool(kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL))


def is_closed_pipe(error: OSError) -> bool:
    """For an error in writing to a stream. Windows calls it an invalid argument."""
    return isinstance(error, BrokenPipeError) or (host.WINDOWS and error.errno == errno.EINVAL)


def abandon(*streams: TextIO) -> None:
    """Keeps Python from failing again as it flushes them on the way out."""
    for stream in streams:
        with contextlib.suppress(OSError, ValueError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
