from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.report.courses import MARKUP, dice_course
from tests.report.running import Preview

pytestmark = pytest.mark.slow

BROKEN = dice_course(more=f"hazards watter # {MARKUP}")


@pytest.fixture
def course(tmp_path):
    return tmp_path / "moor.golf"


def top_of(page, selector):
    return page.locator(selector).bounding_box()["y"]


def wait_for(page, state, text=None):
    page.wait_for_selector(f"#bar.{state}")
    if text:
        page.locator("#result", has_text=text).wait_for()


def test_the_report_follows_the_file_and_keeps_the_readers_place(page, course):
    course.write_text(dice_course())
    with Preview(course, "--port", 0) as preview:
        page.goto(preview.address)
        wait_for(page, "fine", "Moor")
        page.click("#hole-12 summary")
        place, mean = top_of(page, "#hole-12"), page.inner_text("#mean")
        assert page.evaluate("scrollY") > 500

        course.write_text(BROKEN)
        wait_for(page, "broken")
        assert page.inner_text("#status") == "1 error"
        assert page.inner_text("#mean") == mean
        assert 0 < top_of(page, "#problems") < 700
        assert top_of(page, "#hole-12") == pytest.approx(place, abs=1)

        course.write_text(dice_course("Heath", more="hazards water"))
        wait_for(page, "fine", "Heath")
        assert page.inner_text("#mean") > mean
        assert page.inner_text("#problems").strip() == ""
        assert top_of(page, "#hole-12") == pytest.approx(place, abs=1)
        assert page.is_visible("#hole-12 .scores")
        assert page.title().startswith("Heath")

        preview.interrupt()
        wait_for(page, "stopped")


def test_a_course_broken_from_the_start_and_its_card_on_a_phone(page, course):
    course.write_text(BROKEN)
    page.set_viewport_size({"width": 360, "height": 300})
    with Preview(course, "--port", 0) as preview:
        page.goto(preview.address)
        wait_for(page, "broken")
        assert "moor.golf:4:10" in page.inner_text("#problems")
        assert "<script>alert(1)</script>" in page.inner_text("#problems")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        page.click("text=Card")
        course.write_text(dice_course())
        wait_for(page, "fine")
        assert page.eval_on_selector(".card img", "(i) => i.decode().then(() => i.naturalWidth)")
        first = page.get_attribute(".card img", "src")

        course.write_text(BROKEN)
        wait_for(page, "broken")
        assert page.get_attribute(".card img", "src") == first
        assert 0 < top_of(page, "#problems") < 300

        course.write_text(dice_course("Heath"))
        wait_for(page, "fine")
        assert page.get_attribute(".card img", "src") != first
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

        (sheet,) = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
        assert sheet.mediabox.width > sheet.mediabox.height


@pytest.mark.slow
def test_a_warning_is_counted_and_moves_nothing(page, course):
    course.write_text(dice_course())
    with Preview(course, "--port", 0) as preview:
        page.goto(preview.address)
        wait_for(page, "fine", "Moor")
        place = top_of(page, "#hole-1")
        idle = "rule idle { from tee { when hole is 99 -> add 1 } }"
        course.write_text(f"{idle}\n{dice_course(more='rules idle')}")
        wait_for(page, "warned")
        assert page.inner_text("#status") == "2 warnings"
        assert "idle" in page.inner_text("#problems")
        assert top_of(page, "#hole-1") == pytest.approx(place, abs=1)
