"""Boards: golfc beside the Storm model checker, and how its time and memory grow with the board.

Run `python benchmarks/boards.py`. It needs stormpy, from the `bench` extra.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from storm_model import write_model
from timing import FLOOR, GOLFC, ROOT, best_calls, best_processes, report, report_machine

from golfc.analysis.survey import Survey
from golfc.compiler import compile_source
from golfc.host.disk import DISK, read_source
from golfc.model import Course
from golfc.rules.geometry import green_squares

SHARES = {"T": 8, "s": 4, "~": 4, ",": 24, ".": 60}
STORM = (sys.executable, Path(__file__).with_name("storm_solve.py"))


def random_hole(folder: Path, width: int, height: int) -> Path:
    """A tee near one corner, and a green of 5 by 5 near the other."""
    luck = random.Random(1)
    rows = [luck.choices(list(SHARES), list(SHARES.values()), k=width) for _ in range(height)]
    for row in rows[-8:-3]:
        row[-8:-3] = "ggggg"
    rows[2][2], rows[-6][-6] = "1", "A"
    text = "\n".join(map("".join, rows))
    path = folder / f"{width}x{height}.golf"
    path.write_text(
        f'course "Random" {{\ngame living-room-golf\nboard {{\nmap """\n{text}\n"""\n'
        'tee one = "1"\ngreen one = "A"\n}\nhole 1 { tee one; green one }\n}\n'
    )
    return path


def compiled(path: Path) -> Course:
    course = compile_source(read_source(path), DISK).course
    assert course is not None
    return course


def best_play_mean(course: Course) -> float:
    # Nothing is kept from one run to the next.
    green_squares.cache_clear()
    return Survey(course).hole(1).mean


def analyze(path: Path) -> tuple[object, ...]:
    return (*GOLFC, "analyze", path, "--json")


def small_board() -> None:
    command = (*GOLFC, "analyze", ROOT / "tests" / "cases" / "good" / "parkland.golf")
    floor, ours = best_processes([FLOOR, command], 10)
    detail = f"{ours.seconds:.3f} s against {floor.seconds:.3f} s"
    report("analyze parkland.golf, over the floor", ours.seconds / floor.seconds, detail, at_most=5)


def beside_storm(folder: Path) -> None:
    path, model = random_hole(folder, 200, 150), folder / "model.npz"
    course = compiled(path)
    write_model(Survey(course).hole(1), model)
    theirs, ours = best_processes([(*STORM, model), analyze(path)], 3)
    storm, mean = json.loads(theirs.output), json.loads(ours.output)["holes"][0]["mean"]
    # Storm's precision of 1e-9 is relative, and golfc's absolute.
    if abs(storm["mean"] - mean) > 1e-9 * (mean + 1) or mean != best_play_mean(course):
        sys.exit(f"The answers differ: Storm {storm['mean']!r}, golfc {mean!r}")
    print(f"200x150: Storm {storm['mean']:.10f} ({storm['states']:,} states), golfc {mean:.10f}")

    seconds = storm["build"] + storm["solve"]
    against = f"against Storm's {storm['build']:.2f} s to build and {storm['solve']:.2f} s to solve"
    detail = f"{ours.seconds:.2f} s {against}"
    report("200x150 analyze --json, as fast", seconds / ours.seconds, detail, at_least=10)
    detail = f"{ours.megabytes:.0f} MB against {theirs.megabytes:.0f} MB"
    report("200x150 memory, as small", theirs.megabytes / ours.megabytes, detail, at_least=5)
    (alone,) = best_calls([lambda: best_play_mean(course)], 5)
    report("200x150 mean alone, as fast", seconds / alone, f"{alone:.2f} s {against}", at_least=7)


def scaling(folder: Path) -> None:
    paths = [random_hole(folder, 128, 96), random_hole(folder, 400, 300)]
    small, large = best_processes([analyze(path) for path in paths], 3)
    work = "128x96 to 400x300"
    detail = f"{small.seconds:.2f} s to {large.seconds:.2f} s"
    report(f"{work}, whole process", large.seconds / small.seconds, detail, at_most=15)
    detail = f"{small.megabytes:.0f} MB to {large.megabytes:.0f} MB"
    report(f"{work}, memory", large.megabytes / small.megabytes, detail, at_most=10)
    courses = map(compiled, paths)
    less, more = best_calls([lambda course=course: best_play_mean(course) for course in courses], 3)
    report(f"{work}, mean alone", more / less, f"{less:.2f} s to {more:.2f} s", at_most=15)


def main() -> None:
    report_machine()
    small_board()
    with tempfile.TemporaryDirectory() as folder:
        beside_storm(Path(folder))
        scaling(Path(folder))


if __name__ == "__main__":
    main()
