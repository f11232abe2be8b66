"""Commentary: what happens in a round, in golf's words, with users' text made safe to print."""

from collections.abc import Callable, Iterator
from typing import Literal, assert_never

from golfc.describe.local_rules import crowding
from golfc.describe.strokes import (
    counter_words,
    die_words,
    house_rules,
    luck_words,
    move_words,
    rule_words,
    throw_words,
)
from golfc.describe.text import plain
from golfc.describe.wording import face_words, lie_words, number_words, spoken
from golfc.english import counted, listed
from golfc.play.events import (
    BallFinished,
    BallMoved,
    BallsBlocked,
    BallsIgnored,
    BallStayed,
    CountersChanged,
    DiceRead,
    Event,
    HoleBegun,
    HoleFinished,
    RoundDieThrown,
)
from golfc.play.group import Group
from golfc.play.needs import Turn
from golfc.rules.layers import MARK_YOUR_BALL
from golfc.rules.written import WrittenLine
from golfc.scoring.handicaps import handicap_text
from golfc.scoring.words import result_text, score_name, side_does

# Marks a piece of text as one of these, or as the name of the ball with that number.
Emphasis = Callable[[str, Literal["heading", "aside", "under par"] | int], str]


def _introduced(group: Group, player: int) -> str:
    entrants = group.competition.entrants
    entrant, computer = entrants[player], group.computers[player]
    about = [f"{computer} computer"] if computer else []
    if any(other.handicap for other in entrants):
        about.append(f"handicap {handicap_text(entrant.handicap)}")
    if entrant.tee and any(other.tee != entrant.tee for other in entrants):
        about.append(f"{spoken(entrant.tee)} tees")
    if golfer := next(b.golfer for b in group.competition.balls if player in b.players):
        about.append(spoken(golfer))
    return f"{entrant.name} ({', '.join(about)})" if about else entrant.name


class Commentary:
    def __init__(self, group: Group, mark: Emphasis = lambda text, kind: text) -> None:
        self.group, self.competition, self._mark = group, group.competition, mark

    def opening(self) -> Iterator[str]:
        group, course, competition = self.group, self.group.survey.course, self.competition
        game = course.games[0]
        yield self._mark(plain(course.title), "heading")
        yield plain(game.description or spoken(game.name, capital=True))
        holes = counted(competition.holes, "hole")
        dice = (
            f"{'plain' if group.plain_dice else 'real'} dice"
            if group.real_dice
            else f"seed {group.seed}"
        )
        tee, *other_tees = {entrant.tee for entrant in competition.entrants}
        shared = f" from the {spoken(tee)} tees" if tee and not other_tees else ""
        yield plain(f"{competition.format.title}, {holes}{shared}, {dice}.")
        sides = [listed(_introduced(group, p) for p in side.players) for side in competition.sides]
        yield plain(" v ".join(sides) if len(sides) == 2 else ", ".join(sides))
        playing = {ball.golfer for ball in competition.balls}
        for rule in course.house_rules:
            if rule.name in playing and rule.description:
                yield plain(rule_words(rule, course.golfers))
        if competition.allowance != 100:
            yield f"The handicap allowance is {competition.allowance}%."
        if competition.has_handicaps and competition.holes != 18:
            yield f"Handicaps are for the course as written: all their strokes fall on its {holes}."
        yield from (f"Note: {plain(note)}" for note in course.notes)
        if crowds := crowding(group.survey, len(competition.balls)):
            yield f"{crowds} Add `rules {MARK_YOUR_BALL}` to the course."

    def tell(self, event: Event) -> Iterator[str]:
        match event:
            case RoundDieThrown(die, face):
                yield plain(f"For the whole round: {die_words(die)} {face_words(die, face)}.")
            case HoleBegun():
                yield from self.hole_heading(event)
            case DiceRead(turn, reading, club, aim):
                yield f"  {self.striker(turn)} {plain(throw_words(turn, reading, club, aim))}"
                yield from self._house_rules(reading.lines)
            case BallMoved(turn, shot, strokes, reading):
                yield from (f"    {plain(words)}" for words in luck_words(turn, shot))
                yield f"    {plain(move_words(turn, shot, strokes, reading))}"
                yield from self._house_rules([line for _, line in shot.lines])
            case BallStayed(turn, lacking, strokes) if lacking == "club":
                lie = plain(lie_words(turn.lie))
                yield f"  {self.striker(turn)} has no club to play from {lie}. Lies {strokes}."
            case BallStayed(_, _, strokes):
                yield f"    No legal move, so the ball stays. Lies {strokes}."
            case CountersChanged(_, changes, lines):
                words = (
                    f"{counter_words(n, now)} (was {number_words(int(was))})"
                    for n, was, now in changes
                )
                yield f"    {plain(', '.join(words))}."
                yield from self._house_rules(list(lines))
            case BallsIgnored(ball):
                who = self._ball_does(ball, "play")
                yield f"  Other balls keep sending the stroke back, so {who} it as if alone."
            case BallsBlocked():
                yield f"  {plain(self._blocked(event))}"
            case BallFinished():
                yield f"  {self._finished(event)}"
            case HoleFinished():
                yield from self._hole_result(event)
            case _:
                assert_never(event)

    def striker(self, turn: Turn) -> str:
        return self._mark(plain(self.competition.entrants[turn.player].name), turn.ball)

    def hole_heading(self, begun: HoleBegun) -> Iterator[str]:
        hole, balls = self.group.survey.course.holes[begun.hole], self.competition.balls
        name = f", {hole.name}" if hole.name else ""
        tees = {ball.tees[begun.hole]: ball.pars[begun.hole] for ball in balls}
        facts = [self._facts(hole.number, tee, par, len(tees) > 1) for tee, par in tees.items()]
        yield ""
        yield self._mark(plain(f"Hole {hole.number}{name}: {'; '.join(facts)}"), "heading")
        if hazards := self.group.survey.rules(hole.number).hazards:
            yield f"  Beware: {plain(listed(map(spoken, hazards)))}."
        yield from (f"  Note: {plain(note)}" for note in hole.notes)
        for ball, strokes in enumerate(begun.received):
            count = "a stroke" if abs(strokes) == 1 else f"{abs(strokes)} strokes"
            if strokes > 0:
                yield f"  {self._ball_does(ball, 'receive')} {count}."
            elif strokes:
                yield f"  {self._ball_does(ball, 'give')} {count} back."

    def _facts(self, number: int, tee: str | None, par: int, named: bool) -> str:
        rules = self.group.survey.rules(number, tee)
        facts = f"par {par}"
        if rules.hole.metres:
            facts += f", {rules.metres} metres"
        elif rules.yards:
            facts += f", {rules.yards} yards"
        return f"{facts} ({spoken(tee)})" if tee and named else facts

    def _ball_does(self, ball: int, verb: str) -> str:
        who = self.competition.balls[ball]
        return f"{self._mark(plain(who.name), ball)} {verb}{'s' * (len(who.players) == 1)}"

    def _blocked(self, event: BallsBlocked) -> str:
        names = [self.competition.balls[ball].name for ball in event.balls]
        if event.deadlock:
            return (
                f"Every ball is blocked by another, so the farthest plays as if alone: {names[0]}."
            )
        return f"No way to the cup past the other balls for {listed(names)}, who must wait."

    def _finished(self, event: BallFinished) -> str:
        ball, score = event.ball, event.score
        if event.how == "conceded":
            return f"{self._ball_does(ball, 'put')} {score} on the card."
        if event.how != "holed":
            why = "No throw can hole the ball from there. " if event.how == "stranded" else ""
            return f"{why}{self._ball_does(ball, 'pick')} up, for {score}."
        par = self.competition.balls[ball].pars[event.hole]
        name = score_name(score, par)
        if score < par or score == 1:
            name = self._mark(f"{name}!", "under par")
        else:
            name += "."
        return f"{self._ball_does(ball, 'make')} {score}, {name}"

    def _hole_result(self, event: HoleFinished) -> Iterator[str]:
        standing = event.standing
        hole, words = standing.holes[-1], []
        if standing.contest == "stableford":
            names = (side.name for side in self.competition.sides)
            points = [f"{name} {earned}" for name, earned in zip(names, hole.earned, strict=True)]
            words.append(f"Points: {', '.join(points)}.")
        elif standing.contest != "medal":
            score = f"{'net ' * any(hole.received)}{min(hole.net)}"
            if hole.winner is None:
                words.append(f"Halved in {score}.")
            elif hole.conceded:
                words.append(f"{side_does(standing, 1 - hole.winner, 'concede')} the hole.")
            else:
                skins = counted(max(hole.earned), "skin")
                prize = "the hole" if standing.contest == "match" else skins
                words.append(f"{side_does(standing, hole.winner, 'win')} {prize} with {score}.")
        if not standing.over:
            words.append(f"{result_text(standing)}.")
        if words:
            yield f"  {self._mark(plain(' '.join(words)), 'heading')}"

    def _house_rules(self, lines: list[WrittenLine]) -> Iterator[str]:
        return (
            f"    {self._mark(plain(words), 'aside')}"
            for words in house_rules(lines, self.group.survey.course.golfers)
        )
