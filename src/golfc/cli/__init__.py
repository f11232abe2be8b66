"""The `golfc` command. Each subcommand is a module here with a `command`, loaded when called."""

import contextlib
import io
import os
import re
import sys
from importlib import import_module
from itertools import pairwise

import click

from golfc.diagnostics import GolfError, refusal
from golfc.host import INTERRUPTED, PIPE_CLOSED, disk, shell, streams

# In the order that a designer meets them.
COMMANDS = (
    "studio", "new", "import", "generate", "list", "show", "check", "analyze", "explain", "diff",
    "tune", "card", "report", "preview", "play", "odds", "simulate", "compile", "fmt", "lsp",
    "completion",
)  # fmt: skip
# `import` is a keyword, and a module called `list` would hide the built-in in this package.
_MODULES = {"analyse": "analyze", "import": "import_", "list": "list_"}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS and cmd_name != "analyse":
            return None
        module = import_module(f"golfc.cli.{_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = module.command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] == "help" and not ctx.resilient_parsing:
            if not args[1:]:
                click.echo(ctx.get_help())
                ctx.exit()
            args = [args[1], "--help"]
        if not ctx.resilient_parsing and not self.get_command(ctx, args[0]):
            from golfc.english import closest

            if meant := closest(args[0], COMMANDS):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {meant!r}?")
        name, command, words = super().resolve_command(ctx, args)
        return name, command, _expanded(words, command) if command else words

    def invoke(self, ctx: click.Context) -> None:
        disk.forget_inputs()
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except GolfError as error:
            _report(error)
            ctx.exit(1)
        except click.UsageError as error:
            message = error.format_message()
            if (plainer := _in_plain_words(message)) != message:
                raise click.UsageError(plainer, error.ctx) from None
            raise
        except KeyboardInterrupt:
            click.echo("\nStopped.", err=True)
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            streams.abandon(sys.stdout, sys.stderr)
            ctx.exit(PIPE_CLOSED)
        except MemoryError:
            _report(
                refusal("out-of-memory", "There is not enough memory.", "Try a smaller course.")
            )
            ctx.exit(1)


def _expanded(words: list[str], command: click.Command) -> list[str]:
    """An option's value is never a pattern: it may be a title, or a file yet to be made."""
    options = (param for param in command.params if isinstance(param, click.Option))
    take_values = {flag for option in options if not option.is_flag for flag in option.opts}
    return [
        name
        for before, word in pairwise(["", *words])
        for name in shell.expanded(word, is_pattern=before not in take_values)
    ]


def _in_plain_words(message: str) -> str:
    """click's own messages are written for programmers."""
    if message.startswith("Got unexpected extra argument"):
        return (
            f'{message}\nPut quotes round anything with a space in it: "My Course.golf".\n'
            "In a list, leave no space after the comma: Ann,Ben."
        )
    message = re.sub(r"is not a valid integer( range)?", "is not a whole number", message)
    return re.sub(r"is not a valid float( range)?", "is not a number, such as 12.5", message)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="To begin, try `golfc studio`. For a command's options, add --help to it.",
)
@click.version_option(package_name="golfc", prog_name="golfc")
def golfc() -> None:
    """Design, check, analyse, play and print tabletop golf.

    COURSE is a .golf file, a compiled .json or .yaml file, - for standard input, or the name of
    a bundled example (see `golfc list`).
    """


def main() -> None:
    from golfc.host import parser_cache
    from golfc.terminal.text import survive_any_encoding

    parser_cache.install()
    # Nothing here gains from numpy's threads, and starting them slows every board command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    streams.prepare()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            survive_any_encoding(stream)
    try:
        golfc(prog_name="golfc", windows_expand_args=False)
    except OSError as error:
        # Files are read and written by golfc.host, so this is standard output failing.
        if streams.is_closed_pipe(error):
            streams.abandon(sys.stdout, sys.stderr)
            sys.exit(PIPE_CLOSED)
        streams.abandon(sys.stdout)
        message = f"The output cannot be written: {error.strerror or error}."
        with contextlib.suppress(OSError):
            _report(refusal("cannot-write", message, "Send it somewhere that has room."))
        sys.exit(1)


def _report(error: GolfError) -> None:
    from golfc.terminal.diagnostics import show_diagnostics

    show_diagnostics(error.diagnostics, err=True)
