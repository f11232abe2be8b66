import re
from pathlib import Path

from golfc.diagnostics import Source
from golfc.workbench import diagnose, open_source

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"


def diagnostics_of(text):
    return diagnose(Source("test.golf", text)).diagnostics


def survey_of(text):
    """The survey of a course written out in a test, which must have no errors."""
    return open_source(Source("test.golf", text)).survey


def assert_holds(got, want, where=""):
    """Every key of `want` is in `got` with that value. Stored chances are given to six places."""
    if isinstance(want, dict):
        for key, value in want.items():
            assert key in got, f"{where}.{key}"
            assert_holds(got[key], value, f"{where}.{key}")
    elif isinstance(want, list):
        assert len(got) == len(want), where
        for i, value in enumerate(want):
            assert_holds(got[i], value, f"{where}[{i}]")
    elif isinstance(want, float):
        assert abs(got - want) <= (1e-6 if "distribution" in where else 1e-8), where
    else:
        assert got == want, where


def codes_listed_in(page):
    """The codes in the first column of a page's tables of errors."""
    tables = "".join(re.findall(r"^\| Code .*\n(?:\|.*\n)+", page, flags=re.MULTILINE))
    return [
        code for row in tables.splitlines() for code in re.findall("`(.+?)`", row.split("|")[1])
    ]
