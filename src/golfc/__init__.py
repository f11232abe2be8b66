"""Design, check, analyse, play and print tabletop golf.

The names in `__all__` are the public API. Everything else is internal, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from golfc.analysis.result import Analysis
    from golfc.api import analyze, load
    from golfc.diagnostics import Diagnostic, GolfError
    from golfc.model import Course

__all__ = ["Analysis", "Course", "Diagnostic", "GolfError", "analyze", "load"]

# Loaded on first use, so that each command imports only what it needs.
_HOMES = {
    "Analysis": "analysis.result",
    "Course": "model",
    "Diagnostic": "diagnostics",
    "GolfError": "diagnostics",
    "analyze": "api",
    "load": "api",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'golfc' has no attribute {name!r}")
    return getattr(import_module(f"golfc.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
