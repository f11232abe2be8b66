"""Each error and warning, as it is shown beside its source."""

import errno
import json
import os
import re
from pathlib import Path

import pytest

from tests.helpers import codes_listed_in
from tests.language.cases import MARK, files_in
from tests.snapshots.transcript import CASES, ROOT, files_of, write

REFUSED = [(f"{name}.golf", MARK.sub("", text)) for name, _, text in files_in("refused.txt")]
JSON = """{
  "format": 1,
  "title": "T",
  "games": [{"name": "g", "dice": [{"name": "d", "faces": [1, 2]}], "blocks": [
    {"trigger": "from", "places": ["tee"], "lines": [
      {"when": {"test": "is", "left": "d", "right": 1}, "actions": [{"do": "add", "strokes": 1}]},
      {"actions": [{"do": "hole out", "strokes": 3}]}]}]}],
  "holes": [{"number": 1, "par": [4]}]
}"""
YAML = """format: 1
title: T
games:
- name: g
  blocks:
  - {trigger: from, places: [tee], lines: [{actions: [{do: hole out, strokes: 3}]}]}
holes:
- {number: 1, par: [4]}
"""
JSON_EDITS = [
    *(("[4]", par) for par in ('["4"]', "[true]", "[4.5]", "4", "[0]", "[NaN]")),
    ("[1, 2]", "[1, false]"),
    ("[1, 2]", "[]"),
    ('"number"', '"numbr"'),
    ('"number": 1, ', ""),
    ('"number": 1', '"number": 1, "number": 2'),
    ('"add"', '"ad"'),
    ('"do": "add", ', ""),
    ('"do": "add", "strokes": 1', '"do": "replay"'),
    ('"strokes": 1', '"strokes": "e"'),
    ('"strokes": 1', '"strokes": 2000000000'),
    ('"strokes": 1', '"strokes": {"op": "-", "of": [1]}'),
    ('{"when"', '{"otherwise": true, "when"'),
    ('{"actions"', '{"when": {"test": "is", "left": "d", "right": 1}, "actions"'),
    ('"name": "g"', '"name": "my game"'),
    ('[{"number": 1', '[{"number": 2, "par": [3]}, {"number": 1'),
    ('"format": 1', '"format": 2'),
    ('"format": 1', '"format": true'),
    ('"format": 1,', ""),
    ("[4]}]\n}", "[4]}]"),
    ("[4]}]", "[4]}],"),
    ('"T",', '"T", // Mine'),
    ('"T"', "“T”"),
    ('"T"', r'"\ud800"'),
    *((JSON, all) for all in (" \n", "[1]", '{"format": 1, "course": {}}', 'course "C" {}')),
]
YAML_EDITS = [
    *(("T", title) for title in ('"T', r'"\ud800"', "!!set {}", "&a [*a]", "1984")),
    ("  blocks", "\tblocks"),
    ("[4]}\n", "[4]}\n---\na: 1"),
    ("3}", "x}"),
    ("par:", "parr:"),
    (YAML, "# Nothing\n"),
]


def test_bad_cases(transcript, text_snapshot):
    for case in sorted(CASES.glob("bad/*.golf")):
        name = write(case.name, MARK.sub("", case.read_text(encoding="utf-8")))
        transcript.run(f"check {name}", f"check {name} --json")
    assert transcript == text_snapshot


def test_refused(transcript, text_snapshot):
    for name, _, text in files_in("libraries.txt"):
        write(name, text)
    for name, text in REFUSED:
        transcript.run(f"check {write(name, text)}")
    assert transcript == text_snapshot


@pytest.mark.parametrize("name", ["syntax-mistakes", "faults"])
def test_listed(transcript, text_snapshot, name):
    for file, text in files_of(f"{name}.txt").items():
        transcript.run(f"check {write(file, text)}")
    assert transcript == text_snapshot


def test_compiled_files(transcript, text_snapshot):
    for kind, text, edits in (("json", JSON, JSON_EDITS), ("yaml", YAML, YAML_EDITS)):
        transcript.run(f"check {write(f'good.{kind}', text)}")
        for old, new in edits:
            transcript.run(f"check {write(f'bad.{kind}', text.replace(old, new, 1))}")
        write(f"bad.{kind}", text.replace("[4]", "[0]"))
        transcript.run(f"check bad.{kind} --json")
    assert transcript == text_snapshot


def test_files(transcript, text_snapshot):
    Path("folder.golf").mkdir()
    Path("picture.golf").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    write("large.golf", "#" * 2_100_000)
    write("one.golf", 'use "other.golf"\nrule one { from tee { add 1 } }')
    write("other.golf", 'use "one.golf"')
    write("user.golf", 'use "folder.golf"\nuse "picture.golf"\nuse "gone.golf"')
    for name in ("pubb", "folder", "picture", "large", "one", "user"):
        transcript.run(f"check {name}.golf")
    transcript.run("check hearthrg", "check pub.golf gone.golf libraries/club-rules.golf")
    transcript.run("analyze pub.golf --golfer wild")
    transcript.run("check -", input='course "C" { game golf-dice; hole 1 { par 4 } }')
    transcript.run("check - --strict", input='course "C" { game golf-dice; hole 1 { par 4 } }')
    assert transcript == text_snapshot


def test_a_flood(golfc, transcript, text_snapshot):
    write("letter.golf", "Dear Sir, thank you.\n" * 200)
    transcript.run("check letter.golf")
    last = json.loads(golfc("check", "letter.golf", "--json").stdout)["diagnostics"][-1]
    transcript.add("[the last in --json]", "{severity}[{code}]: {message} {hint}".format(**last))
    assert transcript == text_snapshot


def test_a_locked_file(transcript, text_snapshot, monkeypatch):
    def locking(opener):
        def locked(path, *args, **options):
            if str(path).endswith("pub.golf"):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            return opener(path, *args, **options)

        return locked

    # Permissions would not stop an administrator.
    for name, opener in (("os.open", os.open), ("io.open", open), ("builtins.open", open)):
        monkeypatch.setattr(name, locking(opener))
    transcript.run("check pub.golf")
    assert transcript == text_snapshot


def test_every_code_that_check_can_give_is_in_a_snapshot():
    page = (ROOT / "docs" / "errors.md").read_text(encoding="utf-8")
    of_check, _ = page.split("## Errors of particular commands")
    documented = set(codes_listed_in(of_check))
    stored = Path(__file__).with_name("__snapshots__").glob("*/*.txt")
    said = "".join(path.read_text(encoding="utf-8") for path in stored)
    shown = set(re.findall(r"^(?:error|warning)\[(.+?)\]", said, flags=re.MULTILINE))
    # tests/limits runs golfc out of memory, in a process of its own, and tests/cli saves a file
    # while `fmt` is at work.
    assert documented - shown == {"out-of-memory", "file-changed"}
