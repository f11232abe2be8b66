import pytest
import pytest_asyncio

from tests.editor.editor import Editor


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running():
    """One server for a module's tests, since starting it is most of their time."""
    async with Editor.started() as editor:
        yield editor


@pytest_asyncio.fixture(loop_scope="module")
async def editor(running, tmp_path):
    running.folder = tmp_path
    yield running
    running.close_all()
    assert running.client.messages == []


@pytest.fixture
def start(tmp_path):
    """For a server with other capabilities: `async with start(...) as editor`."""
    return lambda **options: Editor.started(folder=tmp_path, **options)
