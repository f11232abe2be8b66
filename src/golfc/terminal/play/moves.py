"""The legal moves as a list to pick from, and the hint that prices them."""

from collections.abc import Iterator
from itertools import zip_longest
from math import isinf

from golfc.analysis.survey import Survey
from golfc.describe.text import plain
from golfc.describe.wording import spoken
from golfc.english import listed, spans
from golfc.play.needs import Need, NeedClub, NeedDie, NeedMove
from golfc.play.ways import squared_distance, ways_on
from golfc.rules.board import Shot
from golfc.rules.geometry import Square, square_name
from golfc.terminal.play.strokes import shot_outcome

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


def club_lines(survey: Survey, need: NeedClub) -> Iterator[str]:
    """How far each club can go from here."""
    ways, ranges = ways_on(survey.board_hole(need.turn.rules)), []
    for club in need.clubs:
        distances = {d for throw in ways.throws(need.turn.lie, club) for d in throw.distances}
        ranges.append(f"{plain(spoken(club))} {spans(distances, ' to ', ', ') or 'none'}")
    yield f"  Squares moved: {'; '.join(ranges)}."
    if need.turn.rules.choose_club_once:
        yield "  The club picked now is kept for the rest of the hole."


def hint_lines(survey: Survey, need: Need) -> Iterator[str]:
    if isinstance(need, NeedDie):
        yield "  There is nothing to choose here: it is up to the dice."
        return
    # Boards need numpy, which a dice game must not wait for.
    from golfc.play.outlook import Outlook

    outlook = Outlook(survey.board_hole(need.turn.rules), need.position)
    if isinstance(need, NeedClub):
        costs = [(plain(spoken(club)), cost) for club, cost in outlook.club_costs(need.clubs)]
        yield from _priced(costs, "from here")
    else:
        moves, best = offered(need), outlook.best_shot(need.shots, need.kept)
        prices = {shot: outlook.shot_cost(shot, need.kept) for shot in moves}
        ranked = sorted(moves, key=lambda shot: (shot.lands != best.lands, prices[shot]))
        yield from _priced([(_move(need, moves, s), prices[s]) for s in ranked], "after this one")
    if outlook.held_up:
        yield "  These figures take the other balls to stay where they are."
    elif outlook.balls:
        yield "  These figures allow for the other balls for one stroke ahead."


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
