"""What users stored with a release, and what their scripts rely on, must go on working."""

import json

import pytest

from scripts.freeze import CORPUS, INTERFACE, interface, result_of, stored_files
from tests.helpers import assert_holds
from tests.studio.calls import CAN_CALL, call

STORED = stored_files()


@pytest.mark.parametrize("path", STORED, ids=lambda path: f"{path.parent.name}/{path.name}")
@pytest.mark.slow
def test_a_stored_file_gives_its_result(path):
    assert_holds(result_of(path), json.loads(STORED[path].read_text(encoding="utf-8")))


@pytest.mark.skipif(not CAN_CALL, reason="Needs Node and the studio's packages")
@pytest.mark.slow
def test_the_studio_opens_a_stored_link_and_a_browsers_files():
    link, browser = (
        json.loads((CORPUS / "studio" / name).read_bytes())
        for name in ("link.json", "browser.json")
    )
    answers = call([["unpacked", link["shared"]], ["filesIn", browser["storage"]]])
    assert answers == [{"result": link["course"]}, {"result": browser["files"]}]


def test_the_interface_is_as_recorded():
    recorded, current = set(INTERFACE.read_text().splitlines()), interface()
    assert sorted(recorded - current) == [], "Released, and so may not be taken away"
    assert sorted(current - recorded) == [], "Record these with scripts/freeze.py"
