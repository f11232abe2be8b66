"""Runs golfc in a process of its own, with caps on its memory and its processor time.

The processes are forked from one that has done the imports, which would otherwise be most of
what these tests cost. The caps are guards, several times what any test here needs.
"""

import multiprocessing
import os
import signal
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

resource = pytest.importorskip("resource", reason="needs POSIX limits")

MEMORY = 2 * 1024**3
SECONDS = 40
# For a process that waits, and so uses no processor time.
PATIENCE = 600

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload(["tests.limits.preload"])


@dataclass
class Done:
    status: int
    stdout: str
    stderr: str

    @property
    def output(self):
        return self.stdout + self.stderr


def capped(*args, encoding="utf-8", read_as=None, before=None):
    """Runs in the current folder. `before` is called in the new process, to spoil things."""
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, "stdout"), Path(folder, "stderr")]
        job = ([str(arg) for arg in args], streams, encoding, before)
        (process := _forks.Process(target=_run, args=job)).start()
        process.join(PATIENCE)
        process.kill()
        done = Done(
            process.exitcode, *(stream.read_text(read_as or encoding) for stream in streams)
        )
    assert done.status is not None and done.status >= 0, f"{args} hung or was killed: {done.status}"
    for sign in ("Traceback", "Exception ignored", "out-of-memory"):
        assert sign not in done.stderr, done.stderr[-2000:]
    return done


def works(*args, **options):
    done = capped(*args, **options)
    assert done.status == 0, f"{args}: {done.output[:2000]}"
    return done.stdout


def refusal(*args, **options):
    done = capped(*args, **options)
    assert done.status == 1, f"{args}: {done.output[:2000]}"
    return " ".join(done.output.split())


def _run(args, streams, encoding, before):
    from golfc.__main__ import main

    for descriptor, stream in enumerate(streams, 1):
        os.dup2(os.open(stream, os.O_WRONLY | os.O_CREAT), descriptor)
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if before:
        before()
    sys.stdout, sys.stderr = (os.fdopen(n, "w", encoding=encoding, closefd=False) for n in (1, 2))
    sys.argv = ["golfc", *args]
    try:
        main()
    finally:
        # As the interpreter does on its way out.
        sys.stdout.flush()
