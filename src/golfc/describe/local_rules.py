"""What is printed under the card: the house rules in force, the notes, and how to score."""

from collections.abc import Iterator

from golfc.analysis.survey import Survey
from golfc.describe.grouping import holes_words
from golfc.describe.in_force import HouseRule, InForce, changes_play
from golfc.describe.wording import Wording, capitalised, lie_words, spoken
from golfc.english import counted, listed, named_holes
from golfc.model import Block, Course, Layer
from golfc.rules.layers import MARK_YOUR_BALL, rules_in_force
from golfc.scoring.competition import Competition
from golfc.scoring.standing import countback_spans

# A rule with no description is spelled out on the card if it has no more lines than this.
_MOST_LINES = 3
_LONGEST_NAME = 48
NOT_SPELLED_OUT = "See the rules sheet."

_ANY = {"any": "anywhere", "ball": "another ball"}
_CONTESTS = {
    "medal": "The lowest net total wins.",
    "match": "The lower net score wins the hole, and tees off first on the next. The match ends "
    "when a side is more holes up than there are left.",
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
Paragraph = tuple[str, str, str]


def format_note(competition: Competition, *, handicapped: bool) -> Paragraph:
    format, holes = competition.format, competition.holes
    text = _PAIRINGS[format.pairing] + _CONTESTS[format.contest]
    if format.contest == "medal" and (spans := countback_spans(holes)):
        last = ", then ".join(map(str, spans)) if len(spans) > 1 else "hole"
        text += f" A tie goes to the better score over the last {last}."
    if format.catch_up:
        text += " A side two or more down receives a stroke on the next hole."
    if handicapped and format.contest == "match":
        text += " Strokes are given from the lowest handicap."
    if handicapped and competition.allowance != 100:
        text += f" The handicap allowance is {competition.allowance}%."
    if handicapped and holes != 18:
        text += f" Handicaps are for {counted(holes, 'hole')}, not for 18."
    return format.title, "", text


def crowding(survey: Survey, balls: int) -> str:
    """What to tell three or more whose balls can block each other, and otherwise nothing."""
    if balls < 3 or not survey.balls_meet:
        return ""
    return (
        "With three or more balls, the farthest can be held up behind the others for many "
        f"strokes. For a friendlier game, play the house rule {MARK_YOUR_BALL}: balls never block."
    )


def house_rules(course: Course) -> Iterator[Paragraph]:
    for rule, holes in rules_in_force(course):
        if holes and rule.name not in course.golfers:
            where = "" if len(holes) == len(course.holes) else named_holes(holes)
            yield spoken(rule.name, capital=True), where, _told(course, rule)


def marked_rules(in_force: InForce) -> Iterator[Paragraph]:
    """As `house_rules`, with the holes where each matters, and its mark if the card has them."""
    course = in_force.course
    for rule in in_force.house_rules:
        yield _marked(in_force, rule), holes_words(course, rule.holes), _told(course, rule.layer)
    matter = {spoken(rule.layer.name, capital=True) for rule in in_force.house_rules}
    yield from (idle for idle in house_rules(course) if idle[0] not in matter)


def rules_of_hole(in_force: InForce, number: int) -> Iterator[Paragraph]:
    """Those that matter on this hole and not on all, with the tee sets if only some have them."""
    course = in_force.course
    for rule in in_force.house_rules:
        tees = [spoken(tee or "") for tee in course.tee_sets if (number, tee) in rule.holes]
        if tees and not in_force.is_everywhere(rule):
            where = f"{listed(tees)} tees" if len(tees) < len(course.tee_sets) else ""
            yield _marked(in_force, rule), where, _told(course, rule.layer)


def _marked(in_force: InForce, rule: HouseRule) -> str:
    mark = f"{rule.mark}\N{EN SPACE}" if in_force.is_marked else ""
    return mark + spoken(rule.layer.name, capital=True)


def _told(course: Course, rule: Layer) -> str:
    return sentence(rule.description or _spelled_out(course, rule))


def notes(course: Course) -> Iterator[Paragraph]:
    for note in course.notes:
        yield "", "", note
    for hole in course.holes:
        name = hole.name if hole.name and card_name(hole.name) != hole.name else ""
        if name or hole.notes:
            yield f"Hole {hole.number}", name, " ".join(hole.notes)


def sentence(text: str) -> str:
    return text + "." if text[-1:].isalnum() or text.endswith(")") else text


def _spelled_out(course: Course, rule: Layer) -> str:
    layers = (*course.games, *course.house_rules, rule)
    words = Wording({die.name: die for layer in layers for die in layer.dice})
    lines = sum(len(block.lines) for block in rule.blocks)
    if not 0 < lines <= _MOST_LINES or rule.dice or rule.counters or changes_play(rule):
        return NOT_SPELLED_OUT
    return ". ".join(_block(block, words) for block in rule.blocks if block.lines)


def _block(block: Block, words: Wording) -> str:
    places = [_ANY.get(place) or lie_words(place) for place in block.places]
    head = f"{capitalised(block.trigger)} {listed(places, 'or')}"
    if block.trigger == "after":
        head = "After each hole"
    if block.when:
        head += f", when {words.condition(block.when)}"
    lines = []
    for line in block.lines:
        when = f"if {words.condition(line.when)}, " if line.when else "otherwise " * line.otherwise
        lie = block.places[0] if len(block.places) == 1 else None
        offer = words.choice(line.label, line.actions, lie) if line.may else ""
        lines.append(when + (offer or words.actions(line.actions, lie)))
    return f"{head}: {'; '.join(lines)}"


def card_name(name: str) -> str:
    """A longer name is cut short in its cell, and given in full under the card."""
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 16].rstrip() + "…"
