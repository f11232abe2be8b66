import os
import shutil

import pytest

# No graphics card, and none of the calls home that a browser makes by itself.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # The address bar's pop-ups take a second to load in every window. This list replaces
    # playwright's, so it goes on with those of playwright's that matter here.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch,Translate,PaintHolding,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose",
]
BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def without_browser(reason):
    if os.environ.get("GOLFC_REQUIRE_BROWSER") == "1":
        pytest.fail(f"GOLFC_REQUIRE_BROWSER is set, but {reason}", pytrace=False)
    pytest.skip(f"browser test not run: {reason}")


# Not for the session: while playwright runs, no other test could start an event loop.
@pytest.fixture(scope="module")
def browser():
    chosen = os.environ.get("GOLFC_CHROMIUM")
    program = next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), None)
    if not program:
        without_browser("Chromium was not found; install it, or give its path in GOLFC_CHROMIUM")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        without_browser("playwright is not installed")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A tab that fails the test if a script throws, or the page breaks its own content policy."""
    tab = browser.new_page(viewport={"width": 1100, "height": 700})
    trouble = []
    tab.on("pageerror", lambda error: trouble.append(str(error)))
    tab.on("console", lambda said: trouble.append(said.text))
    yield tab
    tab.close()
    # A preview that has been stopped is still asked for news.
    assert [text for text in trouble if "net::ERR_" not in text] == []


@pytest.fixture
def report(golfc):
    """The page that `golfc report` makes of a course's text."""

    def run(text):
        result = golfc("report", "-", "-o", "-", input=text)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run
