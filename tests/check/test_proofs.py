"""Each course marks every diagnostic that it must get, on its line: `#! code: words`."""

import re

import pytest

from tests.helpers import diagnostics_of

MARK = re.compile(r"#! ([\w-]+): (.*)")


def with_rule(rule, holes="hole 1 { par 4 }", listed="rules mine"):
    head = 'course "C" {\ngame golf-dice\nhazards water, bunker, out-of-bounds'
    return f"{head}\n{listed}\n{holes}\n}}\nrule mine {{\n{rule}\n}}"


def with_game(game, holes="hole 1 { par 3 }"):
    return f'game g {{\ndie d = d6\n{game}\n}}\ncourse "C" {{\ngame g\n{holes}\n}}'


COURSES = {
    "uncovered throw in a later lie, once for all holes": with_game(
        """from tee { when d > 4 -> sand in 1; holed in 3 }
        from any { when d is 1 -> add 1 }
        from sand {  #! uncovered-throw: hole 1 (and holes 2 to 4), no line says
          when d < 6 -> holed in 2
        }""",
        "hole 1..4 { par 3 }",
    ),
    "uncovered only from one tee set": with_game(
        "from tee when par is 3 { holed in d }  #! uncovered-throw: from the red tees",
        "tees white, red; hole 1 { par 3, 4 }",
    ),
    "a throw that cannot happen needs no line": with_game(
        """die k per hole = d6
        from tee { when k > 4 -> sand in 1; holed in d }
        from sand { when k > 4 -> holed in 2 }"""
    ),
    "a lie past the pick-up is never played": with_game(
        """pick up at 4
        from tee { when d is 1 -> sand in 4; holed in 3 }
        from sand { when d is 1 -> holed in 1 }  #! dead-line: never"""
    ),
    "otherwise is skipped after an open line": with_game(
        """from tee {  #! uncovered-throw: no `when` or `otherwise`
          when d is 1 -> add 1
          otherwise -> holed in 3
        }"""
    ),
    "a hole in none": with_game("from tee { holed in d - 1 }  #! score-under-one: score 0"),
    "holing out may be free": with_game("from tee { green in d }; from green { holed in 0 }"),
    "via on a hole without the hazard": with_game(
        """hazards water
        from tee { green in 1 via water }  #! score-under-one: has no water
        from green { holed in d }""",
        "hole 1 { par 3; hazards water }; hole 2 { par 3 }",
    ),
    "the line that takes strokes off is blamed": with_game(
        """from tee {
          add -1  #! score-under-one: d is 1
          add 0
          holed in d
        }"""
    ),
    "a replaced die is blamed for a built-in line": with_rule(
        "replace die green per hole = -1, 1  #! score-under-one: green is -1"
    ),
    "a die turned on an earlier stroke is blamed": with_rule(
        "from tee { when red is topped -> green counts as -1 }  #! score-under-one: red is topped"
    ),
    "a loop through a built-in line": with_rule(
        "from green { when green is 3 -> tee in 1 }  #! loop-without-pick-up: back to the tee"
    ),
    "a loop found by a second way in": with_game(
        """die k per hole = 1, 2
        from tee { when k is 1 -> k counts as 1, b in 1; a in 1 }
        from a { when k is 2 -> k counts as 1, b in 1; holed in d }
        from b { when k is 1 -> k counts as 3, a in 1 }  #! loop-without-pick-up: back to the a"""
    ),
    "a loop that no throw takes": with_game(
        """from tee {
          when d > 6 -> tee in 1  #! dead-line: never
          holed in d
        }"""
    ),
    "a loop with no way out": with_game(
        """pick up at 9
        from tee { when d is 1 -> pit in 1; holed in 3 }
        from pit { pit in d }  #! endless-loop: lets some throw out"""
    ),
    "a length is needed only where it is read": with_rule(
        "from tee { when par is 5 and yards > 500 -> add 1 }",
        "hole 1 { par 4 }; hole 2 { par 5; metres 480 }",
    ),
    "a missing length in a block's head": with_rule(
        "from tee when metres > 300 { add 1 }  #! missing-fact: no length is given for hole 2",
        "hole 1 { par 4; yards 400 }; hole 2 { par 4 }",
    ),
    "pick up at nothing": with_rule("pick up at par - 4  #! out-of-range: comes to 0"),
    "pick up by a missing length": with_rule("pick up at yards  #! missing-fact: no length"),
    "too many strokes": with_game("from tee { holed in d * 20 }  #! past-limit: d is 6"),
    "a product that runs away": with_game(
        "from tee {\n"
        + "d counts as d * d\n" * 4
        + "d counts as d * d  #! past-limit: 18 digits\nholed in min(d, 5) }"
    ),
    "too much work": with_game(
        "die a, b = 1..80; die c = 1..1000\n"
        "from tee { when a > b -> add 1; when a * c > b * c + 9 -> add 1; holed in d }",
        "hole 1 { par 3 }  #! too-much-work: 3,000,000",
    ),
    "too many digits": with_game(
        """die k = 1..997
        pick up at 100  #! too-many-digits: past the limit of 9,356,944
        from tee { when k is 1 -> holed in 1; tee in 1 }""",
        "hole 1..144 { par 3 }",
    ),
    "a turned die feeds a built-in": with_rule(
        "from tee { when red is topped -> red counts as on-green }  #! counts-as-chain: golf-dice"
    ),
    "a turned die feeds the next line": with_game(
        """from tee {
          when d is 1 -> d counts as 2
          when d is 2 -> d counts as 3  #! counts-as-chain: d is 1
          holed in d
        }"""
    ),
    "a turned die feeds a later stroke": with_rule(
        """from tee { when red is topped -> green counts as 3 }
        from green { when green is 3 -> green counts as 2 }  #! counts-as-chain: `green`"""
    ),
    "turns in the other order do not feed": with_game(
        "from tee { when d is 2 -> d counts as 3; when d is 1 -> d counts as 2; holed in d }"
    ),
    "a rule that applies but changes nothing": with_rule(
        "from green { holed in green }", listed="rules mine  #! idle-rule: `mine`"
    ),
    "a rule that matters on one tee set": with_rule(
        "from tee when tee is red { add 1 }", "tees white, red; hole 1 { par 4 }"
    ),
    "a rule that only lends a die": with_rule(
        "die wind = d2 }\nrule windy { from tee { add wind }", listed="rules mine, windy"
    ),
    "a hazard that no throw finds": """course "C" {
        game golf-dice
        hole 1 { par 3; hazards bunker }  #! idle-hazard: `bunker`
    }""",
    "no hazards on purpose": 'course "C" { game golf-dice; hazards none; hole 1 { par 4 } }',
    "a name and a proof in one run": with_game(
        "from tee { when d < 6 -> holed in d }  #! uncovered-throw: d is 6",
        "hole 1 { par 3 }\nhole 2 { par 3; hazards moat }  #! unknown-hazard: moat",
    ),
    "a library's game is tried": """game g {
        pars 3, 4; die d = d6
        from tee { when par is 3 or d < 6 -> holed in d }  #! uncovered-throw: On a par 4,
    }""",
    "a library's base game may leave gaps": """
        game base { die d = d6; from tee { when d < 6 -> holed in d } }
        game whole extends base { from tee { when d is 6 -> holed in 2 } }""",
}


@pytest.mark.parametrize("text", COURSES.values(), ids=COURSES)
def test_marked_diagnostics_and_no_others(text):
    lines = enumerate(text.splitlines(), 1)
    marks = [(n, *mark.groups()) for n, line in lines if (mark := MARK.search(line))]
    found = diagnostics_of(text)
    assert [(d.line, d.code) for d in found] == [(line, code) for line, code, _ in marks]
    for diagnostic, (_, _, words) in zip(found, marks, strict=True):
        assert words in f"{diagnostic.message} {diagnostic.hint}"


def test_a_clean_check_is_one_line(golfc):
    result = golfc("check", "boxed")
    assert re.fullmatch(r".+: 18 holes, par 72, average 84\.74\n", result.stdout)


def test_strict_fails_on_a_warning(golfc):
    text = 'course "C" { game golf-dice; hole 1 { par 4 } }'
    assert golfc("check", "-", input=text).exit_code == 0
    assert golfc("check", "-", "--strict", input=text).exit_code == 1


def test_a_library_says_how_far_its_rules_were_checked(golfc):
    result = golfc("check", "-", input="rule windy { from tee { add gust } }")
    assert result.exit_code == 0
    assert "Only the syntax of windy" in result.stdout
