"""The round: it says what it needs, is fed one play, and tells what came of it."""

from collections.abc import Iterable
from dataclasses import dataclass

from golfc.analysis.survey import Survey
from golfc.play.events import BallFinished, Event, HoleBegun, HoleFinished, Playing
from golfc.play.needs import Need
from golfc.play.on_board import BoardPlay
from golfc.play.on_dice import play_dice_ball
from golfc.play.plays import Play
from golfc.scoring.competition import Competition
from golfc.scoring.standing import Standing


class IllegalPlayError(ValueError):
    """The play does not meet what the round needs. The round is as it was."""


@dataclass(frozen=True)
class Entry:
    need: Need
    play: Play


class Round:
    """`need` is None once the round is over. `scores` has each ball's finished holes.

    Nothing in it depends on chance: the same plays always give the same `events`.
    """

    def __init__(self, survey: Survey, competition: Competition) -> None:
        self.survey, self.competition = survey, competition
        self._start(())

    def feed(self, play: Play) -> list[Event]:
        """Makes a play, and returns all that happens up to the next need."""
        if self.need is None:
            raise IllegalPlayError("the round is over")
        if objection := self.need.objection(play):
            raise IllegalPlayError(objection)
        self.log.append(Entry(self.need, play))
        return self._run(play)

    def received(self, ball: int) -> list[int]:
        """A ball's handicap strokes on each hole. At Sunningdale, none is known in advance."""
        begun = [event.received[ball] for event in self.events if isinstance(event, HoleBegun)]
        return [*begun, *self.competition.balls[ball].strokes[len(begun) :]]

    def rewind(self, plays: int) -> None:
        """Goes back to when only so many plays had been made."""
        self._start(entry.play for entry in self.log[:plays])

    def _start(self, plays: Iterable[Play]) -> None:
        self.log: list[Entry] = []
        self.events: list[Event] = []
        self.scores: list[list[int]] = [[] for _ in self.competition.balls]
        self.standing = Standing(self.competition)
        self.need: Need | None = None
        self._playing = self._holes()
        self._run(None)
        for play in plays:
            self.feed(play)

    def _run(self, play: Play | None) -> list[Event]:
        known, self.need = len(self.events), None
        try:
            step = self._playing.send(play)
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
        order = list(range(len(self.competition.balls)))
        while not self.standing.over:
            hole = len(self.standing.holes)
            yield HoleBegun(hole, tuple(order), self.standing.next_strokes())
            yield from self._hole(hole, order)
            gross = self.standing.add([row[hole] for row in self.scores]).gross
            yield HoleFinished(hole, self.standing.so_far())
            order.sort(key=gross.__getitem__)

    def _hole(self, hole: int, order: list[int]) -> Playing[None]:
        balls, number = self.competition.balls, self.survey.course.holes[hole].number
        rules = {b: self.survey.rules(number, balls[b].tees[hole]) for b in order}
        if self.survey.course.on_board:
            solved = {b: self.survey.board_hole(rules[b]) for b in order}
            yield from BoardPlay(hole, balls, solved).play()
        else:
            for b in order:
                yield from play_dice_ball(hole, b, balls[b], rules[b])
