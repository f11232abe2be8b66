import shutil

import pytest

from tests.snapshots.comparison import Picture, Text
from tests.snapshots.transcript import ROOT, Transcript


@pytest.fixture
def transcript(golfc, tmp_path, monkeypatch):
    """An empty transcript, in a folder that holds the corpus's courses."""
    shutil.copytree(ROOT / "tests" / "corpus" / "courses", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("LINES", "60")
    return Transcript(golfc)


@pytest.fixture
def text_snapshot(snapshot):
    return snapshot.use_extension(Text)


@pytest.fixture
def picture_snapshot(snapshot):
    return snapshot.use_extension(Picture)
