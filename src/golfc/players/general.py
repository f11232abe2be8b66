"""Look-ahead in a game with counters, choices, aim or hexes: each option's value and scatter."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from golfc.analysis.general.problem import CASUAL, TIE, first_best
from golfc.analysis.general.search import option_values, taking
from golfc.play.needs import NeedChoice, lasting_at
from golfc.rules.geometry import Square
from golfc.rules.stroke import Chance, Choice, Done, MoveChoice, Node, Option

# What it costs a ball that is held up to go back to a square, for each time it has played from it.
_REVISIT = 0.5


class Outcome(NamedTuple):
    """How a stroke ends. `place` is None once the ball is holed."""

    place: Square | str | None
    strokes: int
    retaken: bool


class GeneralLookAhead:
    """Values are best play's, with the other balls allowed for in this stroke alone."""

    def __init__(self, need: NeedChoice) -> None:
        turn = need.turn
        assert turn.solved
        self.hole, self.choice, self.taken = turn.solved, need.node, turn.strokes
        self.balls = bool(turn.view and turn.view.others and turn.rules.minds_balls)
        self._trail = Counter(turn.view.trail if turn.view else ())
        # How often the ball has come back to a square, with no other ball played meanwhile.
        self.circles = self._trail.total() - len(self._trail)

    def best(self) -> Option:
        return self._best(self.choice)

    def casual(self) -> Option:
        return self.hole.pick(self.choice, self.taken, CASUAL)

    def costs(self) -> list[tuple[Option, float]]:
        """Each option, the best first, with the strokes to come on the hole.

        A counter that is still to be spent counts as what it would have saved later in the round.
        For a move, the stroke itself is left out.
        """
        choice, best = self.choice, self.best()
        settled = self.hole.spent(choice.stroke.start, self.taken, lasting_at(choice))
        values = self.hole.option_values(choice, self.taken)
        costs = dict[Option, float](zip(choice.options, values, strict=True))
        if isinstance(choice, MoveChoice):
            settled += choice.cost
            costs = {shot: costs[shot] for shot in choice.distinct()}
        order = sorted(costs, key=lambda option: (option != best, costs[option]))
        return [(option, costs[option] - settled) for option in order]

    def scatter(self, option: Option) -> dict[Outcome, float]:
        """How the stroke may end after this option and then best play, the likeliest first."""
        known: dict[Hashable, Mapping[Outcome, float]] = {}

        def ends(node: Node) -> Mapping[Outcome, float]:
            if isinstance(node, Done):
                return {Outcome(node.to and node.to.place, node.cost, node.retaken): 1.0}
            if not isinstance(node, Chance):
                return ends(taking(node, self._best(node)))
            if (key := node.key) not in known:
                found, total = defaultdict[Outcome, float](float), sum(node.weights.values())
                for face, weight in node.weights.items():
                    for outcome, chance in ends(node.then(face)).items():
                        found[outcome] += chance * weight / total
                known[key] = found
            return known[key]

        chances = ends(taking(self.choice, option))
        return dict(sorted(chances.items(), key=lambda each: -round(each[1], 12)))

    def _best(self, choice: Choice) -> Option:
        if not (self.balls and self.circles):
            return self.hole.pick(choice, self.taken)
        return choice.options[first_best(option_values(choice, self._held_up), TIE)]

    def _held_up(self, done: Done) -> float:
        """As in real-time search, a square looks worse each time, so the ball finds a way round."""
        visits = self._trail[done.to.square] if done.to else 0
        return self.hole.after(done, self.taken) + _REVISIT * visits
