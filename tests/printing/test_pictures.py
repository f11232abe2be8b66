import runpy

import pytest

from tests.helpers import ROOT
from tests.snapshots.comparison import picture_difference


@pytest.mark.slow
def test_the_readmes_pictures_are_what_golfc_draws(tmp_path):
    runpy.run_path(str(ROOT / "scripts" / "pictures.py"))["main"](tmp_path)
    assert {path.stem for path in tmp_path.iterdir()} == {"card", "board", "booklet", "diagnostic"}
    for path in tmp_path.iterdir():
        assert 20_000 < path.stat().st_size < 400_000
        shown = (ROOT / "docs" / "images" / path.name).read_bytes()
        assert picture_difference(path.read_bytes(), shown) is None, "Run scripts/pictures.py."
