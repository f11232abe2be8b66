"""Tunes a dice course by its hazards and house rules, in the way that spoils it least.

A *plan* says which things may change, and which rules go on or off every hole at once. Plans are
tried from the simplest, and a knapsack finds the fewest holes to change under each.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, pairwise, product
from math import inf

from golfc.analysis.survey import Survey
from golfc.check.errors import proved
from golfc.compiler.validate import validate
from golfc.design.tuning.effects import Effects, Flips, Thing, Toggle, holes_with, with_toggles
from golfc.design.tuning.goal import Choice, Goal, cheapest
from golfc.design.variants import surveyed, with_rule
from golfc.diagnostics import GolfError, refusal
from golfc.model import Layer

# Every combination may be tried on every hole.
MOST_ALLOWED = 8
_MOST_PLANS, _MOST_CORRECTIONS = 200, 8
# How many built-in rules, each on every hole, are tried in full: alone, and in pairs.
_SINGLES, _PAIRS = 3, 2
# Changes are swapped between holes that are no farther apart than this.
_REACH = 9

# What a change costs, where one hazard on one hole costs 1.
_A_HAZARD = 2
_A_RULE_EVERYWHERE = 5
_A_RULE_IN_PLACES = 12
_A_NEW_DIE = 10
# For making a hole easier when the round is to be harder, or the reverse.
_BACKWARDS = 2
# For each hole past half of the course that has a hazard, or past half of its holes that lose it.
_TOO_MUCH = 3

Slot = list[Choice[Flips]]


@dataclass(frozen=True)
class _Plan:
    # The things that are chosen hole by hole.
    loose: frozenset[Thing]
    # The rules that end up on every free hole, or on none.
    fixed: frozenset[tuple[Thing, bool]]


def choose_listings(
    survey: Survey,
    goal: Goal,
    locked: Collection[int],
    hazards: Sequence[str],
    rules: Sequence[Layer],
    spare: Sequence[Layer] = (),
) -> list[Toggle]:
    """`rules` may go on any holes, but those to `spare` only on all that are not locked."""
    if len(hazards) + len(rules) > MOST_ALLOWED:
        message = (
            f"tune can try at most {MOST_ALLOWED} hazards and rules at once, "
            f"and here there are {len(hazards) + len(rules)}."
        )
        raise refusal("too-many-to-try", message, "Name fewer with --hazards and --rules.")
    for rule in rules:
        # A rule for another game is a mistake to point out, not a choice to pass over.
        if not validate(trial := with_rule(survey.course, rule)).sound_holes:
            surveyed(trial, f"with `{rule.name}`")
    if goal.is_met(now := survey.mean(goal.tee)):
        return []
    search = _Search(survey, goal, locked, hazards, rules, spare)
    wanted, nearest = goal.mean - now, now
    for _ in range(_MOST_CORRECTIONS):
        chosen = search.best(wanted)
        toggles, guess = search.toggles(chosen), sum(choice.change for choice in chosen)
        try:
            mean = proved(with_toggles(survey.course, toggles, search.rules)).mean(goal.tee)
        except GolfError:
            break
        if goal.is_met(mean):
            return toggles
        nearest = min(nearest, mean, key=lambda found: abs(found - goal.mean))
        if abs(mean - now - guess) < 1e-9:
            break
        # Holes that depend on each other do not add up, so aim off by as much as this was out.
        wanted = goal.mean - mean + guess
    means = "with these hazards and rules" if rules else "with hazards alone"
    if search.has_spares:
        means = "with hazards and up to two built-in rules"
    hint = (
        f"Allow {'other' if search.rules else 'house'} rules with --rules (`golfc list` shows some)"
    )
    hint += ", or lock fewer holes." if locked else "."
    low, high = search.reach()
    goal.require_in(now + low, now + high, means, hint)
    raise goal.missed(nearest)


class _Search:
    def __init__(
        self,
        survey: Survey,
        goal: Goal,
        locked: Collection[int],
        hazards: Sequence[str],
        rules: Sequence[Layer],
        spare: Sequence[Layer],
    ) -> None:
        self.course, self.goal, self.named = survey.course, goal, rules
        self.free = [hole.number for hole in self.course.holes if hole.number not in locked]
        self.hazards: list[Thing] = [("hazards", name) for name in hazards]
        self.rules = [*rules, *spare]
        self.things: list[Thing] = [*self.hazards, *(("rules", rule.name) for rule in self.rules)]
        self.has = {thing: holes_with(self.course, thing) for thing in self.things}
        self.effects = Effects(survey, goal.tee, self.free, self.rules)
        self._spare: dict[Thing, float] = {}
        for rule in spare:
            thing: Thing = ("rules", rule.name)
            changes = self.effects.changes(frozenset([thing]))
            is_of_use = len(changes) == len(self.free) and any(changes.values())
            if is_of_use and not self.effects.overrules(rule):
                self._spare[thing] = sum(changes.values())
        self._gap = goal.mean - survey.mean(goal.tee)
        self.has_spares = bool(self._spare)

    def best(self, wanted: float) -> Slot:
        """A choice for each free hole: the cheapest that meet the goal, or else the nearest."""
        best, least = [Choice[Flips](frozenset(), 0, 0)] * len(self.free), (abs(wanted), inf)
        simplest = sorted(self._plans(wanted), key=self._fixed_cost)
        for plan in (*islice(simplest, _MOST_PLANS), *self._widest_plans()):
            if not least[0] and self._fixed_cost(plan) >= least[1]:
                continue
            if not all(slots := self._slots(plan)):
                continue
            low, high = _ends(slots)
            if max(low - wanted, wanted - high) > max(self.goal.within, least[0]):
                continue
            chosen = cheapest(slots, wanted, self.goal.within)
            miss = abs(sum(choice.change for choice in chosen) - wanted)
            merit = (miss if miss > self.goal.within else 0, self._cost(plan, chosen))
            if merit < least:
                best, least = self._spread(chosen, plan, wanted), merit
        return best

    def reach(self) -> tuple[float, float]:
        ends = [_ends(slots) for slots in map(self._slots, self._widest_plans()) if all(slots)]
        return min(low for low, _ in ends), max(high for _, high in ends)

    def toggles(self, chosen: Slot) -> list[Toggle]:
        toggles = []
        for thing in self.things:
            flipped, has = frozenset(self._flipped(chosen, thing)), self.has[thing]
            toggles += [Toggle(*thing, True, flipped - has), Toggle(*thing, False, flipped & has)]
        return [toggle for toggle in toggles if toggle.holes]

    def _plans(self, wanted: float) -> Iterator[_Plan]:
        def nearest(size: int, count: int) -> list[tuple[Thing, ...]]:
            sets = combinations(
                [t for t, change in self._spare.items() if change * wanted > 0], size
            )
            return sorted(sets, key=lambda s: abs(wanted - sum(map(self._spare.__getitem__, s))))[
                :count
            ]

        # For each thing: to leave it, to choose it hole by hole, or to have it on or off all.
        ways: list[list[tuple[Thing, bool | None] | None]] = [
            [None, (h, None)] for h in self.hazards
        ]
        for rule in self.named:
            thing: Thing = ("rules", rule.name)
            ends = {number not in self.has[thing] for number in self.free}
            ways.append([None, *((thing, end) for end in ends)])
            if not _lasts_a_round(rule):
                ways[-1].append((thing, None))
        spares = [(), *nearest(1, _SINGLES), *nearest(2, _PAIRS)]
        for picked, spare in product(product(*ways), spares):
            settings = [*filter(None, picked), *((thing, True) for thing in spare)]
            yield _Plan(
                frozenset(thing for thing, end in settings if end is None),
                frozenset((thing, end) for thing, end in settings if end is not None),
            )

    def _widest_plans(self) -> Iterator[_Plan]:
        """Those that reach the farthest down and up."""
        things: dict[Thing, bool] = {("rules", r.name): _lasts_a_round(r) for r in self.named}
        loose = frozenset([*self.hazards, *(thing for thing, lasts in things.items() if not lasts)])
        yield _Plan(loose, frozenset())
        lasting = [(thing, not self.has[thing]) for thing, lasts in things.items() if lasts]
        ranked = [(thing, True) for thing in sorted(self._spare, key=self._spare.__getitem__)]
        for fixed in filter(None, (lasting, ranked[:1], ranked[:2], ranked[-1:], ranked[-2:])):
            yield _Plan(loose, frozenset(fixed))

    def _slots(self, plan: _Plan) -> list[Slot]:
        """For each hole, the cheapest way to each mean that it can have."""
        loose = [thing for thing in self.things if thing in plan.loose]
        subsets = [s for size in range(len(loose) + 1) for s in combinations(loose, size)]
        slots = []
        for number in self.free:
            fixed = frozenset(
                thing for thing, on in plan.fixed if (number in self.has[thing]) != on
            )
            found: dict[float, Choice[Flips]] = {}
            for subset in subsets:
                change = self.effects.changes(flips := fixed.union(subset)).get(number)
                if change is not None:
                    backwards = (change - next(iter(found), change)) * self._gap < 0
                    # Two changes on one hole are worse than one on each of two.
                    cost = len(subset) ** 2 + _BACKWARDS * backwards
                    found.setdefault(change, Choice(flips, change, cost))
            slots.append(list(found.values()))
        return slots

    def _fixed_cost(self, plan: _Plan) -> float:
        costs = [_A_HAZARD if kind == "hazards" else _A_RULE_IN_PLACES for kind, _ in plan.loose]
        names = {name for (_, name), on in plan.fixed if on} | {name for _, name in plan.loose}
        new = [r for r in self.rules if r.name in names and not self.has["rules", r.name]]
        dice = sum(not die.replace for rule in new for die in rule.dice)
        return sum(costs) + _A_RULE_EVERYWHERE * len(plan.fixed) + _A_NEW_DIE * dice

    def _cost(self, plan: _Plan, chosen: Slot) -> float:
        cost = self._fixed_cost(plan) + sum(choice.cost for choice in chosen)
        for hazard in self.hazards:
            flipped, has = self._flipped(chosen, hazard), self.has[hazard]
            crowd = len(has ^ flipped) - max(len(has), len(self.course.holes) // 2)
            cost += _TOO_MUCH * (max(crowd, 0) + max(len(has & flipped) - len(has) // 2, 0))
        return cost

    def _flipped(self, chosen: Slot, thing: Thing) -> set[int]:
        return {n for n, choice in zip(self.free, chosen, strict=True) if thing in choice.what}

    def _spread(self, chosen: Slot, plan: _Plan, wanted: float) -> Slot:
        """Local search: swaps the changes of two holes while that spreads them more evenly."""
        holes, places = len(self.course.holes), range(len(self.free))

        def unevenness(choices: Slot) -> int:
            changed = {n for n, choice in zip(self.free, choices, strict=True) if choice.cost}
            ends = [self.has[thing] ^ self._flipped(choices, thing) for thing in plan.loose]
            return sum(_gaps_squared(numbers, holes) for numbers in (changed, *ends))

        least, is_better = unevenness(chosen), True
        while is_better:
            is_better = False
            for pair in ((i, j) for i in places for j in places[i + 1 : i + 1 + _REACH]):
                if (trial := self._swapped(chosen, pair, plan)) is None:
                    continue
                miss = abs(sum(choice.change for choice in trial) - wanted)
                if miss <= self.goal.within and (uneven := unevenness(trial)) < least:
                    chosen, least, is_better = trial, uneven, True
        return chosen

    def _swapped(self, chosen: Slot, pair: tuple[int, int], plan: _Plan) -> Slot | None:
        """None unless each thing goes the same way, on or off, on its new hole."""
        moved = (chosen[pair[0]].what ^ chosen[pair[1]].what) & plan.loose
        first, second = (self.free[place] for place in pair)
        if not moved or any((first in self.has[t]) != (second in self.has[t]) for t in moved):
            return None
        trial = list(chosen)
        for place, other in (pair, pair[::-1]):
            flips = chosen[place].what ^ moved
            if (change := self.effects.changes(flips).get(self.free[place])) is None:
                return None
            trial[place] = Choice(flips, change, chosen[other].cost)
        return trial


def _ends(slots: Sequence[Slot]) -> tuple[float, float]:
    low, high = (sum(end(choice.change for choice in slot) for slot in slots) for end in (min, max))
    return low, high


def _gaps_squared(numbers: Collection[int], holes: int) -> int:
    """Least where they are evenly spaced round the course."""
    ring = sorted(numbers)
    return sum((b - a) ** 2 for a, b in pairwise([*ring, *(first + holes for first in ring[:1])]))


def _lasts_a_round(rule: Layer) -> bool:
    """Such a rule must be on every hole or on none."""
    return any(die.per_round for die in rule.dice) or any(c.per_round for c in rule.counters)
