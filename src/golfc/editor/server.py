"""The protocol: each message goes to the desk, or to the one function that answers it."""

import asyncio
import contextlib
import io
import logging
import os
import signal
import sys
from importlib.metadata import version
from typing import Any, NoReturn

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from golfc.diagnostics import GolfError
from golfc.editor.buffers import Buffer, Ruler
from golfc.editor.colouring import LEGEND, colours
from golfc.editor.completion import completions
from golfc.editor.desk import Desk
from golfc.editor.hints import hints
from golfc.editor.hover import note_at
from golfc.editor.navigation import declarations, outline
from golfc.editor.problems import quick_fixes
from golfc.editor.study import Study
from golfc.syntax.formatter import format_source

# Seconds for which hints are held back for a solve. Most take less, and then they do not flicker.
_HINTS_WAIT = 0.5
_PIPE_CLOSED = 141

# Whole texts, because pygls would apply a partial change by its own idea of a line.
server = LanguageServer("golfc", version("golfc"), types.TextDocumentSyncKind.Full)
desk = Desk(server)
_shut_down = asyncio.Event()


def serve() -> int:
    """The exit status that the protocol asks for: 0 only after a `shutdown`."""
    # pygls warns each time that an editor cancels a request that was already answered.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: _leave(128 + signal.SIGINT))
    try:
        server.start_io(stdout=io.BufferedWriter(_Output(sys.stdout.fileno(), "w", closefd=False)))
    finally:
        desk.solver.close()
    return 0 if _shut_down.is_set() else 1


def _leave(status: int) -> NoReturn:
    """At once, because pygls would wait for its thread that is reading standard input."""
    desk.solver.close()
    os._exit(status)


class _Output(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            _leave(_PIPE_CLOSED)


def _opened(document: types.TextDocumentIdentifier) -> tuple[Study, Ruler] | None:
    study = desk.studies.get(document.uri)
    return (study, desk.buffers.ruler(study.buffer)) if study else None


@server.feature(types.INITIALIZED)
def initialized(_: types.InitializedParams) -> None:
    encoding = server.server_capabilities.position_encoding or "utf-16"
    desk.buffers.encoding = types.PositionEncodingKind(encoding).value
    workspace = server.client_capabilities.workspace or types.WorkspaceClientCapabilities()
    desk.can_refresh_hints = bool(workspace.inlay_hint and workspace.inlay_hint.refresh_support)
    if (watching := workspace.did_change_watched_files) and watching.dynamic_registration:
        files = types.DidChangeWatchedFilesRegistrationOptions(
            [types.FileSystemWatcher("**/*.golf")]
        )
        watch = types.Registration("libraries", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, files)
        server.client_register_capability(types.RegistrationParams([watch]))


@server.feature(types.SHUTDOWN)
def shutdown(_: None) -> None:
    _shut_down.set()
    desk.stop()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    desk.put(Buffer.of(document.uri, document.text, document.version))


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    document = params.text_document
    if params.content_changes:
        desk.put(Buffer.of(document.uri, params.content_changes[-1].text, document.version))


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    desk.remove(params.text_document.uri)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_files(params: types.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        if (path := to_fs_path(change.uri)) and not desk.buffers.holding(path):
            desk.file_changed(path)


@server.feature(
    types.TEXT_DOCUMENT_CODE_ACTION,
    types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix]),
)
def code_action(params: types.CodeActionParams) -> list[types.CodeAction] | None:
    if not (study := desk.studies.get(params.text_document.uri)):
        return None
    return list(quick_fixes(desk.problems(study), params.range, study.buffer, desk.buffers))


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=['"', "/"])
)
def completion(params: types.CompletionParams) -> list[types.CompletionItem] | None:
    if not (opened := _opened(params.text_document)):
        return None
    study, ruler = opened
    is_by_mark = params.context and params.context.trigger_character
    return completions(study, ruler, ruler.offset(params.position), only_files=bool(is_by_mark))


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> list[types.Location] | None:
    if not (opened := _opened(params.text_document)):
        return None
    study, ruler = opened
    return list(map(desk.buffers.location, declarations(study, ruler.offset(params.position))))


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def document_symbol(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
    if not (opened := _opened(params.text_document)):
        return None
    study, ruler = opened
    return list(outline(study.tree.statements, ruler))


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
def semantic_tokens(params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    if not (opened := _opened(params.text_document)):
        return None
    study, ruler = opened
    return colours(study.tree, ruler)


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    if not (opened := _opened(params.text_document)):
        return None
    study, ruler = opened
    source = study.buffer.source
    try:
        text = format_source(source)
    except GolfError:
        return None
    return [] if text == source.text else [ruler.edit(0, len(source.text), text)]


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    if not (opened := _opened(params.text_document)):
        return None
    study, ruler = opened
    if not (note := await note_at(desk, study, ruler.offset(params.position))):
        return None
    paragraphs, start, end = note
    content = types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(paragraphs))
    return types.Hover(content, ruler.range(start, end))


@server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
async def inlay_hint(params: types.InlayHintParams) -> list[types.InlayHint] | None:
    # An editor that cannot be told to ask again is kept waiting until there is an answer.
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_HINTS_WAIT if desk.can_refresh_hints else None):
            while (opened := _opened(params.text_document)) and not opened[0].settled.is_set():
                await opened[0].settled.wait()
    opened = _opened(params.text_document)
    return list(hints(*opened, params.range)) if opened else None
