"""Files, fonts and users' text."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
import typst

from golfc import workbench
from tests.helpers import survey_of
from tests.printing.courses import dice_course, open_field

SMALL = dice_course(2)
# For private use, so that no machine has it.
NO_GLYPH = "\U0010ff00"
STARTS = {"pdf": b"%PDF-", "svg": b"<svg", "png": b"\x89PNG"}


@pytest.mark.parametrize("kind", STARTS)
def test_the_same_input_gives_the_same_bytes(golfc, tmp_path, kind):
    for name in ("a", "b"):
        options = ("-o", tmp_path / f"{name}.{kind.upper()}", "--dpi", 40)
        assert golfc("card", "-", *options, input=SMALL).exit_code == 0
    first, second = (path.read_bytes() for path in tmp_path.iterdir())
    assert first == second
    assert first.startswith(STARTS[kind])


def test_a_pdf_holds_no_time_of_day(printed, tmp_path):
    printed(SMALL)
    assert b"D:19700101000000" in (tmp_path / "card.pdf").read_bytes()


def test_more_pages_of_a_picture_go_beside_the_first(golfc, tmp_path):
    result = golfc("card", "-", "--kit", "-o", tmp_path / "kit.svg", input=open_field(5, 5))
    assert {path.name for path in tmp_path.iterdir()} == {"kit.svg", "kit-2.svg", "kit-3.svg"}
    assert "kit-3.svg: 3 pages" in result.stderr
    assert result.stdout == ""


def test_the_card_for_a_screen_is_one_picture_however_long():
    picture = ElementTree.fromstring(
        workbench.card(survey_of(dice_course(72)), kind="svg", paper=None)[0]
    )
    _, _, width, height = map(float, picture.get("viewBox").split())
    assert height > width


def test_users_text_stays_text(printed):
    hostile = "#panic() *b* $x$ <i>&amp; // @ref"
    course = open_field(4, 4, title=hostile).replace(
        "board {", f'note "{hostile}"\nboard "{hostile}" {{'
    )
    card, rules, board = printed(course, "--kit", "--players", "Zoë,Łukasz,Дмитрий,#h(1fr)")
    assert card.text.count(hostile) == 2
    assert "Zoë Łukasz Дмитрий #h(1fr)" in card.text
    assert hostile in rules.text
    assert hostile in board.text


def test_control_codes_do_not_reach_the_page(printed):
    (page,) = printed(SMALL, "--event", "a\x1b[31m\u202eb")
    assert "a\ufffd[31m\ufffdb" in page.text.replace(" ", "")


@pytest.mark.parametrize("kind", STARTS)
def test_a_character_that_no_font_has_is_named(golfc, tmp_path, kind):
    output = tmp_path / f"c.{kind}"
    result = golfc("card", "-", "--players", f"A{NO_GLYPH},B", "-o", output, input=SMALL)
    assert result.exit_code == 1
    assert all(words in result.stderr for words in ("U+10FF00", "--font"))
    assert list(tmp_path.iterdir()) == []


def test_so_is_its_line_even_in_a_library(golfc, tmp_path):
    (tmp_path / "club.golf").write_text(
        f'# "{NO_GLYPH}"\n\nrule r "No. #1 \\" {NO_GLYPH}" {{ from green {{ add 1 }} }}', "utf-8"
    )
    (tmp_path / "c.golf").write_text('use "club.golf"\n' + dice_course(1, extra="rules r"))
    result = golfc("card", tmp_path / "c.golf", "-o", tmp_path / "c.pdf")
    assert "club.golf:3:19" in result.stderr


@pytest.fixture
def dejavu():
    faces = [face.path for face in typst.Fonts().fonts() if face.family == "DejaVu Sans"]
    if not faces:
        pytest.skip("DejaVu Sans is not installed")
    return Path(next(path for path in faces if path.endswith("DejaVuSans.ttf")))


def test_an_installed_font_supplies_what_the_built_in_ones_lack(printed, dejavu):
    card, *_, board = printed(open_field(4, 4, title="Links ⵣⴰ"), "--kit")
    assert "ⵣⴰ" in card.text
    assert "ⵣⴰ" in board.text


def test_a_font_is_given_by_name_or_file_or_a_folder_above_it(printed, dejavu, tmp_path):
    (tmp_path / "fonts" / "sans").mkdir(parents=True)
    (tmp_path / "fonts" / "sans" / "font.ttf").write_bytes(dejavu.read_bytes())
    for font in (None, "dejavu sans", dejavu, tmp_path / "fonts"):
        printed(SMALL, *(["--font", font] if font else []))
        assert (b"DejaVuSans" in (tmp_path / "card.pdf").read_bytes()) == bool(font)


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["-o", "card.docx"], 2, ".pdf, .svg or .png"),
        (["-o", "nowhere/card.pdf"], 1, "cannot-write"),
        (["--font", "No Such Face"], 1, "unknown-font"),
        (["--font", "missing.ttf"], 1, "file-not-found"),
        (["--font", __file__], 1, "not-a-font"),
        (["--logo", __file__], 1, "bad-logo"),
        (["--logo", "missing.png"], 1, "file-not-found"),
        (["--colour", "sky"], 1, "unknown-colour"),
        (["--booklet", "--pocket"], 2, "layout of its own"),
        (["--square", "20"], 2, "--kit"),
        (["--tee", "mauve"], 1, "unknown-tee-set"),
        (["--format", "match", "--players", "A,B,C"], 2, "2 players"),
    ],
)
def test_bad_options_are_refused(golfc, tmp_path, monkeypatch, options, status, words):
    monkeypatch.chdir(tmp_path)
    result = golfc("card", "-", "-o", "card.pdf", *options, input=SMALL)
    assert (result.exit_code, list(tmp_path.iterdir())) == (status, [])
    assert words in result.stderr
