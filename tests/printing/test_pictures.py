import runpy

from tests.helpers import ROOT


def test_the_script_draws_each_of_the_readmes_pictures(tmp_path):
    runpy.run_path(str(ROOT / "scripts" / "pictures.py"))["main"](tmp_path)
    assert {path.stem for path in tmp_path.iterdir()} == {"card", "board", "diagnostic"}
    for path in tmp_path.iterdir():
        assert path.read_bytes().startswith(b"\x89PNG")
        assert 20_000 < path.stat().st_size < 400_000
        assert (ROOT / "docs" / "images" / path.name).exists()
