"""Starts the program, so that Ctrl-C ends it cleanly from the first import on."""

import gc
import os
import signal
import sys

from golfc.host import INTERRUPTED


def main() -> None:
    presses = []

    def interrupt(*_: object) -> None:
        presses.append(True)
        raise KeyboardInterrupt

    def swallowed(unraisable: "sys.UnraisableHookArgs") -> None:
        # Python drops an interruption that comes in a finaliser, and would carry on.
        if unraisable.exc_type is KeyboardInterrupt:
            _say_stopped()
            os._exit(INTERRUPTED)
        sys.__unraisablehook__(unraisable)

    # A job started in the background is told to ignore Ctrl-C, and should go on doing so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = swallowed
    # Loading and solving make many objects and little garbage, so it is looked for less often.
    gc.set_threshold(30_000, 2, 2)
    try:
        from golfc import cli

        cli.main()
    except (KeyboardInterrupt, Exception):
        # A library that is interrupted as it loads may raise an error of its own instead.
        if not presses:
            raise
        _say_stopped()
        sys.exit(INTERRUPTED)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        # Or Python would search all that is left for garbage, on its way out.
        gc.freeze()


def _say_stopped() -> None:
    print("\nStopped.", file=sys.stderr, flush=True)


if __name__ == "__main__":
    main()
