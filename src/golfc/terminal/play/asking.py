"""Asks a person for what the round needs, and answers the commands that only look."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from golfc.describe.dice_key import is_ordinary
from golfc.describe.strokes import die_words, offer_words, place_words
from golfc.describe.text import plain
from golfc.describe.wording import face_words, spoken
from golfc.english import listed
from golfc.model import Die
from golfc.play.needs import (
    Conceded,
    GivingUp,
    HoleConceded,
    Need,
    NeedAim,
    NeedClub,
    NeedDie,
    NeedMove,
    Play,
    Thrown,
)
from golfc.players.computer import automatic_play
from golfc.rules.dice import Face
from golfc.terminal.play import answers, dice
from golfc.terminal.play.answers import AmbiguousError, SlipError
from golfc.terminal.play.moves import move_lines
from golfc.terminal.play.offers import Offers
from golfc.terminal.play.scene import Scene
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
    "  pick up    give up on your ball, for a set score",
)
AIM_HELP = "  Aim by direction (ne), by its number (2), or at a square that lies that way (K7)."
OFFER_HELP = "  Take an offer by its name, or with y if it is the only one. n declines."
CHOICE_HELP = "  hint, h    the best choice, and what the others cost"
SCATTER_HELP = "  hint X     where the ball may end if your answer is X"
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
_AFTER_ROUND_DICE = ("map", "moves", "pick up", "concede")
# These give way to any face or club that they could be short for.
_LETTERS = {"u": "undo", "q": "quit", "h": "hint"}


@dataclass(frozen=True)
class Command:
    name: str
    argument: str = ""


class Asker:
    def __init__(self, screen: Screen) -> None:
        self.screen, self.group = screen, screen.group
        # The dice of a whole throw that the rules have yet to read.
        self.unread: dict[Hashable, Face] = {}
        # What is said only once in a sitting.
        self._told: set[Hashable] = set()

    def ask(self, need: Need) -> list[Play] | Command:
        """The plays typed, or `undo`, `save` or `quit`."""
        if isinstance(need, NeedDie) and (key := _throw_of(need, need.die)) in self.unread:
            return [Thrown(die=need.die.name, face=self.unread.pop(key))]
        scene = Scene(self.screen, need, self._told)
        scene.show()
        while True:
            try:
                answer = self._understand(self.screen.ask(self._prompt(scene)), scene)
                if not isinstance(answer, Command) or answer.name in ("undo", "save", "quit"):
                    return answer
                if need.node is None and answer.name in _AFTER_ROUND_DICE:
                    raise SlipError("The dice for the whole round come first.")
                if answer.name not in ("pick up", "concede"):
                    self._look(answer, scene)
                elif play := self._give_up(answer.name, need):
                    return [play]
            except SlipError as slip:
                self.screen.tell([f"  {plain(str(slip))}"])

    def _prompt(self, scene: Scene) -> str:
        need, turn, offers = scene.asked, scene.need.turn, scene.offers
        who = f"  {self.screen.commentary.striker(turn)}"
        if isinstance(need, NeedMove | NeedAim):
            question = "your aim" if isinstance(need, NeedAim) else "your move"
            question += " (Enter for the only one)" * (len(scene.moves) == 1)
            question = listed([question, *(offers.labels if offers else ())], "or")
            return f"{who}, playing {turn.strokes + 1}: {plain(question)}"
        if offers and len(offers.mays) > 1:
            question = listed([*offers.labels, "no"], "or")
        elif offers:
            question = f"{offers.mays[0].label or offer_words(offers.mays[0])}? (y/n)"
        elif isinstance(need, NeedClub):
            question = listed(map(spoken, need.clubs), "or")
        elif isinstance(need, NeedDie) and self.group.real_dice:
            question = listed(map(die_words, dice.dice_asked(need)))
            question += " again" * bool(need.times_thrown)
        else:
            question = "Enter to throw"
        where = f"{who} {plain(place_words(turn))}" if need.node else "  For the whole round"
        if not scene.has_map and scene.standing:
            where += f" ({scene.standing})"
        return f"{where}: {plain(question)}"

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

    def _understand(self, typed: str, scene: Scene) -> list[Play] | Command:
        """A face, club or offer may share a command's name. Then `/undo` is the command."""
        text = answers.tidy(typed)
        if answers.spelt_out(text, self._spellings(scene)) is None:
            if name := _COMMANDS.get(text.removeprefix("/")):
                return Command(name)
            word, _, argument = text.removeprefix("/").partition(" ")
            if word == "save":
                return Command("save", typed.split(maxsplit=1)[-1].strip("\"'"))
            if word in ("hint", "h") and argument and not isinstance(scene.need, NeedDie):
                return Command("hint", argument)
        try:
            return self._plays(text, scene)
        except SlipError as slip:
            if text in _LETTERS and not isinstance(slip, AmbiguousError):
                return Command(_LETTERS[text])
            raise

    def _spellings(self, scene: Scene) -> Mapping[Any, Sequence[str]]:
        if isinstance(need := scene.need, NeedClub):
            return answers.club_spellings(need)
        if isinstance(need, NeedDie) and self.group.real_dice:
            return dice.face_spellings(need.die)
        return scene.offers.spellings if scene.offers else {}

    def _plays(self, text: str, scene: Scene) -> list[Play]:
        if scene.offers:
            return self._offered(text, scene, scene.offers)
        if isinstance(scene.need, NeedClub) and (
            both := answers.read_club_and_aim(text, scene.need)
        ):
            return both
        return [self._play(text, scene)]

    def _offered(self, text: str, scene: Scene, offers: Offers) -> list[Play]:
        """A move or an aim declines the offers, and comes before the short form of one."""
        if (place := answers.spelt_out(text, offers.spellings)) is not None:
            return offers.taking(place)
        if plays := offers.yes_or_no(text):
            return plays
        if offers.then is None:
            return offers.by_name(text)
        try:
            return [*offers.taking(None), self._play(text, scene)]
        except SlipError as slip:
            if answers.is_direction(text) or answers.pick(text, offers.spellings, ()) is None:
                raise SlipError(f"{slip} Or type {listed(offers.labels, 'or')}.") from None
            return offers.by_name(text)

    def _play(self, text: str, scene: Scene) -> Play:
        if isinstance(need := scene.asked, NeedMove):
            return answers.read_move(text, need, scene.moves)
        if isinstance(need, NeedAim):
            return answers.read_aim(text, need)
        if isinstance(need, NeedClub):
            return answers.read_club(text, need)
        if isinstance(need, NeedDie) and self.group.real_dice:
            return self._thrown(text, need)
        if text not in ("", "throw", "roll"):
            raise SlipError(
                "Press Enter to throw, or type `help`. For your own dice, start with --real-dice."
            )
        return automatic_play(self.group, need)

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

    def _look(self, command: Command, scene: Scene) -> None:
        name, rules = command.name, scene.need.turn.rules
        if name == "card":
            self.screen.show_card()
        elif name == "help":
            self.screen.show(self._help(scene))
            scene.show_offers()
        elif name == "dice":
            scene.show_faces(list(rules.dice.values()))
            if len(game := dice.dice_of_a_throw(rules)) > 1 and self.group.real_dice:
                self.screen.tell([plain(f"    A whole throw is {listed(map(die_words, game))}.")])
        elif name == "hint":
            scene.show_hint(self._plays(command.argument, scene) if command.argument else ())
        elif not rules.book.on_board:
            self.screen.tell([f"  `{name}` is for games that are played on a board."])
        elif name == "map":
            scene.show_map(whole=True)
        elif isinstance(scene.asked, NeedMove):
            self.screen.show(move_lines(scene.asked, scene.moves, every=True))
        else:
            self.screen.tell(["  The moves are known once the dice are thrown."])

    def _help(self, scene: Scene) -> list[str]:
        survey = self.group.survey
        lines = [AIM_HELP] * isinstance(scene.asked, NeedAim) + [OFFER_HELP] * bool(scene.offers)
        lines += BOARD_HELP if survey.course.on_board else [CHOICE_HELP] * survey.has_choices
        lines += [SCATTER_HELP] * (survey.is_general and survey.has_choices)
        in_match = self.group.competition.format.contest == "match"
        return [*lines, *[DICE_HELP] * self.group.real_dice, *[MATCH_HELP] * in_match, *HELP]


def _throw_of(need: NeedDie, die: Die) -> Hashable:
    """A per-hole die may be read in a later stroke than the one that it was thrown for."""
    turn = need.turn
    return turn.hole, turn.ball, None if die.per_hole else turn.number, die.name
