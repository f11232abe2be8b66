"""Every command takes a course that is at many limits at once, and refuses one that is past."""

import json
from pathlib import Path

import pytest

from golfc import limits
from tests.limits.capped import refusal, works
from tests.limits.courses import DEEP, board, dice, each, tee_sets

PLAYERS = ("--players", ",".join("ABCDEFGH"))
COMMANDS = {
    "check": ("check", "course.golf"),
    "analyze": ("analyze", "course.golf", "--full", "--casual", "--impact", "--break", "80"),
    "one hole": ("analyze", "course.golf", "--hole", "1", "--csv"),
    "compile": ("compile", "course.golf", "-o", "course.yaml"),
    "card": ("card", "course.golf", "--kit", "-o", "kit.pdf"),
    "report": ("report", "course.golf", "-o", "report.html"),
    "play": ("play", "course.golf", "--auto", *PLAYERS, "--seed", "1", "--save", "round.json"),
    "odds": ("odds", "course.golf", "--format", "match"),
    "simulate": ("simulate", "course.golf", "--rounds", "100", "--seed", "1"),
    "explain": ("explain", "course.golf", "--hole", "1"),
    "diff": ("diff", "course.golf", "course.golf"),
    "tune": ("tune", "course.golf", "--target", "5", "--within", "9999", "-o", "tuned.golf"),
    "fmt": ("fmt", "course.golf"),
}

DEEPEST = [line(limits.EXPRESSION_DEPTH) for line in DEEP.values()]
COURSES = {
    "deep": dice(
        "\n".join([*DEEPEST, "when b > 999 -> holed in 100", "holed in 1"]),
        game="die b = 1..1000\n" + each(limits.DICE - 2, lambda i: f"die x{i} = d6"),
        course="pick up at 100",
    ),
    "long": dice(
        "when a > 5 -> holed in 4\nholed in 3",
        course=tee_sets(limits.TEE_SETS),
        holes=f"hole 1..{limits.HOLES} {{ par 4 }}",
    ),
    "board": board(
        ["1" + "." * (limits.BEST_PLAY_MEAN - 1) + "A"],
        f"clubs {each(limits.CLUBS, 'c{}'.format, ', ')}; from any {{ move 1 }}",
    ),
}


@pytest.mark.parametrize("name", COURSES)
@pytest.mark.slow
def test_a_course_at_the_limits(name):
    Path("course.golf").write_text(COURSES[name], encoding="utf-8")
    printed = {command: works(*args) for command, args in COMMANDS.items()}
    assert works("play", "--replay", "round.json") == printed["play"]
    assert works("check", "course.yaml").splitlines()[-1] in printed["check"]
    assert Path("kit.pdf").read_bytes().startswith(b"%PDF")
    works("compile", "course.golf", "-o", "course.json")
    assert json.loads(works("analyze", "course.json", "--json"))["round"]["mean"] > 1


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "fmt"])
def test_a_course_past_a_limit(command):
    Path("course.golf").write_text(dice(holes="hole 1..145 { par 4 }"), encoding="utf-8")
    assert "limit of 144 holes" in refusal(*COMMANDS[command])
    assert [path.name for path in Path().iterdir()] == ["course.golf"]
