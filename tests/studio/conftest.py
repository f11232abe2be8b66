import pytest

from tests.report.conftest import browser  # noqa: F401
from tests.studio.driving import DESKTOP, PHONE, Tab


@pytest.fixture
def tabs(browser):  # noqa: F811
    """Opens tabs of one profile. A script's error, or a request elsewhere, fails the test."""
    contexts, trouble = [], []

    def open_tab(address, device=DESKTOP):
        if not contexts:
            contexts.append(browser.new_context(reduced_motion="reduce", **device))
            contexts[-1].on("request", lambda asked: trouble.append(_if_elsewhere(asked.url)))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: trouble.append(str(error)))
        page.on("console", lambda said: trouble.append(said.text))
        page.goto(address)
        return Tab(page, device is PHONE)

    yield open_tab
    for context in contexts:
        context.close()
    # A server that has been stopped is still asked for.
    assert [text for text in trouble if text and not _is_offline(text)] == []


def _if_elsewhere(url):
    return None if url.startswith(("http://127.0.0.1:", "data:", "blob:")) else url


def _is_offline(text):
    return "net::ERR_" in text or "WebSocket connection" in text


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def device(request):
    return request.param
