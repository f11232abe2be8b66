"""Fuzzers of the files that are not courses: scorecards, maps and saved rounds."""

import json

from golfc.diagnostics import GolfError, Source
from golfc.play.record import read_round
from tests.fuzzers.sample import patience
from tests.helpers import ROOT
from tests.importing import maps as real_maps
from tests.importing import test_robustness as cards
from tests.play import test_saved_round as saved_rounds


def _imported(sample, *options):
    """Whatever is imported must pass `check`, and a refusal must write nothing."""
    course = sample.folder / "imported.golf"
    if sample.run("import", sample.path, "-o", course, *options, may_refuse=True) is None:
        assert not course.exists()
        return "refused"
    sample.run("check", course)
    return "imported"


def scorecards(sample):
    """Scorecards in every layout and format, with cells and bytes changed."""
    sample.write(".card", cards.mutated(sample.rng))
    options = [["--pars-from-lengths"], ["--course", 1], ["--units", "metres"]]
    return _imported(sample, "--game", "two-dice-golf", *sample.some(*options))


def maps(sample):
    """Untidy maps of a real course's kind, in every format, for each built-in game."""
    sample.write(".map", real_maps.mutated(sample.rng))
    return _imported(sample, *real_maps.random_options(sample.rng))


def rounds(sample):
    """The corpus's saved rounds, mutated. One that is read gives the card that it states."""
    original = sample.rng.choice(sorted((ROOT / "tests" / "corpus" / "rounds").glob("*.json")))
    sample.write(".json", text := saved_rounds.mutated(original.read_text("utf-8"), sample.rng))
    try:
        with patience():
            scores = read_round(Source(sample.path.name, text)).round.scores
    except GolfError:
        return "refused"
    assert scores == json.loads(text)["scores"]
    sample.run("play", "--replay", sample.path)
    sample.run("play", "--resume", sample.path, typed="hint\n1\n\nundo\n", may_refuse=True)
    sample.run("card", sample.path, "-o", sample.folder / "card.pdf", may_refuse=True)
    return "read"
