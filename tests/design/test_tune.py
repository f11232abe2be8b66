import itertools
import random
import re
import shutil
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfc.design.tuning.editing import Editor
from golfc.design.tuning.effects import Toggle
from golfc.design.tuning.goal import Choice, cheapest
from golfc.diagnostics import Source
from golfc.host.courses import open_course
from golfc.rules.layers import hazards_on, rules_on
from tests.helpers import CASES, ROOT, survey_of

LAYOUTS = [
    'course "C" { game golf-dice; hazards water, bunker; rules yips; hole 1..6 { par 4 } }',
    """course "C" {  # one
      game golf-dice  # two
      hazards water,  # three
        bunker on holes 1..4
      rules yips, gimmes on holes 2, 5
      hole 1..3 { par 4; hazards out-of-bounds; rules yips }  # four
      hole 4 { hazards water; par 5 }
      holes 5..6 {
        par 4  # five
        HAZARDS none
        hazards Out_Of_Bounds
      }
    }""",
    'course "C" {\n\tgame golf-dice\n\thazards none\n\thole 1..6 "Same" {\n\t\tpar 4\n\t}\n}',
]
NAMES = [("hazards", n) for n in ("water", "bunker", "out-of-bounds")] + [("rules", "yips")]


def listed(text):
    course = survey_of(text).course
    return {
        (kind, name, hole.number)
        for hole in course.holes
        for kind, names in (("hazards", hazards_on), ("rules", rules_on))
        for name in names(course, hole)
    }


@settings(max_examples=120)
@given(st.sampled_from(LAYOUTS), st.sets(st.tuples(st.sampled_from(NAMES), st.integers(1, 6))))
@pytest.mark.slow
def test_edits_make_just_the_changes_asked_for_and_keep_comments(text, picks):
    before, flips = listed(text), {(*name, number) for name, number in picks}
    editor = Editor(Source("c.golf", text))
    for (kind, name), on in itertools.product(NAMES, (True, False)):
        holes = {
            n for n in range(1, 7) if (kind, name, n) in (flips - before if on else flips & before)
        }
        if holes:
            editor.toggle(Toggle(kind, name, on, frozenset(holes)), 6)
    edited = editor.finished()
    assert listed(edited) == before ^ flips
    assert set(re.findall("#.*", edited)) == set(re.findall("#.*", text))


@pytest.mark.parametrize("seed", range(20))
def test_the_cheapest_choices_agree_with_trying_all(seed):
    luck = random.Random(seed)
    slots = [
        [Choice(i, luck.uniform(-1, 1), luck.randint(0, 3)) for i in range(4)] for _ in range(4)
    ]

    def merit(choices):
        miss = abs(sum(choice.change for choice in choices) - 0.5)
        return (sum(choice.cost for choice in choices) if miss <= 0.02 else 99, miss)

    assert merit(cheapest(slots, 0.5, 0.02)) == min(map(merit, itertools.product(*slots)))


def test_the_old_course_comes_to_80_by_hazards_alone(golfc, tmp_path):
    out = tmp_path / "tuned.golf"
    result = golfc("tune", "old-course", "--target", 80, "--rules", "none", "-o", out)
    tuned = open_course(out)
    assert abs(tuned.survey.mean() - 80) <= 0.05
    assert f"{tuned.survey.mean():.2f} analysed again" in result.stdout
    original = (ROOT / "examples" / "old-course.golf").read_text().splitlines()
    assert {line.split()[0] for line in set(out.read_text().splitlines()) ^ set(original)} == {
        "hazards"
    }
    assert golfc("tune", "old-course", "--target", 79, "-o", out).exit_code == 1
    assert open_course(out).course == tuned.course


CLUB = re.sub(
    r"  rules .* on hole.*\n", "", (ROOT / "tests/printing/balanced.golf").read_text("utf-8")
)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [[], ["--rules", "wind,heavy-rough,pot-bunkers"]], ids=len)
def test_a_club_course_gets_one_rule_for_all_holes_and_a_few_hazards(golfc, rules):
    result = golfc("tune", "-", "--target", 80, *rules, "-o", "-", input=CLUB)
    assert result.stderr.startswith(
        "To make the round 3.12 strokes harder, tune adds 1 house rule for the whole course"
    )
    assert abs(survey_of(result.stdout).mean() - 80) <= 0.05
    changes = Counter((kind, name) for kind, name, _ in listed(result.stdout) ^ listed(CLUB))
    assert [holes for (kind, _), holes in changes.items() if kind == "rules"] == [18]
    assert changes.total() <= 18 + 4
    assert ("rules", "wind") not in changes


def test_changes_are_spread_round_the_course(golfc):
    text = 'course "C" { game golf-dice; hazards bunker; hole 1..18 { par 4 } }'
    target = survey_of(text.replace("bunker", "bunker; hazards water on holes 1..3")).mean()
    tuned = golfc("tune", "-", "--target", target, "--hazards", "water", "-o", "-", input=text)
    first, second, third = sorted(number for *_, number in listed(tuned.stdout) - listed(text))
    assert (second - first, third - second) == (6, 6)


def test_a_built_in_rule_is_not_laid_over_the_designers_own(golfc):
    """Gimmes would make the round as much easier as is asked."""
    text = """course "C" { game golf-dice; hazards bunker; rules lip; hole 1..9 { par 4 } }
              rule lip { from green { when green is 3 and blue is holed -> add 1 } }"""
    target = survey_of(text.replace("rules lip", "rules lip, gimmes")).mean()
    result = golfc("tune", "-", "--target", target, "--within", 0.3, input=text)
    assert result.exit_code == 0
    assert "gimmes" not in result.stdout


MULLIGANS = """course "C" { game golf-dice; hazards bunker; rules again; golfers calm, jumpy
  hole 1..4 { par 4 } }
rule again { counter again per round = 1; from tee { may spend again, rethrow red } }
rule calm { replace die green per hole = 1, 2 }
rule jumpy { replace die green per hole = 2, 3 }"""


@pytest.mark.slow
def test_holes_that_share_a_mulligan_are_tuned_as_a_round(golfc):
    target = survey_of(MULLIGANS.replace("bunker", "bunker; hazards water on holes 1, 3")).mean()
    options = ["--target", target, "--within", 0.01, "--hazards", "water"]
    result = golfc("tune", "-", *options, "-o", "-", input=MULLIGANS)
    tuned = survey_of(result.stdout)
    assert abs(tuned.mean() - target) <= 0.01
    assert f"jumpy {tuned.for_golfer('jumpy').mean():.2f}" in result.stderr
    assert "is a golfer" in golfc("tune", "-", *options, "--rules", "calm", input=MULLIGANS).stderr


def test_a_tee_is_moved_on_a_holes_own_map_of_hexes_with_aim_and_a_counter(golfc):
    text = '''game g { directions 6; die d = 1..2; die line = -1, 0, 0, 1; terrain grass = "."
      counter again per round = 1; cup catches 1
      from any { aim; drift abs(line) turning line; may spend again, retake; move d or 1 } }
    course "C" { game g; hole 1 { map """\n.......\n..1...A\n.......\n""" } }'''
    target = survey_of(text.replace("..1", "1..")).mean()
    result = golfc("tune", "-", "--target", target, "-o", "-", input=text)
    assert "tune moves 1 tee.\nMoved the tee of hole 1 from C2 to A" in result.stderr
    assert abs(survey_of(result.stdout).mean() - target) <= 0.05


@pytest.mark.slow
def test_many_tees_are_moved_though_the_holes_share_mulligans(golfc):
    maps = ("\n".join(["." * (9 + n), "..." + "1".ljust(5 + n, ".") + "A"]) for n in range(8))
    holes = (f'hole {n} {{ map """\n{rows}\n""" }}' for n, rows in enumerate(maps, 1))
    text = f'course "C" {{ game pencil-golf; {"; ".join(holes)} }}'
    target = survey_of(text).mean() + 5
    result = golfc("tune", "-", "--target", target, "--within", 0.1, "-o", "-", input=text)
    assert result.stderr.count("Moved the tee") > 3
    assert abs(survey_of(result.stdout).mean() - target) <= 0.1


def test_a_target_out_of_reach_gives_the_range_and_writes_nothing(golfc, tmp_path):
    result = golfc(
        "tune", "old-course", "--target", 90, "--rules", "none", "-o", tmp_path / "tuned.golf"
    )
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert "76.83 to 82.20 is in reach" in result.stderr


def test_locked_holes_allowed_rules_and_a_library_in_another_folder(golfc, tmp_path):
    for name in ("heron-creek.golf", "club-rules.golf"):
        shutil.copy(CASES / "good" / name, tmp_path)
    (tmp_path / "out").mkdir()
    source, out = tmp_path / "heron-creek.golf", tmp_path / "out" / "tuned.golf"
    options = ["--rules", "gimmes", "--hazards", "water", "--lock", "1..2,9", "--tee", "red"]
    assert golfc("tune", source, "--target", 38, "-o", out, *options).exit_code == 0
    before, after = open_course(source).survey, open_course(out).survey
    assert abs(after.mean("red") - 38) <= 0.05
    assert all(before.hole(n).scores == after.hole(n).scores for n in (1, 2, 9))
    for n in range(1, 10):
        assert set(before.rules(n).hazards) ^ set(after.rules(n).hazards) <= {"water"}


def test_a_board_is_tuned_by_its_tees(golfc, tmp_path):
    source, out = CASES / "good" / "parkland.golf", tmp_path / "tuned.golf"
    assert golfc("tune", source, "--target", 45, "--lock", 2, "-o", out).exit_code == 0
    before, after = open_course(source).survey, open_course(out).survey
    assert abs(after.mean() - 45) <= 0.05
    assert len(out.read_text()) == len(source.read_text())
    tees = [survey.hole(2).board.tee for survey in (before, after)]
    assert tees[0] == tees[1]
    assert "by moving tees" in golfc("tune", source, "--target", 70).stderr


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--target", "nan"], 2, "above 0"),
        (["--target", 80, "--lock", "first"], 2, "1,17"),
        (["--target", 80, "--lock", "19"], 1, "no hole 19"),
        (["--target", 80, "--hazards", "lava"], 1, "`lava`"),
        (["--target", 80, "--rules", "friendly-cup"], 1, "`friendly-cup`"),
        (["--target", 80, "--lock", "1..18"], 1, "77.84 to 77.84"),
        (["--target", 80.05, "--within", 0.001, "--hazards", "out-of-bounds"], 1, "--within 0.04"),
    ],
)
def test_what_cannot_be_tuned(golfc, options, status, words):
    result = golfc("tune", "old-course", *options)
    assert result.exit_code == status
    assert words in result.stderr


NINE = '# Zoë’s\ncourse "Café" {\n\tgame golf-dice\n\thazards bunker\n\thole 1..9 { par 4 }\n}\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_tuning_in_place_keeps_the_encoding_and_line_ends(golfc, tmp_path, encoding, line_end):
    (path := tmp_path / "nine.golf").write_bytes(NINE.replace("\n", line_end).encode(encoding))
    options = ["--target", 41.5, "--hazards", "out-of-bounds", "--within", 0.1]
    text = golfc("tune", "-", *options, "-o", "-", input=NINE).stdout
    assert golfc("tune", path, *options, "-o", path, "--force").exit_code == 0
    assert text != NINE
    assert path.read_bytes() == text.replace("\n", line_end).encode(encoding)


@pytest.mark.parametrize(
    ("name", "options"),
    [("old-course", ["--target", 75, "--rules", "gimmes"]), ("hearthrug", ["--target", 35])],
)
@pytest.mark.slow
def test_a_compiled_course_is_tuned_as_its_source_is(golfc, tmp_path, name, options):
    compiled, out, text = (tmp_path / file for file in ("in.json", "out.yaml", "out.golf"))
    golfc("compile", name, "-o", compiled)
    assert "not-source" in golfc("tune", compiled, *options, "-o", text).stderr
    assert golfc("tune", name, *options, "-o", out).exit_code == 2
    assert golfc("tune", compiled, *options, "-o", out).exit_code == 0
    assert golfc("tune", name, *options, "-o", text).exit_code == 0
    assert "They play the same" in golfc("diff", out, text).stdout


def test_a_rule_brings_its_own_hazard(golfc):
    options = ["--target", 42, "--within", 0.2, "--rules", "gorse", "--hazards", "gorse"]
    result = golfc("tune", "-", *options, input=NINE)
    assert "Put the hazard gorse on" in result.stdout


# A ball on a tee flies farther, so a tee put down on hole 1's way would shorten that hole.
LANE = '''game lane { terrain f = "."; from tee { move 1 or 3 }; from any { move 1 } }
course "C" { game lane; hole 1 { tee a; green b }; hole 2 { tee c; green b }
  board { tee a = "1"; tee c = "2"; green b = "A"; map """\n2...1........A\n""" } }'''


def test_a_locked_hole_is_not_changed_by_another_holes_tee(golfc):
    options = ["--lock", 1, "--radius", 8, "-o", "-"]
    before = survey_of(LANE)
    results = [golfc("tune", "-", "--target", mean, *options, input=LANE) for mean in range(8, 16)]
    tuned = [survey_of(result.stdout) for result in results if not result.exit_code]
    assert tuned
    assert all(survey.hole(1).mean == pytest.approx(before.hole(1).mean) for survey in tuned)


def test_both_ends_of_a_boards_range_are_reached(golfc):
    """Both tees would do best on one square."""
    refused = golfc("tune", "-", "--target", 99, "--radius", 12, input=LANE).stderr
    for end in re.search(r"([\d.]+) to ([\d.]+) is in reach", refused).groups():
        assert golfc("tune", "-", "--target", end, "--radius", 12, input=LANE).exit_code == 0


@pytest.mark.parametrize(("name", "words"), [("lib.golf", "an input"), ("no/x.golf", "no folder")])
def test_where_a_tuned_course_cannot_go(golfc, tmp_path, name, words):
    (library := tmp_path / "lib.golf").write_text("rule r { pick up at 9 }")
    (path := tmp_path / "c.golf").write_bytes(f'use "lib.golf"\n{NINE}'.encode())
    result = golfc("tune", path, "--target", 41, "-o", tmp_path / name, "--force")
    assert (result.exit_code, library.read_text()) == (1, "rule r { pick up at 9 }")
    assert words in result.stderr
