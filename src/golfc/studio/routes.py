"""The studio's routes: the page, and the socket over which each tab asks its questions."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from secrets import compare_digest, token_urlsafe
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from golfc import shipped
from golfc.diagnostics import Diagnostic, GolfError
from golfc.host.worker import Worker
from golfc.studio.folder import Folder
from golfc.studio.language import LanguageLink
from golfc.studio.session import QUICK, Session, failure
from golfc.workbench.solves import SolverError

# Not left to the system, since Windows may have been told that .js is plain text.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_TYPES |= {".svg": "image/svg+xml", ".woff2": "font/woff2"}
# An out-of-date solve has this many seconds to finish, since the next one builds on it.
_GRACE = 5


class Studio:
    """`front` is what the page opens first: a `file` or an `example`, by name."""

    def __init__(self, folder: Folder, front: dict[str, str]) -> None:
        self.token = token_urlsafe(16)
        self.folder, self._front = folder, front
        self._workers: set[Worker] = set()
        # That of the last tab to close, so that a reload finds its course solved.
        self._spare: Worker | None = None

    def routes(self) -> list[BaseRoute]:
        assets = [
            Route(f"/{path.name}", partial(_asset, path.name))
            for path in shipped.STUDIO_PAGE.iterdir()
            if path.suffix in _TYPES and path.suffix != ".html"
        ]
        return [Route("/", self._page), WebSocketRoute("/socket", self._socket), *assets]

    def close(self) -> None:
        for worker in list(self._workers):
            worker.close()

    def hello(self) -> dict[str, object]:
        root = self.folder.root
        # The page keeps unsaved work under this, so that another folder's is never taken for it.
        key = sha256(bytes(root)).hexdigest()[:16]
        return {"folder": root.name or str(root), "key": key, "front": self._front}

    def _has_token(self, connection: HTTPConnection) -> bool:
        given = connection.query_params.get("token", "")
        return compare_digest(given.encode(), self.token.encode())

    async def _page(self, request: Request) -> Response:
        if self._has_token(request):
            return _asset("index.html", request)
        text = "Forbidden. Open the whole address that `golfc studio` printed when it last started."
        return PlainTextResponse(f"{text}\nAny unsaved work will be waiting there.\n", 403)

    async def _socket(self, socket: WebSocket) -> None:
        if not self._has_token(socket):
            await socket.close()
            return
        await socket.accept()
        worker, self._spare = self._spare or Worker(Session, _GRACE), None
        self._workers.add(worker)
        try:
            await _Tab(self, socket, worker).serve()
        finally:
            unwanted, self._spare = self._spare, worker
            if unwanted:
                self._workers.discard(unwanted)
                unwanted.close()


def _asset(name: str, request: Request) -> Response:
    path = shipped.STUDIO_PAGE / name
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])


class _Tab:
    """Quick questions are answered here, and slow ones by a session in a worker process."""

    def __init__(self, studio: Studio, socket: WebSocket, worker: Worker) -> None:
        self._socket, self._session, self._worker = socket, Session(), worker
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._language = LanguageLink(
            worker, lambda text: self._outbox.put_nowait(json.dumps({"lsp": text}))
        )
        folder = studio.folder
        self._own: dict[str, Callable[..., object]] = {
            "hello": studio.hello,
            "list": folder.courses,
            "read": folder.read,
            "write": folder.write,
            "cancel": worker.interrupt,
        }

    async def serve(self) -> None:
        tasks = {asyncio.create_task(self._send())}
        try:
            async for text in self._socket.iter_text():
                tasks.add(task := asyncio.create_task(self._receive(text)))
                task.add_done_callback(tasks.discard)
        finally:
            for task in tasks:
                task.cancel()
            self._language.close()

    async def _send(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await self._socket.send_text(await self._outbox.get())

    async def _receive(self, text: str) -> None:
        number = None
        try:
            message = json.loads(text)
            if "lsp" in message:
                self._language.receive(message["lsp"])
                return
            number = message["id"]
            answer = await self._answer(message["ask"], message["details"])
        except GolfError as error:
            answer = failure(*error.diagnostics)
        except SolverError as error:
            answer = failure(Diagnostic("solver-stopped", str(error)))
        except (ValueError, TypeError, LookupError):
            answer = failure(Diagnostic("bad-argument", "The studio cannot read that message."))
        self._outbox.put_nowait(f'{{"id": {json.dumps(number)}, "answer": {answer}}}')

    async def _answer(self, ask: str, details: dict[str, Any]) -> str:
        if ask in self._own:
            return json.dumps({"result": self._own[ask](**details)})
        if ask in QUICK:
            return self._session.answer(ask, details)
        return await self._worker.run(partial(Session.answer, ask=ask, details=details))
