"""Fuzzers of courses. Each makes a sample's file, and returns a word for what became of it."""

import json
import re
from functools import cache

from golfc import shipped
from golfc.diagnostics import Source
from golfc.files import NO_FILES
from golfc.host.disk import read_source
from golfc.syntax.words import quoted
from golfc.terminal.diagnostics import render
from golfc.workbench.figures import SourceFigures
from tests.analysis import random_rules
from tests.board import courses as random_boards
from tests.compiler import test_compiled_fuzz as compiled_files
from tests.fuzzers.commands import use
from tests.fuzzers.sample import ODD_WORDS, patience
from tests.general import random_games
from tests.helpers import ROOT
from tests.syntax import fuzzing as texts

EDGES = (0, 1, 1, 2, 2, 3, 7, 18, 99, 100, 101, 144, 999, 1000, 10**9)
# Words that can often stand for each other.
ALIKE = [
    words.split("|")
    for words in (
        "per hole|per round|", "over|onto|from", "when|otherwise when", "and|or", "is not|is|<|>=",
        "+|-|*|/", "drop back|replay|retake|forbidden|play on|slide north", "rethrow|throw|spend",
        "tee|green|any|rough|sand|water|outside", "may|", "aim|drift 1 turning 1|", "min|max",
        "directions 6|directions 4|directions 8", "north|east|south-west", "par|yards|hole|score",
    )
]  # fmt: skip
RISKY = [
    *(f"pick up at {value}" for value in ("par", "yards", "2 - hole", "4 / (hole - 1)")),
    *(f"replace counter goes per hole = {value}" for value in ("yards", "par", "1 / (hole - 2)")),
    *(
        f"{head} {{ {line} }}"
        for head in ("from any", "from tee", "from green", "onto any", "over any", "after hole")
        for line in (
            "tokens counts as tokens + 1", "tokens counts as 1 / tokens", "tokens counts as yards",
            "when par > 3 -> spend tokens", "goes counts as goes - 1", "may retake", "add d - 2",
            "when d is 1 -> forbidden", "may add 1 / (d - 1)", "when sky is foul -> retake",
        )
    ),
    *(
        f"from any {{ when d is 1 -> {action} }}"
        for action in ("holed in 0", "sand in 1", "tee in 0", "move 0", "drift 999 turning d")
    ),
    "replace die d = 0..1", "replace die sky per hole = foul, fair", "clubs spoon",
]  # fmt: skip
# Each built-in game's terrain, or None if it has no map, and the built-in rules that suit it.
_BOARD_RULES = "board-mulligan breeze friendly-cup mark-your-ball over-the-trees water-replay"
_DICE_RULES = "gimmes mulligan mulligan-a-round weather wind yips winter-rules pot-bunkers"
GAMES = {
    "golf-dice": (None, _DICE_RULES),
    "two-dice-golf": (None, "two-dice-mulligan"),
    "yardage-golf": (None, "yardage-mulligan"),
    "living-room-golf": ("......,,s~T", _BOARD_RULES),
    "pencil-golf": ("....ffffs~T^v<>", "water-replay mark-your-ball"),
    "hex-golf": ("......,,s~T", "board-mulligan friendly-cup water-replay"),
}


@cache
def originals():
    """Good courses, each with its library in it, but for those that take seconds to solve."""
    paths = [*ROOT.glob("tests/cases/**/good/*.golf"), *shipped.LIBRARY.glob("starters/*.golf")]
    paths.append(ROOT / "examples" / "crazy-golf.golf")
    found = []
    for path in sorted(paths, key=lambda path: path.name):
        text = read_source(path).text
        if used := re.search(r'(?m)^use "(.*)"', text):
            text = text.replace(used[0], read_source(path.parent / used[1]).text)
        if re.search("(?m)^course", text) and not re.search("eighteen|nine|six|hills", path.name):
            found.append(Source(path.name, text))
    return found


def text(sample):
    """Statements from the grammar, or a good file with its words mutated."""
    source = texts.sample(sample.seed, originals())
    sample.write(".golf", source.text)
    with patience():
        texts.check_compiling(source)
        texts.check_formatting(source)
    return use(sample)


def edited(text, rng):
    """With one number, word or square changed, or one line dropped or repeated."""
    words = rng.choice(ALIKE)
    pattern, new = rng.choice([
        (r"\b\d+\b", str(rng.choice(EDGES))),
        (r"(?<=[.,fs~T1])[.,fs~T](?=[.,fs~TA\n])", rng.choice(".s~T")),
        (r"(?m)^[^{}\n]+$", rng.choice(["", *re.findall(r"(?m)^ +when [^{}\n]+$", text)[:1]])),
        (rf"(?<= )({'|'.join(map(re.escape, filter(None, words)))})(?=\s)", rng.choice(words)),
    ])  # fmt: skip
    if not (places := list(re.finditer(pattern, text))):
        return text
    place = rng.choice(places)
    return f"{text[: place.start()]}{new}{text[place.end() :]}"


def edits(sample):
    """Good files with a few numbers, words or lines changed, so that they often compile."""
    rng = sample.rng
    text = rng.choice([rng.choice(originals()).text, random_game(rng)])
    for _ in range(rng.randint(1, 3)):
        text = edited(text, rng)
    sample.write(".golf", text)
    return use(sample)


def dice(sample):
    """Random dice games and house rules, with no choices."""
    sample.write(".golf", random_rules.random_course(sample.rng))
    return use(sample)


def boards(sample):
    """Random boards, with no luck in flight."""
    sample.write(".golf", random_boards.random_course(sample.seed))
    return use(sample)


def random_game(rng, make=None):
    """Often with tee sets, and with golfers whose lines come from other games of the same kind."""
    make = make or rng.choice([random_games.dice_course, random_games.board_course])
    text, heading = make(seed := rng.getrandbits(32)), rng.choice(["", "tees white, red;"])
    if rng.random() < 0.5:
        heading += "golfers one, two;"
        for name, other in (("one", seed + 3), ("two", seed + 6)):
            blocks = re.findall(r"(?m)^ *(?:from|over|onto|after) .*}$", make(other))
            usable = [block for block in blocks if "club" not in block or "clubs" in text]
            lines = [
                *rng.sample(usable, min(len(usable), 1)),
                "replace die e = 1, 2",
                "pick up at 5",
            ]
            text += f"rule {name} {{ {'; '.join(rng.sample(lines, rng.randint(0, 2)))} }}\n"
    return text.replace('course "Random" {', f"course {quoted(rng.choice(ODD_WORDS))} {{ {heading}")


def choices(sample):
    """Random dice games with counters, choices, clubs, round dice, golfers and `after hole`."""
    sample.write(".golf", random_game(sample.rng, random_games.dice_course))
    return use(sample)


def flights(sample):
    """Random boards of squares or hexes, with aim, drift, choices and luck in flight."""
    sample.write(".golf", random_game(sample.rng, random_games.board_course))
    return use(sample)


def built_in_course(rng, game=None):
    """As a designer writes one: a built-in game, some built-in rules, names and comments."""
    game = game or rng.choice(list(GAMES))
    terrain, rules = GAMES[game]
    rules = rng.sample([*rules.split(), "double-bogey-limit"], 2)
    tees, count = rng.choice([0, 0, 2]), rng.randint(1, 3)
    lines = [f"game {game}", *["tees white, red"] * bool(tees)]
    lines += rng.choice([[], [f"rules {rules[0]}"], [f"rules {rules[0]} on hole {count}"]])
    lines += rng.choice([[], [], [f"golfers {rules[1]}, plain"], [f"rules {rules[1]}"]])
    lines += [] if terrain else [rng.choice(["hazards none", "hazards water, bunker on hole 1"])]
    for number in range(1, count + 1):
        if terrain:
            height, width = rng.randint(2, 7), rng.randint(2, 7)
            signs = rng.choices(terrain, k=height * width)
            for sign in rng.choice(["1A", "12A"]) if tees else "1A":
                signs[rng.choice([at for at, old in enumerate(signs) if old in terrain])] = sign
            rows = ("".join(signs[at : at + width]) for at in range(0, len(signs), width))
            body = "\n    ".join(['map """', *rows, '"""'])
        else:
            yards = ", ".join(str(rng.randint(60, 330)) for _ in range(rng.randint(1, tees or 1)))
            body = f"par {rng.randint(3, 5)}; yards {yards}"
        name = rng.choice(["", f"{quoted(rng.choice(ODD_WORDS))} "])
        lines.append(f"hole {number} {name}{{ {body} }}")
    body = "".join(f"  {line}{rng.choice(['', f'  # é {at}'])}\n" for at, line in enumerate(lines))
    return f"# 😀\ncourse {quoted(rng.choice(ODD_WORDS))} {{\n{body}}}\nrule plain {{}}\n"


def built_ins(sample):
    """Random holes and maps for the built-in games and rules."""
    sample.write(".golf", built_in_course(sample.rng))
    return use(sample)


def mistakes(sample):
    """Games with lines that a proof must catch, through `check` and an editor's figures alone."""
    rng = sample.rng
    if rng.random() < 0.3:
        text, rule = built_in_course(rng), rng.choice(sorted(shipped.built_ins("rules")))
        listing = rng.choice([f"golfers {rule}", f"rules {rule}", f"rules {rule} on hole 1"])
        text = re.sub(r"game \S+", rf"\g<0>; {listing}", text, count=1)
    else:
        text, lines = random_game(rng), rng.sample(RISKY, rng.randint(1, 2))
        listing = rng.choice(["rules risk", "rules risk on hole 2", "golfers risk"])
        text = re.sub(r"game own;?(?! *{)", f"game own; {listing};", text, count=1)
        text = text.replace("golfers one, two;", "") if "golfers" in listing else text
        text += f"rule risk {{ {'; '.join(lines)} }}\n"
    for _ in range(rng.choice([0, 0, 1, 3])):
        text = edited(text, rng)
    sample.write(".golf", text)
    with patience():
        figures = SourceFigures(Source("a.golf", text), NO_FILES)
        figures.averages()
    assert all(found.code in render(found) for found in figures.diagnostics())
    return "sound" if figures.examined.survey else "caught"


def compiled(sample):
    """Compiled courses, in JSON and YAML, with their text or their data mutated."""
    if (kind := sample.rng.choice(["json", "yaml", "data", "data"])) == "data":
        sample.write(".json", json.dumps(compiled_files.mutate_data(sample.rng)))
    else:
        sample.write(f".{kind}", compiled_files.mutate_text(sample.rng, kind))
    with patience():
        compiled_files.assert_survives(Source(sample.path.name, sample.path.read_text("utf-8")))
    return use(sample)
