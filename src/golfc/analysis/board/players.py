"""One choice at a time for a computer player, by the same rules as the solver's."""

from collections.abc import Sequence

from golfc.analysis.board.hole import BoardHole
from golfc.analysis.board.policy import TIE, Policy
from golfc.rules.board import Shot
from golfc.rules.geometry import Square


def best_club(hole: BoardHole, square: Square, kept: str | None) -> str | None:
    """The club that best play picks. None if the game has no clubs, or allows none here."""
    return _club(hole, hole.policies.best, square, kept)


def shot_cost(hole: BoardHole, shot: Shot, kept: str | None) -> float:
    """The shot's penalty and putts, plus the strokes to go. `kept` is as after this stroke."""
    return shot.penalty + shot.putts + (0.0 if shot.holed else hole.to_go(shot.rests, kept))


def best_shot(hole: BoardHole, shots: Sequence[Shot], kept: str | None) -> Shot:
    """`shots` must be in the order that `BoardRules.shots` gives, which settles ties."""
    costs = [shot_cost(hole, shot, kept) for shot in shots]
    good_enough = min(costs) + TIE
    return next(shot for shot, cost in zip(shots, costs, strict=True) if cost <= good_enough)


def casual_club(hole: BoardHole, square: Square, kept: str | None) -> str | None:
    return _club(hole, hole.policies.casual, square, kept)


def casual_shot(hole: BoardHole, shots: Sequence[Shot], kept: str | None) -> Shot:
    """The fewest penalty strokes, and then the nearest to the cup by a clear path."""
    space, rank = hole.space, hole.policies.casual_play.rank

    def score(shot: Shot) -> tuple[int, float]:
        state = space.holed + shot.putts if shot.holed else space.state_of(shot.rests)
        return shot.penalty, rank[state]

    return min(shots, key=score)


def _club(hole: BoardHole, policy: Policy, square: Square, kept: str | None) -> str | None:
    clubs = hole.board.clubs_at(square, kept)
    if len(clubs) < 2:
        return clubs[0] if clubs else None
    stage, state = hole.solution.stage_of(kept), hole.space.state_of(square)
    return hole.board.clubs[policy.club_at(stage, state)]
