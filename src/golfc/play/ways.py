"""Whether any run of throws could take a ball to the cup, past balls that stay where they are."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import chain, count, cycle, repeat

from golfc.analysis.spread import spread_of
from golfc.model import Direction, HoleOut, Move, Slide
from golfc.rules.board import BoardRules
from golfc.rules.budget import Budget
from golfc.rules.grid import COMPASS, Square
from golfc.rules.steps import Close, Reading

# A search says None after each move that it tries, and at last gives its answer.
_Search = Iterator[bool | None]
# The search from the ball nearly always ends within so many moves, and its moves are far cheaper.
_HEAD_START = 100


def squared_distance(a: Square, b: Square) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


@lru_cache(maxsize=256)
def ways_on(board: BoardRules) -> "Ways":
    return Ways(board)


class Ways:
    def __init__(self, board: BoardRules) -> None:
        self.board = board
        self._throws: dict[tuple[str, str | None], list[tuple[Reading, float]]] = {}
        self._reach: dict[tuple[str, str | None], list[int]] = {}
        self.exist = lru_cache(maxsize=1024)(self._exist)

    def throws(self, lie: str, club: str | None) -> list[tuple[Reading, float]]:
        """Each different thing that the dice can give, with its chance."""
        if (lie, club) not in self._throws:
            spread = spread_of(self.board.swing(lie, club), Budget())
            self._throws[lie, club] = [
                (Reading((), end, state), weight / spread.total)
                for end, state, weight in spread.ends
                if isinstance(end, Close) and isinstance(end.action, Move)
            ]
        return self._throws[lie, club]

    def reach(self, lie: str, club: str | None) -> list[int]:
        """Every distance that some throw allows, and that the board has room for."""
        if (lie, club) not in self._reach:
            longest = max(self.board.height, self.board.width) + self.board.cup_catches
            thrown = {d for reading, _ in self.throws(lie, club) for d in reading.distances}
            self._reach[lie, club] = sorted(d for d in thrown if d <= longest)
        return self._reach[lie, club]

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
                    if not self.board.on_board(start):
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
