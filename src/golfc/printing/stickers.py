"""Stickers that turn ordinary dice into the game's own."""

from typing import Any

from golfc.analysis.survey import Survey
from golfc.describe.dice_key import AGAIN, PIPS, faces_by_pips, is_ordinary
from golfc.describe.in_force import InForce
from golfc.describe.styles import named_colour
from golfc.describe.wording import face_words, spoken
from golfc.diagnostics import refusal
from golfc.model import Die

# The most sides that a die to be bought has.
_MOST_SIDES = 20


def sticker_sets(survey: Survey) -> list[dict[str, Any]]:
    in_force = InForce(survey)
    rules = {die: layer.name for layer in survey.course.house_rules for die in layer.dice}
    dice = dict.fromkeys([*in_force.dice, *(d for g in in_force.golfers for d in g.layer.dice)])
    sets = [
        {
            "name": spoken(die.name, capital=True),
            "whose": spoken(rules[die]) if die.replace and die in rules else "",
            "colour": named_colour(die.name),
            "faces": _faces(die),
        }
        for die in dice
        if _needs_stickers(die)
    ]
    if not sets:
        message = "No die of this course needs stickers."
        hint = (
            f"They are for dice of up to {_MOST_SIDES} sides not numbered 1, 2, 3 and so on. "
            "Leave out --stickers."
        )
        raise refusal("no-stickers", message, hint)
    return sets


def _needs_stickers(die: Die) -> bool:
    is_numbered = is_ordinary(die) or die.faces == tuple(range(1, len(die.faces) + 1))
    return not is_numbered and len(die.faces) <= _MOST_SIDES


def _faces(die: Die) -> list[tuple[str, str]]:
    """The pips that each sticker covers, and its words. A larger die has one for each side."""
    if len(die.faces) > len(PIPS):
        return [("", face_words(die, face)) for face in die.faces]
    shown = faces_by_pips(die).items()
    return [(pips, AGAIN if face is None else face_words(die, face)) for pips, face in shown]
