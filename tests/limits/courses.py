"""Courses of any size. Each function takes the number that a limit is about."""

import random
from pathlib import Path


def saved(text, name="course.golf"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def each(count, make, between="\n"):
    return between.join(make(i) for i in range(count))


def dice(lines="holed in a", *, game="", course="", holes="hole 1 { par 4 }", before=""):
    """`lines` are read from the tee, and may use the ordinary die `a`."""
    return (
        f"{before}\ngame own {{\ndie a = d6\nfrom tee {{\n{lines}\n}}\n{game}\n}}\n"
        f'course "Test" {{\ngame own\n{course}\n{holes}\n}}\n'
    )


def board(rows, game="from any { move 1 }", *, course="", holes="hole 1", before=""):
    """The map has a tee at 1 and a cup at A."""
    rows = "\n".join(rows)
    return (
        f'{before}\ngame own {{\nterrain grass = "."\n{game}\n}}\n'
        f'course "Test" {{\ngame own\n{course}\n'
        f'board {{ map """\n{rows}\n"""\ntee one = "1"; green one = "A" }}\n'
        f"{holes} {{ tee one; green one }}\n}}\n"
    )


def field(width, height, signs="."):
    chance = random.Random(1)
    squares = "1.A" + "".join(chance.choices(signs, k=width * height - 3))
    return [squares[row * width : (row + 1) * width] for row in range(height)]


def tee_sets(count):
    return "tees " + each(count, lambda i: f"set{i}", ", ")


def lengths(holes, tees):
    """Holes that all differ, from every tee set."""

    def hole(h):
        yards = each(tees, lambda t: str(100 + h * tees + t), ", ")
        return f"hole {h + 1} {{ par 4; yards {yards} }}"

    return each(holes, hole)


def _condition(text):
    return f"when {text} -> add 1"


def _number(text):
    return _condition(f"{text} > 3")


# A line whose expression or condition is about so many levels deep.
DEEP = {
    "sum": lambda n: _number("a" + " + 1" * n),
    "product": lambda n: _number("a" + " * 1" * n),
    "right": lambda n: _number("1 - (" * (n // 2) + "a" + ")" * (n // 2)),
    "brackets": lambda n: _number("(" * n + "a" + ")" * n),
    "minus": lambda n: _number("- " * n + "a"),
    "abs": lambda n: _number("abs(" * n + "a" + ")" * n),
    "max": lambda n: _number("max(1, " * n + "a" + ")" * n),
    "not": lambda n: _condition("not " * n + "a > 3"),
    "and": lambda n: _condition("a > 1" + " and a > 2" * n),
    "or": lambda n: _condition("a > 5" + " or a > 4" * n),
    "and-or": lambda n: _condition("a > 1 and (a > 5 or (" * (n // 4) + "a > 3" + "))" * (n // 4)),
    "strokes": lambda n: "add 0" + " * a" * n,
}
