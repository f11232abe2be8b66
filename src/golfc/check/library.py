"""Tries a library's games on holes made up for them."""

from dataclasses import replace

from golfc import limits
from golfc.analysis.survey import Survey
from golfc.budget import Budget, dice_budget
from golfc.check.errors import prove
from golfc.compiler.result import Compiled
from golfc.diagnostics import Diagnostic, Fault, FieldPath
from golfc.model import Board, Course, Hole, Listing, Marker
from golfc.rules.layers import declared_hazards, playable_pars

# A course could still mend other faults, by giving lengths or saying when to pick up.
_THE_GAMES_OWN = ("uncovered-throw", "score-under-one", "past-limit", "forbidden-by-die")
# The tee is the one lie that every board has. No terrain can take these unseen markers.
_TEE_AND_CUP = Board(
    rows=("\1\2",),
    tees=(Marker(name="tee", character="\1"),),
    greens=(Marker(name="green", character="\2"),),
)


def try_games(compiled: Compiled) -> list[Diagnostic]:
    # A game that another extends may leave throws for that one to cover.
    bases = {(b.name, b.built_in) for game, _ in compiled.library_games for b in game.games[1:]}
    budget = dice_budget()
    found = [
        diagnostic
        for game, source_map in compiled.library_games
        if (game.games[0].name, False) not in bases
        for diagnostic in source_map.diagnose(_try_game(game, budget))
    ]
    return list({(d.code, d.file, d.line, d.column): d for d in found}.values())


def _try_game(game: Course, budget: Budget) -> list[Fault]:
    """What goes wrong on a hole of each par that the game plays, with its hazards and without."""
    hazards = tuple(Listing(name=name) for name in declared_hazards(game))
    faults = _faults_of(game.model_copy(update={"hazards": hazards}), budget)
    without = _faults_of(game, budget) if faults and hazards else faults
    return [fault for key, fault in faults.items() if key in without]


def _faults_of(game: Course, budget: Budget) -> dict[tuple[str, FieldPath], Fault]:
    if budget.left < 0:
        return {}
    pars = playable_pars(game.games)
    survey = Survey(_with_holes(game, pars[: limits.HOLES] or (4,)))
    unknown = {"hole", "tee", *(() if pars else ("par",))}
    if any(layer.names & unknown for layer in survey.rules(1).layers):
        return {}
    # A library's games share one budget.
    survey.book.budget = budget
    faults: dict[tuple[str, FieldPath], Fault] = {}
    for hole in survey.course.holes:
        for fault in prove(survey, [hole.number]):
            if fault.code in _THE_GAMES_OWN and fault.at[:1] == ("games",):
                where = f"a par {hole.par[0]}" if pars else "any hole"
                message = fault.message.replace(f"hole {hole.number}", where, 1)
                faults.setdefault(
                    (fault.code, fault.at), replace(fault, message=message, others=())
                )
    return faults


def _with_holes(game: Course, pars: tuple[int, ...]) -> Course:
    holes = tuple(Hole(number=n, par=(par,)) for n, par in enumerate(pars, 1))
    if not game.on_board:
        return game.model_copy(update={"holes": holes})
    marked = tuple(hole.model_copy(update={"tee": ("tee",), "green": "green"}) for hole in holes)
    return game.model_copy(update={"holes": marked, "boards": (_TEE_AND_CUP,)})
