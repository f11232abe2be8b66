"""The functions that Python programs call. docs/python.md describes them."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from golfc import limits, workbench
from golfc.analysis.result import Analysis
from golfc.analysis.survey import Survey
from golfc.check.errors import proved
from golfc.diagnostics import Diagnostic, GolfError, Source, refusal
from golfc.files import MemoryFiles, with_line_feeds
from golfc.host import parser_cache
from golfc.host.courses import open_course
from golfc.model import Course
from golfc.scoring.formats import EntryError
from golfc.scoring.handicaps import LARGEST_HANDICAP, as_written

if TYPE_CHECKING:
    from golfc.odds.data import MatchOdds, Simulation
    from golfc.workbench.rounds import LiveRound

# The file that diagnostics name for a text.
_TEXT = "<string>"
# In place of hints that name a command's flags.
_HINTS = {
    "missing-glyph": "Use other characters, or install a font that has them.",
    "cannot-typeset": None,
    "too-many-sheets": "Print a `booklet`, or print with `golfc card`, which can scale it.",
    "too-much-to-print": "Leave out `kit`, or use fewer or shorter notes, rules and tee sets.",
}
# Loading solves every hole to prove it, and asking about that course is usually the next call.
_latest: list[Survey] = []


def load(path: str | os.PathLike[str]) -> Course:
    """Reads a `.golf` file, a compiled course or a bundled example, and proves its rules sound.

    Raises `GolfError`, whose `diagnostics` say what is wrong and where.
    """
    _require(isinstance(path, str | os.PathLike), "path", "a string or a path")
    parser_cache.install()
    _latest[:] = [survey := open_course(os.fspath(path)).survey]
    return survey.course


def loads(text: str, files: Mapping[str, str] | None = None) -> Course:
    """Like `load`, from text. A `use` looks in `files`, by name, and never on the disk."""
    _latest[:] = [survey := workbench.open_source(*_in_memory(text, files)).survey]
    return survey.course


def diagnose(text: str, files: Mapping[str, str] | None = None) -> list[Diagnostic]:
    """The errors and warnings in a course or a library. It never raises for bad text."""
    try:
        return workbench.diagnose(*_in_memory(text, files)).diagnostics
    except GolfError as error:
        if error.diagnostics[0].code == "bad-argument":
            raise
        return list(error.diagnostics)


def analyze(course: Course, tee: str | None = None, golfer: str | None = None) -> Analysis:
    """How the course scores from a tee set and for a golfer, the first of each by default.

    Raises `GolfError` for an unknown tee set or golfer, or a course changed to be unsound.
    """
    _require(isinstance(tee, str | None), "tee", "the name of a tee set")
    _require(isinstance(golfer, str | None), "golfer", "the name of a golfer")
    return workbench.analyze(_survey(course).for_golfer(golfer), tee, advice="brief")


def match_odds(
    course: Course,
    format: str = "match",
    handicaps: Sequence[float] = (),
    *,
    tees: Sequence[str] = (),
    rounds: int | None = None,
    seed: int = 1,
    golfers: Sequence[str] = (),
) -> "MatchOdds":
    """Who wins. A plus handicap is negative. `rounds` and `seed` count only if it must simulate."""
    entries = _entries((), format, handicaps, tees, golfers)
    _require_run(rounds, seed)
    with _reworded():
        return workbench.forecast(_survey(course), entries, rounds, seed).data()


def simulate(
    course: Course,
    rounds: int | None = None,
    *,
    seed: int | None = None,
    tee: str | None = None,
    golfer: str | None = None,
) -> "Simulation":
    """Plays many rounds for one player. With no `seed`, a new one is picked."""
    _require(isinstance(tee, str | None), "tee", "the name of a tee set")
    _require(isinstance(golfer, str | None), "golfer", "the name of a golfer")
    _require_run(rounds, seed := workbench.seed_or_new(seed))
    return workbench.simulate(_survey(course).for_golfer(golfer), tee, rounds, seed)


def scorecard(
    course: Course,
    kit: bool = False,
    *,
    booklet: bool = False,
    paper: str = "a4",
    low_ink: bool = False,
    logo: bytes | None = None,
    colour: str | None = None,
    author: str = "",
) -> bytes:
    """A blank card as a PDF. `kit` adds the rules sheet, the dice key and any boards.

    The rest are as for `golfc card`, but `logo` is the picture's bytes.
    """
    _require(paper in ("a4", "letter"), "paper", '"a4" or "letter"')
    _require(isinstance(logo, bytes | None), "logo", "the bytes of a PNG, JPEG or SVG file")
    _require(isinstance(colour, str | None), "colour", 'a name such as "navy", or "#1d3260"')
    _require(isinstance(author, str), "author", "a string")
    with _reworded():
        return workbench.card(
            _survey(course),
            kit=bool(kit),
            booklet=bool(booklet),
            paper=paper,
            low_ink=bool(low_ink),
            logo=logo,
            colour=colour,
            author=author,
        )[0]


def start_round(
    course: Course,
    players: Sequence[str] = (),
    format: str = "medal",
    handicaps: Sequence[float] = (),
    *,
    tees: Sequence[str] = (),
    seed: int | None = None,
    golfers: Sequence[str] = (),
) -> "LiveRound":
    """A round to be played a question at a time. With no `seed`, a new one is picked."""
    from golfc.play.saved import LARGEST_SEED
    from golfc.workbench.rounds import LiveRound

    entries = _entries(players, format, handicaps, tees, golfers)
    fit = seed is None or (type(seed) is int and abs(seed) <= LARGEST_SEED)
    _require(fit, "seed", f"a whole number no larger than {LARGEST_SEED}")
    with _reworded():
        return LiveRound(workbench.start_round(_survey(course), entries, seed))


def resume_round(text: str) -> "LiveRound":
    """From what `LiveRound.save` gave, or `golfc play --save` wrote."""
    from golfc.workbench.rounds import LiveRound

    _require(isinstance(text, str), "text", "a string")
    with _reworded():
        return LiveRound(workbench.read_round(Source(_TEXT, with_line_feeds(text))))


def _entries(
    players: Sequence[str],
    format: str,
    handicaps: Sequence[float],
    tees: Sequence[str],
    golfers: Sequence[str],
) -> "workbench.Entries":
    most = LARGEST_HANDICAP
    fit = _all(handicaps, int, float) and all(abs(handicap) <= most for handicap in handicaps)
    _require(fit, "handicaps", f"a list of numbers from -{most} to {most}, such as (0, 4)")
    _require(isinstance(format, str), "format", 'the name of a format, such as "match"')
    _require(_all(players, str), "players", "a list of names")
    _require(_all(tees, str), "tees", "a list of the names of tee sets")
    _require(_all(golfers, str), "golfers", "a list of the names of golfers")
    written = [as_written(handicap) for handicap in handicaps]
    return workbench.Entries(format, players, written, tees, golfers=golfers)


def _in_memory(text: str, files: Mapping[str, str] | None) -> tuple[Source, MemoryFiles]:
    _require(isinstance(text, str), "text", "a string")
    files = {} if files is None else files
    fit = isinstance(files, Mapping) and _all([*files, *files.values()], str)
    _require(fit, "files", 'a dict of names and texts, such as {"club.golf": text}')
    return MemoryFiles({_TEXT: text}).read(_TEXT), MemoryFiles(files)


def _survey(course: Course) -> Survey:
    _require(isinstance(course, Course), "course", "a Course, as `load` and `loads` give")
    return next((known for known in _latest if known.course is course), None) or proved(course)


def _require_run(rounds: int | None, seed: int) -> None:
    fit = rounds is None or (isinstance(rounds, int) and 1 <= rounds <= limits.ROUNDS)
    _require(fit, "rounds", f"a whole number from 1 to {limits.ROUNDS:,}")
    _require(isinstance(seed, int), "seed", "a whole number")


def _all(values: object, *kinds: type) -> bool:
    if not isinstance(values, Sequence) or isinstance(values, str | bytes):
        return False
    return all(isinstance(value, kinds) for value in values)


def _require(fit: bool, argument: str, wanted: str) -> None:
    if not fit:
        raise refusal("bad-argument", f"`{argument}` must be {wanted}.")


@contextmanager
def _reworded() -> Iterator[None]:
    try:
        yield
    except EntryError as error:
        raise refusal("bad-argument", str(error)) from None
    except GolfError as error:
        found = error.diagnostics
        raise GolfError(replace(d, hint=_HINTS.get(d.code, d.hint)) for d in found) from None
