"""`golfc studio` in a real browser, at a desk and on a phone."""

import json
import re
from io import BytesIO
from itertools import count

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

import golfc as api
from tests.importing import maps
from tests.importing.cards import workbook
from tests.report.courses import MARKUP
from tests.report.running import Preview, eventually
from tests.studio.asking import HEXES, PENCIL, SQUARES, example
from tests.studio.driving import DESKTOP, PHONE

pytestmark = pytest.mark.slow

NUMBERS = count()
MOOR = """# A comment to keep.
course "Moor" {
  game golf-dice
  hazards bunker
  hole 1 "Gate" { par 4; yards 300 }
  hole 2 "Tarn" { par 3; yards 150 }
}
"""
CLUBS = """course "Clubs" {
  game yardage-golf
  hazards none
  golfers calm, wild
  hole 1 { par 3; yards 90 }
}
rule calm {}
rule wild { replace die line = 1, 1, 1, 6, 6, 6 }
"""
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="1"/></svg>'
HOLD = """() => {
  const [send, held] = [WebSocket.prototype.send, []];
  WebSocket.prototype.send = function (text) { held.push([this, text]) };
  window.release = () => {
    WebSocket.prototype.send = send;
    for (const [socket, text] of held) socket.send(text);
  };
}"""


def studio_in(folder, port=0):
    return Preview(folder, "--port", port, name="studio")


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    folder = tmp_path_factory.mktemp("courses")
    with studio_in(folder) as running:
        running.folder = folder
        yield running


@pytest.fixture
def folder(studio):
    for file in studio.folder.iterdir():
        file.unlink()
    return studio.folder


@pytest.fixture
def opened(studio, folder, tabs, device):
    """A tab with this text open, and its file. Each has a new name, and so no round."""

    def open_text(text, view="design"):
        (file := folder / f"{next(NUMBERS)}.golf").write_text(text, encoding="utf-8")
        return tabs(f"{studio.address}#file={file.name}&view={view}", device, shared=True), file

    return open_text


def mean_of(text, **files):
    return api.analyze(api.loads(text, files)).round.mean


def saved_with(file, words):
    return eventually(lambda: words in (text := file.read_text("utf-8")) and text)


def test_every_way_to_start(studio, folder, tabs, device, tmp_path):
    (folder / "boxed.golf").write_text(MOOR)
    tab = tabs(f"{studio.address}#start", device, shared=True)
    page = tab.page

    def has_begun(title):
        tab.shows(".masthead h1", title)
        tab.touch(page.get_by_role("link", name="All courses"))
        # A file dropped while the page is being replaced would land on nothing.
        tab.shows(".start .files")

    tab.touch(page.get_by_role("link", name="Indoor Golf With dice"))
    tab.fill("The course's title", "Mine")
    tab.shows("#saving", "Saved as boxed-2.golf")
    has_begun("Mine")
    assert (folder / "boxed.golf").read_text() == MOOR
    changed = example("boxed").replace('Indoor Golf" {', 'Mine" {')
    assert (folder / "boxed-2.golf").read_text() == changed

    tab.touch(page.get_by_role("link", name="boxed.golf"))
    has_begun("Moor")
    tab.is_usable()
    tab.touch(page.get_by_role("link", name="Play The Old Course"))
    has_begun("The Old Course")
    tab.touch(page.get_by_text("A dice course"))
    has_begun("My Course")

    rows = [["Hole", 1, 2, 3], ["Par", 4, 3, 6]]
    (sheet := tmp_path / "Dune Links.xlsx").write_bytes(workbook(("Sheet1", rows)))
    tab.hand_over(sheet)
    tab.shows("dialog", "plays only par")
    page.locator("dialog").get_by_label("Game").select_option("two-dice-golf")
    tab.press("Make the course")
    has_begun("Dune Links")

    page.get_by_label("Paste a scorecard").evaluate(
        """box => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", "Hole\\t1\\t2\\t3\\nPar\\t4\\t3\\t5");
          box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
        }"""
    )
    tab.press("Make the course")
    has_begun("Pasted Card")

    page.get_by_label("Holes").select_option("1")
    tab.press("Generate")
    tab.shows(".paint")
    made = {file.stem for file in folder.iterdir()}
    # The Old Course was only looked at, so it made no file.
    assert len(made - {"boxed", "boxed-2", "my-course", "dune-links", "pasted-card"}) == 1
    assert len(made) == 6


def test_designing_without_the_text(opened):
    tab, file = opened(MOOR)
    tab.mean_is(mean_of(MOOR))
    tab.is_usable()
    tab.fill("Name of hole 1", MARKUP)
    tab.fill("Par of hole 2", "4")
    tab.fill("Yards of hole 2", "333")
    tab.press("Water on hole 2", "Add a hole")
    text = saved_with(file, "hole 3")
    first, second, _ = api.loads(text).holes
    assert (first.name, second.par, second.yards) == (MARKUP, (4,), (333,))
    assert "water" in text and text.startswith("# A comment to keep.\n")
    tab.mean_is(before := mean_of(text))

    tab.press("Rules")
    gimmes = tab.page.locator("label", has_text="Gimmes")
    gimmes.locator(".easier").wait_for()
    promised = gimmes.locator(".worth").inner_text().split()[0]
    tab.touch(gimmes)
    after = mean_of(text := saved_with(file, "gimmes"))
    assert promised == f"{after - before:.2f}".replace("-", "−")
    tab.mean_is(after)

    target = round(mean_of(text.replace("hazards bunker", "hazards bunker, out-of-bounds")), 2)
    tab.fill("Target average", str(target))
    tab.shows(".difference", "+ ")
    assert file.read_text("utf-8") == text
    tab.press("Apply")
    tuned = eventually(lambda: (now := file.read_text("utf-8")) != text and now)
    assert mean_of(tuned) == pytest.approx(target, abs=0.05)

    tab.press("Card")
    tab.shows(".scorecard", f"{mean_of(tuned):.2f}")
    likely = api.analyze(api.loads(tuned)).round.percentiles
    tab.shows(".chart", f"score {likely[5]} to {likely[95]}")
    tab.is_usable()
    tab.press(*["Undo"] * 7)
    eventually(lambda: file.read_text("utf-8") == MOOR)


def test_writing_with_the_language_server(opened):
    tab, file = opened(MOOR)
    page, keys = tab.page, tab.page.keyboard
    tab.mean_is(mean := mean_of(MOOR))
    tab.type_at_the_end("")
    tab.shows(".inlay", f"average {mean:.2f}")
    expect(page.locator(".token-keyword").first).to_have_text("course")
    boxes = [page.locator(part).bounding_box() for part in (".strip", ".panes", "#mistakes")]

    for _ in range(4):
        keys.press("ArrowUp")
    keys.press("End")
    keys.insert_text(",watter")
    tab.shows("#mistakes", "1 mistake")
    tab.shows(".strip", f"Last good average{mean:.2f}")
    assert boxes == [
        page.locator(part).bounding_box() for part in (".strip", ".panes", "#mistakes")
    ]
    tab.shows(".cm-lintRange-error")
    keys.press("Escape")
    keys.press("Control+Shift+M")
    page.locator(".cm-diagnosticAction", has_text="water").click()
    tab.mean_is(mean_of(saved_with(file, "bunker,water")))

    page.get_by_label("The course's text").focus()
    keys.press("End")
    keys.type("; rules gimm")
    page.get_by_role("option", name=re.compile("^gimmes")).click()
    saved_with(file, "rules gimmes")
    tab.press("Tidy")
    saved_with(file, "hazards bunker, water")

    # One history has both the typing and the clicking.
    tab.press("Holes", "Remove hole 2")
    eventually(lambda: "Tarn" not in file.read_text())
    while tab.button("Undo").is_enabled():
        tab.press("Undo")
    eventually(lambda: file.read_text() == MOOR)


def test_hovering_gives_a_lines_chance_even_with_a_library(opened, folder):
    (library := folder / "club.golf").write_text("rule gale { from tee { add 1 } }")
    own = "rule own {\n  from green {\nwhen green is 3 -> add 1\n} }\n"
    text = f'use "club.golf"\n{own}' + MOOR.replace("bunker", "bunker; rules gale, own")
    tab, _ = opened(text)
    tab.mean_is(mean_of(text, **{"club.golf": library.read_text()}))
    tab.type_at_the_end("")
    tab.shows(".inlay")
    # The answer is held back while the text pane changes its size.
    tab.page.evaluate(HOLD)
    for key in ["Control+Home", *["ArrowDown"] * 3, "F1"]:
        tab.page.keyboard.press(key)
    tab.page.locator(".cm-editor").evaluate("pane => pane.style.width = '95%'")
    tab.page.wait_for_timeout(300)
    tab.page.evaluate("release()")
    tab.shows(".cm-tooltip", "Chance that this line applies")
    tab.page.keyboard.press("ArrowUp")
    expect(tab.page.locator(".cm-tooltip")).to_have_count(0)
    word = tab.page.locator(".token-keyword", has_text="when")
    word.tap() if tab.is_phone else word.hover()
    tab.shows(".cm-tooltip", "Chance that this line applies")

    library.write_text("rule gale { from tee { add 2 } }")
    tab.mean_is(mean := mean_of(text, **{"club.golf": library.read_text()}))
    tab.shows(".inlay", f"{mean:.2f}")


def rows_of(file):
    return [row.strip() for row in file.read_text().split('"""')[1].strip().split("\n")]


def test_painting_squares(opened):
    text = SQUARES.replace("hole 1 {", "board {")
    tab, file = opened(text.removesuffix("}\n") + "  hole 1 { tee 1; green A }\n}\n")
    page = tab.page
    tab.mean_is(mean_of(file.read_text()))
    tab.is_usable()

    def stroke(tool, terrain, squares, row, expected):
        tab.press(tool, terrain)
        tab.drag(*squares.split())
        eventually(lambda: rows_of(file)[row] == expected)

    stroke("Brush", "Sand", "B1 D1", 0, ",sss,,,,,,,")
    stroke("Fill", "Water", "C1", 0, ",~~~,,,,,,,")
    tab.press("Box", "Trees")
    with tab.dragging("F1", "F3", "G5"):
        tab.shows("#mistakes", "1 mistake")
        assert "T" not in file.read_text()
    eventually(lambda: rows_of(file)[2] == "1....TTgAg,")
    tab.shows("#mistakes[aria-busy=false]", "1 mistake")
    tab.press("Undo")
    stroke("Line", "Sand", "B5 C2 E5", 4, ",ssss,,,,,,")
    stroke("Oval", "Water", "B2 F4", 2, "1~~~~~sgAg,")
    stroke("Brush", "Sand", "I3 J2", 1, ",.~~~..ggA,")
    tab.mean_is(mean := mean_of(file.read_text()))
    page.get_by_label("Heat map").check()
    tab.shows(".heat", f"{mean:.1f}")

    # The figures follow a tee while it is still being dragged.
    mean = mean_of(file.read_text().replace("1~~~~~sg", ",~~~~~1g"))
    with tab.dragging("A3", "G3"):
        tab.shows("#hole-figures", f"{mean:.2f}")
        tab.shows(".heat", f"{mean:.1f}")
        assert rows_of(file)[2].startswith("1")
    tab.mean_is(mean)
    tab.press("Undo")

    tab.press("Resize", "More at the bottom", "Less at the left")
    tab.shows(".notices", "cut off a tee")
    tab.press("Close", "Dismiss", "Add a hole")
    tab.drag("K6")
    tab.drag("B6")
    course = api.loads(saved_with(file, "hole 2"))
    assert course.boards[0].rows[5] == "gBg,,,,,,,2"


def test_painting_hexes_that_came_from_a_map(studio, folder, tabs, device, tmp_path):
    tab = tabs(f"{studio.address}#start", device, shared=True)
    (drawn := tmp_path / "links.geojson").write_text(maps.geojson(maps.hole((0, 0), (0, 120))))
    tab.shows(".start")
    tab.hand_over(drawn)
    tab.page.locator("dialog").get_by_label("Game").select_option("hex-golf")
    tab.press("Make the course", "Water")
    tab.drag("A1", "C1")
    eventually(lambda: rows_of(folder / "links.golf")[0].startswith("~~~"))
    tab.mean_is(mean_of((folder / "links.golf").read_text("utf-8")))


def test_no_work_is_lost_to_a_reload_another_editor_or_another_tab(
    opened, folder, tabs, studio, device
):
    tab, file = opened(MOOR)
    tab.mean_is(mean_of(MOOR))
    tab.type_at_the_end("# Typed just before a reload.\n")
    tab.page.reload()
    saved_with(file, "before a reload")
    # Until the page is back, its draft could clash with the next change and go to a copy.
    tab.mean_is(mean_of(MOOR))

    file.write_text(file.read_text().replace("Gate", "Stile"))
    tab.type_at_the_end("# Meanwhile.\n")
    assert "Stile" in saved_with(file, "Meanwhile")
    tab.shows(".cm-content", "Stile")
    tab.bring_up("Holes")
    expect(tab.page.get_by_label("Name of hole 1")).to_have_value("Stile")

    other = tabs(f"{studio.address}#file={file.name}", device)
    other.fill("Name of hole 2", "Mere")
    expect(tab.page.get_by_label("Name of hole 2")).to_have_value("Mere")

    # Both change one line before either has seen the other: the page's questions are held back.
    tab.page.evaluate(HOLD)
    tab.type_at_the_end("# Mine.")
    file.write_text(theirs := file.read_text() + "# Theirs.")
    tab.page.evaluate("release()")
    tab.shows(".notices", "Both are kept")
    assert file.read_text() == theirs
    assert (folder / f"{file.stem}-copy.golf").read_text() == theirs.replace("Theirs", "Mine")
    assert tab.page.url.endswith(f"#file={file.stem}-copy.golf&view=design")


def test_playing_with_dice_and_printing(opened, golfc, tmp_path):
    tab, file = opened(MOOR, view="play")
    page = tab.page
    tab.press("Add the computer")
    page.get_by_label("Name").first.fill("<b>Ann</b>")
    page.get_by_label("Format").select_option("stableford")
    tab.is_usable()
    tab.press("Tee off", "Throw")
    tab.shows(".story", "<b>Ann</b> from the tee")
    tab.press("Undo")
    expect(page.locator(".story")).not_to_contain_text("from the tee")
    tab.play_on("Next hole")
    tab.is_usable()
    page.reload()
    tab.shows(".play h2", "Tarn")
    tab.play_on("See the card")
    tab.press("See the card")
    (saved := tmp_path / "round.json").write_bytes(tab.downloaded("Save the round"))
    result = json.loads(golfc("play", "--resume", saved, "--json", "--auto").stdout)
    tab.shows("#standing", result["result"])
    tab.press("Close")

    tab.go("Print")
    page.get_by_label("Paper").select_option("a4")
    (logo := tmp_path / "logo.svg").write_text(LOGO)
    look = ["--logo", logo, "--colour", "1d3260", "--author", MARKUP]
    tab.touch(page.get_by_text("Your own logo"))
    tab.pick("Choose a logo", logo)
    page.get_by_label("Colour").fill("#1d3260")
    tab.fill("A line for the foot of each sheet", MARKUP)
    layouts = {"Scorecard": [], "Booklet": ["--booklet", "--low-ink"]}
    if not tab.is_phone:
        layouts = {"Pocket card": ["--pocket"], "Whole kit": ["--kit", "--low-ink"]}
    for name, flags in layouts.items():
        page.get_by_label("Low ink").set_checked("--low-ink" in flags)
        page.get_by_role("radio", name=name).check()
        pdf = tab.downloaded("Download the PDF")
        native = tmp_path / f"{name}.pdf"
        golfc("card", file, *flags, *look, "--paper", "a4", "-o", native)
        assert pdf == native.read_bytes()
        expect(page.locator(".pages img")).to_have_count(len(PdfReader(BytesIO(pdf)).pages))
    tab.is_usable()


@pytest.mark.parametrize("text", [PENCIL, HEXES], ids=["mulligans", "hexes"])
def test_playing_on_a_board(opened, text):
    tab, _ = opened(text, view="play")
    tab.press("Tee off")
    if text is PENCIL:
        tab.press("Throw", "Free throw")
        tab.shows(".counters", "Free throw 0")
        tab.press("Throw")
        tab.play_to("east 1", "Play it")
        tab.shows(".story", "East 1 to B3")
    else:
        tab.press("Iron", "Hint")
        tab.shows(".scatter")
        tab.play_to("north-east", "Aim and throw")
        tab.shows(".story", "north-east")
    tab.is_usable()
    tab.play_on("See the card")
    tab.shows(".players", "Made")


def test_four_play_with_clubs_and_the_course_is_then_changed(opened):
    tab, _ = opened(CLUBS)
    tab.page.get_by_label("Figures for").select_option("Wild")
    tab.mean_is(api.analyze(api.loads(CLUBS), golfer="wild").round.mean)
    tab.go("Play")
    tab.press(*["Add the computer"] * 3)
    tab.page.get_by_label("Format").select_option("four-ball")
    tab.press("Tee off")
    tab.shows(".counters", "Yards left 90")
    tab.play_on("See the card")
    expect(tab.page.locator(".players li")).to_have_count(4)
    tab.is_usable()

    tab.go("Design")
    tab.fill("The course's title", "Changed")
    tab.shows(".masthead h1", "Changed")
    tab.go("Play")
    tab.shows(".setup", "has changed since")
    tab.press("New round")
    tab.shows(".setup h2", "Changed")


def test_a_slow_job_can_be_cancelled(studio, tabs, device):
    tab = tabs(f"{studio.address}#start", device, shared=True)
    tab.page.get_by_label("Holes").select_option("18")
    tab.press("Generate", "Cancel")
    tab.shows(".notices", "cancelled")
    expect(tab.button("Generate")).to_be_enabled()


def test_painting_by_keyboard_outlives_the_server_and_the_tab(studio, folder, tabs):
    """It stops the studio that the others share, so it comes last."""
    files = {device: folder / f"{device}.golf" for device in (PHONE, DESKTOP)}
    open_tabs = []
    for device, file in files.items():
        file.write_text(HEXES)
        tab = tabs(f"{studio.address}#file={file.name}", device, shared=device == PHONE)
        open_tabs.append(tab)
        tab.press("Fill", "Trees")
    status, said = studio.interrupt()
    assert (status, "Traceback" in said) == (0, False)
    for tab in open_tabs:
        tab.shows(".notices", "has been stopped")
        tab.page.get_by_role("application").focus()
        for key in ["ArrowDown"] * 3 + ["ArrowRight"] * 6:
            tab.page.keyboard.press(key)
        tab.shows(".toolbar.foot", "G3: sand")
        tab.page.keyboard.press("Enter")
        tab.shows(".toolbar.foot", "G3: trees")
        tab.shows("#saving", "Not saved")
        tab.page.close()

    # The next studio on that folder saves the work.
    with studio_in(folder, studio.port) as second:
        for device, file in files.items():
            tab = tabs(f"{second.address}#file={file.name}", device, shared=True)
            tab.mean_is(mean_of(HEXES.replace("1.....s", "1.....T")))
            assert rows_of(file)[2] == "1.....TgAg,"
