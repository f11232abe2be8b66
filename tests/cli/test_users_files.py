"""No command loses a file: its own input, an edit made meanwhile, or one that only has its name."""

import io
import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import typst
from PIL import Image

from golfc import workbench
from tests.printing.courses import open_field

COURSE = 'use "club.golf"\ncourse "C" {game ours;hazards water;hole 1..3 {par 4}}\n'
CARD = "Hole,Par,Yards\n" + "".join(f"{n},4,{300 + n}\n" for n in range(1, 10))
TUNE = "tune course.golf --target 13.3"
REWRITES = {"formatted": "fmt course.golf", "tune": f"{TUNE} -o course.golf --force"}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("course.golf").write_text(COURSE)
    Path("club.golf").write_text('use "inner.golf"\ngame ours extends golf-dice {}\n')
    Path("inner.golf").write_text("# Nothing yet.\n")
    Path("park.golf").write_text("game park extends living-room-golf {}\n")
    Path("card.csv").write_text(CARD)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def link(make, target, name):
    try:
        make(target, name)
    except OSError:
        pytest.skip("links cannot be made here")
    if not Path(name).exists():
        pytest.skip("links cannot be made here")


def assert_refused(golfc, command, words="an input of this command"):
    before = contents()
    result = golfc(*command.split())
    assert (result.exit_code, contents()) == (1, before)
    assert words in result.stderr
    assert "--force" not in result.stderr


@pytest.mark.parametrize("force", ["", "--force"])
@pytest.mark.parametrize(
    "command",
    [
        "import card.csv -o card.csv",
        "import card.csv -o ./card.csv",
        "import card.csv --use club.golf --game ours -o club.golf",
        "generate --holes 1 --seed 1 --use park.golf -o park.golf",
        f"{TUNE} -o club.golf",
        f"{TUNE} -o inner.golf",
        "compile course.json -o course.json",
    ],
)
def test_an_input_is_not_written_over(golfc, command, force):
    golfc("compile", "course.golf", "-o", "course.json")
    assert_refused(golfc, f"{command} {force}")


def test_nor_a_library_that_a_library_uses(golfc):
    assert_refused(
        golfc, "import card.csv --use club.golf --game ours -o inner.golf --force", "cycle"
    )


@pytest.mark.parametrize("make", [os.symlink, os.link], ids=["symbolic", "hard"])
@pytest.mark.parametrize(
    ("command", "target"),
    [
        ("report course.golf -o out.html", "course.golf"),
        ("report course.golf -o out.html", "inner.golf"),
        ("card course.golf -o out.pdf", "club.golf"),
        ("card round.json -o out.pdf", "round.json"),
        ("compile course.golf --force -o out.json", "course.golf"),
        ("import card.csv --force -o out.golf", "card.csv"),
        (f"{TUNE} --force -o out.golf", "course.golf"),
    ],
)
def test_nor_through_a_link(golfc, command, target, make):
    golfc("play", "course.golf", "--auto", "--save", "round.json")
    link(make, target, command.split()[-1])
    assert_refused(golfc, command)


def test_nor_a_font(golfc):
    if not (faces := [face.path for face in typst.Fonts().fonts() if face.path]):
        pytest.skip("no font is installed")
    shutil.copy(faces[0], "face.ttf")
    link(os.link, "face.ttf", "out.pdf")
    assert_refused(golfc, "card course.golf --font face.ttf -o out.pdf")


def test_nor_the_file_that_standard_input_comes_from():
    command = [sys.executable, "-m", "golfc", "import", "-", "-o", "card.csv", "--force"]
    with Path("card.csv").open("rb") as card:
        done = subprocess.run(command, stdin=card, capture_output=True)
    assert (done.returncode, Path("card.csv").read_text()) == (1, CARD)
    assert b"an input of this command" in done.stderr


def test_one_commands_input_may_be_the_next_ones_output(golfc):
    golfc("check", "course.golf")
    assert golfc("new", "course.golf", "--force").exit_code == 0


def test_tune_asks_for_force_to_rewrite_its_course(golfc):
    assert "--force" in golfc(*TUNE.split(), "-o", "course.golf").stderr
    assert Path("course.golf").read_text() == COURSE


@pytest.mark.parametrize("edited", [b"# Saved meanwhile.\n", None], ids=["saved", "deleted"])
@pytest.mark.parametrize("work", REWRITES)
def test_a_change_made_meanwhile_is_kept(golfc, monkeypatch, work, edited):
    real, path = getattr(workbench, work), Path("course.golf")
    wanted = {name: data for name, data in (contents() | {path.name: edited}).items() if data}

    def interrupted(*args, **options):
        path.write_bytes(edited) if edited else path.unlink()
        return real(*args, **options)

    monkeypatch.setattr(workbench, work, interrupted)
    result = golfc(*REWRITES[work].split())
    assert (result.exit_code, contents()) == (1, wanted)
    assert "error[file-changed]" in result.stderr


@pytest.mark.parametrize("command", REWRITES.values())
def test_a_rewritten_file_keeps_its_hard_links(golfc, command):
    link(os.link, "course.golf", "other.golf")
    assert golfc(*command.split()).exit_code == 0
    assert Path("other.golf").read_text() == Path("course.golf").read_text() != COURSE


def test_so_does_a_resumed_round(golfc):
    golfc("play", "course.golf", "--real-dice", "--save", "round.json", input="1\n")
    link(os.link, "round.json", "other.json")
    before = Path("round.json").read_bytes()
    golfc("play", "--resume", "round.json", input="1\n1\n")
    assert Path("other.json").read_bytes() == Path("round.json").read_bytes() != before


def test_a_linked_file_is_put_back_if_its_rewriting_fails(golfc, monkeypatch):
    link(os.link, "course.golf", "other.golf")
    outcomes = iter([None, OSError(5, "Input/output error"), None])

    def fsync(descriptor):
        if error := next(outcomes):
            raise error

    golfc("check", "course.golf")
    monkeypatch.setattr(os, "fsync", fsync)
    assert_refused(golfc, "fmt course.golf", "cannot-write")


@pytest.mark.parametrize("kind", ["svg", "png"])
class TestPages:
    @pytest.fixture(autouse=True)
    def board(self):
        Path("board.golf").write_text(open_field(5, 5))

    def test_a_file_that_only_has_a_pages_name_is_kept(self, golfc, kind):
        golfc("card", "board.golf", "--dpi", 30, "-o", f"kit-3.{kind}")
        assert_refused(golfc, f"card board.golf --kit --dpi 30 -o kit.{kind}", "file-exists")
        assert f"-3.{kind}" not in golfc("card", "board.golf", "-o", f"kit.{kind}").stderr

    def test_its_own_are_replaced_unless_edited(self, golfc, kind):
        command, page = f"card board.golf --kit --dpi 30 -o kit.{kind}", Path(f"kit-2.{kind}")
        golfc(*command.split())
        first = page.read_bytes()
        assert golfc(*command.split(), "--paper", "letter").exit_code == 0
        second = page.read_bytes()
        assert second != first
        if kind == "svg":
            assert ElementTree.fromstring(second).tag.endswith("svg")
        else:
            assert Image.open(io.BytesIO(second)).text
        page.write_bytes(second[:100] + b"edit" + second[100:])
        assert_refused(golfc, command, "file-exists")

    def test_stale_ones_are_named_and_left(self, golfc, kind):
        command = f"card board.golf --dpi 30 -o kit.{kind}".split()
        assert "earlier" not in golfc(*command, "--kit").stderr
        assert f"not part of this: kit-2.{kind} and kit-3.{kind}." in golfc(*command).stderr
        Path(f"kit-2.{kind}").unlink()
        assert f"not part of this: kit-3.{kind}." in golfc(*command).stderr
