"""The language server on standard input and output, with the disk and a worker process."""

import io
import logging
import os
import signal
import sys
from typing import Any, NoReturn

from golfc.editor.server import GolfServer
from golfc.host import INTERRUPTED, PIPE_CLOSED
from golfc.host.disk import DISK
from golfc.host.streams import is_closed_pipe
from golfc.host.worker import Worker

_worker = Worker()


def serve() -> int:
    """The exit status that the protocol asks for: 0 only after a `shutdown`."""
    server = GolfServer(DISK, _worker)
    # pygls warns each time that an editor cancels a request that was already answered.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: _leave(INTERRUPTED))
    try:
        server.start_io(stdout=io.BufferedWriter(_Output(sys.stdout.fileno(), "w", closefd=False)))
    finally:
        _worker.close()
    return 0 if server.protocol.is_shut_down else 1


def _leave(status: int) -> NoReturn:
    """At once, because pygls would wait for its thread that is reading standard input."""
    _worker.close()
    os._exit(status)


class _Output(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if is_closed_pipe(error):
                _leave(PIPE_CLOSED)
            raise
