"""What the capped processes start with: all of golfc but its servers, and its heavy libraries."""

import gc
import os
import pkgutil
from importlib import import_module

from click.testing import CliRunner

import golfc

# Threads do not survive a fork.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

for name in ("pytest", "rich.table", "yaml", "jsonschema", "numpy.random"):
    import_module(name)
for module in pkgutil.walk_packages(golfc.__path__, "golfc."):
    if not module.name.startswith(("golfc.editor", "golfc.studio")):
        import_module(module.name)
# This reads the grammar and the built-in games.
CliRunner().invoke(import_module("golfc.cli").golfc, ["check", "boxed"])
gc.freeze()
