"""The protocol: each message goes to the workspace, or to the one function that answers it.

It has no stream, disk or process of its own: it is given `Files` and a `Solver`.
"""

import asyncio
import contextlib
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidRequest
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import to_fs_path

from golfc import workbench
from golfc.diagnostics import GolfError
from golfc.editor.completion import completions
from golfc.editor.diagnostics import quick_fixes
from golfc.editor.document import OpenDocument
from golfc.editor.hover import hover_at
from golfc.editor.inlay_hints import inlay_hints
from golfc.editor.navigation import definitions, flattened, outline
from golfc.editor.semantic_tokens import LEGEND, semantic_tokens
from golfc.editor.workspace import Workspace
from golfc.files import Files
from golfc.workbench.solves import Solver

# Seconds for which hints are held back for a solve. Most take less, and then they do not flicker.
_HINTS_WAIT = 0.5

_Handler = TypeVar("_Handler", bound=Callable[..., Any])
_FEATURES: list[tuple[str, object, Callable[..., Any]]] = []


class _Protocol(LanguageServerProtocol):
    is_shut_down = False

    def handle_message(self, message: Any) -> None:
        # pygls would leave the editor waiting for an answer.
        if self.is_shut_down and hasattr(message, "id") and hasattr(message, "method"):
            error = JsonRpcInvalidRequest("The server has been shut down.")
            self._send_response(message.id, error=error.to_response_error())
        else:
            super().handle_message(message)


class GolfServer(LanguageServer):
    protocol: _Protocol

    def __init__(self, files: Files, solver: Solver) -> None:
        # Whole texts, because pygls would apply a partial change by its own idea of a line.
        sync = types.TextDocumentSyncKind.Full
        super().__init__("golfc", version("golfc"), sync, protocol_cls=_Protocol)
        self.open = Workspace(self, files, solver)
        for method, options, handler in _FEATURES:
            self.feature(method, options)(handler)

    def document(self, params: Any) -> OpenDocument | None:
        return self.open.documents.get(params.text_document.uri)

    @property
    def offered(self) -> types.TextDocumentClientCapabilities:
        return self.client_capabilities.text_document or types.TextDocumentClientCapabilities()


def _feature(method: str, options: object = None) -> Callable[[_Handler], _Handler]:
    """pygls gives the server to a handler whose first parameter is `ls`."""

    def note(handler: _Handler) -> _Handler:
        _FEATURES.append((method, options, handler))
        return handler

    return note


@_feature(types.INITIALIZE)
def initialize(ls: GolfServer, _: types.InitializeParams) -> None:
    # Any other editor could take only commands, and a fix is an edit.
    if (actions := ls.offered.code_action) and actions.code_action_literal_support:
        options = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
        ls.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(code_action)


@_feature(types.INITIALIZED)
def initialized(ls: GolfServer, _: types.InitializedParams) -> None:
    encoding = ls.server_capabilities.position_encoding or "utf-16"
    ls.open.files.encoding = types.PositionEncodingKind(encoding).value
    client = ls.client_capabilities.workspace or types.WorkspaceClientCapabilities()
    ls.open.can_refresh_hints = bool(client.inlay_hint and client.inlay_hint.refresh_support)
    if (watching := client.did_change_watched_files) and watching.dynamic_registration:
        files = types.DidChangeWatchedFilesRegistrationOptions(
            [types.FileSystemWatcher("**/*.golf")]
        )
        watch = types.Registration("libraries", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, files)
        ls.client_register_capability(types.RegistrationParams([watch]))


@_feature(types.SHUTDOWN)
def shutdown(ls: GolfServer, _: None) -> None:
    ls.protocol.is_shut_down = True
    ls.open.stop()


@_feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(ls: GolfServer, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    ls.open.put(item.uri, item.text, item.version)


@_feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(ls: GolfServer, params: types.DidChangeTextDocumentParams) -> None:
    item = params.text_document
    if params.content_changes:
        ls.open.put(item.uri, params.content_changes[-1].text, item.version)


@_feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(ls: GolfServer, params: types.DidCloseTextDocumentParams) -> None:
    ls.open.remove(params.text_document.uri)


@_feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_files(ls: GolfServer, params: types.DidChangeWatchedFilesParams) -> None:
    for change in params.changes:
        if (path := to_fs_path(change.uri)) and not ls.open.files.holding(path):
            ls.open.file_changed(path)


def code_action(ls: GolfServer, params: types.CodeActionParams) -> list[types.CodeAction] | None:
    # The empty kind stands for every kind.
    if not {"", "quickfix"}.intersection(params.context.only or [""]):
        return []
    document = ls.document(params)
    return list(quick_fixes(document, params.range)) if document else None


@_feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=['"', "/"]))
def completion(ls: GolfServer, params: types.CompletionParams) -> list[types.CompletionItem] | None:
    if not (document := ls.document(params)):
        return None
    is_by_mark = params.context and params.context.trigger_character
    offset = document.buffer.offset(params.position)
    return completions(document, offset, only_files=bool(is_by_mark))


@_feature(types.TEXT_DOCUMENT_DEFINITION)
def definition(ls: GolfServer, params: types.DefinitionParams) -> list[types.Location] | None:
    if not (document := ls.document(params)):
        return None
    found = definitions(document, document.buffer.offset(params.position))
    return list(map(ls.open.files.location, found))


@_feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def document_symbol(
    ls: GolfServer,
    params: types.DocumentSymbolParams,
) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
    if not (document := ls.document(params)):
        return None
    symbols = list(outline(document.tree.statements, document.buffer))
    if (offered := ls.offered.document_symbol) and offered.hierarchical_document_symbol_support:
        return symbols
    return list(flattened(symbols, document.buffer.uri))


@_feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, LEGEND)
def semantic_tokens_full(
    ls: GolfServer, params: types.SemanticTokensParams
) -> types.SemanticTokens | None:
    document = ls.document(params)
    return semantic_tokens(document.tree, document.buffer) if document else None


@_feature(types.TEXT_DOCUMENT_FORMATTING)
def formatting(
    ls: GolfServer, params: types.DocumentFormattingParams
) -> list[types.TextEdit] | None:
    if not (document := ls.document(params)):
        return None
    source = document.source
    try:
        text = workbench.formatted(source)
    except GolfError:
        return None
    return [] if text == source.text else [document.buffer.edit(0, len(source.text), text)]


@_feature(types.TEXT_DOCUMENT_HOVER)
async def hover(ls: GolfServer, params: types.HoverParams) -> types.Hover | None:
    if not (document := ls.document(params)):
        return None
    if not (found := await hover_at(ls.open, document, document.buffer.offset(params.position))):
        return None
    paragraphs, start, end = found
    content = types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(paragraphs))
    return types.Hover(content, document.buffer.range(start, end))


@_feature(types.TEXT_DOCUMENT_INLAY_HINT)
async def inlay_hint(ls: GolfServer, params: types.InlayHintParams) -> list[types.InlayHint] | None:
    # An editor that cannot be told to ask again is kept waiting until there is an answer.
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_HINTS_WAIT if ls.open.can_refresh_hints else None):
            while (document := ls.document(params)) and not document.settled.is_set():
                await document.settled.wait()
    document = ls.document(params)
    return list(inlay_hints(document, params.range)) if document else None
