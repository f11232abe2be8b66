import subprocess
import sys

import pytest

from tests.helpers import ROOT


@pytest.mark.slow
def test_the_fuzzers_run_and_find_nothing():
    options = ["--seed", "1", "--runs", "1", "--minutes", "10"]
    command = [sys.executable, ROOT / "scripts" / "fuzz.py", *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.count(" 1 files: ") == 10
    assert "1 played" in done.stdout
