"""What each `--json` prints fits its schema."""

import json
import runpy

import click
import jsonschema
import pytest

from golfc import cli
from tests.helpers import CASES, ROOT

# Between them, the first print every key.
RUNS = [
    *runpy.run_path(str(ROOT / "scripts" / "freeze.py"))["JSON_RUNS"],
    ("check", "boxed"),
    ("check", "no-such.golf", *sorted((CASES / "bad").glob("*.golf"))),
    ("analyze", "heron-creek"),
    ("list", "rules"),
    ("diff", "heron-creek", "old-course"),
    ("simulate", "boxed", "--rounds", 1),
    ("play", "boxed"),
]


def schema_of(command):
    name = "analysis" if command == "analyze" else command
    return json.loads((ROOT / "schemas" / f"{name}.schema.json").read_bytes())


@pytest.mark.parametrize("arguments", RUNS, ids=lambda arguments: arguments[0])
def test_the_output_fits_and_a_wrong_one_does_not(golfc, arguments):
    printed = json.loads(golfc(*arguments, "--json", input="").stdout)
    validator = jsonschema.Draft202012Validator(schema_of(arguments[0]))
    validator.validate(printed)
    assert not validator.is_valid(printed | {next(iter(printed)): [{}]})


def test_no_command_is_left_out():
    commands = {
        name: cli.golfc.get_command(click.Context(cli.golfc), name) for name in cli.COMMANDS
    }
    printing = {name for name, c in commands.items() if any("--json" in p.opts for p in c.params)}
    assert printing == {arguments[0] for arguments in RUNS}
