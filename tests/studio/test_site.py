"""The built site, served from a subfolder on loopback, against the native commands."""

import json
import zlib
from base64 import urlsafe_b64encode
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from golfc import cli
from golfc.studio.site import parts
from tests.report.running import eventually
from tests.studio.asking import SQUARES
from tests.studio.driving import PHONE

LIBRARY = "rule gale { die gust = d6; from tee { when gust is 6 -> add 1 } }\n"
FRONT = """use "../club.golf"
course "Headland </script>" {
  game golf-dice
  hazards bunker
  rules gale
  hole 1..2 { par 4 }
}
"""


class Site(ThreadingHTTPServer):
    def __init__(self, root):
        self.asked = asked = []

        class Handler(SimpleHTTPRequestHandler):
            def log_message(self, *_):
                asked.append(self.path)

        super().__init__(("127.0.0.1", 0), partial(Handler, directory=root / "www"))
        self.root, self.address = root, f"http://127.0.0.1:{self.server_port}/games/golf/"

    def fetched(self, part):
        return any(path.startswith(f"/games/golf/{part}-") for path in self.asked)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    (root / "club.golf").write_text(LIBRARY)
    (root / "mine").mkdir()
    (root / "mine" / "headland.golf").write_text(FRONT)
    words = ["studio", str(root / "mine" / "headland.golf"), "--build", str(root / "built")]
    result = CliRunner().invoke(cli.golfc, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    # What is served is the zip, as on itch.io.
    with ZipFile(root / "built.zip") as zipped:
        zipped.extractall(root / "www" / "games" / "golf")
        assert all(zipped.read(n) == (root / "built" / n).read_bytes() for n in zipped.namelist())
    return root


@pytest.fixture
def site(built):
    with Site(built) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def plays_and_prints_as_the_commands_do(tab, file, golfc, tmp_path, site):
    tab.go("Play")
    tab.press("Tee off")
    tab.play_on("See the card")
    tab.press("See the card")
    (saved := tmp_path / f"{file.stem}.json").write_bytes(tab.downloaded("Save the round"))
    theirs = json.loads(saved.read_text())
    ours = json.loads(golfc("play", file, "--seed", theirs["seed"], "--auto", "--json").stdout)
    assert theirs["scores"] == [ours["players"][0]["scores"]]
    tab.press("Close")

    assert site.fetched("printing") == (file.stem != "headland")
    tab.go("Print")
    tab.page.get_by_label("Paper").select_option("a4")
    golfc("card", file, "--paper", "a4", "-o", native := tmp_path / f"{file.stem}.pdf")
    assert tab.downloaded("Download the PDF") == native.read_bytes()

    tab.go("Design")
    tab.mean_is(json.loads(golfc("analyze", file, "--json").stdout)["round"]["mean"])


@pytest.mark.slow
def test_a_visitor_plays_prints_designs_and_shares(site, tabs, golfc, tmp_path):
    tab = tabs(site.address)
    page = tab.page
    tab.shows(".setup", "Headland </script>")
    assert page.url.endswith("#front=")
    plays_and_prints_as_the_commands_do(
        tab, site.root / "mine/headland.golf", golfc, tmp_path, site
    )
    assert not site.fetched("boards")

    # The language server is in a worker of its own, and its solves are in the first.
    expect(page.locator(".inlay").first).to_contain_text(page.inner_text("#mean"))
    tab.type_at_the_end("rule odd { from tee { when red is topd -> add 1 } } ruel")
    page.locator(".cm-lintRange-error").first.wait_for()
    tab.shows("#mistakes", "mistake")
    tab.shows("#saving", "Saved in this browser as headland/mine/headland.golf")
    tab.press("Undo")
    tab.shows("#mistakes", "No mistakes")

    # Editing a dice course fetches nothing that is for boards.
    tab.press("Water on hole 1")
    tab.shows(".cm-content", "water")
    assert not site.fetched("boards")

    (osm := tmp_path / "club.osm").write_text("<osm/>")
    tab.hand_over(osm)
    tab.shows("dialog", "on your own computer")
    tab.press("Close")

    (board := tmp_path / "squares.golf").write_text(SQUARES)
    tab.hand_over(board)
    tab.shows(".masthead h1", "Squares")
    plays_and_prints_as_the_commands_do(tab, board, golfc, tmp_path, site)
    assert tab.downloaded("Save to a file").decode() == SQUARES
    tab.press("Share")
    link = page.get_by_label("Link").input_value()
    tab.press("Close")
    tab.press("Holes")
    tab.fill("The course's title", "Changed since")
    tab.shows("#saving", "Saved in")

    # A slow job leaves the page working, and can be stopped.
    page.get_by_role("link", name="All courses").click()
    page.get_by_label("Holes").select_option("18")
    tab.press("Generate", "Cancel")
    tab.shows(".notices", "cancelled")

    # With no network, the link opens ready to play, and leaves the visitor's own course alone.
    cached = (
        "caches.match('studio.js').then(kept => !!kept && !!navigator.serviceWorker.controller)"
    )
    eventually(lambda: page.evaluate(cached))
    page.close()
    site.shutdown()
    site.server_close()
    tab = tabs(link)
    tab.press("Tee off", "Throw")
    tab.page.locator(".target").first.wait_for()
    tab.shows(".masthead h1", "Squares")
    assert "Changed since" in tab.page.evaluate("localStorage['golfc:browser:file:squares.golf']")
    assert not any("shared" in path for path in site.asked)


def link_to(data):
    return "#shared=1" + urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


@pytest.mark.slow
def test_a_bad_link_gets_a_clear_message_and_the_text_needs_no_python(site, tabs):
    whole = link_to(json.dumps({"path": "a.golf", "files": {"a.golf": FRONT}}).encode())
    bad = {
        whole[:-9]: "damaged",
        "#shared=%%": "damaged",
        link_to(b'{"path": "../a.golf", "files": {"../a.golf": ""}}'): "damaged",
        link_to(b'{"path": "a.golf", "files": {"a.golf": 5}}'): "damaged",
        link_to(b" " * 50_000_000): "more than a course can",
        "#shared=1" + "A" * 200_000: "more than a course can",
    }
    tab = tabs("about:blank", PHONE)
    # As on a slow line: the workers never get their code.
    tab.page.add_init_script("Worker = class { postMessage() {} }")
    tab.page.goto(f"{site.address}#start")
    for fragment, said in bad.items():
        tab.page.evaluate("to => { location.hash = to }", fragment)
        tab.shows(".notices", said)
        tab.press("Dismiss")
    tab.page.evaluate("to => { location.hash = to }", f"{whole}&view=design")
    tab.shows(".cm-content", "rules gale")


@pytest.mark.parametrize("mine", ["out/notes.txt", "out.zip", "out"])
def test_a_build_writes_over_nothing_but_an_earlier_one(golfc, tmp_path, mine):
    (file := tmp_path / mine).parent.mkdir(exist_ok=True)
    file.write_text("mine")
    result = golfc("studio", "--build", tmp_path / "out")
    assert (result.exit_code, "file-exists" in result.stderr, file.read_text()) == (1, True, "mine")


def test_a_part_that_is_not_the_one_pinned_is_refused(golfc, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(parts, "program", lambda name: name)
    monkeypatch.setattr(parts, "run", lambda _, to, failure: Path(to, "a.whl").write_text("other"))
    result = golfc("studio", "--build", tmp_path / "out")
    assert (result.exit_code, "wrong-hash" in result.stderr) == (1, True)
    assert not (tmp_path / "out").exists()
