"""Asks a person for what the round needs, and answers the commands that only look."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from golfc.describe.dice_key import is_ordinary
from golfc.describe.strokes import die_words, place_words, reasons_to_throw
from golfc.describe.text import plain
from golfc.describe.wording import face_words, spoken
from golfc.english import listed
from golfc.model import Die
from golfc.play.needs import (
    Conceded,
    GivingUp,
    HoleConceded,
    Need,
    NeedClub,
    NeedDie,
    NeedMove,
    Play,
    Thrown,
)
from golfc.players.computer import automatic_play
from golfc.rules.dice import Face
from golfc.rules.flight import Shot
from golfc.terminal.play import answers, dice
from golfc.terminal.play.answers import AmbiguousError, SlipError
from golfc.terminal.play.board import map_lines
from golfc.terminal.play.moves import NUMBERED, club_lines, hint_lines, move_lines
from golfc.terminal.play.screen import Screen
from golfc.workbench.rounds import offered_moves

HELP = (
    "  card       the card so far",
    "  undo, u    take back the last thing that anyone typed",
    "  save FILE  keep the round in that file from now on",
    "  quit, q    stop; a saved round can be resumed",
)
BOARD_HELP = (
    "  Move by number (1), by square (K7), or by direction and distance (ne 4).",
    "  hint, h    the best move or club, and what the others cost",
    "  moves      every legal move",
    "  map        the map from top to bottom, with its key",
    "  pick up    give up on your ball, for a set score",
)
DICE_HELP = "  dice       what to type for each die, and their order in a whole throw"
MATCH_HELP = "  concede    give the hole to the other side"
_COMMANDS = {
    **{word: word for word in ("card", "undo", "save", "quit", "help", "hint", "moves", "map")},
    "concede": "concede",
    "dice": "dice",
    "faces": "dice",
    "key": "map",
    "score": "card",
    "exit": "quit",
    "?": "help",
    "pick up": "pick up",
    "pickup": "pick up",
}
# These give way to any face or club that they could be short for.
_LETTERS = {"u": "undo", "q": "quit", "h": "hint"}
# In lines of the screen.
_USEFUL_MAP, _ROOMY_MAP, _TALLEST_MAP = 14, 22, 200


@dataclass(frozen=True)
class Command:
    name: str
    argument: str = ""


class Asker:
    def __init__(self, screen: Screen) -> None:
        self.screen, self.group = screen, screen.group
        # The dice of a whole throw that the rules have yet to read.
        self.unread: dict[Hashable, Face] = {}
        # The dice whose faces have been listed, and the boards whose key has.
        self._told: set[Hashable] = set()
        self._moves: list[Shot] = []

    def ask(self, need: Need) -> list[Play] | Command:
        """The plays typed, or `undo`, `save` or `quit`."""
        if isinstance(need, NeedDie) and (key := _throw_of(need, need.die)) in self.unread:
            return [Thrown(die=need.die.name, face=self.unread.pop(key))]
        self._set_scene(need)
        while True:
            try:
                answer = self._understand(self.screen.ask(self._prompt(need)), need)
            except SlipError as slip:
                self.screen.tell([f"  {plain(str(slip))}"])
                continue
            if not isinstance(answer, Command) or answer.name in ("undo", "save", "quit"):
                return answer
            if answer.name not in ("pick up", "concede"):
                self._look(answer.name, need)
            elif play := self._give_up(answer.name, need):
                return [play]

    def _set_scene(self, need: Need) -> None:
        self._moves = (
            offered_moves(self.group.survey, need, NUMBERED) if isinstance(need, NeedMove) else []
        )
        if isinstance(need, NeedMove):
            self._show_map(need, list(move_lines(need, self._moves)))
        elif isinstance(need, NeedClub):
            self._show_map(need, list(club_lines(self.group.survey, need)))
        elif isinstance(need, NeedDie) and self.group.real_dice:
            self.screen.tell(f"    {plain(text)}" for text in reasons_to_throw(need))
            if need.die not in self._told:
                self._show_faces(dice.dice_asked(need))

    def _show_faces(self, wanted: Sequence[Die]) -> None:
        self._told.update(wanted)
        alike: dict[str, list[str]] = {}
        for die in wanted:
            faces = dice.faces_offered(die, plain=self.group.plain_dice)
            alike.setdefault(faces, []).append(die_words(die))
        self.screen.tell(plain(f"    {listed(names)}: {faces}") for faces, names in alike.items())

    def _prompt(self, need: Need) -> str:
        turn = need.turn
        who = f"  {self.screen.commentary.striker(turn)}"
        if isinstance(need, NeedMove):
            only = " (Enter for the only one)" * (len(self._moves) == 1)
            return f"{who}, playing {turn.strokes + 1}: your move{only}"
        if isinstance(need, NeedClub):
            question = listed(map(spoken, need.clubs), "or")
        elif not isinstance(need, NeedDie) or not self.group.real_dice:
            question = "Enter to throw"
        else:
            question = listed(map(die_words, dice.dice_asked(need)))
            question += " again" * bool(need.times_thrown)
        return f"{who} {plain(place_words(turn))}: {plain(question)}"

    def _give_up(self, command: str, need: Need) -> GivingUp | None:
        """Asks first. Where there is no match to concede in, `concede` is `pick up`."""
        play: GivingUp = HoleConceded(concede=True)
        question = "Concede the hole?"
        if command == "pick up" or not self.group.round.allows(play):
            play, question = Conceded(pick_up=True), f"Pick up, for {need.turn.pick_up_score}?"
        if not self.group.round.allows(play):
            where = "a match" if command == "concede" else "games that are played on a board"
            self.screen.tell([f"  `{command}` is for {where}."])
            return None
        return play if answers.tidy(self.screen.ask(f"  {question} (y/n)")) in answers.YES else None

    def _understand(self, typed: str, need: Need) -> list[Play] | Command:
        """A face or club may share a command's name. Then `/undo` is the command."""
        text = answers.tidy(typed)
        if answers.spelt_out(text, self._spellings(need)) is None:
            if name := _COMMANDS.get(text.removeprefix("/")):
                return Command(name)
            if text.removeprefix("/").startswith("save "):
                return Command("save", typed.split(maxsplit=1)[-1].strip("\"'"))
        try:
            return self._plays(text, need)
        except SlipError as slip:
            if text in _LETTERS and not isinstance(slip, AmbiguousError):
                return Command(_LETTERS[text])
            raise

    def _spellings(self, need: Need) -> Mapping[Any, Sequence[str]]:
        if isinstance(need, NeedClub):
            return answers.club_spellings(need)
        if isinstance(need, NeedDie) and self.group.real_dice:
            return dice.face_spellings(need.die)
        return {}

    def _plays(self, text: str, need: Need) -> list[Play]:
        if isinstance(need, NeedMove):
            return [answers.read_move(text, need, self._moves)]
        if isinstance(need, NeedClub):
            return [answers.read_club(text, need)]
        if isinstance(need, NeedDie) and self.group.real_dice:
            return [self._thrown(text, need)]
        if text not in ("", "throw", "roll"):
            raise SlipError(
                "Press Enter to throw, or type `help`. For your own dice, start with --real-dice."
            )
        return [automatic_play(self.group, need)]

    def _thrown(self, text: str, need: NeedDie) -> Thrown:
        """Says what the answer was taken for, and keeps its other dice until they are read."""
        throw = dice.read_throw(text, need, plain=self.group.plain_dice)
        taken = listed(f"{die_words(die)} {face_words(die, face)}" for die, face in throw)
        pips_differ = any(
            len(d.faces) <= 6 and not (d.is_named or is_ordinary(d)) for d, _ in throw
        )
        if pips_differ and not self.group.plain_dice and "pips" not in self._told:
            self._told.add("pips")
            taken += ": the number that counts, not the pips. To type pips, play with --plain-dice"
        self.screen.tell([plain(f"    Taken as {taken}.")])
        self.unread |= {_throw_of(need, die): face for die, face in throw}
        return Thrown(die=need.die.name, face=self.unread.pop(_throw_of(need, need.die)))

    def _look(self, name: str, need: Need) -> None:
        has_map = need.turn.view is not None
        if name == "card":
            self.screen.show_card()
        elif name == "help":
            in_match = self.group.round.allows(HoleConceded(concede=True))
            more = [DICE_HELP] * self.group.real_dice + [MATCH_HELP] * in_match
            self.screen.show((*BOARD_HELP * has_map, *more, *HELP))
        elif name == "dice":
            game = list(need.turn.rules.dice.values())
            self._show_faces(game)
            if len(game) > 1 and self.group.real_dice:
                self.screen.tell([plain(f"    A whole throw is {listed(map(die_words, game))}.")])
        elif name == "hint":
            self.screen.show(hint_lines(self.group.survey, need, self._moves))
        elif not has_map:
            self.screen.tell([f"  `{name}` is for games that are played on a board."])
        elif name == "map":
            self._show_map(need, whole=True)
        elif isinstance(need, NeedMove):
            self.screen.show(move_lines(need, self._moves, every=True))
        else:
            self.screen.tell(["  The moves are known once the dice are thrown."])

    def _show_map(self, need: Need, below: Sequence[str] = (), *, whole: bool = False) -> None:
        """Leaves in sight what has just been told, or else waits until that has been read."""
        view, balls = need.turn.view, self.group.competition.balls
        assert view
        columns, lines = self.screen.size
        room = lines - len(below) - 1
        if whole:
            room = _TALLEST_MAP
        elif room - self.screen.unread < min(view.board.height + 3, _USEFUL_MAP):
            self.screen.pause("Enter for the map")
        room -= self.screen.unread
        terrains = frozenset(view.board.legend.values())
        is_roomy = room >= min(view.board.height + 5, _ROOMY_MAP)
        if key := whole or (is_roomy and terrains not in self._told):
            self._told.add(terrains)
        self.screen.show(
            map_lines(view, need.turn.ball, balls, self._moves, (columns, room), key=key)
        )
        self.screen.show(below)


def _throw_of(need: NeedDie, die: Die) -> Hashable:
    """A per-hole die may be read in a later stroke than the one that it was thrown for."""
    turn = need.turn
    return turn.hole, turn.ball, None if die.per_hole else turn.number, die.name
