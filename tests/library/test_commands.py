"""`golfc new`, `golfc list` and `golfc show`."""

import json

import pytest

from golfc import shipped
from golfc.compiler import compile_source
from golfc.diagnostics import Source
from golfc.files import NO_FILES
from golfc.workbench import catalogue


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("kind", ["dice", "board", "game", "pencil", "Yardage-Golf", "hex"])
def test_a_starter_is_clean(golfc, tmp_path, kind):
    assert golfc("new", kind, "larch-hill.golf").exit_code == 0
    assert golfc("check", "--strict", "larch-hill.golf").exit_code == 0
    assert golfc("fmt", "--check", "larch-hill.golf").exit_code == 0
    text = (tmp_path / "larch-hill.golf").read_text()
    assert 'course "Larch Hill"' in text
    assert "golfc check larch-hill.golf" in text


@pytest.mark.parametrize("command", [("new", "park.json"), ("show", "boxed", "-o", "park.YAML")])
def test_golf_text_is_not_written_under_a_compiled_name(golfc, tmp_path, command):
    assert golfc(*command).exit_code == 2
    assert not list(tmp_path.iterdir())


def test_a_name_may_be_typed_with_spaces(golfc):
    assert "St Andrews" in golfc("show", "Old Course").stdout


def test_new_overwrites_only_when_forced(golfc, tmp_path):
    (tmp_path / "my-course.golf").write_text("mine")
    assert golfc("new").exit_code == 1
    assert (tmp_path / "my-course.golf").read_text() == "mine"
    assert golfc("new", "--force").exit_code == 0
    assert "game golf-dice" in (tmp_path / "my-course.golf").read_text()


def test_new_prints_with_any_title(golfc):
    text = golfc("new", "game", "-o", "-", "--title", 'FILE "\\1"').stdout
    assert json.loads(golfc("analyze", "-", "--json", input=text).stdout)["course"] == 'FILE "\\1"'


@pytest.mark.parametrize("names", [["bord"], ["dice", "board"], ["a.golf", "-o", "b.golf"]])
def test_new_with_a_wrong_command_line(golfc, tmp_path, names):
    assert golfc("new", *names).exit_code == 2
    assert not list(tmp_path.iterdir())


def test_list(golfc):
    listed = json.loads(golfc("list", "--json").stdout)
    assert [rule["name"] for rule in listed["rules"]] == list(shipped.built_ins("rules"))
    assert all(entry["description"] for section in listed.values() for entry in section)
    games = {game["name"]: game["played_with"] for game in listed["games"]}
    assert (games["golf-dice"], games["living-room-golf"]) == ("dice", "board")
    rules = golfc("list", "rules").stdout
    assert "The third putt is given" in rules
    assert "old-course" not in rules


def test_list_knows_which_examples_and_games_have_a_board():
    for entry in (entry for entry in catalogue() if entry.kind != "rule"):
        text = entry.text if entry.kind == "example" else f'course "C" {{ game {entry.name} }}'
        course = compile_source(Source("a.golf", text), NO_FILES).course
        assert (entry.played_with == "board") == course.on_board, entry.name


def test_no_two_things_share_a_name():
    assert len({entry.name for entry in catalogue()}) == len(catalogue())


@pytest.mark.parametrize(
    "entry",
    [e for e in catalogue() if e.kind != "example" or e.played_with == "dice"],
    ids=lambda e: e.name,
)
def test_what_show_prints_is_a_clean_file(golfc, entry):
    text = golfc("show", entry.name.upper().replace("-", "_")).stdout
    assert text == entry.text
    assert golfc("check", "--strict", "-", input=text).exit_code == 0


def test_show_to_a_file(golfc, tmp_path):
    assert golfc("show", "boxed", "-o", "mine.golf").exit_code == 0
    assert golfc("show", "gimmes", "-o", "mine.golf").exit_code == 1
    assert "Indoor Golf" in (tmp_path / "mine.golf").read_text()


def test_show_suggests_a_name(golfc):
    done = golfc("show", "muligan")
    assert done.exit_code == 1
    assert "Did you mean mulligan?" in done.stderr
