"""Small games with random counters, choices, aim, drift and luck in flight. Some are unsound."""

import random

from golfc.rules.geometry import Grid

TERRAINS = {"grass": ".", "sand": "s", "water": "~", "trees": "T", "rock": "R"}


def _lasting(luck):
    return f"""
        counter tokens per round = {luck.choice([0, 1, 1, 2])}
        counter goes per hole = {luck.choice(["1", "hole - 1"])}
        counter extra = {luck.choice(["0", "hole / 2"])}
        die sky {luck.choice(["", "per hole", "per round"])} = fair, fair, foul
    """


def _line(luck, conditions, actions, closings):
    chosen = luck.sample(actions, luck.choice([0, 1, 1, 2]))
    paid = luck.choice([[], [], ["spend tokens"], ["spend goes"], ["spend tokens and goes"]])
    if paid and luck.random() < 0.35:
        chosen.append("retake")
    elif not chosen or luck.random() < 0.4:
        chosen.append(luck.choice(closings))
    head = luck.choice([f"when {luck.choice(conditions)} -> "] * 3 + ["", ""])
    return head + luck.choice(["", "may "]) + ", ".join([*paid, *chosen])


def _block(luck, head, *parts):
    lines = [_line(luck, *parts) for _ in range(luck.randint(1, 2))]
    if lines[-1].startswith("when") and luck.random() < 0.3:
        lines.append(f"otherwise -> {luck.choice(parts[1])}")
    return f"{head} {{ {'; '.join(lines)} }}"


_CONDITIONS = ["d is 1", "d > 1", "sky is foul", "tokens > 0", "goes is 0", "d + extra >= 3"]
_CONDITIONS += ["d in (e, 3)", "e is 2 or d is 2", "not d is e"]
_ACTIONS = ["add 1", "rethrow d", "throw d", "throw e and sky", "extra counts as extra + 1"]
_ACTIONS += ["d counts as 3", "goes counts as 1 - goes", "tokens counts as min(2, tokens + 1)"]


def dice_course(seed):
    luck = random.Random(seed)
    clubs = luck.random() < 0.5
    conditions = _CONDITIONS + ["has water", "par is 3"] + ["club is wood"] * 3 * clubs
    closings = ["green in 1", "green in d", "rough in 2 via water", "holed in 1 + e", "tee in 2"]
    blocks = [
        _block(
            luck,
            f"from {luck.choice(['tee', 'rough', 'green', 'any'])}",
            conditions,
            _ACTIONS,
            closings,
        )
        for _ in range(luck.randint(1, 3))
    ]
    after = [
        "when score <= par -> tokens counts as min(2, tokens + 1)",
        "when goes > 0 -> spend tokens",
    ]
    lines = "\n".join(
        [
            "clubs wood, iron\nfrom any when club is wood and goes is 0 { forbidden }" * clubs,
            f"after hole {{ {luck.choice(after)} }}" * (luck.random() < 0.5),
            luck.choice(["pick up at 4", "pick up at par + 2", "pick up at 6", ""]),
            *blocks,
        ]
    )
    return f"""
        game own {{
          hazards water
          die d = 1..3; die e = 1, 2, 2
          {_lasting(luck)}
          {lines}
          from tee {{ when d is 1 -> rough in 2 via water; green in e }}
          from rough {{ green in 1 + d / 3 }}
          from green {{ holed in max(1, d - extra) }}
        }}
        course "Random" {{
          game own
          hole 1 {{ par 3; hazards water }}; hole 2 {{ par 4 }}; hole 3 {{ par 3; hazards water }}
        }}
    """


def _map(luck):
    height, width = luck.choice([(1, 6), (2, 4), (3, 3), (4, 2)])
    signs = luck.choices(".s~TRg", [4, 1, 1, 1, 1, 0.5], k=height * width)
    tee, cup = luck.sample(range(len(signs)), 2)
    signs[tee], signs[cup] = "1", "A"
    rows = "\n".join("".join(signs[row * width : (row + 1) * width]) for row in range(height))
    return f'map """\n{rows}\n"""'


def board_course(seed):
    luck = random.Random(seed)
    ways = (4, 6, 8)[seed % 3]
    compass, clubs = Grid(1, 1, ways).directions, luck.random() < 0.4
    conditions = _CONDITIONS + ["lie is tee"] + ["club is wood"] * clubs
    drifts = ["aim", "aim", "drift e - 1 turning 1", "drift 1 towards kick", "drift -1 turning e"]
    drifts.append(f"drift d - 1 towards {luck.choice(compass)}")
    moves = ["move d", "move d or 1", "move 2", "move d - e or 1", "move 1 + extra", "move 9 or 1"]
    blocks = [
        _block(
            luck,
            f"from {luck.choice(['tee', 'sand', 'any', 'any'])}",
            conditions,
            _ACTIONS + drifts * 2,
            moves,
        )
        for _ in range(luck.randint(0, 2))
    ]
    for _ in range(luck.randint(1, 4)):
        trigger = luck.choice(["over", "onto", "onto"])
        closings = ["forbidden", "drop back", "drop back", "replay", "play on"]
        if trigger == "onto":
            closings += [
                "holed in 2",
                "slide kick",
                "slide turning e",
                f"slide {luck.choice(compass)}",
            ] * 2
        place = luck.choice([*TERRAINS, "outside", "outside", "any"])
        blocks.append(_block(luck, f"{trigger} {place}", conditions, _ACTIONS, closings))
    lines = "\n".join(
        [
            *(f'terrain {name} = "{sign}"' for name, sign in TERRAINS.items()),
            "clubs wood, putter\nfrom any when club is putter { move 1 }" * clubs,
            "choose club once on green" * (clubs and luck.random() < 0.3),
            "from sand when club is putter and goes > 0 { forbidden }" * clubs,
            luck.choice(["pick up at 3", "pick up at 5", ""]),
            *blocks,
        ]
    )
    aiming = luck.choice(["", "aim; drift e - 1 turning -1;"])
    return f"""
        game own {{
          directions {ways}; cup catches {luck.choice([0, 1, 1, 4])}
          die d = 1..3; die e = 1, 2, 2; die kick = {", ".join(luck.sample(compass, 2))}
          {_lasting(luck)}
          {lines}
          from any {{ {aiming} {luck.choice(moves[:2])} }}
        }}
        course "Random" {{ game own; hole 1 {{ {_map(luck)} }}; hole 2 {{ {_map(luck)} }} }}
    """
