"""A round's card and result as plain data, for `golfc play --json`."""

from golfc.play.group import Group
from golfc.scoring.words import result_text

_TOTALS = {"medal": "net", "match": "holes_won", "stableford": "points", "skins": "skins"}


def round_summary(group: Group) -> dict[str, object]:
    competition, standing = group.competition, group.round.standing
    return {
        "course": group.survey.course.title,
        "format": competition.format.name,
        "seed": group.seed,
        "finished": standing.over,
        "players": [_player(group, player) for player in range(len(competition.entrants))],
        "sides": [
            {"name": side.name, _TOTALS[standing.contest]: total}
            for side, total in zip(competition.sides, standing.totals, strict=True)
        ],
        "winners": [competition.sides[s].name for s in standing.winners() if standing.over],
        "result": result_text(standing),
    }


def _player(group: Group, player: int) -> dict[str, object]:
    """Partners who share a ball have the same scores."""
    entrant = group.competition.entrants[player]
    ball = next(b for b, ball in enumerate(group.competition.balls) if player in ball.players)
    scores = group.round.scores[ball]
    return {
        "name": entrant.name,
        "scores": scores,
        "total": sum(scores),
        "handicap": entrant.handicap,
        "tee": entrant.tee,
        "received": group.round.received(ball)[: len(scores)],
    }
