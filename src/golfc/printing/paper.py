"""The sizes of paper, in millimetres."""

from typing import NamedTuple


class Paper(NamedTuple):
    short: float
    long: float


PAPERS = {"a4": Paper(210, 297), "letter": Paper(215.9, 279.4)}

# A board's squares. The first takes a pawn, and the second a pin.
PAWN_SQUARE = 15
SMALLEST_SQUARE = 4
LARGEST_SQUARE = 100
