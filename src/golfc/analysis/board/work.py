"""The budget on the work that a course's boards may ask for."""

from golfc import limits
from golfc.diagnostics import Diagnostic, GolfError
from golfc.rules.budget import OverBudgetError

# However small its arrays, a round of numpy calls takes as long as weighing this many moves.
_ROUND = 5_000
# About what an ordinary solve comes to.
_STEPS_A_MOVE = 40


class BoardTooHardError(OverBudgetError):
    def __init__(self, message: str, hint: str) -> None:
        GolfError.__init__(self, [Diagnostic("board-too-hard", message, hint=hint)])


class Work:
    """`doing` names the job, for the error. A job may be `part_of` a larger one."""

    def __init__(self, doing: str, *, most: int = 0, part_of: "Work | None" = None) -> None:
        self.doing, self._part_of = doing, part_of
        self.left = self._most = most or limits.BOARD_STEPS
        self._booked = 0

    def spend(self, steps: int, rounds: int = 1) -> None:
        self.left -= steps + rounds * _ROUND
        if self.left < 0:
            raise self._refusal()
        if self._part_of:
            self._part_of.spend(steps, rounds)

    def book(self, moves: int) -> None:
        """Takes on a solve of so many moves, or refuses now what would run out later."""
        if moves > limits.BOARD_MOVES:
            raise BoardTooHardError(
                f"This board and game have {moves:,} moves to weigh, "
                f"which is past the limit of {limits.BOARD_MOVES:,}.",
                "Use a smaller board, fewer clubs, or dice that give fewer distances.",
            )
        if (self._booked + moves) * _STEPS_A_MOVE > limits.BOARD_STEPS:
            raise self._refusal()
        self._booked += moves

    def _refusal(self) -> BoardTooHardError:
        return BoardTooHardError(
            f"{self.doing} takes more than the limit of {self._most:,} steps.",
            "Use smaller boards, fewer greens or terrains, or shorter moves, and look for a square "
            "that the ball almost never leaves.",
        )
