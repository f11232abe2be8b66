"""What users stored with a release, and what their scripts rely on, must go on working."""

import json

import pytest

from scripts.freeze import INTERFACE, interface, result_of, stored_files
from tests.helpers import assert_holds

STORED = stored_files()


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.name}")
@pytest.mark.slow
def test_a_stored_file_gives_its_result(path):
    assert_holds(result_of(path), json.loads(STORED[path].read_text(encoding="utf-8")))


def test_the_interface_is_as_recorded():
    recorded, current = set(INTERFACE.read_text().splitlines()), interface()
    assert sorted(recorded - current) == [], "Released, and so may not be taken away"
    assert sorted(current - recorded) == [], "Record these with scripts/freeze.py"
