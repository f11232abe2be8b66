"""The solver's process: it answers pickled questions from the server that started it."""

import contextlib
import pickle
import sys
import traceback

from golfc.editor.figures import Figures
from golfc.host import parser_cache

# So many files' solves are kept, for hovering. Any other is solved again.
_KEPT = 4


def main() -> None:
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    parser_cache.install()
    solved: dict[str, tuple[int, Figures]] = {}
    reply: tuple[object, str | None] = ("ready", None)
    while True:
        answers.write(pickle.dumps(reply))
        answers.flush()
        job, question = pickle.load(questions)
        try:
            number, figures = solved.pop(job.source.name, (None, None))
            if figures is None or number != job.number:
                figures = None  # Frees the old solve before the new one is made.
                figures = Figures(job)
            solved[job.source.name] = (job.number, figures)
            solved = dict(list(solved.items())[-_KEPT:])
            reply = (question(figures), None)
        except Exception as error:
            traceback.print_exc()
            reply = (None, str(error) or type(error).__name__)


if __name__ == "__main__":
    # Each of these means that the server has gone.
    with contextlib.suppress(EOFError, BrokenPipeError, KeyboardInterrupt, pickle.UnpicklingError):
        main()
