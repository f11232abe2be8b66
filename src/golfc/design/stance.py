"""The square and the club that a user means, for a stroke on a board."""

import re
from math import isnan

from golfc.analysis.board import BoardHole
from golfc.analysis.board.players import best_club
from golfc.diagnostics import refusal
from golfc.english import listed
from golfc.model import name_key
from golfc.rules.geometry import Square, square_name


def square_named(hole: BoardHole, text: str | None) -> Square:
    """The tee by default."""
    board = hole.board
    if text is None:
        return board.tee
    column = 0
    found = re.fullmatch(r"([A-Z]{1,5})([0-9]{1,6})", text.strip().upper())
    for letter in found[1] if found else "":
        column = 26 * column + ord(letter) - ord("A") + 1
    if not found or (square := (int(found[2]) - 1, column - 1)) not in board.grid:
        hint = f"Its squares run from A1 to {square_name(board.height - 1, board.width - 1)}."
        raise refusal("bad-stance", f"This board has no square {text}.", hint)
    if square == board.cup or isnan(hole.to_go_grid[square]):
        what = "the cup" if square == board.cup else board.terrain(square)
        message = f"No ball is ever played from {square_name(*square)} ({what}) on this hole."
        raise refusal("bad-stance", message, "Choose a square where a ball can come to rest.")
    return square


def club_named(hole: BoardHole, square: Square, text: str | None) -> str | None:
    """Best play's by default."""
    clubs = hole.board.clubs_at(square)
    if clubs if text is None else name_key(text) in clubs:
        club = best_club(hole, square, None) if text is None else name_key(text)
        _require_reached(hole, square, club)
        return club
    message = f"{f'`{text}` is not a' if text else 'There is no'} club that can be picked there."
    offered = listed(filter(None, clubs), "or")
    raise refusal("bad-stance", message, f"Choose {offered}." if offered else "Leave --club out.")


def _require_reached(hole: BoardHole, square: Square, club: str | None) -> None:
    """The rules are proved only where the ball can get to."""
    if not hole.reachable.played[hole.board.clubs.index(club), hole.space.state_of(square)]:
        message = f"No ball from this hole's tee ever comes to rest on {square_name(*square)}."
        raise refusal("bad-stance", message, "Choose a square that a ball can get to.")
