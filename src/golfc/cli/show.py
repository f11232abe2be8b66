"""`golfc show`: the text of a built-in game or rule, or of an example."""

import click

from golfc import workbench
from golfc.cli.completion import offer_shipped
from golfc.cli.options import force_option, golf_file, write_or_print
from golfc.describe.text import plain
from golfc.terminal.text import say


@click.command("show", short_help="Print a built-in game, a house rule or an example.")
@click.argument("name", shell_complete=offer_shipped)
@click.option("-o", "--output", metavar="FILE", help="Write it to a file, to make it your own.")
@force_option
def command(name: str, output: str | None, force: bool) -> None:
    """Print the built-in game or house rule, or the example, called NAME.

    What it prints is .golf text. A copy in your own file hides the built-in of the same name.
    """
    text, file = workbench.shipped_as(name).text, golf_file(output)
    write_or_print(file, text, force=force)
    if file is not None:
        say(f"Wrote {plain(file)}.")
