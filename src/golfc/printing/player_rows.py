"""The rows of the card that players write in, blank or filled from a round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from golfc.describe.wording import spoken
from golfc.printing.table import Cell, Row, figure
from golfc.scoring.competition import Competition
from golfc.scoring.handicaps import handicap_text
from golfc.scoring.standing import Standing


@dataclass(frozen=True)
class Players:
    """Who the card is for. `scores` has each ball's gross scores so far."""

    competition: Competition
    # False where the names only stand in for ones to be written on the card.
    named: bool = True
    scores: Sequence[Sequence[int]] = ()

    @property
    def standing(self) -> Standing:
        return Standing(self.competition, self.scores)

    @property
    def handicapped(self) -> bool:
        return any(entrant.handicap for entrant in self.competition.entrants)


def player_rows(players: Players) -> Iterator[Row]:
    competition, standing = players.competition, players.standing
    format, holes = competition.format, competition.holes
    for s, side in enumerate(competition.sides):
        for ball in side.balls:
            yield _score_row(players, standing, ball)
        if format.pairing == "better-ball":
            yield _tally("Better ball", "net", [hole.net[s] for hole in standing.holes], holes)
        elif format.contest == "stableford":
            yield _tally("Points", "", [hole.earned[s] for hole in standing.holes], holes)
        elif format.contest == "skins":
            row = _tally("Skins", "", [hole.earned[s] for hole in standing.holes], holes)
            row.cells = [Cell() if cell.text == "0" else cell for cell in row.cells]
            yield row
    if format.contest == "match":
        yield _match_row(standing)


def _score_row(players: Players, standing: Standing, b: int) -> Row:
    competition = players.competition
    ball = competition.balls[b]
    scores = _padded(players.scores[b] if players.scores else (), competition.holes)
    # At Sunningdale the strokes are known only as the match goes.
    strokes = [*(hole.received[b] for hole in standing.holes), *ball.strokes[len(standing.holes) :]]
    cells = [
        Cell(figure(score), dots=dots, to_par=0 if score is None else score - par)
        for score, dots, par in zip(scores, strokes, ball.pars, strict=True)
    ]
    net = None if None in scores else sum(players.scores[b]) - sum(strokes)
    ends = (handicap_text(ball.handicap) if players.handicapped else "", figure(net))
    return Row(
        "score",
        ball.name,
        cells,
        _about(players, b),
        amounts=scores,
        ends=ends,
        faint=not players.named,
    )


def _about(players: Players, b: int) -> str:
    """Tee sets where players differ, and handicaps where the ball plays off another."""
    competition = players.competition
    ball = competition.balls[b]
    entrants = [competition.entrants[player] for player in ball.players]
    parts = []
    if len({entrant.tee for entrant in competition.entrants}) > 1:
        parts.append(" and ".join(dict.fromkeys(spoken(e.tee or "") for e in entrants)) + " tees")
    if any(entrant.handicap != ball.handicap for entrant in entrants):
        parts.append("handicap " + " and ".join(handicap_text(e.handicap) for e in entrants))
    return ", ".join(parts)


def _tally(label: str, detail: str, amounts: Sequence[int], holes: int) -> Row:
    padded = _padded(amounts, holes)
    return Row("tally", label, [Cell(figure(amount)) for amount in padded], detail, amounts=padded)


def _match_row(standing: Standing) -> Row:
    cells, lead = [Cell()] * standing.competition.holes, 0
    for i, hole in enumerate(standing.holes):
        lead += hole.earned[0] - hole.earned[1]
        cells[i] = Cell(f"{abs(lead)} {'up' if lead > 0 else 'dn'}" if lead else "AS")
    return Row("tally", "Up / down", cells, f"for {standing.competition.sides[0].name}")


def _padded(amounts: Sequence[int], holes: int) -> list[int | None]:
    return [*amounts, *[None] * (holes - len(amounts))]
