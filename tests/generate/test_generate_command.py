import re
import shlex

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_writes_a_course_that_passes_a_strict_check(golfc, folder):
    made = golfc(
        "generate", "--holes", 2, "--par", 7, "--seed", 5, "--title", 'A "B"', "-o", "a.golf"
    )
    assert made.exit_code == 0
    assert 'Wrote a.golf: A "B", from seed 5. 2 holes, par 7' in made.stdout
    assert golfc("check", "--strict", "a.golf").exit_code == 0


def test_says_which_seed_it_chose_and_how_to_repeat_it(golfc):
    first = golfc("generate", "--holes", 1, "--difficulty", "hard", "--size", "32 x 16")
    seed = re.search(r"from seed (\d+)", first.stderr)[1]
    again = shlex.split(first.stdout.splitlines()[0].removeprefix("# Made by: golfc "))
    assert seed in again
    assert golfc(*again).stdout == first.stdout


def test_writes_over_a_file_only_when_forced(golfc, folder):
    (folder / "a.golf").write_text("mine")
    asked = ("generate", "--holes", 1, "--seed", 1, "-o", "a.golf")
    assert golfc(*asked).exit_code == 1
    assert (folder / "a.golf").read_text() == "mine"
    assert golfc(*asked, "--force").exit_code == 0
    assert "course" in (folder / "a.golf").read_text()


def test_the_library_is_found_from_where_the_course_is_written(golfc, folder):
    (folder / "out").mkdir()
    (folder / "g.golf").write_text("game square extends living-room-golf { directions 4 }")
    made = golfc("generate", "--holes", 1, "--seed", 1, "--use", "g.golf", "-o", "out/a.golf")
    assert made.exit_code == 0
    assert 'use "../g.golf"' in (folder / "out/a.golf").read_text()
    assert golfc("check", "--strict", "out/a.golf").exit_code == 0


GROUND = 'terrain fairway = "."; terrain sand = "s"'


@pytest.mark.parametrize(
    ("asked", "library", "said"),
    [
        ("--par 9", None, "par 18 to 90"),
        ("--par 99999999999999999999", None, "par 18 to 90"),
        ("--par 36 --size 16x11", None, "larger --size"),
        ("--game golf-dice", None, "game-has-no-board"),
        ("--game living-room", None, "Did you mean living-room-golf?"),
        ("--use missing.golf", None, "file-not-found"),
        ("", 'game g { terrain fairway = "."; from any { move 1 } }', "sand, water or trees"),
        ("", 'game g { terrain sand = "s"; from any { move 1 } }', "no fairway, rough"),
        ("", f"game g {{ {GROUND}; from any {{ move 0 }} }}", "game-not-playable"),
        ("", f"game g {{ {GROUND}; from tee {{ move 1 }} }}", "uncovered-throw"),
        ("", f"game g {{ {GROUND}; from any {{ move x }} }}", "g.golf:1"),
        ("--par 28", "game g extends living-room-golf { pars 3, 5 }", "27, 29, 31"),
        ("", "game g extends living-room-golf { pars 40 }", "plays only par 40"),
        ("", 'course "C" { game golf-dice; hole 1 { par 4 } }', "only a library"),
    ],
)
def test_refuses_what_cannot_be_made(golfc, folder, asked, library, said):
    if library:
        (folder / "g.golf").write_text(library)
        asked += " --use g.golf"
    refused = golfc("generate", *asked.split(), "-o", "a.golf")
    assert refused.exit_code == 1
    assert said in " ".join(refused.stderr.split())
    assert not (folder / "a.golf").exists()


@pytest.mark.parametrize(
    "asked", ["--holes 0", "--holes 145", "--par 0", "--size 5x5", "--size big", "-o a.json"]
)
def test_bad_options_are_usage_errors(golfc, asked):
    assert golfc("generate", *asked.split()).exit_code == 2
