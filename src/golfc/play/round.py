"""The round: it says what it needs, is fed one play, and tells what came of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from golfc.analysis.survey import Survey
from golfc.play.events import BallFinished, Event, HoleBegun, HoleFinished, Playing
from golfc.play.hole import HolePlay
from golfc.play.needs import Conceded, GivingUp, IllegalPlayError, Need, Play
from golfc.rules.stroke import Node
from golfc.scoring.competition import Competition, Entrant
from golfc.scoring.entries import for_each_player
from golfc.scoring.formats import Format
from golfc.scoring.handicaps import Handicap
from golfc.scoring.standing import Standing

EDITION = 2


@dataclass(frozen=True)
class LogEntry:
    need: Need
    play: Play


class Round:
    """`need` is None once the round is over. `scores` has each ball's finished holes.

    Nothing in it depends on chance: the same plays always give the same `events`.

    A saved round keeps the `edition` of the rules of play that it was begun under. In the first,
    the honour always goes by gross scores, and picking up scores `pick up at` or else 100.
    """

    def __init__(self, survey: Survey, competition: Competition, edition: int = EDITION) -> None:
        self.survey, self.competition, self.edition = survey, competition, edition
        self._start(())

    def feed(self, play: Play) -> list[Event]:
        """Makes a play, and returns all that happens up to the next need."""
        if self.need is None:
            raise IllegalPlayError("the round is over")
        node = play if isinstance(play, GivingUp) and self.allows(play) else self.need.after(play)
        self.log.append(LogEntry(self.need, play))
        return self._run(node)

    def allows(self, play: GivingUp) -> bool:
        """A ball may be picked up on a board, and a hole conceded in a match."""
        if isinstance(play, Conceded):
            return self.survey.course.on_board
        return self.competition.format.contest == "match"

    def received(self, ball: int) -> list[int]:
        """A ball's handicap strokes on each hole. At Sunningdale, none is known in advance."""
        begun = [event.received[ball] for event in self.events if isinstance(event, HoleBegun)]
        return [*begun, *self.competition.balls[ball].strokes[len(begun) :]]

    def rewind(self, plays: int) -> None:
        """Goes back to when only so many plays had been made."""
        self._start(entry.play for entry in self.log[:plays])

    def _start(self, plays: Iterable[Play]) -> None:
        self.log: list[LogEntry] = []
        self.events: list[Event] = []
        self.scores: list[list[int]] = [[] for _ in self.competition.balls]
        self.standing = Standing(self.competition)
        self.need: Need | None = None
        self._playing = self._holes()
        self._run(None)
        for play in plays:
            self.feed(play)

    def _run(self, node: Node | GivingUp | None) -> list[Event]:
        known, self.need = len(self.events), None
        try:
            step = self._playing.send(node)
            while not isinstance(step, Need):
                self.events.append(step)
                if isinstance(step, BallFinished):
                    self.scores[step.ball].append(step.score)
                step = next(self._playing)
            self.need = step
        except StopIteration:
            pass
        return self.events[known:]

    def _holes(self) -> Playing[None]:
        balls = self.competition.balls
        order = list(range(len(balls)))
        while not self.standing.over:
            hole = len(self.standing.holes)
            yield HoleBegun(hole, tuple(order), self.standing.next_strokes())
            rules = {b: self.survey.rules(hole + 1, balls[b].tees[hole]) for b in order}
            playing = HolePlay(self.survey, hole, balls, rules, self.edition)
            yield from playing.play()
            result = self.standing.add([row[hole] for row in self.scores], playing.conceded_by)
            yield HoleFinished(hole, self.standing.so_far())
            if self.standing.contest == "match" and self.edition > 1:
                order.sort(key=[ball.side != result.winner for ball in balls].__getitem__)
            else:
                order.sort(key=result.gross.__getitem__)


def line_up(
    survey: Survey,
    format: Format,
    names: Sequence[str],
    handicaps: Sequence[Handicap] = (),
    tees: Sequence[str | None] = (),
    allowance: int = 100,
) -> Competition:
    """Handicaps and tee sets are given for each player or each pair; one tee set will do for all.

    Raises `EntryError` if they do not fit, and `GolfError` for a tee set that the course lacks.
    """
    count = len(names)
    format.require_players(count)
    if len(tees) <= 1:
        tees = [tees[0] if tees else None] * count
    tee_sets = [survey.tee_named(tee) for tee in for_each_player(tees, format, count, "tee set")]
    handicaps = for_each_player(handicaps or [0] * count, format, count, "handicap")
    numbers = [hole.number for hole in survey.course.holes]
    pars = {tee: tuple(survey.par(number, tee) for number in numbers) for tee in set(tee_sets)}
    indexes = {tee: tuple(survey.indexes(tee)) for tee in pars}
    entrants = [
        Entrant(name, pars[tee], indexes[tee], handicap, tee)
        for name, handicap, tee in zip(names, handicaps, tee_sets, strict=True)
    ]
    return Competition(format, entrants, allowance)
