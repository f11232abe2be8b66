"""The disk: reads files within a limit, and writes them whole or not at all."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from golfc import limits
from golfc.diagnostics import Source, refusal
from golfc.files import STANDARD_INPUT, Files, decode, not_found, within_limit


class Disk(Files):
    def read_bytes(self, path: str, most: int = limits.FILE_BYTES) -> bytes:
        with _reading(path):
            _require_regular(Path(path))
            with Path(path).open("rb") as file:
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
        return Path(os.path.relpath(path, folder)).as_posix()

    def identity(self, path: str) -> str:
        return os.path.normcase(self.resolve(path))


DISK = Disk()


def read_bytes(path: str | Path, most: int = limits.FILE_BYTES) -> bytes:
    """The bytes of a regular file, or of standard input for `-`."""
    if path != "-":
        return DISK.read_bytes(str(path), most)
    with _reading(STANDARD_INPUT):
        data = sys.stdin.buffer.read(most + 1) if sys.stdin else b""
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


def write_whole(path: str | Path, content: str | bytes, *, overwrite: bool = True) -> None:
    """Leaves either all of `content` at `path`, or what was there before."""
    data = content.encode() if isinstance(content, str) else content
    if not overwrite:
        require_absent(path)
    try:
        if Path(path).exists() and not Path(path).is_file():
            # A device or a pipe must be written to, not renamed over.
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except (OSError, ValueError) as error:
        message = f"{path} cannot be written: {_reason(error)}."
        hint = "Choose a file in a folder that exists, has room and that you may write to."
        raise refusal("cannot-write", message, hint, str(path)) from None


def write_pages(output: Path, pages: Sequence[bytes]) -> list[Path]:
    """The first goes to `output`, and any more beside it: `card.png`, `card-2.png`."""
    paths = [output, *(output.with_stem(f"{output.stem}-{n + 1}") for n in range(1, len(pages)))]
    for path, page in zip(paths, pages, strict=True):
        write_whole(path, page)
    return paths


def require_absent(path: str | Path) -> None:
    if os.path.lexists(path):
        hint = "Choose another name, or add --force to write over it."
        raise refusal("file-exists", f"{path} already exists.", hint, str(path))


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".golfc-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            # Renaming would get round a file's being read-only.
            target.open("ab").close()
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _require_regular(path: Path) -> None:
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        kind = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
        message = f"{path} is {kind}, not a regular file."
        raise refusal("not-a-file", message, "Give the name of a file.", str(path))


def _reason(error: Exception) -> str:
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]
