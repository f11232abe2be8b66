"""Maps: the formats, the mending of untidy data, and the choice among courses."""

import json
import random
import sys

import pytest

from golfc import limits
from golfc.diagnostics import GolfError
from tests.importing.maps import (
    CLUB,
    FORMATS,
    Drawn,
    area,
    geojson,
    hole,
    imported,
    line,
    mutated,
    overpass,
    refused,
    ring,
    round_of,
    said,
    xml,
)  # fmt: skip

ONE = hole((0, 0), (0, 380), ref=1, par=4)


def yards(made):
    return [each.yards[0] for each in made.course.holes]


def hazards(*drawn, **options):
    return imported([*ONE, *drawn], **options).course.holes[0].hazards


def warnings(made):
    return [warning.code for warning in made.account.warnings]


@pytest.mark.parametrize("saved", FORMATS.values(), ids=FORMATS)
def test_every_format_gives_the_same_course(saved):
    made = imported(saved(CLUB))
    assert made.course.title == "Alder Vale"
    assert [(h.name, *h.par, *h.yards, *h.index, h.hazards) for h in made.course.holes] == [
        ("Long Acre", 4, 380, 2, ("bunker", "out-of-bounds")),
        ("Brook", 3, 160, 3, ("water",)),
        (None, 5, 514, 1, ()),
    ]


def test_the_command_writes_a_course_with_its_credit(golfc, tmp_path):
    (saved := tmp_path / "map.osm").write_bytes(xml(CLUB).encode("utf-16"))
    done = golfc("import", saved, "--units", "metres", "-o", out := tmp_path / "club.golf")
    assert '"Alder Vale", 3 holes, par 12, 963 metres' in done.stdout
    text = out.read_text("utf-8")
    assert "\n# Map data © OpenStreetMap contributors, under the ODbL" in text
    assert 'note "Map data © OpenStreetMap contributors, under the ODbL' in text
    assert golfc("check", out).exit_code == 0


@pytest.mark.parametrize(("text", "words"), [("", "is empty"), ("Too many nodes", "many nodes")])
def test_a_failed_export(golfc, tmp_path, text, words):
    (saved := tmp_path / "map.osm").write_text(text)
    done = golfc("import", saved)
    assert (done.exit_code, words in done.stderr) == (1, True)


@pytest.mark.parametrize("origin", [(179.999, -17), (-3, 64), (145, -38)])
def test_lengths_hold_round_the_globe(origin):
    drawn = hole((0, 0), (300, 400), ref=1)
    assert abs(yards(imported(geojson(drawn, origin=origin)))[0] - 500) <= 2


def test_a_scorecard_with_elements_is_not_a_map():
    card = {"elements": [{"hole": 1, "par": 4, "type": "long"}, {"hole": 2, "par": 3}]}
    assert not imported(json.dumps(card)).course.notes


def test_json_is_known_for_a_map_whatever_the_order_of_its_keys():
    river = Drawn({"waterway": "river"}, [(-200, y) for y in range(300)])
    whole = json.loads(overpass([river, *CLUB], inline=True))
    assert yards(imported(json.dumps(whole, sort_keys=True))) == [380, 160, 514]


def test_an_element_given_again_without_its_tags_keeps_them():
    whole = json.loads(overpass(CLUB))
    whole["elements"] += [{k: v for k, v in e.items() if k != "tags"} for e in whole["elements"]]
    assert yards(imported(json.dumps(whole))) == [380, 160, 514]


def test_what_an_editor_has_deleted_is_gone():
    assert yards(imported(xml(CLUB).replace('id="5011"', 'id="5011" action="delete"'))) == [
        380,
        160,
    ]


LAUGHS = '<?xml version="1.0"?><!DOCTYPE osm [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><osm>&b;</osm>'
TAGS_ONLY = {"elements": [{"type": "way", "id": 1, "tags": {"golf": "hole", "ref": "1"}}]}


@pytest.mark.parametrize(
    ("saved", "code", "words"),
    [
        (LAUGHS, "unreadable-map", "does not expand"),
        (xml(CLUB)[:900], "unreadable-map", "damaged at line"),
        (geojson(CLUB)[:900], "unreadable-map", "damaged at line 1"),
        ('{"type": "Feature", "a": ' + "[" * 200_000, "unreadable-map", "nested"),
        ('{"osm3s": {}, "elements": [], "remark": "runtime error"}', "unreadable-map", "query"),
        (b"\0\0\0\r\n\tOSMHeader\x18", "unreadable-map", ".pbf"),
        ("<osm/>", "no-holes", "press Export"),
        ('{"version": 0.6, "elements": []}', "no-holes", "golf=hole"),
        (ONE[1:], "no-holes", "draw a line"),
        (json.dumps(TAGS_ONLY), "no-holes", "out geom"),
        ("<osm>" + " " * limits.MAP_BYTES, "map-too-large", "20 MB"),
        (ONE[:1] * (limits.MAP_HOLES + 1), "map-too-large", "500 holes"),
        ([line((0, 0), (0, 99))] * (limits.HOLES + 1), "too-many-holes", "145 holes"),
    ],
    ids=range(13),
)
def test_refusals(saved, code, words):
    found = refused(saved)
    assert (found.code, found.file) == (code, "club")
    assert words in str(found)


@pytest.mark.parametrize("limit", ["MAP_POINTS", "MAP_FEATURES", "MAP_BUNKERS_AND_WATERS"])
def test_too_much_on_the_map(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    assert refused(xml(CLUB)).code == "map-too-large"


def test_options_that_do_not_apply():
    assert "--tees cannot be used with a map" in refused(CLUB, tees=("red",)).message
    assert "with a dice game" in refused(CLUB, one_board=True).message
    assert "with a scorecard" in refused("Hole,1,2\nPar,4,3", one_board=True).message


def test_without_the_geometry_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "shapely", None)
    assert refused(CLUB).code == "maps-unavailable"


@pytest.mark.parametrize(
    "tags", [{"ref": "0{}"}, {"name": "Dołek nr {}"}, {"name": "{}th hole"}, {"ref": "H{}"}, {}]
)
def test_holes_are_put_in_order(tags):
    drawn = round_of(7, **tags)
    random.Random(1).shuffle(drawn)
    made = imported([*drawn, area(60, -40, 20, 20, golf="clubhouse")])
    assert yards(made) == list(range(341, 348))
    assert not any(each.name for each in made.course.holes)
    assert ("does not number holes 1 to 7" in said(made)) == (not tags)


@pytest.mark.parametrize(
    ("name", "kept"),
    [("1 - The Pond", "The Pond"), ("Hole 1 (par 4)", None), ("Hell Hole", "Hell Hole"),
     ("Route 66", "Route 66"), ('"""\n{}', '""" {}')],
)  # fmt: skip
def test_names(name, kept):
    assert imported(hole((0, 0), (0, 380), ref=1, name=name)).course.holes[0].name == kept


def test_holes_without_numbers_fill_the_gaps():
    drawn = round_of(6, ref="{}")
    for at in (3, 12):
        del drawn[at].tags["ref"]
    made = imported(drawn[::-1])
    assert yards(made) == list(range(341, 347))
    assert "does not number holes 2 and 5" in said(made)


def test_a_number_given_twice_is_a_slip():
    drawn = round_of(6, ref="{}")
    drawn[12].tags["ref"] = "2"
    assert yards(imported(drawn)) == list(range(341, 347))


def test_greens_that_are_played_twice_make_two_loops():
    drawn = round_of(3)
    made = imported(drawn + [line(*each.points) for each in drawn[::3]])
    assert yards(made) == [341, 342, 343] * 2


def test_a_line_with_two_numbers_is_two_holes():
    drawn = round_of(9)
    for n, each in enumerate(drawn[::3], 1):
        each.tags.update(ref=f"{n};{n + 9}", handicap=f"{2 * n - 1};{2 * n}")
    made = imported(drawn)
    assert yards(made) == list(range(341, 350)) * 2
    assert [h.index[0] for h in made.course.holes] == [*range(1, 18, 2), *range(2, 19, 2)]


def test_a_line_for_each_tee_and_a_line_in_pieces():
    pieces = [line((90, 380), (90, 200), ref=2), line((90, 200), (90, 50), ref=2)]
    made = imported([line((5, 60), (0, 380), ref=1), *ONE, *pieces])
    assert yards(made) == [380, 330]
    assert "a second, shorter line for hole 1" in said(made)


def test_a_hole_drawn_backwards_is_turned_round():
    # The pond would be in play if it were beside the green.
    made = imported([line((0, 380), (0, 0), ref=1), *ONE[1:], area(25, 10, 9, 9, natural="water")])
    assert made.course.holes[0].hazards == ()
    assert "hole 1 ran from green to tee" in said(made)


def test_a_hole_with_no_green_is_not_turned_towards_the_last_one():
    made = imported([*ONE, line((24, 380), (200, 380), ref=2)])
    assert "turned round" not in said(made)
    assert "No green is mapped for hole 2" in said(made)
    assert "No tee is mapped for hole 2" in said(made)


def test_holes_with_no_line():
    marks = [area(90, 380, 9, 9, golf="tee", ref="2"), area(90, 80, 20, 20, golf="green", ref="2")]
    made = imported([*ONE, *marks, area(180, 200, 50, 440, golf="hole", ref="3")])
    assert yards(made) == [380, 300, 400]
    assert "no line of play for holes 2 and 3" in said(made)


def test_holes_that_are_mapped_as_points():
    cups = [line((0, 381), ref=1), line((90, 80), ref=2), line((300, 300), ref=3)]
    made = imported([*ONE, *cups, area(90, 380, 9, 9, golf="tee", ref="2")])
    assert yards(made) == [380, 300]
    assert [w.message[:6] for w in made.account.warnings] == ["Hole 3"]


def test_no_hole_is_dropped_in_silence():
    made = imported([*ONE, line((90, 0), (90, 5000), ref=2), line((90, 380), (90, 0), ref=3)])
    assert warnings(made) == ["hole-left-out", "holes-renumbered"]
    assert "# To check: Hole 2 (way 5004) cannot be used" in made.text
    assert made.course.holes[1].notes == ("Hole 3 on the real course.",)


@pytest.mark.parametrize(
    ("tag", "par"), [("5", 5), ("5;4", 5), ("", 4), ("44", 4), ("2", 4), ("four", 4), ("-5", 4)]
)
def test_pars(tag, par):
    made = imported(hole((0, 0), (0, 440), ref=1, par=tag))
    assert made.course.holes[0].par == (par,)
    assert ("comes from the length" in said(made)) == (par == 4)


def test_a_likely_par_on_an_unlikely_length_is_kept():
    made = imported(hole((0, 0), (0, 200), ref=1, par=5))
    assert made.course.holes[0].par == (5,)
    assert "length does not suit it" in said(made)


def test_a_par_that_the_game_cannot_play():
    made = imported(CLUB, "indoor-golf")
    assert [each.par for each in made.course.holes] == [(4,)] * 3
    assert warnings(made) == ["par-changed"]


@pytest.mark.parametrize(
    ("tag", "length"), [("355", 388), ("384", 384), ("370 m", 405), ("99", 380)]
)
def test_a_tagged_length(tag, length):
    assert yards(imported(hole((0, 0), (0, 380), ref=1, dist=tag))) == [length]


def test_stroke_indexes():
    drawn = round_of(6, ref="{}", handicap="{}")
    drawn[3].tags["handicap"] = "1"
    assert [h.index[0] for h in imported(drawn).course.holes] == [1, 2, 3, 4, 5, 6]
    made = imported(round_of(6, ref="{}", handicap="7"))
    assert warnings(made) == ["index-left-out"]
    assert not any(each.index for each in made.course.holes)


BOW_TIE = [(10, 200), (40, 240), (40, 200), (10, 240), (10, 200)]
COAST = [(25, -900), (25, 900)]


@pytest.mark.parametrize(
    ("drawn", "found"),
    [
        (area(30, 250, 20, 20, natural="water"), "water"),
        (area(70, 250, 20, 20, natural="water"), None),
        (area(0, -25, 20, 20, natural="water"), None),
        (area(0, 40, 20, 20, natural="water"), "water"),
        (Drawn({"natural": "water"}, BOW_TIE), "water"),
        (Drawn({"natural": "water"}, ring(30, 250, 20, 20)[:-1]), "water"),
        (Drawn({"natural": "water"}, ring(0, 200, 400, 800), (ring(0, 200, 200, 600),)), None),
        (Drawn({"waterway": "ditch"}, [(-50, 200), (50, 200)]), "water"),
        (Drawn({"waterway": "ditch", "tunnel": "culvert"}, [(-50, 200), (50, 200)]), None),
        (Drawn({"natural": "coastline"}, COAST), "water"),
        (Drawn({"golf": "bunker"}, [(15, 370)]), "bunker"),
        (Drawn({"golf": "out_of_bounds"}, [(30, 0), (30, 400)]), "out-of-bounds"),
        (area(0, 200, 200, 600, leisure="golf_course"), None),
    ],
)
def test_hazards_that_are_in_play(drawn, found):
    assert hazards(drawn) == ((found,) if found else ())


def test_a_bunker_is_the_nearer_holes():
    made = imported([*ONE, *hole((45, 380), (45, 0), ref=2), area(35, 200, 6, 6, golf="bunker")])
    assert [each.hazards for each in made.course.holes] == [(), ("bunker",)]


def test_a_scribble_is_left_out():
    chance = random.Random(1)
    knot = [(chance.uniform(10, 30), chance.uniform(200, 220)) for _ in range(3000)]
    assert "past mending" in said(imported([*ONE, Drawn({"natural": "water"}, knot)]))


def test_absurd_features_are_left_out():
    absurd = [area(200, 200, 400, 400, golf="tee"), area(200, 200, 900, 900, natural="water")]
    made = imported(round_of(3, ref="{}") + absurd)
    assert "tagged as a tee, but it covers 13.4 hectares" in said(made)
    assert "covers 6 tees and greens" in said(made)
    assert made.course.no_hazards


LAKE, RIDGE = list(range(341, 344)), list(range(341, 345))


@pytest.mark.parametrize(
    ("drawn", "ridge"),
    [
        (round_of(3, name="Lake {}") + round_of(4, 300, name="Ridge {}"), "ridge"),
        (round_of(3, ref="L{}") + round_of(4, 300, ref="R{}"), "r"),
        (
            round_of(3, ref="{}") + round_of(4, 300, ref="{}", **{"golf:course:name": "Ridge"}),
            "ridge",
        ),
        (round_of(3, ref="{}") + round_of(4, 300, ref="{}"), "1"),
        (round_of(3) + round_of(4, 3000), "1"),
        (
            [
                *round_of(3),
                *round_of(4, 300),
                area(170, 170, 300, 500, leisure="golf_course", name="Lake"),
                area(530, 170, 400, 500, leisure="golf_course", name="Ridge"),
            ],
            "ridge",
        ),
    ],
)
def test_several_courses(drawn, ridge):
    found = refused(drawn)
    assert found.code == "several-courses"
    assert "with 4 holes" in found.message
    assert yards(imported(drawn, courses=(ridge,))) == RIDGE
    assert yards(imported(drawn, courses=("2", ridge))) == LAKE + RIDGE
    assert refused(drawn, courses=("heath",)).code == "no-such-course"


def test_one_course_in_two_boundaries():
    bounds = [area(x, 170, 180, 500, leisure="golf_course", name=f"{x}") for x in (135, 315)]
    assert yards(imported(round_of(4, ref="{}") + bounds)) == RIDGE


def test_one_course_on_two_sites():
    assert yards(imported([*ONE, *hole((1500, 0), (1500, 300), ref=2)])) == [380, 300]


def test_a_short_course_does_not_take_the_back_nine():
    # Its last green is beside the tenth tee.
    short = [
        line((900 - 40 * (9 - n), 500), (900 - 40 * (9 - n), 400), ref=n) for n in range(1, 10)
    ]
    drawn = round_of(18, ref="{}") + short
    assert yards(imported(drawn, courses=("1",))) == list(range(341, 359))
    assert yards(imported(drawn, courses=("2",))) == [100] * 9


def test_a_hole_that_strays_into_the_next_club():
    bounds = [area(x, 170, 800, 500, leisure="golf_course", name=f"{x}") for x in (370, 1170)]
    drawn = round_of(9, ref="{}") + round_of(9, 760, ref="{}") + bounds
    assert yards(imported(drawn, courses=("370",))) == list(range(341, 350))


def test_a_practice_hole_beside_a_full_course_is_named():
    made = imported(round_of(9, ref="{}") + hole((0, 0), (0, 90)))
    assert len(made.course.holes) == 9
    assert warnings(made) == ["hole-left-out"]
    assert "way 5028" in said(made)


def test_mutated_maps():
    def is_imported(seed):
        try:
            return bool(imported(mutated(random.Random(seed))))
        except GolfError as error:
            # Any other is a fault in the course that was written.
            assert error.diagnostics[0].file == "club"
            return False

    assert 20 < sum(map(is_imported, range(40))) < 38
