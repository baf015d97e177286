"""Monte Carlo estimates of each legal move's value, using only what the player can see."""

from typing import NamedTuple

import numpy as np
from numba import njit

from tripeaks.bots.policies import EXPERT_POLICY, run_rollout
from tripeaks.bots.prng import create_prng, sample_below
from tripeaks.bots.visible_state import IntArray, get_ranks
from tripeaks.cards import DECK_SIZE, get_rank
from tripeaks.layout import BLOCKER_MASKS, FIRST_WASTE, PEAK_TOPS, SLOTS
from tripeaks.moves import Move
from tripeaks.rules import MAX_MOVES, Position
from tripeaks.scoring import CLEAR_BONUS, PEAK_BONUS, PENALTY_PER_CARD


class MoveEstimate(NamedTuple):
    move: Move
    expected_score: float
    win_chance: float


def estimate_moves(position: Position, sample_count: int, seed: int = 0) -> list[MoveEstimate]:
    """Return each legal move's mean result over `sample_count` shuffles of the hidden cards, under `EXPERT_POLICY`."""
    face_down = [slot for slot in range(SLOTS) if position.remaining & BLOCKER_MASKS[slot]]
    hidden_indices = np.array([*face_down, *range(FIRST_WASTE + position.drawn + 1, DECK_SIZE)], np.int64)
    ranks = get_ranks(position.deck)
    # Sorting discards the true order. The set of hidden cards is public: it follows from the cards already shown.
    ranks[hidden_indices] = np.sort(ranks[hidden_indices])
    moves = position.list_legal_moves()
    state = np.array([position.remaining, position.drawn, get_rank(position.waste), position.streak])
    remaining, points = np.empty((2, len(moves), sample_count), np.int64)
    first_moves, move_buffer = np.array(moves, np.int64), np.empty(MAX_MOVES, np.int64)
    _run_rollouts(
        ranks,
        hidden_indices,
        int(position.wrap),
        state,
        first_moves,
        EXPERT_POLICY.to_array(),
        create_prng(seed),
        move_buffer,
        remaining,
        points,
    )
    won = remaining == 0
    peak_bonus = np.take(PEAK_BONUS, np.bitwise_count(PEAK_TOPS & ~remaining))
    penalty = PENALTY_PER_CARD * np.bitwise_count(remaining).astype(np.int64)
    scores = position.streak_points + points + peak_bonus + CLEAR_BONUS * won - penalty
    return list(map(MoveEstimate, moves, scores.mean(axis=1).tolist(), won.mean(axis=1).tolist(), strict=True))


@njit(cache=True, nogil=True)
def _run_rollouts(
    ranks: IntArray,
    hidden_indices: IntArray,
    wrap: int,
    state: IntArray,
    first_moves: IntArray,
    policy: IntArray,
    prng: IntArray,
    move_buffer: IntArray,
    remaining: IntArray,
    points: IntArray,
) -> None:
    for sample in range(points.shape[1]):
        for shuffle_index in range(1, len(hidden_indices)):
            source, target = hidden_indices[shuffle_index], hidden_indices[sample_below(prng, shuffle_index + 1)]
            ranks[source], ranks[target] = ranks[target], ranks[source]
        # Common random numbers: all moves use the same shuffle, which reduces the variance of their differences.
        for index in range(len(first_moves)):
            _, remaining[index, sample], points[index, sample] = run_rollout(
                ranks, wrap, state, first_moves[index], policy, prng, move_buffer
            )
