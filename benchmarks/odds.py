"""Boards played many times: `odds` for two balls that block, and `simulate` beside `analyze`.

Run `python benchmarks/odds.py`. The times are the processor's, for the whole process.
"""

import json
import random
import tempfile
from pathlib import Path

from boards import SHARES
from timing import FLOOR, GOLFC, ROOT, best_processes, report, report_machine

ROUNDS = 2_000


def blocking(folder: Path) -> Path:
    """Hearthrug, on which nobody marks their ball."""
    text = (ROOT / "examples" / "hearthrug.golf").read_text("utf-8")
    path = folder / "blocking.golf"
    path.write_text(text.replace("rules mark-your-ball", ""), "utf-8")
    return path


def wide(folder: Path) -> Path:
    """Nine holes side by side, each across a random board of 48 by 33."""
    luck = random.Random(1)
    rows = [luck.choices(list(SHARES), list(SHARES.values()), k=48) for _ in range(33)]
    for hole, cup in enumerate("ABCDEFGHI", 1):
        row = rows[3 * hole - 1 + hole // 7]
        row[1], row[-4:-1] = str(hole), f"g{cup}g"
    holes = "\n".join(f"hole {n} {{ tee {n}; green {c} }}" for n, c in enumerate("ABCDEFGHI", 1))
    text = "\n".join(map("".join, rows))
    path = folder / "wide.golf"
    board = f'board {{\nmap """\n{text}\n"""\n}}'
    path.write_text(f'course "Wide" {{\ngame living-room-golf\n{board}\n{holes}\n}}\n')
    return path


def main() -> None:
    report_machine()
    with tempfile.TemporaryDirectory() as name:
        crowded, large = blocking(Path(name)), wide(Path(name))
        commands = [
            FLOOR,
            (*GOLFC, "odds", crowded, "--rounds", ROUNDS, "--json"),
            (*GOLFC, "analyze", large, "--json"),
            (*GOLFC, "simulate", large, "--seed", 1, "--json"),
        ]
        floor, odds, analyze, simulate = best_processes(commands, 2, processor=True)
    if json.loads(odds.output).get("rounds") != ROUNDS:
        raise SystemExit("The balls did not block each other")
    played, exact = json.loads(simulate.output), json.loads(analyze.output)["round"]["mean"]
    if abs(played["mean"] - exact) > 4 * played["standard_error"]:
        raise SystemExit(f"The rounds average {played['mean']}, and the exact figure is {exact}")
    for work, run, peer, most in (
        (f"odds, {ROUNDS:,} rounds of two balls that block, over the floor", odds, floor, 25),
        (f"simulate, {played['rounds']:,} rounds of 48x33, over analyze", simulate, analyze, 3),
    ):
        detail = f"{run.seconds:.2f} s against {peer.seconds:.2f} s, in {run.megabytes:.0f} MB"
        report(work, run.seconds / peer.seconds, detail, at_most=most)


if __name__ == "__main__":
    main()
