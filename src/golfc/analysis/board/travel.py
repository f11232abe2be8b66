"""Follows balls from the tees of one course, within one budget of work and of memory."""

from golfc import limits
from golfc.analysis.board.chain import Chain
from golfc.analysis.board.plan import Plan
from golfc.analysis.board.reach import Reach
from golfc.analysis.board.solution import Solution
from golfc.analysis.board.walk import Walk, walk
from golfc.analysis.board.work import board_budget
from golfc.budget import Budget

# A chain on a large board takes tens of megabytes, so only the latest are kept.
_EDGES_KEPT = 4_000_000


class Travel:
    """Holes with the same plan and tee share what is found."""

    def __init__(self) -> None:
        self._work = board_budget("Finding the chances on this course", most=limits.SCORE_STEPS)
        self._chains: dict[tuple[Plan, int], Chain] = {}
        self._walks: dict[tuple[Plan, int, int | None], Walk] = {}
        self._reaching = board_budget("Finding where the ball can go on this course")
        self._reaches: dict[tuple[Solution, int], Reach] = {}
        self._alike: dict[tuple[Solution, bytes], Reach] = {}

    def reach(self, solution: Solution, tee: int) -> Reach:
        """From most tees a ball can get to the very same squares, and so meets the same lines."""
        if (solution, tee) not in self._reaches:
            reach = Reach(solution, tee, self._reaching)
            squares = reach.rests.tobytes() + reach.played.tobytes()
            self._reaches[solution, tee] = self._alike.setdefault((solution, squares), reach)
        return self._reaches[solution, tee]

    def job(self, doing: str = "Finding the chance of every score on one hole") -> Budget:
        return board_budget(doing, part_of=self._work)

    def chain(self, plan: Plan, tee: int) -> Chain:
        if (plan, tee) not in self._chains:
            while sum(len(chain.chance) for chain in self._chains.values()) > _EDGES_KEPT:
                del self._chains[next(iter(self._chains))]
            self._chains[plan, tee] = Chain(plan, tee, self.job())
        return self._chains[plan, tee]

    def walk(self, plan: Plan, tee: int, pick_up: int | None) -> Walk:
        if (key := (plan, tee, pick_up)) not in self._walks:
            chain = self.chain(plan, tee)
            self._walks[key] = walk(chain, chain.chance, pick_up, self.job())
        return self._walks[key]
