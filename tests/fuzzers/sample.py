"""A sample: one seed's random input, the folder that it lives in, and the time that it is given."""

import json
import random
import signal
from contextlib import contextmanager

from click.testing import CliRunner

from golfc.cli import golfc

# Seconds of processor time after which one step counts as hung.
PATIENCE = 30
# Text that some output could take for markup, or some input for its own punctuation.
ODD_WORDS = [
    "Zoë",
    "池",
    "😀",
    "<b>&amp;",
    "#x $y$ @z",
    'a "b" \\',
    "“a” }",
    "=1+1",
    "[red]",
    "x" * 70,
]


class Hung(BaseException):
    """Not an Exception, so that nothing on the way mistakes it for bad input."""


@contextmanager
def patience(seconds=PATIENCE):
    def give_up(*_):
        raise Hung(f"more than {seconds} s")

    if not hasattr(signal, "setitimer"):
        yield
        return
    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


class Sample:
    def __init__(self, seed, folder):
        self.seed, self.folder, self.rng = seed, folder, random.Random(seed)
        self.path = folder / "sample"
        # Each command or message so far, to show the way to a fault.
        self.steps = []

    def write(self, suffix, content):
        self.path = self.path.with_suffix(suffix)
        data = content.encode(errors="replace") if isinstance(content, str) else content
        self.path.write_bytes(data)

    def some(self, *options):
        """The arguments of about a third of the options."""
        return [word for option in options if self.rng.random() < 0.35 for word in option]

    def run(self, *args, may_refuse=False, typed=None):
        """What the command printed, or None if it refused."""
        self.steps.append(words := list(map(str, args)))
        with patience():
            result = CliRunner().invoke(golfc, words, typed, catch_exceptions=False)
        assert result.exit_code in (0, 1, 2) if may_refuse else not result.exit_code, (
            f"{args[0]}: {result.stderr[:400]}"
        )
        assert not result.exit_code or result.output.strip(), "refused in silence"
        return None if result.exit_code else result.stdout

    def json(self, *args, **how):
        printed = self.run(*args, "--json", **how)
        return printed and json.loads(printed)
