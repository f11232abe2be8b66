"""Just under each limit a course works, and just over it the refusal names the limit."""

import json
import os
import re
import sys
from pathlib import Path

import pytest

from golfc import limits
from tests.importing.test_robustness import SHEET, at_the_end, rewritten
from tests.limits.capped import capped, refusal, works
from tests.limits.courses import DEEP, board, dice, each, field, lengths, saved, tee_sets


def using(count):
    """A course that comes to so many files, each of which uses the next."""
    for i in range(1, count):
        Path(f"{i}.golf").write_text(f'use "{i + 1}.golf"' if i + 1 < count else "rule last { }")
    return dice(before='use "1.golf"')


def of_size(size):
    return dice().ljust(size, "#")


def with_dice(count):
    return dice(game=each(count - 1, lambda i: f"die x{i} = d6"))


def with_dice_in_rules(count):
    rules = each(count - 1, lambda i: f"rule r{i} {{ die x{i} = d6 }}")
    return dice(course=each(count - 1, lambda i: f"rules r{i}"), before=rules)


def with_clubs(count):
    return board(["1.A"], f"clubs {each(count, lambda i: f'c{i}', ', ')}; from any {{ move 1 }}")


def with_terrains(count):
    terrains = each(count - 1, lambda i: f'terrain x{i} = "{chr(0x4E00 + i)}"')
    return board(["1.A"], terrains + "\nfrom any { move 1 }")


def with_squares(count):
    width = 500 if count % 500 == 0 else 53
    return board(field(width, count // width, "T"), 'terrain wood = "T"\n' + WOODS)


def extending(count):
    games = each(count - 1, lambda i: f"game g{i + 1} extends g{i} {{ }}")
    return (
        f"game g0 {{ from tee {{ holed in 1 }} }}\n{games}\n"
        f'course "Test" {{ game g{count - 1}; hole 1 {{ par 4 }} }}'
    )


WOODS = "from any { move 1 }; onto wood { forbidden }"
LIMITS = {
    "files": (limits.FILES, using),
    "holes": (limits.HOLES, lambda n: dice(holes=f"hole 1..{n} {{ par 4 }}")),
    "tee sets": (limits.TEE_SETS, lambda n: dice(course=tee_sets(n))),
    "dice": (limits.DICE, with_dice),
    "dice in rules": (limits.DICE, with_dice_in_rules),
    "faces in a range": (limits.FACES, lambda n: dice(game=f"die b = 1..{n}")),
    "faces of a dN": (limits.FACES, lambda n: dice(game=f"die b = d{n}")),
    "faces of a sum": (limits.FACES, lambda n: dice(game=f"die b = {n - 1}d2")),
    "named faces": (limits.FACES, lambda n: dice(game="die b = " + each(n, "f{}".format, ", "))),
    "clubs": (limits.CLUBS, with_clubs),
    "terrains": (limits.TERRAINS, with_terrains),
    "strokes": (limits.STROKES, lambda n: dice(f"holed in {n}")),
    "strokes thrown": (limits.STROKES, lambda n: dice(f"holed in a + {n - 6}")),
    "strokes added": (limits.STROKES, lambda n: dice(f"add {n}, holed in 1")),
    "penalty": (limits.STROKES, lambda n: board(["1.A"], f"from any {{ add {n}, move 2 }}")),
    "pick up": (limits.STROKES, lambda n: dice(course=f"pick up at {n}")),
    "pick up by par": (limits.STROKES, lambda n: dice(course=f"pick up at par + {n - 4}")),
    "squares": (limits.SQUARES, with_squares),
    "best-play mean": (limits.BEST_PLAY_MEAN, lambda n: board(["1" + "." * (n - 1) + "A"])),
    "number": (limits.NUMBER, lambda n: dice(f"when a < {n} -> holed in 1")),
    "extends": (limits.GAME_CHAIN, extending),
}


@pytest.mark.parametrize("what", LIMITS)
@pytest.mark.slow
def test_at_the_limit_and_past_it(what):
    most, course = LIMITS[what]
    assert json.loads(works("analyze", saved(course(most)), "--json"))["round"]["mean"] >= 1
    said = refusal("check", saved(course(most + 1)))
    assert re.search(rf"(limit of|limit is|at most) {most:,}\b", said)


@pytest.mark.parametrize("kind", DEEP)
def test_depth(kind):
    works("check", saved(dice(DEEP[kind](limits.EXPRESSION_DEPTH) + "\nholed in 1")))
    too_deep = [DEEP[kind](depth) for depth in (limits.EXPRESSION_DEPTH + 4, 3_000)]
    said = refusal("check", saved(dice("\n".join([*too_deep, "holed in 1"]))))
    assert said.count("deeper than the limit of 100") == 2


def test_the_size_of_a_file():
    works("check", saved(of_size(limits.FILE_BYTES)))
    assert "limit of 2 MB" in refusal("check", saved(of_size(limits.FILE_BYTES + 1), "big.golf"))
    assert "limit of 2 MB" in refusal("check", saved(dice(before='use "big.golf"')))


def test_the_words_in_a_course_and_its_libraries(golfc, monkeypatch):
    monkeypatch.setattr(limits, "WORDS", 1_000)
    lines = "add 0\n" * 200 + "holed in 1"
    assert golfc("check", saved(dice(lines))).exit_code == 0
    saved(f"rule long {{ from tee {{ {lines} }} }}", "long.golf")
    said = golfc("check", saved(dice(lines, before='use "long.golf"', course="rules long"))).output
    assert (said.count("error["), "limit of 1,000 words" in said) == (1, True)
    assert "long.golf" in said
    too_long = dice("add 0\n" * 400 + "holed in 1")
    for command in ("check", "fmt"):
        said = golfc(command, saved(too_long)).output
        assert (said.count("error["), "limit of 1,000 words" in said) == (1, True)
    assert Path("course.golf").read_text() == too_long


def endless_input():
    os.dup2(os.open("/dev/zero", os.O_RDONLY), 0)

    sys.stdin = os.fdopen(0)


def test_standard_input_that_never_ends():
    assert "limit of 2 MB" in refusal("check", "-", before=endless_input)


@pytest.mark.parametrize("command", [("play", "--auto"), ("odds",), ("card", "-o", "card.pdf")])
def test_players(command):
    done = capped(*command, "boxed", "--format", "medal", "--players", ",".join("ABCDEFGHI"))
    assert (done.status, "the limit is 8" in done.stderr) == (2, True)


def test_work_on_dice():
    thrown = "die b, c = 1..300; die e = 1..1000"
    course = dice("when b > c and e > b + c -> add 1\nholed in 1", game=thrown)
    assert f"limit of {limits.DICE_STEPS:,} steps" in refusal("check", saved(course))


def test_work_on_exact_digits():
    course = dice(
        "when a > 4 -> holed in 1\ntee in 1",
        course=f"pick up at 100\n{tee_sets(12)}",
        holes=lengths(144, 12),
    )
    assert f"limit of {limits.EXACT_DIGITS:,}" in refusal("check", saved(course))


def test_work_on_a_board():
    course = board(field(500, 500), "die a = 1..400; from any { move a or 1 }")
    assert f"limit of {limits.BOARD_MOVES:,}" in refusal("check", saved(course))


@pytest.mark.parametrize("doubled", ["[{0}, {0}]", "{{<<: [{0}, {0}]}}"])
def test_yaml_aliases_that_expand_hugely(doubled):
    levels = each(60, lambda i: f"x{i + 1}: &x{i + 1} {doubled.format(f'*x{i}')}")
    said = refusal("check", saved(f"format: 1\nx0: &x0 {{a: b}}\n{levels}", "course.yaml"))
    assert "alias" in said and "2 MB" in said


def test_a_workbook_that_inflates_hugely():
    Path("card.xlsx").write_bytes(rewritten(SHEET, at_the_end(b" " * 50_000_000)))
    assert "8 MB" in refusal("import", "card.xlsx", "-o", "course.golf")
    assert not Path("course.golf").exists()


def test_use_of_what_is_not_a_regular_file():
    Path("folder.golf").mkdir()
    os.mkfifo("pipe.golf")
    Path("loop.golf").symlink_to("loop.golf")
    names = ("folder.golf", "pipe.golf", "/dev/zero", "loop.golf")
    said = refusal("check", saved(dice(before="\n".join(f'use "{name}"' for name in names))))
    assert said.count("not a regular file") == 3
    assert "loop.golf cannot be read" in said
