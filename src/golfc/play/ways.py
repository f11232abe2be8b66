"""Whether any run of throws could take a ball to the cup, past balls that stay where they are."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import chain, count, cycle, repeat
from typing import TYPE_CHECKING

from golfc.model import Direction, HoleOut, Slide
from golfc.rules.geometry import COMPASS, Square
from golfc.rules.hole import HoleRules

if TYPE_CHECKING:
    from golfc.analysis.board.hole import BoardHole
    from golfc.analysis.board.tables import ThrowOutcome

# A search says None after each move that it tries, and at last gives its answer.
_Search = Iterator[bool | None]
# The search from the ball nearly always ends within so many moves, and its moves are far cheaper.
_HEAD_START = 100


def squared_distance(a: Square, b: Square) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def minds_balls(rules: HoleRules) -> bool:
    """Whether one ball can affect another: some line in force is for `ball`."""
    return any(block.is_for_balls for layer in rules.layers for block in layer.blocks)


@lru_cache(maxsize=256)
def ways_on(hole: "BoardHole") -> "Ways":
    return Ways(hole)


class Ways:
    def __init__(self, hole: "BoardHole") -> None:
        self.board, self._tables = hole.board, hole.solution.tables
        self.reach = cache(self._reach)
        self.exist = lru_cache(maxsize=1024)(self._exist)

    def throws(self, lie: str, club: str | None) -> "dict[ThrowOutcome, float]":
        """Each different thing that the dice can give, with its chance."""
        with self.board.rules.book.budget.apart():
            return self._tables.swing(lie, club).chances

    def _reach(self, lie: str, club: str | None) -> list[int]:
        """Every distance that some throw allows, and that the board has room for."""
        longest = max(self.board.height, self.board.width) + self.board.cup_catches
        thrown = {distance for throw in self.throws(lie, club) for distance in throw.distances}
        return sorted(distance for distance in thrown if distance <= longest)

    def _exist(self, square: Square, kept: str | None, balls: frozenset[Square]) -> bool:
        """Searches from both ends, since a ball or a cup that is shut in has few ways to try."""
        searches = [self._from_ball(square, kept, balls)]
        if self._balls_go_straight:
            searches.append(chain(repeat(None, _HEAD_START), self._from_cup(square, balls)))
        answers = (next(search, None) for search in cycle(searches))
        return next(answer for answer in answers if answer is not None)

    def _from_ball(self, square: Square, kept: str | None, balls: frozenset[Square]) -> _Search:
        """Tries first the moves that are aimed nearest the cup."""
        board, order = self.board, count()
        seen = set()
        moves: list[tuple[int, int, Square, str | None, str | None, Direction, int]] = []

        def arrive(start: Square, kept: str | None) -> None:
            seen.add((start, kept))
            for club in board.clubs_at(start, kept):
                keeps = board.kept_club(start, club, kept)
                for distance in self.reach(board.terrain(start), club):
                    for direction in board.directions:
                        off = squared_distance(_along(start, direction, distance), board.cup)
                        heappush(moves, (off, next(order), start, keeps, club, direction, distance))

        arrive(square, kept)
        while moves:
            _, _, start, kept, club, direction, distance = heappop(moves)
            shot = board.shot(start, club, direction, distance, balls)
            if shot and not shot.holed and (shot.rests, kept) not in seen:
                arrive(shot.rests, kept)
            yield True if shot and shot.holed else None
        yield False

    def _from_cup(self, square: Square, balls: frozenset[Square]) -> _Search:
        """Can only show that there is no way, as it lets the ball use any club anywhere."""
        reaching, edge = {self.board.cup}, [self.board.cup]
        while edge and square not in reaching:
            target = edge.pop()
            for direction in self.board.directions:
                for back in count(1):
                    start = _along(target, direction, -back)
                    if start not in self.board.grid:
                        break
                    if start not in reaching and self._gets(start, direction, back, balls):
                        reaching.add(start)
                        edge.append(start)
                    yield None
        if square not in reaching:
            yield False

    def _gets(
        self, start: Square, direction: Direction, squares: int, balls: frozenset[Square]
    ) -> bool:
        """Whether some move that way comes to rest so many squares along."""
        board, lie = self.board, self.board.terrain(start)
        try:
            shots = [
                board.shot(start, club, direction, distance, balls)
                for club in board.clubs
                for distance in self.reach(lie, club)
                if distance >= squares
            ]
        except ValueError:
            # Lines are only proved sound for lies that the ball can reach, so it is never here.
            return False
        return any(shot and shot.rests == _along(start, direction, squares) for shot in shots)

    @cached_property
    def _balls_go_straight(self) -> bool:
        """Whether a ball always rests on the line of its flight, and is holed only in the cup."""
        lines = (w for layer in self.board.rules.layers for b in layer.blocks for w in b.lines)
        return not any(isinstance(w.line.actions[-1], Slide | HoleOut) for w in lines)


def _along(start: Square, direction: Direction, squares: int) -> Square:
    down, across = COMPASS[direction]
    return start[0] + down * squares, start[1] + across * squares
