"""Runs a round from where it stands until it ends or the players stop."""

import os
from collections.abc import Callable
from typing import Protocol

from golfc.describe.strokes import die_words
from golfc.describe.text import plain
from golfc.describe.wording import face_words, spoken
from golfc.diagnostics import GolfError
from golfc.host.shell import shell_word
from golfc.play.events import DiceRead, Event, HoleBegun
from golfc.play.group import Group
from golfc.play.needs import (
    Aimed,
    ClubPicked,
    Decided,
    HoleConceded,
    Moved,
    NeedDie,
    NeedMay,
    NeedMove,
    Play,
    Thrown,
)
from golfc.play.round import LogEntry
from golfc.players.computer import automatic_play
from golfc.terminal.diagnostics import show_diagnostics
from golfc.terminal.play.answers import NO, YES, tidy
from golfc.terminal.play.asking import Asker, Command
from golfc.terminal.play.screen import Screen
from golfc.terminal.text import say


class Saves(Protocol):
    """The file that a round is kept in."""

    path: str

    def save(self) -> None: ...


class Sitting:
    def __init__(
        self, screen: Screen, file: Saves | None, create: Callable[[str, Group], Saves]
    ) -> None:
        self._create = create
        self.screen, self.group, self.file = screen, screen.group, file
        self.round, self.asker = self.group.round, Asker(screen)
        self.people = None in self.group.computers
        # Why the last save failed. People play on, since stopping would lose them more.
        self.unsaved: GolfError | None = None

    def run(self) -> None:
        self._open()
        try:
            while self._step():
                pass
            self._offer_to_save()
        except EOFError:
            pass
        except KeyboardInterrupt:
            self._part("\n")
            raise
        self.screen.show_card()
        self._part()
        if self.unsaved:
            raise self.unsaved

    def _open(self) -> None:
        self.screen.open()
        if self.people and self.round.need:
            self.screen.tell(["Type `help` at any prompt for the commands."])
        if self.round.need:
            if self.round.standing.holes:
                self.screen.show_card()
            self.screen.narrate(self._this_hole())

    def _this_hole(self) -> list[Event]:
        events = self.round.events
        # The dice of the round come before the first hole.
        begun = [i for i, event in enumerate(events) if isinstance(event, HoleBegun) and event.hole]
        return events[max(begun, default=0) :]

    def _step(self) -> bool:
        """Whether to go on."""
        need = self.round.need
        if need is None:
            return self._reopened()
        if not self.group.asks(need):
            self._play([automatic_play(self.group, need)], typed=False)
            return True
        answer = self.asker.ask(need)
        if not isinstance(answer, Command):
            self._play(answer, typed=True)
        elif answer.name == "undo":
            self._undo()
        elif answer.name == "save":
            self._save_as(answer.argument)
        return answer != Command("quit")

    def _play(self, plays: list[Play], *, typed: bool) -> None:
        events = [event for play in plays for event in self.round.feed(play)]
        # A die from the seed that settles nothing can wait, since it would fall the same way again.
        if typed or events:
            self._save()
        self.screen.narrate(events)

    def _reopened(self) -> bool:
        """The last die typed may have been a slip, too."""
        if not (self.people and self.group.real_dice and self.screen.at_keyboard):
            return False
        if tidy(self.screen.ask("  Enter to sign the card, or undo")) not in ("undo", "u"):
            return False
        self._undo()
        return True

    def _undo(self) -> None:
        hole = len(self.round.standing.holes)
        entry = self.group.undo()
        if entry is None:
            self.screen.tell(["  There is nothing to take back."])
            return
        self._save()
        self.asker.unread.clear()
        who = self.screen.commentary.striker(entry.need.turn) if entry.need.node else "everyone"
        self.screen.tell([f"  Taken back, for {who}: {plain(self._undone(entry))}."])
        if entry.need.turn.hole != hole:
            self.screen.narrate(self._this_hole())
        elif isinstance(self.round.need, NeedMove) and isinstance(self.round.events[-1], DiceRead):
            self.screen.narrate(self.round.events[-1:])

    def _undone(self, entry: LogEntry) -> str:
        match entry.play:
            case Thrown(face=face) if isinstance(entry.need, NeedDie) and self.group.real_dice:
                die = entry.need.die
                return f"{die_words(die)} {face_words(die, face)}"
            case Thrown():
                return "the throw. Dice from a seed fall the same way again"
            case ClubPicked(club=club):
                return f"the {spoken(club)}"
            case Decided(take=take) if isinstance(entry.need, NeedMay):
                label = entry.need.label
                return (
                    f"{'taking' if take else 'declining'} {f'“{label}”' if label else 'the offer'}"
                )
            case Aimed(aim=aim):
                return f"aiming {aim}"
            case Moved(direction=direction, distance=distance):
                return f"{direction} {distance}"
        return "conceding the hole" if isinstance(entry.play, HoleConceded) else "picking up"

    def _save(self) -> None:
        if self.file is None:
            return
        try:
            self.file.save()
            self.unsaved = None
        except GolfError as error:
            if not self.people:
                raise
            if not self.unsaved:
                show_diagnostics(error.diagnostics, err=True)
                say("The round goes on. Type `save FILE` to keep it somewhere else.", err=True)
            self.unsaved = error

    def _save_as(self, name: str) -> bool:
        path = os.path.expanduser(name) or (self.file.path if self.file else "")  # noqa: PTH111
        if path in ("", "-"):
            self.screen.tell(["  Name a file, as in: save round.json"])
            return False
        try:
            if self.file and path == self.file.path:
                self.file.save()
            else:
                self.file = self._create(path, self.group)
        except GolfError as error:
            show_diagnostics(error.diagnostics, err=True)
            return False
        self.unsaved = None
        self.screen.tell([f"  The round is kept in {plain(path)}, after every stroke."])
        return True

    def _offer_to_save(self) -> None:
        at_risk = bool(self.unsaved or (self.file is None and self.round.need and self.round.log))
        question = "The round is not saved. Type a file name to save it, or Enter to leave"
        while at_risk and self.screen.at_keyboard:
            name = self.screen.ask(f"  {question}").strip("\"'")
            if tidy(name) in ("", *NO, "q", "quit", "exit", "leave"):
                return
            if tidy(name) in (*YES, "save"):
                question = "Type a name for the file, such as round.json"
            else:
                at_risk = not self._save_as(name[5:] if tidy(name).startswith("save ") else name)

    def _part(self, lead: str = "") -> None:
        if self.round.standing.over:
            return
        if self.file is None:
            words = "The round is unfinished, and was not saved: --save FILE keeps a round."
        else:
            kept = "from the last save" if self.unsaved else "with the round"
            words = f"To go on {kept}: golfc play --resume {shell_word(self.file.path)}"
        say(lead + plain(words), err=True)
