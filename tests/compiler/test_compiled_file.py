import json
import runpy
import sys

import jsonschema
import pytest
import yaml

from golfc import limits
from golfc.compiler import compile_source
from golfc.compiler.compiled_file import course_from_data, write_compiled
from golfc.diagnostics import GolfError, Source
from golfc.host.disk import DISK, read_source
from tests.helpers import CASES, ROOT

GOOD = sorted(path for path in CASES.glob("**/good/*.golf") if "course " in path.read_text())
HERON = CASES / "good" / "heron-creek.golf"
DEEPEST = 95 if sys.platform == "win32" else 100
KINDS = ["json", "yaml"]
SMALL_JSON = """{
  "format": 1,
  "title": "T",
  "games": [{"name": "g", "dice": [{"name": "d", "faces": [1, 2]}], "blocks": [
    {"trigger": "from", "places": ["tee"], "lines": [
      {"when": {"test": "is", "left": "d", "right": 1}, "actions": [{"do": "add", "strokes": 1}]},
      {"actions": [{"do": "hole out", "strokes": 3}]}]}]}],
  "holes": [{"number": 1, "par": [4]}]
}"""
SMALL_YAML = """format: 1
title: T
games:
- name: g
  dice: [{name: d, faces: [on, no, y], per_hole: yes}]
  blocks:
  - {trigger: from, places: [tee], lines: [{actions: [{do: hole out, strokes: 3}]}]}
holes:
- &first {number: 1, par: [4]}
- {<<: *first, number: 2}
"""


def read(text, kind):
    return compile_source(Source(f"course.{kind}", text))


def course_of(text):
    result = compile_source(Source("course.golf", text))
    assert result.diagnostics == []
    return result.course


def assert_round_trip(course, kind):
    text = write_compiled(course, kind)
    assert len(text.encode()) <= limits.FILE_BYTES
    back = read(text, kind)
    assert back.diagnostics == []
    # Not `model_dump_json`, which on Windows gives up on the deepest expressions.
    assert json.dumps(back.course.model_dump(mode="json")) == json.dumps(
        course.model_dump(mode="json")
    )
    return text


def test_the_schemas_are_current():
    texts = runpy.run_path(str(ROOT / "scripts" / "schemas.py"))["schemas"]()
    assert set(texts) == set((ROOT / "schemas").glob("*.json"))
    for path, text in texts.items():
        jsonschema.Draft202012Validator.check_schema(json.loads(text))
        assert path.read_text(encoding="utf-8") == text, "Run scripts/schemas.py."


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.stem)
def test_a_course_reads_back_the_same_and_other_tools_agree(path):
    course = compile_source(read_source(path), DISK).course
    as_json, as_yaml = (assert_round_trip(course, kind) for kind in KINDS)
    assert yaml.safe_load(as_yaml) == json.loads(as_json)
    schema = json.loads((ROOT / "schemas" / "course.schema.json").read_text())
    jsonschema.Draft202012Validator(schema).validate(json.loads(as_json))


@pytest.mark.parametrize("kind", KINDS)
def test_words_that_yaml_knows_stay_text(kind):
    course = course_of("""course "1984" { game null; tees yes, off
        note "~"; note ""; note " a: #b "; note "⛳ 🏌 \\"x\\" 'y' \\\\"; note "1e3"; note "<<"
        hole 1 "true" { par 4 } }
        game null { die n = on, no, null, true, y, nan, inf; from tee { holed in 1 } }""")
    odd = ("a\x85b\u2028c\x7f\x1b\ufeff\n\t", "2001-01-01", "a, b]", "x?")
    course = course.model_copy(update={"notes": (*course.notes, *odd)})
    text = assert_round_trip(course, kind)
    assert yaml.safe_load(text)["notes"] == list(course.notes)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "text",
    [
        "holed in " + "1 * " * (DEEPEST - 2) + "1",
        "when " + "not " * (DEEPEST - 2) + "par is 4 -> holed in 1",
    ],
    ids=["sum", "condition"],
)
def test_the_deepest_expression_reads_back(kind, text):
    course = f'course "C" {{ game g; hole 1 {{ par 4 }} }}; game g {{ from tee {{ {text} }} }}'
    assert_round_trip(course_of(course), kind)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("depth", "codes"),
    [(DEEPEST, []), *((n, ["past-limit"]) for n in (DEEPEST + 1, 101, 150, 9999))],
)
def test_a_deeper_one_is_refused(kind, depth, codes):
    nested = '{"op": "abs", "of": [' * depth + "3" + "]}" * depth
    found = read(SMALL_JSON.replace('"strokes": 3', f'"strokes": {nested}'), kind).diagnostics
    assert [each.code for each in found] == codes
    assert all(each.line == 7 and str(DEEPEST) in each.message for each in found)


def test_a_file_is_written_densely_or_refused_rather_than_too_large_to_read(monkeypatch):
    course = compile_source(read_source(HERON), DISK).course
    tidy = write_compiled(course, "json")
    dense = len(json.dumps(json.loads(tidy), separators=(",", ":"))) + 1
    monkeypatch.setattr(limits, "FILE_BYTES", dense)
    for kind in KINDS:
        assert assert_round_trip(course, kind).count("\n") == 1
    monkeypatch.setattr(limits, "FILE_BYTES", dense - 1)
    with pytest.raises(GolfError, match="past-limit"):
        write_compiled(course, "json")


LINE = "games[0].blocks[0].lines[0]"
ACTION = f"{LINE}.actions[0]"
STROKES = f"{ACTION}.strokes"
EDITS = [
    ("[4]", '["4"]', "wrong-type", "holes[0].par[0]", '"4"', "without the quotes"),
    ("[4]", "[true]", "wrong-type", "holes[0].par[0]", "true", "whole number"),
    ("[4]", "[4.5]", "wrong-type", "holes[0].par[0]", "4.5", "whole number"),
    ("[4]", "4", "wrong-type", "holes[0].par", "4", "[4]"),
    ("[4]", "[0]", "out-of-range", "holes[0].par[0]", "0", "at least 1"),
    ("[4]", f"[{'9' * 5000}]", "out-of-range", "holes[0].par[0]", "9" * 5000, "limit"),
    ("[1, 2]", "[1, false]", "wrong-type", "games[0].dice[0].faces[1]", "false", "or text"),
    ("[1, 2]", "[]", "bad-value", "games[0].dice[0].faces", '"faces"', "at least 1"),
    ('"number"', '"numbr"', "unknown-field", "holes[0].numbr", '"numbr"', "`number`"),
    ('"number": 1, ', "", "missing-field", "holes[0]", "{", "`number`"),
    ('"number": 1', '"number": 1, "number": 2', "field-twice", None, '"number"', "twice"),
    ('"add"', '"ad"', "bad-value", f"{ACTION}.do", '"ad"', '"add"'),
    ('"do": "add", ', "", "missing-field", ACTION, "{", "`do`"),
    ('"strokes": 1', '"strokes": "e"', "unknown-name", STROKES, '"e"', "`d`"),
    ('"strokes": 1', '"strokes": 2000000000', "out-of-range", STROKES, "2000000000", ""),
    (
        '"strokes": 1',
        '"strokes": {"op": "-", "of": [1]}',
        "wrong-value-count",
        STROKES,
        '"strokes"',
        "2",
    ),
    ('{"when"', '{"otherwise": true, "when"', "when-and-otherwise", LINE, "{", "both"),
    ('"name": "g"', '"name": "my game"', "bad-name", "games[0].name", '"my game"', "letter"),
    (
        '[{"number": 1',
        '[{"number": 2, "par": [3]}, {"number": 1',
        "holes-out-of-order",
        "holes[0]",
        "{",
        "order",
    ),
    ('"format": 1', '"format": 2', "unknown-format", "format", "2", "newer"),
    ('"format": 1', '"format": true', "unknown-format", "format", "true", "number 1"),
    ('"format": 1,', "", "missing-field", None, "{", "`format`"),
]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("edit", EDITS, ids=[edit[2] for edit in EDITS])
def test_a_bad_edit_is_reported_with_its_path_and_place(kind, edit):
    old, new, code, path, underlined, words = edit
    [found] = read(SMALL_JSON.replace(old, new, 1), kind).diagnostics
    assert (found.code, found.path, found.span.text) == (code, path, underlined)
    assert found.message.startswith(f"{path}: " if path else "")
    assert words in f"{found.message} {found.hint}"


@pytest.mark.parametrize(
    ("kind", "text", "code", "line", "words"),
    [
        ("json", " \n", "not-a-course", 1, "no compiled course"),
        ("yaml", "# Nothing\n", "not-a-course", 1, "no compiled course"),
        ("json", "[1]", "not-a-course", 1, "not a compiled"),
        ("json", '{"format": 1, "course": {}}', "not-a-course", 1, "saved round"),
        ("json", 'course "C" {}', "bad-json", 1, ".golf"),
        ("json", SMALL_JSON[:-2], "bad-json", 8, "too soon"),
        ("json", SMALL_JSON.replace("[4]}]", "[4]}],"), "bad-json", 8, "comma"),
        ("json", SMALL_JSON.replace('"T",', '"T", // Mine'), "bad-json", 3, "comments"),
        ("json", SMALL_JSON.replace('"T"', "“T”"), "bad-json", 3, "straight"),
        ("json", SMALL_JSON.replace('"T"', r'"\ud800"'), "bad-text", 3, "half"),
        ("json", SMALL_JSON.replace("[4]", "[NaN]"), "wrong-type", 8, "NaN"),
        ("json", "[" * 100_000, "past-limit", 1, "nested"),
        ("yaml", "[" * 100_000, "past-limit", 1, "nested"),
        ("yaml", SMALL_YAML.replace("  dice", "\tdice"), "bad-yaml", 5, "tab"),
        ("yaml", SMALL_YAML.replace("T", '"T'), "bad-yaml", 2, "quote"),
        ("yaml", SMALL_YAML.replace("T", r'"\ud800"'), "bad-yaml", 2, "escape"),
        ("yaml", SMALL_YAML.replace("T", "!!python/name:os.sep ''"), "bad-yaml", 2, "tag"),
        ("yaml", SMALL_YAML.replace("T", "&a [*a]"), "bad-yaml", 2, "`*a`"),
        ("yaml", SMALL_YAML.replace("T", "1984"), "wrong-type", 2, "in quotes"),
        ("yaml", SMALL_YAML + "---\na: 1", "bad-yaml", 11, "second document"),
        ("yaml", SMALL_YAML.replace("T", "Łąka 🏌").replace("3}", "x}"), "unknown-name", 7, "`x`"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_file_that_cannot_be_read_says_why_and_where(kind, text, code, line, words):
    [found] = read(text, kind).diagnostics
    assert (found.code, found.line) == (code, line)
    assert words in f"{found.message} {found.hint}"


def test_yaml_as_people_type_it():
    course = read(SMALL_YAML.replace("[4]", "[4.0]"), "yaml").course
    assert course.games[0].dice[0].faces == ("on", "no", "y")
    assert course.games[0].dice[0].per_hole is True
    assert [(hole.number, hole.par) for hole in course.holes] == [(1, (4,)), (2, (4,))]


def test_aliases_that_expand_hugely_are_refused():
    levels = (f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 10)}]" for n in range(30))
    [found] = read("\n".join(["format: 1", "a0: &a0 x", *levels]), "yaml").diagnostics
    assert found.code == "past-limit"
    assert "aliases" in found.message


@pytest.mark.parametrize("kind", KINDS)
def test_a_square_of_a_map_is_underlined(kind):
    text = write_compiled(
        compile_source(read_source(CASES / "good/corridor.golf"), DISK).course, kind
    )
    [found] = read(text.replace("2.~~~", "2.~x~"), kind).diagnostics
    assert (found.code, found.span.text) == ("unknown-square", "x")
    assert found.path == "boards[1].rows[0][3]"


def test_an_edited_built_in_is_blamed_where_it_was_edited():
    text = write_compiled(compile_source(read_source(HERON), DISK).course, "json")
    head, _, tail = text.rpartition('"right": "holed"')
    [found] = read(f'{head}"right": "holde"{tail}', "json").diagnostics
    assert (found.code, found.span.text) == ("unknown-face", '"holde"')
    assert found.fix.replacement == '"holed"'


def test_a_course_inside_another_file_is_placed_there():
    text = f'{{"scores": [],\n"course": {SMALL_JSON.replace("[4]", "[-4]")}}}'
    [found] = course_from_data(json.loads(text)["course"], Source("round.json", text)).diagnostics
    assert (found.path, found.line, found.span.text) == ("course.holes[0].par[0]", 9, "-4")


@pytest.mark.parametrize("name", ["out.json", "out.yaml", "OUT.YML"])
def test_compile_writes_a_file_that_analyses_the_same(golfc, tmp_path, name):
    assert golfc("compile", HERON, "-o", tmp_path / name).exit_code == 0
    assert golfc("check", tmp_path / name, "--strict").exit_code == 0
    wanted = golfc("analyze", HERON, "--json").stdout
    assert golfc("analyze", tmp_path / name, "--json").stdout == wanted


@pytest.mark.parametrize(("options", "start"), [((), "{"), (("--yaml",), "format: 1")])
def test_compile_prints_what_standard_input_reads(golfc, options, start):
    printed = golfc("compile", HERON, *options).stdout
    assert printed.startswith(start)
    assert golfc("compile", "-", *options, input=printed).stdout == printed


def test_compile_loses_nothing(golfc, tmp_path):
    out = tmp_path / "out.json"
    out.write_text("mine")
    refused = golfc("compile", HERON, "-o", out)
    assert (refused.exit_code, "--force" in refused.stderr) == (1, True)
    assert golfc("compile", CASES / "bad/unknown-face.golf", "-o", out, "--force").exit_code == 1
    assert golfc("compile", HERON, "-o", tmp_path / "out.golf").exit_code == 2
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(out, "mine")]
    assert golfc("compile", HERON, "-o", out, "--force").exit_code == 0
    assert json.loads(out.read_text())["format"] == 1
