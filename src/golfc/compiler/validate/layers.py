"""What can be wrong with a game or rule by itself."""

import re
import unicodedata
from collections.abc import Iterator

from golfc import limits
from golfc.compiler.source_map import Clash
from golfc.compiler.validate.findings import out_of_range, past_limit
from golfc.compiler.validate.names import definition_faults, naming_faults, suggesting, with_paths
from golfc.compiler.validate.structure import block_faults, part_faults, pick_up_faults
from golfc.diagnostics import Fault, FieldPath
from golfc.model import GREEN_CHARACTER, Counter, Die, Layer, Terrain


def layer_faults(layer: Layer, at: FieldPath) -> list[Fault]:
    faults = [*_name_faults(layer, at), *_setting_faults(layer, at)]
    for place, die in enumerate(layer.dice):
        faults += die_faults(die, (*at, "dice", place))
    for place, counter in enumerate(layer.counters):
        faults += part_faults(counter.start, (*at, "counters", place, "start"))
        faults += _lasting_faults(counter, (*at, "counters", place))
    for place, terrain in enumerate(layer.terrains):
        faults += _terrain_faults(terrain, (*at, "terrains", place))
    for place, block in enumerate(layer.blocks):
        faults += block_faults(block, (*at, "blocks", place))
    return faults


def die_faults(die: Die, at: FieldPath) -> Iterator[Fault]:
    for place, face in enumerate(die.faces):
        if isinstance(face, str) != die.is_named:
            message = "The faces of a die must be all numbers or all names, but this has both."
            hint = "Give the numbers names, such as `yards-300`, or use two dice."
            kinds = ("a number", "a name")
            others = (((*at, "faces", 0), kinds[die.is_named]),)
            label = kinds[not die.is_named]
            yield Fault("mixed-faces", message, (*at, "faces", place), hint, label, others)
            return
    for place, face in enumerate(die.faces):
        if isinstance(face, str):
            yield from naming_faults("face", face, (*at, "faces", place))
        elif abs(face) > limits.NUMBER:
            yield from out_of_range("A face", face, (*at, "faces", place), -limits.NUMBER)
            return
    yield from _size_faults(die, at)
    yield from _label_faults(die, at)
    yield from _lasting_faults(die, at)


def _lasting_faults(declared: Die | Counter, at: FieldPath) -> Iterator[Fault]:
    if declared.per_hole and declared.per_round:
        message = f"`{declared.name}` cannot be both `per hole` and `per round`."
        yield Fault("set-twice", message, (*at, "per_round"), "Keep one of the two.")


def character_faults(character: str, at: FieldPath, owner: str) -> list[Fault]:
    """The fault, if any, in what is to stand for one square of a map."""
    if len(character) != 1:
        message = f'{owner} is shown by exactly one character, but "{character}" has '
        message += f"{len(character) or 'none'}."
        hint = "Choose one letter, digit or sign."
        if len(character) > 1 and not character.isascii():
            hint += " Some accented letters and emoji look like one but are made of several."
        return [Fault("bad-character", message, at, hint)]
    if unicodedata.category(character) in ("Zs", "Zl", "Zp", "Cc", "Cf", "Cs", "Mn", "Me"):
        message = f"{owner} cannot be shown by a space, or by anything else that cannot be seen."
        return [Fault("bad-character", message, at, 'Choose a letter, digit or sign, such as ".".')]
    return []


def _name_faults(layer: Layer, at: FieldPath) -> Iterator[Fault]:
    dice, terrains = (die.name for die in layer.dice), (each.name for each in layer.terrains)
    yield from naming_faults("game or rule", layer.name, (*at, "name"))
    yield from definition_faults("die", with_paths(dice, (*at, "dice"), "name"))
    counters = with_paths((each.name for each in layer.counters), (*at, "counters"), "name")
    yield from definition_faults("counter", counters)
    places = {die.name: (*at, "dice", place, "name") for place, die in enumerate(layer.dice)}
    for name, path in counters:
        if name in places:
            message = f"`{name}` is the name of both a die and a counter."
            others = ((places[name], "first defined here"),)
            hint, label = "Give one of them another name.", "defined again here"
            yield Clash("defined-twice", message, path, hint, label, others)
    yield from definition_faults("terrain", with_paths(terrains, (*at, "terrains"), "name"))
    yield from definition_faults("hazard", with_paths(layer.hazards, (*at, "hazards")))
    yield from definition_faults("kind of green", with_paths(layer.greens, (*at, "greens")))
    yield from definition_faults("club", with_paths(layer.clubs, (*at, "clubs")))


def _setting_faults(layer: Layer, at: FieldPath) -> Iterator[Fault]:
    for place, par in enumerate(layer.pars):
        yield from out_of_range("A par", par, (*at, "pars", place), 1)
    if layer.pick_up is not None:
        yield from pick_up_faults(layer.pick_up, (*at, "pick_up"))
    if layer.directions not in (None, 4, 6, 8):
        hint = "Write `directions 4` for moves along rows and columns, 8 for diagonals too, "
        hint += "or 6 for hexes."
        message = "A board has 4, 6 or 8 directions."
        yield Fault("out-of-range", message, (*at, "directions"), hint)
    if layer.cup_catches is not None:
        yield from out_of_range("`cup catches`", layer.cup_catches, (*at, "cup_catches"), 0)
    if len(layer.clubs) > limits.CLUBS:
        path, hint = (*at, "clubs", limits.CLUBS), "Leave some clubs out of the bag."
        yield past_limit("There are {} clubs", len(layer.clubs), limits.CLUBS, path, hint)


def _size_faults(die: Die, at: FieldPath) -> Iterator[Fault]:
    size = len(die.faces)
    if die.count != 1:
        if die.is_named:
            message = "Dice whose faces are names cannot be added together."
            yield Fault("not-a-number", message, (*at, "count"), "Leave out the count.")
            return
        yield from out_of_range("The number of dice", die.count, (*at, "count"), 1, limits.FACES)
        if die.count <= limits.FACES:
            numbers = [int(face) for face in die.faces]
            size = max(size, die.count * (max(numbers) - min(numbers)) + 1)
    if size > limits.FACES:
        hint = "Use a smaller die, or two dice that are read one after the other."
        yield past_limit("This die has {} faces", size, limits.FACES, (*at, "faces"), hint)


def _label_faults(die: Die, at: FieldPath) -> Iterator[Fault]:
    if not die.labels:
        return
    faces = dict.fromkeys(face for face in die.faces if isinstance(face, str))
    first: dict[str, int] = {}
    for place, labelled in enumerate(die.labels):
        path, earlier = (*at, "labels", place), first.setdefault(labelled.face, place)
        if labelled.face not in faces:
            message = f"The die `{die.name}` has no face called `{labelled.face}` to label."
            fault = Fault("unknown-face", message, (*path, "face"), "Only named faces have labels.")
            yield suggesting(fault, labelled.face, faces, "Its faces are")
        elif die.labels[earlier].label != labelled.label:
            message = f"The face `{labelled.face}` has two different labels."
            others = (((*at, "labels", earlier), "first labelled here"),)
            yield Fault("defined-twice", message, path, "Keep one of them.", others=others)


def _terrain_faults(terrain: Terrain, at: FieldPath) -> Iterator[Fault]:
    yield from character_faults(terrain.character, (*at, "character"), "A terrain")
    if terrain.character == GREEN_CHARACTER and terrain.name != "green":
        message = f'"{GREEN_CHARACTER}" is taken: on every map it is a square of a green.'
        hint = f"Choose another character for `{terrain.name}`."
        yield Fault("character-clash", message, (*at, "character"), hint)
    if terrain.colour is not None and not re.fullmatch(r"#[0-9a-fA-F]{6}", terrain.colour):
        yield _bad_colour(terrain.colour, (*at, "colour"))


def _bad_colour(colour: str, at: FieldPath) -> Fault:
    message = f'"{colour}" is not a colour that golfc can read.'
    hint = "A colour is # and six hex digits, two each for red, green and blue"
    if found := re.fullmatch(r"#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6})", colour.strip()):
        digits = found[1] if len(found[1]) == 6 else "".join(digit * 2 for digit in found[1])
        return Fault("bad-colour", message, at, f'{hint}: "#{digits}".')
    return Fault("bad-colour", message, at, f'{hint}, such as "#e8d9a0".')
