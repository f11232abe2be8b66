"""Parts: fetches what parts.toml pins, with pip and npm, and keeps each file under its hash."""

import shutil
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from golfc.diagnostics import refusal
from golfc.host.disk import write_whole
from golfc.host.parser_cache import cache_folder

HOME = Path(__file__).parent
PINS: dict[str, Any] = tomllib.loads((HOME / "parts.toml").read_text(encoding="utf-8"))
_LAST_WORDS = 400


def fetched() -> dict[str, bytes]:
    """Each pinned package's file, by its name. The network is needed only the first time."""
    wheels = {name: pin for part in PINS["parts"].values() for name, pin in part["wheels"].items()}
    pins = {**wheels, **PINS["runtime"]}
    found = {name: _kept(digest) for name, (_, digest) in pins.items()}
    with TemporaryDirectory() as scratch:
        if wanted := [f"{name}=={wheels[name][0]}" for name in wheels if not found[name]]:
            pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
            pip += ["--python-version", PINS["python"], "--platform", PINS["platform"]]
            run([*pip, *wanted], scratch, "pip could not fetch the site's Python packages")
        if not found["pyodide"]:
            npm = [program("npm"), "pack", "--ignore-scripts", f"pyodide@{pins['pyodide'][0]}"]
            run(npm, scratch, "npm could not fetch Pyodide")
        new = {_digest(data): data for data in map(Path.read_bytes, Path(scratch).iterdir())}
    for name, (version, digest) in pins.items():
        if digest in new:
            _keep(digest, new[digest])
        elif not found[name]:
            message = f"The file fetched for {name} {version} is not the one that golfc pins."
            hint = "Try again. If it goes on, check which registry pip and npm are set to use."
            raise refusal("wrong-hash", message, hint)
    return {name: found[name] or new[digest] for name, (_, digest) in pins.items()}


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        message = f"Building a site takes {name}, which is not installed."
        raise refusal("no-node", message, "Install Node.js 20 or later, which comes with npm.")
    return path


def run(command: Sequence[str], folder: str | Path, failure: str) -> None:
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, errors="replace", check=False
    )
    if done.returncode:
        said = " ".join(done.stderr.split())[-_LAST_WORDS:]
        hint = "The first build needs the network, pip, and Node.js 20 or later."
        raise refusal("cannot-build", f"{failure}: {said}", hint)


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _kept(digest: str) -> bytes:
    """Empty if it is not there, or has been damaged."""
    try:
        data = (cache_folder() / "site" / digest).read_bytes()
    except OSError:
        return b""
    return data if _digest(data) == digest else b""


def _keep(digest: str, data: bytes) -> None:
    folder = cache_folder() / "site"
    try:
        cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(exist_ok=True)
    except OSError:
        return
    write_whole(folder / digest, data)
