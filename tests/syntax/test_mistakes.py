"""Each mistake gets one error, on the right words, and a fix that gives what was meant."""

# The table reads best with one mistake a line.
# ruff: noqa: E501

import re
import sys

import pytest

from golfc.diagnostics import Source
from golfc.syntax.parser import MOST_ERRORS, parse
from tests.syntax.sources import (
    as_holes,
    codes,
    compiled,
    course_of,
    in_block,
    in_board,
    in_course,
    in_hole,
    in_rule,
    underlined,
    whole,
    with_action,
)

MAP = 'map """\n1A\n"""\n'
MARKERS = 'tee one = "1"\ngreen one = "A"'


def with_counter(line):
    return with_action(line)


def on_board(line):
    return with_action(line, "from")


def in_flight(line):
    return with_action(line, "onto")


# Where, what was typed with the underlined part in «», the code, and the fixed text or None.
MISTAKES = [
    (in_block, "when red «=» topped -> add 1", "wrong-symbol", "when red is topped -> add 1"),
    (in_block, "when par«==»3 -> add 1", "wrong-symbol", "when par is 3 -> add 1"),
    (in_block, "when par «!=» 3 -> add 1", "wrong-symbol", "when par is not 3 -> add 1"),
    (in_block, "when par «=>» 3 -> add 1", "wrong-symbol", "when par >= 3 -> add 1"),
    (in_block, "when par is 3 «=>» add 1", "wrong-symbol", "when par is 3 -> add 1"),
    (in_block, "when par is 3 «→» add 1", "wrong-symbol", "when par is 3 -> add 1"),
    (in_block, "when par is 3«:» add 1", "wrong-symbol", "when par is 3 -> add 1"),
    (in_block, "when par in 3«-»4 -> add 1", "wrong-symbol", "when par in 3..4 -> add 1"),
    (in_block, "when par in «[3, 4]» -> add 1", "wrong-symbol", "when par in (3, 4) -> add 1"),
    (in_block, "add par «–» 1", "wrong-symbol", "add par - 1"),
    (in_block, "add par «%» 2", "wrong-symbol", None),
    (in_block, "add par «÷» 2", "wrong-symbol", "add par / 2"),
    (in_block, "add par «divided by» 2", "wrong-symbol", "add par / 2"),
    (in_block, "add par «//» 2", "comment-style", None),
    (with_counter, "«you may» rethrow red", "unknown-word", "may rethrow red"),
    (with_counter, "«can» rethrow red", "unknown-word", "may rethrow red"),
    (with_counter, "may «Free go» rethrow red", "missing-quotes", 'may "Free go" rethrow red'),
    (with_counter, "may «'Go'» rethrow red", "missing-quotes", 'may "Go" rethrow red'),
    (with_counter, 'may "Go"«:» rethrow red', "unexpected-text", 'may "Go" rethrow red'),
    (with_counter, 'may "Go" «->» rethrow red', "unexpected-text", 'may "Go" rethrow red'),
    (with_counter, "«may when par is 3 ->» add 1", "unexpected-text", "when par is 3 -> may add 1"),
    (with_counter, "spend n, «may» rethrow red", "unexpected-text", None),
    (with_counter, "may spend «1 n», rethrow red", "unknown-word", "may spend n, rethrow red"),
    (with_counter, "may spend «2» n, rethrow red", "unexpected-text", None),
    (with_counter, "may «use» n, rethrow red", "unknown-word", "may spend n, rethrow red"),
    (with_counter, "may «spnd» n, rethrow red", "unknown-word", "may spend n, rethrow red"),
    (with_counter, "may «spend n to» rethrow red", "unknown-word", "may spend n, rethrow red"),
    (with_counter, "may «spend n and» rethrow red", "unknown-word", "may spend n, rethrow red"),
    (with_counter, "may «spend»", "unfinished-statement", None),
    (with_counter, "«roll» red", "unknown-word", "throw red"),
    (with_counter, "throw red«,» white", "wrong-symbol", "throw red and white"),
    (with_counter, "may spend n, «retake the shot»", "unknown-word", "may spend n, retake"),
    (with_counter, "n «=» 2", "unknown-word", "n counts as 2"),
    (with_counter, "«n += 2»", "unknown-word", "n counts as n + 2"),
    (with_counter, "«add 1 to n»", "unknown-word", "n counts as n + 1"),
    (with_counter, "«set n to 3»", "unknown-word", "n counts as 3"),
    (in_rule, "counter n «= 2 per round»", "unknown-word", "counter n per round = 2"),
    (in_rule, "counter n «per game» = 2", "unknown-word", "counter n per round = 2"),
    (in_rule, "counter n «per-round» = 2", "unknown-word", "counter n per round = 2"),
    (in_rule, "counter n «per stroke» = 2", "unexpected-text", "counter n = 2"),
    (in_rule, "counter n = 1«..»6", "unexpected-text", None),
    (in_rule, "«counters» m, n = 2", "unknown-word", "counter m, n = 2"),
    (in_rule, "after «each hole» {}", "unknown-word", "after hole {}"),
    (in_rule, "after hole «3» {}", "unknown-word", "after hole when hole is 3 {}"),
    (in_rule, "after «round» {}", "unexpected-text", None),
    (in_course, "«golfer» gimmes", "unknown-word", "golfers gimmes"),
    (on_board, "aim «north»", "unexpected-text", None),
    (on_board, "«drift 1 north»", "unknown-word", "drift 1 towards north"),
    (on_board, "«drift 1 toward north»", "unknown-word", "drift 1 towards north"),
    (on_board, "drift «north 1»", "unknown-word", "drift 1 towards north"),
    (on_board, "drift 1 «turn» 2", "unknown-word", "drift 1 turning 2"),
    (on_board, "drift «towards» north", "unexpected-text", None),
    (on_board, "drift 1 towards «north east»", "name-with-spaces", "drift 1 towards north-east"),
    (on_board, "drift 1 turning «left»", "unknown-name", "drift 1 turning -1"),
    (with_counter, "when «has n» -> add 1", "unknown-hazard", "when n > 0 -> add 1"),
    (in_rule, "«per round counter n» = 2", "unknown-word", "counter n per round = 2"),
    (on_board, "drift «1»", "unfinished-statement", None),
    (in_flight, "slide «towards north»", "unknown-word", "slide north"),
    (in_flight, "slide «2» north", "unexpected-text", None),
    (in_block, "rethrow red«,» white", "wrong-symbol", "rethrow red and white"),
    (in_block, "«if» par is 3 -> add 1", "unknown-word", "when par is 3 -> add 1"),
    (in_block, "«else» -> add 1", "unknown-word", "otherwise -> add 1"),
    (in_block, "«else if» par is 3 -> add 1", "unknown-word", None),
    (in_block, "«wen» par is 3 -> add 1", "unknown-word", "when par is 3 -> add 1"),
    (in_block, "when par «is» in (3, 4) -> add 1", "unknown-word", "when par in (3, 4) -> add 1"),
    (in_block, "when par is 3 «add» 1", "missing-word", "when par is 3 -> add 1"),
    (in_block, "«par» is 3 -> add 1", "missing-word", "when par is 3 -> add 1"),
    (in_block, "green «2»", "missing-word", "green in 2"),
    (in_block, "when par «is 3 or 4» -> add 1", "several-values", "when par in (3, 4) -> add 1"),
    (in_block, "when par «is not 3 or 5» -> add 1", "several-values", "when par not in (3, 5) -> add 1"),
    (in_block, "when par «in 3, 4» -> add 1", "several-values", "when par in (3, 4) -> add 1"),
    (in_block, "when has «water or bunker» -> add 1", "several-values", "when has water or has bunker -> add 1"),
    (in_block, "when red is «on green» -> add 1", "name-with-spaces", "when red is on-green -> add 1"),
    (in_block, "when par in «(»3, 4 -> add 1\nadd 1", "unclosed-bracket", None),
    (in_block, "when par is 3 «->»\nwhen par is 4 -> add 1", "unfinished-statement", None),
    (in_block, "when par is 3\n«and» hole is 1 -> add 1", "broken-line", "when par is 3 and\nhole is 1 -> add 1"),
    (in_block, "when red is «->» green in 1", "unexpected-text", None),
    (in_block, "«when par is 3» { add 1 }", "unexpected-block", None),
    (in_block, "add «1.5»", "not-whole", None),
    (in_block, "add «mx»(1, 2)", "unknown-function", "add max(1, 2)"),
    (in_flight, "slide «sideways»", "unknown-direction", None),
    (in_block, "add 1 «//» late", "comment-style", "add 1 # late"),
    (in_hole, "«par»", "unfinished-statement", None),
    (in_hole, "par«:» 4", "unexpected-text", "par 4"),
    (in_hole, "par «=» 4", "unexpected-text", "par 4"),
    (in_hole, "par «four»", "unexpected-text", "par 4"),
    (in_hole, "«parr» 4", "unknown-word", "par 4"),
    (in_hole, "«par4»", "unknown-word", "par 4"),
    (in_hole, "par 4 «yards» 372", "missing-semicolon", "par 4; yards 372"),
    (in_hole, "par 4«,» yards 372", "missing-semicolon", "par 4; yards 372"),
    (in_hole, "par 4; yards 372 «yds»", "unexpected-text", "par 4; yards 372"),
    (in_hole, "par 4; hazards «bunker out of bounds»", "missing-comma", "par 4; hazards bunker, out-of-bounds"),
    (in_hole, 'par 4; hazards «"bunker"»', "needless-quotes", "par 4; hazards bunker"),
    (in_hole, 'par 4; note «"Hello»', "unclosed-quote", 'par 4; note "Hello"'),
    (in_hole, "par 4; «par 3»", "set-twice", None),
    (in_hole, "par 4; «hazards none, bunker»", "misplaced-none", None),
    (as_holes, "hole 1«-»9 { par 4 }", "wrong-symbol", "hole 1..9 { par 4 }"),
    (as_holes, "hole 1 «to» 9 { par 4 }", "wrong-symbol", "hole 1..9 { par 4 }"),
    (as_holes, "hole 1 «The Gate» { par 4 }", "missing-quotes", 'hole 1 "The Gate" { par 4 }'),
    (as_holes, "hole 1 «'Bob's'» { par 4 }", "missing-quotes", "hole 1 \"Bob's\" { par 4 }"),
    (as_holes, 'hole 1 «"Gate» { par 4; note "x" }', "unclosed-quote", 'hole 1 "Gate" { par 4; note "x" }'),
    (as_holes, 'hole 1 Gate«"» { par 4 }', "unclosed-quote", None),
    (as_holes, "hole «one» { par 4 }\nhole 2 { par 4 }", "unexpected-text", "hole 1 { par 4 }\nhole 2 { par 4 }"),
    (as_holes, "hole 1 «{» par 4\nhole 2 { par 4 }", "unclosed-brace", None),
    (as_holes, "hole 1 «{»\n  par 4\nhole 2 {\n  par 4\n}", "unclosed-brace", None),
    (as_holes, "«hole 1» par 4 }\nhole 2 { par 4 }", "missing-brace", "hole 1 { par 4 }\nhole 2 { par 4 }"),
    (as_holes, "hole 1 { par 4 }«}»\nhole 2 { par 4 }", "stray-brace", "hole 1 { par 4 }\nhole 2 { par 4 }"),
    (as_holes, "hole 1 {«{» par 4 }", "stray-brace", None),
    (as_holes, "hole «9..1» { par 4 }", "empty-range", None),
    (as_holes, "hole 1 { par 4; rules x }\n«rule x» { from tee { add 1 } }", "misplaced-statement", None),
    (in_course, "hazards bunker«,»", "unexpected-text", "hazards bunker"),
    (in_course, "rules albatross on «1»", "missing-word", "rules albatross on holes 1"),
    (in_course, "rules «albatros»", "unknown-rule", "rules albatross"),
    (in_course, "«par 72»", "misplaced-statement", None),
    (in_course, "game «indoor-golf»", "set-twice", None),
    (in_rule, "die x = «1 2 3»\nfrom tee { add x }", "missing-comma", "die x = 1, 2, 3\nfrom tee { add x }"),
    (in_rule, "die x = «d6 + 1»\nfrom tee { add x }", "unexpected-text", "die x = 2..7\nfrom tee { add x }"),
    (in_rule, "die x = 2d6«-»1\nfrom tee { add x }", "unexpected-text", None),
    (in_rule, "die x = «6..1»\nfrom tee { add x }", "empty-range", None),
    (in_rule, "«when red is topped -> add 1»", "misplaced-statement", None),
    (in_rule, "from tee «{» add 1\nfrom green { add 1 }", "unclosed-brace", None),
    (in_board, f'map «"""»\n1A\n{MARKERS}', "unclosed-map", None),
    (in_board, f"map «'''»\n1A\n'''\n{MARKERS}", "unclosed-map", MAP + MARKERS),
    (in_board, f'{MAP}tee one = «1»\ngreen one = "A"', "missing-quotes", MAP + MARKERS),
    (in_board, f'{MAP}tee one = "1"\ngreen «=» "A"', "unexpected-text", None),
    (whole, '«course "C"» { hole 1 { par 4 } }', "missing-game", None),
    (whole, '«course "C"»\ngame golf-dice\nhole 1 { par 4 }', "missing-brace", None),
    (whole, "«game golf-dice»\nhole 1 { par 4 }\nhole 2 { par 4 }", "misplaced-statement", None),
    (whole, "«rule mine» from tee { add 1 } }", "missing-brace", "rule mine { from tee { add 1 } }"),
    (whole, "rule mine {}\nrule «Mine» {}", "defined-twice", None),
    (whole, "game a extends b {}\ngame b extends «a» {}", "extends-cycle", None),
    (whole, "game a extends «golfdice» {}", "unknown-game", "game a extends golf-dice {}"),
    (whole, in_hole("par 4") + '«course "D"» {}', "two-courses", None),
    (whole, "«»# Nothing yet\n", "empty-file", None),
]  # fmt: skip


@pytest.mark.parametrize(
    ("where", "typed", "code", "fixed"), MISTAKES, ids=[m[1] for m in MISTAKES]
)
def test_a_mistake_gets_one_error(where, typed, code, fixed):
    marked = where(typed)
    text = re.sub("[«»]", "", marked)
    (diagnostic,) = compiled(text).diagnostics
    assert diagnostic.code == code
    assert (diagnostic.span.start, diagnostic.span.end) == (
        marked.index("«"),
        marked.index("»") - 1,
    )
    assert diagnostic.hint
    if fixed is None:
        assert diagnostic.fix is None
    else:
        span = diagnostic.fix.span
        assert text[: span.start] + diagnostic.fix.replacement + text[span.end :] == where(fixed)
        assert codes(where(fixed)) == []


def test_several_habits_in_one_line_are_all_reported():
    text = in_block("if red == topped && par != 3 then add 1")
    assert [words for _, words in underlined(text)] == ["if", "==", "&&", "!=", "then"]


def test_a_syntax_error_hides_no_misspelling_and_spoils_only_its_hole():
    holes = "hole 1 { par ?; hazards watter }\nhole 2 { par 4 }\nhole 3, { par 4; hazards bunkr }"
    assert [words for _, words in underlined(as_holes(holes))] == ["?", "watter", ",", "bunkr"]
    assert compiled(as_holes(holes)).sound_holes == {2}


def test_a_syntax_error_hides_no_missing_par_or_hole_elsewhere():
    holes = "hole 1 { par ? }\nhole 2 { yards 300 }\nhole 4 { par 4 }"
    assert sorted(codes(as_holes(holes))) == ["hole-missing", "missing-par", "unexpected-text"]


def test_a_rule_that_was_not_wholly_read_is_not_run():
    text = as_holes("hole 1 { par 4; rules mine }\nhole 2 { par 4 }")
    assert compiled(text + "rule mine { from tee { add ? } }").sound_holes == {2}
    assert compiled(text + "rule mine { from tee { add 1 } }").sound_holes == {1, 2}


def test_a_lost_die_excuses_only_its_own_name():
    text = in_rule("die luck = 1..?\nfrom tee { add luck, add fate }")
    assert underlined(text) == [("unexpected-text", "?"), ("unknown-name", "fate")]


def test_a_lost_terrain_does_not_make_a_dice_game_of_a_board_game():
    game = "game g {\n  terrain rough =\n  from any { move 1 }\n}\n"
    text = in_board(MAP + MARKERS).replace("living-room-golf", "g")
    assert codes(game + text) == ["unfinished-statement"]


def test_an_unknown_game_hides_only_what_depends_on_it():
    text = 'course "C" { game zzz; hazards moat; hole 2 { par 9 } }'
    assert codes(text) == ["unknown-game", "hole-missing"]
    assert compiled(text).course is None


def test_a_map_left_open_does_not_swallow_the_next_board():
    second = 'board {\n  map """\n    2B\n  """\n  tee two = "2"\n  green two = "B"\n}\nhole 1'
    text = in_board(f'map """\n1A\n{MARKERS}').replace("hole 1", second)
    assert codes(text) == ["unclosed-map"]
    assert [board.rows for board in compiled(text).course.boards] == [("1A",), ("2B",)]


def test_a_file_of_nonsense_gets_a_bounded_answer():
    _, diagnostics = parse(Source("letter.golf", "Dear Sir, thank you.\n" * 2000))
    assert len(diagnostics) == MOST_ERRORS + 1
    assert diagnostics[-1].code == "too-many-errors"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (as_holes("hole 1..999999 { par 4 }"), "past-limit"),
        (in_course("hazards bunker on holes 1..999999999"), "past-limit"),
        (in_rule("die d = 1..10000000\nfrom tee { add d }"), "past-limit"),
        (in_rule("die d = d1001"), "past-limit"),
        (in_rule(f"die {', '.join(f'x{n}' for n in range(33))} = d6"), "past-limit"),
        (in_rule(f"die d = 2d{'9' * 5000}"), "past-limit"),
        (as_holes(f"hole 1..144 {{ par 4; hazards {'water, ' * 4000}water }}"), "past-limit"),
        (in_hole(f"par {'9' * 5000}"), "past-limit"),
        (in_block(f"add {'(' * 5000}1{')' * 5000}"), "past-limit"),
        (in_block(f"add 0{' + 0' * 101}"), "past-limit"),
        (in_block(f"add {'- ' * 5000}1"), "past-limit"),
        (in_block(f"when {'not ' * 5000}par is 4 -> add 1"), "past-limit"),
        (in_block(f"when par is 4{' or par is 4' * 101} -> add 1"), "past-limit"),
        ("".join(f"game g{n} extends g{n + 1} {{}}\n" for n in range(150)) + "game g150 {}", "past-limit"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)  # fmt: skip
def test_past_a_limit(text, code):
    assert codes(text) == [code]


def test_just_within_the_limits():
    assert len(course_of(as_holes("hole 1..144 { par 4 }")).holes) == 144
    assert len(course_of(in_rule("die d = d1000")).house_rules[0].dice[0].faces) == 1000
    deepest = 95 if sys.platform == "win32" else 100
    assert course_of(in_block(f"add 0{' + 0' * deepest}"))
    assert course_of(in_block(f"add {'min(0, ' * deepest}0{')' * deepest}"))
    assert course_of(in_block(f"when {'not ' * deepest}par is 4 -> add 1"))
    assert course_of(in_block(f"when par in 1..4{' + 0' * deepest} -> add 1"))


def test_braces_nested_without_end():
    assert "unclosed-brace" in codes("hole 1 {" * 5000)
