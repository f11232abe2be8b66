"""Understands the dice that people throw themselves: by their faces, or by a plain die's pips."""

import re
from collections.abc import Iterable, Sequence

from golfc.describe.dice_key import AGAIN, PIPS, faces_by_pips, is_ordinary
from golfc.describe.strokes import die_words
from golfc.describe.wording import face_words
from golfc.english import counted, listed, spans
from golfc.model import Die
from golfc.play.needs import NeedDie
from golfc.rules.dice import Face, weights_of
from golfc.rules.hole import HoleRules
from golfc.terminal.play.answers import NUMBER, AmbiguousError, SlipError, pick

Faces = list[tuple[Die, Face]]


def face_spellings(die: Die) -> dict[Face, Sequence[str]]:
    return {face: (str(face), face_words(die, face)) for face in die.faces if die.is_named}


def dice_asked(need: NeedDie) -> tuple[Die, ...]:
    """Numbered dice that are alike, and all sure to be read, are asked for together."""
    dice = (need.die, *need.following)
    alike = all(die.faces == need.die.faces and die.count == 1 for die in dice)
    return dice if alike and not need.die.is_named else dice[:1]


def dice_of_a_throw(rules: HoleRules) -> list[Die]:
    return [die for die in rules.dice.values() if not die.per_round]


def faces_offered(die: Die, *, plain: bool = False) -> str:
    """What to type for a die. With `plain`, that is always pips."""
    numbers = "" if die.is_named else spans(map(int, weights_of(die)), " to ", ", ")
    if plain and not is_ordinary(die):
        if (throws := _pips_wanted(die)) > 1:
            return f"the pips of {throws} throws, in order"
        return ", ".join(f"{on}={face}" for face, on in _key(die, faces_by_pips(die).values()))
    if die.is_named:
        return ", ".join(f"{on}={face}" for face, on in _key(die, _round_again(die)))
    if die.count > 1:
        return f"the total of {die.count} dice, {numbers}"
    if len(die.faces) == len(PIPS) and not is_ordinary(die):
        key = ", ".join(f"{face} for {on}" for face, on in _key(die, die.faces))
        return f"{numbers}; from a plain die, type {key}"
    return numbers


def read_throw(text: str, need: NeedDie, *, plain: bool) -> Faces:
    """The dice that were asked for, or else a whole throw in the game's order of dice."""
    game = dice_of_a_throw(need.turn.rules)
    # Commas part the faces whose names have spaces in them.
    answers = re.split(r"[,;]", text) if re.search("[,;]", text) else text.split()
    answers = [answer.strip() for answer in answers if answer.strip()]
    try:
        return _read_asked(text, need, plain)
    except SlipError as slip:
        is_more = len(answers) > sum(_pips_wanted(die) if plain else 1 for die in dice_asked(need))
        if isinstance(slip, AmbiguousError) or not (need.fresh and is_more and len(game) > 1):
            raise
    throw = _in_order(answers, game, plain)
    if need.die not in dict(throw):
        raise SlipError(f"A whole throw is {listed(map(die_words, game))}, in that order.")
    return throw


def _read_asked(text: str, need: NeedDie, plain: bool) -> Faces:
    die, dice = need.die, dice_asked(need)
    parts = [part for part in re.split(r"[ ,;+/&]+|\band\b", text) if part]
    by_pips = plain and not is_ordinary(die)
    if die.is_named and not (by_pips and all(map(NUMBER.fullmatch, parts))):
        return [(die, _face(text, die))]
    if is_ordinary(die) or not plain:
        numbers = [int(part) for part in parts if NUMBER.fullmatch(part)]
        if len(numbers) == len(parts) == die.count > 1 and set(numbers) <= set(die.faces):
            parts = [str(sum(numbers))]
    return _in_order(parts or [""], dice, by_pips)


def _in_order(answers: list[str], dice: Sequence[Die], plain: bool) -> Faces:
    throw: Faces = []
    for die in dice:
        if not answers:
            break
        by_pips = plain and not (die.is_named and not NUMBER.fullmatch(answers[0]))
        taken = _pips_wanted(die) if by_pips else 1
        face = _by_pips(answers[:taken], die) if by_pips else _face(answers[0], die)
        throw, answers = [*throw, (die, face)], answers[taken:]
    if answers:
        names = listed(map(die_words, dice))
        raise SlipError(f"Only {names} {'is' if len(dice) == 1 else 'are'} wanted just now.")
    return throw


def _face(text: str, die: Die) -> Face:
    if die.is_named:
        if (face := pick(text, face_spellings(die), _round_again(die))) is None:
            raise SlipError(f"The die {die_words(die)} has: {faces_offered(die)}.")
        return face
    if not NUMBER.fullmatch(text) or int(text) not in weights_of(die):
        apart = " For several dice, put spaces between them." * (len(text) > 1 and text.isdigit())
        raise SlipError(f"The die {die_words(die)} shows {faces_offered(die)}.{apart}")
    return int(text)


def _by_pips(answers: list[str], die: Die) -> Face:
    """As the printed dice key reads them."""
    key, wanted = faces_by_pips(die), _pips_wanted(die)
    if len(answers) != wanted or not set(answers) <= set("123456"):
        throws = counted(wanted, "plain die", "plain dice")
        raise SlipError(f"For {die_words(die)}, type the pips of {throws}: 1 to 6.")
    pips, each = "".join(PIPS[int(answer) - 1] for answer in answers), wanted // die.count
    faces = [key[pips[first : first + each]] for first in range(0, wanted, each)]
    shown = [face for face in faces if face is not None]
    if len(shown) < len(faces):
        raise SlipError(f"That is no face of {die_words(die)}, so throw it again.")
    return shown[0] if die.is_named else sum(map(int, shown))


def _pips_wanted(die: Die) -> int:
    return len(next(iter(faces_by_pips(die)))) * die.count


def _round_again(die: Die) -> tuple[Face, ...]:
    """As on the printed key, two or three named faces go round again to fill a plain die."""
    return die.faces * max(1, len(PIPS) // len(die.faces))


def _key(die: Die, by_pips: Iterable[Face | None]) -> list[tuple[str, str]]:
    pips: dict[str, list[int]] = {}
    for pip, face in enumerate(by_pips, 1):
        pips.setdefault(AGAIN if face is None else face_words(die, face), []).append(pip)
    return [(face, spans(on)) for face, on in pips.items()]
