"""Calibration: how far a game hits, measured by solving it on a practice ground."""

from dataclasses import dataclass
from itertools import accumulate
from math import isfinite

import numpy as np

from golfc.analysis.survey import AnyBoardHole
from golfc.design.generate.game import NEVER, TrialGame, hundredths
from golfc.design.generate.palette import FAIRWAY, GREEN, ROUGH, WATER
from golfc.diagnostics import refusal
from golfc.rules.geometry import Square

SHORTEST, LONGEST = 4, 150
# A hole is never asked to take more than this many strokes above the game's shortest.
_SPREAD_OF_PARS = 8
_ROWS, _CUP = 11, (5, 4)
_STREAM = 12
_TYPICAL = 14
_PRACTICE_HOLES = 18


@dataclass(frozen=True)
class Calibration:
    # Hundredths of a stroke to hole out on open ground, by distance. It never falls.
    strokes: tuple[int, ...]
    # Whether a ball can be played across a stream.
    carries_water: bool

    def length(self, strokes: float) -> int:
        """The distance that takes nearest to this many strokes."""
        lengths = range(SHORTEST, len(self.strokes))
        return min(lengths, key=lambda length: abs(self.strokes[length] - strokes * 100))

    def par(self, length: int) -> int:
        return (self.strokes[length] + 50) // 100

    def pars(self, longest: int) -> range:
        """The pars of holes up to this long, less any that only a rare tee would give."""
        least = max((self.strokes[SHORTEST] + 70) // 100, 1)
        most = (self.strokes[min(longest, len(self.strokes) - 1)] + 30) // 100
        return range(least, max(min(most, least + _SPREAD_OF_PARS), least) + 1)

    @property
    def drive(self) -> float:
        """The squares gained by a full stroke."""
        far = len(self.strokes) - 1
        return (far - far // 2) * 100 / max(self.strokes[far] - self.strokes[far // 2], 100)


def calibrate(game: TrialGame, holes: int, longest: int | None = None) -> Calibration:
    """For a round of so many holes. It also tells the game what its spending saves on each."""
    if game.spends:
        alone = _practice(game, _TYPICAL)[0].uncapped_mean
        played = _practice(game, _TYPICAL, round_of=min(holes, _PRACTICE_HOLES))
        saved = sum(alone - hole.uncapped_mean for hole in played) / holes
        game.usual_saving = hundredths(saved) if isfinite(saved) else 0
    strokes = _strokes(game, longest or 80)
    if not longest and strokes[-1] < strokes[SHORTEST] + 100 * (_SPREAD_OF_PARS + 1):
        strokes = _strokes(game, LONGEST)
    carries = game.palette.has(WATER) and _practice(game, 30, stream=True)[0].playable
    return Calibration(strokes, carries)


def _strokes(game: TrialGame, length: int) -> tuple[int, ...]:
    hole = _practice(game, length)[0]
    row, column = _CUP
    typical = []
    for distance in range(length + 1):
        # Tees seldom line up with the cup, so squares to one side count too.
        beside = [_turned(game, (row + side, column + distance)) for side in range(3)]
        found = sorted(game.in_round(hole.to_go(square)) for square in beside)
        typical.append(found[1] if found[1] < NEVER else found[0])
    if all(strokes >= NEVER // 2 for strokes in typical[SHORTEST:]):
        message = f"In {game.name}, the ball cannot be holed for certain even on open fairway."
        hint = "Give the game a way to stop on the cup, such as a move of 1 or `cup catches 1`."
        raise refusal("game-not-playable", message, hint)
    # From the far end, so that an awkward short distance does not hide the easier ones past it.
    furthest = max(strokes for strokes in typical if strokes < NEVER)
    return tuple(accumulate(reversed(typical), min, initial=furthest))[:0:-1]


def _practice(
    game: TrialGame, length: int, *, stream: bool = False, round_of: int = 0
) -> list[AnyBoardHole]:
    """One trial hole, or else a whole round of it."""
    row, column = _CUP
    squares = np.full((_ROWS, column + length + 2), ROUGH, np.int64)
    squares[row - 2 : row + 3] = FAIRWAY
    squares[row - 1 : row + 2, column - 1 : column + 3] = GREEN
    if stream:
        squares[:, _STREAM : _STREAM + 2] = WATER
    hole, tee = game.hole(1, 4), _turned(game, (row, column + length + 1))
    squares = squares.T if game.directions == 6 else squares
    board = game.board(squares, [hole], [[tee]], [_turned(game, _CUP)])
    again = [hole.model_copy(update={"number": number}) for number in range(2, round_of + 1)]
    return game.solve(board, [hole, *again], spending=round_of > 0)


def _turned(game: TrialGame, square: Square) -> Square:
    """Hexes line up in columns, so their practice ground runs down the map."""
    return (square[1], square[0]) if game.directions == 6 else square
