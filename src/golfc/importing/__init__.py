"""The importer: a real scorecard's bytes as a course.

bytes -> `CardTable` (text, pasted, workbook, mending) -> `Panel`s of `Series` (across, down) ->
a `CourseCard` for each course (cards) -> `Scorecard` (roles, scorecard) -> .golf (course_file).
"""

from dataclasses import dataclass, replace

from golfc import limits
from golfc.diagnostics import GolfError, refusal
from golfc.english import listed
from golfc.files import STANDARD_INPUT, name_of, title_from
from golfc.importing import text, workbook
from golfc.importing.account import Account
from golfc.importing.across import panels_across, panels_wide
from golfc.importing.cards import cards_of, chosen
from golfc.importing.course_file import Destination, course_file
from golfc.importing.down import panels_bare, panels_down
from golfc.importing.labels import Vocabulary, unit_in
from golfc.importing.mending import mended
from golfc.importing.roles import is_fact, like_pars
from golfc.importing.scorecard import Choices, Scorecard, understand
from golfc.importing.series import Panel, captions_in
from golfc.importing.table import CardTable, table_of, too_large
from golfc.importing.workbook import FILE_BYTES
from golfc.model import Course

__all__ = ["FILE_BYTES", "Choices", "Destination", "Imported", "import_course"]


@dataclass(frozen=True)
class Imported:
    course: Course
    text: str
    account: Account


def import_course(data: bytes, name: str, choices: Choices, to: Destination) -> Imported:
    """`name` is the scorecard file's, or STANDARD_INPUT."""
    try:
        card = read_scorecard(data, name, choices)
    except GolfError as error:
        raise GolfError(replace(found, file=name) for found in error.diagnostics) from None
    card.account.warnings = [replace(warning, file=name) for warning in card.account.warnings]
    piped = name == STANDARD_INPUT
    title = (to.title or "").strip() or card.title or title_from((to.file or "") if piped else name)
    origin = "standard input" if piped else name_of(name)
    return Imported(*course_file(card, title or "Imported Course", origin, to), card.account)


def read_scorecard(data: bytes, name: str, choices: Choices) -> Scorecard:
    vocabulary, account = Vocabulary(choices.labels), Account()
    if workbook.is_workbook(data):
        panels = _of_sheets(workbook.read_workbook(data, vocabulary, account), vocabulary, account)
    elif len(data) > limits.FILE_BYTES:
        raise too_large(f"{limits.FILE_BYTES // 1024**2} MB of text")
    else:
        panels = _of_text(text.decoded(data, name), vocabulary, account)
    if not panels:
        hint = (
            "It should be a table with a row or column of hole numbers and one labelled Par,"
            " as CSV, TSV, .xlsx or text."
        )
        if hidden := [what for what, why in account.left_out if why == workbook.HIDDEN]:
            hint = f"Hidden sheets are not read. If the card is on {listed(hidden, 'or')}, show it."
        raise refusal("no-scorecard", f"No holes or pars can be found in {name}.", hint)
    if unmet := vocabulary.unmet():
        message = f"The card has no row or column labelled {listed(sorted(unmet), 'or')}."
        raise refusal("no-such-label", message, "Give --label the whole label, as it is spelt.")
    return understand(
        chosen(cards_of(panels, vocabulary, account), choices.courses, account), choices, account
    )


def _of_text(content: str, vocabulary: Vocabulary, account: Account) -> list[Panel]:
    """The first reading that has a heading; failing that, the first that has pars."""
    tables = []
    for rows in text.readings(content, vocabulary):
        table = table_of(rows, vocabulary)
        if panels := _headed(table, account):
            return panels
        tables.append(table)
    return next(filter(None, (_bare(table) for table in tables)), [])


def _of_sheets(tables: list[CardTable], vocabulary: Vocabulary, account: Account) -> list[Panel]:
    found = [_headed(table, account) for table in tables]
    if not any(found):
        found = [_bare(table) for table in tables]
    if not any(found) and len(filled := [table for table in tables if table.width]) == 1:
        # Text pasted into a spreadsheet often lands in one column.
        lines = "\n".join(line[0] if line else "" for line in filled[0].rows)
        return _of_text(lines, vocabulary, account) if filled[0].width == 1 else []
    for table, panels in zip(tables, found, strict=True):
        if not panels and table.width:
            account.leave(f'the sheet "{table.sheet}"', "no scorecard on it")
    return [panel for panels in found for panel in panels]


def _headed(table: CardTable, account: Account) -> list[Panel]:
    table = mended(table, account)
    found = []
    for layout in (panels_wide, panels_across, panels_down):
        found.append(panels := layout(table))
        if any(is_fact(series) for panel in panels for series in panel.series):
            break
    else:
        # Numbered holes with only scores beside them make a card that lacks its pars.
        panels = next((panels for panels in found if panels and _is_numbered(panels[0])), [])
    unit = unit_in(captions_in(table, range(len(table.rows))))
    return [replace(panel, unit=unit) for panel in panels]


def _is_numbered(panel: Panel) -> bool:
    return (
        bool(panel.numbered_by) and len(panel.holes) > 2 and any(s.values() for s in panel.series)
    )


def _bare(table: CardTable) -> list[Panel]:
    """A few stray numbers could be anything, so they must look like a card's."""
    panels = panels_bare(table)
    found = (series for panel in panels if len(panel.holes) > 2 for series in panel.series)
    return panels if any(is_fact(series) or like_pars(series) for series in found) else []
