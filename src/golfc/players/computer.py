"""The computer as a player."""

from collections.abc import Sequence

from golfc import limits
from golfc.analysis.survey import Survey
from golfc.play.group import Group, Skill, seeded_throw
from golfc.play.needs import (
    ClubPicked,
    Conceded,
    Need,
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
    turn = need.turn
    # Even best play can be left where the cup is not certain, by a person who played before it.
    if turn.view and turn.strokes >= limits.STROKES and (skill == "casual" or turn.solved):
        mean = min(survey.board_hole(turn.rules).uncapped_mean, limits.BEST_PLAY_MEAN)
        if turn.strokes >= _PATIENCE * mean:
            return Conceded(pick_up=True)
    # Even a casual player stops to think, when kept going round in circles by other balls.
    trail = turn.view.trail if turn.view else ()
    circling = len(trail) - len(set(trail)) > _CIRCLING
    if turn.solved:
        from golfc.players.general import GeneralLookAhead

        general = GeneralLookAhead(need)
        thinks = skill == "best" or (circling and general.plan is not None)
        return play_of(need, general.best() if thinks else general.casual())
    # Boards need numpy, which a dice game must not wait for.
    from golfc.players.look_ahead import LookAhead

    ahead = LookAhead(survey.plain_board_hole(turn.rules), need.view)
    thinks, policies = skill == "best" or (circling and ahead.held_up), ahead.plan.policies
    if isinstance(need, NeedClub):
        club = ahead.best_club(need.node) if thinks else policies.casual.club_at(need.view.position)
        return ClubPicked(club=club)
    assert isinstance(need, NeedMove)
    if thinks:
        return play_of(need, ahead.best_shot(need.node))
    return play_of(need, min(need.shots, key=policies.casual_play.shot_score))
