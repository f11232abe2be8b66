import io
import json
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from pypdf import PdfReader

from tests.helpers import survey_of
from tests.report.courses import GOOD, MARKUP, dice_course, wordy_course

pytestmark = pytest.mark.slow

OPEN_ALL = "document.querySelectorAll('details').forEach((details) => { details.open = true })"
# Whatever reaches past the screen's edges, but for the parts of a map that it clips.
STRAYS = """[...document.querySelectorAll('body *')]
  .filter((node) => !node.closest('.board svg *, .map svg *, .grounds'))
  .filter((node) => {
    const box = node.getBoundingClientRect();
    return box.left < -0.5 || box.right > innerWidth + 0.5;
  })
  .map((node) => node.outerHTML.slice(0, 80))"""
SCROLLERS = """[...document.querySelectorAll('pre, table, div')]
  .filter((node) => getComputedStyle(node).overflowX == 'auto' || node.tagName == 'PRE')
  .filter((node) => node.scrollWidth > node.clientWidth)
  .map((node) => node.outerHTML.slice(0, 80))"""
LETTERING = """(maps) => maps.map((map) => {
  const boxes = (what) => [...map.querySelectorAll(what)]
    .map((node) => node.getBoundingClientRect().toJSON()).filter((box) => box.width);
  return [boxes('.columns u'), boxes('.rows u'), boxes('span, b, u, text').map((b) => b.height)];
})"""
PIXELS = """async (node) => {
  const image = new Image();
  image.src = node.getAttribute('href');
  await image.decode();
  const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
  pen.drawImage(image, 0, 0);
  return [...pen.getImageData(0, 0, image.width, image.height).data];
}"""
TWELVE_TEES = "tees " + ", ".join(f"championship-{letter}" for letter in "abcdefghijkl")


@pytest.fixture
def show(golfc, page, tmp_path):
    def open_report(course):
        if isinstance(course, str):
            (tmp_path / "course.golf").write_text(course, encoding="utf-8")
            course = tmp_path / "course.golf"
        result = golfc("report", course, "-o", tmp_path / "report.html")
        assert result.exit_code == 0, result.stderr
        page.goto((tmp_path / "report.html").as_uri())

    return open_report


def test_the_charts_draw_the_known_figures(show, page):
    known = json.loads((GOOD / "heron-creek.json").read_text())
    show(GOOD / "heron-creek.golf")
    assert page.inner_text("#mean") == f"{float(Fraction(known['round']['mean_exact'])):.2f}"

    bars = page.eval_on_selector_all(
        "#round rect", "(bars) => bars.map((b) => [b.textContent, b.getBBox().height])"
    )
    heights = {title.partition(":")[0]: height for title, height in bars}
    chances = [1]
    for hole in known["holes"]:
        exact = hole["distribution_exact"]
        chances = np.convolve(chances, [float(Fraction(exact.get(str(s), 0))) for s in range(20)])
    for score in range(30, 48):
        drawn = heights[str(score)] / heights["38"]
        assert drawn == pytest.approx(chances[score] / chances[38], abs=0.002)

    for hole in known["holes"]:
        whole = page.locator(f"#hole-{hole['number']} .make-up")
        share = whole.locator(".par").bounding_box()["width"] / whole.bounding_box()["width"]
        par = Fraction(hole["distribution_exact"][str(hole["par"])])
        assert share == pytest.approx(float(par), abs=0.002)

    by_index = sorted(known["holes"], key=lambda hole: hole["index"])
    labels = page.locator("#difficulty .label.flag").all_text_contents()
    assert labels == [str(hole["number"]) for hole in by_index]
    assert page.locator("#tees > table tbody th").all_inner_texts() == ["White", "Yellow", "Red"]


def test_a_hole_opens_to_show_every_score(show, page):
    show(GOOD / "boxed.golf")
    assert not page.is_visible("#hole-3 .scores")
    page.click("#hole-3 summary")
    assert page.locator("#hole-3 .scores th").all_inner_texts() == list("23456789")
    assert "1144/243" in page.inner_text("#hole-3")


def test_each_square_of_a_map_has_the_colour_that_the_scale_gives_it(show, page):
    show(GOOD / "notebook.golf")
    pixels = page.eval_on_selector("#map-1 .heat", PIXELS)
    scale = page.eval_on_selector_all(
        "#map-1 .scale li",
        "(bands) => bands.map((band) => [parseFloat(band.textContent), band.style.borderColor])",
    )
    hole = survey_of((GOOD / "notebook.golf").read_text()).hole(1)
    box = page.get_attribute("#map-1 .to-go svg", "viewBox").split()
    left, top, across, down = (int(n) // 40 for n in box)
    assert len(pixels) == 4 * across * down
    for row in range(top, top + down):
        for column in range(left, left + across):
            red, green, blue, opacity = pixels[4 * (across * (row - top) + column - left) :][:4]
            if hole.board.terrain((row, column)) in ("trees", "water"):
                assert opacity == 0
            elif opacity or hole.board.terrain((row, column)) == "rough":
                to_go = max(1, hole.to_go((row, column)))
                band = [colour for start, colour in scale if start <= to_go + 1e-6][-1]
                assert f"rgb({red}, {green}, {blue})" == band


def test_the_page_asks_for_nothing_but_itself(show, page):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    show(GOOD / "parkland.golf")
    assert [url for url in asked if not url.startswith("data:")] == [page.url]
    assert page.locator("script").count() == 0
    assert page.locator(".map .route").first.is_visible()


@pytest.mark.parametrize(
    "course",
    [
        GOOD / "heron-creek.golf",
        GOOD / "notebook.golf",
        dice_course(holes=144, more=TWELVE_TEES),
        wordy_course("W" * 200),
    ],
    ids=["dice", "board", "largest", "long-words"],
)
def test_it_fits_a_phone(show, page, course):
    page.set_viewport_size({"width": 360, "height": 700})
    show(course)
    page.evaluate(OPEN_ALL)
    assert page.evaluate(STRAYS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.evaluate(SCROLLERS) == []


@pytest.mark.parametrize("width", [320, 700, 1200])
def test_a_maps_lettering_can_be_read_and_never_runs_together(show, page, width):
    page.set_viewport_size({"width": width, "height": 700})
    show(GOOD / "parkland.golf")
    maps = page.eval_on_selector_all(".field", LETTERING)
    assert len(maps) == 19
    for columns, rows, heights in maps:
        assert len(columns) > 1 < len(rows)
        assert all(b["left"] - a["right"] >= 2 for a, b in pairwise(columns))
        assert all(b["top"] >= a["bottom"] for a, b in pairwise(rows))
        assert min(heights) >= 10


def test_what_users_write_stays_text(show, page):
    text = f"Zoë Дмитрий {MARKUP}"
    show(wordy_course(text))
    assert page.title() == f"{text} · course report"
    for place in ("h1", ".game", "#hole-1 bdi", "#boards h3", "#rules dd"):
        assert page.locator(place).first.text_content() == text
    assert "<script>" in page.inner_text("#warnings")
    assert page.locator("script, img").count() == 0


def test_it_prints(show, page):
    show(GOOD / "heron-creek.golf")
    sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    text = " ".join(sheet.extract_text() for sheet in sheets)
    assert len(sheets) <= 3
    assert "38.73" in text
    assert "Open a hole" not in text
