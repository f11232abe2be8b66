"""Best play on a board: a stochastic shortest-path problem, solved with numpy for every square."""

from golfc.analysis.board.hole import BoardHole, BoardSolver

__all__ = ["BoardHole", "BoardSolver"]
