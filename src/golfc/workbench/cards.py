"""Cards: the scorecard and the kit, blank or filled in from a round."""

from collections.abc import Iterable, Sequence

from golfc.analysis.survey import Survey
from golfc.diagnostics import Source
from golfc.play.round import Round
from golfc.printing.board_holes import plans
from golfc.printing.board_sheets import tiling
from golfc.printing.card_table import Players
from golfc.printing.document import CardOptions, booklet_document, card_document, kit_document
from golfc.printing.look import Look
from golfc.printing.paper import PAPERS
from golfc.printing.stickers import sticker_sets
from golfc.printing.typeset import FileKind, Font, typeset
from golfc.workbench.entries import Entries


def card(
    subject: Survey | Round,
    entries: Entries = Entries(),  # noqa: B008 (it is frozen)
    *,
    fewest_rows: int = 4,
    kind: FileKind = "pdf",
    kit: bool = False,
    booklet: bool = False,
    stickers: bool = False,
    paper: str | None = "a4",
    pocket: bool = False,
    expected: bool = False,
    date: str = "",
    event: str = "",
    square: int | None = None,
    dpi: int = 150,
    fonts: Sequence[Font] = (),
    low_ink: bool = False,
    logo: bytes | None = None,
    colour: str | None = None,
    author: str = "",
    sources: Iterable[Source] = (),
) -> list[bytes]:
    """One PDF, or a picture for each page. A round has its own entries.

    With no `paper`, the card is one page as tall as it needs to be, for a screen. `logo` is a
    PNG, JPEG or SVG file. A character that cannot be printed is looked for in `sources`.
    """
    if isinstance(subject, Round):
        survey = subject.survey
        players = Players(subject.competition, scores=subject.scores, played=subject.standing)
    else:
        competition = entries.competition(subject, fewest_rows)
        survey, players = subject, Players(competition, named=bool(entries.players))
    options = CardOptions(pocket, booklet, expected, date, event, Look(low_ink, colour, author))
    sheet, balls = PAPERS[paper or "a4"], len(players.competition.balls)
    document = card_document(survey, players, options, sheet if paper or booklet else None)
    if booklet:
        document |= booklet_document(survey, players, sheet, low_ink)
    elif kit:
        document |= kit_document(survey, balls, sheet, square, low_ink)
    if stickers:
        document["stickers"] = sticker_sets(survey)
    return typeset(document, kind, fonts=fonts, dpi=dpi, logo=logo, sources=sources)


def sheets_to_join(survey: Survey, paper: str = "a4", square: int | None = None) -> int:
    """How many of a kit's sheets are tiles of a board that does not fit on one."""
    boards = plans(survey) if survey.course.on_board else []
    counts = (tiling(plan, PAPERS[paper], square).sheets for plan in boards)
    return sum(count for count in counts if count > 1)
