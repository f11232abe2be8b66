"""Design, check, analyse, play and print tabletop golf.

The names in `__all__` are the public API. Everything else is internal, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from golfc.analysis.result import Analysis
    from golfc.api import (
        analyze,
        diagnose,
        load,
        loads,
        match_odds,
        resume_round,
        scorecard,
        simulate,
        start_round,
    )
    from golfc.diagnostics import Diagnostic, GolfError
    from golfc.model import Course
    from golfc.odds.data import MatchOdds, Simulation
    from golfc.play.summary import RoundResult
    from golfc.workbench.rounds import Landing, LiveRound, Question

__all__ = [
    "Analysis", "Course", "Diagnostic", "GolfError", "Landing", "LiveRound", "MatchOdds",
    "Question", "RoundResult", "Simulation", "analyze", "diagnose", "load", "loads", "match_odds",
    "resume_round", "scorecard", "simulate", "start_round",
]  # fmt: skip

# Loaded on first use, so that each command imports only what it needs. The rest are in `api`.
_HOMES = {
    "Analysis": "analysis.result",
    "Course": "model",
    "Diagnostic": "diagnostics",
    "GolfError": "diagnostics",
    "Landing": "workbench.rounds",
    "LiveRound": "workbench.rounds",
    "MatchOdds": "odds.data",
    "Question": "workbench.rounds",
    "RoundResult": "play.summary",
    "Simulation": "odds.data",
}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'golfc' has no attribute {name!r}")
    return getattr(import_module(f"golfc.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
