"""One line of source for each action, by `do`. Tests that must know every action run on these."""

from golfc.model import ACTIONS

SAMPLES = {
    "reach": "green in 2 via bunker",
    "hole out": "holed in 2",
    "add": "add 1",
    "count as": "d counts as d + 1",
    "rethrow": "rethrow d",
    "throw": "throw d",
    "spend": "spend n",
    "retake": "retake",
    "aim": "aim",
    "drift": "drift d turning 1",
    "move": "move d or 1",
    "forbidden": "forbidden",
    "play on": "play on",
    "drop back": "drop back",
    "replay": "replay",
    "slide": "slide north",
}
# None is a dice game.
TRIGGERS = [None, "from", "over", "onto"]
DICE_GAME = """
game g {
  die d = d6
  hazards bunker
  from tee { when d is 2 -> ACTION }
  from tee { holed in d * 3 }
  from green { holed in 1 }
}
course "C" { game g; hazards bunker; hole 1 { par 4 } }
"""
BOARD_GAME = '''
game g {
  die d = d6
  terrain fairway = "."
  terrain sand = "s"
  PLACE { ACTION }
  from any { move d + 1 or 1 }
  over sand { add 3 }
  onto sand { add 3 }
}
course "C" {
  game g
  board {
    map """
      ..s...
      1...gA
    """
    tee t = "1"; green a = "A"
  }
  hole 1 { tee t; green a }
}
'''


def _with_action(game, do):
    """The game declares a counter or clubs only for the actions that need them."""
    action, needs = SAMPLES[do], ""
    if do in ("spend", "retake"):
        # Paying for a retake is what stops it from going on for ever.
        action = "spend n, add 1" if do == "spend" else "throw d, spend n, retake"
        needs = "counter n per hole = 1"
    elif do == "forbidden" and game == DICE_GAME:
        game, needs = game.replace("d is 2", "club is wood"), "clubs wood, iron"
    return game.replace("ACTION", action).replace("d6\n", f"d6\n  {needs}\n" if needs else "d6\n")


def courses_for(trigger):
    """A course for each action that may stand in such a block, by `do`."""
    game = BOARD_GAME.replace("PLACE", f"{trigger} sand") if trigger else DICE_GAME
    return {
        do: _with_action(game, do)
        for do, kind in ACTIONS.items()
        if (trigger in kind.on_board if trigger else kind.in_dice_games)
    }
