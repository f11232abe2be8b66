"""The public functions, beside the commands that they mirror."""

import io
import json
import os
import re
import subprocess
import sys

import pytest
from pypdf import PdfReader

import golfc as api
from tests.helpers import CASES, ROOT

CORRIDOR = CASES / "good" / "corridor.golf"
RULE = "rule slow { from green { add 1 } }"
USING = 'use "x.golf"\ncourse "Moor" { game golf-dice; hazards none; rules slow; hole 1 { par 3 } }'
EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)


def refusal_of(call, *arguments, **named):
    with pytest.raises(api.GolfError) as raised:
        call(*arguments, **named)
    (found,) = raised.value.diagnostics
    return found


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_prints_what_its_comments_say(example, capsys):
    exec(example, {})
    said = re.findall(r"^# (.*)", example, re.MULTILINE)
    assert capsys.readouterr().out.splitlines() == said != []


def test_the_page_has_every_public_name():
    page = (ROOT / "docs/python.md").read_text("utf-8")
    assert [name for name in api.__all__ if not re.search(rf"`{name}[`(]", page)] == []


@pytest.mark.parametrize(
    ("course", "flags", "arguments"),
    [
        ("heron-creek", "--format match --handicaps +1,3.5", {"handicaps": (-1, 3.5)}),
        ("heron-creek", "--handicaps 0,1,2", {"format": "medal", "handicaps": [0, 1, 2]}),
        ("heron-creek", "--format match --tees white,red", {"tees": ("white", "Red")}),
        (CORRIDOR, "--format match --rounds 10 --seed 3", {"rounds": 10, "seed": 3}),
    ],
)
def test_odds_are_those_of_the_command(golfc, course, flags, arguments):
    printed = json.loads(golfc("odds", course, *flags.split(), "--json").stdout)
    odds = api.match_odds(api.load(course), **arguments)
    assert odds.model_dump(mode="json") == printed
    assert (odds.win, odds.sides[1].lose) == (printed["win"], printed["sides"][1]["lose"])


def test_a_simulation_is_that_of_the_command_and_tells_its_seed(golfc):
    found = api.simulate(api.load("heron-creek"), 50, tee="red")
    flags = ("--rounds", 50, "--seed", found.seed, "--tee", "red", "--json")
    printed = json.loads(golfc("simulate", "heron-creek", *flags).stdout)
    assert found.model_dump(mode="json") == printed


@pytest.mark.parametrize("kit", [False, True])
def test_a_scorecard_is_that_of_the_command(golfc, tmp_path, kit):
    golfc("card", "heron-creek", "-o", tmp_path / "card.pdf", *["--kit"] * kit)
    made = api.scorecard(api.load("heron-creek"), kit=kit)
    assert made == (tmp_path / "card.pdf").read_bytes()
    assert (len(PdfReader(io.BytesIO(made)).pages) > 1) == kit


def test_loads_reads_any_line_ends_and_compiled_text(golfc):
    course, text = api.load(CORRIDOR), CORRIDOR.read_text("utf-8")
    assert api.loads("\ufeff" + text.replace("\n", "\r\n")) == course
    assert api.loads(golfc("compile", CORRIDOR).stdout) == course
    assert api.loads(golfc("compile", CORRIDOR, "--yaml").stdout) == course


def test_libraries_are_found_from_the_file_that_uses_them():
    files = {"x.golf": 'use "club/a.golf"', "club\\a.golf": 'use "../b.golf"', "./b.golf": RULE}
    assert [rule.name for rule in api.loads(USING, files).house_rules] == ["slow"]
    assert refusal_of(api.loads, USING, {"xx.golf": RULE}).hint == "Did you mean xx.golf?"


@pytest.mark.parametrize(
    ("text", "files", "expected"),
    [
        (USING, {"x.golf": RULE}, []),
        (RULE, None, []),
        (USING, {"x.golf": 'use "x.golf"\n' + RULE}, [("error", "use-cycle", "x.golf")]),
        ("\0", None, [("error", "not-text", "<string>")]),
        (" " * 3_000_000, None, [("error", "file-too-large", "<string>")]),
        (
            'course "C" { game golf-dice; hole 1 { par 4 } }',
            None,
            [("warning", "no-hazards", "<string>")],
        ),
    ],
    ids=["sound", "library", "cycle", "not text", "too long", "warning"],
)
def test_diagnose(text, files, expected):
    assert [(d.severity, d.code, d.file) for d in api.diagnose(text, files)] == expected


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("load", {"path": None}, "`path`"),
        ("loads", {"text": b"course"}, "`text`"),
        ("diagnose", {"text": None}, "`text`"),
        ("diagnose", {"text": "", "files": ["x.golf"]}, "`files`"),
        ("loads", {"text": "", "files": {"x.golf": None}}, "`files`"),
        ("analyze", {"course": "boxed"}, "`course`"),
        ("analyze", {"tee": 1}, "`tee`"),
        ("simulate", {"tee": "pink"}, "no tee set called pink"),
        ("simulate", {"rounds": 0}, "`rounds`"),
        ("simulate", {"seed": "one"}, "`seed`"),
        ("match_odds", {"rounds": 1e3}, "`rounds`"),
        ("match_odds", {"format": "mach"}, "Did you mean match?"),
        ("match_odds", {"format": None}, "`format`"),
        ("match_odds", {"handicaps": "0,4"}, "`handicaps`"),
        ("match_odds", {"handicaps": (0, float("nan"))}, "`handicaps`"),
        ("match_odds", {"handicaps": (0, 1000)}, "`handicaps`"),
        ("match_odds", {"format": "medal", "handicaps": [4]}, "two players or more"),
        ("match_odds", {"format": "medal", "handicaps": [0] * 9}, "1 to 8 players"),
        ("match_odds", {"format": "sunningdale", "handicaps": (0, 4)}, "without handicaps"),
        ("match_odds", {"tees": "red"}, "`tees`"),
    ],
)
def test_a_bad_argument_is_refused_in_python_words(name, arguments, words):
    if not arguments.keys() & {"path", "text", "course"}:
        arguments = {"course": api.load("heron-creek"), **arguments}
    said = str(refusal_of(getattr(api, name), **arguments))
    assert words in said
    assert "--" not in said


def test_a_card_that_cannot_be_printed_names_no_flag():
    found = refusal_of(
        api.scorecard, api.loads(USING.replace("Moor", "\U0010ff00"), {"x.golf": RULE})
    )
    assert found.code == "missing-glyph"
    assert "--" not in found.hint


# Notes each path that is opened, listed, made or looked at, from the first import on.
WATCHED = """
import json, os, sys
seen = []
def note(path):
    if isinstance(path, (str, bytes, os.PathLike)):
        seen.append(os.path.abspath(os.fsdecode(path)))
def noting(call):
    return lambda path, *rest, **named: (note(path), call(path, *rest, **named))[1]
os.stat, os.lstat = noting(os.stat), noting(os.lstat)
events = ("open", "os.listdir", "os.scandir", "os.mkdir")
sys.addaudithook(lambda event, arguments: event in events and note(arguments[0]))

import golfc
text, rule = sys.argv[1:3]
assert [found.code for found in golfc.diagnose(text)] == ["file-not-found"]
course = golfc.loads(text, {"x.golf": rule})
golfc.analyze(course), golfc.match_odds(course), golfc.simulate(course, 10)
golfc.scorecard(course, kit=True)
before = list(seen)
golfc.load("main.golf")
with open(sys.argv[3], "w") as file:
    json.dump([before, seen], file)
"""


def test_only_load_touches_the_users_files_and_nothing_prints(tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "x.golf").write_text(RULE)
    (home / "main.golf").write_text(USING)
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "TMPDIR"), str(home))
    command = [sys.executable, "-P", "-c", WATCHED, USING, RULE, tmp_path / "seen.json"]
    done = subprocess.run(command, cwd=home, env=os.environ | folders, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    before, after_load = json.loads((tmp_path / "seen.json").read_text())
    assert [path for path in before if path.startswith(str(home))] == []
    assert str(home / "x.golf") in after_load
