"""An exact solver for any position. Imports Numba."""

from tripeaks.solver.answers import GOALS, Goal, Solution, is_winnable, is_winnable_by_forced_draws, solve

__all__ = ["GOALS", "Goal", "Solution", "is_winnable", "is_winnable_by_forced_draws", "solve"]
