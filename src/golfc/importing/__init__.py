"""Real scorecards as courses.

bytes -> `Table` (text, pasted, workbook, mending) -> `Part`s (across, down, wide, bare) -> one
`Card` for each course (cards) -> `Scorecard` (roles, tees, figures) -> .golf text (course_file).
"""

from dataclasses import dataclass, replace
from pathlib import PurePath

from golfc.diagnostics import GolfError
from golfc.host.disk import display_name, read_bytes
from golfc.importing.course_file import Destination, course_file
from golfc.importing.notes import Notes
from golfc.importing.reading import read_scorecard
from golfc.importing.scorecard import Choices
from golfc.importing.workbook import FILE_BYTES
from golfc.library.starter import title_from
from golfc.model import Course

__all__ = ["Choices", "Destination", "Imported", "import_course"]


@dataclass(frozen=True)
class Imported:
    course: Course
    text: str
    notes: Notes


def import_course(path: str, choices: Choices, to: Destination) -> Imported:
    name = display_name(path)
    try:
        card = read_scorecard(read_bytes(path, FILE_BYTES), name, choices)
    except GolfError as error:
        raise GolfError(replace(found, file=name) for found in error.diagnostics) from None
    card.notes.warnings = [replace(warning, file=name) for warning in card.notes.warnings]
    from_file = title_from(path) if path != "-" else title_from(to.file or "")
    title = (to.title or "").strip() or card.title or from_file or "Imported Course"
    origin = "standard input" if path == "-" else PurePath(path).name
    return Imported(*course_file(card, title, origin, to), card.notes)
