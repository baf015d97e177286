import pytest

from tripeaks.layout import FULL_TABLEAU, get_face_up_slots
from tripeaks.solver.tables import (
    BLOCK_BITS,
    EMPTY_INDEX,
    FACE_UP_MASKS,
    FULL_INDEX,
    LAST_PLAYED_MASKS,
    ROW_BITS,
    SLOT_OFFSETS,
    TABLEAUS,
    get_tableau_index,
)

pytestmark = pytest.mark.once


def test_tableaus_are_indexed_from_full_to_empty():
    assert len(set(TABLEAUS.tolist())) == 22_932
    assert (get_tableau_index(FULL_TABLEAU), get_tableau_index(0)) == (FULL_INDEX, EMPTY_INDEX)


def test_every_play_adds_its_slot_offset():
    last_played = [0] * ROW_BITS
    for remaining in TABLEAUS.tolist():
        index, slots = get_tableau_index(remaining), get_face_up_slots(remaining)
        assert FACE_UP_MASKS[index] == sum(1 << slot for slot in slots)
        for slot in slots:
            next_index = get_tableau_index(remaining ^ 1 << slot)
            assert next_index == index + SLOT_OFFSETS[slot]
            last_played[next_index] |= 1 << slot
    assert LAST_PLAYED_MASKS.tolist() == last_played


def test_rows_have_a_padding_block_at_each_end_and_a_block_mask_fits_a_word():
    assert FULL_INDEX >= BLOCK_BITS
    assert EMPTY_INDEX + BLOCK_BITS < ROW_BITS
    assert (ROW_BITS + SLOT_OFFSETS.max()) // BLOCK_BITS + 1 < 63
