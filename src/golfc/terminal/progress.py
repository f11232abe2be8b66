"""A progress bar on standard error, drawn only on a terminal."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from golfc.terminal.text import wants_colour


@contextmanager
def progress_bar(label: str, total: float) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with each amount done. The bar is wiped at the end."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda amount: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # Results are never sent through the bar's console, which is standard error.
    console = Console(
        stderr=True, force_terminal=True, color_system="auto" if wants_colour(err=True) else None
    )
    with Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda amount: bar.advance(task, amount)
