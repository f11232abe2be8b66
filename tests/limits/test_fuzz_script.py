"""Each fuzzer still runs, as far as the first sample that is not refused."""

import pytest

from scripts import fuzz
from tests.studio.calls import CAN_CALL

# Where to start, to come soon to a sample that is quick.
SEEDS = {"text": 153, "edits": 15, "dice": 2, "boards": 4, "choices": 5, "flights": 8}
SEEDS |= {"built_ins": 4, "compiled": 32, "maps": 3, "designing": 3, "playing": 4, "language": 2}


@pytest.mark.parametrize("name", fuzz.FUZZERS)
@pytest.mark.slow
def test_a_fuzzer_finds_nothing(name, tmp_path):
    if name == "links" and not CAN_CALL:
        pytest.skip("Needs Node and the studio's packages")
    outcomes = (fuzz.attempt(name, seed, tmp_path)[0] for seed in range(SEEDS.get(name, 1), 999))
    assert next(outcome for outcome in outcomes if outcome != "refused") != "FAULTS"


def test_a_fault_is_told_with_its_seed_and_its_file_is_kept(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(fuzz.FUZZERS, "dice", lambda sample: sample.write(".golf", "x") or 1 / 0)
    assert fuzz.attempt("dice", 7, tmp_path) == ("FAULTS", 0)
    assert "--only dice --seed 7" in capsys.readouterr().out
    assert (tmp_path / "dice-7" / "sample.golf").read_text() == "x"
