"""The computer as a player."""

from collections.abc import Sequence

from golfc import limits
from golfc.analysis.survey import Survey
from golfc.play.group import Group, Skill, seeded_throw
from golfc.play.needs import (
    ClubPicked,
    Conceded,
    Need,
    NeedChoice,
    NeedClub,
    NeedDie,
    NeedMove,
    Play,
    play_of,
)
from golfc.play.round import Round

# A casual player can go round in circles for good, and gives up at this many times the best mean.
_PATIENCE = 50
_CIRCLING = 3


def play_out(round: Round, seed: int, skills: Sequence[Skill] = ()) -> Round:
    """Plays to the end. `skills` has one for each player; with none, all play their best."""
    while need := round.need:
        skill = skills[need.turn.player] if skills else "best"
        round.feed(computer_play(round.survey, need, seed, skill))
    return round


def automatic_play(group: Group, need: Need) -> Play:
    """A die from the seed, or the choice of the computer whose turn it is."""
    return computer_play(
        group.survey, need, group.seed, group.computers[need.turn.player] or "best"
    )


def computer_play(survey: Survey, need: Need, seed: int, skill: Skill) -> Play:
    if isinstance(need, NeedDie):
        return seeded_throw(seed, need)
    if need.turn.solved:
        return _general_play(survey, need, skill)
    assert isinstance(need, NeedClub | NeedMove)
    # Boards need numpy, which a dice game must not wait for.
    from golfc.players.look_ahead import LookAhead

    trail, alone = need.view.trail, survey.plain_board_hole(need.turn.rules)
    patience = max(limits.STROKES, _PATIENCE * alone.uncapped_mean)
    if skill == "casual" and need.turn.strokes >= patience:
        return Conceded(pick_up=True)
    ahead = LookAhead(alone, need.view)
    # Even a casual player stops to think, when kept going round in circles by other balls.
    thinks = skill == "best" or (ahead.held_up and len(trail) - len(set(trail)) > _CIRCLING)
    if isinstance(need, NeedClub):
        if thinks:
            return ClubPicked(club=ahead.best_club(need.node))
        return ClubPicked(club=ahead.plan.policies.casual.club_at(need.view.position))
    if thinks:
        shot = ahead.best_shot(need.node)
    else:
        shot = min(need.shots, key=ahead.plan.policies.casual_play.shot_score)
    return play_of(need, shot)


def _general_play(survey: Survey, need: NeedChoice, skill: Skill) -> Play:
    from golfc.players.general import GeneralLookAhead

    turn = need.turn
    if turn.view and turn.strokes >= limits.STROKES:
        # Even best play can be left where the cup is not certain, by another player's choices.
        mean = survey.board_hole(turn.rules).uncapped_mean
        if turn.strokes >= _PATIENCE * min(mean, limits.BEST_PLAY_MEAN):
            return Conceded(pick_up=True)
    ahead = GeneralLookAhead(need)
    thinks = skill == "best" or (ahead.balls and ahead.circles > _CIRCLING)
    return play_of(need, ahead.best() if thinks else ahead.casual())
