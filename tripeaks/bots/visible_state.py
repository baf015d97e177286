"""Numba kernels that compute what a player can see. Fairness protocol 1 depends on their results.

Only `fill_visible_ranks` reads the deck. The others read the `visible_ranks` that it fills, or the `remaining` mask.

Numba invalidates a cached kernel only when the kernel's own file changes. After editing a kernel that other files call
(here, in `prng` or in `policies`), delete the `*.nbi` files in Numba's cache.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from tripeaks import layout, rules
from tripeaks.cards import RANKS, Deck

type IntArray = NDArray[np.int64]

RANK_COUNT = len(RANKS)
NO_RANK = RANK_COUNT
"""The sentinel rank of a slot that is face down or empty. It is adjacent to no rank."""
BLOCKER_MASKS = np.array(layout.BLOCKER_MASKS)
ADJACENT_RANK_MASKS = np.array(rules.ADJACENT_RANK_MASKS)
ADJACENT_RANKS = np.array(
    [
        [[*(rank for rank in range(RANK_COUNT) if mask >> rank & 1), NO_RANK][:2] for mask in masks]
        for masks in rules.ADJACENT_RANK_MASKS
    ]
)
"""`ADJACENT_RANKS[wrap, rank]` holds the two ranks adjacent to `rank`; the second is `NO_RANK` if there is one."""
SLOTS = layout.SLOTS


def get_ranks(deck: Deck) -> IntArray:
    return np.frombuffer(deck, np.uint8).astype(np.int64) % RANK_COUNT


@njit(cache=True, nogil=True)
def fill_visible_ranks(ranks: IntArray, remaining: int, visible_ranks: IntArray) -> None:
    """Fill `visible_ranks` with the rank of each face-up slot, and `NO_RANK` for the other slots."""
    for slot in range(SLOTS):
        visible_ranks[slot] = ranks[slot] if remaining >> slot & 1 and not remaining & BLOCKER_MASKS[slot] else NO_RANK


@njit(cache=True, nogil=True)
def list_plays(visible_ranks: IntArray, waste_rank: int, wrap: int, plays: IntArray) -> int:
    """Fill `plays` with the slots playable on `waste_rank`, in ascending order, and return their count."""
    play_count = 0
    for slot in range(SLOTS):
        if ADJACENT_RANK_MASKS[wrap, waste_rank] >> visible_ranks[slot] & 1:
            plays[play_count] = slot
            play_count += 1
    return play_count


@njit(cache=True, nogil=True)
def count_revealed_cards(remaining: int, slot: int) -> int:
    """Return the number of cards that turn face up when `slot` is played."""
    revealed_count = 0
    for covered_slot in range(slot):
        if remaining & BLOCKER_MASKS[covered_slot] == 1 << slot:
            revealed_count += 1
    return revealed_count


@njit(cache=True, nogil=True)
def measure_visible_streak(visible_ranks: IntArray, slot: int, wrap: int) -> int:
    """Return the length of the longest streak that starts at `slot` and uses only cards in `visible_ranks`."""
    # Depth-first search over ranks. The counts and both stacks are integers with 4 bits per entry, because allocating
    # arrays would cost more than the search.
    rank_counts = 0
    for other in range(SLOTS):
        if other != slot and visible_ranks[other] != NO_RANK:
            rank_counts += 1 << 4 * visible_ranks[other]
    rank_stack, branch_stack, length, max_length = visible_ranks[slot], 0, 1, 1
    while length:
        if branch_stack & 15 == 2:
            rank_counts += 1 << 4 * (rank_stack & 15)
            rank_stack, branch_stack, length = rank_stack >> 4, branch_stack >> 4, length - 1
            continue
        rank = ADJACENT_RANKS[wrap, rank_stack & 15, branch_stack & 15]
        branch_stack += 1
        if rank_counts >> 4 * rank & 15:
            rank_counts -= 1 << 4 * rank
            rank_stack, branch_stack, length = rank_stack << 4 | rank, branch_stack << 4, length + 1
            max_length = max(max_length, length)
    return max_length
