"""The rules sheet says every action, wherever it may stand."""

import pytest

from golfc.model import ACTIONS
from tests.actions import SAMPLES

DICE_GAME = """
game g {
  die d = d6
  hazards bunker
  from tee { when d is 1 -> ACTION }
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


@pytest.mark.parametrize("trigger", [None, "from", "over", "onto"])
def test_no_two_actions_print_the_same_sheet(printed, trigger):
    game = BOARD_GAME.replace("PLACE", f"{trigger} sand") if trigger else DICE_GAME
    allowed = [
        SAMPLES[do]
        for do, kind in ACTIONS.items()
        if (trigger in kind.on_board if trigger else kind.in_dice_games)
    ]
    # The card is left out, because its average would tell them apart.
    sheets = {printed(game.replace("ACTION", line), "--kit")[1].text for line in allowed}
    assert len(sheets) == len(allowed) > 1
