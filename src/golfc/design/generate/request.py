"""What is asked for, and what a difficulty and a kind of country mean on the ground."""

from dataclasses import dataclass
from typing import NamedTuple

from golfc.diagnostics import Source
from golfc.files import NO_FILES, Files, folder_of
from golfc.syntax.words import quoted


class Size(NamedTuple):
    columns: int
    rows: int

    def __str__(self) -> str:
        return f"{self.columns}x{self.rows}"


# A page of a pocket notebook.
PAGE = Size(16, 26)


@dataclass(frozen=True)
class Request:
    """Whatever is None is chosen to suit the game. `file` is where the course will be saved."""

    seed: int
    holes: int = 9
    par: int | None = None
    size: Size | None = None
    # Whether each hole has a map of its own.
    pages: bool | None = None
    difficulty: str = "medium"
    game: str | None = None
    library: str | None = None
    title: str | None = None
    file: str | None = None
    files: Files = NO_FILES

    @property
    def on_boards(self) -> str:
        """For a message: the size that was asked for, if any."""
        return f" on a {'page' if self.pages else 'board'} of {self.size}" if self.size else ""

    def source(self, text: str) -> Source:
        """The text as it will stand in the file, after any `use`."""
        file = self.file or "generated.golf"
        if self.library:
            text = f"use {quoted(self.files.relative(self.library, folder_of(file)))}\n\n{text}"
        return Source(file, text)


class Difficulty(NamedTuple):
    # How far best play should average over par, on each hole.
    over_par: float
    # Half the width of a fairway, in squares.
    fairway: float
    # The greens to choose from, which are listed from small to large.
    greens: slice
    # The chance that each place for a bunker gets one.
    bunkers: float
    # The rough between a fairway and the nearest trees, in squares.
    tree_gap: float
    # How many holes in nine are built round water.
    water_holes: int


DIFFICULTIES = {
    "easy": Difficulty(-0.24, 1.95, slice(4, None), 0.4, 1.2, 1),
    "medium": Difficulty(0.0, 1.65, slice(1, 7), 0.65, 0.95, 2),
    "hard": Difficulty(0.24, 1.35, slice(0, 4), 0.9, 0.75, 4),
}


class Country(NamedTuple):
    # The share of the spare ground that is wooded.
    woods: float
    lakes: int
    # The chance of a stream.
    stream: float
    sea: bool
    # What a course there is called.
    titles: tuple[str, ...]


COUNTRIES = (
    Country(0.6, 1, 0.8, False, ("Park", "Manor", "Court", "Abbey")),
    Country(0.85, 1, 0.5, False, ("Woods", "Forest", "Chase", "Glen")),
    Country(0.55, 3, 0.5, False, ("Lakes", "Waters", "Mere", "Springs")),
    Country(0.55, 0, 1, False, ("Valley", "Brook", "Mill", "Meadows")),
    Country(0.35, 0, 0.7, True, ("Links", "Bay", "Point", "Sands")),
)
