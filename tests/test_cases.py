"""Whole files with their results. `# error: words` marks a line that `check` must report."""

import json
import re

import pytest

from tests.helpers import CASES, assert_holds

MARK = re.compile(r"# (error|warning)(?: at line (\d+))?: (.+)")
WITHOUT_WARNINGS = ["boxed", "three-pars", "heron-creek", "pub", "parkland"]
SLOW = [
    "six-dice",
    "pencil-eighteen",
    "yardage-eighteen",
    "hex-nine",
    "chart-hills",
    "chart-hills.golfer-wild",
]


def cases(pattern):
    params = [
        pytest.param(path, id=path.stem, marks=[pytest.mark.slow] * (path.stem in SLOW))
        for path in sorted(CASES.glob(pattern))
    ]
    return pytest.mark.parametrize("case", params)


def assert_analysed(golfc, course, case):
    """The name of the results may go on to give a tee set, or `golfer-` and a golfer."""
    option = case.stem.partition(".")[2]
    golfer = option.removeprefix("golfer-")
    options = ["--golfer" if golfer != option else "--tee", golfer] if option else []
    result = golfc("analyze", course, "--json", *options)
    assert_holds(json.loads(result.stdout), json.loads(case.read_text()))


@cases("*/good/*.json")
def test_analysis_with_choices_or_aim(golfc, case):
    """`analyze` refuses what `check` does, and tests/compiler has these as JSON and YAML."""
    assert_analysed(golfc, case.with_name(f"{case.stem.partition('.')[0]}.golf"), case)


@cases("good/*.json")
@pytest.mark.parametrize("form", ["golf", "json", "yaml"])
def test_analysis(golfc, tmp_path, case, form):
    name = case.stem.partition(".")[0]
    course = case.with_name(f"{name}.golf")
    if form != "golf":
        source, course = course, tmp_path / f"{name}.{form}"
        assert golfc("compile", source, "-o", course).exit_code == 0
    assert (
        golfc("check", course, *(["--strict"] if name in WITHOUT_WARNINGS else [])).exit_code == 0
    )
    assert_analysed(golfc, course, case)


@cases("**/bad/*.golf")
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
