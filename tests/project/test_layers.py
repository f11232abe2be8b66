"""The import contracts in pyproject.toml hold, and each is broken by what it is there to stop."""

import os
import re
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.helpers import ROOT

SETTINGS = ROOT / "pyproject.toml"
# A module, a line to add to it, and a word from the name of the contract that this breaks.
BREACHES = [
    ("rules/hole.py", "import golfc.analysis.result", "below"),
    ("stray.py", "", "below"),
    ("terminal/text.py", "import golfc.host.disk", "outermost"),
    ("printing/paper.py", "import click", "terminal"),
    ("workbench/library.py", "import pathlib", "disk"),
    ("studio/results.py", "import threading", "browser"),
    ("compiler/result.py", "import lark", "lark"),
    ("analysis/dice.py", "import numpy", "numpy"),
]


def broken_in(folder):
    script = "from importlinter.cli import lint_imports_command as run; run()"
    command = [sys.executable, "-c", script, "--no-cache", "--config", SETTINGS]
    environment = os.environ | {"COLUMNS": "200", "PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    said = done.stdout.decode()
    assert "Contracts: " in said, said
    return re.findall(r"(?m)^(.+) BROKEN", said)


def test_the_contracts_are_kept():
    assert broken_in(ROOT / "src") == []


@pytest.mark.parametrize("breaches", [BREACHES[:1], BREACHES[1:]], ids=["upward", "the rest"])
def test_a_breach_breaks_its_contract(tmp_path, breaches):
    package = tmp_path / "golfc"
    shutil.copytree(ROOT / "src" / "golfc", package, ignore=shutil.ignore_patterns("__pycache__"))
    for module, line, _ in breaches:
        with (package / module).open("a") as file:
            file.write(f"{line}\n")
    for name, (_, _, word) in zip(broken_in(tmp_path), breaches, strict=True):
        assert word in name


def test_every_contract_has_a_breach():
    contracts = tomllib.loads(SETTINGS.read_text("utf-8"))["tool"]["importlinter"]["contracts"]
    assert [c["name"] for c in contracts if not any(b[2] in c["name"] for b in BREACHES)] == []
