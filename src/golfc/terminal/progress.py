"""A progress bar on standard error, drawn only on a terminal."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial

from golfc.terminal.text import wants_colour


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with each share done. The first call draws the bar."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield lambda share: None
        return

    @cache
    def started() -> Callable[[float], None]:
        from rich.console import Console
        from rich.progress import Progress

        colour = wants_colour(err=True)
        console = Console(stderr=True, force_terminal=True, color_system="auto" if colour else None)
        # Results are never sent through the bar's console, which is standard error.
        bar = wiped.enter_context(Progress(console=console, transient=True, redirect_stdout=False))
        return partial(bar.advance, bar.add_task(label, total=1))

    with ExitStack() as wiped:
        yield lambda share: started()(share)
