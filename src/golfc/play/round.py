"""The round: it says what it needs, is fed one play, and tells what came of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from golfc.analysis.survey import Survey
from golfc.play.events import (
    BallFinished,
    CountersChanged,
    Event,
    HoleBegun,
    HoleFinished,
    Onward,
    Playing,
    RoundDieThrown,
)
from golfc.play.hole import HolePlay, rules_for
from golfc.play.needs import Conceded, GivingUp, IllegalPlayError, Need, NeedDie, Play, Thrown, Turn
from golfc.rules.dice import Face
from golfc.rules.hole import Carried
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
        """Once play has begun, a ball may be picked up on a board, or a match's hole conceded."""
        if self.need and self.need.node is None:
            return False
        if isinstance(play, Conceded):
            return self.survey.course.on_board
        return self.competition.format.contest == "match"

    def received(self, ball: int) -> list[int]:
        """A ball's handicap strokes on each hole. At Sunningdale, none is known in advance."""
        begun = [event.received[ball] for event in self.events if isinstance(event, HoleBegun)]
        return [*begun, *self.competition.balls[ball].strokes[len(begun) :]]

    def counters(self, ball: int) -> dict[str, Face]:
        """A ball's counters that last the round, as its last whole stroke left them."""
        rules = rules_for(self.survey, self.competition.balls[ball], 0)
        opening = dict(self._opening.get(ball, ()))
        now = {name: opening[name] for name in rules.counters if name in opening}
        for event in self.events:
            if isinstance(event, CountersChanged) and event.ball == ball:
                now |= {name: value for name, _, value in event.changes if name in now}
        return now

    def rewind(self, plays: int) -> None:
        """Goes back to when only so many plays had been made."""
        self._start(entry.play for entry in self.log[:plays])

    def _start(self, plays: Iterable[Play]) -> None:
        self.log: list[LogEntry] = []
        self.events: list[Event] = []
        self.scores: list[list[int]] = [[] for _ in self.competition.balls]
        self.standing = Standing(self.competition)
        self.need: Need | None = None
        self._opening: dict[int, Carried] = {}
        self._playing = self._holes()
        self._run(None)
        for play in plays:
            self.feed(play)

    def _run(self, node: Onward | None) -> list[Event]:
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

    def _open(self) -> Playing[dict[int, Carried]]:
        """Has the dice of the round thrown, and gives what each ball starts with."""
        balls, faces = self.competition.balls, []
        if not self.survey.has_memory:
            return dict.fromkeys(range(len(balls)), ())
        first = [rules_for(self.survey, ball, 0) for ball in balls]
        before_play = Turn(
            0, 0, 0, number=-1, strokes=0, rules=first[0], lie="tee", pick_up_score=0
        )
        for die in first[0].round_dice:
            thrown = yield NeedDie(before_play, die)
            assert isinstance(thrown, Thrown)
            faces.append((die.name, thrown.face))
            yield RoundDieThrown(die, thrown.face)
        return {
            ball: rules.opening(dict(faces)[die.name] for die in rules.round_dice)
            for ball, rules in enumerate(first)
        }

    def _holes(self) -> Playing[None]:
        balls = self.competition.balls
        order = list(range(len(balls)))
        carried = self._opening = yield from self._open()
        while not self.standing.over:
            hole = len(self.standing.holes)
            yield HoleBegun(hole, tuple(order), self.standing.next_strokes())
            entering = {ball: carried[ball] for ball in order}
            playing = HolePlay(self.survey, hole, balls, entering, self.edition)
            yield from playing.play()
            carried = playing.carried
            self.standing.add([row[hole] for row in self.scores], playing.conceded_by)
            yield HoleFinished(hole, self.standing.so_far())
            order = order_after(self.standing, order, self.edition)


def order_after(standing: Standing, order: Sequence[int], edition: int = EDITION) -> list[int]:
    """The order of teeing off on the next hole, from that on the hole just played."""
    result, balls = standing.holes[-1], standing.competition.balls
    if standing.contest == "match" and edition > 1:
        return sorted(order, key=[ball.side != result.winner for ball in balls].__getitem__)
    return sorted(order, key=result.gross.__getitem__)


def line_up(
    survey: Survey,
    format: Format,
    names: Sequence[str],
    handicaps: Sequence[Handicap] = (),
    tees: Sequence[str | None] = (),
    allowance: int = 100,
    golfers: Sequence[str | None] = (),
) -> Competition:
    """Handicaps, tee sets and golfers are given for each player or each pair.

    One tee set or golfer will do for all. Raises `EntryError` if they do not fit, and `GolfError`
    for a tee set or golfer that the course lacks.
    """
    count = len(names)
    format.require_players(count)

    def for_all(given: Sequence[str | None], noun: str) -> list[str | None]:
        if len(given) <= 1:
            return [given[0] if given else None] * count
        return for_each_player(given, format, count, noun)

    tee_sets = [survey.tee_named(tee) for tee in for_all(tees, "tee set")]
    golfers = [survey.for_golfer(golfer).golfer for golfer in for_all(golfers, "golfer")]
    handicaps = for_each_player(handicaps or [0] * count, format, count, "handicap")
    numbers = [hole.number for hole in survey.course.holes]
    pars = {tee: tuple(survey.par(number, tee) for number in numbers) for tee in set(tee_sets)}
    indexes = {tee: tuple(survey.indexes(tee)) for tee in pars}
    entrants = [
        Entrant(name, pars[tee], indexes[tee], handicap, tee, golfer)
        for name, handicap, tee, golfer in zip(names, handicaps, tee_sets, golfers, strict=True)
    ]
    return Competition(format, entrants, allowance)
