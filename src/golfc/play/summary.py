"""A round's card and result as plain data, which `golfc play --json` prints."""

from pydantic import Field

from golfc.analysis.result import optional_field
from golfc.model import Frozen
from golfc.play.group import Group
from golfc.scoring.handicaps import whole_handicap
from golfc.scoring.words import result_text

_TOTALS = {"medal": "net", "match": "holes_won", "stableford": "points", "skins": "skins"}


class PlayerResult(Frozen):
    """Partners who share a ball have the same scores."""

    name: str
    scores: tuple[int, ...] = Field(description="Gross, for the holes played.")
    total: int
    handicap: int
    tee: str | None
    received: tuple[int, ...]
    golfer: str | None = optional_field("On a course that has golfers.")


class SideResult(Frozen):
    name: str
    net: int | None = optional_field("In a medal.")
    holes_won: int | None = optional_field("In a match.")
    points: int | None = optional_field("In a Stableford.")
    skins: int | None = optional_field("In skins.")


class RoundResult(Frozen):
    course: str
    format: str
    seed: int
    finished: bool
    players: tuple[PlayerResult, ...]
    sides: tuple[SideResult, ...]
    winners: tuple[str, ...] = Field(description="Several after a tie, and none until the end.")
    result: str


def round_result(group: Group) -> RoundResult:
    competition, standing = group.competition, group.round.standing
    return RoundResult(
        course=group.survey.course.title,
        format=competition.format.name,
        seed=group.seed,
        finished=standing.over,
        players=tuple(_player(group, player) for player in range(len(competition.entrants))),
        sides=tuple(
            SideResult(name=side.name, **{_TOTALS[standing.contest]: total})
            for side, total in zip(competition.sides, standing.totals, strict=True)
        ),
        winners=tuple(competition.sides[s].name for s in standing.winners() if standing.over),
        result=result_text(standing),
    )


def _player(group: Group, player: int) -> PlayerResult:
    entrant = group.competition.entrants[player]
    ball = next(b for b, ball in enumerate(group.competition.balls) if player in ball.players)
    scores = group.round.scores[ball]
    return PlayerResult(
        name=entrant.name,
        scores=tuple(scores),
        total=sum(scores),
        handicap=whole_handicap(entrant.handicap),
        tee=entrant.tee,
        received=tuple(group.round.received(ball)[: len(scores)]),
        golfer=group.competition.balls[ball].golfer,
    )
