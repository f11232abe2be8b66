"""Each case marks the text that must be underlined with «», and names the codes in order."""

# The table reads best with one mistake a line.
# ruff: noqa: E501

import re

import pytest

from golfc.compiler import compile_source
from golfc.compiler.compiled_file import write_compiled
from golfc.diagnostics import Source


def dice(rule="", hole="par 4", course=""):
    return f"""course "C" {{ game golf-dice; rules mine; {course}
        hole 1 {{ {hole} }} }}
        rule mine {{ {rule} }}"""


def line(text):
    return dice(f"from tee {{ {text} }}")


def holes(text, more=""):
    return f'course "C" {{ game golf-dice\n{text} }}\n{more}'


MARKERS = 'tee one = "1"; green one = "A"'


def board(rule="", rows="1..gA", markers=MARKERS, hole="tee one; green one", course=""):
    return f'''course "C" {{ game living-room-golf; rules mine
        board {{ map """\n{rows}\n"""; {markers} }}
        {course}
        hole 1 {{ {hole} }} }}
        rule mine {{ {rule} }}'''


def compiled(marked):
    return compile_source(Source("test.golf", re.sub("[«»]", "", marked)))


def names(count):
    return ", ".join(f"n{number}" for number in range(count))


def hole_map(rows, hole="", course="", more=""):
    return f'''course "C" {{ game living-room-golf; {course}
        hole 1 {{ map """\n{rows}\n"""; {hole} }} }}\n{more}'''


def golfers(a="", b="", both="", listed="a, b"):
    rules = f"rule a {{ {a} }}; rule b {{ {b} }}; rule both {{ {both} }}"
    return holes(f"rules both; golfers {listed}; hole 1..2 {{ par 4 }}", rules)


def after(text):
    declared = "counter n per round = 0; counter h per hole = 0; counter s = 0; die k per hole = d2"
    return dice(f"{declared}; die sky per round = 1, 2; after hole {{ {text} }}")


def own_map_marked(text):
    return text.replace('map """', '«map """»')


PER_ROUND = "counter n per round = 1"
PLAIN_BOARD = 'board { map """\n1.A\n""" }'
OWN = 'course "C" { game own; hole 1 { par 4 } }\n'
SECOND_BOARD = 'board { map """\n2.B\n"""; tee two = "2"; green two = "B" }'

FAULTS = [
    # Names and types.
    (line("when «rde» is topped -> add 1"), "unknown-name", "`red`"),
    (line("green in «par-1»"), "unknown-name", "`par - 1`"),
    (line("green in «par-green-1»"), "unknown-name", "`par - green - 1`"),
    (line("add «topped»"), "unknown-name", "`red is topped`"),
    (line("when green is «two» -> add 1"), "unknown-name", "is a number"),
    (line("when red is «outbond» -> add 1"), "unknown-face", "`outbound`"),
    (line("when red in (topped, «water») -> add 1"), "unknown-face", "`yards-300`"),
    (line("when red is «green» -> add 1"), "unknown-face", "two named dice"),
    (line("when red in («white») -> add 1"), "unknown-face", "`red is white`"),
    (line("red counts as «shank»"), "unknown-face", "`topped`"),
    (line("when «red» + 1 > 3 -> add 1"), "not-a-number", "`red is on-green`"),
    (line("when «red» < topped -> add 1"), "not-a-number", "`<`"),
    (line("when red is «3» -> add 1"), "not-a-number", "are names"),
    (line("when red in «1..3» -> add 1"), "not-a-number", "are names"),
    (line("when green is «red» -> add 1"), "not-a-number", "`red`"),
    (line("green counts as «red»"), "not-a-number", "`red`"),
    (line("add «lie»"), "not-a-number", "`lie is tee`"),
    (line("when «topped is red» -> add 1"), "wrong-way-round", "`red is topped`"),
    (line("when «tee» is white -> add 1"), "unknown-tee-set", "no tee sets"),
    (dice("from tee when tee is «rde» {}", course="tees red"), "unknown-tee-set", "`red`"),
    (line("when lie is «gren» -> add 1"), "unknown-lie", "`green`"),
    (line("when «club» is putter -> add 1"), "unknown-club", "no clubs"),
    (line("when has «watter» -> add 1"), "unknown-hazard", "`water`"),
    (line("green in 2 via «sand»"), "unknown-hazard", "`bunker`"),
    (line("when has green «slow» -> add 1"), "unknown-green", "`greens slow`"),
    (line("rethrow red and «blew»"), "unknown-die", "`blue`"),
    (line("«par» counts as 3"), "unknown-die", "`red`"),
    (line("«gorse» in 1"), "unknown-lie", "`from gorse"),
    (line("«gren» in 1"), "unknown-lie", "`green`"),
    # Lines.
    (line("add «abs(1, 2)»"), "wrong-value-count", "1 value"),
    (line("add «min(1)»"), "wrong-value-count", "2 or more"),
    (line("when green in «3..1» -> add 1"), "empty-range", "`1..3`"),
    (line("holed in 1, «add 5»"), "action-after-closing", "before `holed in`"),
    (line("green in 1, «holed in 5»"), "action-after-closing", "one closing"),
    (line("green in «1» via water and bunker"), "too-many-via", "2 hazards"),
    (line("add «101»"), "past-limit", "100"),
    (line("add «-50 * 3»"), "past-limit", "100"),
    (dice("pick up at «101»"), "out-of-range", "100"),
    (dice(course="pick up at «0»"), "out-of-range", "at least 1"),
    (dice("pick up at «green»"), "die-not-allowed", "before play"),
    (dice(course="pick up at 2 * «parr»"), "unknown-name", "`par`"),
    (line("«move 1»"), "wrong-kind-of-game", "dice game"),
    (dice("«onto water» { add 1, drop back }"), "wrong-kind-of-game", "only `from`"),
    (dice('«terrain mud = "m"»'), "wrong-kind-of-game", "`terrain`"),
    (dice("cup catches «0»"), "wrong-kind-of-game", "`cup catches`"),
    (OWN + "«game own» { from green { holed in 1 } }", "no-tee-block", "`from tee"),
    # Declarations.
    (dice("die «par» = d6"), "reserved-name", "fact"),
    (dice("die «max» = d6"), "reserved-name", "function"),
    (dice("die «has» = d6"), "reserved-name", "operator"),
    (dice("from «holed» { add 1 }"), "reserved-name", "finished"),
    (dice("from «slide» { add 1 }"), "reserved-name", "action"),
    (line("«any» in 1"), "reserved-name", "every lie"),
    (dice("hazards «none»"), "reserved-name", "`hazards none`"),
    (dice("hazards «green»"), "reserved-name", "`has green`"),
    (dice("die a, «A» = d6"), "defined-twice", "die `a`"),
    (dice("hazards mud; hazards «mud»"), "defined-twice", "hazard"),
    (dice('die a = x "X", «x "Y"»'), "defined-twice", "labels"),
    (dice(course="tees red, «red»"), "defined-twice", "tee set"),
    (dice("die a = 1, «x»; from tee { when a is x -> add a }"), "mixed-faces", "all numbers"),
    (dice("die a = «200d6»"), "past-limit", "1,001 faces"),
    (dice("die a = «0d6»"), "out-of-range", "at least 1"),
    (dice(f"die {names(27)}, «last» = d6"), "past-limit", "33 dice"),
    (dice("die «red» = d6; from tee { add red }"), "name-clash", "`replace die red`"),
    (dice("replace die «gren» = d6"), "nothing-to-replace", "`green`"),
    (dice("replace die «red» = d6"), "replacement-misfit", "names"),
    (dice("replace die «green» = a, b"), "replacement-misfit", "numbers"),
    (dice("replace die «blue» = holed, short"), "replacement-misfit", "`on-green`"),
    (
        board().replace("living-room-golf", "own")
        + '\n«game own extends indoor-golf» { terrain t = "." }',
        "game-misfit",
        "`indoor-golf`",
    ),
    # Holes.
    ('«course "C"» { game golf-dice }', "no-holes", "hole 1"),
    (holes("«hole 1..18» {}"), "missing-par", "par 4"),
    (holes("«hole 4» { par 4 }"), "hole-missing", "Holes 1 to 3"),
    (holes("hole 1..9 { par 4 }; «hole 2..9» { par 3 }"), "hole-twice", "hole 2"),
    (holes("«hole 0» { par 4 }; hole 2 { par 4 }"), "out-of-range", "from 1"),
    (holes("hole 1..18 { par «6» }"), "par-not-in-game", "3, 4 or 5"),
    ('course "C" { game indoor-golf; hole 1 { par «3» } }', "par-not-in-game", "game golf-dice"),
    (dice("pars 3", "par «4»"), "par-not-in-game", "`pars` of `mine`"),
    (dice(hole="par «0»"), "out-of-range", "at least 1"),
    (dice(hole="par 4; yards «0»"), "out-of-range", "at least 1"),
    (dice(hole="«par 4, 5»"), "values-per-tee", "no tee sets"),
    (dice(hole="par 4; «yards 3, 2»", course="tees a, b, c"), "values-per-tee", "none for `c`"),
    (dice(hole="par 4; yards 300; «metres 270»"), "set-twice", "not both"),
    (dice(hole="par 4; index «19»"), "out-of-range", "18"),
    (holes("hole 1..3 { par 4; index «2» }"), "index-twice", "index 2"),
    (
        holes("tees a, b; hole 1 { par 4; index 1, 2 }; hole 2 { par 4; index «2» }"),
        "index-twice",
        "`b`",
    ),
    (holes("hole 1 { par 4; index 1 }; «hole 2..4» { par 4 }"), "missing-index", "holes 2 to 4"),
    (dice(hole="par 4; «tee back»"), "wrong-kind-of-game", "`tees"),
    (dice(hole="par 4; green «fast»"), "unknown-green", "`rules fast-greens`"),
    (dice(hole="par 4; hazards «watter»"), "unknown-hazard", "`water`"),
    (dice(course="hazards water on holes 1, «2..5»"), "unknown-hole", "no hole 2"),
    (dice(course="hazards none; hazards «water»"), "hazards-and-none", "Remove"),
    (dice(course=f"tees {names(12)}, «more»"), "past-limit", "13 tee sets"),
    (holes("rules «fast-grens»; hole 1 { par 4; green fast }"), "unknown-rule", "`fast-greens`"),
    (
        holes(
            "rules reads; hole 1 { par 4; rules has-it }; hole 2..3 { par 4 }",
            "rule has-it { die luck = d2 }\nrule reads { from tee { add «luck» } }",
        ),
        "unknown-name",
        "holes 2 and 3",
    ),
    (
        holes("rules a, b; hole 1..2 { par 4 }", "rule a { die x = d2 }; rule b { die «x» = d2 }"),
        "name-clash",
        "in `a`",
    ),
    # Board games.
    (board(course="rules «albatross»"), "rule-misfit", "living-room-golf"),
    (board("from any { «green in 1» }"), "wrong-kind-of-game", "`move`"),
    (board("onto green { holed in 2 via «x» }"), "wrong-kind-of-game", "`add`"),
    (board("greens «fast»"), "wrong-kind-of-game", "own greens"),
    (board("over trees { «slide north» }"), "wrong-block", "an `onto` block"),
    (board("from sand { «drop back» }"), "wrong-block", "an `over` block or"),
    (board("onto sand { «aim» }"), "wrong-block", "a `from` block"),
    (board("onto sand { add «-1» }"), "out-of-range", "0 or more"),
    (board("from sand { when a is 1 -> «forbidden» }"), "forbidden-by-die", "`a`"),
    (board("from sand when a is 1 { «forbidden» }"), "forbidden-by-die", "`a`"),
    (board("from sand { when a > 1 -> add 1; otherwise -> «forbidden» }"), "forbidden-by-die", ""),
    (board("onto «watter» { add 1 }"), "unknown-terrain", "`water`"),
    (board("from «ball» { add 1 }"), "unknown-terrain", "`over`"),
    (board("from any { when club is «puter» -> add 1 }"), "unknown-club", "`putter`"),
    (board("directions «5»"), "out-of-range", "4, 6 or 8"),
    (board(f"clubs {names(16)}, «more»"), "past-limit", "17 clubs"),
    (board('terrain «sand» = "S"'), "name-clash", "`replace terrain sand`"),
    (board('terrain «green» = "G"'), "reserved-name", "built in"),
    (board('terrain mud = «"s"»'), "character-clash", "`sand`"),
    (board('terrain mud = «"g"»'), "character-clash", "green"),
    (board('terrain mud = «"mm"»'), "bad-character", "has 2"),
    (board('terrain mud = «" "»'), "bad-character", "space"),
    (board('terrain mud = "m" colour «"#fc0"»'), "bad-colour", "#ffcc00"),
    # Maps.
    ('«course "C"» { game living-room-golf; hole 1 { tee a; green a } }', "missing-board", "map"),
    (holes('«board» { map """\n1A\n""" }; hole 1 { tee a }'), "wrong-kind-of-game", "dice game"),
    (board(rows="«1...»\n.....\n...gA"), "ragged-map", "Row 1"),
    (board(rows="1....\n..«x»xA"), "unknown-square", "C2"),
    (board(rows="1.«t».A"), "unknown-square", '"T"'),
    (board(rows="1.« ».A"), "unknown-square", "a space"),
    (board('replace terrain sand = "S"', rows="1«s»A"), "unknown-square", "hole 1"),
    (board(rows="1.«1».A"), "marker-repeated", "C1"),
    (board(rows="1..", markers='tee one = "1"; green one = «"A"»'), "marker-not-on-map", "map"),
    (board(rows="s.A", markers='tee one = «"s"»; green one = "A"'), "character-clash", "`sand`"),
    (board(markers=MARKERS + '; tee two = «"A"»'.replace("A", "1")), "character-clash", "marker"),
    (board(rows="1Agg\n...«B»", markers=MARKERS + '; green b = "B"'), "two-cups", "D2"),
    (board(rows="12A", markers=MARKERS + '; tee «one» = "2"'), "defined-twice", "tee"),
    (board(hole="tee «won»; green one"), "unknown-tee", "`one`"),
    (board(hole="tee one; green «on»"), "unknown-green", "`one`"),
    (board(hole="tee one").replace("hole 1", "«hole 1»"), "missing-green", "`green one`"),
    (board(hole="green one").replace("hole 1", "«hole 1»"), "missing-tee", "`tee one`"),
    (board(hole="tee one; green «two»", course=SECOND_BOARD), "different-boards", "same board"),
    (own_map_marked(hole_map("1..")), "marker-not-on-map", "the hole's cup"),
    (own_map_marked(hole_map("12A", course="tees a, b, c")), "marker-not-on-map", "tee set 3"),
    (hole_map("1.«2»A"), "unknown-square", "`tees`"),
    (hole_map("1A.«A»"), "marker-repeated", "D1"),
    (hole_map("1.A", "«tee 1»"), "set-twice", "its own map"),
    (hole_map("1.A", course="«hole 2» {}"), "missing-board", "has no map"),
    (own_map_marked(hole_map("1.A").replace("living-room-golf", "golf-dice")), "wrong-kind-of-game", "the map"),
    (board(rows="1.A", markers="", hole="tee «2»; green A"), "unknown-tee", "`1`"),
    (board(rows="1«S»A", markers="", hole="tee 1; green A"), "unknown-square", '"s"'),
    (board(rows="1A«1»", markers="", hole="tee 1; green A"), "marker-repeated", "C1"),
    (board(rows="1A", markers="", hole="tee 1; green «A»", course=PLAIN_BOARD), "ambiguous-marker", "1 and 2"),
    (board("directions 6", ".A1\ng..\n«B»..", MARKERS + '; green b = "B"'), "two-cups", "A3"),
    (board("directions 6", course="hole 2 { tee one; green one }").replace("rules mine", "rules mine on hole 1").replace("board", "«board»"), "mixed-grids", "hexes"),
    # Counters and choices.
    (line("spend «red»"), "not-a-counter", "is a die"),
    (dice("counter tokens = 1; from tee { spend «tokns» }"), "unknown-counter", "`tokens`"),
    (dice("counter tokens = 1; from tee { «tokns» counts as 2 }"), "unknown-die", "`tokens`"),
    (dice("counter n = 1; from tee { throw «n» }"), "not-a-die", "never thrown"),
    (dice("counter n = 1; from tee { spend n, add 1, spend «n» }"), "spent-twice", "once"),
    (dice("counter n = 1; from tee { n counts as «red» }"), "not-a-number", "are names"),
    (dice("counter n = «green»"), "die-not-allowed", "the die `green`"),
    (dice("counter m = 1; counter n = «m»"), "die-not-allowed", "the counter `m`"),
    (dice("counter n per round = 2 * «par»"), "die-not-allowed", "before any hole"),
    (dice("counter n = 1; pick up at «n»"), "die-not-allowed", "the counter `n`"),
    (dice("counter «par» = 1"), "reserved-name", "fact"),
    (dice("counter n = 1; die «n» = d6"), "defined-twice", "a die and a counter"),
    (dice("counter «green» = 1"), "name-clash", "`replace counter green`"),
    (dice("replace counter «n» = 1"), "nothing-to-replace", "no counter"),
    (dice("replace counter «red» = 1"), "replacement-misfit", "`red`"),
    (dice(f"counter {names(32)}, «last» = 0"), "past-limit", "33 counters"),
    (dice("die w per round = d2; from tee { rethrow «w» }"), "fixed-die", "thrown again"),
    (dice("die w per round = d2; from tee { «w» counts as 1 }"), "fixed-die", "turned"),
    (line('may «" "» add 1'), "bad-value", "blank"),
    (line("add par / («2 - 2»)"), "divide-by-zero", "zero"),
    (line("«forbidden»"), "wrong-kind-of-game", "`clubs wood, iron`"),
    (dice("clubs a; die d = d6; from tee { when d is 1 -> «forbidden» }"), "forbidden-by-die", "`d`"),
    (dice("clubs a; from tee { may «forbidden» }"), "forbidden-by-die", "a choice"),
    (board("from sand { may move 1; «forbidden» }"), "forbidden-by-die", "a choice"),
    (dice("from any { may retake }; from tee { «gorse» in 1 }"), "unknown-lie", "`from gorse"),
    # What lasts a round.
    (holes("hole 1 { par 4 }; hole 2 { par 4; rules «a» }", f"rule a {{ {PER_ROUND} }}"), "misplaced-per-round", "every hole"),
    (holes("rules a; rules «b» on hole 1; hole 1..2 { par 4 }", f"rule a {{ {PER_ROUND} }}; rule b {{ replace counter n = 2 }}"), "misplaced-per-round", "cannot replace"),
    (holes("rules a; hole 1 { par 4; rules b, c }; hole 2 { par 4; rules c, «b» }", f"rule a {{ {PER_ROUND} }}; rule b {{ replace {PER_ROUND} }}; rule c {{ replace {PER_ROUND} }}"), "misplaced-per-round", "order"),
    (board("«after hole» {}"), "wrong-kind-of-game", "board game"),
    (after("«add 1»"), "wrong-block", "only `spend`"),
    (after("«may» spend n"), "wrong-block", "no choice"),
    (after("spend «h»"), "wrong-block", "`per round` counters"),
    (after("«green» counts as 1"), "wrong-block", "the die `green`"),
    (after("«sky» counts as 1"), "fixed-die", "turned"),
    (after("n counts as «s»"), "die-not-allowed", "the counter `s`"),
    (after("n counts as «k»"), "die-not-allowed", "the die `k`"),
    (after("when «lie» is tee -> spend n"), "die-not-allowed", "`lie`"),
    (after("when score is «birdie» -> spend n"), "unknown-name", "`par - 1`"),
    (line("add «score»"), "unknown-name", "`after hole`"),
    # Golfers.
    (golfers(listed="a, «wild»"), "unknown-rule", "`wild`"),
    (golfers(listed="a, b, «a»"), "defined-twice", "golfer"),
    (golfers(b="die w per round = d2", listed="a, «b»"), "misplaced-per-round", "for everyone"),
    (golfers(b="replace die w = d2", both="die w per round = d2", listed="a, «b»"), "misplaced-per-round", "replace"),
    (golfers(a="counter n = 1", both="from tee { spend «n» }"), "unknown-counter", "(for `b`)"),
    (golfers(b="replace die «red» = d6"), "replacement-misfit", "names"),
    (board(course="golfers «albatross»"), "rule-misfit", "living-room-golf"),
    (holes(f"golfers {names(16)}, «n16»; hole 1 {{ par 4 }}", "\n".join(f"rule n{n} {{}}" for n in range(17))), "past-limit", "17 golfers"),
    # Aim and hexes.
    (line("«drift 1 towards north»"), "wrong-kind-of-game", "no map"),
    (board("onto sand { slide «up» }"), "unknown-direction", "`north`"),
    (board("from any { drift 1 towards «left» }"), "unknown-direction", "`turning -1`"),
    (board("onto sand { slide «a» }"), "not-a-direction", "`turning a`"),
    (board("die w = north, calm; onto sand { slide «w» }"), "not-a-direction", "`calm`"),
    (board("directions 6; from any { drift 1 towards «west» }"), "not-a-direction", "`north-west`"),
    (board("directions 6; die w = north, east; onto sand { slide «w» }"), "not-a-direction", "hexes"),
    (board("from «outside» { add 1 }"), "unknown-terrain", "`onto`"),
    (board("from any when lie is «outside» { add 1 }"), "unknown-terrain", "`onto`"),
    (board("onto «out-of-bounds» { replay }"), "unknown-terrain", "`outside`"),
    (board(rows="").replace("board", "«board»"), "empty-map", "no squares"),
    (board(rows="1A" + "." * 249_999).replace("board", "«board»"), "past-limit", "250,001"),
]  # fmt: skip

SOUND = [
    line("when lie is tee and not has water or green in (1, 2..par) -> add -100"),
    dice("die a = 199d6; die green-2 = -1, 0, 1; pick up at 100"),
    dice(f"die {names(27)} = d6"),
    dice("replace die green = 1, 2"),
    dice("die हवा, ветер = d6; from tee { add हवा - ветер }"),
    dice("from tee { gorse in 1 }; from any { holed in 1 }"),
    dice("pars 6", "par 6"),
    dice(hole="par 4; hazards none; hazards water"),
    holes("hole 1 { par 4; rules a }; hole 2 { par 4; hazards mud }", "rule a { hazards mud }"),
    holes(
        "hole 1 { par 4; rules a }; hole 2 { par 4; rules b }",
        "rule a { die x = d2 }; rule b { die x = d3 }",
    ),
    board("clubs driver"),
    board('terrain slide = "v"; onto slide, ball, other-green { slide south }'),
    board("from sand { when a is 1 -> add 1; when club is putter -> forbidden }"),
    board(rows="1Ag.\n...g\n...B", markers=MARKERS + '; green b = "B"'),
    board(rows="1A" + "." * 249_998),
    line("when blue is yellow or red is not white -> add par / 2"),
    dice("replace counter green = 2; counter left per hole = yards / 5"),
    dice("die w per round = d2; clubs a, b; from tee { throw w; when w is 1 -> forbidden }"),
    dice("counter n = 0; clubs a, b; from tee { when n is 0 and club is a -> forbidden }"),
    after("when score < par and sky is 1 and has water -> n counts as h + hole, spend n"),
    holes("hole 1..2 { par 4; rules a }", f"rule a {{ {PER_ROUND} }}"),
    golfers(a="counter m per round = 2", b=f"replace {PER_ROUND}", both=PER_ROUND),
    golfers(a="die x = d2", b="counter x = 1", both="from tee { add x }"),
    board("die w per hole = d6; over sand when a > 1 { rethrow a, add w }"),
    board("over outside { add 1 }; onto any, outside { may retake }"),
    board("directions 4; die north = 1; onto sand { slide north-east }; over sand { add north }"),
    board(rows=".A1\ng..\nB..", markers=MARKERS + '; green b = "B"'),
    board(rows="1.A\n2.B", markers="", hole="tee 1; green a"),
    board(rows="1.B", markers="", hole="tee 1; green B", course=PLAIN_BOARD),
    hole_map("1.A", course="tees a, b"),
    hole_map("12A", course=f"tees a, b; {PLAIN_BOARD}; hole 2 {{ tee 1; green A }}"),
]


@pytest.mark.parametrize(("marked", "code", "words"), FAULTS, ids=[case[1] for case in FAULTS])
def test_a_mistake_is_reported_once_at_the_text_to_change(marked, code, words):
    found = compiled(marked).diagnostics
    assert [each.code for each in found] == [code], found
    assert (found[0].span.start, found[0].span.end) == (marked.index("«"), marked.index("»") - 1)
    assert words in f"{found[0].message} {found[0].hint}"


@pytest.mark.parametrize("text", SOUND, ids=range(len(SOUND)))
def test_what_the_language_allows_is_sound(text):
    result = compiled(text)
    assert result.diagnostics == []
    assert result.sound_holes == {hole.number for hole in result.course.holes}
    if len(text) < 1000:
        again = compile_source(Source("test.json", write_compiled(result.course, "json")))
        assert (again.course, again.diagnostics) == (result.course, [])


def test_a_compiled_file_gets_the_same_checks():
    checked = set()
    for marked, code, _ in FAULTS:
        if code not in checked and not code.endswith(
            ("-misfit", "unknown-rule", "ambiguous-marker")
        ):
            checked.add(code)
            text = write_compiled(compiled(marked).course, "json")
            found = compile_source(Source("test.json", text)).diagnostics
            assert {each.code for each in found} == {code}
    assert len(checked) > 35


@pytest.mark.parametrize(
    "marked",
    [
        line("green in 2 * «par-3»"),
        line("when red is «outbond» -> add 1"),
        line("when «topped is not red» -> add 1"),
        line("when green in «3..1» -> add 1"),
        dice("replace die «gren» = d6"),
    ],
)
def test_a_fix_mends_the_mistake(marked):
    fix = compiled(marked).diagnostics[0].fix
    text = fix.span.source.text
    mended = text[: fix.span.start] + fix.replacement + text[fix.span.end :]
    assert compiled(mended).diagnostics == []


def test_independent_mistakes_are_all_reported_and_spare_the_other_holes():
    result = compiled(
        holes(
            """hazards watter on hole 1
            hole 1..2 { par 4 }; hole 3 { par 4; rules a }; hole 4 { par 9 }; hole 5 { par 3 }""",
            "rule a { from tee { when red is x -> add y } }",
        )
    )
    codes = sorted(each.code for each in result.diagnostics)
    assert codes == ["par-not-in-game", "unknown-face", "unknown-hazard", "unknown-name"]
    assert result.sound_holes == {2, 5}
