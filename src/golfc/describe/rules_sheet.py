"""The rules sheet: all that a group needs to know, worked out for this course."""

from collections.abc import Collection, Iterator
from dataclasses import asdict
from typing import Any

from golfc.analysis.survey import Survey
from golfc.describe.chart_text import Row, forced_clubs
from golfc.describe.charts import Charts, lies_of_dice_game
from golfc.describe.dice_key import die_key, is_ordinary
from golfc.describe.ground import Ground
from golfc.describe.grouping import HoleAndTee, grouped, holes_words
from golfc.describe.how_to_play import HowToPlay, counter_words, settings_words
from golfc.describe.in_force import HouseRule, InForce
from golfc.describe.local_rules import Paragraph, crowding, sentence
from golfc.describe.resolved import actions_of, lines_of, names_read
from golfc.describe.styles import named_colour
from golfc.describe.wording import spoken
from golfc.model import Die, dice_named


class RulesSheet:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.course = survey, survey.course
        with survey.book.budget.apart():
            self.in_force = in_force = InForce(survey)
            ground = Ground(in_force) if self.course.on_board else None
            self.charts = Charts(in_force, ground.lies if ground else lies_of_dice_game(in_force))
            self._game = self.charts.game()
            self._rules = [self._rule(rule) for rule in in_force.house_rules]
            self._golfers = [self._golfer(golfer) for golfer in in_force.golfers]
            self._terrains = ground.rows() if ground else []
        told = tuple(
            e for lines in (*self.charts.told, *(ground.told if ground else ())) for e in lines
        )
        self.lines = lines_of(told)
        named = {*names_read(told, self.charts.known), *dice_named(*actions_of(told))}
        self.dice = {die: holes for die, holes in in_force.dice.items() if die.name in named}
        self.counters = {c: holes for c, holes in in_force.counters.items() if c.name in named}
        own_dice = [die for g in in_force.golfers for die in g.layer.dice if not die.replace]
        self.prose = HowToPlay(
            in_force,
            [*self.dice, *own_dice],
            self.counters,
            self.lines,
            has_ground=bool(self._terrains),
            has_edge=bool(ground and ground.has_edge),
            has_turns="turning " in str([self._game, self._rules, self._golfers, self._terrains]),
            has_lists=any(chart["rows"][1:] for chart in self._game),
            has_rule_lines=any(rule["parts"] for rule in self._rules),
            has_bag=bool(self.charts.bag()),
            forced_clubs=[said for chart in self._game for said in forced_clubs(chart)],
            by_par=any(chart["where"] for chart in self._game),
            stuck=self.charts.stuck(),
        )

    def data(self, balls: int) -> dict[str, Any]:
        prose, crowds = self.prose, crowding(self.survey, balls)
        names = list(dict.fromkeys(die.name for die in self.dice))
        dice = sorted(self.dice.items(), key=lambda item: names.index(item[0].name))
        return {
            "needs": prose.needs(),
            "steps": list(prose.turn()),
            "dice": [self._die(die, holes) for die, holes in dice],
            "counters": [
                (spoken(c.name, capital=True), holes_words(self.course, holes), counter_words(c))
                for c, holes in self.counters.items()
            ],
            "bag": self.charts.bag(),
            "reading": prose.reading(),
            "charts": self._game,
            "cell": self.in_force.cell,
            "terrains": self._terrains,
            "rules": self._rules,
            "golfers": self._golfers,
            "points": [
                *prose.finer_points(),
                *self._orders(),
                *([("Crowds", "", crowds)] * bool(crowds)),
            ],
        }

    def _die(self, die: Die, holes: Collection[HoleAndTee] | None = None) -> Row:
        # A die that only a house rule reads needs no list of holes: the rule has one.
        has_variants = holes and sum(other.name == die.name for other in self.dice) > 1
        return {
            "name": spoken(die.name, capital=True),
            "colour": named_colour(die.name),
            "where": holes_words(self.course, holes) if holes and has_variants else "",
            "ordinary": is_ordinary(die) and die.count == 1,
            **asdict(die_key(die)),
        }

    def _rule(self, rule: HouseRule) -> Row:
        layer = rule.layer
        return {
            "mark": rule.mark,
            "name": spoken(layer.name, capital=True),
            "where": holes_words(self.course, rule.holes),
            "about": sentence(
                layer.description or " ".join(settings_words(layer, self.in_force.cell))
            ),
            "parts": self.charts.of_rule(rule),
        }

    def _golfer(self, golfer: HouseRule) -> Row:
        return self._rule(golfer) | {
            "about": sentence(golfer.layer.description or ""),
            "dice": [self._die(die) for die in golfer.layer.dice],
            "settings": list(settings_words(golfer.layer, self.in_force.cell)),
        }

    def _orders(self) -> Iterator[Paragraph]:
        """The holes whose house rules are not read in the order that they are printed."""
        printed = [rule.mark for rule in self.in_force.house_rules]
        orders = grouped((tuple(self.in_force.marks(hole)), hole) for hole in self.in_force.holes)
        for marks, holes in orders.items():
            if list(marks) != sorted(marks, key=printed.index):
                where = holes_words(self.course, holes)
                yield "House rules", where, f"Read them in this order: {', '.join(marks)}."
