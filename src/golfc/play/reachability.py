"""Reachability: whether any throws could hole a ball, past balls that stay where they are."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cache, cached_property, lru_cache
from heapq import heappop, heappush
from itertools import chain, count, cycle, repeat
from typing import TYPE_CHECKING

from golfc.analysis.general.search import onward
from golfc.model import Direction
from golfc.rules.flight import Hit, shot_of
from golfc.rules.flowchart import UnsoundError
from golfc.rules.geometry import Square
from golfc.rules.stroke import Chance, ClubChoice, Done, MoveChoice, Node, Position, Strokes

if TYPE_CHECKING:
    from golfc.analysis.board.hole import BoardHole

# A search says None after each move that it tries, and at last gives its answer.
_Search = Iterator[bool | None]
# The search from the ball nearly always ends within so many moves, and its moves are far cheaper.
_HEAD_START = 100
# With any other action in force, only the search from the ball is made.
_STRAIGHT = ("add", "count as", "rethrow", "move", "forbidden", "play on", "drop back", "replay")
# A ball for which no way is found within so many nodes is as good as blocked.
_NODES = 30_000


@lru_cache(maxsize=1024)
def finds_a_way(strokes: Strokes, start: Position, balls: frozenset[Square]) -> bool:
    """For any game: best-first search of the strokes' trees, new squares before those seen."""
    board, order = strokes.board, count()
    assert board
    seen: set[Hashable] = {start}
    visits = Counter[Square]()
    # For each position: its rank, and the nodes of its tree that are yet to be tried.
    frontier = [(0, board.from_cup(start.square), next(order), [strokes.start(start, balls)])]
    for _ in range(_NODES):
        while frontier and not frontier[0][-1]:
            heappop(frontier)
        if not frontier:
            break
        node = (nodes := frontier[0][-1]).pop()
        if isinstance(node, Done):
            if (to := node.to) is None:
                return True
            if to not in seen:
                seen.add(to)
                rank = (visits[to.square], board.from_cup(to.square), next(order))
                heappush(frontier, (*rank, [strokes.start(to, balls)]))
                visits[to.square] += 1
        elif not isinstance(node, Chance):
            nodes += onward(node)
        elif (key := node.key) not in seen:
            seen.add(key)
            nodes += map(node.then, node.weights)
    return False


@lru_cache(maxsize=256)
def reachability_of(hole: "BoardHole") -> "Reachability":
    return Reachability(hole)


class Reachability:
    """For a plain board, on which it is exact and far quicker."""

    def __init__(self, hole: "BoardHole") -> None:
        self.hole, self.board = hole, hole.board
        self.distances = cache(self._distances)
        self.reaches_cup = lru_cache(maxsize=1024)(self._reaches_cup)

    def _distances(self, lie: str, club: str | None) -> list[int]:
        """Every distance that some throw allows."""
        return sorted({d for throw in self.hole.swing(lie, club).chances for d in throw.distances})

    def _reaches_cup(self, start: Position, balls: frozenset[Square]) -> bool:
        """Searches from both ends, since a ball or a cup that is shut in has few ways to try."""
        searches = [self._from_ball(start, balls)]
        if self._balls_go_straight:
            searches.append(chain(repeat(None, _HEAD_START), self._from_cup(start.square, balls)))
        answers = (next(search, None) for search in cycle(searches))
        return next(answer for answer in answers if answer is not None)

    def _from_ball(self, start: Position, balls: frozenset[Square]) -> _Search:
        """Best-first search: it tries first the moves that are aimed nearest the cup."""
        board, order = self.board, count()
        seen = set()
        moves: list[tuple[float, int, MoveChoice, Direction, int]] = []

        def arrive(at: Position) -> None:
            seen.add(at)
            for choice, distance in self._moves(self.hole.strokes.start(at, balls)):
                for direction in board.directions:
                    off = board.from_cup(board.grid.step(at.square, direction, distance))
                    heappush(moves, (off, next(order), choice, direction, distance))

        arrive(start)
        while moves:
            _, _, choice, direction, distance = heappop(moves)
            if shot := choice.shot(direction, distance):
                if (to := choice.end(shot).to) is None:
                    yield True
                elif to not in seen:
                    arrive(to)
            yield None
        yield False

    def _moves(self, node: Node) -> Iterator[tuple[MoveChoice, int]]:
        """Each distance that each club can go, with one choice in the tree that offers it."""
        if isinstance(node, ClubChoice):
            yield from (move for club in node.options for move in self._moves(node.then(club)))
        elif isinstance(node, MoveChoice):
            yield from ((node, distance) for distance in node.distances)
        elif isinstance(node, Chance):
            stroke, found = node.stroke, set[int]()
            for reading in self.hole.swing(stroke.lie, stroke.club).readings.values():
                if not found.issuperset(reading.distances):
                    moves = self._moves(stroke.close(reading))
                    yield from (move for move in moves if move[1] not in found)
                    found.update(reading.distances)

    def _from_cup(self, square: Square, balls: frozenset[Square]) -> _Search:
        """Can only show that there is no way, as it lets the ball use any club anywhere."""
        reaching, edge = {self.board.cup}, [self.board.cup]
        while edge and square not in reaching:
            target = edge.pop()
            for direction in self.board.directions:
                for back in count(1):
                    start = self.board.grid.step(target, direction, -back)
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
        longest = max(board.height, board.width) + board.cup_catches
        try:
            shots = [
                shot_of(board, Hit(start, club, direction, distance, balls))
                for club in board.clubs
                for distance in self.distances(lie, club)
                if squares <= distance <= longest
            ]
        except UnsoundError:
            # Lines are only proved sound for lies that the ball can reach, so it is never here.
            return False
        end = board.grid.step(start, direction, squares)
        return any(shot and shot.rests == end for shot in shots)

    @cached_property
    def _balls_go_straight(self) -> bool:
        """Whether a ball always rests on the line of its flight, and is holed only in the cup."""
        lines = (w for layer in self.board.rules.layers for b in layer.blocks for w in b.lines)
        return all(action.do in _STRAIGHT for w in lines for action in w.line.actions)
