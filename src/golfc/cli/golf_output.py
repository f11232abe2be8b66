"""The output of the commands that write .golf text."""

import click

from golfc.files import COMPILED_SUFFIXES


def golf_file(output: str | None) -> str | None:
    """The file to write, or None for standard output."""
    # Every other command would read a file of such a name as a compiled course.
    if output and output.lower().endswith(COMPILED_SUFFIXES):
        raise click.UsageError("This writes a .golf file. `golfc compile` turns that into JSON.")
    return None if output == "-" else output
