"""The one budget on the work that a course's dice may ask for."""

from golfc import limits


class OverBudgetError(Exception):
    """The rules need more steps than `limits.DICE_STEPS`."""


class Budget:
    def __init__(self) -> None:
        self.left = limits.DICE_STEPS

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudgetError
