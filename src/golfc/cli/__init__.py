"""The `golfc` command. Each subcommand is a module here with a `command`, loaded when called."""

import contextlib
import io
import os
import re
import sys
from importlib import import_module

import click

from golfc.diagnostics import GolfError, refusal
from golfc.host import INTERRUPTED, PIPE_CLOSED

# In the order that a designer meets them.
COMMANDS = (
    "new", "import", "generate", "list", "show", "check", "analyze", "explain", "diff", "tune",
    "card", "report", "preview", "play", "odds", "simulate", "compile", "fmt", "lsp", "completion",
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
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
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
            _abandon_output()
            ctx.exit(PIPE_CLOSED)
        except MemoryError:
            _report(
                refusal("out-of-memory", "There is not enough memory.", "Try a smaller course.")
            )
            ctx.exit(1)


def _in_plain_words(message: str) -> str:
    """click's own messages are written for programmers."""
    if message.startswith("Got unexpected extra argument"):
        return f'{message}\nPut quotes round anything with a space in it: "My Course.golf".'
    message = re.sub(r"is not a valid integer( range)?", "is not a whole number", message)
    return re.sub(r"is not a valid float( range)?", "is not a number, such as 12.5", message)


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="To begin, try `golfc new`. For a command's options, add --help to it.",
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
    for name in ("stdin", "stdout", "stderr"):
        # One that was closed before the program started is None.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115, PTH123
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            survive_any_encoding(stream)
    try:
        golfc(prog_name="golfc")
    except OSError as error:
        # Files are read and written by golfc.host, so this is standard output failing.
        _abandon_output()
        message = f"The output cannot be written: {error.strerror or error}."
        with contextlib.suppress(OSError):
            _report(refusal("cannot-write", message, "Send it somewhere that has room."))
        sys.exit(1)


def _report(error: GolfError) -> None:
    from golfc.terminal.diagnostics import show_diagnostics

    show_diagnostics(error.diagnostics, err=True)


def _abandon_output() -> None:
    """Keeps Python from failing again as it flushes standard output on the way out."""
    with contextlib.suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
