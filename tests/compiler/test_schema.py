"""The course schema, as other tools use it, refuses what the compiler refuses."""

import json

import jsonschema
import pytest
import yaml

from golfc.compiler import compile_source
from golfc.diagnostics import Source
from tests.helpers import ROOT

CORPUS = ROOT / "tests" / "corpus"
DICE, BOARD = "heron-creek.json", "ricochet.json"


def schema(name):
    text = (ROOT / "schemas" / f"{name}.schema.json").read_text("utf-8")
    return jsonschema.Draft202012Validator(json.loads(text))


def stored(name):
    return json.loads((CORPUS / "compiled" / name).read_text("utf-8"))


def with_field(name, path, value):
    holder = data = stored(name)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        holder = holder[step]
    holder[last] = value
    return data


def codes(data):
    return [found.code for found in compile_source(Source("a.json", json.dumps(data))).diagnostics]


@pytest.mark.parametrize(
    ("name", "path", "value", "code"),
    [
        (DICE, "holes.0.par", [], "missing-par"),
        (DICE, "holes.0.par", [-4], "out-of-range"),
        (DICE, "holes.0.par", [4] * 13, "values-per-tee"),
        (DICE, "holes.0.yards", [0], "out-of-range"),
        (DICE, "holes.0.metres", [300], "set-twice"),
        (DICE, "holes.0.index", [0], "out-of-range"),
        (DICE, "holes.0.number", 0, "out-of-range"),
        (DICE, "holes.0.tee", ["one"], "wrong-kind-of-game"),
        (DICE, "holes", [], "no-holes"),
        (DICE, "tees", ["a", "a", "b"], "defined-twice"),
        (DICE, "hazards", [{"name": "water", "holes": [0]}], "unknown-hole"),
        (DICE, "pick_up", 0, "out-of-range"),
        (DICE, "allow", ["no-holes"], "unknown-warning"),
        (DICE, "boards", [{"rows": ["1A"]}], "wrong-kind-of-game"),
        (DICE, "games.0.pars", [0], "out-of-range"),
        (DICE, "games.1.hazards", ["water", "water"], "defined-twice"),
        (DICE, "games.1.dice.4.count", 0, "out-of-range"),
        (DICE, "games.1.dice.4.faces", [1, "two"], "mixed-faces"),
        (BOARD, "holes.0.par", [-4], "out-of-range"),
        (BOARD, "holes.0.tee", [], "missing-tee"),
        (BOARD, "holes.0.green", None, "missing-green"),
        (BOARD, "boards", [], "missing-board"),
        (BOARD, "boards.0.rows", [], "empty-map"),
        (BOARD, "boards.0.tees.0.character", "12", "bad-character"),
        (BOARD, "games.0.terrains.0.character", "", "bad-character"),
        (BOARD, "games.0.terrains.0.colour", "red", "bad-colour"),
        (BOARD, "games.0.directions", 5, "out-of-range"),
        (BOARD, "games.0.cup_catches", -1, "out-of-range"),
        (BOARD, "games.0.clubs", ["a", "a"], "defined-twice"),
    ],
)
def test_both_refuse_it_and_the_compiler_says_why(name, path, value, code):
    data = with_field(name, path, value)
    assert not schema("course").is_valid(data)
    assert code in codes(data)


def test_a_hole_on_a_board_needs_no_par():
    data = with_field(BOARD, "holes.0.par", [])
    schema("course").validate(data)
    assert codes(data) == []


@pytest.mark.parametrize(
    "path", sorted([*CORPUS.glob("compiled/*"), *CORPUS.glob("rounds/*")]), ids=lambda p: p.name
)
def test_every_stored_file_fits(path):
    read = json.loads if path.suffix == ".json" else yaml.safe_load
    kind = "round" if path.parent.name == "rounds" else "course"
    schema(kind).validate(read(path.read_text("utf-8")))


@pytest.mark.parametrize("name", ["a.json", "a.yaml", "-"])
def test_a_file_may_name_its_schema(name):
    data = {"$schema": "../schemas/course.schema.json", **stored(DICE)}
    schema("course").validate(data)
    text = json.dumps(data) if name == "a.json" else yaml.safe_dump(data, sort_keys=False)
    result = compile_source(Source(name, text))
    assert result.diagnostics == []
    assert result.course == compile_source(Source("a.json", json.dumps(stored(DICE)))).course


def test_the_name_of_the_schema_is_text():
    assert codes({"$schema": 1, **stored(DICE)}) == ["wrong-type"]
