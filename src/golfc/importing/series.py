"""Series: the labelled rows or columns, a cell for each hole, that every layout comes down to."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from golfc.importing import cells, words
from golfc.importing.cells import Stretch
from golfc.importing.labels import FACTS, CardLabel, LabelKind, Vocabulary, split_words
from golfc.importing.table import CardTable

# Added to the name of a tee whose row says that it is for women.
LADIES = "(ladies)"
SHORTEST, LONGEST = 10, 1_200
# The fewest figures that can be told for a course's by their look alone.
RUN = 6
USUAL: dict[LabelKind, range] = {
    "par": range(3, 7),
    "index": range(1, 19),
    "length": range(40, 800),
}


class HoleCell(NamedTuple):
    text: str
    row: str


class Total(NamedTuple):
    """A printed total, and the last hole that stands before it."""

    stretch: Stretch
    value: int
    after: int


@dataclass(eq=False)
class Series:
    """One row or column of the card."""

    label: CardLabel
    places: list[str]
    cells: dict[int, HoleCell] = field(default_factory=dict)
    totals: list[Total] = field(default_factory=list)
    # Each figure's row and column, and for a cell that lists several, which of them it is.
    spots: set[tuple[str, int] | tuple[str, int, int]] = field(default_factory=set)

    def put(self, hole: int, table: CardTable, row: int, column: int) -> None:
        text = table.cell(row, column) or table.merged.get((row, column), "")
        # Databases fill with 0 what a shorter course does not use.
        if not cells.is_blank(text) and text != "0":
            self.cells[hole] = HoleCell(text, table.row_name(row))
            # A list within the cell is a run of its own.
            if len(text) < RUN or len(re.findall(r"\d+", text)) < RUN:
                self.spots.add((table.row_name(row), column))

    def put_total(self, stretch: Stretch, text: str, after: int) -> None:
        if value := cells.number(text):
            self.totals.append(Total(stretch, value, after))

    def extend(self, other: "Series", offset: int = 0) -> "Series":
        self.places += other.places
        self.spots |= other.spots
        self.cells |= {hole + offset: cell for hole, cell in other.cells.items()}
        self.totals += [total._replace(after=total.after + offset) for total in other.totals]
        return self

    def values(self) -> dict[int, int]:
        """The cells that hold numbers, in the order of the holes."""
        read = ((hole, cells.number(self.cells[hole].text)) for hole in sorted(self.cells))
        return {hole: value for hole, value in read if value is not None}

    def could_be(self) -> LabelKind | None:
        """What its figures look like, whatever its label says."""
        values = self.values().values()
        if len(values) < RUN or sum(b - a == 1 for a, b in pairwise(values)) > len(values) * 0.7:
            return None
        usual = {kind for kind, span in USUAL.items() if all(value in span for value in values)}
        if "par" in usual:
            return "par" if sum(values) < 4.35 * len(values) else None
        if "index" in usual:
            return "index" if len(set(values)) >= min(len(values), 9) else None
        return "length" if usual and len(set(values)) > 2 else None

    def is_fact(self) -> bool:
        """Whether it may tell of the course, as a player's scores do not."""
        if self.label.kind in FACTS:
            least = SHORTEST if self.label.kind == "length" and not self.label.told else 1
            return median(self.values().values() or [0]) >= least
        if self.label.kind in ("unknown", "tee"):
            return self.like_lengths() or (not self.label.text and self.like_pars())
        return False

    def varies(self) -> bool:
        return len({cell.text for cell in self.cells.values()}) > 1

    def like_pars(self) -> bool:
        values = self.values().values()
        usual = sum(3 <= value <= 5 for value in values)
        return self.label.told or (0 < max(values, default=0) <= 7 and usual >= len(values) * 0.75)

    def like_lengths(self) -> bool:
        values = self.values().values()
        likely = sum(25 <= value <= LONGEST for value in values)
        steps = {b - a for a, b in pairwise(values)}
        return likely > len(self.cells) * 0.7 and (len(values) < 3 or len(steps) > 1)

    def __str__(self) -> str:
        places = list(dict.fromkeys(self.places))
        place = ", ".join(places[:3]) + (", …" if len(places) > 3 else "")
        return f'"{self.label.text}" ({place})' if self.label.text else place


@dataclass
class Panel:
    """A run of holes under one heading: a nine, a tee's holes or a whole course."""

    holes: list[int]
    series: list[Series]
    # The rows that hold its figures, and those of its heading.
    rows: list[int]
    heading: Collection[int] = ()
    # The label over its hole numbers, or None if it has none and they were counted.
    numbered_by: Series | None = None
    # As its columns give them, in a file that has such columns.
    course: str = ""
    tee: str = ""
    # The lines of text just above it, and a unit named anywhere in the text round its table.
    captions: list[str] = field(default_factory=list)
    unit: cells.Unit | None = None
    sheet: str = ""
    # Its share of the rows above, where it stands beside another.
    columns: slice = field(default_factory=lambda: slice(None))
    # The cells that should have a hole's number, since there is a par beside them.
    unnumbered: list[HoleCell] = field(default_factory=list)

    def has_facts(self) -> bool:
        return any(series.is_fact() for series in self.series)

    def shifted(self, offset: int) -> "Panel":
        series = [Series(one.label, []).extend(one, offset) for one in self.series]
        numbers = self.numbered_by and Series(self.numbered_by.label, []).extend(
            self.numbered_by, offset
        )
        return replace(
            self, holes=[h + offset for h in self.holes], series=series, numbered_by=numbers
        )


def counts_up(values: Collection[int]) -> bool:
    return len(values) > 2 and all(b - a == 1 for a, b in pairwise(values))


def lacks_its_number(hole: str, par: str) -> bool:
    """Whether these look like a hole's cells with the number lost, as `Average, 4` do not."""
    is_number = not cells.is_words(hole) or any(map(str.isdigit, hole))
    return cells.is_par(par) and is_number and not cells.hole(hole) and not cells.stretch(hole)


def keys_of(labelled: list[tuple[CardLabel, str]], vocabulary: Vocabulary) -> tuple[str, str]:
    """The course and the tee that a row belongs to, from those of its cells that say."""

    def said(kind: str) -> list[str]:
        found = [(label, text) for label, text in labelled if label.kind == kind and text]
        named = [(label, text) for label, text in found if not text.isdigit()]
        proper = [(label, text) for label, text in named if label.tee.lower() in ("", "club")]
        return list(dict.fromkeys(text for _, text in proper or named or found))

    tee = said("tee")[:1]
    women = words.WOMEN | words.WOMEN_INITIALS
    if any(words.fold(word) in women for text in said("gender") for word in split_words(text)):
        tee += [] if tee and vocabulary(tee[0]).gender else [LADIES]
    return ", ".join(said("course")), " ".join(tee)
