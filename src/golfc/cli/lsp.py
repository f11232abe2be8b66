"""`golfc lsp`: the language server."""

import sys

import click


@click.command("lsp", short_help="Run the language server, for an editor.")
# Some editors pass this whether or not it is asked for.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def command() -> None:
    """Run the language server, on standard input and output.

    An editor starts it for you, and then shows mistakes and each hole's average as you type.
    docs/editors.md has the set-up for VS Code, Neovim and Helix.
    """
    if sys.stdin.isatty():
        raise click.UsageError("This is for an editor to start. To check a file, run golfc check.")
    from golfc.editor.stdio import serve

    sys.exit(serve())
