"""Runs a command from the project's own environment, first making that if it must.

    python3 scripts/run.py golfc analyze old-course
    python3 scripts/run.py pytest

It needs nothing but Python. The environment is the folder .venv, and deleting it starts afresh.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".venv"
PROGRAMS = HOME / ("Scripts" if os.name == "nt" else "bin")
# The optional dependencies that each command needs.
EXTRAS = {
    "golfc": "",
    "pytest": "test",
    "ruff": "lint",
    "mypy": "lint",
    "lint-imports": "lint",
    "python": "",
}


def install(extra: str) -> None:
    """Installs golfc, unless that was done from this very pyproject.toml in this very folder."""
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = HOME / f"installed-{extra or 'golfc'}"
    if stamp.exists() and stamp.read_text() == recipe:
        return
    print(f"Setting up {HOME}. This happens once, and takes a minute.", file=sys.stderr)
    wanted = f".[{extra}]" if extra else "."
    pip = [str(PROGRAMS / "python"), "-m", "pip", "--disable-pip-version-check", "--quiet"]
    steps = [
        [sys.executable, "-m", "venv", str(HOME)],
        [*pip, "install", "-e", wanted],
        # As pip does for an ordinary install. It makes every command start faster.
        [sys.executable, "-m", "compileall", "-q", "src"],
    ]
    for step in steps:
        if subprocess.run(step, cwd=ROOT, stdout=sys.stderr).returncode:
            sys.exit("Setting up failed; the messages above say why. It needs the network once.")
    stamp.write_text(recipe)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"golfc needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    if not arguments or arguments[0] not in EXTRAS:
        sys.exit(f"Give one of {', '.join(EXTRAS)}, and its arguments.\n\n{__doc__}")
    install(EXTRAS[arguments[0]])
    command = [str(PROGRAMS / arguments[0]), *arguments[1:]]
    if os.name != "nt":
        os.execv(command[0], command)
    try:
        return subprocess.call(command)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
