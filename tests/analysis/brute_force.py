"""A dice hole worked out the slow way, from the model, sharing no code with golfc.rules."""

import itertools
import operator
from collections import Counter
from fractions import Fraction
from functools import cache, reduce

OPERATORS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "min": min, "max": max,
    "is": operator.eq, "is not": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


class UnsoundError(Exception):
    pass


class UnthrownError(Exception):
    pass


class BruteForce:
    def __init__(self, course, hole):
        names = [rule.name for rule in course.rules] + list(hole.rules)
        rules = {rule.name: rule for rule in course.house_rules}
        self.layers = [rules[name] for name in dict.fromkeys(names[::-1])] + list(course.games)
        self.dice = {die.name: die for layer in self.layers[::-1] for die in layer.dice}
        self.hole = hole
        self.facts = {"par": hole.par[0], "hole": hole.number}
        limits = [course.pick_up, *(layer.pick_up for layer in self.layers)]
        self.pick_up = next((self.value(e, {}) for e in limits if e is not None), None)
        self.play = cache(self.play)
        self.throws = cache(self.throws)

    def scores(self):
        return self.play("tee", frozenset(), 0, frozenset())

    def play(self, lie, kept, taken, visited):
        if self.pick_up is None and lie in visited:
            raise UnsoundError("loop-without-pick-up")
        visited = frozenset() if self.pick_up else visited | {lie}
        scores = Counter()
        for (to, cost, still), chance in self.throws(lie, kept).items():
            if cost < (1 if to or taken == 0 else 0):
                raise UnsoundError("score-under-one")
            score = taken + cost
            if self.pick_up and score >= self.pick_up:
                scores[self.pick_up] += chance
            elif to is None:
                scores[score] += chance
            else:
                for final, rest in self.play(to, still, score, visited).items():
                    scores[final] += chance * rest
        return scores

    def throws(self, lie, kept):
        """Reads from the top for every run of throws, one more each time that a die is missing."""
        found, runs = Counter(), [((), Fraction(1))]
        while runs:
            run, chance = runs.pop()
            try:
                found[self.stroke(lie, dict(kept), list(run))] += chance
            except UnthrownError as needed:
                die = self.dice[needed.args[0]]
                rolls = list(itertools.product(die.faces, repeat=die.count))
                runs += [((*run, reduce(operator.add, r)), chance / len(rolls)) for r in rolls]
        return found

    def stroke(self, lie, showing, run):
        self.run, self.facts["lie"], added = run, lie, 0
        for block in (block for layer in self.layers for block in layer.blocks):
            if not {lie, "any"} & set(block.places) or not self.holds(block.when, showing):
                continue
            matched = False
            for line in block.lines:
                if (line.otherwise and matched) or not self.holds(line.when, showing):
                    continue
                matched |= line.when is not None
                for action in line.actions:
                    if action.do == "add":
                        added += self.value(action.strokes, showing)
                    elif action.do == "count as":
                        showing[action.die] = self.value(action.value, showing)
                    elif action.do == "rethrow":
                        showing = {d: face for d, face in showing.items() if d not in action.dice}
                    else:
                        cost = added + self.value(action.strokes, showing)
                        cost -= sum(hazard not in self.hole.hazards for hazard in action.via)
                        kept = frozenset(i for i in showing.items() if self.dice[i[0]].per_hole)
                        return getattr(action, "lie", None), cost, kept
        raise UnsoundError("uncovered-throw")

    def value(self, e, showing):
        if isinstance(e, int):
            return e
        if isinstance(e, str):
            if e in self.dice and e not in showing:
                if not self.run:
                    raise UnthrownError(e)
                showing[e] = self.run.pop(0)
            return showing[e] if e in self.dice else self.facts.get(e, e)
        values = [self.value(part, showing) for part in e.of]
        if e.op in ("abs", "negate"):
            return abs(values[0]) if e.op == "abs" else -values[0]
        return reduce(OPERATORS[e.op], values)

    def holds(self, c, showing):
        if c is None:
            return True
        if c.test == "has hazard":
            return c.name in self.hole.hazards
        if c.test == "has green":
            return c.name == self.hole.green
        if c.test in ("and", "or", "not"):
            parts = (self.holds(part, showing) for part in c.of)
            return all(parts) if c.test == "and" else any(parts) == (c.test == "or")
        left = self.value(c.left, showing)
        if c.test in OPERATORS:
            return OPERATORS[c.test](left, self.value(c.right, showing))
        among = any(
            self.value(v.low, showing) <= left <= self.value(v.high, showing)
            if hasattr(v, "low")
            else left == self.value(v, showing)
            for v in c.values
        )
        return among == (c.test == "in")
