"""The parser cache: keeps the built parser between runs, in the user's own cache folder."""

import contextlib
import os
import sys
from pathlib import Path

from golfc.diagnostics import GolfError
from golfc.host.disk import write_whole
from golfc.syntax import cache


def install() -> None:
    cache.recall, cache.keep = _recall, _keep


def _recall(key: str) -> bytes | None:
    """What was kept under this key, if it is there and whole."""
    try:
        path = _path(key)
        # It will be unpickled, so a file that somebody else put there is not to be trusted.
        if not path.is_file() or (hasattr(os, "getuid") and path.stat().st_uid != os.getuid()):
            return None
        kept = path.read_bytes()
    except (OSError, RuntimeError):
        return None
    return kept[32:] if _digest(kept[32:]) == kept[:32] else None


def _keep(key: str, data: bytes) -> None:
    with contextlib.suppress(OSError, RuntimeError, GolfError):
        path = _path(key)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, _digest(data) + data)


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or ""
    if not Path(base).is_absolute():
        base = str(Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache"))
    return Path(base, "golfc")


def _path(key: str) -> Path:
    digest = _digest(f"{key}{sys.version_info[:2]}".encode()).hex()
    return cache_folder() / f"parser-{digest[:16]}"


def _digest(data: bytes) -> bytes:
    # Imported here, since every command installs the cache and some never parse.
    from hashlib import sha256

    return sha256(data).digest()
