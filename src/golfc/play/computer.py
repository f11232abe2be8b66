"""The computer as a player."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from golfc import limits
from golfc.analysis.survey import Survey
from golfc.play.dice import seeded_throw
from golfc.play.needs import Need, NeedClub, NeedDie
from golfc.play.plays import ClubPicked, Conceded, Moved, Play
from golfc.play.round import Round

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
    # Boards need numpy, which a dice game must not wait for.
    from golfc.analysis.board.players import casual_club, casual_shot
    from golfc.play.outlook import Outlook

    at, alone = need.position, survey.board_hole(need.turn.rules)
    patience = max(limits.STROKES, _PATIENCE * alone.uncapped_mean)
    if skill == "casual" and need.turn.strokes >= patience:
        return Conceded(pick_up=True)
    outlook = Outlook(alone, at)
    # Even a casual player stops to think, when kept going round in circles by other balls.
    thinks = skill == "best" or (outlook.held_up and len(at.trail) - len(set(at.trail)) > _CIRCLING)
    if isinstance(need, NeedClub):
        if thinks:
            return ClubPicked(club=outlook.best_club(need.clubs))
        return ClubPicked(club=casual_club(outlook.plan, at.square, at.kept) or need.clubs[0])
    if thinks:
        shot = outlook.best_shot(need.shots, need.kept)
    else:
        shot = casual_shot(outlook.plan, need.shots, need.kept)
    return Moved(direction=shot.direction, distance=shot.distance)
