"""Tells what happens in a round, in golf's words."""

from collections.abc import Iterator

import click

from golfc.describe.text import plain
from golfc.describe.wording import lie_words, spoken
from golfc.english import counted, listed
from golfc.play.events import (
    BallFinished,
    BallMoved,
    BallsBlocked,
    BallStayed,
    DiceRead,
    Event,
    HoleBegun,
    HoleFinished,
)
from golfc.play.needs import Turn
from golfc.play.table import Table
from golfc.scoring.handicaps import handicap_text
from golfc.scoring.words import result_text, score_name, side_does
from golfc.terminal.play.strokes import house_rules, move_words, throw_words

PLAYER_COLOURS = ("cyan", "magenta", "yellow", "blue", "red", "green", "white", "bright_black")


def opening(table: Table) -> Iterator[str]:
    course, competition = table.survey.course, table.competition
    game = course.games[0]
    yield click.style(plain(course.title), bold=True)
    yield plain(game.description or spoken(game.name, capital=True))
    holes = counted(competition.holes, "hole")
    dice = "real dice" if table.real_dice else f"seed {table.seed}"
    tee, *other_tees = {entrant.tee for entrant in competition.entrants}
    shared = f" from the {spoken(tee)} tees" if tee and not other_tees else ""
    yield plain(f"{competition.format.title}, {holes}{shared}, {dice}.")
    sides = [listed(_introduced(table, p) for p in side.players) for side in competition.sides]
    yield plain(" v ".join(sides) if len(sides) == 2 else ", ".join(sides))
    if competition.has_handicaps and competition.holes != 18:
        yield f"Handicaps are for the course as written: all their strokes fall on its {holes}."
    yield from (f"Note: {plain(note)}" for note in course.notes)


def _introduced(table: Table, player: int) -> str:
    entrants = table.competition.entrants
    entrant, computer = entrants[player], table.computers[player]
    about = [f"{computer} computer"] if computer else []
    if any(other.handicap for other in entrants):
        about.append(f"handicap {handicap_text(entrant.handicap)}")
    if entrant.tee and any(other.tee != entrant.tee for other in entrants):
        about.append(f"{spoken(entrant.tee)} tees")
    return f"{entrant.name} ({', '.join(about)})" if about else entrant.name


class Teller:
    def __init__(self, table: Table) -> None:
        self.table, self.competition = table, table.competition

    def tell(self, event: Event) -> Iterator[str]:
        match event:
            case HoleBegun():
                yield from self.hole_heading(event)
            case DiceRead(turn, reading, club):
                yield f"  {self.striker(turn)} {plain(throw_words(turn, reading, club))}"
                yield from map(_house_rule, house_rules(reading.lines))
            case BallMoved(turn, shot, strokes):
                yield f"    {plain(move_words(turn, shot, strokes))}"
                yield from map(_house_rule, house_rules(line for _, line in shot.lines))
            case BallStayed(turn, "club", strokes):
                lie = plain(lie_words(turn.lie))
                yield f"  {self.striker(turn)} has no club to play from {lie}. Lies {strokes}."
            case BallStayed(_, _, strokes):
                yield f"    No legal move, so the ball stays. Lies {strokes}."
            case BallsBlocked():
                yield f"  {plain(self._blocked(event))}"
            case BallFinished():
                yield f"  {self._finished(event)}"
            case HoleFinished():
                yield from self._hole_result(event)

    def striker(self, turn: Turn) -> str:
        return _styled(self.competition.entrants[turn.player].name, turn.ball)

    def hole_heading(self, begun: HoleBegun) -> Iterator[str]:
        hole, balls = self.table.survey.course.holes[begun.hole], self.competition.balls
        name = f", {hole.name}" if hole.name else ""
        tees = {ball.tees[begun.hole]: ball.pars[begun.hole] for ball in balls}
        facts = [self._facts(hole.number, tee, par, len(tees) > 1) for tee, par in tees.items()]
        yield ""
        yield click.style(plain(f"Hole {hole.number}{name}: {'; '.join(facts)}"), bold=True)
        if hazards := self.table.survey.rules(hole.number).hazards:
            yield f"  Beware: {plain(listed(map(spoken, hazards)))}."
        yield from (f"  Note: {plain(note)}" for note in hole.notes)
        for ball, strokes in enumerate(begun.received):
            count = "a stroke" if abs(strokes) == 1 else f"{abs(strokes)} strokes"
            if strokes > 0:
                yield f"  {self._ball_does(ball, 'receive')} {count}."
            elif strokes:
                yield f"  {self._ball_does(ball, 'give')} {count} back."

    def _facts(self, number: int, tee: str | None, par: int, named: bool) -> str:
        rules = self.table.survey.rules(number, tee)
        facts = f"par {par}"
        if rules.hole.metres:
            facts += f", {rules.metres} metres"
        elif rules.yards:
            facts += f", {rules.yards} yards"
        return f"{facts} ({spoken(tee)})" if tee and named else facts

    def _ball_does(self, ball: int, verb: str) -> str:
        who = self.competition.balls[ball]
        return f"{_styled(who.name, ball)} {verb}{'s' * (len(who.players) == 1)}"

    def _blocked(self, event: BallsBlocked) -> str:
        names = [self.competition.balls[ball].name for ball in event.balls]
        if event.deadlock:
            return (
                f"Every ball is blocked by another, so the farthest plays as if alone: {names[0]}."
            )
        return f"No way to the cup past the other balls for {listed(names)}, who must wait."

    def _finished(self, event: BallFinished) -> str:
        ball, score = event.ball, event.score
        if event.how != "holed":
            why = "No throw can hole the ball from there. " if event.how == "stranded" else ""
            return f"{why}{self._ball_does(ball, 'pick')} up, for {score}."
        par = self.competition.balls[ball].pars[event.hole]
        name = score_name(score, par)
        if score < par or score == 1:
            name = click.style(f"{name}!", fg="red", bold=True)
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
            else:
                skins = counted(max(hole.earned), "skin")
                prize = "the hole" if standing.contest == "match" else skins
                words.append(f"{side_does(standing, hole.winner, 'win')} {prize} with {score}.")
        if not standing.over:
            words.append(f"{result_text(standing)}.")
        if words:
            yield f"  {click.style(plain(' '.join(words)), bold=True)}"


def _styled(name: str, ball: int) -> str:
    return click.style(plain(name), fg=PLAYER_COLOURS[ball], bold=True)


def _house_rule(words: str) -> str:
    return f"    {click.style(plain(words), italic=True)}"
