"""The importer: a real scorecard's bytes as a course.

bytes -> `CardTable`s (formats; text, pasted, workbook, page, export) -> `Panel`s of `Series`
(layouts; mending, across, down, described) -> a `CourseCard` for each course (cards) ->
`Scorecard` (roles, scorecard) -> .golf text (course_file). `runs` sees that no figures go unsaid.
"""

from dataclasses import dataclass, replace

from golfc.diagnostics import GolfError, refusal
from golfc.english import listed
from golfc.files import STANDARD_INPUT, name_of, title_from
from golfc.importing.account import Account
from golfc.importing.cards import cards_of, chosen
from golfc.importing.course_file import Destination, course_file
from golfc.importing.labels import Vocabulary
from golfc.importing.layouts import read_panels
from golfc.importing.runs import name_the_rest
from golfc.importing.scorecard import Choices, Scorecard, understand
from golfc.importing.workbook import FILE_BYTES, HIDDEN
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
    tables, panels = read_panels(data, name, vocabulary, account)
    if not panels:
        hint = "It should have a table with a row or column of hole numbers and one labelled Par."
        if hidden := [what for what, why in account.left_out if why == HIDDEN][:5]:
            hint = f"What is hidden is not read. If the card is on {listed(hidden, 'or')}, show it."
        raise refusal("no-scorecard", f"No holes or pars can be found in {name}.", hint)
    if unmet := vocabulary.unmet():
        message = f"The card has no row or column labelled {listed(sorted(unmet), 'or')}."
        raise refusal("no-such-label", message, "Give --label the whole label, as it is spelt.")
    card = chosen(cards_of(panels, vocabulary, account), choices.courses, account)
    scorecard = understand(card, choices, account)
    name_the_rest(tables, account)
    return scorecard
