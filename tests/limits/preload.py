"""What the capped processes start with."""

import os
from importlib import import_module

# Threads do not survive a fork.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

for name in (
    "pytest", "rich.table", "yaml", "jsonschema", "golfc.cli", "golfc.analysis.board",
    "golfc.printing.document", "golfc.printing.report", "golfc.design.generate", "golfc.importing",
    "golfc.odds.forecast",
):  # fmt: skip
    import_module(name)
import_module("golfc.host.courses").open_course("boxed")
