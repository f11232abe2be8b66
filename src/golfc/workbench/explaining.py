"""Explaining one hole: its lines with their chances, or a given throw followed through them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import isinf, isnan
from typing import TYPE_CHECKING

from golfc.analysis.result import Advice
from golfc.analysis.survey import AnyBoardHole, Survey
from golfc.describe.explanation import (
    LineGroup,
    LineRow,
    chances_by_lie,
    chances_on_board,
    lines_read,
)
from golfc.describe.strokes import shot_outcome
from golfc.diagnostics import refusal
from golfc.english import listed
from golfc.model import name_key
from golfc.play.trace import Given, faces_text, read_throw, trace
from golfc.rules.dice import Face
from golfc.rules.geometry import Square, square_called, square_name
from golfc.rules.hole import HoleRules
from golfc.rules.stroke import Chance, ClubChoice, Done, MoveChoice, Node, Position

if TYPE_CHECKING:
    from golfc.analysis.board import BoardHole


@dataclass(frozen=True)
class PricedMove:
    move: str
    to: str
    outcome: str
    # With this stroke. None where the ball may never be holed.
    average: float | None


@dataclass(frozen=True)
class ChoiceMade:
    """One of best play's choices, or one that was given."""

    option: str
    given: bool
    # The other options, the best first, with the strokes more that each would cost in the round.
    others: list[tuple[str, float]]


@dataclass(frozen=True)
class ExplainedStroke:
    lines: LineGroup
    # None while a die is missing. On a map, it is without what the move adds.
    cost: int | None
    # In a game with no map: the lie reached, or None if holed.
    reaches: str | None = None
    # On a map: the best first.
    moves: list[PricedMove] = field(default_factory=list)
    # The rest are for games with counters, choices, aim or hexes.
    choices: list[ChoiceMade] = field(default_factory=list)
    flight: list[LineRow] = field(default_factory=list)
    retaken: bool = False
    # On a map: the move that is made, and what comes of it.
    shot: str | None = None
    # The dice and counters that last, where the stroke has changed them.
    changed: str = ""


@dataclass(frozen=True)
class ExplainedThrow:
    strokes: list[ExplainedStroke]
    score: int | None
    picked_up: bool
    # The die that is read next but was not given, and the score that each face would make.
    missing: str | None
    scores: dict[Face, int | None]
    unread: tuple[str, ...]
    # The strokes taken before it, and the dice and counters that last as they then stand.
    taken: int = 0
    standing: str = ""


@dataclass(frozen=True)
class Explanation:
    number: int
    name: str | None
    par: int
    # Such as `372 yards` and `white tees`.
    facts: list[str]
    average: float
    has_map: bool
    layers: list[str]
    hazards: list[str]
    pick_up: int | None
    # Each die's faces, in words.
    dice: dict[str, str]
    # There is either a throw, or the lines that can apply and a count of those that cannot.
    throw: ExplainedThrow | None
    lines: list[LineGroup]
    left_out: int
    golfer: str | None = None
    # For each counter and die that lasts, a value that it may be given.
    lasting: dict[str, Face] = field(default_factory=dict)
    advice: Advice | None = None


def explain(
    survey: Survey,
    number: int,
    tee: str | None = None,
    throw: Sequence[str] = (),
    square: str | None = None,
    club: str | None = None,
    aim: str | None = None,
) -> Explanation:
    """`throw` is words such as `red=outbound`, or `mulligans=2` for a counter to start at.

    `square` is where to play from, or in a dice game, a lie. Whatever choices are not given are
    best play's.
    """
    survey.require_hole(number)
    rules = survey.rules(number, survey.tee_named(tee))
    followed, advice, lasting = None, None, {}
    if survey.is_general:
        from golfc.advice import advise
        from golfc.workbench.following import follow, usual_start

        hole = survey.general_hole(rules)
        lasting = dict(rules.showing(usual_start(hole).lasting))
        if " ".join(throw).strip() or square or club or aim:
            followed = follow(hole, throw, square, club, aim)
        else:
            advice = advise(survey, rules.tee, number)
    elif aim:
        raise refusal("bad-stance", "No stroke in this game is aimed.", "Leave --aim out.")
    elif (given := read_throw(throw, rules.dice)) or square or club:
        followed = _followed(survey, rules, given, square, club)
    lines, left_out = ([], 0) if followed else _lines(survey, rules)
    length = f"{rules.metres} metres" if rules.hole.metres else f"{rules.yards} yards"
    facts = [length] * (rules.yards is not None) + [f"{rules.tee} tees"] * bool(rules.tee)
    return Explanation(
        number=number,
        name=rules.hole.name,
        par=survey.par(number, rules.tee),
        facts=facts + [f"{rules.green_kind} green"] * bool(rules.green_kind),
        average=survey.hole(number, rules.tee).mean,
        has_map=survey.course.on_board,
        layers=[written.layer.name for written in rules.layers],
        hazards=rules.hazards,
        pick_up=rules.pick_up,
        dice={name: faces_text(die) for name, die in rules.dice.items()},
        throw=followed,
        lines=lines,
        left_out=left_out,
        golfer=survey.golfer,
        lasting=lasting,
        advice=advice,
    )


def _lines(survey: Survey, rules: HoleRules) -> tuple[list[LineGroup], int]:
    lines = [line for w in rules.layers for block in w.blocks for line in block.lines]
    applied = survey.solved(rules).applied
    live = [line for line in lines if line in applied]
    if survey.course.on_board:
        return list(chances_on_board(survey.board_hole(rules), live)), len(lines) - len(live)
    with rules.book.budget.apart(shared=True):
        return list(chances_by_lie(survey.dice_hole(rules))), len(lines) - len(live)


def _followed(
    survey: Survey, rules: HoleRules, given: Given, square: str | None, club: str | None
) -> ExplainedThrow:
    tree = survey.strokes(rules)
    hole = survey.plain_board_hole(rules) if tree.board else None
    if hole:
        root = _with_club(hole, Position(square_to_play_from(hole, square)), club)
    else:
        root = tree.start(tree.tee)
    traced = trace(root, given)
    missing, scores = None, {}
    if isinstance(last := traced.ends[-1], Chance):
        missing = last.die.name
        for face in () if hole else last.weights:
            scores[face] = trace(root, {**given, missing: [*given.get(missing, ()), face]}).score
    strokes = [_stroke(node, hole) for node in traced.ends]
    return ExplainedThrow(strokes, traced.score, traced.picked_up, missing, scores, traced.unread)


def _stroke(node: Node, hole: "BoardHole | None") -> ExplainedStroke:
    if isinstance(node, Done):
        reaches = str(node.to.place) if node.to and not hole else None
        return ExplainedStroke(lines_read(node), node.cost, reaches)
    if not (isinstance(node, MoveChoice) and hole):
        return ExplainedStroke(lines_read(node), None)
    priced = [(node.cost + hole.after(shot, node.kept), shot) for shot in node.distinct()]
    moves = [
        PricedMove(
            shot.as_typed,
            square_name(*shot.lands),
            shot_outcome(hole.board, node.stroke.start.square, shot),
            None if isinf(average) else average,
        )
        for average, shot in sorted(priced, key=lambda pair: round(pair[0], 7))
    ]
    return ExplainedStroke(lines_read(node), node.cost, moves=moves)


def square_to_play_from(hole: "AnyBoardHole", name: str | None) -> Square:
    """The tee by default."""
    board = hole.board
    square = board.tee if name is None else square_called(name.strip())
    if square is None or square not in board.grid:
        hint = f"Its squares run from A1 to {square_name(board.height - 1, board.width - 1)}."
        raise refusal("bad-stance", f"This board has no square {name}.", hint)
    if square == board.cup or isnan(hole.to_go_grid[square]):
        what = "the cup" if square == board.cup else board.terrain(square)
        message = f"No ball is ever played from {square_name(*square)} ({what}) on this hole."
        raise refusal("bad-stance", message, "Choose a square where a ball can come to rest.")
    return square


def _with_club(hole: "BoardHole", at: Position, name: str | None) -> Node:
    """The stroke once its club is picked: best play's by default."""
    clubs = hole.board.clubs_at(at.square)
    if not (clubs if name is None else name_key(name) in clubs):
        offered = listed(filter(None, clubs), "or")
        which = f"`{name}` is not a" if name else "There is no"
        hint = f"Choose {offered}." if offered else "Leave --club out."
        raise refusal("bad-stance", f"{which} club that can be picked there.", hint)
    club = name_key(name) if name else clubs[0]
    if len(clubs) > 1 and not name:
        club = hole.policies.best.club_at(at)
    # The rules are proved only where the ball can get to.
    if not hole.reachable.played[hole.board.clubs.index(club), hole.space.state_of(at.square)]:
        message = f"No ball from this hole's tee ever comes to rest on {square_name(*at.square)}."
        raise refusal("bad-stance", message, "Choose a square that a ball can get to.")
    root = hole.strokes.start(at)
    return root.then(str(club)) if isinstance(root, ClubChoice) else root
