"""What is printed under the card: the house rules in force, the notes, and how to score."""

from collections.abc import Iterator

from golfc.english import listed, named_holes
from golfc.model import Block, Course, Layer, closes
from golfc.printing.course_rows import shortened
from golfc.rules.layers import rules_on
from golfc.rules.wording import Wording, capitalised, spoken
from golfc.scoring.formats import Format

# A rule with no description is spelled out on the card if it has no more lines than this.
_MOST_LINES = 3

_CONTESTS = {
    "medal": "The lowest net total wins. A tie goes to the last 9, 6, 3 and 1 holes.",
    "match": "The lower net score wins the hole. The match ends when a side is more holes up than "
    "there are left.",
    "stableford": "Net double bogey or worse scores 0, bogey 1, par 2, birdie 3, and so on up. "
    "Most points wins.",
    "skins": "The outright lowest net score wins the hole’s skin. A tie carries it over.",
}
_PAIRINGS = {
    "singles": "",
    "better-ball": "Each pair counts its better net score on each hole. ",
    "one-ball": "Partners share a ball and take turns, both on strokes and on tees. A penalty "
    "does not change the turn. ",
}

# A lead-in in bold, an aside, and the text.
Note = tuple[str, str, str]


def format_note(format: Format) -> Note:
    catch_up = " A side two or more down receives a stroke on the next hole." * format.catch_up
    return format.title, "", _PAIRINGS[format.pairing] + _CONTESTS[format.contest] + catch_up


def house_rules(course: Course) -> Iterator[Note]:
    in_force = {hole.number: rules_on(course, hole) for hole in course.holes}
    for rule in course.house_rules:
        if holes := [number for number, names in in_force.items() if rule.name in names]:
            where = "" if len(holes) == len(course.holes) else named_holes(holes)
            text = rule.description or _spelled_out(course, rule)
            yield spoken(rule.name, capital=True), where, sentence(text)


def notes(course: Course) -> Iterator[Note]:
    for note in course.notes:
        yield "", "", note
    for hole in course.holes:
        name = hole.name if hole.name and shortened(hole.name) != hole.name else ""
        if name or hole.notes:
            yield f"Hole {hole.number}", name, " ".join(hole.notes)


def sentence(text: str) -> str:
    return text + "." if text[-1:].isalnum() or text.endswith(")") else text


def _spelled_out(course: Course, rule: Layer) -> str:
    dice = {
        die.name: die for layer in (*course.games, *course.house_rules, rule) for die in layer.dice
    }
    lines = sum(len(block.lines) for block in rule.blocks)
    if not 0 < lines <= _MOST_LINES or rule.dice or rule.terrains or rule.cup_catches is not None:
        return "See the rules sheet"
    return ". ".join(_block(block, Wording(dice)) for block in rule.blocks if block.lines)


def _block(block: Block, words: Wording) -> str:
    places = ["any lie" if place == "any" else spoken(place) for place in block.places]
    head = f"{capitalised(block.trigger)} {listed(places, 'or')}"
    if block.when:
        head += f", when {words.condition(block.when)}"
    lines = []
    for line in block.lines:
        when = f"if {words.condition(line.when)}, " if line.when else "otherwise " * line.otherwise
        lie = block.places[0] if len(block.places) == 1 else None
        does = words.actions(line.actions, lie)
        lines.append(
            when + (does if closes(line.actions[-1]) else does.removesuffix(", and read on"))
        )
    return f"{head}: {'; '.join(lines)}"
