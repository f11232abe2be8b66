"""The plain solver over a whole round, as one process. It still knows no square, lie or club."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import product
from math import prod

from golfc.rules.dice import weights_of
from golfc.rules.stroke import Done, hole_ends
from tests.plain import Luck, Plain, expand, leaves, lines_of


class PlainRound(Plain):
    """A position is the hole's place in the round, the ball's position, and the strokes taken.

    Best play on a board leaves the pick-up aside, so there the strokes are not counted.
    """

    def __init__(self, holes):
        self.holes, self.start, self.exact = holes, "opening", holes[0].board is None
        self.number = Fraction if self.exact else float
        self.tree = cache(self._tree)

    @cached_property
    def positions(self):
        """A ball that is picked up on a board can carry on what no holed ball does."""
        found, waiting = {self.start}, [self.start]
        while waiting:
            onward = {leaf.to for leaf in leaves(self.tree(waiting.pop()))} - {None}
            if not self.exact and self.holes[0].rules.pick_up:
                held = [(h + 1, self.holes[h].rules.carried(at.lasting)) for h, at, _ in onward]
                onward |= {self._tee(*each) for each in held} - {None}
            waiting += onward - found
            found |= onward
        return found

    def _tree(self, at):
        if at == "opening":
            rules = self.holes[0].rules
            dice = [weights_of(die) for die in rules.round_dice]
            return Luck(
                [
                    (
                        prod(
                            self.number(d[f]) / sum(d.values())
                            for d, f in zip(dice, faces, strict=True)
                        ),
                        Done(None, 0, self._tee(0, rules.opening(faces))),
                    )
                    for faces in product(*dice)
                ]
            )
        return self._carrying_on(expand(self.holes[at[0]].start(at[1]), self.number), at[0], at[2])

    def _tee(self, place, carried):
        return (place, self.holes[place].tee_with(carried), 0) if self.holes[place:] else None

    def _carrying_on(self, tree, place, taken):
        if isinstance(tree, Luck):
            return Luck([(p, self._carrying_on(each, place, taken)) for p, each in tree.branches])
        if not isinstance(tree, Done):
            return tree._replace(
                branches=[self._carrying_on(b, place, taken) for b in tree.branches]
            )
        hole, total = self.holes[place], taken + tree.cost
        if not (
            ending := hole_ends(total, tree.to is None, hole.rules.pick_up if self.exact else None)
        ):
            return replace(tree, to=(place, tree.to, total * self.exact))
        score = total if ending == "holed" else hole.rules.pick_up
        return replace(
            tree, cost=score - taken, to=self._tee(place + 1, hole.carried(tree.lasting, score))
        )

    def cards(self, watched=lambda line: False, least=0):
        """The chance of each card under best play. A card has each score, and whether a watched
        line applied on that hole."""
        play_at, cards = cache(self.best_play), defaultdict(int)
        balls = {(leaf.to, 0, False, ()): chance for chance, leaf in play_at("opening")}
        while balls:
            later = defaultdict(int)
            for (at, taken, met, card), weight in balls.items():
                hole = self.holes[at[0]]
                for chance, leaf in play_at(at):
                    total, meets = taken + leaf.cost, met or any(map(watched, lines_of(leaf)))
                    goes_on = leaf.to is not None and leaf.to[0] == at[0]
                    if goes_on and not hole_ends(total, False, hole.rules.pick_up):
                        later[leaf.to, total, meets, card] += weight * chance
                        continue
                    score = min(total, hole.rules.pick_up or total)
                    onward = self._tee(at[0] + 1, hole.carried(leaf.lasting, score))
                    key = (*card, (score, meets))
                    (later if onward else cards)[(onward, 0, False, key) if onward else key] += (
                        weight * chance
                    )
            balls = {key: weight for key, weight in later.items() if weight > least}
        return cards
