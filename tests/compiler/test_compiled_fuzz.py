"""Mutated compiled files end in diagnostics, never in an exception."""

import copy
import json
import random
from functools import cache

import jsonschema
import pytest

from golfc.check.examine import examine
from golfc.check.result import placed
from golfc.compiler import compile_source
from golfc.compiler.compiled_file import write_compiled
from golfc.compiler.data.schema import schema_faults
from golfc.diagnostics import Source
from golfc.host.disk import DISK, read_source
from golfc.terminal.diagnostics import render
from tests.helpers import CASES, ROOT

RUNS = 60
NAMES = ["heron-creek", "layers", "two-dice-links", "pub", "ricochet", "corridor", "notebook"]
NAMES += ["earned", "day-of-weather", "plain-markers", "hex-heath"]
NUMBERS = [0, 1, 2, 3, 4, -1, -7, 19, 100, 101, 145, 10**9, -(10**9), 10**12]
WORDS = ["", "tee", "lie", "club", "par", "yards", "hole", "any", "ball", "green", "g", "é", "a b"]
ODDITIES = [None, True, 1.5, [], {}, [[]], {"op": "-", "of": [1]}, {"low": 1, "high": "d"}]
SCRAPS = [*"{}[]:,\"'\\\n\t#&*!|>-?%@ ", "\\ud800", "&a ", "*a", "<<: ", "---\n", "1e999", "\x85"]
SETTINGS = {
    "count": 2, "per_hole": True, "replace": True, "otherwise": True, "no_hazards": True,
    "pick_up": "par", "directions": 4, "cup_catches": 1, "clubs": ["a"], "choose_club_once": True,
    "holes": [1], "yards": [300], "metres": [1], "index": [1], "via": ["water"], "tees": ["a", "b"],
    "per_round": True, "may": True, "label": "Go", "golfers": ["steady"], "die": "d", "turning": 1,
}  # fmt: skip


@cache
def written(name, kind):
    (path,) = CASES.glob(f"**/good/{name}.golf")
    return write_compiled(compile_source(read_source(path), DISK).course, kind)


def slots(data):
    """Every (holder, key) in the data."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from slots(data[key])


def mutate_data(rng):
    data = json.loads(written(rng.choice(NAMES), "json"))
    for _ in range(rng.choice([1, 1, 2, 3])):
        every = list(slots(data))
        holder, key = rng.choice(every)
        value, roll = holder[key], rng.random()
        if roll < 0.15:
            del holder[key]
        elif roll < 0.2:
            holder[key] = copy.deepcopy(rng.choice(ODDITIES))
        elif roll < 0.3 and isinstance(holder, list):
            holder.insert(rng.randrange(len(holder)), copy.deepcopy(value))
        elif roll < 0.4 and isinstance(holder, dict):
            setting = rng.choice(list(SETTINGS))
            holder[setting] = copy.deepcopy(SETTINGS[setting])
        elif roll < 0.7 and isinstance(value, int | str):
            holder[key] = rng.choice(NUMBERS if isinstance(value, int) else WORDS)
        else:
            donors = [*every, *slots(json.loads(written(rng.choice(NAMES), "json")))]
            alike = [h[k] for h, k in donors if k == key and type(h[k]) is type(value)]
            holder[key] = copy.deepcopy(rng.choice(alike))
    return data


def mutate_text(rng, kind):
    text = written(rng.choice(NAMES), kind)
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(text)), rng.randrange(len(text))
        scrap = rng.choice([rng.choice(SCRAPS), "", text[other : other + rng.randint(1, 60)]])
        text = text[:at] + scrap + text[at + rng.choice([0, 1, 20]) :]
    return text


def assert_survives(source):
    examined = examine(source)
    assert examined.survey or examined.diagnostics
    for found in examined.diagnostics:
        assert 0 <= found.span.start <= found.span.end <= len(source.text)
        assert found.code in render(found)
        json.dumps(placed(found).model_dump(mode="json"))


@pytest.mark.parametrize("kind", ["json", "yaml"])
@pytest.mark.slow
def test_damaged_text(kind):
    for seed in range(RUNS * 2):
        assert_survives(Source(f"{seed}.{kind}", mutate_text(random.Random(seed), kind)))


@pytest.mark.slow
def test_damaged_data():
    for seed in range(RUNS * 2):
        assert_survives(Source(f"{seed}.json", json.dumps(mutate_data(random.Random(seed)))))


@pytest.mark.slow
def test_the_quick_schema_check_agrees_with_the_plain_one():
    schema = json.loads((ROOT / "schemas" / "course.schema.json").read_text())
    plain = jsonschema.Draft202012Validator(schema)
    shape = jsonschema.Draft202012Validator(json.loads(json.dumps(schema).replace("allOf", "x")))
    verdicts = set()
    for seed in range(RUNS):
        data = mutate_data(random.Random(seed))
        # What is under `allOf` the quick check leaves to the compiler, which must then refuse it.
        verdicts.add(fits := shape.is_valid(data))
        assert fits == (not schema_faults(data, "course")), seed
        if not plain.is_valid(data):
            assert compile_source(Source("test.json", json.dumps(data))).diagnostics, seed
    assert verdicts == {True, False}
