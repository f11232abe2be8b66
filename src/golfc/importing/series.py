"""Series: the labelled rows or columns, a cell for each hole, that every layout comes down to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from golfc.importing import cells, words
from golfc.importing.cells import Stretch
from golfc.importing.labels import CardLabel, Vocabulary, split_words
from golfc.importing.table import CardTable

# Added to the name of a tee whose row says that it is for women.
LADIES = "(ladies)"


class HoleCell(NamedTuple):
    text: str
    row: str


class Total(NamedTuple):
    """A printed total, and the last hole that stands before it."""

    stretch: Stretch
    value: int
    after: int


@dataclass
class Series:
    """One row or column of the card."""

    label: CardLabel
    places: list[str]
    cells: dict[int, HoleCell] = field(default_factory=dict)
    totals: list[Total] = field(default_factory=list)

    def put(self, hole: int, text: str, row: str) -> None:
        # Databases fill with 0 what a shorter course does not use.
        if not cells.is_blank(text) and text != "0":
            self.cells[hole] = HoleCell(text, row)

    def put_total(self, stretch: Stretch, text: str, after: int) -> None:
        if value := cells.number(text):
            self.totals.append(Total(stretch, value, after))

    def values(self) -> dict[int, int]:
        """The cells that hold numbers, in the order of the holes."""
        read = ((hole, cells.number(cell.text)) for hole, cell in sorted(self.cells.items()))
        return {hole: value for hole, value in read if value is not None}

    @property
    def place(self) -> str:
        places = list(dict.fromkeys(self.places))
        return ", ".join(places[:3]) + (", …" if len(places) > 3 else "")

    def __str__(self) -> str:
        return f'"{self.label.text}" ({self.place})' if self.label.text else self.place


@dataclass
class Panel:
    """A run of holes under one heading: a nine, a tee's holes or a whole course."""

    holes: list[int]
    series: list[Series]
    # The lines of text just above it.
    captions: list[str] = field(default_factory=list)
    # As its columns give them, in a file that has such columns.
    course: str = ""
    tee: str = ""
    sheet: str = ""
    # A unit named anywhere in the text round its table.
    unit: cells.Unit | None = None
    # The label over its hole numbers, or None if it has none and they were counted.
    numbered_by: Series | None = None
    # The rows or columns among its holes that have a par and no hole's number.
    unnumbered: list[str] = field(default_factory=list)


def lacks_its_number(hole: str, par: str) -> bool:
    """Whether these look like a hole's cells with the number lost, as `Average, 4` do not."""
    return cells.is_par(par) and (not cells.is_words(hole) or any(map(str.isdigit, hole)))


def captions_in(table: CardTable, rows: range) -> list[str]:
    """The rows that are words rather than figures."""
    found = []
    for row in rows[-20:]:
        filled = [cell for cell in table.rows[row] if cell]
        figures = sum(cells.number(cell) is not None for cell in filled)
        is_total = filled and figures and cells.stretch(filled[0])
        if filled and figures <= 2 and cells.is_words(filled[0]) and not is_total:
            found.append(" ".join(dict.fromkeys(filled)).lstrip("# "))
    return found


def keys_of(labelled: list[tuple[CardLabel, str]], vocabulary: Vocabulary) -> tuple[str, str]:
    """The course and the tee that a row belongs to, from those of its cells that say."""

    def said(kind: str) -> list[str]:
        texts = [text for label, text in labelled if label.kind == kind and text]
        named = [text for text in texts if not text.isdigit()]
        proper = [
            text
            for label, text in labelled
            if label.kind == kind and text in named and not label.tee
        ]
        return list(dict.fromkeys(proper or named or texts))

    tee = said("tee")[:1]
    women = words.WOMEN | words.WOMEN_INITIALS
    if any(words.fold(word) in women for text in said("gender") for word in split_words(text)):
        tee += [] if tee and vocabulary(tee[0]).gender else [LADIES]
    return ", ".join(said("course")), " ".join(tee)
