"""The budgets on the work that a course's boards may ask for."""

from golfc import limits
from golfc.budget import Budget, OverBudgetError

# However small its arrays, a round of numpy calls takes as long as weighing this many moves.
_ROUND = 5_000


def board_budget(doing: str, most: int = 0, part_of: Budget | None = None) -> Budget:
    """`doing` names the job, for the error."""
    most = most or limits.BOARD_STEPS
    message = f"{doing} takes more than the limit of {most:,} steps."
    hint = (
        "Use smaller boards, fewer greens or terrains, or shorter moves, and look for a square "
        "that the ball almost never leaves."
    )
    return Budget(most, lambda: OverBudgetError("board-too-hard", message, hint), _ROUND, part_of)
