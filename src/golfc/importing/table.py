"""The table: a scorecard as rows of cells, whatever kind of file it came in."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from golfc.diagnostics import GolfError, refusal
from golfc.importing import cells
from golfc.importing.labels import Vocabulary

COLUMNS = 1_000
ROWS = 20_000
CELLS = 200_000


@dataclass(eq=False)
class CardTable:
    rows: list[list[str]]
    # Reads the label in a cell.
    label: Vocabulary
    sheet: str = ""
    # Where in a JSON file it came from. Such a file has no rows or columns to name.
    path: str = ""
    # By row and column, the figures that a merged cell shows there.
    merged: dict[tuple[int, int], str] = field(default_factory=dict)
    # The rows that are a web page's menus, and so no caption.
    menus: set[int] = field(default_factory=set)
    numbered_from_zero: bool = False

    def cell(self, row: int, column: int) -> str:
        line = self.rows[row] if 0 <= row < len(self.rows) else []
        return line[column] if 0 <= column < len(line) else ""

    def merge(self, rows: range, columns: range) -> None:
        if cells.number(text := self.cell(rows[0], columns[0])):
            rows, columns = rows[: len(self.rows)], columns[:COLUMNS]
            if len(self.merged) + len(rows) * len(columns) > CELLS:
                raise too_large(f"{CELLS:,} cells")
            self.merged |= {(row, column): text for row in rows for column in columns}

    def row_name(self, row: int) -> str:
        return f"entry {row} of {self.path}" if self.path else self._on_sheet(f"row {row + 1}")

    def column_name(self, column: int) -> str:
        letters = ""
        while column >= 0:
            letters = chr(ord("A") + column % 26) + letters
            column = column // 26 - 1
        return self.path or self._on_sheet(f"column {letters}")

    def _on_sheet(self, place: str) -> str:
        return f"{place} of {self.sheet}" if self.sheet else place


def table_of(rows: Iterable[Iterable[str]], vocabulary: Vocabulary, sheet: str = "") -> CardTable:
    """Tidies each cell, and refuses a table too large to be read quickly."""
    kept: list[list[str]] = []
    filled = widest = 0
    for row in rows:
        line = [cells.tidy(cell) if cell else "" for cell in row]
        while line and not line[-1]:
            line.pop()
        kept.append(line)
        filled, widest = filled + bool(line), max(widest, len(line))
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
