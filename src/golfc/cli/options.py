"""Arguments and options that several commands share."""

import re
from collections.abc import Callable, Iterable

import click

from golfc import limits
from golfc.cli.completion import offer_courses, offer_tees
from golfc.files import COMPILED_SUFFIXES
from golfc.host.disk import note_input, require_absent, require_no_input, write_whole

course_argument = click.argument("course", shell_complete=offer_courses)
tee_option = click.option(
    "--tee", metavar="NAME", shell_complete=offer_tees, help="The tee set; the first by default."
)
golfer_option = click.option(
    "--golfer", metavar="NAME", help="Which of the course's golfers. The first by default."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
force_option = click.option("--force", is_flag=True, help="Write over the file if it exists.")
font_option = click.option(
    "--font",
    "fonts",
    metavar="FONT",
    multiple=True,
    help="A font to print in: a file, a folder, or an installed font's name. May repeat.",
)


def names_in(given: Iterable[str]) -> list[str]:
    """From an option that may repeat, and may hold several with commas or spaces between."""
    return ",".join(given).replace(",", " ").split()


class Rounds(click.ParamType[int]):
    """A count as people write big ones: 50000, 50,000 or 5e4."""

    name = "rounds"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        text = re.sub(r"[,_ ](?=[0-9]{3}(?![0-9]))", "", str(value).strip())
        if not re.fullmatch(r"[+-]?[0-9]+(\.[0-9]+(?=[eE]))?([eE]\+?[0-9]+)?", text):
            self.fail(f"{value!r} is not a number of rounds. Give one such as 10000.", param, ctx)
        if (rounds := float(text)) > limits.ROUNDS:
            self.fail(f"The limit is {limits.ROUNDS:,} rounds.", param, ctx)
        if rounds < 1 or not rounds.is_integer():
            self.fail("It must be a whole number, 1 or more.", param, ctx)
        return int(rounds)


def golf_file(
    output: str | None, *, must_be_new: bool = False, library: str | None = None
) -> str | None:
    """The .golf file to write, or None for standard output."""
    # Every other command would read a file of such a name as a compiled course.
    if output and output.lower().endswith(COMPILED_SUFFIXES):
        raise click.UsageError("This writes a .golf file. `golfc compile` turns that into JSON.")
    if output and output != "-":
        if library:
            note_input(library)
        require_no_input(output)
        if must_be_new:
            require_absent(output)
    return None if output == "-" else output


def write_or_print(
    file: str | None, content: str | bytes, *, force: bool = True, was: bytes | None = None
) -> None:
    """What is printed is a file too, so it is UTF-8 whatever the console's encoding."""
    if file is None or file == "-":
        click.echo(content.encode() if isinstance(content, str) else content, nl=False)
    else:
        write_whole(file, content, overwrite=force, was=was)


def server_options(command: Callable[..., None]) -> Callable[..., None]:
    about = "The port. Without it, the usual one, or any that is free."
    port = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help=about)
    about = "Open a browser, or do not."
    return port(click.option("--open/--no-open", "opens", default=True, help=about)(command))


def open_browser(address: str) -> None:
    import threading
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
