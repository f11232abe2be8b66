"""Small board courses for tests: written out in brief, or made at random."""

import random

from golfc.analysis.survey import Survey
from golfc.compiler import compile_source
from golfc.diagnostics import Source, has_errors
from golfc.rules.geometry import COMPASS

TERRAINS = {"fairway": ".", "sand": "s", "water": "~", "trees": "T", "bank": "v", "ramp": "^"}


def course_text(rows, game=None, *, rules="", course="", holes="hole 1 { tee one; green one }"):
    """A map with a tee at 1 and a cup at A. `game` is the lines of a game, less its terrains."""
    rows = "\n".join(rows.split()) if isinstance(rows, str) else "\n".join(rows)
    terrains = "\n".join(f'terrain {name} = "{sign}"' for name, sign in TERRAINS.items())
    own = f"game own {{\n{terrains}\n{game}\n}}\n" if game else ""
    return (
        f'{own}{rules}\ncourse "Test" {{\ngame {"own" if game else "living-room-golf"}\n{course}\n'
        f'board {{\nmap """\n{rows}\n"""\ntee one = "1"\ngreen one = "A"\n}}\n{holes}\n}}\n'
    )


def hole_of(text, number=1):
    """A hole that has compiled, whether or not it can be played."""
    compiled = compile_source(Source("test.golf", text))
    assert not has_errors(compiled.diagnostics), [str(found) for found in compiled.diagnostics]
    return Survey(compiled.course).hole(number)


def random_course(seed):
    luck = random.Random(seed)
    clubs = luck.choice([(), (), ("wood", "putter"), ("wood", "iron", "putter")])
    lines = [
        f"die d = {luck.choice(['d2', 'd3', 'd4', '1, 1, 2, 5', '0, 1, 3'])}",
        f"die rare = 1..{luck.choice([8, 20])}",
        "die e = 1..2",
        f"directions {luck.choice([4, 8])}",
        f"cup catches {luck.choice([0, 0, 1, 2, 9])}",
        *([f"clubs {', '.join(clubs)}"] if clubs else []),
        *(["choose club once on green"] if clubs and luck.random() < 0.5 else []),
        *([f"pick up at {luck.randint(2, 9)}"] if luck.random() < 0.3 else []),
        *_from_blocks(luck, clubs),
        *(_effect(luck, clubs) for _ in range(luck.randint(2, 8))),
    ]
    return course_text(_random_map(luck), "\n".join(lines))


def _random_map(luck):
    height, width = luck.choice([(1, 9), (7, 1), (2, 6), (3, 4), (4, 4), (4, 5)])
    signs = luck.choices(
        ".s~Tv^g", [luck.random() + (sign == ".") for sign in ".s~Tv^g"], k=height * width
    )
    tee, cup = luck.sample(range(len(signs)), 2)
    signs[tee], signs[cup] = "1", "A"
    return ["".join(signs[row * width : (row + 1) * width]) for row in range(height)]


def _place(luck):
    return luck.choice([*TERRAINS, *TERRAINS, "tee", "green", "other-green"])


def _from_blocks(luck, clubs):
    moves = ["d", "d or 1", "d + e or d or e", "d + 1", "1", "d - e or 2", "2 * d", "d or 30"]
    for club in clubs:
        if luck.random() < 0.3:
            yield f"from {_place(luck)} when club is {club} {{ forbidden }}"
    for _ in range(luck.randint(0, 2)):
        action = luck.choice(["add 1", "add e", "d counts as d - 1", "rethrow e"])
        yield f"from {_place(luck)} {{ when e is 1 -> {action} }}"
    if luck.random() < 0.25:
        # A square that is slow to leave, or a game in which the ball mostly wanders.
        place, usual = luck.choice([(_place(luck), "add 90, move 0"), ("any", "move 2")])
        yield f"from {place} {{ when rare > 1 -> {usual} }}"
    if luck.random() < 0.5:
        yield f"from {_place(luck)} {{ move {luck.choice(moves)} }}"
    for club in clubs[1:]:
        yield f"from any when club is {club} {{ move {luck.choice(moves)} }}"
    yield f"from any {{ move {luck.choice(moves[:4])} }}"


def _effect(luck, clubs):
    trigger = luck.choice(["over", "onto", "onto"])
    actions = ["forbidden", "drop back", "replay", "play on", "add 1", "add 2, drop back"]
    actions += ["add 1, replay"]
    if trigger == "onto":
        slides = [
            f"slide {way}" for way in luck.choices(list(COMPASS)[:: luck.choice([1, 2])], k=4)
        ]
        actions += ["holed in 2", *slides, f"add 1, {slides[0]}"]
    conditions = ["", "", "", f"when lie is {_place(luck)}"]
    conditions += [f"when club is {luck.choice(clubs)}"] if clubs else []
    return f"{trigger} {_place(luck)} {luck.choice(conditions)} {{ {luck.choice(actions)} }}"
