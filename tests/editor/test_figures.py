"""Averages as hints, and chances and strokes on hover."""

import pytest

from golfc import shipped
from tests.editor.editor import course
from tests.helpers import survey_of

pytestmark = pytest.mark.asyncio(loop_scope="module")

COIN = """
game coin {
  die a = 1..4
  from tee {
    when a is 1 and par is 3 -> holed in 1
    when a is 2 and tee is back -> holed in 6
    otherwise -> holed in par
  }
}
"""
HOLES = "tees front, back\n  hole 1 { par 3 }\n  hole 2..3 {\n    par 4\n  }"
COINS = course(HOLES, "coin", COIN)
# Every stroke moves one square, so the strokes to go can be counted.
STEPS = """
game steps {
  terrain grass = "."; terrain wall = "#"; terrain ditch = "😀"
  directions 4
  from any { move 1 }
  onto wall { forbidden }
  onto ditch { add 1 }
}
course "Steps" {
  game steps
  board {
    map \"\"\"
      1😀..A#.
    \"\"\"
    tee first = "1"; green home = "A"
  }
  hole 1 { tee first; green home }
}
"""


@pytest.mark.slow
async def test_each_hole_and_the_round_have_an_average(editor):
    editor.type(COINS)
    assert await editor.labels() == {
        0: "average front 10.50 (par 11), back 12.25 (par 11)",
        3: "average front 2.50, back 3.25",
        4: "average front 4.00, back 4.50",
    }
    ends = [editor.offset(COINS, hint.position) for hint in await editor.hints()]
    assert [COINS[end - 1 : end + 1] for end in ends] == ["{\n", "}\n", "{\n"]


async def test_averages_are_those_of_the_analysis(editor):
    text = shipped.examples()["old-course"].read_text()
    editor.type(text)
    survey, labels = survey_of(text), list((await editor.labels()).values())
    assert len(labels) == 19
    assert all(f"{survey.hole(n).mean:.2f}" in labels[n] for n in range(1, 19))


async def test_a_derived_par_is_shown(editor):
    editor.type(STEPS)
    assert (await editor.labels())[16] == "average 5.00 (par 5)"


async def test_a_mistake_takes_away_just_the_figures_that_it_touches(editor):
    editor.type(COINS)
    assert set(await editor.labels()) == {0, 3, 4}
    editor.type(COINS.replace("{ par 3 }", "{ par 3; haz }"))
    assert set(await editor.labels()) == {4}
    editor.type(COINS.replace("otherwise", "when par is 3"))
    assert set(await editor.labels()) == {3}
    editor.type(COINS.replace("holed in par", "holed in"))
    assert await editor.labels() == {}


async def test_the_chance_of_a_line(editor):
    said = await editor.hover(COINS.replace("otherwise", "other|wise"))
    assert said.splitlines() == [
        "Chance that this line applies at least once:",
        "",
        "- hole 1: front 75.0%; back 50.0%",
        "- holes 2 and 3: front 100.0%; back 75.0%",
    ]
    said = await editor.hover(COINS.replace("when a is 1", "when |a is 1"))
    assert "- hole 1: 25.0% (1 in 4)\n- holes 2 and 3: never\n\na: die: 1..4" in said
    assert "- hole 1: 100.0%" in await editor.hover(STEPS.replace("add 1", "|add 1"))


async def test_a_line_of_a_library_has_its_chance_on_the_course_that_uses_it(editor):
    editor.type('use "coin.golf"\n' + course(HOLES, "coin"))
    said = await editor.hover(COIN.replace("when a is 1", "|when a < 3"), "coin.golf")
    assert "at least once on a.golf:\n\n- hole 1: 50.0%" in said


async def test_a_line_of_a_built_in_has_its_chance_too(editor):
    editor.type(course("hazards none; hole 1 { par 4 }", "indoor-golf"))
    path = shipped.built_ins("games")["indoor-golf"]
    text = path.read_text().replace("when red is outbound", "|when red is outbound")
    assert "- hole 1: 16.7% (1 in 6)" in await editor.hover(text, str(path))


@pytest.mark.parametrize(
    ("row", "name", "to_go"),
    [
        ("|1😀..A#.", "A1: the tee first", "5.00"),
        ("1|😀..A#.", "B1: ditch", "3.00"),
        ("1😀.|.A#.", "D1: grass", "1.00"),
        ("1😀..|A#.", "E1: the cup of the green home", "0.00"),
        ("1😀..A|#.", "F1: wall", "a ball cannot rest here"),
        ("1😀..A#|.", "G1: grass", "no sure way to the cup"),
    ],
)
async def test_a_square(editor, row, name, to_go):
    said = await editor.hover(STEPS.replace("1😀..A#.", row))
    assert said == f"{name}\n\nStrokes to go, with best play:\n\n- hole 1: {to_go}"


async def test_a_square_of_a_ragged_map_still_has_a_name(editor):
    assert await editor.hover(STEPS.replace("A#.", "A#.\n .|#")) == "B2: wall"


async def test_the_markers_of_a_holes_own_map_and_those_that_name_themselves(editor):
    own = course('hole 1 { map """1.A""" }', "living-room-golf")
    assert (await editor.hover(own.replace("A", "|A"))).startswith("C1: the cup\n")
    assert (await editor.hover(own.replace("1.A", "|1.A"))).startswith("A1: the tee\n\nStrokes")
    shared = course('board { map """1.|A""" }; hole 1 { tee 1; green A }', "living-room-golf")
    assert (await editor.hover(shared)).startswith("C1: the cup of the green A\n")


async def test_a_counter_says_how_long_it_lasts(editor):
    text = "rule mine { counter n per round = 2; from tee { spend |n"
    assert await editor.hover(text) == "n: counter per round, starting at 2"


async def test_a_rule_says_what_it_is(editor):
    text = course("rules |mine", after='rule mine "*Ours*" {')
    assert await editor.hover(text) == "mine: *Ours*"
