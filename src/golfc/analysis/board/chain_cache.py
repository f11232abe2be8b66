"""A cache of one course's Markov chains and reachable sets, within budgets of work and memory."""

from golfc import limits
from golfc.analysis.board.absorption import Absorption, absorption
from golfc.analysis.board.budgets import board_budget
from golfc.analysis.board.chain import MarkovChain
from golfc.analysis.board.policy import Policy
from golfc.analysis.board.reachable import Reachable
from golfc.analysis.board.solution import Solution
from golfc.budget import Budget

# A chain on a large board takes tens of megabytes, so only the latest are kept.
_EDGES_KEPT = 4_000_000


class ChainCache:
    """Holes with the same policy and tee share what is found."""

    def __init__(self) -> None:
        self._work = board_budget("Finding the chances on this course", most=limits.SCORE_STEPS)
        self._chains: dict[tuple[Policy, int], MarkovChain] = {}
        self._absorptions: dict[tuple[Policy, int, int | None], Absorption] = {}
        self._reaching = board_budget("Finding where the ball can go on this course")
        self._reaches: dict[tuple[Solution, int], Reachable] = {}
        self._alike: dict[tuple[Solution, bytes], Reachable] = {}

    def reachable(self, solution: Solution, tee: int) -> Reachable:
        """From most tees a ball can get to the very same squares, and so meets the same lines."""
        if (solution, tee) not in self._reaches:
            reach = Reachable(solution, tee, self._reaching)
            squares = reach.rests.tobytes() + reach.played.tobytes()
            self._reaches[solution, tee] = self._alike.setdefault((solution, squares), reach)
        return self._reaches[solution, tee]

    def job(self, doing: str = "Finding the chance of every score on one hole") -> Budget:
        return board_budget(doing, part_of=self._work)

    def chain(self, policy: Policy, tee: int) -> MarkovChain:
        if (policy, tee) not in self._chains:
            while sum(len(chain.chance) for chain in self._chains.values()) > _EDGES_KEPT:
                del self._chains[next(iter(self._chains))]
            self._chains[policy, tee] = MarkovChain(policy, tee, self.job())
        return self._chains[policy, tee]

    def absorption(self, policy: Policy, tee: int, pick_up: int | None) -> Absorption:
        if (key := (policy, tee, pick_up)) not in self._absorptions:
            chain = self.chain(policy, tee)
            self._absorptions[key] = absorption(chain, chain.chance, pick_up, self.job())
        return self._absorptions[key]
