"""Reachability and winnability of all tableaus at once, by dynamic programming over bit sets.

In `rows`, row `rank` is the set of tableaus reached with that rank on the waste. The rows after `RANK_COUNT` store the
results for each draw count.

Common parameters: `ranks` is the rank in each slot, `start_index` the index of the tableau `remaining`, `waste_ranks`
the ranks of the waste card and the remaining stock, and `adjacent_ranks` is `tables.ADJACENT_RANKS[wrap]`.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import njit, types
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic
from numpy.typing import NDArray

from tripeaks.layout import SLOTS
from tripeaks.moves import DRAW
from tripeaks.rules import MAX_MOVES
from tripeaks.solver.tables import (
    BLOCK_BITS,
    BLOCK_WORDS,
    EMPTY_INDEX,
    RANK_COUNT,
    ROW_WORDS,
    BitRows,
    Direction,
    IntArray,
)

_ALL_BLOCKS = -1
# Numba's type hints give an intrinsic the signature of its definition, not that of its call.
_intrinsic: Callable[[Any], Any] = intrinsic
_lowest_bit: Any = numbers.trailing_zeros


@_intrinsic
def _merge_block(
    typing_context: Any, rows: Any, target: Any, left: Any, right: Any, masks: Any, mask: Any, offset: Any, block: Any
) -> Any:
    """`rows[target] |= (rows[left] | rows[right]) << offset & masks[mask]` in one block. Returns 1 if a bit was added.

    Numba does not vectorize a loop this short. LLVM lowers these vectors to the CPU's SIMD instructions.
    """

    def generate_code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        rows, target, left, right, masks, mask, offset, block = arguments
        rows = context.make_array(signature.args[0])(context, builder, rows).data
        masks = context.make_array(signature.args[4])(context, builder, masks).data
        word = ir.IntType(64)
        vector = ir.VectorType(word, BLOCK_WORDS)

        def get_address(table: Any, row: Any, column: Any) -> Any:
            word_offset = builder.add(builder.mul(row, word(ROW_WORDS)), column)
            return builder.bitcast(builder.gep(table, [word_offset]), vector.as_pointer())

        def load_vector(table: Any, row: Any, column: Any) -> Any:
            return builder.load(get_address(table, row, column), align=8)

        column = builder.mul(block, word(BLOCK_WORDS))
        source = builder.sub(column, builder.ashr(offset, word(6)))
        high, low = (
            builder.or_(load_vector(rows, left, source_column), load_vector(rows, right, source_column))
            for source_column in (source, builder.sub(source, word(1)))
        )
        shift_vector = vector(None)
        for element_index in range(BLOCK_WORDS):
            shift_vector = builder.insert_element(shift_vector, offset, word(element_index))
        funnel_shift = builder.module.declare_intrinsic(
            f"llvm.fshl.v{BLOCK_WORDS}i64", fnty=ir.FunctionType(vector, [vector] * 3)
        )
        old = load_vector(rows, target, column)
        new = builder.or_(
            old, builder.and_(builder.call(funnel_shift, [high, low, shift_vector]), load_vector(masks, mask, column))
        )
        builder.store(new, get_address(rows, target, column), align=8)
        changes = builder.bitcast(builder.icmp_unsigned("!=", new, old), ir.IntType(BLOCK_WORDS))
        return builder.zext(builder.icmp_unsigned("!=", changes, changes.type(0)), word)

    index = types.int64
    return index(rows, index, index, index, masks, index, index, index), generate_code


@njit(forceinline=True)
def _merge_move(rows: BitRows, target: int, left: int, right: int, blocks: int, move: int, direction: Direction) -> int:
    """Apply `move` to `blocks` of rows `left` and `right`, OR the result into `target`, and return changed blocks."""
    offset = direction.offsets[move]
    block_offset = offset // BLOCK_BITS
    # A shifted block overlaps the next block.
    if offset:
        blocks |= blocks << 1
    blocks = (blocks << block_offset if offset >= 0 else blocks >> -block_offset) & direction.destination_blocks[move]
    changed_blocks = 0
    while blocks:
        block = _lowest_bit(blocks)
        blocks &= blocks - 1
        changed_blocks |= _merge_block(rows, target, left, right, direction.destinations, move, offset, block) << block
    return changed_blocks


@njit()
def _expand_to_fixed_point(
    rows: BitRows, pending_blocks: IntArray, slots_by_rank: IntArray, adjacent_ranks: IntArray, direction: Direction
) -> None:
    """Apply plays until no row changes. `pending_blocks[rank]` is the changed blocks in the adjacent ranks' rows."""
    idle_count = sweep_index = 0
    while idle_count < 2 * RANK_COUNT:
        # Sweep the ranks in ascending and then descending order, since streaks run in both directions.
        rank = sweep_index if sweep_index < RANK_COUNT else 2 * RANK_COUNT - 1 - sweep_index
        sweep_index = sweep_index + 1 if sweep_index < 2 * RANK_COUNT - 1 else 0
        idle_count += 1
        blocks = pending_blocks[rank]
        if blocks:
            pending_blocks[rank] = idle_count = changed_blocks = 0
            left, right, slots = adjacent_ranks[rank, 0], adjacent_ranks[rank, 1], slots_by_rank[rank]
            while slots:
                changed_blocks |= _merge_move(rows, rank, left, right, blocks, _lowest_bit(slots), direction)
                slots &= slots - 1
            pending_blocks[left] |= changed_blocks
            pending_blocks[right] |= changed_blocks


@njit()
def _allocate_rows(row_count: int) -> BitRows:
    """Return `row_count` zeroed rows, aligned so that each block occupies one cache line."""
    words = np.zeros(row_count * ROW_WORDS + BLOCK_WORDS, np.uint64)
    first_index = -np.int64(words.ctypes.data) // 8 % BLOCK_WORDS
    return words[first_index : first_index + row_count * ROW_WORDS].reshape(row_count, ROW_WORDS)


@njit(forceinline=True)
def _has_bit(rows: BitRows, row: int, tableau: int) -> bool:
    return bool(np.int64(rows[row, tableau >> 6]) >> (tableau & 63) & 1)


@njit(forceinline=True)
def _toggle_bit(rows: BitRows, row: int, tableau: int) -> None:
    rows[row, tableau >> 6] ^= np.uint64(1 << (tableau & 63))


@njit()
def _group_slots_by_rank(ranks: bytes, remaining: int) -> IntArray:
    slots_by_rank = np.zeros(RANK_COUNT, np.int64)
    for slot in range(SLOTS):
        slots_by_rank[ranks[slot]] |= remaining & 1 << slot
    return slots_by_rank


@njit()
def _expand_streaks(
    rows: BitRows,
    reached_row: int,
    rank: int,
    pending_blocks: IntArray,
    slots_by_rank: IntArray,
    adjacent_ranks: IntArray,
    forward: Direction,
) -> None:
    """Put a card of `rank` on the waste for the tableaus in `reached_row`, and apply every possible streak."""
    changed_blocks = _merge_move(rows, rank, reached_row, reached_row, _ALL_BLOCKS, DRAW, forward)
    pending_blocks[adjacent_ranks[rank, 0]] = pending_blocks[adjacent_ranks[rank, 1]] = changed_blocks
    _expand_to_fixed_point(rows, pending_blocks, slots_by_rank, adjacent_ranks, forward)


@njit(cache=True, nogil=True)
def find_min_draws_solution(
    ranks: bytes,
    remaining: int,
    start_index: int,
    waste_ranks: bytes,
    adjacent_ranks: IntArray,
    forward: Direction,
    last_played: NDArray[np.int32],
) -> NDArray[np.uint8]:
    """Return the moves of a win with the fewest draws, or an empty array if there is no win."""
    rows = _allocate_rows(RANK_COUNT + len(waste_ranks) + 1)
    slots_by_rank = _group_slots_by_rank(ranks, remaining)
    pending_blocks = np.zeros(RANK_COUNT, np.int64)
    _toggle_bit(rows, RANK_COUNT, start_index)
    for draws in range(len(waste_ranks)):
        # The rank rows are not cleared: a state reached with fewer draws dominates, and is already expanded.
        reached_row = RANK_COUNT + draws
        _expand_streaks(rows, reached_row, waste_ranks[draws], pending_blocks, slots_by_rank, adjacent_ranks, forward)
        for rank in range(0, RANK_COUNT, 2):
            _merge_move(rows, reached_row + 1, rank, min(rank + 1, RANK_COUNT - 1), _ALL_BLOCKS, DRAW, forward)
        if _has_bit(rows, reached_row + 1, EMPTY_INDEX):
            return _trace_solution(
                rows, draws, ranks, waste_ranks, slots_by_rank, adjacent_ranks, forward.offsets, last_played
            )
    return np.empty(0, np.uint8)


@njit()
def _trace_solution(
    rows: BitRows,
    draws: int,
    ranks: bytes,
    waste_ranks: bytes,
    slots_by_rank: IntArray,
    adjacent_ranks: IntArray,
    offsets: IntArray,
    last_played: NDArray[np.int32],
) -> NDArray[np.uint8]:
    """Backtrack from the empty tableau, finding for each draw a streak from a tableau reached before that draw."""
    moves = np.empty(MAX_MOVES + 1, np.uint8)
    first_index = len(moves)
    stack = np.empty((SLOTS * SLOTS, 3), np.int64)
    tableau = EMPTY_INDEX
    while draws >= 0:
        reached_row = RANK_COUNT + draws
        first_play_mask = (
            slots_by_rank[adjacent_ranks[waste_ranks[draws], 0]] | slots_by_rank[adjacent_ranks[waste_ranks[draws], 1]]
        )
        slots = stack_size = 0
        if not _has_bit(rows, reached_row, tableau):
            for rank in range(RANK_COUNT):
                slots |= last_played[tableau] & slots_by_rank[rank]
        while slots or stack_size:
            while slots:
                slot = _lowest_bit(slots)
                slots &= slots - 1
                stack[stack_size, 0], stack[stack_size, 1], stack[stack_size, 2] = (
                    tableau - offsets[slot],
                    slot,
                    first_index - 1,
                )
                stack_size += 1
            stack_size -= 1
            tableau, slot, first_index = stack[stack_size, 0], stack[stack_size, 1], stack[stack_size, 2]
            moves[first_index] = slot
            if first_play_mask >> slot & 1 and _has_bit(rows, reached_row, tableau):
                break
            for side in range(2):
                rank = adjacent_ranks[ranks[slot], side]
                if _has_bit(rows, rank, tableau):
                    # Mark the state as visited. No smaller draw count needs it: otherwise the end of this streak would
                    # also have been reached with fewer draws.
                    _toggle_bit(rows, rank, tableau)
                    slots |= last_played[tableau] & slots_by_rank[rank]
        first_index -= 1
        moves[first_index] = DRAW
        draws -= 1
    # The first waste card was not drawn.
    return moves[first_index + 1 :]


@njit(cache=True, nogil=True)
def compute_winnable_sets(
    ranks: bytes, remaining: int, waste_ranks: bytes, adjacent_ranks: IntArray, backward: Direction
) -> BitRows:
    """Return rows where `RANK_COUNT * draws + rank` is the tableaus winnable after `draws` with `rank` on the waste."""
    rows = _allocate_rows(RANK_COUNT * (len(waste_ranks) + 1) + 1)
    slots_by_rank = _group_slots_by_rank(ranks, remaining)
    pending_blocks = np.zeros(RANK_COUNT, np.int64)
    draw_row = len(rows) - 1
    _toggle_bit(rows, draw_row, EMPTY_INDEX)
    # In the backward pass, row `rank` holds the tableaus that are winnable by next playing `rank` or drawing.
    for draws in range(len(waste_ranks) - 1, -1, -1):
        for rank in range(RANK_COUNT):
            changed_blocks = _merge_move(rows, rank, draw_row, draw_row, _ALL_BLOCKS, DRAW, backward)
            pending_blocks[adjacent_ranks[rank, 0]] |= changed_blocks
            pending_blocks[adjacent_ranks[rank, 1]] |= changed_blocks
        _expand_to_fixed_point(rows, pending_blocks, slots_by_rank, adjacent_ranks, backward)
        first_result_row = RANK_COUNT * (draws + 1)
        for rank in range(RANK_COUNT):
            _merge_move(
                rows,
                first_result_row + rank,
                adjacent_ranks[rank, 0],
                adjacent_ranks[rank, 1],
                _ALL_BLOCKS,
                DRAW,
                backward,
            )
        draw_row = first_result_row + waste_ranks[draws]
    return rows[RANK_COUNT:]


@njit(cache=True, nogil=True)
def has_forced_draws_solution(
    ranks: bytes,
    remaining: int,
    start_index: int,
    waste_ranks: bytes,
    adjacent_ranks: IntArray,
    forward: Direction,
    face_up: BitRows,
) -> bool:
    """Return whether a win exists with no voluntary draw. `face_up[slot]` is the tableaus where `slot` is face up."""
    rows = _allocate_rows(RANK_COUNT + len(waste_ranks) + 1)
    slots_by_rank = _group_slots_by_rank(ranks, remaining)
    pending_blocks = np.zeros(RANK_COUNT, np.int64)
    _toggle_bit(rows, RANK_COUNT, start_index)
    for draws in range(len(waste_ranks)):
        reached_row = RANK_COUNT + draws
        _expand_streaks(rows, reached_row, waste_ranks[draws], pending_blocks, slots_by_rank, adjacent_ranks, forward)
        for slot in range(SLOTS):
            for side in range(2):
                rank = adjacent_ranks[ranks[slot], side]
                for word in range(ROW_WORDS):
                    rows[rank, word] &= ~face_up[slot, word]
        # With forced draws, a state with fewer draws does not dominate, so the rank rows are cleared for each draw.
        for rank in range(RANK_COUNT):
            for word in range(ROW_WORDS):
                rows[reached_row + 1, word] |= rows[rank, word]
                rows[rank, word] = 0
        if _has_bit(rows, reached_row + 1, EMPTY_INDEX):
            return True
    return False
