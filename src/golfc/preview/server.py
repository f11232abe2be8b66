"""Serves the preview to this computer alone."""

import errno
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any

from golfc.diagnostics import refusal
from golfc.preview.routes import Response

Routes = Callable[[str], Response | None]

_LOOPBACK = "127.0.0.1"
# Tried first, so that a tab left open finds the preview again when it is restarted.
_USUAL_PORT = 8418
# A web page elsewhere can point its own name at 127.0.0.1, but cannot send one of these as its
# Host. The port is not compared, since a forwarded one differs from ours.
_OWN_HOST = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?", re.IGNORECASE | re.ASCII)
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@contextmanager
def serving(routes: Routes, port: int | None = None) -> Iterator[str]:
    """Serves in the background for as long as the block runs, and gives the address."""
    with _listen(routes, port) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{_LOOPBACK}:{server.server_address[1]}/"
        finally:
            server.shutdown()


class _Server(ThreadingTCPServer):
    daemon_threads = True
    # On Windows this would share a port that another program has.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 32

    def __init__(self, routes: Routes, port: int) -> None:
        super().__init__((_LOOPBACK, port), _Handler)
        self.routes = routes

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser hangs up whenever a tab is closed.
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)


def _listen(routes: Routes, port: int | None) -> _Server:
    if port is None:
        with suppress(OSError):
            return _Server(routes, _USUAL_PORT)
    try:
        return _Server(routes, port or 0)
    except OSError as error:
        hint = "Choose another with --port, or leave --port out to have a free one found."
        if error.errno == errno.EADDRINUSE:
            raise refusal("port-in-use", f"Port {port} is already in use.", hint) from None
        message = f"The preview cannot listen on port {port or 0}: {error.strerror or error}."
        raise refusal("cannot-serve", message, hint) from None


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    timeout = 30

    def do_GET(self) -> None:
        hosts = self.headers.get_all("Host", [])
        if len(hosts) != 1 or not _OWN_HOST.fullmatch(hosts[0].strip()):
            self._refuse(HTTPStatus.FORBIDDEN, f"Open the preview at {_LOOPBACK} or localhost.")
        elif found := self.server.routes(self.path.partition("?")[0]):
            self._send(HTTPStatus.OK, found)
        else:
            self._refuse(HTTPStatus.NOT_FOUND, "The report is at / and the card at /card.")

    do_HEAD = do_GET

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is kept for news of the course."""

    def _refuse(self, status: HTTPStatus, advice: str) -> None:
        text = f"{status.phrase}. {advice}\n"
        self._send(status, Response("text/plain; charset=utf-8", text.encode()))

    def _send(self, status: HTTPStatus, response: Response) -> None:
        self.send_response(status)
        self.send_header("Content-Type", response.content_type)
        self.send_header("Content-Length", str(len(response.body)))
        for name, value in _HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(response.body)
