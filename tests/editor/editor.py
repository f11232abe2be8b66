"""An editor's side of the protocol, over pytest-lsp. In a text, `|` marks the cursor."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager

import pytest_lsp
from lsprotocol import types

LINE_END = re.compile(r"\r\n|\r|\n")
EVERYWHERE = types.Range(types.Position(0, 0), types.Position(10**6, 0))
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


def course(inside, game="golf-dice", after=""):
    return f'course "Test" {{\n  game {game}\n  {inside}\n}}\n{after}'


class Editor:
    def __init__(self, folder, encoding):
        self.folder, self.encoding = folder, encoding
        self.texts, self.version = {}, 0
        # What the server has sent unasked, in order.
        self.heard = []
        self._news = asyncio.Event()
        self.client = pytest_lsp.LanguageClient()
        self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self._hear(p))
        self.client.feature(types.WINDOW_SHOW_MESSAGE)(lambda p: self.client.messages.append(p))
        self.client.feature(types.WORKSPACE_INLAY_HINT_REFRESH)(lambda p: self._hear("refresh"))
        self.client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda p: self._hear("watching"))

    @classmethod
    @asynccontextmanager
    async def started(cls, folder=None, encoding="utf-16", refresh=False, plain=False):
        editor = cls(folder, encoding)
        capabilities = pytest_lsp.client_capabilities("neovim@v0.11.0")
        capabilities.general.position_encodings = [encoding]
        capabilities.workspace.inlay_hint.refresh_support = refresh
        capabilities.workspace.did_change_watched_files.dynamic_registration = True
        if plain:
            capabilities = types.ClientCapabilities()
        await editor.client.start_io(sys.executable, "-m", "golfc", "lsp")
        hello = await editor.client.initialize_session(types.InitializeParams(capabilities))
        editor.capabilities = hello.capabilities
        try:
            yield editor
        finally:
            if not editor.client.stopped:
                await editor.client.shutdown_session()
            await editor.client.stop()

    def _hear(self, news):
        self.heard.append(news)
        self._news.set()

    async def until(self, look):
        async with asyncio.timeout(60):
            while not (found := look()):
                self._news.clear()
                await self._news.wait()
        return found

    def uri(self, name):
        return name if name.startswith("untitled:") else (self.folder / name).as_uri()

    def document(self, name="a.golf"):
        return types.TextDocumentIdentifier(self.uri(name))

    def type(self, text, name="a.golf"):
        """Opens or changes a file, and returns where the cursor is."""
        before, _, after = text.partition("|")
        uri, self.version = self.uri(name), self.version + 1
        if name in self.texts:
            change = types.TextDocumentContentChangeWholeDocument(before + after)
            document = types.VersionedTextDocumentIdentifier(self.version, uri)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "golf", self.version, before + after)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[name] = before + after
        lines, (codec, unit) = LINE_END.split(before), CODECS[self.encoding]
        return types.Position(len(lines) - 1, len(lines[-1].encode(codec)) // unit)

    def close(self, name):
        del self.texts[name]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(name)))

    def close_all(self):
        for name in list(self.texts):
            self.close(name)
        self.heard.clear()

    def offset(self, text, position):
        start = [0, *(end.end() for end in LINE_END.finditer(text))][position.line]
        codec, unit = CODECS[self.encoding]
        return start + len(text[start:].encode(codec)[: position.character * unit].decode(codec))

    def marked(self, span, name="a.golf"):
        text = self.texts[name]
        return text[self.offset(text, span.start) : self.offset(text, span.end)]

    def edited(self, edit, name="a.golf"):
        text = self.texts[name]
        start, end = self.offset(text, edit.range.start), self.offset(text, edit.range.end)
        return text[:start] + edit.new_text + text[end:]

    def published(self, name="a.golf"):
        return [news for news in self.heard if getattr(news, "uri", None) == self.uri(name)]

    async def diagnostics(self, name="a.golf"):
        """As they stand once the file is solved, for which the hints wait."""
        await self.hints(name)
        return list(self.published(name)[-1].diagnostics)

    async def codes(self, name="a.golf"):
        return [found.code for found in await self.diagnostics(name)]

    async def hints(self, name="a.golf"):
        params = types.InlayHintParams(self.document(name), EVERYWHERE)
        return list(await self.client.text_document_inlay_hint_async(params))

    async def labels(self, name="a.golf"):
        return {hint.position.line: hint.label for hint in await self.hints(name)}

    async def hover(self, text, name="a.golf", *, solved=True):
        params = types.HoverParams(self.document(name), self.type(text, name))
        for other in self.texts if solved else ():
            await self.hints(other)
        found = await self.client.text_document_hover_async(params)
        return found and found.contents.value

    async def completions(self, text, name="a.golf"):
        params = types.CompletionParams(self.document(name), self.type(text, name))
        found = await self.client.text_document_completion_async(params)
        return {item.label: item for item in found}

    async def definitions(self, text, name="a.golf"):
        params = types.DefinitionParams(self.document(name), self.type(text, name))
        return list(await self.client.text_document_definition_async(params))

    async def outline(self, name="a.golf"):
        params = types.DocumentSymbolParams(self.document(name))
        return list(await self.client.text_document_document_symbol_async(params))

    async def fixes(self, name="a.golf"):
        params = types.CodeActionParams(
            self.document(name), EVERYWHERE, types.CodeActionContext([])
        )
        return list(await self.client.text_document_code_action_async(params))

    async def formatted(self, text):
        self.type(text)
        params = types.DocumentFormattingParams(self.document(), types.FormattingOptions(8, False))
        edits = await self.client.text_document_formatting_async(params)
        return self.edited(*edits) if edits else text
