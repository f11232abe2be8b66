"""Random files, by mutation and from the grammar."""

import random
import re
from collections import defaultdict
from functools import cache

import lark

from golfc.compiler import compile_source
from golfc.diagnostics import Source
from golfc.syntax import grammar
from golfc.syntax.formatter import format_source
from golfc.syntax.parser import parse
from golfc.syntax.tree import map_rows
from tests.syntax.sources import ROOT

SAMPLES = {
    "NAME": ["a", "B", "red", "green", "tee", "water", "golf-dice", "min", "north", "d6", "über",
             "may", "turning", "outside", "score", "east"],
    "NUMBER": ["0", "1", "2", "3", "04", "18"],
    "DICE": ["2d6", "3D2"],
    "STRING": ['"1"', '"A"', '""', "“a \\\\ b”", '"池 # é"', '"\\""', '“"”'],
    "MAP": ['"""\n 1.A\n\n  #~g\n"""', "“““1A”””", '""""""'],
    "END": [";", "\n", "\n\n\n", " # note\n", "\n# note\n", "\n\n  #\n\n", ";\n"],
}  # fmt: skip
JUNK = [
    *'{}()[]"“”\'\\;,.:=!#-–→\n\t\u200b\u0301\u2028²',
    *('"""', "//", "/*", "==", "1.5", "..", "9" * 30, "if", "else", "none", "to", "-1", "0d0"),
]  # fmt: skip
_LARK_WORDS = re.compile(r"\b(?:NAME|NUMBER|STRING|[LR]BRACE|[LR]PAR|COMMA|DICE|MAP)\b|ANON|\$END")


@cache
def _rules():
    parser = lark.Lark((ROOT / "grammar" / "golf.lark").read_text("utf-8"), parser="lalr")
    rules = defaultdict(list)
    for rule in parser.rules:
        rules[rule.origin.name].append([symbol.name for symbol in rule.expansion])
    return rules, {t.name: t.pattern.value for t in parser.terminals}


def _expand(symbol, rng, depth):
    rules, literals = _rules()
    if symbol not in rules:
        return [rng.choice(SAMPLES[symbol]) if symbol in SAMPLES else literals[symbol]]
    options = rules[symbol]
    if depth > 14 or (symbol in ("expression", "product", "factor") and rng.random() < 0.7):
        options = [option for option in options if len(option) == min(map(len, options))]
    return [word for part in rng.choice(options) for word in _expand(part, rng, depth + 1)]


def from_grammar(rng):
    words = [w for _ in range(3) for w in (*_expand("in_file", rng, 0), "\n")]
    return scrambled(words, rng)


def scrambled(words, rng):
    """The words, with any spacing, comments and line ends that leave their meaning alone."""
    pieces = []
    for word in words:
        if word == "{" and rng.random() < 0.2:
            pieces.append(rng.choice(["\n", " # head\n", " # head\n\n# more\n"]))
        pieces += [word, rng.choice([" ", " ", "  ", "\t", "\u00a0"])]
        if word in (",", "->", "(", "{") and rng.random() < 0.2:
            pieces.append(rng.choice(SAMPLES["END"][1:-1]))
    return "".join(pieces)


def mutated(text, rng):
    words = re.findall(r"[\w-]+|\s+|\"\"\"|->|.", text)
    for _ in range(rng.randint(1, 6)):
        at, length = rng.randrange(len(words) + 1), rng.choice([0, 1, 1, 1, 2, 10])
        pool = rng.choice([JUNK, JUNK, words or JUNK, sorted(grammar.literals())])
        words[at : at + length] = [rng.choice(pool), rng.choice(["", " "])] * rng.randint(0, 1)
    return "".join(words)[: rng.choice([None] * 9 + [rng.randrange(len(text) + 1)])]


def meaning(tree):
    """Everything in a file that formatting must keep."""

    def spelt(token):
        if token.type == "MAP":
            return [row for row, _ in map_rows(token)]
        return token.string if token.type == "STRING" else token.word

    def of(statement):
        body = statement.body and [of(inner) for inner in statement.body]
        return statement.kind, [(token.type, spelt(token)) for token in statement.tokens], body

    return [of(each) for each in tree.statements], [each.text.rstrip() for each in tree.comments]


def check_compiling(source):
    """Nothing is raised, and every diagnostic has a place and plain words."""
    for found in compile_source(source).diagnostics:
        for span in filter(None, [found.span, found.fix and found.fix.span]):
            assert 0 <= span.start <= span.end <= len(span.source.text), found
        assert found.span and "library/" not in found.file, found
        assert not _LARK_WORDS.search(found.message), found


def check_formatting(source):
    """Returns whether the text could be formatted."""
    tree, errors = parse(source)
    if errors:
        return False
    formatted = Source(source.name, format_source(source))
    again, errors = parse(formatted)
    assert errors == []
    assert meaning(again) == meaning(tree)
    assert format_source(formatted) == formatted.text
    return True


def in_play(rng):
    """Random statements where their names are looked up: in the rules and golfers of a course."""
    layers = [
        scrambled(
            [w for _ in range(rng.randint(0, 3)) for w in (*_expand("in_layer", rng, 0), "\n")], rng
        )
        for _ in range(3)
    ]
    line = scrambled(_expand("in_block", rng, 0), rng)
    game, hole = rng.choice([("golf-dice", "par 4"), ("living-room-golf", 'map """1.sA"""')])
    return f"""course "C" {{ game {game}; rules every; golfers one, two
        hole 1 {{ {hole} }}; hole 2 {{ {hole}; rules some }} }}
        rule every {{ counter may per round = 1; die turning per round = north, east
            {rng.choice(["from any", "onto any", "after hole"])} {{ {line} }}
            {layers[0]} }}
        rule some {{ {layers[1]} }}; rule one {{ {layers[2]} }}; rule two {{}}"""


def sample(seed, originals):
    rng = random.Random(seed)
    if seed % 4 == 3:
        return Source("test.golf", in_play(rng))
    original = rng.choice(originals)
    text = from_grammar(rng) if seed % 3 else original.text
    return Source(original.name, text if seed % 3 == 1 else mutated(text, rng))
