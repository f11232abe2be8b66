"""The disk: reads files within a limit, and writes them whole or not at all."""

import contextlib
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from golfc import host, limits
from golfc.diagnostics import Source, refusal
from golfc.files import STANDARD_INPUT, Files, decode, not_found, within_limit

T = TypeVar("T")

# Seconds between tries at a file that another program holds.
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
# Each file that this command has read, by its name. None of them is written over.
_inputs: dict[str, object] = {}


class Disk(Files):
    def read_bytes(self, path: str, most: int = limits.FILE_BYTES) -> bytes:
        with _reading(path):
            _require_regular(Path(path))
            note_input(path)
            with _patiently(lambda: Path(path).open("rb")) as file:
                return within_limit(file.read(most + 1), most, path)

    def listing(self, folder: str) -> list[str] | None:
        try:
            return [path.name for path in Path(folder).iterdir()]
        except (OSError, ValueError):
            return [] if os.path.isdir(folder) else None  # noqa: PTH112 (it never raises)

    def resolve(self, path: str) -> str:
        try:
            return os.path.realpath(path)
        except (OSError, ValueError):
            return path

    def relative(self, path: str, folder: str) -> str:
        try:
            way = os.path.relpath(path, folder)
        except ValueError:
            # There is no way from one Windows drive to another.
            way = os.path.abspath(path)  # noqa: PTH100
        return Path(way).as_posix()

    def identity(self, path: str) -> str:
        return os.path.normcase(self.resolve(path))


DISK = Disk()


def read_bytes(path: str | Path, most: int = limits.FILE_BYTES) -> bytes:
    """The bytes of a regular file, or of standard input for `-`."""
    if path != "-":
        return DISK.read_bytes(str(path), most)
    with _reading(STANDARD_INPUT):
        data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
    if data:
        note_input(STANDARD_INPUT)
    return within_limit(data, most, STANDARD_INPUT)


def read_source(path: str | Path, most: int = limits.FILE_BYTES) -> Source:
    return read_saved(path, most)[0]


def read_saved(path: str | Path, most: int = limits.FILE_BYTES) -> tuple[Source, bytes]:
    """The text, and the bytes that it was saved as."""
    name, saved = display_name(path), read_bytes(path, most)
    return Source(name, decode(saved, name)), saved


def display_name(path: str | Path) -> str:
    return STANDARD_INPUT if path == "-" else str(path)


@contextlib.contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise not_found(name) from None
    except (OSError, ValueError) as error:
        message = f"{name} cannot be read: {_reason(error)}."
        hint = "Check its name, and that you are allowed to open it."
        raise refusal("unreadable-file", message, hint, name) from None


def write_whole(
    path: str | Path, content: str | bytes, *, overwrite: bool = True, was: bytes | None = None
) -> None:
    """Leaves either all of `content` at `path`, or what was there before.

    A command whose job is to rewrite a file that it read gives what that file `was`.
    """
    data = content.encode() if isinstance(content, str) else content
    if was is None:
        require_no_input(path)
    if not overwrite:
        require_absent(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to, not renamed over.
            Path(path).write_bytes(data)
        else:
            _patiently(lambda: _replace(str(path), data, was))
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        message = f"{path} cannot be written: {_reason(error)}."
        hint = "Choose a file in a folder that exists, has room and that you may write to."
        if _may_be_held(error):
            hint = "Close any program that has it open, or choose a file that you may write to."
        raise refusal("cannot-write", message, hint, str(path)) from None


def require_absent(path: str | Path) -> None:
    if os.path.lexists(path):
        hint = "Choose another name, or add --force to write over it."
        raise refusal("file-exists", f"{path} already exists.", hint, str(path))


def require_no_input(path: str | Path) -> None:
    for name, read in _inputs.items():
        if read == _file_key(path):
            same = "" if name == str(path) else f"the same file as {name}, "
            message = f"{path} cannot be written: it is {same}an input of this command."
            raise refusal("cannot-write", message, "Choose another name.", str(path))


def note_input(path: str) -> None:
    if key := _file_key(path):
        _inputs[path] = key


def forget_inputs() -> None:
    _inputs.clear()


def _file_key(path: str | Path) -> object:
    """Equal for every name of one file, hard links too, and None if there is no such file."""
    try:
        found = os.stat(sys.stdin.fileno() if path == STANDARD_INPUT else path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(found.st_mode):
        return None
    # Some network drives give every file the number 0.
    return (found.st_dev, found.st_ino) if found.st_ino else DISK.identity(str(path))


def _replace(path: str, data: bytes, was: bytes | None) -> None:
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".golfc-{os.urandom(6).hex()}.tmp")
    try:
        _fill(draft, "xb", data)
        if target.exists():
            # Renaming would get round a file's being read-only.
            target.open("ab").close()
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        # Looked at last, to leave another program the least time to slip in.
        if was is not None and not (target.exists() and target.read_bytes() == was):
            message = f"{path} was changed while golfc worked on it, so it was left as it is."
            raise refusal("file-changed", message, "Run the command again.", path)
        if was is None or target.stat().st_nlink < 2:
            draft.replace(target)
            return
        # Renaming would part the file from its hard links.
        try:
            _fill(target, "r+b", data)
        except BaseException:
            _fill(target, "r+b", was)
            raise
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _fill(path: Path, mode: str, data: bytes) -> None:
    with path.open(mode) as file:
        file.write(data)
        file.truncate()
        os.fsync(file.fileno())


def _patiently(attempt: Callable[[], T]) -> T:
    for pause in _PAUSES:
        try:
            return attempt()
        except OSError as error:
            if not _may_be_held(error):
                raise
        time.sleep(pause)
    return attempt()


def _may_be_held(error: Exception) -> bool:
    """On Windows, a virus scanner or a sync program that has a file open shuts others out."""
    return host.WINDOWS and isinstance(error, PermissionError)


def _require_regular(path: Path) -> None:
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
        message = f"{path} is {kind}, not a regular file."
        raise refusal("not-a-file", message, "Give the name of a file.", str(path))


def _reason(error: Exception) -> str:
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]
