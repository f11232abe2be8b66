"""Finds few changes that bring a round to a mean, and makes them in the course's own text."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from golfc.analysis.survey import Survey
from golfc.check.examine import OpenCourse, open_source
from golfc.compiler import is_compiled_file
from golfc.compiler.compiled_file import write_compiled
from golfc.design.tuning.editing import Editor
from golfc.design.tuning.goal import Goal
from golfc.design.tuning.listings import Toggle, choose_listings, with_toggles
from golfc.design.tuning.tees import TeeMove, choose_tees, with_tees_moved
from golfc.design.variants import hazards_named, rules_named
from golfc.diagnostics import Diagnostic, Source, refusal
from golfc.files import COMPILED_SUFFIXES, YAML_SUFFIXES, Files, folder_of, path_in


@dataclass(frozen=True)
class Tuning:
    text: str
    warnings: list[Diagnostic]
    # The changes, and what they come to, in sentences.
    account: list[str]


def tune(
    opened: OpenCourse,
    target: float,
    *,
    within: float = 0.05,
    tee: str | None = None,
    locked: Collection[int] = (),
    hazards: Iterable[str] = (),
    rules: Iterable[str] = (),
    radius: int | None = None,
    output: str | None = None,
) -> Tuning:
    """`hazards` and `rules` name those that it may put on a hole or take off.

    `output` is where the text will be saved, if not where the course is.
    """
    before, source, files = opened.survey, opened.compiled.source, opened.compiled.files
    for number in sorted(locked):
        before.require_hole(number)
    goal = Goal(target, within, before.tee_named(tee))
    allowed = rules_named(opened, rules)
    movable = hazards_named(opened.course, hazards, allowed)
    home = output or source.name
    compiled = is_compiled_file(source)
    if compiled and output and not output.lower().endswith(COMPILED_SUFFIXES):
        message = "This course is compiled, so there is no .golf text to edit."
        hint = "Give the .golf file that it was compiled from, or write to a .json or .yaml file."
        raise refusal("not-source", message, hint)
    if output:
        _require_a_place(path_in("", output), opened.compiled.used_files, files)
    moves: list[TeeMove] = []
    toggles: list[Toggle] = []
    if opened.course.on_board:
        moves = choose_tees(before, goal, locked, radius)
    else:
        toggles = choose_listings(before, goal, locked, movable, allowed)
    if compiled:
        course = with_toggles(with_tees_moved(opened.course, moves), toggles, allowed)
        text = write_compiled(course, "yaml" if home.lower().endswith(YAML_SUFFIXES) else "json")
    else:
        editor = Editor(source)
        editor.move_tees(moves, opened.compiled.source_map)
        for toggle in toggles:
            editor.toggle(toggle, len(opened.course.holes))
        editor.repoint_uses(folder_of(home), files)
        text = editor.finished()
    tuned = open_source(Source(home, text), files, warnings=True)
    goal.require(tuned.survey.mean(goal.tee))
    changes = [f"{change.text}." for change in moves or toggles] or ["It is near enough as it is."]
    return Tuning(text, tuned.diagnostics, [*changes, *_outcome(before, tuned.survey, goal.tee)])


def _outcome(before: Survey, after: Survey, tee: str | None) -> Iterator[str]:
    yield f"Average {before.mean(tee):.2f} before, and {after.mean(tee):.2f} analysed again."
    if (was := before.total_par(tee)) != (now := after.total_par(tee)):
        yield f"Par follows best play, and goes from {was} to {now}."
    if tee:
        yield f"That is from the {tee} tees."
    for other in before.course.tees:
        means = [f"{survey.mean(other):.2f}" for survey in (before, after)]
        if other != tee and means[0] != means[1]:
            yield f"From the {other} tees it goes from {' to '.join(means)}."


def _require_a_place(output: str, libraries: Sequence[str], files: Files) -> None:
    """The result is checked as if it were already there."""
    if files.listing(folder_of(output)) is None:
        message = f"{output} cannot be written: there is no folder {folder_of(output)}."
        raise refusal("cannot-write", message, "Make the folder first, or choose another.")
    if files.identity(output) in map(files.identity, libraries):
        message = f"{output} cannot be written: it is a library that this course uses."
        raise refusal("cannot-write", message, "Choose another name.")
