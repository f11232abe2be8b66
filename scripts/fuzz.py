"""Runs the fuzzers of tests/fuzzers on fresh seeds, each for an equal share of the time.

    python scripts/fuzz.py --minutes 10
    python scripts/fuzz.py --only dice --seed 1234 --runs 1    # one sample again

Each course that passes `check` goes through four of the trials in tests/fuzzers/commands.py.
A fault is an exception, a step that takes 30 s, altered text, a file touched outside the studio's
folder, or two answers that disagree. Each is printed with its seed and its last steps, its files
are kept, and the exit status is 1. Mend the kind of fault, and give it a test of its own: a seed
makes another sample once its fuzzer has changed.
"""

import argparse
import os
import random
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
# As golfc's own `main` does.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from tests.fuzzers import courses, files, links, studio, twins
from tests.fuzzers.sample import Hung, Sample

FUZZERS = {
    fuzzer.__name__: fuzzer
    for fuzzer in (
        courses.text, courses.edits, courses.dice, courses.boards, courses.choices,
        courses.flights, courses.built_ins, courses.mistakes, courses.compiled,
        twins.solvers, twins.scans, twins.blocking,
        files.scorecards, files.maps, files.rounds,
        studio.designing, studio.playing, studio.language, studio.folder, links.links,
    )
}  # fmt: skip


def attempt(name: str, seed: int, keep: Path) -> tuple[str, int]:
    """What became of one sample, and how many commands or messages it went through."""
    with tempfile.TemporaryDirectory() as folder:
        sample = Sample(seed, Path(folder).resolve())
        try:
            return FUZZERS[name](sample), len(sample.steps)
        except (Exception, Hung):
            print(f"--only {name} --seed {seed} --runs 1")
            for step in sample.steps[-2:]:
                print(" ", *step)
            print(traceback.format_exc(limit=-5)[:3000], flush=True)
            shutil.rmtree(kept := keep / f"{name}-{seed}", ignore_errors=True)
            shutil.copytree(folder, kept, symlinks=True)
            return "FAULTS", len(sample.steps)


def processor_time() -> float:
    return sum(os.times()[:4])


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="\n".join(f"{name:<11} {fuzzer.__doc__}" for name, fuzzer in FUZZERS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--minutes", type=float, default=1, help="how long to go on")
    parser.add_argument("--runs", type=int, default=sys.maxsize, help="the most for each fuzzer")
    parser.add_argument("--seed", type=int, default=random.getrandbits(32), help="the first seed")
    parser.add_argument("--only", choices=FUZZERS, action="append", metavar="NAME", help="repeats")
    parser.add_argument("--keep", type=Path, default=Path("fuzz-faults"), help="a folder")
    options = parser.parse_args()

    waiting = list(options.only or FUZZERS)
    spent, steps = dict.fromkeys(waiting, 0.0), Counter[str]()
    outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    stop = time.monotonic() + 60 * options.minutes
    with suppress(KeyboardInterrupt):
        while waiting and time.monotonic() < stop:
            name, start = min(waiting, key=spent.__getitem__), processor_time()
            outcome, ran = attempt(name, options.seed + outcomes[name].total(), options.keep)
            outcomes[name][outcome] += 1
            steps[name] += ran
            spent[name] += processor_time() - start
            if outcomes[name].total() >= options.runs:
                waiting.remove(name)
    for name, counts in outcomes.items():
        told = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(counts.items()))
        work = f"{counts.total():>7,} samples {steps[name]:>7,} steps {spent[name]:>6.0f} s"
        print(f"{name:<11} {work}: {told}")
    print(f"From seed {options.seed}")
    return any("FAULTS" in counts for counts in outcomes.values())


if __name__ == "__main__":
    sys.exit(main())
