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
    yield lambda address, device=DESKTOP, **options: profiles[device].open(address, **options)
    assert [text for profile in profiles.values() for text in profile.tidy()] == []


@pytest.fixture(params=[DESKTOP, PHONE])
def device(request):
    return request.param
