"""The protocol: each message goes to the workspace, or to the one function that answers it."""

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
from pygls.exceptions import JsonRpcInvalidRequest
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import to_fs_path

from golfc.diagnostics import GolfError
from golfc.editor.completion import completions
from golfc.editor.diagnostics import quick_fixes
from golfc.editor.document import OpenDocument
from golfc.editor.hover import hover_at
from golfc.editor.inlay_hints import inlay_hints
from golfc.editor.navigation import definitions, flattened, outline
from golfc.editor.semantic_tokens import LEGEND, semantic_tokens
from golfc.editor.workspace import Workspace
from golfc.host import INTERRUPTED, PIPE_CLOSED
from golfc.host.streams import is_closed_pipe
from golfc.syntax.formatter import format_source

# Seconds for which hints are held back for a solve. Most take less, and then they do not flicker.
_HINTS_WAIT = 0.5


class _Protocol(LanguageServerProtocol):
    def handle_message(self, message: Any) -> None:
        # pygls would leave the editor waiting for an answer.
        if _shut_down.is_set() and hasattr(message, "id") and hasattr(message, "method"):
            error = JsonRpcInvalidRequest("The server has been shut down.")
            self._send_response(message.id, error=error.to_response_error())
        else:
            super().handle_message(message)


# Whole texts, because pygls would apply a partial change by its own idea of a line.
server = LanguageServer(
    "golfc", version("golfc"), types.TextDocumentSyncKind.Full, protocol_cls=_Protocol
)
workspace = Workspace(server)
_shut_down = asyncio.Event()


def serve() -> int:
    """The exit status that the protocol asks for: 0 only after a `shutdown`."""
    # pygls warns each time that an editor cancels a request that was already answered.
    logging.getLogger("pygls").setLevel(logging.ERROR)
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: _leave(INTERRUPTED))
    try:
        server.start_io(stdout=io.BufferedWriter(_Output(sys.stdout.fileno(), "w", closefd=False)))
    finally:
        workspace.worker.close()
    return 0 if _shut_down.is_set() else 1


def _leave(status: int) -> NoReturn:
    """At once, because pygls would wait for its thread that is reading standard input."""
    workspace.worker.close()
    os._exit(status)


class _Output(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if is_closed_pipe(error):
                _leave(PIPE_CLOSED)
            raise


def _document(params: Any) -> OpenDocument | None:
    return workspace.documents.get(params.text_document.uri)


def _offered() -> types.TextDocumentClientCapabilities:
    return server.client_capabilities.text_document or types.TextDocumentClientCapabilities()


@server.feature(types.INITIALIZE)
def initialize(_: types.InitializeParams) -> None:
    # Any other editor could take only commands, and a fix is an edit.
    if (actions := _offered().code_action) and actions.code_action_literal_support:
        options = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
        server.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(code_action)


@server.feature(types.INITIALIZED)
def initialized(_: types.InitializedParams) -> None:
    encoding = server.server_capabilities.position_encoding or "utf-16"
    workspace.files.encoding = types.PositionEncodingKind(encoding).value
    client = server.client_capabilities.workspace or types.WorkspaceClientCapabilities()
    workspace.can_refresh_hints = bool(client.inlay_hint and client.inlay_hint.refresh_support)
    if (watching := client.did_change_watched_files) and watching.dynamic_registration:
        files = types.DidChangeWatchedFilesRegistrationOptions(
            [types.FileSystemWatcher("**/*.golf")]
        )
        watch = types.Registration("libraries", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, files)
        server.client_register_capability(types.RegistrationParams([watch]))


@server.feature(types.SHUTDOWN)
def shutdown(_: None) -> None:
    _shut_down.set()
    workspace.stop()


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    workspace.put(item.uri, item.text, item.version)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    item = params.text_document
    if params.content_changes:
        workspace.put(item.uri, params.content_changes[-1].text, item.version)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    workspace.remove(params.text_document.uri)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_files(params: types.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        if (path := to_fs_path(change.uri)) and not workspace.files.holding(path):
            workspace.file_changed(path)


def code_action(params: types.CodeActionParams) -> list[types.CodeAction] | None:
    # The empty kind stands for every kind.
    if not {"", "quickfix"}.intersection(params.context.only or [""]):
        return []
    document = _document(params)
    return list(quick_fixes(document, params.range)) if document else None


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=['"', "/"])
)
def completion(params: types.CompletionParams) -> list[types.CompletionItem] | None:
    if not (document := _document(params)):
        return None
    is_by_mark = params.context and params.context.trigger_character
    offset = document.buffer.offset(params.position)
    return completions(document, offset, only_files=bool(is_by_mark))


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(params: types.DefinitionParams) -> list[types.Location] | None:
    if not (document := _document(params)):
        return None
    found = definitions(document, document.buffer.offset(params.position))
    return list(map(workspace.files.location, found))


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def document_symbol(
    params: types.DocumentSymbolParams,
) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
    if not (document := _document(params)):
        return None
    symbols = list(outline(document.tree.statements, document.buffer))
    if (offered := _offered().document_symbol) and offered.hierarchical_document_symbol_support:
        return symbols
    return list(flattened(symbols, document.buffer.uri))


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
def semantic_tokens_full(params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    document = _document(params)
    return semantic_tokens(document.tree, document.buffer) if document else None


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    if not (document := _document(params)):
        return None
    source = document.source
    try:
        text = format_source(source)
    except GolfError:
        return None
    return [] if text == source.text else [document.buffer.edit(0, len(source.text), text)]


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    if not (document := _document(params)):
        return None
    if not (found := await hover_at(workspace, document, document.buffer.offset(params.position))):
        return None
    paragraphs, start, end = found
    content = types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(paragraphs))
    return types.Hover(content, document.buffer.range(start, end))


@server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
async def inlay_hint(params: types.InlayHintParams) -> list[types.InlayHint] | None:
    # An editor that cannot be told to ask again is kept waiting until there is an answer.
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_HINTS_WAIT if workspace.can_refresh_hints else None):
            while (document := _document(params)) and not document.settled.is_set():
                await document.settled.wait()
    document = _document(params)
    return list(inlay_hints(document, params.range)) if document else None
