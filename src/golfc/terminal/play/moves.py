"""The moves, aims and clubs that are open to a player, as lists to pick from."""

from collections.abc import Hashable, Iterator
from itertools import zip_longest

from golfc.analysis.general.search import onward
from golfc.describe.strokes import landing_name, shot_outcome
from golfc.describe.text import plain
from golfc.describe.wording import spoken
from golfc.english import listed, spans
from golfc.play.needs import NeedAim, NeedClub, NeedMove
from golfc.rules.flight import Shot
from golfc.rules.stroke import AimChoice, Chance, Done, Node
from golfc.terminal.board import filled

# So many moves have their number on the map, which has room for one digit.
NUMBERED = 9
_COLUMN = 39


def move_lines(need: NeedMove, moves: list[Shot], *, every: bool = False) -> Iterator[str]:
    shown = [move_line(need, moves, shot) for shot in (moves if every else moves[:NUMBERED])]
    others = len(moves) - len(shown)
    more = f" The best {NUMBERED} of {len(moves)} (`moves` lists all):" if others else ""
    drift = ", and then the drift" * any(squares for squares, _ in need.node.reading.legs)
    yield f"  Move {listed(need.node.distances, 'or')}{drift}{'.' if more else ':'}{more}"
    short = [line for line in shown if len(line) < _COLUMN] if len(shown) > 3 else []
    half = (len(short) + 1) // 2
    for left, right in zip_longest(short[:half], short[half:], fillvalue=""):
        yield f"  {left:<{_COLUMN}}{right}".rstrip()
    yield from (f"  {line}" for line in shown if line not in short)


def move_line(need: NeedMove, moves: list[Shot], shot: Shot) -> str:
    aim = f"{landing_name(need.view.board, shot):<4} {shot.as_typed}"
    outcome = plain(shot_outcome(need.view.board, need.view.position.square, shot))
    return f"{moves.index(shot) + 1:>2}  {aim:<18} {outcome}"


def aim_lines(need: NeedAim, columns: int) -> Iterator[str]:
    yield f"  Aim, and then move {_reach(need.node)}:"
    yield from filled([f"{n} {way}" for n, way in enumerate(need.node.options, 1)], columns)


def club_lines(need: NeedClub) -> Iterator[str]:
    """How far each club can go from here."""
    ranges = (f"{plain(spoken(club))} {_reach(need.node.then(club))}" for club in need.clubs)
    cells = "Hexes" if need.view.board.grid.ways == 6 else "Squares"
    yield f"  {cells} moved: {'; '.join(ranges)}."
    if need.turn.rules.choose_club_once:
        yield "  The club picked now is kept for the rest of the hole."


def _reach(root: Node) -> str:
    """Every distance that some throws and choices allow."""
    nodes, seen, distances = [root], set[Hashable](), set[int]()
    while nodes:
        if reading := (node := nodes.pop()).stroke.reading:
            distances.update(reading.distances if reading.closing.action.do == "move" else ())
        elif isinstance(node, AimChoice):
            # No line can read the direction.
            nodes.append(node.then(node.options[0]))
        elif not isinstance(node, Chance | Done):
            nodes += onward(node)
        elif isinstance(node, Chance) and node.key not in seen:
            seen.add(node.key)
            nodes += map(node.then, node.weights)
    return spans(sorted(distances), " to ", ", ") or "none"
