"""What one stroke is, in a dice game and on a board: which lines to read, and what then."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar

from golfc.analysis.transitions import TEE, LieState
from golfc.rules.board import Shot
from golfc.rules.flowchart import Close, Reading, State, Step
from golfc.rules.geometry import Square
from golfc.rules.hole import HoleRules

if TYPE_CHECKING:
    from golfc.analysis.board import BoardHole

Place = TypeVar("Place", bound=Hashable)
# The square, and the club kept for the rest of the hole.
Lying: TypeAlias = tuple[Square, str | None]


class Strokes(Protocol[Place]):
    """A place is all that matters between strokes."""

    tee: Place

    def begin(self, place: Place) -> tuple[Step, State] | None:
        """Where the reading starts. None if no club may be played: the stroke is lost."""

    def end(self, place: Place, reading: Reading) -> tuple[Place | None, int]:
        """Where the ball is next played from, None once it is finished with, and the cost."""


class DiceStrokes:
    def __init__(self, rules: HoleRules) -> None:
        self.rules, self.tee = rules, TEE

    def begin(self, place: LieState) -> tuple[Step, State]:
        lie, kept = place
        chart = self.rules.lies[lie]
        return chart.steps[0], chart.start(kept)

    def end(self, place: LieState, reading: Reading) -> tuple[LieState | None, int]:
        if isinstance(reading.end, Close):
            lie, cost = reading.end.lie, reading.strokes
            if cost >= (lie is not None):
                return None if lie is None else (lie, reading.hole_dice), cost
        # Rules are proved sound only as far as the pick-up, so this ball is already past it.
        assert self.rules.pick_up is not None
        return None, self.rules.pick_up


class BoardStrokes:
    """The computer's choices, with each move flown square by square as it is first needed."""

    def __init__(self, hole: "BoardHole", *, casual: bool) -> None:
        from golfc.analysis.board import players

        self.hole, self.board = hole, hole.board
        self.tee: Lying = (hole.board.tee, None)
        self._pick_club = players.casual_club if casual else players.best_club
        self._pick_shot = players.casual_shot if casual else players.best_shot
        self._clubs: dict[Lying, str | None] = {}
        self._shots: dict[tuple[Lying, int], Shot | None] = {}

    def begin(self, place: Lying) -> tuple[Step, State] | None:
        if not self.board.clubs_at(*place):
            return None
        chart = self.board.swing(self.board.terrain(place[0]), self._club(place))
        return chart.steps[0], chart.start()

    def end(self, place: Lying, reading: Reading) -> tuple[Lying | None, int]:
        kept = self.board.kept_club(place[0], self._club(place), place[1])
        shots = [shot for far in reading.distances if (shot := self._shot(place, far, kept))]
        if not shots:
            return (place[0], kept), 1 + reading.added
        shot = self._pick_shot(self.hole, shots, kept)
        cost = 1 + reading.added + shot.penalty + shot.putts
        return None if shot.holed else (shot.rests, kept), cost

    def _club(self, place: Lying) -> str | None:
        if place not in self._clubs:
            self._clubs[place] = self._pick_club(self.hole, *place)
        return self._clubs[place]

    def _shot(self, place: Lying, distance: int, kept: str | None) -> Shot | None:
        """The player's pick of the directions, for one distance."""
        if (place, distance) not in self._shots:
            shots = list(self.board.shots(place[0], self._club(place), [distance]))
            chosen = self._pick_shot(self.hole, shots, kept) if shots else None
            self._shots[place, distance] = chosen
        return self._shots[place, distance]
