"""How long golfc takes to say that a course is too much work, and to read the largest file.

Run `python benchmarks/refusals.py`. The times are the processor's, for `check` as a whole process.
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import FLOOR, GOLFC, ROOT, best_processes, report, report_machine, run_process

from golfc import limits

sys.path.append(str(ROOT))
from tests.limits.courses import board, dice, each, field, lengths, tee_sets

MOST = 25
EVERY_HOLE = {"course": tee_sets(12), "holes": lengths(144, 12)}
WOODS = 'terrain wood = "T"; terrain sand = "s"; over wood { drop back }; onto wood { forbidden }'
AIM = "die w = -1, 0, 1; from any { aim; drift abs(w) turning w; move a; }; onto outside { replay }"


def balanced(depth: int, join: str, leaf: str) -> str:
    half = leaf if depth == 1 else balanced(depth - 1, join, leaf)
    return f"({half} {join} {half})"


def many_maps(holes: int, side: int, game: str) -> str:
    rows = "\n".join(field(side, side, "......Ts"))
    maps = each(holes, lambda i: f'hole {i + 1} {{ map """\n{rows}\n""" }}')
    return f'game g {{ terrain grass = "."; {WOODS}\n{game} }}\ncourse "T" {{ game g\n{maps} }}'


def many_greens(holes: int, side: int, game: str) -> str:
    """Each hole is solved by itself, because the lines read its number."""
    game = f"{WOODS}\n{game}\nfrom sand {{ add 0 * hole }}"
    return board(field(side, side, "......Ts"), game, holes=f"hole 1..{holes}")


def packed(line: str, words: int) -> str:
    """The line, which has so many words, as often as the limit allows."""
    return dice(f"{line}\n" * ((limits.WORDS - 100) // words) + "holed in 1")


REFUSED = {
    "three large dice read together": dice(
        "when b > c and e > b + c -> add 1\nholed in 1", game="die b, c = 1..300; die e = 1..1000"
    ),
    "two large dice on 1,728 holes": dice(
        "when b + yards > c * 2 -> add 1\nholed in 1", game="die b, c = 1..100", **EVERY_HOLE
    ),
    "a long sum on 1,728 holes": dice(
        f"holed in 1 + 0 * {balanced(11, '-', 'yards')}", **EVERY_HOLE
    ),
    "a thousand lines on 1,728 holes": dice(
        "when a + yards < 0 -> add 1\n" * 1_000 + "holed in 1", **EVERY_HOLE
    ),
    "a long game under 144 sets of rules": dice(
        f"holed in 1 + {balanced(13, '-', 'par')}",
        before=each(144, "rule h{} {{ }}".format),
        holes=each(144, lambda i: f"hole {i + 1} {{ par 4; rules h{i} }}"),
    ),
    "fractions too long": dice(
        "when b > 1 -> rethrow b\n" * 300 + "when b > 1 -> holed in 1\nholed in 2",
        game="die b = 1..100",
        holes="hole 1..144 { par 4 }",
    ),
    "too many digits": dice(
        "when a > 4 -> holed in 1\ntee in 1",
        course=f"pick up at 100\n{tee_sets(12)}",
        holes=lengths(144, 12),
    ),
    "dice with three wide counters": dice(
        "x counts as min(x + a, 60); may y counts as min(y + b, 60); z counts as min(z + c, 60)\n"
        "when x + y + z > 170 -> holed in 1\ntee in 1",
        game="die b, c = d6; counter x, y, z per hole = 0; pick up at 30",
    ),
    "yards counted one by one on 144 holes": dice(
        "left counts as abs(left - b - c); may rethrow a\nwhen left < a -> holed in 1\ntee in 1",
        game="die b, c = d20; counter left per hole = yards; pick up at 60",
        **EVERY_HOLE,
    ),
    "a hundred mulligans on 144 holes": dice(
        "throw b; may spend m, retake\nholed in b + yards - yards",
        game="die b = d20; counter m per round = 100",
        holes=lengths(144, 1),
    ),
    "too many moves on one board": board(
        field(500, 500), "die a = 1..400; from any { move a or 1 }"
    ),
    "144 holes on a large board": many_greens(144, 300, "die a = d6; from any { move a or 1 }"),
    "144 holes on a board of a fair size": many_greens(
        144, 130, "die a = d20; from any { move a or 1 }"
    ),
    "aim on a large board": board(field(500, 500), f"die a = d6; {AIM}"),
    "aim on 144 maps": many_maps(144, 60, f"die a = d6; {AIM}"),
    "mulligans on 144 maps": many_maps(
        144,
        30,
        "die a = d6; counter m per round = 30\n"
        "from any { throw a; may spend m, retake; move a or 1 }",
    ),
    "a counter with no end that feeds drift": board(
        field(30, 30),
        "die a = d6; counter n per hole = 0\n"
        "from any { aim; when a is 6 -> n counts as n + 1; drift n towards north; move a }\n"
        "onto outside { replay }",
    ),
}
READ = {
    "2 MB of short lines": dice("add 0\n" * (limits.FILE_BYTES // 6 - 50)),
    "the most words, in short lines": packed("add 0", 3),
    "the most words, in conditions": packed("when a > 3 -> add 0", 8),
    "the most words, in sums": packed("add 0" + " * a" * 40, 83),
}


def main() -> None:
    report_machine()
    (floor,) = best_processes([FLOOR], 10, processor=True)
    with tempfile.TemporaryDirectory() as folder:
        for name, text in (REFUSED | READ).items():
            if not all(word in name for word in sys.argv[1:]):
                continue
            (path := Path(folder, "course.golf")).write_text(text)
            run = run_process((*GOLFC, "check", path, "--json"), processor=True, check=False)
            errors = [d for d in json.loads(run.output)["diagnostics"] if d["severity"] == "error"]
            detail = f"{run.seconds:.2f} s, {errors[0]['code'] if errors else 'accepted'}"
            report(name, run.seconds / floor.seconds, detail, at_most=MOST)


if __name__ == "__main__":
    main()
