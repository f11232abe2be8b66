import pytest

from tests.report.conftest import browser  # noqa: F401
from tests.studio.driving import DESKTOP, PHONE, Profile


@pytest.fixture(scope="module")
def profiles(browser):  # noqa: F811
    """One for each kind of device, which tests share, since starting one is slow."""
    made = {name: Profile(browser, name) for name in (DESKTOP, PHONE)}
    yield made
    for profile in made.values():
        profile.context.close()


@pytest.fixture
def tabs(profiles):
    """Opens a tab. A script's error, or a request to anywhere else, fails the test."""

    def open_tab(address, device=DESKTOP, *, shared=False):
        if shared:
            # The server hands a closed tab's solver on to the next.
            profiles[PHONE if device == DESKTOP else DESKTOP].close_shared()
        return profiles[device].open(address, shared=shared)

    yield open_tab
    assert [text for profile in profiles.values() for text in profile.tidy()] == []


@pytest.fixture(scope="module", params=[DESKTOP, PHONE])
def device(request):
    return request.param
