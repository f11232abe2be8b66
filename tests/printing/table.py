"""Seats the sheet's follower beside the engine: the card it is handed, and the engine's words."""

from golfc.describe.wording import face_words, spoken
from tests.printing.follower import Follower


def follower_of(sheet, rules, golfer=None):
    has = [*map(spoken, rules.hazards), f"{rules.green_kind} green"]
    card = {"par": rules.par, "tee": rules.tee, "has": has, "the hole’s yardage": rules.yards}
    return Follower(sheet, card | {"the hole’s number": rules.hole.number}, golfer)


def in_words(die, face):
    return face if isinstance(face, int) else face_words(die, face)


def dice_by_title(rules):
    return {spoken(name, capital=True): die for name, die in rules.dice.items()}


def ground_name(terrain):
    return {"green": "your green", "other-green": "another green"}.get(terrain, spoken(terrain))


def ruling_words(effect, cell):
    words = {"forbidden": "not allowed", "replay": f"play again from the same {cell}"}
    ends = {
        **words,
        "retake": "take the stroke back",
        "hole out": None,
        "slide": ("roll", effect.towards),
    }
    return effect.added + effect.putts, ends.get(effect.ruling, effect.ruling)
