"""Finds the maximum-score win by forward dynamic programming with dominance pruning.

Every win earns the same bonuses, so only streak points matter. For each draw count, all streaks are extended
breadth-first, one card per level. A node is pruned if it is unwinnable, or if another node has the same tableau and
waste rank with no more draws, no fewer points and no shorter a streak.
"""

from typing import Any

import numpy as np
from numba import njit
from numba.cpython.unsafe import numbers
from numpy.typing import NDArray

from tripeaks.layout import BLOCKER_MASKS, SLOTS
from tripeaks.moves import DRAW
from tripeaks.rules import MAX_MOVES
from tripeaks.solver.tables import EMPTY_INDEX, RANK_COUNT, ROW_BITS, ROW_WORDS, BitRows, IntArray

# A search node holds its last move and the index of its parent. Consecutive draws are one node.
_NODE_DTYPE = np.dtype(
    [
        ("parent", np.int32),
        ("tableau", np.int16),
        ("points", np.int16),
        ("move", np.uint8),
        ("rank", np.uint8),
        ("streak", np.uint8),
        ("draws", np.uint8),
    ]
)
_ROOT_NODE = 0
_MAX_FACE_UP = BLOCKER_MASKS.count(0)
"""No tableau has more cards face up than the full one."""
_ALL_RANKS = (1 << RANK_COUNT) - 1
_lowest_bit: Any = numbers.trailing_zeros


@njit(cache=True, nogil=True)
def find_max_score_solution(
    ranks: bytes,
    start_index: int,
    streak: int,
    waste_ranks: bytes,
    adjacent_ranks: IntArray,
    winnable_sets: BitRows,
    slot_offsets: IntArray,
    face_up: NDArray[np.int32],
) -> NDArray[np.uint8]:
    """Return the moves of a win with the most points, or an empty array if there is no win.

    `winnable_sets` is the result of `compute_winnable_sets`.
    """
    playable_masks = np.zeros(RANK_COUNT, np.int64)
    for slot in range(SLOTS):
        for side in range(2):
            playable_masks[adjacent_ranks[ranks[slot], side]] |= 1 << slot
    nodes = np.empty(8 * ROW_BITS, _NODE_DTYPE)
    latest_nodes = np.zeros((RANK_COUNT, ROW_BITS), np.int32)
    best_nodes = np.zeros(ROW_BITS, np.int32)
    # For each tableau, the mask of waste ranks not yet tried since its best node was found.
    untried_ranks = np.zeros(ROW_BITS, np.int16)
    _write_node(nodes[_ROOT_NODE], _ROOT_NODE, start_index, 0, DRAW, 0, 0, 0)
    untried_ranks[start_index] = _ALL_RANKS
    end = 1

    for draws in range(len(waste_ranks)):
        begin = end
        rank = waste_ranks[draws]
        nodes = _ensure_capacity(nodes, end, ROW_BITS)
        for word in range(start_index >> 6, ROW_WORDS):
            bits = np.int64(winnable_sets[RANK_COUNT * draws + rank, word])
            while bits:
                tableau = word << 6 | _lowest_bit(bits)
                bits &= bits - 1
                if untried_ranks[tableau] >> rank & 1 and face_up[tableau] & playable_masks[rank]:
                    untried_ranks[tableau] ^= 1 << rank
                    parent = best_nodes[tableau]
                    _write_node(nodes[end], parent, tableau, nodes[parent].points, DRAW, rank, streak, draws)
                    end += 1

        while begin < end:
            nodes = _ensure_capacity(nodes, end, _MAX_FACE_UP * (end - begin))
            streak += 1
            level_end = end
            for parent in range(begin, level_end):
                node = nodes[parent]
                points = node.points + streak
                slots = face_up[node.tableau] & playable_masks[node.rank]
                while slots:
                    slot = _lowest_bit(slots)
                    slots &= slots - 1
                    tableau, rank = node.tableau + slot_offsets[slot], ranks[slot]
                    if not np.int64(winnable_sets[RANK_COUNT * draws + rank, tableau >> 6]) >> (tableau & 63) & 1:
                        continue
                    node_index = latest_nodes[rank, tableau]
                    if nodes[node_index].points >= points and nodes[node_index].streak >= streak:
                        continue
                    # Overwrite a dominated node of the same level, which bounds the node count on any deal.
                    if node_index < level_end:
                        node_index = latest_nodes[rank, tableau] = end
                        end += 1
                    if points > nodes[best_nodes[tableau]].points:
                        best_nodes[tableau] = node_index
                        untried_ranks[tableau] = _ALL_RANKS
                    _write_node(nodes[node_index], parent, tableau, points, slot, rank, streak, draws)
            begin = level_end
        streak = 0

    moves = np.empty(MAX_MOVES, np.uint8)
    first_index = len(moves)
    node_index = best_nodes[EMPTY_INDEX]
    while node_index != _ROOT_NODE:
        node = nodes[node_index]
        node_index = node.parent
        for _ in range(node.draws - nodes[node_index].draws if node.move == DRAW else 1):
            first_index -= 1
            moves[first_index] = node.move
    return moves[first_index:]


@njit(forceinline=True)
def _write_node(
    node: Any, parent: int, tableau: int, points: int, move: int, rank: int, streak: int, draws: int
) -> None:
    node.parent, node.tableau, node.points = parent, tableau, points
    node.move, node.rank, node.streak, node.draws = move, rank, streak, draws


@njit()
def _ensure_capacity(nodes: NDArray[Any], used_count: int, extra_count: int) -> NDArray[Any]:
    if used_count + extra_count <= len(nodes):
        return nodes
    resized = np.empty(2 * (used_count + extra_count), _NODE_DTYPE)
    for node_index in range(used_count):
        resized[node_index] = nodes[node_index]
    return resized
