"""The scorecard, read back out of the PDF."""

import json
import shutil
import subprocess
from itertools import takewhile
from xml.etree import ElementTree

import pytest

from tests.helpers import CASES
from tests.printing.courses import TEES, dice_course
from tests.printing.printout import shapes_by_hole

HERON = CASES / "good" / "heron-creek.golf"
UNBREAKABLE = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"
EIGHT = f"Alexandria Featherstonehaugh-Cholmondely,{'W' * 40},Zoë,Łukasz,Дмитрий,F,G,H"


def spaced(numbers):
    return " ".join(map(str, numbers))


def with_totals(numbers):
    return spaced([*numbers[:9], sum(numbers[:9]), *numbers[9:], sum(numbers[9:]), sum(numbers)])


def test_the_old_course_is_one_page_of_the_right_figures(printed, golfc):
    (page,) = printed("old-course", "--expected", "--date", "1 May", "--event", "Spring Medal")
    analysis = json.loads(golfc("analyze", "old-course", "--json").stdout)
    holes, mean = analysis["holes"], analysis["round"]["mean"]
    assert page.size == (297, 210)
    for words in (
        f"Hole {spaced(range(1, 10))} Out {spaced(range(10, 19))} In Total Hcp Net",
        f"Yards {with_totals([hole['yards'] for hole in holes])}",
        f"Par {with_totals([hole['par'] for hole in holes])}",
        f"Stroke index {spaced(hole['index'] for hole in holes)}",
        f"Expected {spaced(format(hole['mean'], '.1f') for hole in holes[:9])}",
        f"Par 72 · 7,313 yards · Standard scratch score {mean:.1f}",
        "Event Spring Medal Date 1 May",
        "Water Bunker Out of bounds",
        "Marker’s signature Player’s signature",
        *(hole["name"] for hole in holes),
    ):
        assert words in page.text


def test_each_tee_set_has_its_row_and_differing_pars_have_theirs(printed):
    (page,) = printed(HERON, "--paper", "letter", "--tee", "red")
    assert page.size == (279, 216)
    for words in (
        "White yards 372 168 461 531 123 404 390 298 512 3259 SSS",
        "Red yards 310 121 410 447 102 340 322 251 431 2734 SSS",
        "Par white, yellow 4 3 4 5 3 4 4 4 5 36 Par red 4 3 5 5 3 4 4 4 5 37",
        "Index red 5 7 3 1 9 2 4 8 6",
        "Par 37 · 2,734 yards",
        "Pick up at 12",
        "Albatross (holes 4, 8 and 9). If white is on green",
        "Winner buys the tea.",
    ):
        assert words in page.text


def test_a_course_in_metres_is_printed_in_metres(printed):
    (page,) = printed(CASES / "good" / "two-dice-links.golf")
    assert "Metres 141 350 472 170 1133" in page.text
    assert "No hole scores more than 10" in page.text


def test_a_rule_with_no_description_is_spelled_out(printed):
    (page,) = printed(CASES / "good" / "layers.golf")
    # On hole 1 a later rule always closes first.
    assert "Gimmes (hole 2). From the green: if Green is 3, hole out in 2 putts." in page.text


def test_a_board_course_says_which_tee_plays_to_which_green(printed):
    (page,) = printed(CASES / "good" / "corridor.golf")
    assert "Board 1 2 From tee One A1 Two A1 To green One B1 Two H1 Par 2 3 5" in page.text


def test_hazards_are_drawn_on_their_holes(printed):
    (page,) = printed(dice_course(4))
    drawn = [len(shapes) for shapes in shapes_by_hole(page, "Hazards", range(1, 5))]
    assert drawn[2] > drawn[0] > drawn[3] == 0


@pytest.mark.parametrize(
    ("format", "ann", "bo"),
    [
        ("medal", [0, 0, 1, 0, 0, 1, 0, 0, 0], [1, 1, 2, 2, 1, 2, 1, 1, 1]),
        ("match", [0] * 9, [1, 1, 2, 1, 1, 1, 1, 1, 1]),
    ],
)
def test_strokes_are_dotted_by_index(printed, format, ann, bo):
    (page,) = printed(HERON, "--players", "Ann,Bo", "--handicaps", "2,12", "--format", format)
    for name, strokes in (("Ann", ann), ("Bo", bo)):
        assert [len(dots) for dots in shapes_by_hole(page, name, range(1, 10))] == strokes
    assert "Handicaps are for 9 holes" in page.text


@pytest.mark.parametrize(
    ("format", "rows"),
    [
        ("match", "A B Up / down for A"),
        ("sunningdale", "A B Up / down for A"),
        ("stableford", "A Points B Points C Points D Points"),
        ("skins", "A Skins B Skins C Skins D Skins"),
        ("four-ball", "A B Better ball net C D Better ball net Up / down for A and B"),
        ("foursomes-medal", "Hazards A and B C and D Water"),
    ],
)
def test_the_card_fits_the_format(printed, format, rows):
    (page,) = printed(dice_course(4), "--format", format)
    assert rows in page.text


def played(golfc, tmp_path, *options):
    path = tmp_path / "round.json"
    result = golfc("play", "old-course", "--auto", "--seed", 3, "--json", "--save", path, *options)
    return path, json.loads(result.stdout)


def test_a_saved_round_is_filled_in_and_ringed(printed, golfc, tmp_path):
    path, round = played(golfc, tmp_path, "--players", "Ann,Bo")
    (page,) = printed(path)
    pars = [
        hole["par"] for hole in json.loads(golfc("analyze", "old-course", "--json").stdout)["holes"]
    ]
    assert f"Result {round['result']}" in page.text
    for player in round["players"]:
        assert f"{player['name']} {with_totals(player['scores'])} {player['total']}" in page.text
        cells = shapes_by_hole(page, player["name"], range(1, 19))
        rings = [sum(-1 if shape.curved else 1 for shape in cell) for cell in cells]
        over = [score - par for score, par in zip(player["scores"], pars, strict=True)]
        assert rings == [max(-2, min(2, strokes)) for strokes in over]
        assert min(over) < 0 < max(over)


def test_a_saved_match_shows_how_it_stood(printed, golfc, tmp_path):
    path, round = played(golfc, tmp_path, "--players", "Ann,Bo", "--format", "match")
    lead, stood = 0, []
    for ann, bo in zip(*(player["scores"] for player in round["players"]), strict=True):
        lead += (ann < bo) - (ann > bo)
        stood.append(f"{lead} up" if lead > 0 else f"{-lead} dn" if lead else "AS")
    assert f"Up / down for Ann {spaced(stood)} Water" in printed(path)[0].text


def test_a_saved_stableford_counts_net_points(printed, golfc, tmp_path):
    options = ("--players", "Ann", "--format", "stableford", "--handicaps", "18")
    path, round = played(golfc, tmp_path, *options)
    pars = [4, 4, 4, 4, 5, 4, 4, 3, 4, 4, 3, 4, 4, 5, 4, 4, 4, 4]
    (ann,) = round["players"]
    points = [max(0, 3 + par - score) for score, par in zip(ann["scores"], pars, strict=True)]
    assert f"18 {ann['total'] - 18} Points {with_totals(points)}" in printed(path)[0].text
    assert golfc("card", path, "-o", tmp_path / "x.pdf", "--players", "A").exit_code == 2


LAYOUTS = {
    "1 hole": (dice_course(1), (), 1),
    "20 holes": (dice_course(20, 2), (), 1),
    "27 holes": (dice_course(27, 3), (), 1),
    "144 holes": (dice_course(144), ("--players", "A"), 3),
    "12 tees, 8 players": (dice_course(18, 12), ("--players", EIGHT), 1),
    "long names": (
        dice_course(18, title=UNBREAKABLE * 3, name=UNBREAKABLE, extra=f'note "{UNBREAKABLE * 9}"'),
        ("--event", UNBREAKABLE, "--kit"),
        None,
    ),
    "pocket": (dice_course(18, 3), ("--pocket", "--paper", "letter"), 1),
    "crowded pocket": (dice_course(18, 12), ("--pocket", "--players", EIGHT), 2),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_every_length_is_printed_and_no_words_collide(printed, tmp_path, layout):
    course, options, sheets = LAYOUTS[layout]
    pages = printed(course, *options)
    assert sheets in (None, len(pages))
    words = {word for page in pages for word in page.text.split()}
    for line in course.splitlines():
        if line.startswith("hole"):
            assert set(line.split("yards ")[1].split(";")[0].split(", ")) <= words
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is needed to find the edges of words")
    xml = subprocess.check_output(["pdftotext", "-bbox", tmp_path / "card.pdf", "-"])
    for page in ElementTree.fromstring(xml).iterfind(".//{*}page"):
        boxes = [(word.text, *map(float, word.attrib.values())) for word in page]
        width, height = float(page.get("width")), float(page.get("height"))
        assert all(15 < b[1] < b[3] < width - 15 and 10 < b[2] < b[4] < height - 10 for b in boxes)
        assert [(a, b) for a, b in level_pairs(boxes) if collide(a, b)] == []


def level_pairs(boxes):
    """Every two boxes of which one starts above the other's foot."""
    boxes = sorted(boxes, key=lambda box: box[2])
    for i, box in enumerate(boxes):
        for other in takewhile(lambda other, foot=box[4]: other[2] <= foot, boxes[i + 1 :]):
            yield box, other


def collide(a, b):
    """A word's box is taller than its letters, so those on neighbouring lines overlap a little."""
    slack = 0.35 * min(a[4] - a[2], b[4] - b[2], max(a[3] - a[1], 7))
    return min(a[3], b[3]) - max(a[1], b[1]) > slack and min(a[4], b[4]) - max(a[2], b[2]) > slack


def test_all_twelve_tee_sets_are_named(printed):
    (page,) = printed(dice_course(4, 12))
    assert all(f"{tee.replace('-', ' ').capitalize()} yards" in page.text for tee in TEES)


def test_a_name_too_long_for_its_cell_is_given_in_full_below(printed):
    name = "The hole where the committee lost its collective temper in 1923"
    (page,) = printed(dice_course(4, name=name))
    assert f"Hole 2 ({name})" in page.text
