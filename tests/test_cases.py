"""Whole files with their results. `# error: words` marks a line that `check` must report."""

import json
import re

import pytest

from tests.helpers import CASES, assert_holds

MARK = re.compile(r"# (error|warning)(?: at line (\d+))?: (.+)")
WITHOUT_WARNINGS = ["boxed", "three-pars", "heron-creek", "pub", "parkland"]


def cases(pattern):
    return pytest.mark.parametrize("case", sorted(CASES.glob(pattern)), ids=lambda path: path.stem)


@cases("good/*.json")
@pytest.mark.parametrize("form", ["golf", "json", "yaml"])
def test_analysis(golfc, tmp_path, case, form):
    name, _, tee = case.stem.partition(".")
    course = case.with_name(f"{name}.golf")
    if form != "golf":
        source, course = course, tmp_path / f"{name}.{form}"
        assert golfc("compile", source, "-o", course).exit_code == 0
    assert (
        golfc("check", course, *(["--strict"] if name in WITHOUT_WARNINGS else [])).exit_code == 0
    )
    result = golfc("analyze", course, "--json", *(["--tee", tee] if tee else []))
    assert_holds(json.loads(result.stdout), json.loads(case.read_text()))


@cases("bad/*.golf")
def test_diagnostics(golfc, tmp_path, case):
    text = case.read_text()
    lines = enumerate(text.splitlines(), 1)
    marks = [(m[1], int(m[2] or n), m[3]) for n, line in lines if (m := MARK.search(line))]
    (unmarked := tmp_path / case.name).write_text(MARK.sub("", text))
    result = golfc("check", unmarked, "--json")
    found = json.loads(result.stdout)["diagnostics"]
    for severity, line, words in marks:
        here = [d for d in found if (d["severity"], d["line"]) == (severity, line)]
        said = " ".join(f"{d['message']} {d.get('hint', '')}" for d in here)
        assert re.search(rf"(?<![\w-]){re.escape(words)}s?(?![\w-])", said, re.IGNORECASE)
    errors = {line for severity, line, _ in marks if severity == "error"}
    assert {d["line"] for d in found if d["severity"] == "error"} == errors
    assert result.exit_code == bool(errors)
