"""Budgets: limits on work, which is counted as it is done."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from golfc import limits
from golfc.diagnostics import Diagnostic, FieldPath, GolfError

_SHARED_BUDGETS = 4
# However small its arrays, a round of numpy calls takes as long as weighing this many moves.
_ROUND = 5_000


class OverBudgetError(GolfError):
    def __init__(self, code: str, message: str, hint: str) -> None:
        super().__init__([Diagnostic(code, message, hint=hint)])


class TooManyPositionsError(OverBudgetError):
    """`at` is the declaration of the counter or die that is to blame."""

    def __init__(self, message: str, hint: str, at: FieldPath) -> None:
        super().__init__("too-many-positions", message, hint)
        self.at = at


class Budget:
    """Raises what `error` makes once more than `most` steps are spent.

    Each call costs `overhead` steps besides. What is spent also counts against `part_of`.
    """

    def __init__(
        self,
        most: float,
        error: Callable[[], Exception],
        overhead: int = 0,
        part_of: "Budget | None" = None,
    ) -> None:
        self.left = self.most = most
        self.error, self._overhead, self._part_of = error, overhead, part_of
        self._shared = False

    def spend(self, steps: float, calls: int = 1) -> None:
        self.left -= steps + calls * self._overhead
        if self.left < 0:
            raise self.error()
        if self._part_of:
            self._part_of.spend(steps, calls)

    def refill(self) -> None:
        self.left = self.most

    @property
    def used(self) -> float:
        """The share that has been spent."""
        return 1 - self.left / self.most

    @contextmanager
    def apart(self, *, shared: bool = False) -> Iterator[None]:
        """Gives a further question a full budget, or any number of them a few `shared` ones."""
        if self._shared and not shared:
            yield
            return
        before = self.left, self._shared
        self.left, self._shared = self.most * (_SHARED_BUDGETS if shared else 1), shared
        try:
            yield
        finally:
            self.left, self._shared = before


@contextmanager
def without_collecting() -> Iterator[None]:
    """For work that makes many objects and no garbage, where looking for some doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def dice_budget(most: int = 0) -> Budget:
    most = most or limits.DICE_STEPS
    message = (
        "These rules have too many lines or read too many combinations of dice: working them "
        f"out takes more than the limit of {most:,} steps."
    )
    hint = (
        "Use dice with fewer faces, or read each die on one line and be done with it. "
        "A die that later lines still need multiplies the work."
    )
    return Budget(most, lambda: OverBudgetError("too-much-work", message, hint))


def board_budget(doing: str, most: int = 0, part_of: Budget | None = None) -> Budget:
    """`doing` names the job, for the error."""
    most = most or limits.BOARD_STEPS
    message = f"{doing} takes more than the limit of {most:,} steps."
    hint = (
        "Use smaller boards, fewer greens or terrains, or shorter moves, and look for a square "
        "that the ball almost never leaves."
    )
    return Budget(most, lambda: OverBudgetError("board-too-hard", message, hint), _ROUND, part_of)
