"""A scorecard as rows of cells, whatever kind of file it came in."""

from collections.abc import Iterable
from dataclasses import dataclass

from golfc.diagnostics import GolfError, refusal
from golfc.importing.cells import tidy
from golfc.importing.labels import Vocabulary

COLUMNS = 1_000
ROWS = 20_000
CELLS = 200_000


@dataclass(frozen=True)
class CardTable:
    rows: list[list[str]]
    # Reads the label in a cell.
    label: Vocabulary
    sheet: str = ""

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row] if 0 <= row < len(self.rows) else []
        return cells[column] if 0 <= column < len(cells) else ""

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def row_name(self, row: int) -> str:
        return f"row {row + 1}{self._of_sheet}"

    def column_name(self, column: int) -> str:
        letters = ""
        while column >= 0:
            letters = chr(ord("A") + column % 26) + letters
            column = column // 26 - 1
        return f"column {letters}{self._of_sheet}"

    @property
    def _of_sheet(self) -> str:
        return f" of {self.sheet}" if self.sheet else ""


def table_of(rows: Iterable[Iterable[str]], vocabulary: Vocabulary, sheet: str = "") -> CardTable:
    """Tidies each cell, and refuses a table too large to be read quickly."""
    kept: list[list[str]] = []
    filled = widest = 0
    for row in rows:
        cells = [tidy(cell) if cell else "" for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        kept.append(cells)
        filled, widest = filled + bool(cells), max(widest, len(cells))
        if widest > COLUMNS:
            raise too_large(f"{COLUMNS:,} columns")
        if filled > ROWS:
            raise too_large(f"{ROWS:,} rows")
        if max(filled * widest, len(kept)) > CELLS:
            raise too_large(f"{CELLS:,} cells")
    return CardTable(kept, vocabulary, sheet)


def too_large(limit: str) -> GolfError:
    hint = "Copy the one course's scorecard to a file of its own, and import that."
    return refusal("card-too-large", f"The scorecard is past the limit of {limit}.", hint)
