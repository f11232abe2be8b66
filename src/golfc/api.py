"""The functions that Python programs call."""

import os

from golfc.analysis.result import Analysis
from golfc.analysis.summary import summarise
from golfc.analysis.survey import Survey
from golfc.check.errors import proved
from golfc.host import parser_cache
from golfc.host.courses import open_course
from golfc.model import Course

# Loading solves every hole to prove it, and analysing that course is usually the next call.
_latest: list[Survey] = []


def load(path: str | os.PathLike[str]) -> Course:
    """Reads a `.golf` file, a compiled course or a bundled example, and proves its rules sound.

    Raises `GolfError`, whose `diagnostics` say what is wrong and where.
    """
    parser_cache.install()
    opened = open_course(os.fspath(path))
    _latest[:] = [opened.survey]
    return opened.course


def analyze(course: Course, tee: str | None = None) -> Analysis:
    """How the course scores from a tee set, the first by default.

    Raises `GolfError` for an unknown tee set, or a course that has been changed to be unsound.
    """
    survey = next((known for known in _latest if known.course is course), None) or proved(course)
    return summarise(survey, survey.tee_named(tee))
