"""The worker process, where a solve cannot hold up typing and can be killed when out of date."""

import asyncio
import contextlib
import gc
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar, cast

from golfc.host import parser_cache
from golfc.workbench.solves import Solver, SolverError, Solves

T = TypeVar("T")

# An unwanted solve has this many seconds to finish, since a new process takes about as long.
_GRACE = 0.5
_GONE = (EOFError, OSError, pickle.UnpicklingError)


class Worker(Solver):
    """The process makes one `keeper`, and gives it to every task."""

    def __init__(self, keeper: type[Solves] = Solves, grace: float = _GRACE) -> None:
        self._keeper, self._grace = keeper, grace
        self._interruptions = 0
        # One thread, so questions take their turn.
        self._line = ThreadPoolExecutor(max_workers=1)
        self._process: subprocess.Popen[bytes] | None = None
        self._is_starting = self._is_closed = self._is_unwanted = False

    async def run(self, task: Callable[[Any], T]) -> T:
        """Cancelling this stops the work, if it is not done within the grace."""
        message = pickle.dumps((self._keeper, task))
        exchange = self._line.submit(self._answer, message, self._interruptions)
        try:
            return cast(T, await asyncio.wrap_future(exchange))
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(self._grace, self._abandon, exchange)
            raise

    def interrupt(self) -> None:
        """Stops the task in hand at once, and those that wait behind it."""
        self._interruptions += 1
        self._kill()

    def _kill(self) -> None:
        if process := self._process:
            self._is_unwanted = True
            process.kill()

    def close(self) -> None:
        self._is_closed = True
        self._line.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            process.kill()
        self._line.shutdown()
        self._discard()

    def _abandon(self, exchange: Future[Any]) -> None:
        if not exchange.running():
            return
        if self._is_starting or not self._process:
            asyncio.get_running_loop().call_later(_GRACE, self._abandon, exchange)
        else:
            self._kill()

    def _answer(self, message: bytes, interruptions: int) -> object:
        self._is_unwanted = False
        # The process may have died since the last question, through no fault of this one.
        for _ in range(2):
            if interruptions != self._interruptions:
                break
            try:
                answer, failure = self._exchange(message)
            except _GONE:
                self._discard()
                if self._is_unwanted or self._is_closed:
                    break
            else:
                if failure:
                    raise SolverError(failure)
                return answer
        raise SolverError("The solver stopped, perhaps for want of memory.")

    def _exchange(self, message: bytes) -> Any:
        process = self._process or self._start()
        assert process.stdin and process.stdout
        process.stdin.write(message)
        process.stdin.flush()
        return pickle.load(process.stdout)

    def _start(self) -> subprocess.Popen[bytes]:
        # -P keeps Python from importing whatever is in the folder that the editor has open.
        command = [sys.executable, "-P", "-m", "golfc.host.worker"]
        self._is_starting = True
        try:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            assert self._process.stdout
            pickle.load(self._process.stdout)
        finally:
            self._is_starting = False
        return self._process

    def _discard(self) -> None:
        process, self._process = self._process, None
        if process:
            # Leaving the block closes its pipes and waits for it.
            with contextlib.suppress(OSError), process:
                process.kill()


def _serve() -> None:
    """The other process: it answers pickled questions from the one that started it."""
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    parser_cache.install()
    # As for a command: looking for cycles so often would hold up one solve in a few.
    gc.set_threshold(50_000)
    solves = None
    reply: tuple[object, str | None] = ("ready", None)
    while True:
        answers.write(pickle.dumps(reply))
        answers.flush()
        keeper, task = pickle.load(questions)
        solves = solves or keeper()
        try:
            reply = (task(solves), None)
        except Exception as error:
            traceback.print_exc()
            reply = (None, str(error) or type(error).__name__)


if __name__ == "__main__":
    # Each of these means that the server has gone.
    with contextlib.suppress(*_GONE, KeyboardInterrupt):
        _serve()
