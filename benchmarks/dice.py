"""The exact round of 18 dice holes that all differ: golfc beside icepool, in one process.

Run `python benchmarks/dice.py`. It needs icepool, from the `bench` extra.
"""

import itertools
import tempfile
from fractions import Fraction
from pathlib import Path

from icepool import Die
from timing import FLOOR, GOLFC, best_calls, best_processes, report, report_machine

import golfc
from golfc.analysis.summary import summarise
from golfc.analysis.survey import Survey
from golfc.check.errors import prove
from golfc.compiler.definitions import built_in

HAZARDS = ("water", "bunker", "out-of-bounds")
SUBSETS = [chosen for n in range(4) for chosen in itertools.combinations(HAZARDS, n)]
HOLES = [*itertools.product((4, 5), SUBSETS), (3, ()), (3, ("out-of-bounds",))]


# Neither rule changes a score. Holes that give the first the same answer still share their throws.
RULES = {
    "with a rule that asks about the hole's number": "from green when hole is 0 { add 1 }",
    "with no throws shared, as a rule does sums with it": "from green { add 0 * hole }",
}


def course_text(rules=""):
    lines = [
        f"hole {n} {{ par {par}; hazards {', '.join(hazards) or 'none'} }}"
        for n, (par, hazards) in enumerate(HOLES, 1)
    ]
    return 'course "All Different" {\ngame golf-dice\n' + "\n".join([rules, *lines]) + "\n}\n"


def icepool_hole(par, hazards):
    """golf-dice as nested dice: each face is a score, or the die that is read next."""
    putts = Die([1, 1, 2, 2, 2, 3])

    def green_in(strokes, via=None):
        return putts + (strokes - (via is not None and via not in hazards))

    two = green_in(2)
    if par == 3:
        one = green_in(1)
        short = Die([1, two], times=[1, 215])
        return Die([short, green_in(2, "out-of-bounds"), one], times=[1, 1, 4])
    yellow = Die([4, green_in(4), green_in(5), green_in(6, "bunker")], times=[1, 3, 1, 1])
    blue = Die([3, green_in(3), yellow], times=[1, 3, 2])
    water, outbound = green_in(4, "water"), green_in(4, "out-of-bounds")

    def white(finds_green):
        return Die([two, water, blue], times=[finds_green, 1, 5 - finds_green])

    if par == 4:
        return Die([white(4), white(2), white(1), outbound], times=[3, 1, 1, 1])
    return Die([two, white(1), outbound], times=[2, 3, 1])


def icepool_round():
    holes = [icepool_hole(par, hazards) for par, hazards in HOLES]
    return sum(holes[1:], holes[0])


def analyze_afresh(course):
    """What `golfc.analyze` does for a loaded course, without the holes that `load` has solved."""
    survey = Survey(course)
    assert not prove(survey)
    return summarise(survey)


def from_nothing(path):
    """With the built-in game not yet parsed."""
    built_in.cache_clear()
    return golfc.analyze(golfc.load(path))


def beside_icepool(path, label, *, loading):
    course, peer = golfc.load(path), icepool_round()
    ours = analyze_afresh(course).round.distribution_exact
    assert {s: Fraction(chance) for s, chance in ours.items()} == {
        s: Fraction(weight, peer.denominator()) for s, weight in peer.items()
    }, "The answers differ"
    calls = [icepool_round, lambda: analyze_afresh(course), lambda: from_nothing(path)]
    theirs, alone, both = best_calls(calls, 200)
    detail = f"against icepool's {1000 * theirs:.1f} ms"
    report(f"{label}, analyze", theirs / alone, f"{1000 * alone:.1f} ms {detail}", at_least=3)
    if loading:
        report(f"{label}, load too", theirs / both, f"{1000 * both:.1f} ms {detail}", at_least=1.5)


def main():
    report_machine()
    floor, check = best_processes([FLOOR, (*GOLFC, "check", "old-course")], 20)
    detail = f"{1000 * check.seconds:.0f} ms against a floor of {1000 * floor.seconds:.0f} ms"
    report("check on the Old Course", check.seconds / floor.seconds, detail, at_most=2.2)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "different.golf")
        path.write_text(course_text())
        beside_icepool(path, "18 holes of different par and hazards", loading=True)
        for label, rule in RULES.items():
            path.write_text(f"rule own {{ {rule} }}\n" + course_text("rules own"))
            beside_icepool(path, f"The same, {label}", loading=False)


if __name__ == "__main__":
    main()
