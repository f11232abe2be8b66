"""The workbench: an opened course, and every question that can be asked of it.

A call takes text and plain values, and gives plain data. Nothing here touches a disk or a
terminal: libraries are read through `Files`, and a `progress` callback is told each share of the
work as it is done.

`open_source` gives an `OpenCourse`. A question about how it plays takes its `survey`, which keeps
what has been solved. Where one function further down is the whole answer, it is named here.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from golfc.check.examine import open_source
    from golfc.compiler.compiled_file import write_compiled
    from golfc.describe.remarks import on_hazards, on_tees
    from golfc.design.comparison import compare
    from golfc.design.generate import generate
    from golfc.design.tuning import tune
    from golfc.design.variants import tried
    from golfc.importing import import_course
    from golfc.play.record import read_round
    from golfc.printing.report import report_body, report_page
    from golfc.workbench.analysis import analyze
    from golfc.workbench.cards import card, sheets_to_join
    from golfc.workbench.editing import edited, rule_offers, rule_worth
    from golfc.workbench.entries import Entries
    from golfc.workbench.explaining import explain
    from golfc.workbench.library import catalogue, shipped_as, starter, starters
    from golfc.workbench.odds import forecast, simulate
    from golfc.workbench.outlines import map_starts, outline
    from golfc.workbench.rounds import start_round
    from golfc.workbench.sources import diagnose, formatted, tee_sets

_SEEDS = 1_000_000
# Loaded on first use, so that each command imports only what it needs.
_HOMES = {
    "check.examine": ("open_source",),
    "compiler.compiled_file": ("write_compiled",),
    "describe.remarks": ("on_hazards", "on_tees"),
    "design.comparison": ("compare",),
    "design.generate": ("generate",),
    "design.tuning": ("tune",),
    "design.variants": ("tried",),
    "importing": ("import_course",),
    "play.record": ("read_round",),
    "printing.report": ("report_body", "report_page"),
    "workbench.cards": ("card", "sheets_to_join"),
    "workbench.analysis": ("analyze",),
    "workbench.editing": ("edited", "rule_offers", "rule_worth"),
    "workbench.outlines": ("map_starts", "outline"),
    "workbench.entries": ("Entries",),
    "workbench.explaining": ("explain",),
    "workbench.library": ("catalogue", "shipped_as", "starter", "starters"),
    "workbench.odds": ("forecast", "simulate"),
    "workbench.sources": ("diagnose", "formatted", "tee_sets"),
    "workbench.rounds": ("start_round",),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"golfc.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def seed_or_new(seed: int | None) -> int:
    """A new one is short enough to type again."""
    from secrets import randbelow

    return randbelow(_SEEDS) if seed is None else seed
