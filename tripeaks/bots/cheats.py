"""Simulated players who know the hidden cards and have human-like move times."""

from typing import Literal, get_args

import numpy as np

from tripeaks.bots.move_times import SimulatedGame, simulate_move_times
from tripeaks.bots.visible_state import fill_visible_ranks, get_ranks, measure_visible_streak
from tripeaks.cards import Deck
from tripeaks.layout import SLOTS
from tripeaks.moves import DRAW, Move
from tripeaks.rules import Position
from tripeaks.solver import Goal, solve

type Cheat = Literal["best_score_line", "fewest_draws_line", "winnable_line", "peeker"]
CHEATS: tuple[Cheat, ...] = get_args(Cheat.__value__)

_SOLVER_GOALS: dict[Cheat, Goal] = {
    "best_score_line": "score",
    "fewest_draws_line": "draws",
    "winnable_line": "winnable",
}


def cheating_game(deck: Deck, cheat: Cheat, seed: int, wrap: bool = True) -> SimulatedGame:
    """Return one game played with `cheat`.

    The `*_line` cheats always win, and raise `ValueError` if `deck` is unwinnable. "peeker" never draws while a card is
    playable, so it can lose.
    """
    rng = np.random.default_rng(seed)
    opening = Position.opening(deck, wrap)
    if cheat == "peeker":
        moves = _play_peeking_game(opening, rng)
    elif solution := solve(opening, _SOLVER_GOALS[cheat]):
        moves = solution.moves
    else:
        raise ValueError(f"cheat={cheat!r} requires a winnable deck, but this deck cannot be won with wrap={wrap}.")
    return SimulatedGame(cheat, moves, simulate_move_times(moves, rng))


def _play_peeking_game(position: Position, rng: np.random.Generator) -> bytes:
    moves = bytearray()
    while position.outcome() == "playing":
        candidates = _list_plausible_moves(position)
        if len(candidates) > 1:
            rng.shuffle(candidates)
            candidates.sort(key=lambda move: -_compute_best_score(position.after([move])))
        moves.append(candidates[0])
        position = position.after(candidates[:1])
    return bytes(moves)


def _list_plausible_moves(position: Position) -> list[Move]:
    """Return the plays whose visible streak is within one card of the longest, or `[DRAW]` if there is no play."""
    visible_ranks = np.empty(SLOTS, np.int64)
    fill_visible_ranks(get_ranks(position.deck), position.remaining, visible_ranks)
    streak_lengths = {
        slot: measure_visible_streak(visible_ranks, slot, int(position.wrap)) for slot in position.playable_slots()
    }
    return [slot for slot, length in streak_lengths.items() if length >= max(streak_lengths.values()) - 1] or [DRAW]


def _compute_best_score(position: Position) -> int:
    solution = solve(position, "score")
    return solution.score if solution else 0
