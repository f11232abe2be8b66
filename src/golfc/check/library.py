"""Tries a library's dice game on holes made up for it."""

from golfc import limits
from golfc.analysis.survey import Survey
from golfc.check.errors import prove
from golfc.diagnostics import Fault
from golfc.model import Course, Hole, Listing
from golfc.rules.budget import Budget
from golfc.rules.layers import declared_hazards

# A course could still mend other faults, by giving lengths or saying when to pick up.
_THE_GAMES_OWN = ("uncovered-throw", "score-under-one", "past-limit")


def try_game(game: Course, budget: Budget) -> list[Fault]:
    """What goes wrong on a hole of each par that the game plays, with all its hazards."""
    pars = next((layer.pars for layer in game.games if layer.pars), ())
    if game.on_board or budget.left < 0:
        return []
    holes = tuple(
        Hole(number=n, par=(par,)) for n, par in enumerate(pars[: limits.HOLES] or (4,), 1)
    )
    hazards = tuple(Listing(name=name) for name in declared_hazards(game))
    survey = Survey(game.model_copy(update={"holes": holes, "hazards": hazards}))
    unknown = {"hole", "tee", *(() if pars else ("par",))}
    if any(layer.names & unknown for layer in survey.rules(1).layers):
        return []
    # A library's games share one budget.
    survey.book.budget = budget
    faults: dict[object, Fault] = {}
    for hole in holes:
        for fault in prove(survey, [hole.number]):
            if fault.code in _THE_GAMES_OWN and fault.at[:1] == ("games",):
                where = f"a par {hole.par[0]}" if pars else "any hole"
                message = fault.message.replace(f"hole {hole.number}", where, 1)
                said = Fault(fault.code, message, fault.at, fault.hint, fault.label)
                faults.setdefault((fault.code, fault.at), said)
    return list(faults.values())
