"""The server sends only what an editor has said that it can take, and answers every request."""

import asyncio

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.editor.editor import EVERYWHERE, course

MISSPELT = course("hazards watr\n  hole 1 { par 4 }")


@pytest.mark.slow
async def test_an_editor_that_offers_nothing(start):
    async with start(plain=True) as editor:
        editor.type(MISSPELT)
        symbols = [(s.name, s.container_name, s.location.uri) for s in await editor.outline()]
        uri = editor.uri("a.golf")
        assert symbols == [('course "Test"', None, uri), ("hole 1", 'course "Test"', uri)]
        assert not editor.capabilities.code_action_provider


@pytest.mark.slow
async def test_only_the_kinds_of_action_asked_for(start):
    async with start() as editor:
        assert editor.capabilities.code_action_provider.code_action_kinds
        editor.type(MISSPELT)
        for only, count in [(["source.fixAll"], 0), (["refactor", "quickfix"], 1), (None, 1)]:
            context = types.CodeActionContext([], only)
            params = types.CodeActionParams(editor.document(), EVERYWHERE, context)
            assert len(await editor.client.text_document_code_action_async(params)) == count


@pytest.mark.slow
async def test_a_request_after_shutdown_is_refused(start):
    async with start() as editor:
        await editor.client.shutdown_async(None)
        with pytest.raises(JsonRpcException) as refused:
            await asyncio.wait_for(editor.outline(), 60)
        assert refused.value.code == types.ErrorCodes.InvalidRequest
        editor.client.exit(None)
        assert await editor.client._server.wait() == 0
        await editor.client.stop()
