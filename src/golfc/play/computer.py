"""The computer as a player, and as an adviser."""

from collections.abc import Sequence
from math import inf, isinf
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

    hole, at, best = survey.board_hole(need.turn.rules), need.position, skill == "best"
    if not best and need.turn.strokes >= max(limits.STROKES, _PATIENCE * hole.uncapped_mean):
        return Conceded(pick_up=True)
    if isinstance(need, NeedClub):
        club = (players.best_club if best else players.casual_club)(hole, at.square, at.kept)
        return ClubPicked(club=club or need.clubs[0])
    shots = _off_the_beaten_track(hole, need)
    shot = (players.best_shot if best else players.casual_shot)(hole, shots, need.kept)
    return Moved(direction=shot.direction, distance=shot.distance)


def _off_the_beaten_track(hole: "BoardHole", need: NeedMove) -> list[Shot]:
    """Both players' plans are for an empty board. Behind a ball that is not going to move, a
    plan may shuffle between the same squares, so those are given up for others.
    """
    at = need.position
    if not at.others or len(at.trail) < 4:
        return need.shots
    safe = [
        shot for shot in need.shots if shot.holed or not isinf(hole.to_go(shot.rests, need.kept))
    ]
    wear = [0 if shot.holed else at.trail.count(shot.rests) // 2 for shot in safe]
    return [shot for shot, worn in zip(safe, wear, strict=True) if worn == min(wear)] or need.shots


def move_costs(survey: Survey, need: NeedMove) -> list[tuple[Shot, float]]:
    """Each legal move, the best first, with the strokes that it leaves on average."""
    from golfc.analysis.board.players import best_shot, shot_cost

    hole = survey.board_hole(need.turn.rules)
    best = best_shot(hole, need.shots, need.kept)
    costs = [(shot, shot_cost(hole, shot, need.kept)) for shot in need.shots]
    return sorted(costs, key=lambda costed: (costed[0] is not best, costed[1]))


def club_costs(survey: Survey, need: NeedClub) -> list[tuple[str, float]]:
    """Each club, the best first, with the strokes still to play on average if it is picked."""
    from golfc.analysis.board.players import best_club

    hole = survey.board_hole(need.turn.rules)
    best = best_club(hole, need.position.square, need.position.kept)
    costs = [(club, _club_cost(hole, need, club)) for club in need.clubs]
    return sorted(costs, key=lambda costed: (costed[0] != best, costed[1]))


def _club_cost(hole: "BoardHole", need: NeedClub, club: str) -> float:
    from golfc.analysis.board.players import shot_cost

    board, square = need.position.board, need.position.square
    ways, kept = ways_on(board), board.kept_club(square, club, need.position.kept)
    cheapest: dict[int, float] = {}
    for shot in board.shots(square, club, ways.reach(need.turn.lie, club)):
        cheapest[shot.distance] = min(cheapest.get(shot.distance, inf), shot_cost(hole, shot, kept))
    mean, staying = 1.0, hole.to_go(square, kept)
    for reading, chance in ways.throws(need.turn.lie, club):
        left = min((cheapest[d] for d in reading.distances if d in cheapest), default=staying)
        mean += chance * (reading.added + left)
    return mean
