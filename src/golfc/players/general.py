"""Look-ahead in a game with counters, choices, aim or hexes: each option's value and scatter."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, NamedTuple, cast

from golfc.analysis.general.problem import CASUAL, HoleSolution, first_best
from golfc.analysis.general.search import option_values, taking
from golfc.analysis.tolerances import TIE
from golfc.play.needs import NeedChoice, lasting_at
from golfc.rules.flowchart import Showing
from golfc.rules.geometry import Square
from golfc.rules.stroke import Chance, Choice, Done, MoveChoice, Node, Option

if TYPE_CHECKING:
    from golfc.analysis.general.board.hole import GeneralBoardHole


class Outcome(NamedTuple):
    """How a stroke ends. `place` is None once the ball is holed."""

    place: Square | str | None
    strokes: int
    retaken: bool
    lasting: Showing


class GeneralLookAhead:
    """Values are best play's, with the other balls allowed for in this stroke alone.

    Once the ball is held up, they are those of a `plan` among the balls where they lie.
    """

    def __init__(self, need: NeedChoice) -> None:
        turn = need.turn
        assert turn.solved
        self.hole, self.choice, self.taken = turn.solved, need.node, turn.strokes
        self.balls = bool(turn.view and turn.view.others and turn.rules.minds_balls)
        self.plan: HoleSolution | None = None
        if self.balls:
            # Boards need numpy, which a dice game must not wait for.
            from golfc.players.replanning import solution_to_plan_by

            self.plan = solution_to_plan_by(cast("GeneralBoardHole", self.hole), need.view)

    def best(self) -> Option:
        return self._best(self.choice)

    def casual(self) -> Option:
        option = self.plan.pick(self.choice, self.taken, CASUAL) if self.plan else None
        return self.hole.pick(self.choice, self.taken, CASUAL) if option is None else option

    def costs(self) -> list[tuple[Option, float]]:
        """Each option, the best first, with the strokes to come on the hole.

        A counter that is still to be spent counts as what it would have saved later in the round.
        For a move, the stroke itself is left out.
        """
        choice, best = self.choice, self.best()
        settled = self.hole.spent(choice.stroke.start, self.taken, lasting_at(choice))
        values = option_values(choice, self._worth)
        costs = dict[Option, float](zip(choice.options, values, strict=True))
        if isinstance(choice, MoveChoice):
            settled += choice.cost
            costs = {shot: costs[shot] for shot in choice.distinct()}
        order = sorted(costs, key=lambda option: (option != best, costs[option]))
        return [(option, costs[option] - settled) for option in order]

    def scatter(self, option: Option) -> Mapping[Outcome, float]:
        """How the stroke may end after this option and then best play."""
        known: dict[Hashable, Mapping[Outcome, float]] = {}

        def ends(node: Node) -> Mapping[Outcome, float]:
            if isinstance(node, Done):
                place = node.to.place if node.to else None
                return {Outcome(place, node.cost, node.retaken, node.lasting): 1.0}
            if not isinstance(node, Chance):
                return ends(taking(node, self._best(node)))
            if (key := node.key) not in known:
                found, total = defaultdict[Outcome, float](float), sum(node.weights.values())
                for face, weight in node.weights.items():
                    for outcome, chance in ends(node.then(face)).items():
                        found[outcome] += chance * weight / total
                known[key] = found
            return known[key]

        return ends(taking(self.choice, option))

    def _best(self, choice: Choice) -> Option:
        if self.plan is None:
            return self.hole.pick(choice, self.taken)
        return choice.options[first_best(option_values(choice, self._worth), TIE)]

    def _worth(self, done: Done) -> float:
        value = self.plan.after(done, self.taken) if self.plan else None
        return self.hole.after(done, self.taken) if value is None else value
