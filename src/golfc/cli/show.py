"""`golfc show`: the text of a built-in game or rule, or of an example."""

import click
from click.shell_completion import CompletionItem

from golfc.cli.golf_output import golf_file
from golfc.cli.options import force_option


def _complete(_context: click.Context, _name: click.Parameter, typed: str) -> list[CompletionItem]:
    from golfc.library.catalogue import entries

    fitting = (entry for entry in entries() if entry.name.startswith(typed))
    return [CompletionItem(entry.name, help=entry.description) for entry in fitting]


@click.command("show", short_help="Print a built-in game, a house rule or an example.")
@click.argument("name", shell_complete=_complete)
@click.option("-o", "--output", metavar="FILE", help="Write it to a file, to make it your own.")
@force_option
def command(name: str, output: str | None, force: bool) -> None:
    """Print the built-in game or house rule, or the example, called NAME.

    What it prints is .golf text. A copy in your own file hides the built-in of the same name.
    """
    from golfc.describe.text import plain
    from golfc.host.disk import write_whole
    from golfc.library.catalogue import named
    from golfc.terminal.text import say

    text = named(name).text
    if (file := golf_file(output)) is None:
        click.echo(text, nl=False)
    else:
        write_whole(file, text, overwrite=force)
        say(f"Wrote {plain(file)}.")
