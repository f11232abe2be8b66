"""A word that became a keyword after the first release is still a name wherever it was one."""

# The table reads best with one line of source a line.
# ruff: noqa: E501

import json
import random
import re

import pytest

from golfc.diagnostics import Source
from golfc.syntax.formatter import format_source
from golfc.syntax.writer import write_line
from tests.syntax.sources import course_of, with_action

WORDS = [
    "after", "aim", "counter", "drift", "golfers", "map", "may", "north", "outside", "per",
    "retake", "round", "score", "spend", "throw", "towards", "turning", "counts", "as",
]  # fmt: skip
# In the language of the first release. Each capital word stands for a name.
DICE_COURSE = """
course "C" {
  game GAME
  tees SET, other
  hazards HAZARD on holes 1..2
  rules RULE
  hole 1 { par 4; green GREEN; hazards HAZARD; rules RULE }
  hole 2 { par 3 }
}
game GAME {
  hazards HAZARD
  greens GREEN
  die NUMBER, spare = d6
  die NAMED per hole = FACE "Label", plain
  from tee when tee is SET and has HAZARD or has green GREEN {
    NUMBER counts as NUMBER - 1, NAMED counts as FACE, rethrow NUMBER and NAMED
    NAMED counts as FACE
    when NUMBER in 1..NUMBER or NAMED in (FACE, plain) -> NUMBER counts as -NUMBER, LIE in NUMBER
    when not NAMED is not FACE and
      lie is LIE -> add (NUMBER) * NUMBER, LIE in (2) via HAZARD
    otherwise -> LIE in max(NUMBER, 1)
    LIE in NUMBER + 1 via HAZARD and
      HAZARD
  }
  from LIE, other { holed in NUMBER }
}
rule RULE { replace die NUMBER = 1, 2; from LIE { LIE in 1 } }
"""
BOARD_COURSE = '''
course "C" {
  game GAME
  board { map """1.sA"""; tee SET = "1"; green GREEN = "A" }
  hole 1 { tee SET; green GREEN }
}
game GAME {
  clubs FACE, other
  die NUMBER = d6
  terrain grass = "."
  terrain LIE = "s"
  from LIE when club is FACE { forbidden }
  from any { NUMBER counts as 1; when lie is LIE -> move NUMBER or
    NUMBER - 1; move NUMBER }
  over LIE { add 1 }
  onto LIE, ball when lie not in (LIE) { slide north }
}
'''
KINDS = ["GAME", "SET", "HAZARD", "RULE", "GREEN", "NUMBER", "NAMED", "FACE", "LIE"]


def namings(count):
    """Every word as every kind of name, and then mixtures. Only the two dice must differ."""
    for word in WORDS:
        yield {**dict.fromkeys(KINDS, word), "NAMED": "named"}
        yield {**dict.fromkeys(KINDS, word), "NUMBER": "number"}
    rng = random.Random(1)
    for _ in range(count):
        names = {kind: rng.choice(WORDS) for kind in KINDS}
        yield names | dict(zip(("NUMBER", "NAMED"), rng.sample(WORDS, 2), strict=True))


def named(text, names):
    return re.sub("|".join(rf"\b{kind}\b" for kind in names), lambda kind: names[kind[0]], text)


@pytest.mark.parametrize("template", [DICE_COURSE, BOARD_COURSE], ids=["dice", "board"])
def test_a_course_reads_the_same_whatever_its_names(template):
    neutral = {kind: f"my-{kind.lower()}" for kind in KINDS}
    model = course_of(named(template, neutral)).model_dump_json()
    for names in namings(30):
        wanted = named(model, {neutral[kind]: name for kind, name in names.items()})
        text = format_source(Source("test.golf", named(template, names)))
        assert course_of(text).model_dump(mode="json") == json.loads(wanted), names


@pytest.mark.parametrize(
    ("line", "trigger", "may", "actions"),
    [
        ("may in 1", None, False, [{"do": "reach", "lie": "may", "strokes": 1}]),
        ("may may in 1", None, True, [{"do": "reach", "lie": "may", "strokes": 1}]),
        ("may in in 1", None, True, [{"do": "reach", "lie": "in", "strokes": 1}]),
        ("may may counts as 1", None, True, [{"do": "count as", "die": "may", "value": 1}]),
        ("may throw may", None, True, [{"do": "throw", "dice": ["may"]}]),
        ("spend spend", None, False, [{"do": "spend", "counters": ["spend"]}]),
        ("slide turning", "onto", False, [{"do": "slide", "die": "turning"}]),
        ("slide north", "onto", False, [{"do": "slide", "direction": "north"}]),
        ("slide turning -may", "onto", False, [{"do": "slide", "turning": {"op": "negate", "of": ["may"]}}]),
        ("drift towards towards turning", "from", False, [{"do": "drift", "squares": "towards", "die": "turning"}]),
        ("drift -1 turning north", "from", False, [{"do": "drift", "squares": -1, "turning": "north"}]),
    ],
)  # fmt: skip
def test_a_new_word_can_stand_beside_a_name_like_it(line, trigger, may, actions):
    declared = "die may, north, towards = d6; die turning = south, west; counter spend = 1"
    lies = "" if trigger else "from may, in { holed in 1 }"
    text = with_action(line, trigger).removesuffix("}") + f"{declared}; {lies} }}"
    (found,) = course_of(text).house_rules[0].blocks[0].lines
    assert found.may == may
    assert found.model_dump(mode="json", exclude_defaults=True)["actions"] == actions
    assert write_line(found) == line
