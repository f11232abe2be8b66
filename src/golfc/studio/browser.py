"""The host in a browser: what the page's Python worker calls, in Pyodide.

The language server runs in one worker and its solves in another, so its tasks go by the page.
"""

import json
import pickle
import traceback
from base64 import b64decode, b64encode
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from golfc.diagnostics import Diagnostic
from golfc.studio.session import Session, failure
from golfc.syntax import cache
from golfc.workbench.solves import Solver, SolverError, Solves

if TYPE_CHECKING:
    from golfc.studio.language import LanguageLink

T = TypeVar("T")
Relay = Callable[[str], Awaitable[object]]

# Made when the site is built.
PARSER = Path(__file__).with_name("parser.pickle")


class Host:
    """After a call, `lacking` names any module that it needed, for the worker to fetch."""

    def __init__(self) -> None:
        cache.recall = lambda key: PARSER.read_bytes()
        self.lacking: str | None = None
        self._session = Session()
        self._language: LanguageLink | None = None

    def answer(self, ask: str, details: str) -> str:
        with self._noting_what_is_lacking():
            return self._session.answer(ask, json.loads(details))
        message = f"That takes {self.lacking}, which cannot run in a browser."
        hint = "Install golfc on your computer, and do it there."
        return failure(Diagnostic("not-in-browser", message, hint=hint))

    def refusal(self, reason: str) -> str:
        """For when what was lacking could not be fetched."""
        message = f"That takes {self.lacking}, which could not be fetched ({reason})."
        hint = "Go online and try again. After that it works offline too."
        return failure(Diagnostic("not-fetched", message, hint=hint))

    def run(self, task: str) -> str | None:
        """A task from the language server's worker, and its result, both pickled."""
        try:
            with self._noting_what_is_lacking():
                return _packed(pickle.loads(b64decode(task))(self._session))
        except Exception:
            traceback.print_exc()
        return None

    def start_language(self, send: Callable[[str], object], relay: Relay) -> None:
        with self._noting_what_is_lacking():
            from golfc.studio.language import LanguageLink

            self._language = LanguageLink(_OtherWorker(relay), send)

    def receive(self, message: str) -> None:
        assert self._language
        self._language.receive(message)

    @contextmanager
    def _noting_what_is_lacking(self) -> Iterator[None]:
        self.lacking = None
        try:
            yield
        except ModuleNotFoundError as error:
            self.lacking = (error.name or "").partition(".")[0]


class _OtherWorker(Solver):
    def __init__(self, relay: Relay) -> None:
        self._relay = relay

    async def run(self, task: Callable[[Solves], T]) -> T:
        if not isinstance(reply := await self._relay(_packed(task)), str):
            raise SolverError("The solver was stopped.")
        return cast(T, pickle.loads(b64decode(reply)))


def _packed(value: object) -> str:
    return b64encode(pickle.dumps(value)).decode()
