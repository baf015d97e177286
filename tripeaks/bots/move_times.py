"""Simulates the times at which a human player's moves reach the server."""

from typing import NamedTuple

import numpy as np

from tripeaks.layout import BLOCKER_MASKS, FULL_TABLEAU
from tripeaks.moves import DRAW

_MIN_MEDIAN_INTERVAL_MS, _MAX_MEDIAN_INTERVAL_MS = 450, 3000
_BATCH_WINDOW_MS = 600


class SimulatedGame(NamedTuple):
    player: str
    """A key of `HONEST_PLAYERS`, or one of `CHEATS`."""
    moves: bytes
    times: list[int]
    """Each move's time in ms since the first. The moves of one request share a time."""


def simulate_move_times(moves: bytes, rng: np.random.Generator) -> list[int]:
    """Return each move's time in ms, with log-normal intervals.

    With probability 0.5 the client batches moves less than `_BATCH_WINDOW_MS` apart, where `Position.apply_batch`
    allows.
    """
    batching_sample, speed_sample = rng.random(2).tolist()
    median_interval = _MIN_MEDIAN_INTERVAL_MS * (_MAX_MEDIAN_INTERVAL_MS / _MIN_MEDIAN_INTERVAL_MS) ** speed_sample
    intervals = (median_interval * rng.lognormal(0, 0.6, len(moves))).astype(np.int64) + 1
    times: list[int] = []
    now, previous_move = 0, DRAW
    remaining = remaining_at_request = FULL_TABLEAU
    for move, interval in zip(moves, intervals.tolist(), strict=True):
        can_batch = previous_move != DRAW and (move == DRAW or not remaining_at_request & BLOCKER_MASKS[move])
        if times and not (batching_sample < 0.5 and interval < _BATCH_WINDOW_MS and can_batch):
            now, remaining_at_request = now + interval, remaining
        times.append(now)
        remaining, previous_move = remaining & ~(1 << move), move
    return times
