"""The budget on the work that a course's boards may ask for."""

from golfc import limits
from golfc.diagnostics import Diagnostic, GolfError
from golfc.rules.budget import OverBudgetError

# However small its arrays, a round of numpy calls takes as long as weighing this many moves.
_ROUND = 5_000


class BoardTooHardError(OverBudgetError):
    def __init__(self, message: str, hint: str) -> None:
        GolfError.__init__(self, [Diagnostic("board-too-hard", message, hint=hint)])


class Work:
    """`doing` names the job, for the error."""

    def __init__(self, doing: str) -> None:
        self.doing = doing
        self.left = limits.BOARD_STEPS

    def spend(self, steps: int, rounds: int = 1) -> None:
        self.left -= steps + rounds * _ROUND
        if self.left < 0:
            raise self.refusal()

    def refusal(self) -> BoardTooHardError:
        return BoardTooHardError(
            f"{self.doing} takes more than the limit of {limits.BOARD_STEPS:,} steps.",
            "Use smaller boards, fewer greens or shorter moves, and look for a square "
            "that the ball almost never leaves.",
        )


def require_room_for(moves: int) -> None:
    if moves > limits.BOARD_MOVES:
        raise BoardTooHardError(
            f"This board and game have {moves:,} moves to weigh, "
            f"which is past the limit of {limits.BOARD_MOVES:,}.",
            "Use a smaller board, fewer clubs, or dice that give fewer distances.",
        )
