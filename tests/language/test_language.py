"""The language reference, sentence by sentence. cases.py explains the files."""

import re
import sys
from fractions import Fraction

import pytest

from golfc.check.examine import examine
from golfc.compiler.compiled_file import write_compiled
from golfc.diagnostics import Source
from golfc.files import MemoryFiles
from tests.language.cases import MARK, files_in


def each_of(file):
    cases = [pytest.param(*case, id=case[0]) for case in files_in(file)]
    return pytest.mark.parametrize(("name", "words", "text"), cases)


LIBRARIES = MemoryFiles({name: text for name, _, text in files_in("libraries.txt")})


def examined(name, text):
    return examine(Source(f"{name}.golf", MARK.sub("", text)), LIBRARIES)


@each_of("accepted.txt")
def test_accepted(name, words, text):
    result = examined(name, text)
    assert [d for d in result.diagnostics if d.severity == "error" or "lax" not in words] == []
    if survey := result.survey:
        course = survey.course
        if means := [float(Fraction(word)) for word in words if word != "lax"]:
            got = [survey.hole(h.number, t).mean for t in course.tee_sets for h in course.holes]
            assert got == pytest.approx(means, abs=1e-7)
        again = examine(Source("again.json", write_compiled(course, "json")))
        assert again.compiled.course == course
        assert [d.code for d in again.diagnostics if d.severity == "error"] == []


@each_of("refused.txt")
def test_refused(name, words, text):
    lines = enumerate(text.splitlines(), 1)
    marks = {(m[1], int(m[2] or n)): m[3] for n, line in lines if (m := MARK.search(line))}
    found = [
        ((d.severity, d.line), f"{d.message} {d.hint}")
        for d in examined(name, text).diagnostics
        if d.severity == "error" or "lax" not in words or (d.severity, d.line) in marks
    ]
    assert sorted(place for place, _ in found) == sorted(marks)
    for place, said in found:
        for wanted in marks[place].split(" & "):
            if sys.platform == "win32":
                said = said.replace("deeper than the limit of 95", "deeper than the limit of 100")
            assert re.search(rf"(?<![\w-]){re.escape(wanted)}s?(?![\w-])", said, re.IGNORECASE)
