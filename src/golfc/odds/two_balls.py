"""Two balls in each other's way on a plain board, played from tables.

Each round goes just as the engine's would between two computers with that seed, only far sooner.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from golfc.analysis.board.hole import BoardHole
from golfc.analysis.board.policy import HOLED
from golfc.analysis.board.solution import NEVER
from golfc.analysis.survey import Survey
from golfc.odds.kernels import holes_of
from golfc.odds.throwing.course import Progress
from golfc.odds.throwing.plain_board import LieNode, LieThrow, LieTrees, Offer
from golfc.play.group import seeded_face
from golfc.play.hole import score_limit
from golfc.play.round import order_after
from golfc.players.tabulated import TabulatedPlay, can_be_tabulated
from golfc.rules.geometry import Square
from golfc.rules.stroke import Position
from golfc.scoring.competition import Competition
from golfc.scoring.standing import Standing

# A board's size, in moves. On a larger one the other ball is seldom twice on one square, so its
# tables pay less, and then not at all.
SMALL, _LARGEST = 40_000, 120_000
# The tables that are kept at once, as a number of moves.
_MOVES_KEPT = 10_000_000


def suits(survey: Survey, competition: Competition, moves: int = _LARGEST) -> bool:
    if survey.is_general or len(competition.balls) != 2:
        return False
    holes = (survey.plain_board_hole(r) for b in competition.balls for r in holes_of(survey, b))
    return all(hole.solution.moves <= moves and can_be_tabulated(hole) for hole in holes)


class _Row(NamedTuple):
    """One stroke from one place: its throw, and for each offer the next place and the penalty."""

    root: LieNode
    to: list[int]
    added: list[int]


class _Green:
    """The play to one green. The lists are by place, as a `Policy` numbers them."""

    def __init__(
        self, hole: BoardHole, tables: Callable[[BoardHole, Square | None], TabulatedPlay]
    ) -> None:
        self._hole, solution, space = hole, hole.solution, hole.space
        stages = solution.stage_count
        self.squares = [space.square_of(cell) for cell in space.cells.tolist()] * stages
        self.from_cup = [hole.board.from_cup(square) for square in self.squares]
        self.to_go: list[float] = solution.stages[0].to_go[: space.count].tolist() * stages
        self.minds_balls = hole.rules.minds_balls
        self._tables = partial(tables, hole)
        self.row, self.has_a_way = lru_cache(20_000)(self._row), lru_cache(None)(self._has_a_way)
        self._lies = LieTrees(hole)
        lost = [to_go >= NEVER for s in solution.stages for to_go in s.to_go[: space.count]]
        self.stranded = [is_lost and not self.has_a_way(None)[i] for i, is_lost in enumerate(lost)]

    def _has_a_way(self, ball: Square | None) -> bytes:
        return bytes(self._tables(ball).has_a_way)

    def _row(self, place: int, ball: Square | None, held_up: bool) -> _Row:
        policy = self._tables(ball).policy(place, held_up=held_up)
        club = self._hole.solution.clubs[policy.club[place]]
        if (root := self._lies.root(Position(self.squares[place]), club)) is None:
            return _Row(Offer(0, 1), [place], [0])
        return _Row(root, policy.to[place].tolist(), policy.added[place].tolist())


class _Tee(NamedTuple):
    green: _Green
    place: int
    limit: int


class TwoBalls:
    def __init__(self, survey: Survey, competition: Competition) -> None:
        self._competition = competition
        rounds = [[*map(survey.plain_board_hole, holes_of(survey, b))] for b in competition.balls]
        alike = {hole.solution: hole for holes in rounds for hole in holes}
        tables = lru_cache(_MOVES_KEPT // max(solution.moves for solution in alike))(TabulatedPlay)
        greens = {solution: _Green(hole, tables) for solution, hole in alike.items()}

        def tee(hole: BoardHole) -> _Tee:
            limit = score_limit(hole.rules, several=True)
            assert limit
            return _Tee(greens[hole.solution], hole.space.state_of(hole.board.tee), limit)

        self._holes = [[*map(tee, pair)] for pair in zip(*rounds, strict=True)]

    def play(self, seeds: Sequence[int], progress: Progress) -> Iterator[Standing]:
        """A round for each seed. All play one hole before the next, while its tables are kept."""
        standings = [Standing(self._competition) for _ in seeds]
        orders = [[0, 1]] * len(seeds)
        for hole, tees in enumerate(self._holes):
            for round, standing in enumerate(standings):
                if not standing.over:
                    standing.add(_scores(tees, orders[round], f"{seeds[round]} {hole}"))
                    orders[round] = order_after(standing, orders[round])
            progress(len(seeds) / len(self._holes))
        return iter(standings)


def _scores(tees: Sequence[_Tee], order: Sequence[int], which: str) -> list[int]:
    """One hole, in `HolePlay`'s order of play."""
    out, places = list(order), [tee.place for tee in tees]
    strokes, turns = [0, 0], [0, 0]
    # Where each lies, from when it leaves the tee until it is finished with.
    lying: list[Square | None] = [None, None]
    last, last_to_go, held_up = -1, 0.0, False
    while out:
        if turns[out[-1]]:
            ball, other = _next_to_play(tees, out, places, lying)
        else:
            ball = out[-1] if turns[out[0]] else out[0]
            other = lying[1 - ball]
        (green, _, limit), start = tees[ball], places[ball]
        held_up = ball == last and (held_up or green.to_go[start] >= last_to_go)
        last, last_to_go = ball, green.to_go[start]
        other = other if green.minds_balls else None
        node, to, added = green.row(start, other, held_up and other is not None)
        while isinstance(node, LieThrow):
            throw = f"{which} {ball} {turns[ball]} {node.times_thrown} {node.die.name}"
            node = node.then(seeded_face(throw, node.weights))
        offer, cost = node
        turns[ball] += 1
        strokes[ball] += cost + added[offer]
        places[ball] = place = to[offer]
        if place == HOLED or strokes[ball] >= limit or green.stranded[place]:
            strokes[ball] = min(strokes[ball], limit) if place == HOLED else limit
            lying[ball] = None
            out.remove(ball)
        elif green.squares[place] != green.squares[start]:
            lying[ball] = green.squares[place]
    return strokes


def _next_to_play(
    tees: Sequence[_Tee], out: list[int], places: list[int], lying: list[Square | None]
) -> tuple[int, Square | None]:
    """The farthest ball that has a way to the cup, and the ball that it must mind."""
    if len(out) == 1:
        return out[0], None
    far, near = out
    if tees[far].green.from_cup[places[far]] < tees[near].green.from_cup[places[near]]:
        far, near = near, far
    for ball in (far, near):
        green, other = tees[ball].green, lying[1 - ball]
        if other is None or not green.minds_balls or green.has_a_way(other)[places[ball]]:
            return ball, other
    return far, None
