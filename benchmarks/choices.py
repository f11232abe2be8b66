"""Counters, choices and aim: the wait for a whole course, how it grows, and Storm beside it.

Run `python benchmarks/choices.py`. It needs stormpy, from the `bench` extra.
"""

import json
import sys
import tempfile
from pathlib import Path

import numpy as np
from boards import STORM, compiled
from storm_model import save_model
from timing import FLOOR, GOLFC, ROOT, best_calls, best_processes, report, report_machine

from golfc.analysis.survey import Survey
from golfc.model import Course

CASES = ROOT / "tests" / "cases"
PENCIL = CASES / "choices" / "good" / "pencil-eighteen.golf"
COURSES = {
    PENCIL: 15,
    CASES / "choices" / "good" / "yardage-eighteen.golf": 15,
    CASES / "aim" / "good" / "hex-nine.golf": 15,
    CASES / "input" / "good" / "six-dice.golf": 10,
}


def waits() -> None:
    floor, *runs = best_processes([FLOOR, *((*GOLFC, "analyze", path) for path in COURSES)], 3)
    for (path, most), run in zip(COURSES.items(), runs, strict=True):
        detail = f"{run.seconds:.2f} s against {floor.seconds:.3f} s, in {run.megabytes:.0f} MB"
        report(
            f"analyze {path.stem}, over the floor",
            run.seconds / floor.seconds,
            detail,
            at_most=most,
        )


def write_round(survey: Survey, path: Path) -> None:
    """Every node that play can come to is a state. A leaf is only a reward on the way to one."""
    holes = [survey.general_hole(survey.rules(hole.number)) for hole in survey.course.holes]
    problems = [hole.problem for hole in holes]
    firsts = np.cumsum([0, *(problem.graph.size for problem in problems)])

    def tee(place: int, carried: tuple) -> int:
        if place == len(holes):
            return firsts[-1]
        state = problems[place].state_of(holes[place].strokes.tee_with(carried))
        return firsts[place] + problems[place].graph.roots[state]

    sources, rewards, entries, count = [], [], [], 0
    for place, problem in enumerate(problems):
        graph, first = problem.graph, firsts[place]
        seen, fresh = np.zeros(graph.size, bool), np.zeros(graph.size, bool)
        fresh[graph.roots[problem.reached]] = True
        graph.spread(fresh, seen)
        carried = [problem.rules.carried(outcome.layer[0]) for outcome in problem.outcomes]
        onward = [tee(place + 1, each) if each in problem.leaving else 0 for each in carried]
        leads_to, cost = first + np.arange(graph.size), np.zeros(graph.size)
        roots = first + np.append(graph.roots, 0)[problem.target]
        leads_to[: graph.leaves] = np.where(problem.holed, problem.by_leaf(onward, 0), roots)
        cost[: graph.leaves] = problem.cost
        for run, block in graph.blocks:
            columns = np.flatnonzero(seen[run])
            children = block.children[:, columns]
            if block.chances:
                rows = np.tile(count + np.arange(len(columns)), len(children))
                chances = np.repeat(block.chances, len(columns))
                entries.append((rows, leads_to[children].ravel(), chances))
                rewards.append(np.dot(block.chances, cost[children]))
            else:
                columns, children = (
                    np.broadcast_to(columns, children.shape)[children > 0],
                    children[children > 0],
                )
                entries.append(
                    (count + np.arange(len(columns)), leads_to[children], np.ones(len(columns)))
                )
                rewards.append(cost[children])
            sources.append(first + run.start + columns)
            count += len(columns)
    [opening] = holes[0].entering.weights
    sources.append(firsts[-1:])
    rewards.append(np.zeros(1))
    entries.append((np.array([count]), firsts[-1:], np.ones(1)))
    arrays = map(np.concatenate, (sources, rewards, *zip(*entries, strict=True)))
    save_model(path, *arrays, (tee(0, opening), firsts[-1]))


def round_mean(course: Course) -> float:
    return Survey(course).mean()


def beside_storm(folder: Path) -> None:
    course, model = compiled(PENCIL), folder / "model.npz"
    write_round(Survey(course), model)
    storm, mean = json.loads(best_processes([(*STORM, model)], 1)[0].output), round_mean(course)
    if abs(storm["mean"] - mean) > 1e-9 * (mean + 1):
        sys.exit(f"The answers differ: Storm {storm['mean']!r}, golfc {mean!r}")
    print(
        f"pencil-eighteen: Storm {storm['mean']:.9f} ({storm['states']:,} states), golfc {mean:.9f}"
    )
    (ours,) = best_calls([lambda: round_mean(course)], 3)
    detail = (
        f"{ours:.2f} s against {storm['build']:.2f} s to build and {storm['solve']:.2f} s to solve"
    )
    ratio = (storm["build"] + storm["solve"]) / ours
    report("pencil-eighteen's mean, as fast as Storm", ratio, detail, at_least=10)


def scaling() -> None:
    whole = compiled(PENCIL)

    def variant(holes: int, mulligans: int) -> Course:
        [game], others = whole.games, whole.games[0].counters[1:]
        counters = (game.counters[0].model_copy(update={"start": mulligans}), *others)
        games = (game.model_copy(update={"counters": counters}),)
        numbered = [whole.holes[n % 2].model_copy(update={"number": n + 1}) for n in range(holes)]
        return whole.model_copy(update={"games": games, "holes": tuple(numbered)})

    courses = [variant(2, 6), variant(2, 60), variant(20, 6)]
    least, *more = best_calls([lambda course=course: round_mean(course) for course in courses], 3)
    for what, seconds in zip(("mulligans", "holes"), more, strict=True):
        report(
            f"ten times the {what}",
            seconds / least,
            f"{least:.2f} s to {seconds:.2f} s",
            at_most=12,
        )


def main() -> None:
    report_machine()
    waits()
    scaling()
    with tempfile.TemporaryDirectory() as folder:
        beside_storm(Path(folder))


if __name__ == "__main__":
    main()
