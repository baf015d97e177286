"""The rule tables in the form that the solver's kernels read.

Tableaus are indexed so that playing a slot always adds the same amount to the index: `SLOT_OFFSETS[slot]`. A set of
tableaus is then a bit set (a "row"), and playing a slot in all of them is one shift and one mask.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tripeaks.cards import RANKS, get_rank
from tripeaks.layout import BLOCKED_SLOTS, BLOCKER_MASKS, FULL_TABLEAU, SLOT_COORDINATES, SLOTS
from tripeaks.moves import DRAW
from tripeaks.rules import ADJACENT_RANK_MASKS

type BitRows = NDArray[np.uint64]
type IntArray = NDArray[np.int64]

RANK_COUNT = len(RANKS)
BLOCK_WORDS = 8
BLOCK_BITS = 64 * BLOCK_WORDS
"""Rows are processed in blocks of this size. A row has fewer than 64 blocks, so a set of blocks is one integer."""


def _enumerate_tableaus() -> IntArray:
    """Return every `remaining` mask, in lexicographic order of the removed cards.

    Slots are compared diagonal by diagonal from the right, each from the bottom. The cards that can be removed from a
    diagonal depend only on the previous diagonal, so the index offset of a play depends only on its slot.
    """
    tableaus = np.array([FULL_TABLEAU])
    for slot in sorted(
        range(SLOTS), key=lambda slot: (sum(SLOT_COORDINATES[slot]), SLOT_COORDINATES[slot]), reverse=True
    ):
        kept_or_played = np.column_stack([tableaus, tableaus ^ 1 << slot])
        tableaus = kept_or_played[np.column_stack([tableaus >= 0, tableaus & BLOCKER_MASKS[slot] == 0])]
    return tableaus


TABLEAUS = _enumerate_tableaus()
# A padding block at each end of a row keeps shifted reads in bounds.
FULL_INDEX = BLOCK_BITS
"""The index of the full tableau, which is the lowest."""
EMPTY_INDEX = FULL_INDEX + len(TABLEAUS) - 1
ROW_BITS = (EMPTY_INDEX // BLOCK_BITS + 2) * BLOCK_BITS
ROW_WORDS = ROW_BITS // 64


def _pad_rows(rows: list[NDArray[np.bool_]]) -> NDArray[np.bool_]:
    return np.pad(rows, ((0, 0), (FULL_INDEX, ROW_BITS - EMPTY_INDEX - 1)))


def _pack_columns(flags: NDArray[np.bool_]) -> IntArray:
    """Return each column of `flags` as a bit mask."""
    return np.asarray((1 << np.arange(len(flags))) @ flags)


_BLOCKED_MASKS = [sum(1 << other for other in blocked_slots) for blocked_slots in BLOCKED_SLOTS]
_BEFORE_PLAY = _pad_rows([TABLEAUS & (1 << slot | BLOCKER_MASKS[slot]) == 1 << slot for slot in range(SLOTS)])
_AFTER_PLAY = _pad_rows(
    [TABLEAUS & (1 << slot | _BLOCKED_MASKS[slot]) == _BLOCKED_MASKS[slot] for slot in range(SLOTS)]
)

SLOT_OFFSETS = _AFTER_PLAY.argmax(axis=1) - _BEFORE_PLAY.argmax(axis=1)
FACE_UP_MASKS = _pack_columns(_BEFORE_PLAY).astype(np.int32)
"""For each tableau index, the bit mask of its face-up slots."""
LAST_PLAYED_MASKS = _pack_columns(_AFTER_PLAY).astype(np.int32)
"""For each tableau index, the bit mask of the slots that can have been played last."""


class Direction(NamedTuple):
    """How each move transforms a set of tableaus, forward or backward. Every field is indexed by move."""

    offsets: IntArray
    destinations: BitRows
    """The bit set of the tableaus that the move can produce."""
    destination_blocks: IntArray


def _build_direction(offsets: IntArray, destinations: NDArray[np.bool_]) -> Direction:
    destinations = np.insert(destinations, DRAW, _pad_rows([TABLEAUS >= 0]), axis=0)
    return Direction(
        np.insert(offsets, DRAW, 0),
        np.packbits(destinations, axis=1, bitorder="little").view("<u8"),
        _pack_columns(destinations.reshape(len(destinations), -1, BLOCK_BITS).max(axis=2).T),
    )


FORWARD = _build_direction(SLOT_OFFSETS, _AFTER_PLAY)
BACKWARD = _build_direction(-SLOT_OFFSETS, _BEFORE_PLAY)

ADJACENT_RANKS = tuple(
    np.array([((mask & -mask).bit_length() - 1, mask.bit_length() - 1) for mask in masks])
    for masks in ADJACENT_RANK_MASKS
)
"""`ADJACENT_RANKS[wrap][rank]` holds the two ranks adjacent to `rank`, or the only one twice."""

RANK_OF_CARD = bytes(map(get_rank, range(256)))
"""A table for `bytes.translate`."""

_TABLEAU_INDICES = dict(zip(TABLEAUS.tolist(), range(FULL_INDEX, EMPTY_INDEX + 1), strict=True))


def get_tableau_index(remaining: int) -> int:
    return _TABLEAU_INDICES[remaining]
