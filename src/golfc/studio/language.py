"""The language server for the page: each message is a string, and the libraries come with them."""

import json
import logging
from collections.abc import Callable

from golfc.editor.server import GolfServer
from golfc.files import NO_FILES, MemoryFiles
from golfc.workbench.solves import Solver


class LanguageLink:
    def __init__(self, solver: Solver, send: Callable[[str], object]) -> None:
        logging.getLogger("pygls").setLevel(logging.ERROR)
        self._solver, self._send = solver, send
        self._server: GolfServer | None = None

    def receive(self, text: str) -> None:
        """An `initialize` starts afresh. `golf/libraries` gives their texts, by path."""
        message = json.loads(text)
        if message.get("method") == "initialize":
            self.close()
            self._server = GolfServer(NO_FILES, self._solver)
            self._server.protocol.set_writer(_Writer(self._send), include_headers=False)
        if (server := self._server) is None:
            return
        if message.get("method") == "golf/libraries":
            server.open.files.beneath = MemoryFiles(message["params"])
            for path in message["params"]:
                server.open.file_changed(path)
        else:
            protocol = server.protocol
            protocol.handle_message(json.loads(text, object_hook=protocol.structure_message))

    def close(self) -> None:
        if self._server:
            # Its last answers must not be taken for the next server's.
            self._server.protocol.set_writer(_Writer(lambda text: None))
            self._server.open.stop()


class _Writer:
    def __init__(self, send: Callable[[str], object]) -> None:
        self._send = send

    def write(self, data: bytes) -> None:
        self._send(data.decode())

    def close(self) -> None:
        """The page's connection is not the server's to close."""
