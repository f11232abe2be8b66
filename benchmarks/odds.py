"""Boards played many times: `odds` for two balls that block, and `simulate` beside `analyze`.

Run `python benchmarks/odds.py`. The times are the processor's, for the whole process.
"""

import json
import tempfile
from pathlib import Path

from timing import FLOOR, GOLFC, ROOT, best_processes, report, report_machine

ROUNDS = 2_000
WIDE = Path(__file__).with_name("wide-48x33.golf")


def blocking(folder: Path) -> Path:
    """Hearthrug, on which nobody marks their ball."""
    text = (ROOT / "examples" / "hearthrug.golf").read_text("utf-8")
    path = folder / "blocking.golf"
    path.write_text(text.replace("rules mark-your-ball", ""), "utf-8")
    return path


def main() -> None:
    report_machine()
    with tempfile.TemporaryDirectory() as name:
        crowded = blocking(Path(name))
        commands = [
            FLOOR,
            (*GOLFC, "odds", crowded, "--rounds", ROUNDS, "--json"),
            (*GOLFC, "analyze", WIDE, "--json"),
            (*GOLFC, "simulate", WIDE, "--seed", 1, "--json"),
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
