"""The tableau's geometry. A set of slots is a bit mask.

       0           1           2
     3   4       5   6       7   8
   9  10  11  12  13  14  15  16  17
18  19  20  21  22  23  24  25  26  27
"""

from functools import cache

SLOTS = 28
FIRST_WASTE = SLOTS
"""Index in the deck of the first waste card. The stock follows it."""
STOCK_SIZE = 23
FULL_TABLEAU = (1 << SLOTS) - 1
PEAK_TOPS = 0b111

# (row, column) of each slot. Columns are in half card widths.
SLOT_COORDINATES = tuple(
    (row, column)
    for row, columns in enumerate(((3, 9, 15), (2, 4, 8, 10, 14, 16), range(1, 18, 2), range(0, 19, 2)))
    for column in columns
)
ROW_LENGTHS = (3, 6, 9, 10)
"""The slot count of each row, from the peaks down."""
BLOCKER_MASKS = tuple(
    sum(
        1 << slot
        for slot, coordinates in enumerate(SLOT_COORDINATES)
        if coordinates in ((row + 1, column - 1), (row + 1, column + 1))
    )
    for row, column in SLOT_COORDINATES
)
"""`BLOCKER_MASKS[slot]` is the bit mask of the slots that cover `slot`."""
BLOCKED_SLOTS = tuple(
    tuple(other for other in range(SLOTS) if BLOCKER_MASKS[other] >> slot & 1) for slot in range(SLOTS)
)
"""`BLOCKED_SLOTS[slot]` lists the slots that `slot` covers."""


@cache  # The cache is bounded: there are 22,932 reachable values of `remaining`.
def get_face_up_slots(remaining: int) -> tuple[int, ...]:
    return tuple(slot for slot in range(SLOTS) if remaining >> slot & 1 and not remaining & BLOCKER_MASKS[slot])
