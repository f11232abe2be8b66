"""The rules sheet: all that a group needs to know, worked out for this course."""

from collections.abc import Container, Hashable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from golfc import limits
from golfc.analysis.survey import Survey
from golfc.analysis.throws import throw_distribution
from golfc.describe import ground
from golfc.describe.dice_key import die_key, face_with_pips, is_ordinary
from golfc.describe.grouping import HoleAndTee, gathered, holes_words
from golfc.describe.how_to_play import (
    needs,
    steps_on_board,
    steps_with_dice,
    stroke_sentences,
    terms,
)
from golfc.describe.lie_tables import (
    BARRED,
    Body,
    Sentence,
    ThrowTable,
    dice_tables,
    lie_tables,
    sentences,
)
from golfc.describe.local_rules import NOT_SPELLED_OUT, house_rules
from golfc.describe.resolved import Gate, Resolved, actions_of, reached, resolve
from golfc.describe.styles import named_colour
from golfc.describe.wording import Wording, capitalised, spoken
from golfc.model import ACTIONS, Die
from golfc.rules.board import BoardRules
from golfc.rules.hole import HoleRules
from golfc.rules.mentions import all_names
from golfc.rules.written import WrittenLine

# What a terrain does to a ball over it, and to one onto it.
_OverAndOnto = tuple[tuple[ground.TerrainEffect, ...], ...]

_STUCK = Sentence("Always", "No move is allowed from here")


@dataclass
class _HoleSheet:
    """One hole's part, from one tee set."""

    # By lie and club.
    tables: dict[tuple[str, str | None], Body] = field(default_factory=dict)
    dice: set[str] = field(default_factory=set)
    # On a board: how a stroke is made, and each terrain's effects over it and onto it.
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

    def data(self) -> dict[str, Any]:
        course, dice = self.course, self._dice()
        terrains = list(self._terrains())
        stroke = {
            (played, topic): text
            for played, sheet in self.holes.items()
            for topic, text in sheet.stroke.items()
        }
        notes = [
            (topic, holes_words(course, at), text) for (at, (topic, *_)), text in gathered(stroke)
        ]
        steps = steps_on_board(notes) if course.on_board else steps_with_dice(dice)
        said = " ".join(e["then"] for row in terrains for e in (*row["over"], *row["onto"]))
        tables = {
            (played, club, lie): body
            for played, sheet in self.holes.items()
            for (lie, club), body in sheet.tables.items()
        }
        return {
            "needs": needs(dice, on_board=course.on_board),
            "steps": [*steps, *self._pick_up()],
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
            "terms": list(terms(said)),
            "charts": lie_tables(course, tables),
            "rules": [note for note in house_rules(course) if note[2] != NOT_SPELLED_OUT],
            "barred": (BARRED,) in tables.values(),
            "has_rules": bool(course.house_rules),
        }

    def _hole(self, rules: HoleRules) -> _HoleSheet:
        on_board = self.course.on_board
        if (
            key := (rules.reading_key, rules.pick_up, on_board and rules.hole.green)
        ) not in self._alike:
            self._alike[key] = (
                _board_hole(rules, self._live) if on_board else self._dice_hole(rules)
            )
        return self._alike[key]

    def _dice_hole(self, rules: HoleRules) -> _HoleSheet:
        lies, sheet = reached(rules, self.survey.dice_hole(rules).applied), _HoleSheet()
        for lie, body in dice_tables(rules, lies).items():
            sheet.tables[lie, None] = body
            sheet.dice.update(_dice_in(lies[lie], rules))
            sheet.dice.update(
                die.name for die in (body.dice if isinstance(body, ThrowTable) else ())
            )
        return sheet

    def _dice(self) -> dict[Die, list[HoleAndTee]]:
        found: dict[Die, list[HoleAndTee]] = {}
        for played, sheet in self.holes.items():
            for name, die in self.survey.rules(*played).dice.items():
                if name in sheet.dice:
                    found.setdefault(die, []).append(played)
        names = list(dict.fromkeys(die.name for die in found))
        return dict(sorted(found.items(), key=lambda item: names.index(item[0].name)))

    def _pick_up(self) -> Iterator[tuple[str, str, str]]:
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
    sheet = _HoleSheet(stroke=dict(stroke_sentences(board)))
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
