"""Completion, definition and the outline, mostly on files that are half typed."""

import re
from pathlib import Path

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path

from golfc import shipped
from golfc.model import ACTIONS
from tests.actions import SAMPLES
from tests.editor.editor import course

pytestmark = pytest.mark.asyncio(loop_scope="module")

RED = {"on-green", "yards-300", "yards-250", "yards-150", "topped", "outbound"}
OTHERS = {"white", "blue", "yellow"}
HAZARDS = {"water", "bunker", "out-of-bounds"}
DICE = course("tees white, red; rules mine; hole 1 { par 4 }") + "rule mine {\n  "
MARKERS = 'board { map """\n1.gA\n"""; tee first = "1"; green home = "A" }\n  '
BOARD = course(MARKERS + "rules mine", "living-room-golf") + "rule mine {\n  "
DECLARED = "clubs putter; die d = d6; counter n per round = 1\n  "
WIND = "die wind = north, east\n  "
HEX_WAYS = {"north", "north-east", "south-east", "south", "south-west", "north-west"}
PLAIN = 'board { map """\n1.gA\nB.T2\n""" }\n  '
OPEN = 'course "Test" {\n  game golf-dice\n  '


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("|", {"use", "course", "game", "rule"}),
        (OPEN + "hazards |", {*HAZARDS, "none"}),
        (OPEN + "hazards water, out-|\n  hole 1 { par 4 }\n}", {*HAZARDS, "none"}),
        (OPEN + "hazards water |", {"on holes"}),
        (OPEN + "rules gorse\n  hole 1 { par 4; hazards |", {*HAZARDS, "none", "gorse"}),
        (OPEN + "hole 1 { rules tiered-greens; green | }", {"tiered"}),
        (OPEN + "hole 1 { par | }", set()),
        (OPEN + "hole 1 { par 4| }", set()),
        (OPEN + "# hazards |", set()),
        (OPEN + 'note "hazards |', set()),
        (DICE + "from tee { when red is |", {*RED, *OTHERS, "not"}),
        (DICE + "from tee { when RED is not |", RED | OTHERS),
        (DICE + "from tee { when par is 3 and red not in (topped, |) }", RED),
        (DICE + "from tee { when red in (topped,\n    |", RED),
        (DICE + "from tee { when par is 3 -> red counts as | }", RED),
        (DICE + "from tee when tee is | {", {"white", "red", "not"}),
        (DICE + "from tee { when has |", {*HAZARDS, "green"}),
        (DICE + "from tee { green in 2 via water and |", HAZARDS),
        (DICE + "from tee { sand in 2 }\n  from |", {"tee", "green", "sand", "any"}),
        (
            DICE + "replace die red = far, near\n  from tee { when red is not |",
            {"far", "near", *OTHERS},
        ),
        (DICE + "die w = calm, gale,\n  from tee { when w in (|", {"calm", "gale"}),
        (DICE + "from tee { when par is 3 ->\n    when red is not |", RED | OTHERS),
        (OPEN + "hazards water,\n  hole 1 { hazards |", {*HAZARDS, "none"}),
        ("rule alone {\n  from tee { when red in (|", RED),
        ("game g extends indoor-golf { from tee { when red is not |", RED | OTHERS),
        (BOARD + "from any { when club is not |", {"driver", "putter"}),
        (BOARD + "from any { rethrow |", {"a", "b", "trap"}),
        (DICE + DECLARED + 'from tee { may "Go" spend |', {"n"}),
        (DICE + DECLARED + "after hole { |", {"when", "otherwise", "spend", "n"}),
        (DICE + "counter n |", {"per hole", "per round"}),
        (DICE + "counter n per round = |", set()),
        (BOARD + WIND + "directions 6; onto sand { slide |", {*HEX_WAYS, "turning"}),
        (BOARD + WIND + "from any { drift 1 towards |", {*HEX_WAYS, "east", "west", "wind"}),
        (course(PLAIN + "hole 1 { tee | }", "living-room-golf"), {"1", "2"}),
        (course(PLAIN + "hole 1 { green | }", "living-room-golf"), {"A", "B"}),
        (course(MARKERS + "hole 1 { tee | }", "living-room-golf"), {"first"}),
        (course(MARKERS + "hole 1 { green |", "living-room-golf"), {"home"}),
        (course(MARKERS.replace("1.g", "1.|g"), "living-room-golf"), set()),
    ],
)
async def test_exactly_these_are_offered(editor, text, wanted):
    assert set(await editor.completions(text)) == wanted


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ('course "T" {\n  game |', {"golf-dice", "living-room-golf"}, {"gimmes"}),
        (OPEN + "allow |", {"odd-par", "dead-line"}, {"water", "no-holes"}),
        (OPEN + "rules |\n}\nrule mine { from", {"mine", "gimmes"}, {"golf-dice"}),
        (OPEN + "|", {"hole", "pick up at", "allow"}, {"holes", "board", "par"}),
        (OPEN + "hole 1 {\n    par 4\n  hole 2 {\n    |\n  }\n}", {"par", "yards"}, {"game"}),
        (DICE + "from tee {\n    |", {"when", "holed in", "green"}, {"move", "slide"}),
        (DICE + "from tee { when |", {"red", "par", "has", "not"}, RED),
        (DICE + "from tee { when red |", {"is", "in"}, {"red"}),
        (DICE + "from tee { when red is topped |", {"->", "and"}, RED),
        (DICE + "from green { holed in max(1, |", {"green", "par"}, {"red", "lie"}),
        (OPEN + "golfers |\n}\nrule mine { from", {"mine"}, {"golf-dice"}),
        (DICE + "|", {"counter", "after hole", "clubs"}, set()),
        (DICE + DECLARED + "from tee { may |", {"spend", "retake", "n", "green"}, {"aim", "when"}),
        (DICE + DECLARED + "after hole { when |", {"score", "n", "par"}, set()),
        (DICE + DECLARED + "from tee { when |", {"n"}, {"score"}),
        (DICE + "counter n per hole = |", {"yards"}, {"green"}),
        (BOARD + "from any { drift 1 |", {"towards", "turning"}, set()),
        (BOARD + "onto |", {"sand", "ball", "outside", "other-green"}, {"driver"}),
        (BOARD + "onto sand { |", {"drop back", "slide"}, {"move", "sand"}),
        (BOARD + "onto sand { slide |", {"north-east"}, {"sand"}),
    ],
)
async def test_these_are_among_the_offers(editor, text, wanted, unwanted):
    offered = set(await editor.completions(text))
    assert wanted <= offered
    assert not unwanted & offered


@pytest.mark.parametrize("do", ACTIONS)
async def test_every_action_can_be_typed_from_the_offers(editor, do):
    kind, sample = ACTIONS[do], SAMPLES[do]
    block = DICE + f"{DECLARED}from tee {{ " if kind.in_dice_games else None
    block = block or BOARD + f"{DECLARED}{kind.on_board[0]} any {{ "
    typed = 0
    for word in re.finditer(r"[a-z][\w-]*", sample):
        if word.start() >= typed:
            offers = await editor.completions(f"{block}{sample[: word.start()]}|")
            fitting = [o for o in offers if f"{sample[word.start() :]} ".startswith(f"{o} ")]
            assert fitting, word[0]
            typed = word.start() + max(map(len, fitting))


async def test_an_offer_replaces_the_hyphenated_word_and_says_what_it_is(editor):
    offer = (await editor.completions(DICE + "from tee { when red is yards-|"))["yards-300"]
    assert editor.edited(offer.text_edit).endswith("red is yards-300")
    assert offer.detail == "face of red: 300 yards"


async def test_use_offers_files(editor):
    (editor.folder / "club").mkdir()
    for name in ("a.golf", "winds.golf", "notes.txt", "club/local.golf"):
        (editor.folder / name).touch()
    assert set(await editor.completions('use "|')) == {"winds.golf", "club/"}
    assert set(await editor.completions('use "club/l|"')) == {"club/local.golf"}


async def test_a_library_takes_the_game_of_a_course_that_uses_it(editor):
    game = "game own { die coin = heads, tails }"
    editor.type('use "club.golf"\n' + course("rules mine", "own", game))
    offered = await editor.completions("rule mine { from tee { when coin is not |", "club.golf")
    assert set(offered) == {"heads", "tails"}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('course "T" { game golf|-dice', ["golf-dice.golf: game >golf-dice"]),
        (OPEN + "rules |Gimmes, ", ["gimmes.golf: rule >gimmes"]),
        (OPEN + "hole 1 { hazards bunker|; par", ["indoor-golf.golf: water, >bunker,"]),
        (DICE + "from tee { when |white is", ["indoor-golf.golf: die >white"]),
        (DICE + "from tee { when white is |water ->", ["indoor-golf.golf: bunker, >water"]),
        (DICE + "from tee { when tee is |red", ["a.golf: white, >red;"]),
        (DICE + "from tee { |green in 1 }", ["indoor-golf.golf: from >green"]),
        (DICE + "from tee { |green counts as 1 }", ["indoor-golf.golf: die >green"]),
        (DICE + "from tee { |when green is 1", []),
        (DICE + DECLARED + "from tee { |n counts as 1", ["a.golf: counter >n"]),
        (DICE + DECLARED + "from tee { may spend |n", ["a.golf: counter >n"]),
        (DICE + "from tee { when blue is |yellow", ["indoor-golf.golf: die >yellow"]),
        (BOARD + WIND + "onto sand { slide |wind", ["a.golf: die >wind"]),
        (OPEN + "golfers |wild }\nrule wild {", ["a.golf: rule >wild"]),
        (BOARD + "onto |sand", ["living-room-golf.golf: terrain >sand"]),
        (course(MARKERS + "hole 1 { green |home", "living-room-golf"), ["a.golf: green >home"]),
        ("game golf-dice extends |golf-dice {", ["golf-dice.golf: game >golf-dice"]),
        (OPEN + "rules |gimmes }\nrule gimmes {", ["a.golf: rule >gimmes"]),
        ('use "club.golf"\n' + OPEN + "rules |mine", ["club.golf: rule >mine"]),
        ('use "cl|ub.golf"\n' + OPEN, ["club.golf: >#"]),
    ],
)
async def test_definition(editor, text, wanted):
    (editor.folder / "club.golf").write_text("# 😀\nrule mine {}", encoding="utf-16")
    found = []
    for place in await editor.definitions(text):
        path = Path(to_fs_path(place.uri))
        encoding = "utf-16" if path.name == "club.golf" else "utf-8"
        there = editor.texts.get(path.name) or path.read_text(encoding)
        at = editor.offset(there, place.range.start)
        words = [*there[:at].split()[-1:], ">" + there[at:].split()[0]]
        found.append(f"{path.name}: {' '.join(words)}")
    assert found == wanted


async def test_outline(editor):
    text = 'hole 1 "Gate" { par 4 }\n  hole 2 {\n    par\n  hole 3..4 { par 3 }'
    editor.type(course(text, after='rule mine "Mine" {\n  die w = 1..6\n  from tee { when'))
    whole, rule = await editor.outline()
    assert (whole.name, rule.name, rule.detail) == ('course "Test"', "rule mine", '"Mine"')
    assert [hole.name for hole in whole.children] == ['hole 1 "Gate"', "hole 2", "hole 3..4"]
    assert editor.marked(whole.children[0].range) == 'hole 1 "Gate" { par 4 }'
    assert [part.name for part in rule.children] == ["die w", "from tee"]


async def test_colours_tell_a_keyword_from_a_name_spelled_the_same(editor):
    editor.type('rule r "😀" { from green { # c\n  when has green green -> green in 2 } }')
    params = types.SemanticTokensParams(editor.document())
    data = (await editor.client.text_document_semantic_tokens_full_async(params)).data
    found, line, column = [], 0, 0
    for down, across, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, column = line + down, across + (0 if down else column)
        span = types.Range(types.Position(line, column), types.Position(line, column + length))
        found.append(f"{editor.marked(span)}:{kind}")
    assert " ".join(found) == 'rule:0 "😀":1 from:0 # c:3 when:0 has:0 green:0 ->:0 in:0 2:2'


@pytest.mark.parametrize("starter", ["game", "board"])
async def test_every_request_is_answered_while_a_file_is_typed(editor, starter):
    lines = (shipped.LIBRARY / "starters" / f"{starter}.golf").read_text().splitlines(True)
    whole = "".join(line for line in lines if not line.lstrip().startswith("#"))
    for end in range(0, len(whole), 23):
        text = whole[:end] + "|" + whole[end + 40 :] * (end % 2)
        await editor.completions(text)
        await editor.definitions(text)
        await editor.hover(text, solved=False)
        await editor.fixes()
        for symbol in await editor.outline():
            assert editor.marked(symbol.range).startswith(editor.marked(symbol.selection_range))
