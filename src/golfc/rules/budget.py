"""The one budget on the work that a course's dice may ask for."""

from collections.abc import Iterator
from contextlib import contextmanager

from golfc import limits
from golfc.diagnostics import Diagnostic, GolfError

_SHARED_BUDGETS = 4


class OverBudgetError(GolfError):
    def __init__(self) -> None:
        message = (
            "These rules have too many lines or read too many combinations of dice: working them "
            f"out takes more than the limit of {limits.DICE_STEPS:,} steps."
        )
        hint = (
            "Use dice with fewer faces, or read each die on one line and be done with it. "
            "A die that later lines still need multiplies the work."
        )
        super().__init__([Diagnostic("too-much-work", message, hint=hint)])


class Budget:
    def __init__(self) -> None:
        self.left = limits.DICE_STEPS
        self._shared = False

    @contextmanager
    def apart(self) -> Iterator[None]:
        """Gives a further question about the course a full budget of its own."""
        if self._shared:
            yield
            return
        before, self.left = self.left, limits.DICE_STEPS
        try:
            yield
        finally:
            self.left = before

    @contextmanager
    def shared(self) -> Iterator[None]:
        """Gives any number of further questions a few budgets between them."""
        before = self.left, self._shared
        self.left, self._shared = _SHARED_BUDGETS * limits.DICE_STEPS, True
        try:
            yield
        finally:
            self.left, self._shared = before

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudgetError
