"""Dice thrown from a seed."""

from hashlib import blake2b

from golfc.play.needs import NeedDie
from golfc.play.plays import Thrown
from golfc.rules.dice import weights_of


def seeded_throw(seed: int, need: NeedDie) -> Thrown:
    """A face that depends only on the seed and on which throw of the round this is.

    So neither undoing nor resuming throws a die again, and no player's choice changes another's
    luck.
    """
    turn, die = need.turn, need.die
    which = f"{seed} {turn.hole} {turn.ball} {turn.number} {need.times_thrown} {die.name}"
    weights = weights_of(die)
    drawn = int.from_bytes(blake2b(which.encode()).digest()) * sum(weights.values()) >> 512
    for face, weight in weights.items():
        if (drawn := drawn - weight) < 0:
            return Thrown(die=die.name, face=face)
    raise AssertionError("The draw is less than the total weight")
