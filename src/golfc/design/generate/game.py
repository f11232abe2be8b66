"""The board game that a course is made for, and trial boards put to its solver."""

from collections.abc import Sequence
from math import isfinite

import numpy as np

from golfc import shipped
from golfc.analysis.survey import AnyBoardHole, Survey
from golfc.check.counterexamples import describe, merged
from golfc.compiler import compile_source
from golfc.design.generate.masks import Integers, mask_of
from golfc.design.generate.palette import palette_of
from golfc.design.generate.request import Request
from golfc.diagnostics import GolfError, refusal
from golfc.english import closest
from golfc.files import Files
from golfc.model import Board, Course, Hole, Layer, Listing, Marker, name_key
from golfc.rules.geometry import Square
from golfc.rules.layers import playable_pars
from golfc.syntax.words import as_name

DEFAULT_GAME = "living-room-golf"
NEVER = 100_000
_YARDS_A_STROKE = 95


class TrialGame:
    def __init__(self, request: Request) -> None:
        offered = _game_in(request.library, request.files)
        self.name = request.game or offered
        trial = request.source(f'course "Trial" {{ game {as_name(self.name)} }}')
        self._compiled = compile_source(trial, request.files)
        self.layers = self._layers()
        self.palette = palette_of(self.layers)
        rules = Survey(self.course("Trial", [], [Hole(number=1, par=(4,), yards=(1,))])).rules(1)
        self.directions = rules.directions
        self.suits_pages = rules.book.features.is_general
        self.minds_balls = rules.minds_balls
        self.pars = playable_pars(self.layers)
        self._reads_length = any(w.names & {"yards", "metres"} for w in rules.layers)
        # A trial is only part of a round, so it has nothing of the round's to spend.
        self._trial_layers = _with_nothing_to_spend(self.layers)
        # The hundredths that a hole's share of the round's spending saves: by hole, or usually.
        self.savings: dict[int, int] = {}
        self.usual_saving = 0

    @property
    def spends(self) -> bool:
        """Whether the holes share something to spend, such as mulligans."""
        return self._trial_layers != self.layers

    def in_round(self, strokes: float, number: int = 0) -> int:
        """The hundredths that a trial's strokes should come to in the whole round."""
        saved = self.savings.get(number, self.usual_saving)
        return hundredths(strokes) - saved if isfinite(strokes) else NEVER

    def course(self, title: str, boards: Sequence[Board], holes: Sequence[Hole]) -> Course:
        hazards = dict.fromkeys(name for layer in reversed(self.layers) for name in layer.hazards)
        return Course(
            format=1,
            title=title,
            games=self.layers,
            hazards=tuple(Listing(name=name) for name in hazards),
            boards=tuple(boards),
            holes=tuple(holes),
        )

    def hole(self, number: int, par: int, name: str | None = None) -> Hole:
        yards = (par * _YARDS_A_STROKE,) * self._reads_length
        tee, green = f"tee-{number}", f"green-{number}"
        return Hole(number=number, name=name, par=(par,), yards=yards, tee=(tee,), green=green)

    def board(
        self, squares: Integers, holes: Sequence[Hole], tees: list[list[Square]], cups: list[Square]
    ) -> Board:
        """The map in the game's own characters. Only a trial has several squares to a tee."""
        rows = np.array(self.palette.characters)[squares]
        starts, greens = [], []
        markers = self.palette.markers(len(holes))
        for hole, (tee, flag), places, cup in zip(holes, markers, tees, cups, strict=True):
            rows[mask_of(squares.shape, places)], rows[cup] = tee, flag
            starts.append(Marker(name=hole.tee[0], character=tee))
            greens.append(Marker(name=str(hole.green), character=flag))
        drawn = tuple(map("".join, rows.tolist()))
        return Board(rows=drawn, tees=tuple(starts), greens=tuple(greens))

    def solve(
        self, board: Board, holes: Sequence[Hole], *, spending: bool = False
    ) -> list[AnyBoardHole]:
        """Raises the game's own errors, if a ball can meet any on this board."""
        games = self.layers if spending else self._trial_layers
        survey = Survey(self.course("Trial", [board], holes).model_copy(update={"games": games}))
        solved = [survey.board_hole(survey.rules(hole.number)) for hole in holes]
        if faults := [describe(h.rules, found) for h in solved for found in h.counterexamples]:
            raise GolfError(self._compiled.source_map.diagnose(merged(faults)))
        return solved

    def _layers(self) -> tuple[Layer, ...]:
        compiled = self._compiled
        errors = [d for d in compiled.diagnostics if d.severity == "error"]
        if elsewhere := [d for d in errors if d.file != compiled.source.name]:
            raise GolfError(elsewhere)
        if compiled.course is None or compiled.course.games[0].name != name_key(self.name):
            meant = closest(name_key(self.name), shipped.built_ins("games"))
            hint = f"Did you mean {meant}?" if meant else "`golfc list` shows the built-in games."
            hint += " For a game of your own, name its file with --use."
            raise refusal("game-not-found", f"There is no game called {self.name}.", hint)
        if not compiled.course.on_board:
            message = f"{self.name} is a dice game: it has no terrain to draw a board with."
            hint = f"Choose a board game, such as {DEFAULT_GAME}, or start with `golfc new`."
            raise refusal("game-has-no-board", message, hint)
        return compiled.course.games


def hundredths(strokes: float) -> int:
    """Choices rest on these, since the solver's last digits may differ between machines."""
    # Means are often simple fractions, so the steps are put where none of those falls.
    return int(strokes * 100 + 0.4871393) if isfinite(strokes) else NEVER


def _with_nothing_to_spend(layers: tuple[Layer, ...]) -> tuple[Layer, ...]:
    lines = [line for layer in layers for block in layer.blocks for line in block.lines]
    spent = {name for line in lines for a in line.actions if a.do == "spend" for name in a.counters}

    def emptied(layer: Layer) -> Layer:
        counters = tuple(
            each.model_copy(update={"start": 0}) if each.per_round and each.name in spent else each
            for each in layer.counters
        )
        return layer.model_copy(update={"counters": counters})

    return tuple(map(emptied, layers))


def _game_in(library: str | None, files: Files) -> str:
    """The last board game that a library defines."""
    if library is None:
        return DEFAULT_GAME
    compiled = compile_source(files.read(library), files)
    if errors := [d for d in compiled.diagnostics if d.severity == "error"]:
        raise GolfError(errors)
    if compiled.course is not None:
        message = f"{library} has a course in it, and only a library can be used."
        hint = "Copy its `game` to a file of its own, and name that file with --use."
        raise refusal("game-not-found", message, hint)
    games = [course for course, _ in compiled.library_games]
    return next((game.games[0].name for game in reversed(games) if game.on_board), DEFAULT_GAME)
