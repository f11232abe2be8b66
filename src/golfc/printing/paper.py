"""Paper: its sizes in millimetres, and how it folds."""

from typing import NamedTuple


class Paper(NamedTuple):
    short: float
    long: float


PAPERS = {"a4": Paper(210, 297), "letter": Paper(215.9, 279.4)}

# A board's squares. They take a pawn, a pencil and a pin.
PAWN_SQUARE = 15
PENCIL_SQUARE = 7
SMALLEST_SQUARE = 4
LARGEST_SQUARE = 100


def imposition(pages: int) -> list[tuple[int, int]]:
    """The left and right page on each side of each sheet, for sheets folded inside one another.

    Pages count from 1, and there are four to a sheet.
    """
    facing = [(pages - side, side + 1) for side in range(pages // 2)]
    return [(b, a) if side % 2 else (a, b) for side, (a, b) in enumerate(facing)]
