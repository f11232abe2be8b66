import contextlib
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from golfc.cli.options import course_argument, font_option, tee_option
from golfc.describe.text import plain
from golfc.english import counted
from golfc.terminal.text import say

if TYPE_CHECKING:
    from golfc.check.examine import OpenCourse
    from golfc.preview.session import PreviewState


@click.command("preview", short_help="Show the report and the card afresh on every save.")
@course_argument
@tee_option
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The port; a free one by default."
)
@click.option("--open/--no-open", "opens", default=True, help="Open a browser, or do not.")
@font_option
def command(
    course: str, tee: str | None, port: int | None, opens: bool, fonts: tuple[str, ...]
) -> None:
    """Show the report and the card in a browser, afresh each time you save."""
    from golfc.host.courses import course_path, read_course
    from golfc.preview.routes import respond
    from golfc.preview.server import serving
    from golfc.preview.session import PreviewSession

    # Mistakes in the file belong on the page, but one in its name is refused here.
    source = read_course(course)
    session = PreviewSession(source if course == "-" else Path(course_path(course)), tee, fonts)
    with (
        contextlib.suppress(KeyboardInterrupt),
        serving(lambda path: respond(session.state, path), port) as address,
    ):
        say(address)
        say(plain(f"Watching {source.name}. Press Ctrl-C to stop."), err=True)
        if opens:
            _open_browser(address)
        for opened in session.follow():
            _tell(opened, session.state, tee)
    say("\nStopped.", err=True)


def _open_browser(address: str) -> None:
    import threading
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def _tell(opened: "OpenCourse | None", state: "PreviewState", tee: str | None) -> None:
    from golfc.terminal.diagnostics import show_diagnostics

    if opened:
        tee = opened.survey.tee_named(tee)
        news = f"{opened.course.title}: par {opened.survey.total_par(tee)}"
        news += f", average {opened.survey.mean(tee):.2f}"
        if opened.diagnostics:
            news += f", {counted(len(opened.diagnostics), 'warning')}"
    else:
        news = "Waiting for this to be mended:"
    say(plain(f"{time.strftime('%H:%M:%S')} {news}"), err=True)
    show_diagnostics(state.problems or state.card_problems, err=True)
