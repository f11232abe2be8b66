import contextlib
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from golfc.cli.options import course_argument, font_option, open_browser, server_options, tee_option
from golfc.describe.text import plain
from golfc.english import counted
from golfc.terminal.text import say

if TYPE_CHECKING:
    from golfc.check.examine import OpenCourse
    from golfc.studio.preview.session import PreviewState

_USUAL_PORT = 8418


@click.command("preview", short_help="Show the report and the card afresh on every save.")
@course_argument
@tee_option
@server_options
@font_option
def command(
    course: str, tee: str | None, port: int | None, opens: bool, fonts: tuple[str, ...]
) -> None:
    """Show the report and the card in a browser, afresh each time you save."""
    from golfc.host.courses import course_path, read_course
    from golfc.studio.preview.routes import ADVICE, routes
    from golfc.studio.preview.session import PreviewSession
    from golfc.studio.server import serving

    # Mistakes in the file belong on the page, but one in its name is refused here.
    source = read_course(course)
    session = PreviewSession(source if course == "-" else Path(course_path(course)), tee, fonts)
    with (
        contextlib.suppress(KeyboardInterrupt),
        serving(routes(session), ADVICE, port, _USUAL_PORT) as address,
    ):
        say(address)
        say(plain(f"Watching {source.name}. Press Ctrl-C to stop."), err=True)
        if opens:
            open_browser(address)
        for opened in session.follow():
            _tell(opened, session.state, tee)
    say("\nStopped.", err=True)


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
