"""Runs the tests' fuzzers on fresh seeds, and puts each course that compiles through the commands.

    python scripts/fuzz.py --minutes 10
    python scripts/fuzz.py --only dice --seed 1234 --runs 1    # one sample again

A fault is an exception, a broken promise or a step that hangs. Each is printed with its seed,
and the file that showed it is kept.
"""

import argparse
import json
import random
import re
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from click.testing import CliRunner

from golfc.check.examine import examine
from golfc.cli import golfc
from golfc.diagnostics import GolfError, Source
from golfc.host.disk import DISK, read_source
from golfc.play.record import read_round
from golfc.scoring.formats import FORMATS
from tests.analysis import random_rules
from tests.board import courses as random_boards
from tests.compiler import test_compiled_fuzz as compiled_files
from tests.general import random_games
from tests.importing import maps as real_maps
from tests.importing import test_robustness as scorecards
from tests.play import test_saved_round as saved_rounds
from tests.syntax import fuzzing as texts
from tests.syntax.sources import good_sources

# Seconds of processor time after which one step counts as hung.
PATIENCE = 30
ROUNDS = ("heron-creek", "two-dice-links", "corridor", "ricochet")
EDGES = (0, 1, 2, 3, 7, 18, 99, 100, 101, 144, 999, 1000, 10**9)

originals = cache(good_sources)


class Hung(BaseException):
    """Not an Exception, so that nothing on the way mistakes it for bad input."""


@contextmanager
def patience() -> Iterator[None]:
    def give_up(*_: object) -> None:
        raise Hung(f"more than {PATIENCE} s")

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


class Sample:
    """One random file. Each fuzzer makes its own, and returns a word for what became of it."""

    def __init__(self, seed: int, folder: Path) -> None:
        self.seed, self.folder, self.rng = seed, folder, random.Random(seed)
        self.path = folder / "sample"
        self.commands = 0

    def write(self, suffix: str, content: str | bytes) -> None:
        self.path = self.path.with_suffix(suffix)
        data = content.encode(errors="replace") if isinstance(content, str) else content
        self.path.write_bytes(data)

    def text(self) -> str:
        """From the grammar, or a good file with its words mutated."""
        source = texts.sample(self.seed, originals())
        self.write(".golf", source.text)
        with patience():
            texts.check_compiling(source)
            texts.check_formatting(source)
        return self.use()

    def edits(self) -> str:
        """A good file with a few numbers changed or lines dropped, so that it often compiles."""
        text = self.rng.choice(originals()).text
        for _ in range(self.rng.randint(1, 3)):
            pattern = self.rng.choice([r"\b\d+\b", r"\b\d+\b", r"(?m)^[^{}\n]+$"])
            if places := list(re.finditer(pattern, text)):
                place = self.rng.choice(places)
                new = self.rng.choice(EDGES) if place[0].isdigit() else ""
                text = f"{text[: place.start()]}{new}{text[place.end() :]}"
        self.write(".golf", text)
        return self.use()

    def dice(self) -> str:
        self.write(".golf", random_rules.random_course(self.rng))
        return self.use()

    def boards(self) -> str:
        self.write(".golf", random_boards.random_course(self.seed))
        return self.use()

    def choices(self) -> str:
        self.write(".golf", random_games.dice_course(self.seed))
        return self.use()

    def flights(self) -> str:
        self.write(".golf", random_games.board_course(self.seed))
        return self.use()

    def compiled(self) -> str:
        if (kind := self.rng.choice(["json", "yaml", "data", "data"])) == "data":
            self.write(".json", json.dumps(compiled_files.mutate_data(self.rng)))
        else:
            self.write(f".{kind}", compiled_files.mutate_text(self.rng, kind))
        with patience():
            compiled_files.assert_survives(Source(self.path.name, self.path.read_text("utf-8")))
        return self.use()

    def importer(self) -> str:
        self.write(".card", scorecards.mutated(self.rng))
        with patience():
            return str(scorecards.outcome(self.path.read_bytes()))

    def maps(self) -> str:
        """An untidy map in one of the formats. Whatever is imported must pass `check`."""
        self.write(".map", real_maps.mutated(self.rng))
        course, options = self.folder / "map.golf", real_maps.random_options(self.rng)
        self.run("import", self.path, "-o", course, *options, may_refuse=True)
        if not course.exists():
            return "refused"
        self.run("check", course)
        return "imported"

    def rounds(self) -> str:
        text = saved_rounds.mutated(saved_round(self.rng.choice(ROUNDS)), self.rng)
        self.write(".json", text)
        try:
            with patience():
                scores = read_round(Source(self.path.name, text)).round.scores
        except GolfError:
            return "refused"
        assert scores == json.loads(text)["scores"]
        self.run("play", "--replay", self.path)
        self.run("card", self.path, "-o", self.folder / "card.pdf", may_refuse=True)
        return "read"

    def use(self) -> str:
        """Whatever `check` passes, every other command must take."""
        try:
            with patience():
                survey = examine(read_source(self.path), DISK).survey
        except GolfError:
            return "refused"
        if survey is None:
            return "refused"
        rng, course, saved = self.rng, self.path, self.folder / "round.json"
        hole = rng.choice(survey.course.holes).number
        format = rng.choice(list(FORMATS.values()))
        players = ",".join("ABCDEFGH"[: max(2, format.fewest)])
        entry = ("--format", format.name, "--players", players, "--seed", self.seed)
        options = [["--json"], ["--full"], ["--impact"], ["--casual"], ["--hole", hole], ["--csv"]]
        self.run("analyze", course, *rng.choice(options), may_refuse=True)
        self.run("explain", course, "--hole", hole)
        self.run("play", course, "--auto", *entry, "--save", saved)
        self.run("play", "--replay", saved)
        self.run("card", course, "--kit", "-o", self.folder / "kit.pdf", may_refuse=True)
        self.run(*rng.choice([
            ("odds", course, *entry, "--rounds", 10),
            ("simulate", course, "--rounds", 100, "--seed", self.seed),
            ("report", course, "-o", "-"),
            ("diff", course, course),
        ]))  # fmt: skip
        return "played"

    def run(self, *args: object, may_refuse: bool = False) -> None:
        self.commands += 1
        with patience():
            result = CliRunner().invoke(golfc, list(map(str, args)), catch_exceptions=False)
        assert result.exit_code in (0, int(may_refuse)), f"{args[0]}: {result.stderr[:300]}"


FUZZERS: dict[str, Callable[[Sample], str]] = {
    fuzzer.__name__: fuzzer
    for fuzzer in (
        Sample.text, Sample.edits, Sample.dice, Sample.boards, Sample.choices, Sample.flights,
        Sample.compiled, Sample.importer, Sample.maps, Sample.rounds,
    )
}  # fmt: skip


@cache
def saved_round(name: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        return str(saved_rounds.saved_text(name, Path(folder) / "round.json"))


def attempt(name: str, seed: int, keep: Path) -> tuple[str, int]:
    """What became of one sample, and how many commands it went through."""
    with tempfile.TemporaryDirectory() as folder:
        sample = Sample(seed, Path(folder))
        try:
            return FUZZERS[name](sample), sample.commands
        except (Exception, Hung):
            print(f"--only {name} --seed {seed} --runs 1", flush=True)
            traceback.print_exc(limit=-6, file=sys.stdout)
            if sample.path.exists():
                keep.mkdir(parents=True, exist_ok=True)
                (keep / f"{name}-{seed}{sample.path.suffix}").write_bytes(sample.path.read_bytes())
            return "FAULTS", sample.commands


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=1, help="how long to go on")
    parser.add_argument("--runs", type=int, default=sys.maxsize, help="the most for each fuzzer")
    parser.add_argument("--seed", type=int, default=random.getrandbits(32), help="the first seed")
    parser.add_argument("--only", choices=FUZZERS, action="append", help="may repeat")
    parser.add_argument("--keep", type=Path, default=Path("fuzz-faults"), help="a folder")
    options = parser.parse_args()

    spent = dict.fromkeys(options.only or FUZZERS, 0.0)
    outcomes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    commands, stop = 0, time.monotonic() + 60 * options.minutes
    while spent and (start := time.monotonic()) < stop:
        # Each fuzzer gets an equal share of the time.
        name = min(spent, key=spent.__getitem__)
        outcome, ran = attempt(name, options.seed + outcomes[name].total(), options.keep)
        outcomes[name][outcome] += 1
        commands += ran
        spent[name] += time.monotonic() - start
        if outcomes[name].total() >= options.runs:
            del spent[name]
    for name, counts in outcomes.items():
        told = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(counts.items()))
        print(f"{name:<9} {counts.total():>7,} files: {told}")
    print(f"{commands:,} commands run, from seed {options.seed}")
    return any("FAULTS" in counts for counts in outcomes.values())


if __name__ == "__main__":
    sys.exit(main())
