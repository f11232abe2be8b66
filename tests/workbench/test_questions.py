"""Every question can be asked from memory, as a browser would, and its answer sent as JSON."""

import ast
import json
from pathlib import Path

import pytest
from pydantic_core import to_json

from golfc import workbench
from golfc.design.generate import Request
from golfc.diagnostics import GolfError, Source
from golfc.files import MemoryFiles
from golfc.importing import Choices, Destination
from golfc.workbench.figures import SourceFigures
from tests.helpers import CASES

FILES = MemoryFiles(
    {
        "club/rules.golf": "rule slow { from green { add 1 } }\nrule spare { from tee { add 1 } }",
        "club/games.golf": "game ours extends golf-dice {}\ngame lawn extends living-room-golf {}",
    }
)
MOOR = Source(
    "moor.golf",
    'use "club/rules.golf"\n'
    'course "Moor" { game golf-dice; hazards water; rules slow; hole 1..3 { par 4 } }\n',
)


def sent(answer):
    return json.loads(to_json(answer))


@pytest.fixture(scope="module")
def moor():
    return workbench.open_source(MOOR, FILES)


@pytest.fixture(scope="module")
def corridor():
    text = (CASES / "good" / "corridor.golf").read_text("utf-8")
    return workbench.open_source(Source("corridor.golf", text)).survey


def test_each_name_is_found_where_the_type_checker_is_told_it_is():
    tree = ast.parse(Path(workbench.__file__).read_text("utf-8"))
    (typed,) = (statement for statement in tree.body if isinstance(statement, ast.If))
    homes = {alias.name: line.module for line in typed.body for alias in line.names}
    assert {name: getattr(workbench, name).__module__ for name in homes} == homes


def test_diagnosing(moor):
    verdict = f"Moor: 3 holes, par 12, average {moor.survey.mean():.2f}"
    assert sent(workbench.diagnose(MOOR, FILES)) == {"diagnostics": [], "verdict": verdict}
    broken = sent(workbench.diagnose(MOOR))
    assert (broken["diagnostics"][0]["code"], broken["verdict"]) == ("file-not-found", None)


def test_trying_a_rule_from_a_library(moor):
    tried = workbench.tried(moor, ["spare"], [])
    analysis = sent(workbench.analyze(tried, hole=2, targets=[6], impact=True))
    assert [hole["number"] for hole in analysis["holes"]] == [2]
    assert {each["name"] for each in analysis["impact"]} == {"slow", "spare", "water"}
    assert sent(workbench.compare(moor.survey, tried, None))["round"]["change"] > 0


def test_tuning_into_another_folder_keeps_the_library(moor):
    target = workbench.tried(moor, [], ["slow"]).mean()
    tuned = sent(workbench.tune(moor, target, rules=["slow"], output="club/easy.golf"))
    assert tuned["text"].startswith('use "rules.golf"')
    again = workbench.open_source(Source("club/easy.golf", tuned["text"]), FILES)
    assert again.survey.mean() == pytest.approx(target, abs=0.05)
    with pytest.raises(GolfError, match="there is no folder"):
        workbench.tune(moor, target, rules=["slow"], output="nowhere/easy.golf")


def test_generating_for_a_game_in_a_library():
    shares = []
    request = Request(1, holes=2, library="club/games.golf", files=FILES)
    made = sent(workbench.generate(request, shares.append))
    course = workbench.open_source(Source("made.golf", made["text"]), FILES).course
    assert (course.games[0].name, len(course.holes)) == ("lawn", 2)
    assert sum(shares) == pytest.approx(1)


def test_importing_for_a_game_in_a_library():
    to = Destination(game="ours", library="club/games.golf", files=FILES)
    card = b"Hole,1,2,3\nPar,4,3,5\n"
    made = sent(workbench.import_course(card, "larch-hill.csv", Choices(), to))
    opened = workbench.open_source(Source("made.golf", made["text"]), FILES)
    assert (opened.course.title, opened.survey.total_par()) == ("Larch Hill", 12)


def test_progress_is_told_only_of_what_is_simulated(moor, corridor):
    shares = []
    match = workbench.Entries("match", ["Ann", "Ben"])
    exact = sent(workbench.forecast(moor.survey, match, progress=shares.append).data())
    assert (exact["method"], exact["sides"][1]["name"], shares) == ("exact", "Ben", [])
    played = sent(workbench.forecast(corridor, match, 10, progress=shares.append).data())
    assert (played["rounds"], sum(shares)) == (10, pytest.approx(1))
    shares.clear()
    alone = sent(workbench.simulate(corridor, rounds=10, casual=True, progress=shares.append))
    assert (sum(alone["counts"].values()), sum(shares)) == (10, pytest.approx(1))


def test_the_editors_figures_leave_out_a_hole_with_errors():
    text = MOOR.text.replace("hole 1..3 { par 4 }", "hole 1 { par 4 }; hole 2 { par 9 }")
    averages = sent(SourceFigures(Source("moor.golf", text), FILES).averages())
    assert list(averages) == [str(text.index("hole 1"))]


def test_a_round_with_mulligans_has_figures_for_the_holes_without_mistakes():
    text = '''course "C" { game pencil-golf
        hole 1 { map """1.f""" }
        hole 2 { map """1A""" } }'''
    (averages,) = SourceFigures(Source("c.golf", text), FILES).averages().values()
    assert averages[0].mean == pytest.approx(1)


def test_no_hole_has_figures_while_one_that_shares_its_counters_has_a_mistake():
    text = """game g { die d = d6; counter m per round = 1
          from tee { when hole is 1 -> retake; may spend m, retake; holed in d } }
        course "C" { game g; hole 1..2 { par 3 } }"""
    figures = SourceFigures(Source("c.golf", text), FILES)
    assert "endless-retake" in [found.code for found in figures.diagnostics()]
    assert figures.averages() == {}
