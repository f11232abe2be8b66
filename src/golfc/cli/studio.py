"""`golfc studio`: design, paint, play and print in a browser."""

import contextlib
import time
from pathlib import Path

import click

from golfc import shipped
from golfc.cli.options import open_browser, server_options
from golfc.describe.text import plain
from golfc.diagnostics import refusal
from golfc.terminal.text import say

_USUAL_PORT = 8419


@click.command("studio", short_help="Design, paint, play and print in a browser.")
@click.argument("path", required=False)
@server_options
@click.option("--build", metavar="FOLDER", help="Write a site that needs nothing installed.")
def command(path: str | None, port: int | None, opens: bool, build: str | None) -> None:
    """Design, paint, play and print in a browser.

    PATH is the folder that your courses are kept in, or one .golf file to open, or an example's
    name. Without it, the folder is the one that you are in.

    With --build, the studio is not started but written to FOLDER, and to FOLDER.zip, for any web
    host to serve. A course given as PATH is its front page. Building takes Node.js.
    """
    if build is None:
        _serve(path or ".", port, opens)
    elif port is not None:
        raise click.UsageError("--build starts no server, so leave out --port.")
    else:
        _build(path, Path(build))


def _build(course: str | None, folder: Path) -> None:
    from golfc.compiler import is_compiled_file
    from golfc.host.courses import open_course
    from golfc.studio.site.build import build, front_page

    opened = open_course(course) if course else None
    if opened and (course == "-" or is_compiled_file(opened.compiled.source)):
        message = f"{opened.compiled.source.name} is not a .golf file."
        raise refusal("not-source", message, "Give the course's .golf file.")
    front = front_page(opened) if opened else None
    archive = build(folder, front, lambda step: say(step, err=True))
    say(plain(f"Wrote {folder} and {archive.name}. Put either on a web host."))


def _serve(path: str, port: int | None, opens: bool) -> None:
    from golfc.studio.folder import Folder
    from golfc.studio.routes import Studio
    from golfc.studio.server import serving

    root, front = _folder_and_front(path)
    studio = Studio(Folder(root), front)
    advice = "Open the address that `golfc studio` printed."
    with (
        contextlib.suppress(KeyboardInterrupt),
        contextlib.closing(studio),
        serving(studio.routes(), advice, port, _USUAL_PORT) as address,
    ):
        say(address := f"{address}?token={studio.token}")
        say(plain(f"Courses are kept in {studio.folder.root}. Press Ctrl-C to stop."), err=True)
        if opens:
            open_browser(address)
        while True:
            time.sleep(60)
    say("\nStopped.", err=True)


def _folder_and_front(path: str) -> tuple[Path, dict[str, str]]:
    from golfc.host.courses import read_course

    if Path(path).is_dir():
        return Path(path), {}
    if not Path(path).exists() and path.lower() in shipped.examples():
        return Path(), {"example": path.lower()}
    if path != "-":
        read_course(path)
    file = Path(path).resolve()
    if file.suffix.lower() != ".golf":
        hint = "Give a folder or a .golf file. A scorecard can be dropped on the studio's page."
        raise refusal("not-source", f"{path} is not a .golf file.", hint, path)
    return file.parent, {"file": file.name}
