"""The open files: keeps a study of each up to date, and tells the editor what was found."""

import asyncio

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from golfc.editor.buffers import Buffer, Buffers
from golfc.editor.figures import Figures
from golfc.editor.problems import Problem, problems_in, published
from golfc.editor.solver import Solver, SolverError
from golfc.editor.study import Study
from golfc.host.disk import DISK

# Seconds without a change before a file is read, and then before it is solved.
_BEFORE_READING = 0.01
_BEFORE_SOLVING = 0.1


class Desk:
    def __init__(self, server: LanguageServer) -> None:
        self.buffers = Buffers()
        self.studies: dict[str, Study] = {}
        self.solver = Solver()
        self.can_refresh_hints = False
        self._server = server
        self._warned: set[str] = set()
        self._checks: dict[str, asyncio.Task[None]] = {}

    def put(self, buffer: Buffer) -> None:
        self.buffers.open[buffer.uri] = buffer
        self._restudy(buffer)
        self.file_changed(buffer.source.name)

    def remove(self, uri: str) -> None:
        if not (buffer := self.buffers.open.pop(uri, None)):
            return
        libraries = self._libraries_of(self.studies[uri])
        self._drop(uri)
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))
        self.file_changed(buffer.source.name)
        for library in libraries:
            self._publish(library)

    def file_changed(self, path: str) -> None:
        changed = DISK.identity(path)
        for study in list(self.studies.values()):
            if changed in study.looked_for:
                self._restudy(study.buffer)

    def users_of(self, library: Study) -> list[Study]:
        return [study for study in self.studies.values() if study.uses(library)]

    def problems(self, study: Study) -> list[Problem]:
        return problems_in(study, self.users_of(study))

    def stop(self) -> None:
        for uri in list(self.studies):
            self._drop(uri)

    def _restudy(self, buffer: Buffer) -> None:
        old = self._drop(buffer.uri)
        study = self.studies[buffer.uri] = Study(buffer, self.buffers, self.users_of)
        # Until it is read, it is taken to use what it used before.
        study.looked_for = old.looked_for if old else set()
        self._checks[buffer.uri] = asyncio.create_task(self._check(study))

    def _drop(self, uri: str) -> Study | None:
        if study := self.studies.pop(uri, None):
            self._checks.pop(uri).cancel()
            study.settled.set()
        return study

    def _libraries_of(self, study: Study) -> list[Study]:
        return [other for other in self.studies.values() if other.identity in study.looked_for]

    async def _check(self, study: Study) -> None:
        once_used = self._libraries_of(study)
        await asyncio.sleep(_BEFORE_READING)
        try:
            self._publish(study, *once_used)
            if study.compiled.sound_holes or study.compiled.library_games:
                await asyncio.sleep(_BEFORE_SOLVING)
                study.proved = await self.solver.ask(study.job, Figures.diagnostics)
                self._publish(study)
                study.averages = await self.solver.ask(study.job, Figures.averages)
        except SolverError as error:
            self._warn_once(f"golfc could not work out the averages. {error}")
        finally:
            study.settled.set()
        if self.can_refresh_hints:
            self._server.workspace_inlay_hint_refresh(None)

    def _warn_once(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            warning = types.ShowMessageParams(types.MessageType.Warning, message)
            self._server.window_show_message(warning)

    def _publish(self, study: Study, *others: Study) -> None:
        """A course can show up a fault in a library, so those that it uses go with it."""
        used = [other for other in self.studies.values() if study.uses(other)]
        for each in dict.fromkeys([study, *used, *others]):
            buffer = each.buffer
            if self.studies.get(buffer.uri) is each:
                found = [published(one, buffer, self.buffers) for one in self.problems(each)]
                self._server.text_document_publish_diagnostics(
                    types.PublishDiagnosticsParams(buffer.uri, found, buffer.version)
                )
