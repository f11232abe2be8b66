"""Small dice games with random lines, which are well typed but may be unsound."""

LIES = ["tee", "rough", "green"]
FACES = ["hook", "slice", "true"]


def random_course(random):
    def pick(*makers):
        return random.choice(makers)()

    def number(depth=2):
        if depth == 0 or random.random() < 0.45:
            return random.choice(["a", "b", "c", "a", "b", "par", "1", "2", "3"])
        x, y, z = (number(depth - 1) for _ in range(3))
        forms = [f"({x} + {y})", f"({x} - {y})", f"({x} * {y})", f"abs({x})", f"(-{x})"]
        return random.choice([*forms, f"min({x}, {y})", f"max({x}, {y}, {z})", f"{x} + {y} + {z}"])

    def within(low, high):
        return random.choice(
            [str(random.randint(low, high)), f"max({low}, min({high}, {number()}))"]
        )

    def condition(depth=2):
        if depth and random.random() < 0.4:
            x, y = condition(depth - 1), condition(depth - 1)
            return random.choice([f"({x} and {y})", f"({x} or {y})", f"not {x}"])
        negated = random.choice(["", "not "])
        return pick(
            lambda: (
                f"{number()} {random.choice(['is', 'is not', '<', '<=', '>', '>='])} {number()}"
            ),
            lambda: f"{number()} {negated}in ({number(0)}, 2)",
            lambda: f"{number()} {negated}in 1..2",
            lambda: f"shot is {negated}{random.choice(FACES)}",
            lambda: f"shot {negated}in (hook, slice)",
            lambda: random.choice(["has water", "has green fast", "lie is rough"]),
        )

    def closing():
        via = random.choice(["", "", " via water", " via water and bunker"])
        low = 1 + via.count(" ") // 2 - (random.random() < 0.03)
        return f"{random.choice([*LIES, 'holed', 'holed'])} in {within(low, 4)}{via}"

    def opening():
        return pick(
            lambda: f"add {within(-(random.random() < 0.1), 2)}",
            lambda: f"{random.choice('abc')} counts as {within(0, 3)}",
            lambda: f"shot counts as {random.choice(FACES)}",
            lambda: f"rethrow {random.choice(['a', 'b', 'shot', 'a and c'])}",
        )

    def line():
        actions = [opening() for _ in range(random.randint(0, 2))]
        if not actions or random.random() < 0.4:
            actions.append(closing())
        head = random.choice([f"when {condition()} -> "] * 4 + ["otherwise -> ", ""])
        return head + ", ".join(actions)

    def blocks():
        for _ in range(random.randint(1, 2)):
            places = random.choice([*LIES, "any", "tee, green"])
            when = f" when {condition(1)}" if random.random() < 0.3 else ""
            lines = "\n".join(line() for _ in range(random.randint(1, 4)))
            yield f"from {places}{when} {{\n{lines}\n}}"

    def die(name, faces):
        return f"die {name}{random.choice(['', ' per hole'])} = {faces}"

    newline, order = "\n", random.choice(["one, two", "two, one"])
    last_resort = "holed in 2" if random.random() < 0.9 else "when a > 1 -> holed in 2"
    return f"""
        game base {{
          hazards water, bunker; greens fast
          {die("a", "1..3")}; {die("b", "0, 1, 1")}; {die("c", "2d2")}
          {die("shot", "hook, slice, true, true")}
          {newline.join(blocks())}
          from tee, rough, green {{ {last_resort} }}
        }}
        rule one {{ {newline.join(blocks())} }}
        rule two {{ replace {die("b", "1, 2")}; {newline.join(blocks())} }}
        course "Random" {{
          game base
          {random.choice(["pick up at 6", "pick up at par + 4", "pick up at 2", ""])}
          hole 1 {{ par 3; hazards water; rules one }}
          hole 3 {{ par 3; hazards water, bunker; rules one }}
          hole 2 {{ par 4; hazards water, bunker; green fast; rules {order} }}
        }}
    """
