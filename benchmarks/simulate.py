"""Solo rounds of the boxed game: golfc beside a plain Python loop with the rules written in."""

import random
from collections import Counter

from timing import best_calls, report, report_machine

from golfc.analysis.survey import Survey
from golfc.host.courses import open_course
from golfc.odds.simulation import Sample, expected_of, simulate

ROUNDS = 200_000
PUTTS = (1, 1, 2, 2, 2, 3)


def plain_hole(throw):
    """Throws only the dice that are read. Faces count from 0, in the order of the game's file."""
    red = throw(6)
    if red == 0:
        return 1 + PUTTS[throw(6)]
    if red == 5:
        return 4 + PUTTS[throw(6)]
    white = throw(6)
    if white == 0:
        return 2 + PUTTS[throw(6)]
    if white == 5:
        return 4 + PUTTS[throw(6)]
    blue = throw(6)
    if blue == 0:
        return 3
    if blue <= 3:
        return 3 + PUTTS[throw(6)]
    yellow = throw(6)
    if yellow == 0:
        return 4
    return (4 if yellow <= 3 else 5 if yellow == 4 else 6) + PUTTS[throw(6)]


def plain_loop(throw):
    counts = Counter(sum([plain_hole(throw) for _ in range(18)]) for _ in range(ROUNDS))
    return Sample(ROUNDS, 1, counts, [])


def main():
    course = open_course("boxed").course
    dice = random.Random(1)
    uniform = dice.random
    calls = {
        # A new survey each time, so that reading the rules into tables is timed too.
        "golfc": lambda: simulate(Survey(course), None, ROUNDS, 1),
        "randrange": lambda: plain_loop(dice.randrange),
        # The standard library's quickest die, which a plain loop would not usually have.
        "int(6 * random())": lambda: plain_loop(lambda faces: int(faces * uniform())),
    }
    exact = expected_of(Survey(course), None).mean
    for name, call in calls.items():
        found = call()
        if abs(found.mean - exact) > 4 * found.standard_error:
            raise SystemExit(f"{name} averages {found.mean}, and the exact figure is {exact}")
    report_machine()
    ours, *plain = best_calls(list(calls.values()), 2)
    for name, seconds in zip(list(calls)[1:], plain, strict=True):
        detail = f"{ROUNDS:,} rounds in {ours:.3f} s against {seconds:.2f} s"
        report(f"simulate against a loop with {name}", seconds / ours, detail, at_least=30)


if __name__ == "__main__":
    main()
