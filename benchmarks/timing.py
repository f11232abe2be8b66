"""What the benchmarks share: timing a call or a process, and printing a ratio beside its target."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
GOLFC = (sys.executable, "-m", "golfc")
# What any program with golfc's required libraries pays before it does anything.
FLOOR = (sys.executable, "-c", "import click, lark; from pydantic import BaseModel")

# A child's peak memory starts at its parent's size, so a small process stands between the two.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
child = os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ)
_, status, usage = os.wait4(child, 0)
seconds = time.perf_counter() - start
open(sys.argv[1], "w").write(f"{seconds} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss}")
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run_process(command: Sequence[object], *, processor: bool = False, check: bool = True) -> Run:
    """The wall or processor time, peak memory and output of a process."""
    with tempfile.TemporaryDirectory() as folder:
        figures = Path(folder, "figures")
        launcher = [sys.executable, "-S", "-c", _LAUNCHER, figures, *map(str, command)]
        done = subprocess.run(launcher, stdout=subprocess.PIPE, text=True, check=check)
        wall, busy, peak = map(float, figures.read_text().split())
    seconds = busy if processor else wall
    return Run(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), done.stdout)


def best_processes(
    commands: Sequence[Sequence[object]], times: int, *, processor: bool = False
) -> list[Run]:
    """Each command's quickest run. They take turns, so that a busy spell slows them alike."""
    # pip does this on installing, as it has for the peers, but a checkout may not have had it.
    compileall.compile_dir(ROOT / "src", quiet=1)
    rounds = [[run_process(each, processor=processor) for each in commands] for _ in range(times)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def best_calls(calls: Sequence[Callable[[], object]], times: int) -> list[float]:
    """Each call's quickest time in seconds, taking turns in the same way."""
    rounds = [[_seconds(call) for call in calls] for _ in range(times)]
    return [min(seconds) for seconds in zip(*rounds, strict=True)]


def _seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def report(
    work: str,
    ratio: float,
    detail: str,
    *,
    at_least: float | None = None,
    at_most: float | None = None,
) -> None:
    """Prints a ratio, its target and whether that is met. `detail` gives the raw figures."""
    if at_least is not None:
        target, met = f"at least {at_least:g}x", ratio >= at_least
    else:
        assert at_most is not None
        target, met = f"at most {at_most:g}x", ratio <= at_most
    print(f"{work}: {ratio:.2f}x ({target}: {'met' if met else 'MISSED'}); {detail}", flush=True)


def report_machine() -> None:
    python = sys.version.split()[0]
    print(f"Python {python}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}", flush=True)
