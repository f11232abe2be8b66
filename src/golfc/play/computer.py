"""The computer as a player, and as an adviser."""

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, Literal, TypeAlias

from golfc import limits
from golfc.analysis.survey import Survey
from golfc.play.dice import seeded_throw
from golfc.play.needs import Need, NeedClub, NeedDie, NeedMove
from golfc.play.plays import ClubPicked, Conceded, Moved, Play
from golfc.play.round import Round
from golfc.play.ways import ways_on
from golfc.rules.board import Shot

if TYPE_CHECKING:
    from golfc.analysis.board import BoardHole

Skill: TypeAlias = Literal["best", "casual"]

# A casual player can go round in circles for good, and gives up at this many times the best mean.
_PATIENCE = 50
_CIRCLING = 3


def play_out(round: Round, seed: int, skills: Sequence[Skill] = ()) -> Round:
    """Plays to the end. `skills` has one for each player; with none, all play their best."""
    while need := round.need:
        skill = skills[need.turn.player] if skills else "best"
        round.feed(computer_play(round.survey, need, seed, skill))
    return round


def computer_play(survey: Survey, need: Need, seed: int, skill: Skill) -> Play:
    if isinstance(need, NeedDie):
        return seeded_throw(seed, need)
    from golfc.analysis.board import players

    at, best = need.position, skill == "best"
    patience = _PATIENCE * survey.board_hole(need.turn.rules).uncapped_mean
    if not best and need.turn.strokes >= max(limits.STROKES, patience):
        return Conceded(pick_up=True)
    hole = planned_hole(survey, need)
    # Even a casual player stops to think, when kept going round in circles by other balls.
    best |= hole.board is not at.board and len(at.trail) - len(set(at.trail)) > _CIRCLING
    if isinstance(need, NeedClub):
        club = (players.best_club if best else players.casual_club)(hole, at.square, at.kept)
        return ClubPicked(club=club or need.clubs[0])
    shot = (players.best_shot if best else players.casual_shot)(hole, need.shots, need.kept)
    return Moved(direction=shot.direction, distance=shot.distance)


def planned_hole(survey: Survey, need: NeedClub | NeedMove) -> "BoardHole":
    from golfc.play.crowd import hole_to_plan_by

    return hole_to_plan_by(survey.board_hole(need.turn.rules), need.position)


def move_costs(hole: "BoardHole", need: NeedMove) -> list[tuple[Shot, float]]:
    """Each legal move, the best first, with the strokes that it leaves on average."""
    from golfc.analysis.board.players import best_shot, shot_cost

    best = best_shot(hole, need.shots, need.kept)
    costs = [(shot, shot_cost(hole, shot, need.kept)) for shot in need.shots]
    return sorted(costs, key=lambda costed: (costed[0] is not best, costed[1]))


def club_costs(hole: "BoardHole", need: NeedClub) -> list[tuple[str, float]]:
    """Each club, the best first, with the strokes still to play on average if it is picked."""
    costs = [(club, _club_cost(hole, need, club)) for club in need.clubs]
    return sorted(costs, key=lambda costed: round(costed[1], 6))


def _club_cost(hole: "BoardHole", need: NeedClub, club: str) -> float:
    from golfc.analysis.board.players import shot_cost

    at, lie = need.position, need.turn.lie
    ways, kept = ways_on(at.board), at.board.kept_club(at.square, club, at.kept)
    cheapest: dict[int, float] = {}
    for shot in at.board.shots(at.square, club, ways.reach(lie, club), at.others.values()):
        cheapest[shot.distance] = min(cheapest.get(shot.distance, inf), shot_cost(hole, shot, kept))
    mean, staying = 1.0, hole.to_go(at.square, kept)
    for reading, chance in ways.throws(lie, club):
        left = min((cheapest[d] for d in reading.distances if d in cheapest), default=staying)
        mean += chance * (reading.added + left)
    return mean
