"""Tunes a board course by moving its tees."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import inf, isfinite

from golfc.analysis.survey import AnyBoardHole, Survey
from golfc.check.errors import proved
from golfc.design.tuning.goal import Choice, Goal, cheapest
from golfc.diagnostics import GolfError
from golfc.model import Course
from golfc.model.markers import is_on_own_map
from golfc.rules.geometry import COMPASS, Square, square_name

# Each attempt solves the course again, so a small board gets more of them.
_FEWEST_ATTEMPTS, _MOST_ATTEMPTS, _SQUARES_SOLVED = 12, 80, 50_000
# With counters or luck in flight, a square takes about this many times as long to solve.
_GENERAL_SQUARE = 40
# Moving a tee at all counts for more than moving one far.
_COST_OF_A_MOVE = 1000
_SQUARES_TRIED = 400
_SECOND_CHOICES = 3
# A locked hole whose mean moves by less than this is as it was.
_UNCHANGED = 1e-7
# The same where something lasts the round, since best play then saves it for other holes.
_UNCHANGED_IN_A_ROUND = 0.02


@dataclass(frozen=True)
class TeeMove:
    board: int
    name: str
    start: Square
    end: Square
    # The character of the ground that is left where the tee was.
    ground: str

    @property
    def text(self) -> str:
        start, end = square_name(*self.start), square_name(*self.end)
        hole, _, number = self.name.partition(" tee ")
        own = f"tee {number} of {hole}" if number else f"the tee of {hole}"
        tee = own if is_on_own_map(self.name) else f"the tee {self.name}"
        return f"Moved {tee} from {start} to {end}"


Slot = list[Choice[TeeMove | None]]


def choose_tees(
    survey: Survey, goal: Goal, locked: Collection[int], radius: int | None
) -> list[TeeMove]:
    """Strokes to go say roughly what a move is worth, and a fresh solve says exactly."""
    course, now = survey.course, survey.mean(goal.tee)
    if goal.is_met(now):
        return []
    slots = _slots(survey, goal.tee, locked, radius)
    trial = partial(_mean_after, survey, goal.tee, locked)
    onward, back = (1, -1) if goal.mean > now else (-1, 1)
    farthest, nearest = _farthest(slots, onward, now, trial)
    if onward * (goal.mean - nearest) > goal.within:
        low, high = sorted((nearest, _farthest(slots, back, now, trial)[1]))
        hint = "Let them move farther with --radius" + (", or lock fewer holes." if locked else ".")
        goal.require_in(low, high, "by moving tees", hint)
    last_resort = farthest if goal.is_met(nearest) else None
    nearest = min(now, nearest, key=lambda found: abs(found - goal.mean))

    squares = sum(len(board.rows) * len(board.rows[0]) for board in course.boards)
    squares *= _GENERAL_SQUARE if survey.is_general else 1
    attempts = min(max(_SQUARES_SOLVED // squares, _FEWEST_ATTEMPTS), _MOST_ATTEMPTS)
    measured, unexplained = set[TeeMove](), 0.0
    for _ in range(attempts):
        chosen = cheapest(slots, goal.mean - now - unexplained, goal.within)
        moves = _moves(chosen)
        moved = _moved(survey, locked, moves)
        mean = moved.mean(goal.tee) if moved else inf
        if goal.is_met(mean):
            return moves
        nearest = min(nearest, mean, key=lambda found: abs(found - goal.mean))
        guesses = [(s, c) for s, c in zip(slots, chosen, strict=True) if c.what]
        if not guesses:
            break
        if moved and len({move.board for move in moves}) == len(moves) > 1:
            # No tee is in another's way, so one solve measures them all.
            unexplained = mean - now
            for slot, choice in guesses:
                assert choice.what
                change = _change_from(choice.what.name, survey, moved, goal.tee)
                _correct(slot, choice, change, measured, course)
                slot[:] = [_kept(c, change) if c.what == choice.what else c for c in slot]
                unexplained -= change
            continue
        slot, choice = next((g for g in guesses if g[1].what not in measured), guesses[0])
        assert choice.what
        if choice.what in measured:
            # Each of these moves is right by itself, but they do not add up.
            slot.remove(choice)
        else:
            alone = mean if len(moves) == 1 else trial([choice.what])
            _correct(slot, choice, alone - now, measured, course)
    if last_resort:
        return last_resort
    raise goal.missed(nearest)


def _farthest(
    slots: Sequence[Slot], way: int, now: float, trial: Callable[[list[TeeMove]], float]
) -> tuple[list[TeeMove], float]:
    """The moves that take the mean farthest up (1) or down (-1), and the mean that they give."""
    ranked = [sorted(slot, key=lambda choice: -way * choice.change) for slot in slots]
    moves = _moves(slot[0] for slot in ranked)
    if isfinite(mean := trial(moves)) and way * (mean - now) >= 0:
        return moves, mean
    moves, mean = [], now
    for slot in ranked:
        taken = {(move.board, move.end) for move in moves}
        better = _moves(choice for choice in slot if way * choice.change > 0)
        for move in [m for m in better if (m.board, m.end) not in taken][:_SECOND_CHOICES]:
            if isfinite(found := trial([*moves, move])) and way * (found - mean) > 0:
                moves, mean = [*moves, move], found
                break
    return moves, mean


def _correct(
    slot: Slot, guess: Choice[TeeMove | None], change: float, measured: set[TeeMove], course: Course
) -> None:
    """A tee may play unlike the ground that it takes over, so guesses on that ground err alike."""
    assert guess.what
    rows = course.boards[guess.what.board].rows
    ground = rows[guess.what.end[0]][guess.what.end[1]]
    if not isfinite(change):
        slot.remove(guess)
        return
    for i, choice in enumerate(slot):
        move = choice.what
        if move and move not in measured and rows[move.end[0]][move.end[1]] == ground:
            slot[i] = replace(choice, change=choice.change + change - guess.change)
    measured.add(guess.what)


def _kept(choice: Choice[TeeMove | None], change: float) -> Choice[TeeMove | None]:
    """A move that has been measured is worth more than any guess."""
    return Choice(choice.what, change, _COST_OF_A_MOVE / 2)


def _change_from(name: str, before: Survey, after: Survey, tee: str | None) -> float:
    """In the means of the holes that are played from this tee."""
    holes = [h.number for h in before.course.holes if before.course.for_tee(h.tee, tee) == name]
    return sum(after.hole(number, tee).mean - before.hole(number, tee).mean for number in holes)


def _moves(choices: Iterable[Choice[TeeMove | None]]) -> list[TeeMove]:
    return [choice.what for choice in choices if choice.what]


def with_tees_moved(course: Course, moves: Iterable[TeeMove]) -> Course:
    boards = list(course.boards)
    for move in moves:
        rows = list(boards[move.board].rows)
        tee = course.boards[move.board].rows[move.start[0]][move.start[1]]
        for (r, c), character in ((move.start, move.ground), (move.end, tee)):
            rows[r] = rows[r][:c] + character + rows[r][c + 1 :]
        boards[move.board] = boards[move.board].model_copy(update={"rows": tuple(rows)})
    return course.model_copy(update={"boards": tuple(boards)})


def _mean_after(
    survey: Survey, tee: str | None, locked: Collection[int], moves: list[TeeMove]
) -> float:
    moved = _moved(survey, locked, moves)
    return moved.mean(tee) if moved else inf


def _moved(survey: Survey, locked: Collection[int], moves: list[TeeMove]) -> Survey | None:
    """None if the moves spoil the course, as when two tees land on one square.

    A tee is ground for other holes too, so moving it can also spoil one that is locked.
    """
    try:
        moved = proved(with_tees_moved(survey.course, moves))
    except GolfError:
        return None
    from golfc.rules.board import board_of

    for number, each in product(locked, survey.course.tee_sets):
        green = survey.rules(number).hole.green
        if board_of(survey.course, green) == board_of(moved.course, green):
            continue
        before, after = (s.board_hole(s.rules(number, each)).uncapped_mean for s in (survey, moved))
        if abs(after - before) > (_UNCHANGED_IN_A_ROUND if survey.has_memory else _UNCHANGED):
            return None
    return moved


def _slots(
    survey: Survey, tee: str | None, locked: Collection[int], radius: int | None
) -> list[Slot]:
    """The choices for each tee that this tee set plays from and no locked hole does."""
    course = survey.course
    fixed = {name for hole in course.holes if hole.number in locked for name in hole.tee}
    served: dict[str, list[AnyBoardHole]] = {}
    for hole in course.holes:
        if (name := course.for_tee(hole.tee, tee)) and name not in fixed:
            served.setdefault(name, []).append(survey.board_hole(survey.rules(hole.number, tee)))
    return [_slot(course, name, holes, radius) for name, holes in served.items()]


def _slot(course: Course, name: str, holes: list[AnyBoardHole], radius: int | None) -> Slot:
    board = holes[0].board
    start, rows, grid = board.tee, board.board.rows, board.grid
    radius = radius or max(3, max(grid.height, grid.width) // 6)
    near = grid.within(start, radius)
    # On a big board, a sample of them gives as fine a choice.
    sample = near[:: 1 + len(near) // _SQUARES_TRIED]
    usable = [s for s in sample if all(_is_fit_for_a_tee(hole, s) for hole in holes)]
    slot: Slot = [Choice(None, 0.0, 0.0)]
    if not usable:
        return slot
    beside = [
        grid.step(start, direction)
        for direction in (grid.directions if grid.ways == 6 else COMPASS)
    ]
    alike = [s for s in beside if s in grid and _is_fit_for_a_tee(holes[0], s)] or usable
    [(ground, _)] = Counter(rows[r][c] for r, c in alike).most_common(1)
    for square in usable:
        change = sum(hole.to_go(square) - hole.to_go(start) for hole in holes)
        move = TeeMove(course.boards.index(board.board), name, start, square, ground)
        slot.append(Choice(move, change, _COST_OF_A_MOVE + grid.distance(square, start)))
    return slot


def _is_fit_for_a_tee(hole: AnyBoardHole, square: Square) -> bool:
    """Open ground, clear of the green, from which the cup is certain."""
    terrain = hole.board.terrain(square)
    if terrain not in hole.rules.terrains or terrain in hole.bites:
        return False
    if hole.rules.blocks("onto", terrain) != hole.rules.blocks("onto", "any"):
        return False
    beside = hole.board.grid.touching(square)
    return hole.board.green.isdisjoint(beside) and isfinite(hole.to_go_grid[square])
