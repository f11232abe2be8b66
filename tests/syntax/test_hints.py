"""Text that a hint offers takes the error away, and keeps the meaning.

For a longer run: `GOLFC_FUZZ=200 pytest tests/syntax/test_hints.py`.
"""

# The table reads best with one slip a line.
# ruff: noqa: E501

import os
import random
import re
from functools import cache

import pytest

from golfc.diagnostics import Fix, Source
from golfc.syntax.scanner import scan
from tests.helpers import CASES
from tests.language.cases import MARK, files_in
from tests.syntax.sources import compiled, good_sources
from tests.syntax.test_mistakes import MISTAKES

RUNS = int(os.environ.get("GOLFC_FUZZ", "1"))
EVERYTHING = """
course "All sorts" {
  game golf-dice
  tees white, red
  hazards water, bunker, out-of-bounds on holes 1..2
  rules mine
  allow dead-line
  pick up at 2 * par
  hole 1 "Gate" { par 4; yards 372, 340; index 2 }
  hole 2 { par 3; metres 140; index 1; hazards bunker }
}
rule mine {
  die luck = d6
  die gust = 0..5
  die pair = 2d6
  die kick = 2..7
  from tee when par >= 4 {
    when luck is 1 -> add 1; otherwise -> add -1
  }
  from tee {
    when luck >= 5 and gust <= 2 -> add 2
    when luck > 2 and luck < 5 -> rethrow red and white, add 1
    when pair in 2..4 or kick is not 3 -> add luck - 1
    when red is yards-250 and not has water -> red counts as yards-150
    when has bunker and red in (topped, outbound) -> add 1, green in 4 via bunker
    when blue not in (short, over) -> add 3
    when lie is green and white is rough -> add 3
    when not (gust is 0) -> add -(luck + 1), rethrow blue
    when gust is 5 -> add 2 * luck - 1, holed in 3
    otherwise -> green in 2
  }
}
"""

N = r"\d+"
END = r"(?= ->| and| or)"
# What is right, and the ways in which people write it.
SLIPS = [
    (r"\bwhen\b", ["if", "If", "wen", "when:"]),
    (r"(?m)(?<=^    )when (?=\w+ is )", [""]),
    (r"when ([^\n{;]*?) -> ", [r"if \1 then ", r"if \1, ", r"if \1: ", r"when \1, then ", r"if \1 then\n      "]),
    (r"(?m)when ([^\n{;]*?) -> (add \d)$", [r"\2 if \1", r"\2 when \1", r"\2, if \1"]),
    (r"when not \((.*?)\) ->", [r"unless \1 ->", r"unless \1 then"]),
    (r"(?m)(?<=^    )otherwise ->", ["else ->", "else", "else:", "else\n      ", "otherwise", "otherwise:"]),
    (r"; otherwise ->", [" else", ", else", " otherwise", ", otherwise ->"]),
    (r" -> ", [" => ", " = > ", " - > ", " → ", " --> ", " then ", ": ", " > "]),
    (r" -> (?=add|rethrow)", [" - ", " ", ", "]),
    (r" is (?!not)", [" = ", " == ", "==", " = = ", " equals ", " is equal to ", " shows "]),
    (r" is not ", [" != ", " ! = ", " <> ", " < > ", " isn't ", " isn’t ", " not ", " =/= ", " not is ", " does not equal "]),
    (r" >= ", [" > = ", " => ", " = > ", " ≥ ", " is >= ", " is at least ", " is not less than ", " is greater than or equal to "]),
    (r" <= ", [" < = ", " =< ", " = < ", " ≤ ", " is <= ", " is at most ", " is no more than ", " is not > "]),
    (rf" > (?={N})", [" is > ", " is more than ", " greater than ", " is over ", " above "]),
    (rf" < (?={N})", [" is < ", " is less than ", " is under ", " below "]),
    (rf" >= ({N}){END}", [r" is \1 or more", r" is \1+", r" = \1 or higher"]),
    (rf" <= ({N}){END}", [r" is \1 or less", r" is \1 or lower"]),
    (rf"(\w+)( > {N} and )\1 <", [r"\1\2<"]),
    (rf"(?<!not) in ({N})\.\.({N})", [r" is between \1 and \2", r" is \1..\2", r" is \1 to \2", r" in \1-\2", r" in \1 . . \2", r" is in \1..\2"]),
    (r"(?<!not) in \(([\w-]+), ([\w-]+)\)", [r" is \1 or \2", r" = \1 or \2", r" in \1, \2", r" in [\1, \2]", r" is in (\1, \2)"]),
    (rf" not in ({N})\.\.({N})", [r" is not between \1 and \2", r" is not \1..\2", r" is not in \1..\2"]),
    (r" not in \(([\w-]+), ([\w-]+)\)", [r" is not \1 or \2", r" != \1 or \2"]),
    (r"(?<=\d)\.\.(?=\d)", ["-", " to ", "...", "–"]),
    (r"(?<=when )(red|white|luck) is", [r"the \1 die is", r"\1 die is", r"the \1 is"]),
    (r"(?<=when )lie is green", ["on green", "on the green"]),
    (r"is rough(?= ->)", ["is in rough", "is in the rough"]),
    (r"allow dead-line", ["allow dead line", "ignore dead-line", "allow deadline"]),
    (r"(?<=when )has ", ["hole has ", "the hole has ", "there is a "]),
    (r"not has ", ["has no ", "there is no ", "!has "]),
    (rf"( is {N}) and ", [r"\1 && ", r"\1 & "]),
    (r"\byards-(\d+)(?= and| ->|\n)", [r"\1", r"\1 yards", r'"\1 yards"', r"yards \1", r"\1-yards", r"yards\1"]),
    (r"(?<=-> )green in", ["on green in", "on the green in", "go to green in", "green", "green:"]),
    (r"\bholed in", ["hole in", "holed out in", "in the hole in", "holed"]),
    (r"\badd 1(?=[,;\n])", ["add one", "add a stroke", "lose a stroke", "lose 1", "+1", "1 penalty stroke", "add 1 stroke", "score + 1", "strokes += 1", "add: 1"]),
    (r"\badd -1\b", ["subtract 1", "-1", "take off a stroke", "minus 1", "score - 1"]),
    (r"\badd -\((.*?)\)", [r"subtract \1"]),
    (r"(?<=[a-z]) - (?=\d)", ["-", " – "]),
    (r"(?<=\d) \* ", [" x ", " × ", " times "]),
    (r"at 2 \* par", ["at double par", "at twice par", "after 2 * par"]),
    (r", (?=add|holed in|green in|rethrow)", [" and ", " then ", " and then ", " "]),
    (r"rethrow (\w+)\n", [r"roll \1 again\n", r"reroll \1\n", r"throw the \1 die again\n"]),
    (r"(?<=-> red) counts as", [" =", " becomes"]),
    (r"= 0\.\.5", ["= d6-1", "= d6 - 1", "= 1d6-1", "= D6-1"]),
    (r"= 2\.\.7", ["= d6+1", "= d6 + 1"]),
    (r"(?<=luck )= d6", ["= d 6", "= d-6", "= 6 sides", ": d6"]),
    (r"= 2d6", ["= 2 d6", "= d6 + d6"]),
    (r"\bdie (?=\w+ = \d*d6)", ["dice ", ""]),
    (r"\bfrom (?=tee)", ["from the "]),
    (r"(?<=[{;] )(par|yards|index) (?=\d)", [r"\1: ", r"\1 = ", r"\1 is ", r"\1"]),
    (r"(?<=\{ )par 4", ["par four"]),
    (r"; (?=yards|index)", [", ", " "]),
    (r"(?<=; )index", ["stroke index", "SI", "handicap"]),
    (r"metres (\d+)(?=;)", [r"length \1 m", r"\1 metres", r"metres \1 m"]),
    (r"(?<=hazards )water(?=, bunker, out-of-bounds on)", ["pond", "lakes", "Water-Hazard", '"water"']),
    (r"(?<=; hazards )bunker", ["sand", "bunkers", "sand-trap"]),
    (r"out-of-bounds(?= on holes)", ["OB", "oob", "out of bounds"]),
    (r'(?<=hole \d )"(\w+)"', [r"\1", r"'\1'", r'"\1']),
]  # fmt: skip
# Text that is offered, and not an example: a new sentence starts after it.
OFFERED = re.compile(
    r"(?:Write|Did you mean|Remove it:|use spaces:|hyphens:) `([^`]+)`(?:[.?]|, or)"
)


@cache
def originals():
    """Each valid source, the same with its quoted text and comments hidden, and its course."""
    sources = [Source("all.golf", EVERYTHING), *good_sources()]
    hidden = r'"""[\s\S]*?"""|(?<=")[^"\n]* [^"\n]*(?=")|#.*'
    return [
        (source, re.sub(hidden, lambda m: "\0" * len(m[0]), source.text), result.course)
        for source in sources
        if (result := compiled(source.text, source.name)).course and not result.diagnostics
    ]


def applied(text, fixes):
    reached = len(text)
    for fix in sorted(fixes, key=lambda fix: (fix.span.start, fix.span.end), reverse=True):
        assert fix.span.end <= reached, "two fixes overlap"
        text = text[: fix.span.start] + fix.replacement + text[fix.span.end :]
        reached = fix.span.start
    return text


def words(text):
    tokens = scan(Source("", text.replace("…", ""))).tokens
    return " ".join(token.word for token in tokens if token.type != "END")


def assert_mended(source, text, course, rng):
    """The fixes, all at once or one at a time, give the course, and the hints say what they do."""
    found = compiled(text, source.name).diagnostics
    assert found and all(each.fix for each in found), [str(each) for each in found]
    mended = applied(text, [each.fix for each in found])
    assert compiled(mended, source.name).course == course, [str(each) for each in found]
    for each in found:
        for offered in OFFERED.findall(each.hint):
            assert words(offered) in words(mended), str(each)
        assert "``" not in each.hint
    for _ in range(len(found)):
        if left := compiled(text, source.name).diagnostics:
            text = applied(text, [rng.choice(left).fix])
    result = compiled(text, source.name)
    assert (result.diagnostics, result.course) == ([], course)


@pytest.mark.parametrize(("right", "slips"), SLIPS, ids=[right for right, _ in SLIPS])
@pytest.mark.slow
def test_the_fix_for_a_slip_gives_back_the_course(right, slips):
    rng = random.Random(right)
    places = [(each, found) for each in originals() for found in re.finditer(right, each[1])]
    assert places
    for slip in slips:
        for (source, _, course), found in rng.sample(places, min(len(places), RUNS)):
            text = source.text[: found.start()] + found.expand(slip) + source.text[found.end() :]
            assert_mended(source, text, course, rng)


def mistyped(word, rng):
    at = rng.randrange(1, len(word) - 1)
    start, (this, following), rest = word[:at], word[at : at + 2], word[at + 2 :]
    return (
        start
        + rng.choice([following, following + this, this * 2 + following, "q" + following])
        + rest
    )


def test_whatever_is_offered_for_a_typing_slip_gives_back_the_course():
    offered = 0
    for seed in range(RUNS * 100):
        rng = random.Random(seed)
        source, visible, course = rng.choice(originals())
        word = rng.choice(list(re.finditer(r'(?<![\w"-])[a-z]{4,}(?![\w"-])', visible)))
        text = source.text[: word.start()] + mistyped(word[0], rng) + source.text[word.end() :]
        found = compiled(text, source.name).diagnostics
        # A slip where a name is declared shows only where it is used, and either may be changed.
        here = [d for d in found if d.span.start <= word.start() < d.span.end and offer(d)]
        if here:
            offered += 1
            mended = applied(text, [offer(here[0])])
            assert compiled(mended, source.name).course == course, (seed, str(here[0]))
    assert offered > RUNS * 60


def offer(diagnostic):
    """Its fix, or else the text that its hint offers for what is underlined."""
    found = OFFERED.search(diagnostic.hint or "")
    return diagnostic.fix or (found and Fix(diagnostic.span, found[1]))


def bad_files():
    yield from (path.read_text("utf-8") for path in sorted((CASES / "bad").glob("*.golf")))
    yield from (text for _, _, text in files_in("refused.txt"))
    yield from (re.sub("[«»]", "", where(typed)) for where, typed, *_ in MISTAKES)


@pytest.mark.slow
def test_whatever_is_offered_for_a_bad_file_takes_its_error_away():
    offered, left = 0, []
    for text in (MARK.sub("", text) for text in bad_files()):
        for found in compiled(text).diagnostics:
            if found.file == "test.golf" and (fix := offer(found)):
                offered += 1
                start, end = fix.span.start, fix.span.start + len(fix.replacement)
                left += [
                    f"{found} gives {after}"
                    for after in compiled(applied(text, [fix])).diagnostics
                    if after.file == found.file
                    and after.span.start < end
                    and start < after.span.end
                    if after.code == found.code
                    or start <= after.span.start <= after.span.end <= end
                ]
    assert left == []
    assert offered > 100


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("when luck is 1 -> on green", "as in `green in 2`"),
        ("when luck is 1 -> in the water", "via water"),
        ("when luck is 1 -> roll again", "`rethrow red`"),
        ("when luck is 1 -> wander 3", "Actions look like"),
        ("when luck is even -> add 1", "`luck in (2, 4, 6)`"),
        ("when red is 3 -> add 1", "Number 3 in the die's list is `yards-250`"),
        ("when red is yards-350 -> add 1", "Its faces are"),
        ("when topped -> add 1", "`red is topped`"),
        ("when water -> add 1", "`has water`"),
        ("then add 1", "`->` for `then`"),
        ("add d6", "`die luck = d6`"),
        ("when last hole is birdie -> add 1", "`after hole { when score < par"),
        ("when previous-hole is 3 -> add 1", "carry it in a counter"),
        ("elif luck is 2 -> add 1", "Start it with `when`"),
        ("when gust is 1 -> add 1 else add 2", "looks at every `when`"),
        ("when luck is 1 then\n      add 1\n      rethrow red", "commas between them"),
    ],
)
def test_no_text_is_offered_where_the_meaning_is_in_doubt(line, said):
    (found,) = compiled(EVERYTHING.replace("otherwise -> green in 2", line)).diagnostics
    assert said in f"{found.message} {found.hint}"
    assert not offer(found)
    assert "has last" not in found.hint
