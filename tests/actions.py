"""One line of source for each action, by `do`. Tests that must know every action run on these."""

SAMPLES = {
    "reach": "green in 2 via bunker",
    "hole out": "holed in 2",
    "add": "add 1",
    "count as": "d counts as d + 1",
    "rethrow": "rethrow d",
    "move": "move d or 1",
    "forbidden": "forbidden",
    "play on": "play on",
    "drop back": "drop back",
    "replay": "replay",
    "slide": "slide north",
}
