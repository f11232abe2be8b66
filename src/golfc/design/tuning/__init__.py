"""Finds few changes that bring a round to a mean, and makes them in the course's own text."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from golfc.check.examine import OpenCourse, examine, require_course
from golfc.compiler import is_compiled_file
from golfc.compiler.compiled_file import write_compiled
from golfc.design.tuning.editing import Editor
from golfc.design.tuning.goal import Goal
from golfc.design.tuning.listings import Toggle, choose_listings, with_toggles
from golfc.design.tuning.tees import TeeMove, choose_tees, with_tees_moved
from golfc.diagnostics import Source, refusal
from golfc.files import COMPILED_SUFFIXES, YAML_SUFFIXES, Files, folder_of, path_in
from golfc.model import Layer


@dataclass(frozen=True)
class Tuned:
    text: str
    # The text, compiled and analysed afresh.
    opened: OpenCourse
    changes: list[str]


def tune(
    opened: OpenCourse,
    goal: Goal,
    output: str,
    *,
    locked: Collection[int],
    hazards: Sequence[str],
    rules: Sequence[Layer],
    radius: int | None,
) -> Tuned:
    """`hazards` and `rules` are those that it may put on a hole or take off."""
    source, files = opened.compiled.source, opened.compiled.files
    home = source.name if output == "-" else output
    compiled = is_compiled_file(source)
    if compiled and output != "-" and not output.lower().endswith(COMPILED_SUFFIXES):
        message = "This course is compiled, so there is no .golf text to edit."
        hint = "Give the .golf file that it was compiled from, or write to a .json or .yaml file."
        raise refusal("not-source", message, hint)
    if output != "-":
        _require_a_place(path_in("", output), opened.compiled.used_files, files)
    moves: list[TeeMove] = []
    toggles: list[Toggle] = []
    if opened.course.on_board:
        moves = choose_tees(opened.survey, goal, locked, radius)
    else:
        toggles = choose_listings(opened.survey, goal, locked, hazards, rules)
    if compiled:
        course = with_toggles(with_tees_moved(opened.course, moves), toggles, rules)
        text = write_compiled(course, "yaml" if home.lower().endswith(YAML_SUFFIXES) else "json")
    else:
        text = _edited(opened, moves, toggles, home)
    tuned = require_course(examine(Source(home, text), files))
    goal.require(tuned.survey.mean(goal.tee))
    return Tuned(text, tuned, [*(m.text for m in moves), *(t.text for t in toggles)])


def _require_a_place(output: str, libraries: Sequence[str], files: Files) -> None:
    """The result is checked as if it were already there."""
    if files.listing(folder_of(output)) is None:
        message = f"{output} cannot be written: there is no folder {folder_of(output)}."
        raise refusal("cannot-write", message, "Make the folder first, or choose another.")
    if files.identity(output) in map(files.identity, libraries):
        message = f"{output} cannot be written: it is a library that this course uses."
        raise refusal("cannot-write", message, "Choose another name.")


def _edited(
    opened: OpenCourse, moves: Sequence[TeeMove], toggles: Sequence[Toggle], home: str
) -> str:
    editor = Editor(opened.compiled.source)
    editor.move_tees(moves, opened.compiled.source_map)
    for toggle in toggles:
        editor.toggle(toggle, len(opened.course.holes))
    editor.rehouse(folder_of(home), opened.compiled.files)
    return editor.finished()
