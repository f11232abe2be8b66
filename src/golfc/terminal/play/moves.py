"""The legal moves as a list to pick from, and the hint that prices them."""

from collections.abc import Iterator
from itertools import zip_longest
from math import isinf

from golfc.analysis.survey import Survey
from golfc.english import listed
from golfc.play.computer import club_costs, move_costs, planned_hole
from golfc.play.needs import Need, NeedClub, NeedDie, NeedMove
from golfc.play.ways import squared_distance
from golfc.rules.board import Shot
from golfc.rules.grid import Square, square_name
from golfc.rules.wording import spoken
from golfc.terminal.play.strokes import shot_outcome
from golfc.terminal.text import plain

# So many moves have their number on the map, which has room for one digit.
NUMBERED = 9
_COLUMN = 39


def offered(need: NeedMove) -> list[Shot]:
    """One move for each square aimed at: first those that end nearest the cup."""
    cup = need.position.board.cup
    distinct: dict[Square, Shot] = {}
    for shot in need.shots:
        distinct.setdefault(shot.lands, shot)
    return sorted(
        distinct.values(),
        key=lambda s: (not s.holed, s.putts, squared_distance(s.rests, cup), s.penalty),
    )


def move_lines(need: NeedMove, *, every: bool = False) -> Iterator[str]:
    moves = offered(need)
    shown = [_move(need, moves, shot) for shot in (moves if every else moves[:NUMBERED])]
    others = len(moves) - len(shown)
    more = f" The nearest to the cup, of {len(moves)} (`moves` lists all):" if others else ""
    yield f"  Move {listed(need.distances, 'or')}{'.' if more else ':'}{more}"
    short = [line for line in shown if len(line) < _COLUMN] if len(shown) > 3 else []
    half = (len(short) + 1) // 2
    for left, right in zip_longest(short[:half], short[half:], fillvalue=""):
        yield f"  {left:<{_COLUMN}}{right}".rstrip()
    yield from (f"  {line}" for line in shown if line not in short)


def hint_lines(survey: Survey, need: Need) -> Iterator[str]:
    if isinstance(need, NeedDie):
        yield "  There is nothing to choose here: it is up to the dice."
        return
    hole = planned_hole(survey, need)
    if isinstance(need, NeedClub):
        costs = [(plain(spoken(club)), cost) for club, cost in club_costs(hole, need)]
        yield from _priced(costs, "from here")
    else:
        moves = offered(need)
        priced = [(shot, cost) for shot, cost in move_costs(hole, need) if shot in moves]
        yield from _priced([(_move(need, moves, s), cost) for s, cost in priced], "after this one")
    if need.position.others:
        alone = hole.board is need.position.board
        others = "be out of the way after this stroke" if alone else "stay where they are"
        yield f"  These figures take the other balls to {others}."


def _priced(costs: list[tuple[str, float]], counted_from: str) -> Iterator[str]:
    """The best comes last, where it is in sight however long the list."""
    best, column = costs[0][1], max(len(choice) for choice, _ in costs)
    for choice, cost in reversed(costs[1:]):
        price = "may never hole out" if isinf(cost) else f"costs {max(0.0, cost - best):.2f} more"
        yield f"  {choice:<{column}}  {price}"
    price = "may never hole out" if isinf(best) else f"{best:.2f} strokes {counted_from}"
    yield f"  {costs[0][0]:<{column}}  best: {price}"


def _move(need: NeedMove, moves: list[Shot], shot: Shot) -> str:
    at = need.position
    aim = f"{square_name(*shot.lands):<4} {shot.direction} {shot.distance}"
    outcome = plain(shot_outcome(at.board, at.square, shot))
    return f"{moves.index(shot) + 1:>2}  {aim:<18} {outcome}"
