"""Simulated honest and cheating players, and the kernels they share with the analysis code. Imports Numba."""

from tripeaks.bots.cheats import CHEATS, Cheat, cheating_game
from tripeaks.bots.honest import HONEST_PLAYERS, honest_games
from tripeaks.bots.move_times import SimulatedGame

__all__ = ["CHEATS", "HONEST_PLAYERS", "Cheat", "SimulatedGame", "cheating_game", "honest_games"]
