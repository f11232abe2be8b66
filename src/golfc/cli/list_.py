"""`golfc list`: the built-in games and rules, and the examples."""

import shutil
import sys
import textwrap

import click

from golfc import workbench
from golfc.cli.options import json_option
from golfc.terminal.text import say, say_json

_SECTIONS = {"games": "Games", "rules": "House rules", "examples": "Examples"}


@click.command("list", short_help="List the built-in games, house rules and examples.")
@click.argument("only", required=False, type=click.Choice(list(_SECTIONS), case_sensitive=False))
@json_option
def command(only: str | None, as_json: bool) -> None:
    """List the built-in games and house rules, and the example courses."""
    entries = workbench.catalogue()
    sections = {
        section: [entry for entry in entries if f"{entry.kind}s" == section]
        for section in ([only] if only else _SECTIONS)
    }
    if as_json:
        from golfc.workbench.library import Catalogue

        say_json(Catalogue.model_validate(sections))
        return
    width = max(len(entry.name) for found in sections.values() for entry in found)
    for section, found in sections.items():
        say(click.style(_SECTIONS[section], bold=True))
        for entry in sorted(found, key=lambda entry: entry.played_with == "board"):
            say(_wrapped(f"  {entry.name:{width}}  {entry.played_with:5}  ", entry.description))
        say()
    say("`golfc show NAME` prints any of these.")


def _wrapped(start: str, description: str) -> str:
    if not sys.stdout.isatty():
        return start + description
    room = max(shutil.get_terminal_size().columns - len(start) - 1, 20)
    return start + f"\n{' ' * len(start)}".join(textwrap.wrap(description, room))
