"""`golfc fmt`."""

import os
import re
import sys
from pathlib import Path

import click

from golfc import workbench
from golfc.describe.text import plain
from golfc.diagnostics import GolfError, Source
from golfc.files import as_saved
from golfc.host.disk import read_saved, write_whole
from golfc.terminal.diagnostics import show_diagnostics
from golfc.terminal.text import say


@click.command("fmt")
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a file would change.")
@click.option("--diff", is_flag=True, help="Like --check, and print the changes.")
def command(files: tuple[str, ...], check: bool, diff: bool) -> None:
    """Lay out .golf files in the standard style.

    Each FILE is rewritten in place, unless it has a syntax error. A folder stands for the .golf
    files anywhere in it, and - formats standard input to standard output.
    """
    failed = False
    for path in _paths(files):
        try:
            changed = _format(path, check=check, diff=diff)
            failed |= changed and (check or diff)
        except GolfError as error:
            show_diagnostics(error.diagnostics, err=True)
            failed = True
    if failed:
        raise click.exceptions.Exit(1)


def _paths(arguments: tuple[str, ...]) -> list[str]:
    paths: list[str] = []
    for argument in arguments:
        is_folder = argument != "-" and os.path.isdir(argument)  # noqa: PTH112 (it never raises)
        inside = sorted(Path(argument).rglob("*.golf")) if is_folder else []
        paths += [str(path) for path in inside] or [argument]
    return list(dict.fromkeys(paths))


def _format(path: str, *, check: bool, diff: bool) -> bool:
    """Whether the file was not already in the standard style."""
    source, saved = read_saved(path)
    text = workbench.formatted(source)
    changed = text != source.text
    if diff:
        _show_changes(source, text)
    elif check and changed:
        say(f"{plain(source.name)} is not formatted.")
    elif path == "-" and not check:
        click.echo(text.encode(), nl=False)
    elif changed:
        write_whole(path, as_saved(text, saved), was=saved)
        say(f"Formatted {plain(source.name)}.")
    return changed


def _show_changes(source: Source, text: str) -> None:
    from difflib import unified_diff

    before, after = (re.findall(r"[^\n]*\n|[^\n]+", whole) for whole in (source.text, text))
    for line in unified_diff(before, after, source.name, source.name):
        if sys.stdout.isatty():
            colour = {"+": "green", "-": "red", "@": "cyan"}.get(line[0])
            say(click.style(plain(line.removesuffix("\n")), fg=colour))
        else:
            # Byte for byte, so that `patch` can apply it.
            ending = "" if line.endswith("\n") else "\n\\ No newline at end of file\n"
            click.echo(f"{line}{ending}".encode(errors="surrogateescape"), nl=False)
