"""The legal moves as a list to pick from, and the hint that prices them."""

from collections.abc import Iterator
from itertools import zip_longest
from math import isinf

from golfc.analysis.survey import Survey
from golfc.describe.strokes import shot_outcome
from golfc.describe.text import plain
from golfc.describe.wording import spoken
from golfc.english import listed, spans
from golfc.play.needs import Need, NeedClub, NeedDie, NeedMove
from golfc.play.reachability import reachability_of
from golfc.rules.flight import Shot
from golfc.rules.geometry import square_name
from golfc.workbench.rounds import hint_for

# So many moves have their number on the map, which has room for one digit.
NUMBERED = 9
_COLUMN = 39


def move_lines(need: NeedMove, moves: list[Shot], *, every: bool = False) -> Iterator[str]:
    shown = [_move(need, moves, shot) for shot in (moves if every else moves[:NUMBERED])]
    others = len(moves) - len(shown)
    more = f" The best {NUMBERED} of {len(moves)} (`moves` lists all):" if others else ""
    yield f"  Move {listed(need.node.distances, 'or')}{'.' if more else ':'}{more}"
    short = [line for line in shown if len(line) < _COLUMN] if len(shown) > 3 else []
    half = (len(short) + 1) // 2
    for left, right in zip_longest(short[:half], short[half:], fillvalue=""):
        yield f"  {left:<{_COLUMN}}{right}".rstrip()
    yield from (f"  {line}" for line in shown if line not in short)


def club_lines(survey: Survey, need: NeedClub) -> Iterator[str]:
    """How far each club can go from here."""
    ways, ranges = reachability_of(survey.plain_board_hole(need.turn.rules)), []
    for club in need.clubs:
        distances = ways.distances(need.turn.lie, club)
        ranges.append(f"{plain(spoken(club))} {spans(distances, ' to ', ', ') or 'none'}")
    yield f"  Squares moved: {'; '.join(ranges)}."
    if need.turn.rules.choose_club_once:
        yield "  The club picked now is kept for the rest of the hole."


def hint_lines(survey: Survey, need: Need, moves: list[Shot]) -> Iterator[str]:
    if isinstance(need, NeedDie):
        yield "  There is nothing to choose here: it is up to the dice."
        return
    hint = hint_for(survey, need)
    if isinstance(need, NeedMove):
        costs = [(_move(need, moves, s), cost) for s, cost in hint.costs if isinstance(s, Shot)]
        yield from _priced(costs, "after this one")
    else:
        yield from _priced([(plain(spoken(str(o))), cost) for o, cost in hint.costs], "from here")
    if hint.among_balls == "hole":
        yield "  These figures take the other balls to stay where they are."
    elif hint.among_balls:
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
    aim = f"{square_name(*shot.lands):<4} {shot.as_typed}"
    outcome = plain(shot_outcome(need.view.board, need.view.position.square, shot))
    return f"{moves.index(shot) + 1:>2}  {aim:<18} {outcome}"
