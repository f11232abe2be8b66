from pathlib import Path

from golfc.diagnostics import Source
from golfc.loading import examine, require_course

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"


def diagnostics_of(text):
    return examine(Source("test.golf", text)).diagnostics


def survey_of(text):
    """The survey of a course written out in a test, which must have no errors."""
    return require_course(examine(Source("test.golf", text), warnings=False)).survey
