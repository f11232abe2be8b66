"""A round on the page: one hole at a time, as the strokes played so far and the next question."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import isinf
from typing import Any

from golfc import workbench
from golfc.analysis.survey import Survey
from golfc.describe.commentary import Commentary
from golfc.describe.strokes import die_words
from golfc.describe.styles import named_colour
from golfc.describe.wording import face_words
from golfc.play.events import BallFinished, BallMoved, DiceRead, HoleBegun, HoleFinished
from golfc.play.group import Group
from golfc.play.needs import (
    Conceded,
    GivingUp,
    HoleConceded,
    Need,
    NeedAim,
    NeedChoice,
    NeedDie,
    NeedMay,
    NeedMove,
    Thrown,
    Turn,
)
from golfc.rules.flight import Shot
from golfc.rules.geometry import Square, square_called
from golfc.rules.hole import HoleRules
from golfc.rules.stroke import MoveChoice, Option
from golfc.scoring.handicaps import as_written
from golfc.scoring.words import score_term
from golfc.workbench.rounds import Answer, LiveRound, answer_for, hint_for, option_words, scatter_of

_GIVING_UP: dict[str, GivingUp] = {
    "pick_up": Conceded(pick_up=True),
    "concede": HoleConceded(concede=True),
}
_AIM_STEPS = 2


@dataclass
class Beat:
    """One stroke, or as much of it as has been played."""

    ball: int
    dice: list[dict[str, object]]
    lines: list[str] = field(default_factory=list)
    # On a map, where the ball went: from, landed and rested.
    path: list[Square] = field(default_factory=list)
    # In a dice game, the lie reached.
    lie: str | None = None
    strokes: int = 0
    # The balls that it finished, with each one's score and what golfers call that.
    finished: dict[int, tuple[int, str]] = field(default_factory=dict)


class Sitting:
    def __init__(self, group: Group) -> None:
        self.group, self.live = group, LiveRound(group)
        self._round = group.round

    @classmethod
    def begin(
        cls, survey: Survey, format: str, players: Sequence[dict[str, Any]], seed: int | None
    ) -> "Sitting":
        entries = workbench.Entries(
            format,
            [player["name"] for player in players],
            [as_written(player["handicap"]) for player in players],
            [player["tee"] for player in players if player["tee"]],
            golfers=[player["golfer"] for player in players if player["golfer"]],
        )
        best, casual = (
            [player["name"] for player in players if player["who"] == skill]
            for skill in ("best", "casual")
        )
        return cls(workbench.start_round(survey, entries, seed, computer=best, casual=casual))

    def act(self, act: str, answer: Answer | None = None) -> dict[str, object]:
        """`answer`, `undo`, `resume` or a giving up. Play stops for a person, and after a hole."""
        log = self._round.log
        if act == "undo":
            asked = [at for at, entry in enumerate(log) if self._asks(entry.need)]
            self._round.rewind(asked[-1] if asked else len(log))
        need, known = self._round.need, len(self._round.log)
        hole = need.turn.hole if need else len(self._round.standing.holes) - 1
        if act == "answer":
            if need and _move_after(need) and answer != "yes":
                self.live.answer("no")
            self.live.answer(answer)
        elif need and act in _GIVING_UP and self._round.allows(_GIVING_UP[act]):
            self._round.feed(_GIVING_UP[act])
        while (need := self._round.need) and need.turn.hole == hole and not self._asks(need):
            self.live.answer()
        return self._view(hole, known)

    def hints(self) -> list[dict[str, object]]:
        """The best first."""
        if (need := self._round.need) is None or isinstance(need, NeedDie):
            return []
        survey, move = self.group.survey, _move_after(need)
        costs = [(need, *each) for each in hint_for(survey, need).costs]
        if move:
            moves = [(move, *each) for each in hint_for(survey, move).costs]
            taken = [each for each in costs if each[1]]
            costs = [*taken, *moves] if costs[0][1] else [*moves, *taken]
        return [
            {
                "answer": answer_for(option),
                "to_go": None if isinf(to_go) else to_go,
                "scatter": _scatter(asked, option),
            }
            for asked, option, to_go in costs
        ]

    def _asks(self, need: Need) -> bool:
        """A person makes every choice, and starts every stroke by throwing."""
        is_person = not self.group.computers[need.turn.player]
        return is_person and (not isinstance(need, NeedDie) or (need.opens and bool(need.node)))

    def _view(self, hole: int, known: int) -> dict[str, object]:
        group, need, log = self.group, self._round.need, self._round.log
        heading, turns, closing = self._story(hole)
        is_over = need is None or need.turn.hole != hole
        if need and not is_over and not any(turn is need.turn for turn, _ in turns):
            turns += [(need.turn, beat) for beat in [self._beat(need.turn)] if beat.dice]
        fresh = {id(entry.need.turn) for entry in log[known:]}
        balls = group.competition.balls
        rules = [group.survey.rules(hole + 1, ball.tees[hole]) for ball in balls]
        boards = [group.survey.strokes(each).board for each in rules]
        return {
            "saved": self.live.save(),
            "outline": workbench.outline(group.survey.course),
            "format": group.competition.format.title,
            "hole": hole + 1,
            "heading": heading,
            "facts": _facts(rules[0], balls[0].pars[hole]),
            "balls": [
                {
                    "name": ball.name,
                    "pars": ball.pars,
                    "scores": scores,
                    "received": self._round.received(at),
                    "tee": board and board.tee,
                }
                for at, (ball, scores, board) in enumerate(
                    zip(balls, self._round.scores, boards, strict=True)
                )
            ],
            "cup": boards[0] and boards[0].cup,
            "beats": [beat for _, beat in turns],
            "old": sum(id(turn) not in fresh for turn, _ in turns),
            "question": None if need is None or is_over else self._question(need),
            "closing": closing,
            "finished": need is None,
            "standing": self.live.result.result,
            "can_undo": any(not group.computers[entry.need.turn.player] for entry in log),
        }

    def _story(self, hole: int) -> tuple[list[str], list[tuple[Turn, Beat]], list[str]]:
        """What was said before the hole, each of its strokes, and what was said after it."""
        heading: list[str] = []
        closing: list[str] = []
        turns: list[tuple[Turn, Beat]] = []
        commentary, now = Commentary(self.group), 0
        for event in self._round.events:
            now = event.hole if isinstance(event, HoleBegun) else now
            if now != hole:
                continue
            turn = getattr(event, "turn", None)
            if turn and not (turns and turns[-1][0] is turn):
                turns.append((turn, self._beat(turn)))
            lines = [line.strip() for line in commentary.tell(event) if line]
            if isinstance(event, HoleFinished):
                closing += lines
            elif not turns:
                heading += lines
            else:
                beat = turns[-1][1]
                beat.lines += lines
                beat.strokes = getattr(event, "strokes", beat.strokes)
                if isinstance(event, BallMoved) and event.turn.view:
                    start, shot = event.turn.view.position.square, event.shot
                    beat.path = [start, shot.lands, start if shot.retaken else shot.rests]
                elif isinstance(event, DiceRead) and not event.turn.view:
                    if event.reading.closing.action.do != "retake":
                        beat.lie = event.reading.closing.lie
                        beat.strokes += event.reading.strokes
                elif isinstance(event, BallFinished):
                    par = self.group.competition.balls[event.ball].pars[hole]
                    beat.finished[event.ball] = (event.score, score_term(event.score, par))
        return heading, turns, closing

    def _beat(self, turn: Turn) -> Beat:
        return Beat(turn.ball, list(self._dice(turn)), strokes=turn.strokes)

    def _dice(self, turn: Turn) -> Iterator[dict[str, object]]:
        for entry in self._round.log:
            need, play = entry.need, entry.play
            is_own = need.turn is turn and need.node
            if is_own and isinstance(need, NeedDie) and isinstance(play, Thrown):
                yield {
                    "name": die_words(need.die),
                    "face": face_words(need.die, play.face),
                    "colour": named_colour(need.die.name),
                }

    def _question(self, need: Need) -> dict[str, object]:
        question = self.live.question
        assert question
        options = [] if isinstance(need, NeedDie) else _options(need, question.options)
        if move := _move_after(need):
            taken = [option for option in options if option["answer"] == "yes"]
            options = [*_options(move, option_words(move)), *taken]
        standing = {**question.counters, **question.showing} if need.turn.solved else {}
        return {
            "kind": question.kind,
            "ball": need.turn.ball,
            "player": question.player,
            "lie": question.lie,
            "options": options,
            "counters": standing,
            "so_far": question.so_far,
            "ways_out": [name for name, play in _GIVING_UP.items() if self._round.allows(play)],
        }


def _facts(rules: HoleRules, par: int) -> str:
    length = f"{rules.metres} metres" if rules.hole.metres else f"{rules.yards} yards"
    return f"Par {par} · {length}" if rules.yards else f"Par {par}"


def _move_after(need: Need) -> NeedMove | None:
    """The move that follows at once if a choice is declined. The page offers the two together."""
    if isinstance(need, NeedMay) and isinstance(node := need.node.then(False), MoveChoice):
        return NeedMove(need.turn, node)
    return None


def _options(need: NeedChoice, words: dict[Answer, str]) -> list[dict[str, object]]:
    """A move has the square that it ends on, and an aim has one that lies that way."""
    squares: dict[Answer, Square] = {}
    if isinstance(need, NeedMove):
        squares = {shot.as_typed: shot.lands for shot in need.shots}
    elif isinstance(need, NeedAim):
        grid, start = need.view.board.grid, need.view.position.square
        squares = {way: grid.step(start, way, _AIM_STEPS) for way in need.node.options}
    return [{"answer": a, "words": said, "square": squares.get(a)} for a, said in words.items()]


def _scatter(need: NeedChoice, option: Option) -> list[tuple[Square, float]]:
    """Nothing where there is no map, or no luck to come."""
    chances: dict[Square, float] = {}
    if need.turn.view and not (isinstance(option, Shot) and option.certain):
        for end in scatter_of(need, option):
            square = square_called(end.square) if end.square else need.view.board.cup
            if square and not end.retaken:
                chances[square] = chances.get(square, 0) + end.chance
    return list(chances.items())
