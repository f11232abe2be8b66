"""Names, keywords, strings and line ends, as people write them."""

import re

import lark
import pytest

from golfc.compiler import compile_source
from golfc.diagnostics import Source
from golfc.host.disk import DISK
from golfc.syntax import grammar
from golfc.syntax.scanner import scan
from tests.syntax.sources import (
    GOOD,
    ROOT,
    codes,
    course_of,
    good_sources,
    in_block,
    in_board,
    in_course,
    in_rule,
)

KEYWORDS = sorted(word for word in grammar.literals() if word.isalpha())
WORDS = [*KEYWORDS, "min", "any", "none", "north", "d6", "lie", "ball"]
DICE_GAME = 'game g {{ {} }}\ncourse "C" {{\ngame g\n{}\n}}'
BOARD = 'board {{\nmap """\n1.A\n"""\ntee {0} = "1"\ngreen {0} = "A"\n}}\n'
ON_BOARD = BOARD.format("one") + "hole 1 { tee one; green one }"
HOLE = "hole 1 { par 4 }"

# For each kind of thing: a game and a course that use the name `@` everywhere that it can stand,
# and the names that it may not have.
USES = {
    "die": (
        "die x, @ = 1..6\nfrom tee when @ > 0 {\n"
        "@ counts as @ + 1, rethrow @ and x, rethrow x and @\n"
        "when @ is 1 or @ in 2..3 and not @ is @ -> add @\nholed in @\n}",
        HOLE,
        "hole par yards metres meters tee lie club min is not in and or has",
    ),
    "lie": (
        "from tee {\nwhen par is 3 -> @ in 1\n@ in 2\n}\nfrom @ { when lie is @ -> holed in 1 }\n"
        "from tee, @ when lie in (@) { holed in 1 }",
        HOLE,
        "any holed add rethrow move forbidden play drop replay slide",
    ),
    "face": (
        'die c = @ "Label", x, @\nfrom tee when c is @ {\n'
        "when c is @ and c is not @ or c in (@, x) "
        "-> c counts as @\nwhen c is @ or\nc is @ -> add 1\n}",
        HOLE,
        "",
    ),
    "hazard": (
        "hazards x, @\nfrom tee when has @ {\nwhen has @ and has x -> holed in 3 via x and @\n"
        "holed in 3 via @\n}",
        "hazards @ on holes 1\nhole 1 {\npar 4\nhazards @\n}",
        "none green",
    ),
    "kind of green": (
        "greens @\nfrom tee { when has green @ -> holed in 1 }",
        "hole 1 {\ngreen @\npar 4\n}",
        "",
    ),
    "tee set": ("from tee { when tee is @ -> holed in 1 }", f"tees @, x\n{HOLE}", ""),
    "marker": (
        'terrain x = "."\nfrom any { move 1 }',
        BOARD.format("@") + "hole 1 {\ntee @\ngreen @\n}",
        "",
    ),
    "club": ('terrain x = "."\nclubs @\nfrom any { when club is @ -> move 1 }', ON_BOARD, ""),
    "terrain": (
        'terrain @ = "."\nfrom any { move 1 }\n'
        'over @ when lie is @ { play on }\nonto tee, @ { add 1 }',
        ON_BOARD,
        "tee green any ball",
    ),
}  # fmt: skip


@pytest.mark.parametrize("kind", USES)
def test_keywords_are_reserved_only_where_they_could_be_meant(kind):
    game, course, reserved = USES[kind]
    template = DICE_GAME.format(game, course)
    plain = course_of(template.replace("@", "zzz")).model_dump_json()
    for word in WORDS:
        text = template.replace("@", word)
        if word in reserved.split():
            assert "reserved-name" in codes(text), word
        else:
            assert codes(text) == [], word
            assert course_of(text).model_dump_json() == plain.replace("zzz", word), word


def test_games_and_rules_may_be_named_after_keywords():
    for word in KEYWORDS:
        text = f"rule {word} {{}}\ngame {word} extends golf-dice {{}}\n"
        course = course_of(f'{text}course "C" {{\ngame {word}\nrules {word}\n{HOLE}\n}}')
        assert course.games[0].name == course.house_rules[0].name == word


@pytest.mark.parametrize("name", ["étang", "e\u0301tang", "Вода", "池", "पानी", "น้ำ", "ماء", "İz"])
def test_names_in_any_script(name):
    course = course_of(in_rule(f"hazards {name}\nfrom tee {{ when has {name} -> add 1 }}"))
    rule = course.house_rules[0]
    assert rule.hazards == (rule.blocks[0].lines[0].when.name,)


def test_a_name_stops_at_a_symbol_and_does_not_end_in_a_hyphen():
    tokens = scan(Source("", "eau→a-b->c_d- é€")).tokens
    assert [token.text for token in tokens] == ["eau", "→", "a-b", "->", "c_d", "-", "é", "€"]


def _outside_strings(text, change):
    parts = re.split(r'("""[\s\S]*?"""|"[^"\n]*")', text)
    return "".join(part if at % 2 else change(part) for at, part in enumerate(parts))


HABITS = {
    "capitals": lambda text: _outside_strings(text, str.upper),
    "tabs": lambda text: text.replace("  ", "\t"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "curly quotes": lambda text: re.sub(r'"([^"\n]+)"', r"“\1”", text.replace('"""', "“””")),
    "underscores": lambda text: _outside_strings(text, lambda t: re.sub(r"\b-\b", "_", t)),
    "braces on their own line": lambda text: text.replace(" {", "\n\n# here\n{"),
    "no final line end": str.rstrip,
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_of_typing_changes_nothing(habit):
    for source in good_sources():
        result = compile_source(Source(source.name, HABITS[habit](source.text)), DISK)
        assert result.diagnostics == []
        assert result.course == compile_source(source, DISK).course


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (r'"say \"fore\" \\ #1"', 'say "fore" \\ #1'),
        ('"the “Road” hole"', "the “Road” hole"),
        ("“the “Road” hole”", "the “Road” hole"),
        ('“half"', "half"),
        ("„Teich“", "Teich"),
        (r'"C:\golf"', r"C:\golf"),
        ('"a // b; {c}"', "a // b; {c}"),
        ('""', ""),
    ],
)
def test_strings(written, meant):
    assert course_of(in_course(f"note {written}")).notes == (meant,)


def test_a_map_may_hold_any_character():
    rule = 'rule r { terrain wall = "#"; terrain gate = "}"; terrain tuft = "\\"" }'
    board = 'map """\n1#}"A\n\n"""\ntee one = "1"\ngreen one = "A"'
    text = in_board(board).replace("hole 1", "rules r\nhole 1") + rule
    assert course_of(text).boards[0].rows == ('1#}"A',)


def test_where_a_statement_goes_on():
    broken = "when (par\nis 3) or # why\n\npar is 4 and\nhole is 1 ->\nadd 1,\nadd 2"
    joined = "when par is 3 or par is 4 and hole is 1 -> add 1, add 2"
    assert course_of(in_block(broken)) == course_of(in_block(joined))


def test_the_grammar_reads_whole_files_by_itself():
    parser = lark.Lark((ROOT / "grammar" / "golf.lark").read_text("utf-8"), parser="lalr")
    for path in GOOD:
        text = path.read_text("utf-8")
        holes = list(parser.parse(text).find_data("hole"))
        assert len(holes) == len(re.findall(r"(?m)(?:^ +|; )hole \d", text))


def test_american_spellings():
    rule = "from tee { when metres > 3 and par < metres -> add min(1, metres) }"
    text = in_rule(rule).replace("par 4", "par 4; metres 300")
    assert course_of(text.replace("metres", "meters")) == course_of(text)
    board = 'rule r { terrain bog = "b" colour "#112233" }\n' + in_board('map """1A"""')
    board = board.replace('1A"""', '1A"""; tee one = "1"; green one = "A"')
    board = board.replace("hole 1", "rules r; hole 1")
    assert course_of(board.replace("colour", "color")) == course_of(board)
