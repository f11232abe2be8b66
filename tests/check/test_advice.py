"""Warnings and hints say what is true, and a course can allow a warning."""

import ast
import json

import pytest

from golfc.compiler import compile_source
from golfc.diagnostics import Source
from golfc.model import WARNINGS
from golfc.syntax.writer import write_course
from tests.helpers import ROOT, diagnostics_of

SLOPES = '''
game g {{ die d = d6; terrain grass = "."; terrain up = "^"
  from any {{ move d or 1 }}
  {lines} }}
course "C" {{ game g; {more}
  board {{ map """
    {row}
  """; tee t = "1"; green a = "A" }}
  hole 1 {{ tee t; green a; {hole} }} }}
'''


def on_board(lines="", row="1.....A", more="", hole=""):
    return SLOPES.format(lines=lines, row=row, more=more, hole=hole)


def with_dice(hole, more=""):
    return f'course "C" {{ game golf-dice; {more}\nhole 1 {{ {hole} }} }}\n'


def codes(text):
    return [found.code for found in diagnostics_of(text)]


def test_golfers_words_for_hazards():
    found = diagnostics_of(with_dice("par 4; hazards sand, pond, OB"))
    assert [each.fix.replacement for each in found] == ["bunker", "water", "out-of-bounds"]


def test_a_hazard_that_is_not_known_is_not_just_to_be_declared():
    (found,) = diagnostics_of(with_dice("par 4; hazards trees"))
    assert "a line for what it costs" in found.hint


def test_golfers_words_for_terrains():
    text = on_board('terrain sand = "s"; onto bunker { add 1 }')
    assert [each.fix.replacement for each in diagnostics_of(text)] == ["sand"]


@pytest.mark.parametrize(
    ("hazard", "rule"), [("water", "water-only-on-outbound"), ("bunker", "pot-bunkers")]
)
def test_an_idle_hazard_names_the_rule_that_would_bring_it_into_play(hazard, rule):
    hole = f"par 3; hazards {hazard}"
    (found,) = diagnostics_of(with_dice(hole))
    assert found.code == "idle-hazard"
    assert f"a par 3 finds it without the rule `{rule}`" in found.hint
    assert codes(with_dice(hole, f"rules {rule}")) == []


def test_no_rule_is_named_that_would_not_help():
    game = "game g { hazards water; from tee { holed in 3 } }"
    (found,) = diagnostics_of(with_dice("par 3; hazards water").replace("golf-dice", "g") + game)
    assert (found.code, "rule" in found.hint) == ("idle-hazard", False)


@pytest.mark.parametrize(
    "lines",
    [
        "onto up { slide north }",
        "over up { add 1 }",
        "from up { add 1 }",
        "onto other-green { add 1 }",
        "from green { add 1 }",
        "onto grass { when lie is up -> add 1 }",
    ],
)
def test_a_line_for_a_terrain_that_the_map_lacks_is_not_dead(lines):
    assert codes(on_board(lines)) == []


def test_a_line_for_a_terrain_that_the_map_has_may_be():
    assert codes(on_board("onto up { when hole is 2 -> add 1 }", "1..^..A")) == ["dead-line"]
    assert codes(on_board("onto up, grass { when hole is 2 -> add 1 }")) == ["dead-line"]


def test_a_library_counts_a_game_that_is_only_a_base(golfc):
    text = 'game base { terrain grass = "." }\n'
    text += "game one extends base { die d = d6; from any { move d or 1 } }"
    assert "a library of 2 games and 0 rules" in golfc("check", "-", input=text).stdout


def test_an_allowed_warning_is_not_given_even_in_a_compiled_file(golfc):
    assert golfc("check", "-", "--strict", input=on_board(hole="par 6")).exit_code == 1
    text = on_board(hole="par 6", more="Allow Odd_Par")
    assert golfc("check", "-", "--strict", input=text).exit_code == 0
    for flags in ([], ["--yaml"]):
        written = golfc("compile", "-", *flags, input=text).stdout
        assert golfc("check", "-", "--strict", input=written).exit_code == 0
    assert json.loads(golfc("compile", "-", input=text).stdout)["allow"] == ["odd-par"]
    assert "allow" not in golfc("compile", "-", input=on_board()).stdout


@pytest.mark.parametrize(
    ("allowed", "left"),
    [
        ("", ["idle-rule", "no-hazards"]),
        ("allow idle-rule", ["no-hazards"]),
        ("allow idle-rule, no-hazards", []),
        ("allow idle-rule; allow no-hazards, pocket", []),
    ],
)
def test_only_what_is_listed_is_allowed(allowed, left):
    assert sorted(codes(with_dice("par 4", f"rules water-only-on-outbound; {allowed}"))) == left


@pytest.mark.parametrize(
    ("code", "said"),
    [("odd-parr", "Did you mean `odd-par`?"), ("uncovered-throw", "An error cannot be allowed")],
)
def test_only_a_warning_can_be_allowed(code, said):
    (found,) = diagnostics_of(with_dice("par 4; hazards water", f"allow {code}"))
    assert (found.severity, found.code, found.span.text) == ("error", "unknown-warning", code)
    assert said in found.hint


def test_allow_is_written_and_formatted():
    course = compile_source(Source("a.golf", with_dice("par 4", "ALLOW pocket ,odd-par"))).course
    written = write_course(course)
    assert "\n  allow pocket, odd-par\n" in written
    assert compile_source(Source("a.golf", written)).course == course


def test_every_warning_can_be_allowed():
    found = {
        node.args[0].value
        for path in (ROOT / "src").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("Fault", "Diagnostic")
        if "severity='warning'" in ast.unparse(node)
    }
    assert found == set(WARNINGS)


def test_a_built_in_rule_that_is_a_golfer_is_blamed_where_the_golfers_are_named():
    text = '''course "C" { game living-room-golf
        golfers double-bogey-limit
        hole 1 { map """1.A""" } }'''
    (found,) = diagnostics_of(text)
    assert (found.code, found.line, found.span.text) == ("missing-fact", 2, "double-bogey-limit")
