"""Asks a person for what the round needs, and answers the commands that only look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from golfc.describe.strokes import die_words, place_words, reasons_to_throw
from golfc.describe.text import plain
from golfc.describe.wording import spoken
from golfc.english import listed
from golfc.play.needs import Conceded, Need, NeedClub, NeedDie, NeedMove, Play
from golfc.players.computer import automatic_play
from golfc.terminal.play import answers
from golfc.terminal.play.answers import AmbiguousError, SlipError
from golfc.terminal.play.board import map_lines
from golfc.terminal.play.moves import club_lines, hint_lines, move_lines
from golfc.terminal.play.screen import Screen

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
    "  pick up    give up the hole, for the most that it can score",
)
_COMMANDS = {
    **{word: word for word in ("card", "undo", "save", "quit", "help", "hint", "moves", "map")},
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
_IN_PROMPT = 30


@dataclass(frozen=True)
class Command:
    name: str
    argument: str = ""


class Asker:
    def __init__(self, screen: Screen) -> None:
        self.screen, self.group = screen, screen.group

    def ask(self, need: Need) -> list[Play] | Command:
        """The plays typed, or `undo`, `save` or `quit`."""
        self._set_scene(need)
        while True:
            try:
                answer = self._understand(self.screen.ask(self._prompt(need)), need)
            except SlipError as slip:
                self.screen.tell([f"  {plain(str(slip))}"])
                continue
            if not isinstance(answer, Command) or answer.name in ("undo", "save", "quit"):
                return answer
            if answer.name == "pick up" and need.turn.view:
                return [Conceded(pick_up=True)]
            self._look(answer.name, need)

    def _set_scene(self, need: Need) -> None:
        if isinstance(need, NeedMove):
            self._show_map(need, list(move_lines(need)))
        elif isinstance(need, NeedClub):
            self._show_map(need, list(club_lines(self.group.survey, need)))
        elif self.group.real_dice:
            faces = [] if _brief(need) else [answers.faces_offered(need.die)]
            self.screen.tell(f"    {plain(text)}" for text in (*reasons_to_throw(need), *faces))

    def _prompt(self, need: Need) -> str:
        turn = need.turn
        who = f"  {self.screen.commentary.striker(turn)}"
        if isinstance(need, NeedMove):
            only = " (Enter for the only one)" * (len(need.offered) == 1)
            return f"{who}, playing {turn.strokes + 1}: your move{only}"
        if isinstance(need, NeedClub):
            question = listed(map(spoken, need.clubs), "or")
        elif not self.group.real_dice:
            question = "Enter to throw"
        else:
            question = listed(map(die_words, answers.dice_asked(need)))
            question += " again" * bool(need.times_thrown)
            if _brief(need):
                question += f" ({answers.faces_offered(need.die)})"
        return f"{who} {plain(place_words(turn))}: {plain(question)}"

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
            return answers.face_spellings(need.die)
        return {}

    def _plays(self, text: str, need: Need) -> list[Play]:
        if isinstance(need, NeedMove):
            return [answers.read_move(text, need)]
        if isinstance(need, NeedClub):
            return [answers.read_club(text, need)]
        if self.group.real_dice:
            return [*answers.read_dice(text, need)]
        if text not in ("", "throw", "roll"):
            raise SlipError(
                "Press Enter to throw, or type `help`. For your own dice, start with --real-dice."
            )
        return [automatic_play(self.group, need)]

    def _look(self, name: str, need: Need) -> None:
        has_map = need.turn.view is not None
        if name == "card":
            self.screen.show_card()
        elif name == "help":
            self.screen.show((*BOARD_HELP, *HELP) if has_map else HELP)
        elif name == "hint":
            self.screen.show(hint_lines(self.group.survey, need))
        elif not has_map:
            self.screen.tell([f"  `{name}` is for games that are played on a board."])
        elif name == "map":
            self._show_map(need, whole=True)
        elif isinstance(need, NeedMove):
            self.screen.show(move_lines(need, every=True))
        else:
            self.screen.tell(["  The moves are known once the dice are thrown."])

    def _show_map(self, need: Need, below: Sequence[str] = (), *, whole: bool = False) -> None:
        """Leaves in sight what has just been told, or else waits until that has been read."""
        view, balls = need.turn.view, self.group.competition.balls
        assert view
        moves = need.offered if isinstance(need, NeedMove) else ()
        columns, lines = self.screen.size
        room = lines - len(below) - 1
        if whole:
            room = _TALLEST_MAP
        elif room - self.screen.unread < min(view.board.height + 3, _USEFUL_MAP):
            self.screen.pause("Enter for the map")
        room -= self.screen.unread
        key = whole or room >= min(view.board.height + 5, _ROOMY_MAP)
        self.screen.show(map_lines(view, need.turn.ball, balls, moves, (columns, room), key=key))
        self.screen.show(below)


def _brief(need: NeedDie) -> bool:
    """Whether the die's faces fit in the prompt."""
    return len(answers.faces_offered(need.die)) <= _IN_PROMPT
