"""The workspace: keeps each open document up to date, and tells the editor what was found."""

import asyncio

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from golfc.editor.buffers import Buffer, Overlay
from golfc.editor.diagnostics import problems_in, published
from golfc.editor.document import OpenDocument
from golfc.files import Files
from golfc.workbench.figures import SourceFigures
from golfc.workbench.solves import Solver, SolverError

# Seconds without a change before a file is read, and then before it is solved.
_BEFORE_READING = 0.01
_BEFORE_SOLVING = 0.1


class Workspace:
    def __init__(self, server: LanguageServer, files: Files, worker: Solver) -> None:
        self.files = Overlay(files)
        self.documents: dict[str, OpenDocument] = {}
        self.worker = worker
        self.can_refresh_hints = False
        self._server = server
        self._warned: set[str] = set()
        self._checks: dict[str, asyncio.Task[None]] = {}

    def put(self, uri: str, text: str, version: int | None) -> None:
        buffer = self.files.put(uri, text, version)
        self._reopen(buffer)
        self.file_changed(buffer.source.name)

    def remove(self, uri: str) -> None:
        if not (buffer := self.files.buffers.pop(uri, None)):
            return
        libraries = self._libraries_of(self.documents[uri])
        self._drop(uri)
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self.file_changed(buffer.source.name)
        for library in libraries:
            self._publish(library)

    def file_changed(self, path: str) -> None:
        changed = self.files.identity(path)
        for document in list(self.documents.values()):
            if changed in document.looked_for:
                self._reopen(document.buffer)

    def stop(self) -> None:
        for uri in list(self.documents):
            self._drop(uri)

    def _reopen(self, buffer: Buffer) -> None:
        old = self._drop(buffer.uri)
        document = self.documents[buffer.uri] = OpenDocument(buffer, self.files, self.documents)
        # Until it is read, it is taken to use what it used before.
        document.looked_for = old.looked_for if old else set()
        self._checks[buffer.uri] = asyncio.create_task(self._check(document))

    def _drop(self, uri: str) -> OpenDocument | None:
        if document := self.documents.pop(uri, None):
            self._checks.pop(uri).cancel()
            document.settled.set()
        return document

    def _libraries_of(self, document: OpenDocument) -> list[OpenDocument]:
        return [other for other in self.documents.values() if other.identity in document.looked_for]

    async def _check(self, document: OpenDocument) -> None:
        once_used = self._libraries_of(document)
        await asyncio.sleep(_BEFORE_READING)
        try:
            self._publish(document, *once_used)
            if document.compiled.sound_holes or document.compiled.library_games:
                await asyncio.sleep(_BEFORE_SOLVING)
                document.proved = await self.worker.ask(document.job, SourceFigures.diagnostics)
                self._publish(document)
                document.averages = await self.worker.ask(document.job, SourceFigures.averages)
        except SolverError as error:
            self._warn_once(f"golfc could not work out the averages. {error}")
        finally:
            document.settled.set()
        if self.can_refresh_hints:
            self._server.workspace_inlay_hint_refresh(None)

    def _warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            warning = types.ShowMessageParams(types.MessageType.Warning, message)
            self._server.window_show_message(warning)

    def _publish(self, document: OpenDocument, *others: OpenDocument) -> None:
        """A course can show up a fault in a library, so those that it uses go with it."""
        used = [other for other in self.documents.values() if document.uses(other)]
        for each in dict.fromkeys([document, *used, *others]):
            buffer = each.buffer
            if self.documents.get(buffer.uri) is each:
                found = [published(one, each) for one in problems_in(each)]
                self._server.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(buffer.uri, found, buffer.version)
                )
