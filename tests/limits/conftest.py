import os

import pytest

from tests.helpers import ROOT


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The process that the others are forked from finds `tests` by this.
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
