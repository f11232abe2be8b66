"""The rules sheet: all that a group needs to know, worked out for this course."""

from collections.abc import Collection, Container, Hashable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from golfc import limits
from golfc.analysis.survey import Survey
from golfc.analysis.throws import throw_distribution
from golfc.describe import ground
from golfc.describe.dice_key import die_key, face_with_pips, is_ordinary
from golfc.describe.grouping import HoleAndTee, grouped, holes_words
from golfc.describe.lie_tables import (
    BARRED,
    Body,
    Sentence,
    ThrowTable,
    dice_tables,
    lie_tables,
    sentences,
)
from golfc.describe.local_rules import NOT_SPELLED_OUT, Paragraph, crowding, house_rules
from golfc.describe.resolved import Gate, Resolved, actions_of, reached, resolve
from golfc.describe.styles import named_colour
from golfc.describe.wording import Wording, capitalised, spoken
from golfc.english import counted, listed
from golfc.model import ACTIONS, Die
from golfc.rules.board import BoardRules
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import all_names
from golfc.rules.written import WrittenLine

# What a terrain does to a ball over it, and to one onto it.
_OverAndOnto = tuple[tuple[ground.TerrainEffect, ...], ...]

_STUCK = Sentence("Always", "No move is allowed from here")
_READING = (
    "Read down to the first line that fits, and do what it says. Stop there unless it tells you "
    "to go on."
)
# The steps of a stroke on a board, in order. A hole words for itself those that are blank.
_ON_BOARD = {
    "Order": "The card gives each hole’s tee and green. All tee off in turn, the lowest score on "
    "the last hole first. Then the ball farthest from the cup in a straight line plays, a tie "
    "going by tee order.",
    "Club": "",
    "Throw": "Count 1 stroke, throw the dice, and find the chart for the square you are on. "
    + _READING,
    "Move": "",
    "Ground": "Look up each square that the ball flies over, in order, and then the one it lands "
    "on, unless that is the cup.",
    "Cup": "",
}
# What is added to those steps where one ball can affect another.
_AMONG_BALLS = {
    "Order": " If other balls leave it no way to the cup, the next farthest plays; if that is so "
    "for all, the farthest plays as if alone.",
    "Ground": " Another ball counts from when it leaves the tee until it is holed.",
}
_TERMS = {
    "Not allowed": "You may not choose that move. If no move is allowed, the stroke and any that "
    "its chart added still count, and the ball stays.",
    "Drop back": "The ball goes back along its path to the nearest square that it passed and could "
    "have stayed or rolled on, never the cup. If there is none, it goes back to where it was "
    "played from. Nothing more happens to it there.",
    "Roll": "The ball lands on the next square that way, with whatever that brings; north is the "
    "top of the board. It stops short of the edge, of a square that is not allowed, and of one "
    "that it has already landed or rolled on in this stroke.",
}


@dataclass
class _HoleSheet:
    """One hole's part, from one tee set."""

    # By lie and club.
    tables: dict[tuple[str, str | None], Body] = field(default_factory=dict)
    dice: set[str] = field(default_factory=set)
    # On a board: the steps of a stroke, and each terrain's effects over it and onto it.
    stroke: dict[str, str] = field(default_factory=dict)
    terrains: dict[str, _OverAndOnto] = field(default_factory=dict)


class RulesSheet:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.course = survey, survey.course
        self._alike: dict[Hashable, _HoleSheet] = {}
        self._live: dict[Hashable, Container[WrittenLine]] = {}
        with survey.book.budget.apart():
            self.holes = {
                (hole.number, tee): self._hole(survey.rules(hole.number, tee))
                for hole in self.course.holes
                for tee in self.course.tee_sets
            }

    def data(self, balls: int) -> dict[str, Any]:
        course, dice = self.course, self._dice()
        terrains, crowds = list(self._terrains()), crowding(self.survey, balls)
        steps = self._steps_on_board() if course.on_board else _steps_with_dice(dice)
        said = " ".join(e["then"] for row in terrains for e in (*row["over"], *row["onto"]))
        # A move can always turn out not to be allowed.
        terms = [term for term in _TERMS if term.lower() in said or term == "Not allowed"]
        tables = {
            (played, club, lie): body
            for played, sheet in self.holes.items()
            for (lie, club), body in sheet.tables.items()
        }
        return {
            "needs": _needs(dice, on_board=course.on_board),
            "steps": [*steps, *self._pick_up(), *([("Crowds", "", crowds)] if crowds else [])],
            "dice": [
                {
                    "name": spoken(die.name, capital=True),
                    "colour": named_colour(die.name),
                    "where": holes_words(course, played),
                    "ordinary": is_ordinary(die) and die.count == 1,
                    **asdict(die_key(die)),
                }
                for die, played in dice.items()
            ],
            "terrains": terrains,
            "terms": [(term, "", _TERMS[term]) for term in terms],
            "charts": lie_tables(course, tables),
            "rules": [note for note in house_rules(course) if note[2] != NOT_SPELLED_OUT],
            "barred": (BARRED,) in tables.values(),
            "has_rules": bool(course.house_rules),
        }

    def _hole(self, rules: HoleRules) -> _HoleSheet:
        has_map = self.course.on_board
        key = (rules.reading_key, rules.pick_up, has_map and rules.hole.green)
        if key not in self._alike:
            self._alike[key] = _board_hole(rules, self._live) if has_map else self._dice_hole(rules)
        return self._alike[key]

    def _dice_hole(self, rules: HoleRules) -> _HoleSheet:
        lies, sheet = reached(rules, self.survey.dice_hole(rules).applied), _HoleSheet()
        for lie, body in dice_tables(rules, lies).items():
            sheet.tables[lie, None] = body
            sheet.dice.update(_dice_in(lies[lie], rules))
            if isinstance(body, ThrowTable):
                sheet.dice.update(die.name for die in body.dice)
        return sheet

    def _dice(self) -> dict[Die, list[HoleAndTee]]:
        found: dict[Die, list[HoleAndTee]] = {}
        for played, sheet in self.holes.items():
            for name, die in self.survey.rules(*played).dice.items():
                if name in sheet.dice:
                    found.setdefault(die, []).append(played)
        names = list(dict.fromkeys(die.name for die in found))
        return dict(sorted(found.items(), key=lambda item: names.index(item[0].name)))

    def _steps_on_board(self) -> Iterator[Paragraph]:
        for step in _ON_BOARD:
            ways = grouped((sheet.stroke[step], played) for played, sheet in self.holes.items())
            yield from ((step, holes_words(self.course, ways[text]), text) for text in ways if text)

    def _pick_up(self) -> Iterator[Paragraph]:
        most = {self.survey.rules(*played).pick_up for played in self.holes}
        if self.course.on_board and None in most:
            text = f"With several players, a hole with no lower limit ends at {limits.STROKES}."
            yield "Limit", "", text
        if len(most) > 1:
            text = "Where the card has a number under “Pick up at”, that is the most you can score"
            yield "Pick up", "", f"{text}: stop when you reach it."
        elif limit := most.pop():
            yield "Pick up", "", f"No hole scores more than {limit}: stop when you reach it."

    def _terrains(self) -> Iterator[dict[str, Any]]:
        ways: dict[str, dict[_OverAndOnto, list[HoleAndTee]]] = {}
        for played, sheet in self.holes.items():
            for terrain, effects in sheet.terrains.items():
                ways.setdefault(terrain, {}).setdefault(effects, []).append(played)
        rows: dict[tuple[str, _OverAndOnto], list[str]] = {}
        for terrain in sorted(ways, key=lambda terrain: terrain == ground.BALL):
            for effects, holes in ways[terrain].items():
                # A terrain that plays alike wherever it is found needs no list of holes.
                where = holes_words(self.course, holes) if len(ways[terrain]) > 1 else ""
                rows.setdefault((where, effects), []).append(terrain)
        for (where, (over, onto)), terrains in rows.items():
            yield {
                "name": capitalised(", ".join(map(_terrain_words, terrains))),
                "where": where,
                "over": [asdict(effect) for effect in over],
                "onto": [asdict(effect) for effect in onto],
            }


def _board_hole(rules: HoleRules, live: dict[Hashable, Container[WrittenLine]]) -> _HoleSheet:
    """`live` keeps the lines that can apply, for other holes that read alike."""
    board = BoardRules(rules)
    lies, words = ground.lies_on(board), Wording(rules.dice, face_with_pips)
    sheet = _HoleSheet(stroke=_ON_BOARD | _own_steps(board))
    for lie in lies:
        for club in board.clubs:
            if not board.allows(lie, club):
                sheet.tables[lie, club] = (BARRED if club else _STUCK,)
                continue
            # Not the solved hole's lines: with other balls about, play goes where it would not.
            if (key := (rules.reading_key, lie, club)) not in live:
                live[key] = throw_distribution(board.swing(lie, club), rules.book.budget).applied
            entries = resolve(rules, lie, club, live[key])
            if entries:
                sheet.tables[lie, club] = sentences(entries, words, lie)
            sheet.dice.update(_dice_in(entries, rules))
    for terrain in (*ground.terrains_on(board), ground.BALL):
        sheet.terrains[terrain] = tuple(
            ground.effects(board, trigger, terrain, lies) for trigger in ("over", "onto")
        )
    return sheet


def _dice_in(entries: Sequence[Resolved | Gate], rules: HoleRules) -> frozenset[str]:
    actions = actions_of(entries)
    named = [getattr(action, field) for action in actions for field in ACTIONS[action.do].dice]
    return all_names([*(entry.when for entry in entries), *actions, *named]) & set(rules.dice)


def _terrain_words(terrain: str) -> str:
    special = {ground.BALL: "another ball", "green": "your green", "other-green": "another green"}
    return special.get(terrain) or spoken(terrain)


def _needs(dice: Collection[Die], *, on_board: bool) -> str:
    names = {die.name: die.count for die in dice}
    things = ["the card", "a pencil"]
    if on_board:
        things += ["the board", "a pawn each"]
    if names:
        things.append(counted(sum(names.values()), "ordinary die", "ordinary dice"))
    text = f"You need {listed(things)}."
    called = listed(spoken(name, capital=True) for name in names)
    if len(names) > 1:
        return f"{text} The dice are called {called}: tell them apart, or throw one at a time."
    return f"{text} The charts call the throw {called}." if names else text


def _own_steps(board: BoardRules) -> dict[str, str]:
    """Those steps of a stroke that depend on the hole's rules."""
    ways = "or diagonally" if len(board.directions) == 8 else "but not diagonally"
    steps = {
        "Move": "Go exactly as many squares as the chart gives, in one straight line of your "
        f"choice: along a row or a column, {ways}. You must move if you can. A move of less than "
        "1, or aimed off the board, is not allowed.",
        "Cup": "The ball is holed only if it stops exactly on the cup.",
    }
    if board.rules.minds_balls:
        steps |= {step: _ON_BOARD[step] + more for step, more in _AMONG_BALLS.items()}
    clubs = [spoken(club) for club in board.rules.clubs]
    if len(clubs) > 1 and board.rules.choose_club_once:
        steps["Club"] = (
            f"Play the {clubs[0]} until your ball first rests on its green. There choose the "
            f"{listed(clubs, 'or')}, and keep it for the rest of the hole."
        )
    elif len(clubs) > 1:
        steps["Club"] = f"Before each throw, choose the {listed(clubs, 'or')}."
    if board.cup_catches:
        steps["Cup"] = (
            f"The ball is holed if it stops on the cup, or would stop up to "
            f"{counted(board.cup_catches, 'square')} past it, whatever lies there, even the edge."
        )
    return steps


def _steps_with_dice(dice: Collection[Die]) -> Iterator[Paragraph]:
    kept = list(dict.fromkeys(spoken(die.name, capital=True) for die in dice if die.per_hole))
    fresh = list(dict.fromkeys(spoken(die.name, capital=True) for die in dice if not die.per_hole))
    throwing = ["Each player plays the whole hole in turn, starting from the tee."]
    if kept:
        them = "them as they lie" if len(kept) > 1 else "it as it lies"
        throwing.append(f"Throw {listed(kept)} once for the hole, and leave {them}.")
    if fresh:
        throwing.append(f"Throw {listed(fresh)} afresh for each chart that asks.")
    yield "Throw", "", " ".join(throwing)
    yield "Read", "", f"Find the chart for your hole and for where your ball is. {_READING}"
    yield (
        "Count",
        "",
        "Add the strokes to your score for the hole, and go to the chart for where the ball now "
        "is, until it is holed. The strokes given include any penalty.",
    )
