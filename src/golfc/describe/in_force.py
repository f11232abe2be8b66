"""A course's layers taken apart: the game, and each house rule with the holes where it matters."""

from collections.abc import Collection, Container, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from golfc.analysis.survey import Survey
from golfc.describe.dice_key import face_with_pips
from golfc.describe.grouping import HoleAndTee, grouped
from golfc.describe.resolved import Known, actions_of, as_written, lines_of, names_read, simplified
from golfc.describe.wording import Wording, face_words
from golfc.model import FLIGHT, Counter, Die, Layer
from golfc.rules.dice import Face
from golfc.rules.geometry import column_name
from golfc.rules.hole import HoleRules
from golfc.rules.written import WrittenLayer, WrittenLine


@dataclass(frozen=True, eq=False)
class HouseRule:
    """A house rule or a golfer. `holes` leaves out those where none of its lines can apply."""

    written: WrittenLayer
    # The letter by which the card shows it. A golfer has none.
    mark: str
    holes: Mapping[HoleAndTee, HoleRules]

    @property
    def layer(self) -> Layer:
        return self.written.layer


class InForce:
    def __init__(self, survey: Survey) -> None:
        self.survey, self.course = survey, survey.course
        self.holes = {
            (hole.number, tee): survey.rules(hole.number, tee)
            for hole in self.course.holes
            for tee in self.course.tee_sets
        }
        self.game = [w for w in survey.rules(1).layers if w.at[0] == "games"]

    @cached_property
    def house_rules(self) -> list[HouseRule]:
        """In the order of reading, as far as the holes agree on one."""
        listed = grouped((w, played) for played in self.holes for w in self._rules_on(played))
        matters = {w: self._where_it_matters(w, holes) for w, holes in listed.items()}
        ranks = {listing.name: -i for i, listing in enumerate(self.course.rules)}
        order = sorted(
            filter(matters.get, matters), key=lambda w: ranks.get(w.layer.name, -len(ranks))
        )
        return [HouseRule(w, column_name(i), matters[w]) for i, w in enumerate(order)]

    @cached_property
    def golfers(self) -> list[HouseRule]:
        places = {rule.name: i for i, rule in enumerate(self.course.house_rules)}
        return [
            HouseRule(WrittenLayer(("house_rules", i), self.course.house_rules[i]), "", self.holes)
            for i in (places[name] for name in self.course.golfers)
        ]

    def marks(self, played: HoleAndTee) -> list[str]:
        """Of the house rules that matter on a hole, in the order of reading."""
        rules = (self._by_layer.get(w) for w in self._rules_on(played))
        return [rule.mark for rule in rules if rule and played in rule.holes]

    @cached_property
    def is_marked(self) -> bool:
        """Whether the card has to say, hole by hole, which rules to read."""
        return len({tuple(self.marks(played)) for played in self.holes}) > 1

    def is_everywhere(self, rule: HouseRule) -> bool:
        return len(rule.holes) == len(self.holes)

    @cached_property
    def dice(self) -> dict[Die, list[HoleAndTee]]:
        """Each with the holes where it is in force, for a player who is no particular golfer."""
        return {each: holes for each, holes in self._named.items() if isinstance(each, Die)}

    @cached_property
    def counters(self) -> dict[Counter, list[HoleAndTee]]:
        """As `dice`."""
        return {each: holes for each, holes in self._named.items() if isinstance(each, Counter)}

    @cached_property
    def _named(self) -> dict[Die | Counter, list[HoleAndTee]]:
        found: dict[Die | Counter, list[HoleAndTee]] = {}
        for rules, holes in grouped((tuple(self._rules_on(h)), h) for h in self.holes).items():
            named: dict[str, Die | Counter] = {}
            for written in reversed([*rules, *self.game]):
                named |= {die.name: die for die in written.layer.dice}
                named |= {counter.name: counter for counter in written.layer.counters}
            for each in named.values():
                found.setdefault(each, []).extend(holes)
        return found

    @cached_property
    def everyones(self) -> list[WrittenLayer]:
        """Every layer that matters to some player on some hole, in the order of reading."""
        return [*(rule.written for rule in (*self.golfers, *self.house_rules)), *self.game]

    @cached_property
    def cell(self) -> str:
        return "hex" if self.survey.rules(1).directions == 6 else "square"

    def reader(self, rule: HouseRule | None = None) -> tuple[Known, Wording]:
        """What is known wherever a rule, or else the game, is read, and how to word it."""
        holes = list((rule.holes if rule else self.holes).values())
        variants = self.variants(rule)
        dice = {name: _with_all_faces(alike) for name, alike in variants.items()}
        known = self.known_on(holes, dice)

        def face(die: Die, shown: Face) -> str:
            """The pips of a face are given only where every player's die has the same."""
            return (face_with_pips if len(variants[die.name]) == 1 else face_words)(die, shown)

        return known, Wording(dice, face, self.cell, known.hazards, instructs=True)

    def known_on(self, holes: Collection[HoleRules], dice: Mapping[str, Die]) -> Known:
        return replace(Known.on(holes, dice), telling=self._telling)

    @cached_property
    def _telling(self) -> frozenset[str]:
        """The dice that a player who saw one sooner might choose differently for."""
        if not self.survey.has_choices:
            return frozenset()
        layers = [*self.game, *(golfer.written for golfer in self.golfers)]
        layers += {written for played in self.holes for written in self._rules_on(played)}
        blocks = [block for written in layers for block in written.blocks]
        dice = [die for written in layers for die in written.layer.dice if not die.per_round]
        entries = as_written(blocks)
        if any(x.may for x in lines_of(entries)) or any(a.do == "aim" for a in actions_of(entries)):
            return frozenset(die.name for die in dice)
        flight = as_written(block for block in blocks if block.block.trigger in FLIGHT)
        later = names_read(flight, Known.on([self.survey.rules(1)], {d.name: d for d in dice}))
        return frozenset(die.name for die in dice if die.per_hole or die.name in later)

    def variants(self, rule: HouseRule | None = None) -> dict[str, list[Die]]:
        """The different dice that go by each name, wherever a rule or else the game is read."""
        holes = rule.holes if rule else self.holes
        dice = [die for die, played in self.dice.items() if not holes.keys().isdisjoint(played)]
        dice += [die for golfer in self.golfers for die in golfer.layer.dice]
        unlike = {die.model_copy(update={"replace": False}): None for die in dice}
        return grouped((die.name, die) for die in unlike)

    @cached_property
    def live(self) -> Container[WrittenLine] | None:
        """As `applied`, unless a line that never applies may yet throw a die before a choice."""
        return None if self.survey.has_choices or self.course.golfers else self.applied

    @cached_property
    def applied(self) -> Container[WrittenLine] | None:
        """In a dice game: the lines that some throw comes to."""
        if self.course.on_board:
            return None
        solved = {
            g.dice_hole(g.rules(*hole)) for g in self.survey.every_golfer for hole in self.holes
        }
        return {line for hole in solved for line in hole.applied}

    @cached_property
    def _by_layer(self) -> dict[WrittenLayer, HouseRule]:
        return {rule.written: rule for rule in self.house_rules}

    def _rules_on(self, played: HoleAndTee) -> list[WrittenLayer]:
        layers = self.holes[played].layers[: -len(self.game)]
        return [w for w in layers if w.layer.name not in self.course.golfers]

    def _where_it_matters(
        self, written: WrittenLayer, listed: Iterable[HoleAndTee]
    ) -> dict[HoleAndTee, HoleRules]:
        holes = {played: self.holes[played] for played in listed}
        if changes_play(written.layer) or written.layer.pick_up is not None:
            return holes
        if self.live is not None:
            lines = {line for block in written.blocks for line in block.lines}
            solved = self.survey.dice_hole
            return {at: r for at, r in holes.items() if not lines.isdisjoint(solved(r).applied)}
        alike = {as_seen_by(written, rules): rules for rules in holes.values()}
        matters = {key: self._may_apply(written, rules) for key, rules in alike.items()}
        return {at: rules for at, rules in holes.items() if matters[as_seen_by(written, rules)]}

    def _may_apply(self, written: WrittenLayer, rules: HoleRules) -> bool:
        known = self.known_on([rules], rules.dice)
        return any(simplified(as_written([block]), known) for block in written.blocks)


def as_seen_by(written: WrittenLayer, rules: HoleRules) -> Hashable:
    """Equal for two holes that nothing in this layer tells apart."""
    facts = tuple(value for name, value in rules.facts.items() if name in written.names)
    return facts, rules.hazard_set, rules.green_kind


def _with_all_faces(dice: list[Die]) -> Die:
    first, *others = dice
    if not (others and first.is_named):
        return first
    faces = dict.fromkeys(face for die in dice if die.is_named for face in die.faces)
    labels = tuple(label for die in dice for label in die.labels)
    return first.model_copy(update={"faces": tuple(faces), "labels": labels})


def changes_play(rule: Layer) -> bool:
    """Whether it has a board's settings or terrains, or stands in for a die or counter."""
    settings = (rule.cup_catches, rule.directions, rule.clubs or None)
    return (
        rule.choose_club_once
        or rule.ignore_other_balls
        or any(setting is not None for setting in settings)
        or any(die.replace for die in rule.dice)
        or any(counter.replace for counter in rule.counters)
        or bool(rule.terrains)
    )
