"""The plain solver: the reference for every fast path.

It walks the trees of `rules.stroke`, and knows no square, lie or club. A position is only a key,
and None is the hole finished. A *play* is the leaves that some choices lead to, with their chances.
"""

from collections import defaultdict
from fractions import Fraction
from functools import cache, cached_property
from math import inf
from typing import NamedTuple

import numpy as np

from golfc.rules.stroke import Chance, Done, hole_ends

TIE = 1e-7


class Luck(NamedTuple):
    branches: list


class Decision(NamedTuple):
    node: object
    branches: list


def expand(node, number=float):
    """The whole tree, with each chance as that kind of number."""
    if isinstance(node, Done):
        return node
    if isinstance(node, Chance):
        weights, total = node.weights.items(), sum(node.weights.values())
        return Luck([(number(w) / total, expand(node.then(face), number)) for face, w in weights])
    return Decision(node, [expand(node.then(option), number) for option in node.options])


def leaves(tree):
    if isinstance(tree, Done):
        return [tree]
    branches = [branch for _, branch in tree.branches] if isinstance(tree, Luck) else tree.branches
    return [leaf for branch in branches for leaf in leaves(branch)]


def play_of(tree, pick=None):
    """`pick(node, plays)` takes one of the plays that a choice's options lead to."""
    if isinstance(tree, Done):
        return [(1, tree)]
    if isinstance(tree, Luck):
        return [(p * q, leaf) for p, branch in tree.branches for q, leaf in play_of(branch, pick)]
    return pick(tree.node, [play_of(branch, pick) for branch in tree.branches])


def first_best(score, tie=TIE):
    """The `pick` that takes the first play whose score ties with the lowest."""

    def pick(node, plays):
        scores = [score(play) for play in plays]
        return next(p for p, s in zip(plays, scores, strict=True) if s <= min(scores) + tie)

    return pick


def mean_of(play, to_go):
    return sum(chance * (leaf.cost + to_go(leaf.to)) for chance, leaf in play)


class Plain:
    def __init__(self, strokes, balls=(), *, exact=False, start=None):
        self.start, self.pick_up = start or strokes.tee, strokes.rules.pick_up
        number = Fraction if exact else float
        self.tree = cache(lambda position: expand(strokes.start(position, balls), number))

    @cached_property
    def positions(self):
        """All that any play can come to."""
        found, waiting = {self.start}, [self.start]
        while waiting:
            onward = {leaf.to for leaf in leaves(self.tree(waiting.pop()))} - found - {None}
            found |= onward
            waiting += onward
        return found

    def hopeful(self, safe=None):
        """The positions with a way to the cup that never risks leaving `safe`, with their plays."""
        safe, plays = safe or {*self.positions, None}, {None: None}

        def merit(play):
            ends = {leaf.to for _, leaf in play}
            return ends <= safe, any(end in plays for end in ends)

        while True:
            tried = {
                position: play_of(self.tree(position), lambda node, plays: max(plays, key=merit))
                for position in safe - plays.keys()
            }
            if not (fresh := {at: play for at, play in tried.items() if all(merit(play))}):
                return plays
            plays |= fresh

    @cached_property
    def values(self):
        """The lowest mean from each position, by policy iteration. Infinite if it is not sure."""
        safe = {*self.positions, None}
        while len(plays := self.hopeful(safe)) < len(safe):
            safe = set(plays)
        del plays[None]
        while True:
            values = dict.fromkeys(self.positions, inf) | {None: 0.0} | _evaluate(plays)
            better = {position: self._best(position, values, 0) for position in plays}
            # Rounding grows with the values, and must not pass for a gain.
            gain = 1e-11 + 1e-14 * max(map(values.get, plays), default=0)
            better = {s: p for s, p in better.items() if mean_of(p, values.get) < values[s] - gain}
            if not better:
                return values
            plays |= better

    def best_play(self, position):
        return self._best(position, self.values, TIE)

    def _best(self, position, values, tie):
        return play_of(self.tree(position), first_best(lambda p: mean_of(p, values.get), tie))

    def follow(self, play_at=None, strokes=None, watched=lambda leaf: False):
        """The chance of each score, as far as `strokes`, and of a watched stroke on the way."""
        play_at = cache(play_at or (lambda position: play_of(self.tree(position))))
        scores, met = defaultdict(int), 0
        waiting = defaultdict(lambda: defaultdict(int), {0: {(self.start, False): 1}})
        while waiting and (taken := min(waiting)) < (strokes or inf):
            for (position, has_met), weight in waiting.pop(taken).items():
                for chance, leaf in play_at(position):
                    meets, total = watched(leaf), taken + leaf.cost
                    met += weight * chance * (meets and not has_met)
                    if ending := hole_ends(total, leaf.to is None, self.pick_up):
                        scores[total if ending == "holed" else self.pick_up] += weight * chance
                    else:
                        waiting[total][leaf.to, has_met or meets] += weight * chance
        return scores, met


def lines_of(leaf):
    """The lines that applied in a stroke."""
    reading, shot = leaf.stroke.reading, leaf.shot
    return [
        *(reading.lines if reading else ()),
        *(line for _, line in (shot.lines if shot else ())),
    ]


def _evaluate(plays):
    number = {position: i for i, position in enumerate(plays)}
    matrix, costs = np.eye(len(plays)), np.zeros(len(plays))
    for position, play in plays.items():
        for chance, leaf in play:
            costs[number[position]] += chance * leaf.cost
            if leaf.to is not None:
                matrix[number[position], number[leaf.to]] -= chance
    return dict(zip(plays, np.linalg.solve(matrix, costs), strict=True))
