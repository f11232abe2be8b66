"""The server: serves the studio, or the preview, to this computer alone."""

import errno
import re
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Thread

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from golfc.diagnostics import refusal

_LOOPBACK = "127.0.0.1"
# A web page elsewhere can point its own name at 127.0.0.1, but cannot send one of these as its
# Host. The port is not compared, since a forwarded one differs from ours.
_OWN_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?", re.IGNORECASE | re.ASCII)
_HEADERS = [
    ("Cache-Control", "no-store"),
    ("Content-Security-Policy", "frame-ancestors 'none'"),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("Referrer-Policy", "no-referrer"),
    ("X-Content-Type-Options", "nosniff"),
]
# The largest file that can be imported, in base 64, with room to spare.
_MESSAGE_BYTES = 100 * 1024**2


@contextmanager
def serving(
    routes: Sequence[BaseRoute], advice: str, port: int | None, usual_port: int
) -> Iterator[str]:
    """Serves in the background for as long as the block runs, and gives the address.

    `advice` is for an address that is not found. With no `port`, the usual one is tried first, so
    that a tab left open finds the server again when it is restarted.
    """

    def not_found(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        return PlainTextResponse(f"{error.detail}. {advice}\n", error.status_code)

    app = Starlette(routes=routes, exception_handlers={HTTPException: not_found})
    app.router.redirect_slashes = False
    config = uvicorn.Config(
        _guarded(app),
        http="h11",
        ws="websockets-sansio",
        ws_max_size=_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        loop="asyncio",
        lifespan="off",
        headers=_HEADERS,
        proxy_headers=False,
        # The terminal is kept for news of the course.
        log_config=None,
        log_level="error",
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    with listen(port, usual_port) as listening:
        address = f"http://{_LOOPBACK}:{listening.getsockname()[1]}/"
        thread = Thread(target=server.run, args=([listening],), daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


def listen(port: int | None, usual_port: int) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, usual_port))
    try:
        return socket.create_server((_LOOPBACK, port or 0))
    except OSError as error:
        hint = "Choose another with --port, or leave --port out to have a free one found."
        if error.errno == errno.EADDRINUSE:
            raise refusal("port-in-use", f"Port {port} is already in use.", hint) from None
        message = f"golfc cannot listen on port {port or 0}: {error.strerror or error}."
        raise refusal("cannot-serve", message, hint) from None


def _guarded(app: ASGIApp) -> ASGIApp:
    """Refuses whatever names another host, or was sent by another site's page."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        own = f"http://{host}"
        if _OWN_HOST.fullmatch(host) and headers.get("origin", own).lower() == own.lower():
            await app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            text = f"Forbidden. Open this at {_LOOPBACK} or localhost.\n"
            await PlainTextResponse(text, 403)(scope, receive, send)

    return guard
