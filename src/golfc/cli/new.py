"""`golfc new`: a commented file to start from."""

import click

from golfc import workbench
from golfc.cli.options import force_option, golf_file, write_or_print
from golfc.describe.text import plain
from golfc.english import listed
from golfc.host.shell import shell_word
from golfc.terminal.text import say

KINDS = ("dice", "board", "game", "pencil", "yardage", "hex")


@click.command("new", short_help="Write a starter: a dice course, a board course or a game.")
@click.argument("names", nargs=-1, metavar="[KIND] [FILE]")
@click.option("-o", "--output", metavar="FILE", help="The file to write, if not given as FILE.")
@click.option("--title", help="The course's title. By default it comes from the file's name.")
@force_option
def command(names: tuple[str, ...], output: str | None, title: str | None, force: bool) -> None:
    """Write a commented file to start from.

    \b
    dice     a nine for the five-dice game (the default)
    board    three holes on a map
    game     a dice game of your own, with a course to try it on
    pencil   two notebook pages for pencil-golf
    yardage  a nine for yardage-golf, where lengths and clubs matter
    hex      two holes for hex-golf

    FILE is my-course.golf unless you name another; - is standard output.
    """
    kind, named = _kind_and_file(names, output)
    file = golf_file(named)
    write_or_print(file, workbench.starter(kind, title, file, shell_word), force=force)
    if file:
        say(f"Wrote {plain(file)}. Open it in any text editor: its comments say what to try.")


def _kind_and_file(names: tuple[str, ...], output: str | None) -> tuple[str, str]:
    # A starter may be asked for by the name of its game, as in `pencil-golf`.
    said = [(name, name.lower().removesuffix("-golf")) for name in names]
    kinds = [kind for _, kind in said if kind in KINDS]
    files = [name for name, kind in said if kind not in KINDS]
    # A bare word is more likely a slip for a kind than the name of a file.
    strays = [name for name in files if name != "-" and "." not in name]
    if strays:
        raise click.UsageError(
            f"{strays[0]!r} is not a starter. Choose {listed(KINDS, 'or')}, "
            f"or name a file, such as {strays[0]}.golf."
        )
    files += [output] if output else []
    if len(kinds) > 1 or len(files) > 1:
        raise click.UsageError("Give one starter and one file, as in: golfc new board park.golf")
    return (kinds or ["dice"])[0], (files or ["my-course.golf"])[0]
