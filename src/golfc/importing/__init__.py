"""The importer: a real scorecard's bytes, or a real map's (maps), as a course.

bytes -> `CardTable`s (formats; text, pasted, workbook, page, export) -> `Panel`s of `Series`
(layouts; mending, across, down, described) -> a `CourseCard` for each course (cards) ->
`Scorecard` (roles, scorecard) -> .golf text (course_file). `runs` sees that no figures go unsaid.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from golfc.diagnostics import GolfError, refusal
from golfc.english import listed
from golfc.files import STANDARD_INPUT, name_of, title_from
from golfc.importing.account import Account
from golfc.importing.cards import cards_of, chosen
from golfc.importing.course_file import Destination, course_file, games_for, proved_text
from golfc.importing.labels import Vocabulary
from golfc.importing.layouts import read_panels
from golfc.importing.maps.formats import is_map, read_elements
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


def import_course(
    data: bytes,
    name: str,
    choices: Choices,
    to: Destination,
    progress: Callable[[float], None] = lambda share: None,
) -> Imported:
    """`name` is the file's, or STANDARD_INPUT. `progress` is told as each board is drawn."""
    piped = name == STANDARD_INPUT
    origin = "standard input" if piped else name_of(name)

    def titled(own: str) -> str:
        from_file = title_from((to.file or "") if piped else name)
        return (to.title or "").strip() or own or from_file or "Imported Course"

    if not is_map(data, name):
        with _about(name):
            _refuse_options("a scorecard", {"--one-board": choices.one_board})
            card = read_scorecard(data, name, choices)
        account, (course, text) = card.account, course_file(card, titled(card.title), origin, to)
    else:
        account, games = Account(), games_for(to)
        with _about(name):
            _refuse_options("a map", {"--tees": choices.tees, "--label": choices.labels})
            if not any(game.terrains for game in games):
                _refuse_options("a dice game", {"--one-board": choices.one_board})
            _require_shapely()
            from golfc.importing.maps.course import CREDIT, course_of

            elements = read_elements(data, name)
            course, comments = course_of(elements, games, choices, account, progress)
        course = course.model_copy(update={"title": titled(course.title)})
        text = proved_text(course, [f"Imported from {origin}.", CREDIT], comments, account, to)
    account.warnings = [replace(warning, file=name) for warning in account.warnings]
    return Imported(course, text, account)


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except GolfError as error:
        raise GolfError(replace(found, file=name) for found in error.diagnostics) from None


def _refuse_options(what: str, options: dict[str, object]) -> None:
    if given := [option for option, value in options.items() if value]:
        message = f"{listed(given)} cannot be used with {what}."
        raise refusal("option-not-for-this", message, "Import it again without.")


def _require_shapely() -> None:
    try:
        import shapely  # noqa: F401
    except ImportError:
        message = "Reading a map takes the geometry library shapely, which cannot be loaded here."
        hint = "Import it with golfc on your own computer. If that is this, `pip install shapely`."
        raise refusal("maps-unavailable", message, hint) from None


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
