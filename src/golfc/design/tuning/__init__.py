"""Finds few changes that bring a round to a mean, and makes them in the course's own text."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from golfc.compiler import is_compiled_file
from golfc.design.tuning.editing import Editor
from golfc.design.tuning.goal import Goal
from golfc.design.tuning.listings import choose_listings
from golfc.design.tuning.tees import choose_tees
from golfc.diagnostics import Source, refusal
from golfc.loading import OpenCourse, examine, require_course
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
    source = opened.compiled.source
    if is_compiled_file(source):
        hint = "Give the .golf file that it was compiled from."
        raise refusal("not-source", "tune edits a course's text, and this is compiled.", hint)
    editor = Editor(source)
    if opened.course.on_board:
        moves = choose_tees(opened.survey, goal, locked, radius)
        editor.move_tees(moves, opened.compiled.source_map)
        changes = [move.text for move in moves]
    else:
        toggles = choose_listings(opened.survey, goal, locked, hazards, rules)
        for toggle in toggles:
            editor.toggle(toggle, len(opened.course.holes))
        changes = [toggle.text for toggle in toggles]
    home = source.name if output == "-" else output
    editor.rehouse(Path(os.path.realpath(Path(home).parent)))
    text = editor.finished()
    tuned = require_course(examine(Source(home, text)))
    goal.require(tuned.survey.mean(goal.tee))
    return Tuned(text, tuned, changes)
