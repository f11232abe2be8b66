"""Generating nine holes, beside analysing the course that comes of it.

Run `python benchmarks/generate.py`.
"""

import tempfile
from pathlib import Path
from statistics import median

from timing import GOLFC, best_calls, best_processes, report, report_machine

import golfc
from golfc.design.generate import Request, generate

SEEDS = range(1, 11)


def whole_process(seed: int, path: Path) -> list[float]:
    making = (*GOLFC, "generate", "--holes", 9, "--par", 36, "--seed", seed, "-o", path, "--force")
    return [run.seconds for run in best_processes([making, (*GOLFC, "analyze", path)], 2)]


def in_process(seed: int, path: Path) -> list[float]:
    request = Request(seed, holes=9, par=36)
    path.write_text(generate(request).text, encoding="utf-8")
    return best_calls([lambda: generate(request), lambda: golfc.analyze(golfc.load(path))], 2)


def main() -> None:
    report_machine()
    with tempfile.TemporaryDirectory() as folder:
        for label, timed in (("whole process", whole_process), ("in process", in_process)):
            times = [timed(seed, Path(folder, "nine.golf")) for seed in SEEDS]
            ratios = [making / analysing for making, analysing in times]
            making, analysing = times[ratios.index(max(ratios))]
            detail = f"{making:.2f} s against {analysing:.2f} s; median {median(ratios):.1f}x"
            work = f"generate over analyze, {label}, worst of {len(SEEDS)} seeds"
            report(work, max(ratios), detail, at_most=20)


if __name__ == "__main__":
    main()
