"""Writes an imported course as a .golf file, and proves that the file passes `check`."""

from dataclasses import dataclass

from golfc import shipped
from golfc.check.examine import examine, open_source
from golfc.compiler import compile_source
from golfc.diagnostics import FieldPath, GolfError, Source, has_errors, refusal
from golfc.english import closest, listed, named_holes
from golfc.files import NO_FILES, Files, folder_of
from golfc.importing.account import Account
from golfc.importing.scorecard import Scorecard
from golfc.model import Course, Layer, Listing, name_key
from golfc.rules.layers import playable_pars
from golfc.rules.mentions import all_names, names_used
from golfc.syntax.words import as_name, quoted
from golfc.syntax.writer import Comments, write_course

_ANY_PAR = "two-dice-golf"


@dataclass(frozen=True)
class Destination:
    """The file to be written, if any, and what it needs that no scorecard or map says."""

    file: str | None = None
    title: str | None = None
    game: str = "golf-dice"
    library: str | None = None
    files: Files = NO_FILES

    def source(self, text: str) -> Source:
        """The text as it will stand in the file, after any `use`."""
        if self.library:
            path = self.files.relative(self.library, folder_of(self.file or ""))
            text = f"use {quoted(path)}\n\n{text}"
        return Source(self.file or "imported.golf", text)


def course_file(card: Scorecard, title: str, origin: str, to: Destination) -> tuple[Course, str]:
    games = games_for(to)
    _require_dice(games)
    _require_playable(card, games)
    _require_lengths(card, games)
    hazards = hazards_in(games)
    course = Course(
        format=1,
        title=title,
        games=games,
        tees=card.tees,
        hazards=tuple(Listing(name=name) for name in hazards),
        holes=card.holes,
    )
    header = [f"Imported from {origin}."]
    return course, proved_text(course, header, _advice(course, hazards), card.account, to)


def proved_text(
    course: Course, header: list[str], comments: Comments, account: Account, to: Destination
) -> str:
    doubts = [f"To check: {warning.message}" for warning in account.warnings]
    source = to.source(write_course(course, header=header + doubts, comments=comments))
    open_source(source, to.files)
    return source.text


def hazards_in(games: tuple[Layer, ...]) -> list[str]:
    return list(dict.fromkeys(name for game in reversed(games) for name in game.hazards))


def _advice(course: Course, hazards: list[str]) -> dict[FieldPath, list[str]]:
    if not hazards:
        return {}
    some = "holes 1, 3..5" if len(course.holes) >= 5 else "hole 1"
    return {
        ("hazards",): [
            "A scorecard shows no hazards, so every hole has them all. To place one, take it off",
            f"the line below, and either add a line such as `hazards {hazards[0]} on {some}`",
            f"or write `hazards {hazards[0]}` inside the holes that have it.",
        ]
    }


def games_for(to: Destination) -> tuple[Layer, ...]:
    """The game and those that it extends, found as the written file will find them."""
    if to.library:
        to.files.read(to.library)
    trial = to.source(
        f'course "Trial" {{ game {as_name(to.game)}; hole 1 {{ par 4; yards 400 }} }}'
    )
    compiled = compile_source(trial, to.files)
    errors = [d for d in compiled.diagnostics if d.severity == "error"]
    if elsewhere := [d for d in errors if d.file != trial.name]:
        raise GolfError(elsewhere)
    if compiled.course is None or compiled.course.games[0].name != name_key(to.game):
        if on_use := [d for d in compiled.diagnostics if to.library and d.line == 1]:
            raise refusal("game-not-found", on_use[0].message, on_use[0].hint)
        known = list(shipped.built_ins("games"))
        meant = closest(name_key(to.game), known)
        hint = f"Did you mean {meant}?" if meant else f"The built-in games are {listed(known)}."
        hint += " For a game of your own, name its file with --use."
        raise refusal("game-not-found", f"There is no game called {to.game}.", hint)
    if to.library and compiled.course.on_board:
        # Or a fault in its lines would pass for a hole that cannot be drawn.
        found = examine(to.files.read(to.library), to.files, warnings=False).diagnostics
        if has_errors(found):
            raise GolfError(found)
    return compiled.course.games


def _require_dice(games: tuple[Layer, ...]) -> None:
    if any(game.terrains for game in games):
        message = f"{games[0].name} is played on a board, and a scorecard has no map."
        hint = "Choose a dice game with --game, or import the course's map from OpenStreetMap."
        raise refusal("game-needs-a-board", message, hint)


def _require_lengths(card: Scorecard, games: tuple[Layer, ...]) -> None:
    read = names_used(block for game in games for block in game.blocks) | all_names(
        part for game in games for part in (game.pick_up, *(c.start for c in game.counters))
    )
    lacking = [hole.number for hole in card.holes if not (hole.yards or hole.metres)]
    if lacking and read & {"yards", "metres"}:
        which = "any hole" if len(lacking) == len(card.holes) else named_holes(lacking)
        message = f"{games[0].name} plays by length, and the card gives none for {which}."
        hint = (
            "Add the lengths, in a row or column labelled Yards or Metres, or choose a game that"
            " needs only pars with --game, such as golf-dice."
        )
        raise refusal("no-lengths", message, hint)


def _require_playable(card: Scorecard, games: tuple[Layer, ...]) -> None:
    playable = playable_pars(games)
    others = sorted({par for hole in card.holes for par in hole.par} - set(playable))
    if playable and others:
        found = [
            f"par {par} on {named_holes(h.number for h in card.holes if par in h.par)}"
            for par in others
        ]
        message = (
            f"The card has {listed(found)}, and {games[0].name} plays only par {listed(playable)}."
        )
        hint = f"Choose another game with --game: {_ANY_PAR} plays any par."
        raise refusal("par-not-playable", message, hint)
