"""A round's card and result as plain data, for `golfc play --json`."""

from golfc.play.table import Table
from golfc.scoring.words import result_text

_TOTALS = {"medal": "net", "match": "holes_won", "stableford": "points", "skins": "skins"}


def round_summary(table: Table) -> dict[str, object]:
    competition, standing = table.competition, table.round.standing
    return {
        "course": table.survey.course.title,
        "format": competition.format.name,
        "seed": table.seed,
        "finished": standing.over,
        "players": [_player(table, player) for player in range(len(competition.entrants))],
        "sides": [
            {"name": side.name, _TOTALS[standing.contest]: total}
            for side, total in zip(competition.sides, standing.totals, strict=True)
        ],
        "winners": [competition.sides[s].name for s in standing.winners() if standing.over],
        "result": result_text(standing),
    }


def _player(table: Table, player: int) -> dict[str, object]:
    """Partners who share a ball have the same scores."""
    entrant = table.competition.entrants[player]
    ball = next(b for b, ball in enumerate(table.competition.balls) if player in ball.players)
    scores = table.round.scores[ball]
    return {
        "name": entrant.name,
        "scores": scores,
        "total": sum(scores),
        "handicap": entrant.handicap,
        "tee": entrant.tee,
        "received": table.round.received(ball)[: len(scores)],
    }
