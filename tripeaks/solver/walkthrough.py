"""Formats a deal and its solution as text for a human player."""

from collections.abc import Iterator

from tripeaks.cards import NAMES, Deck, get_card_names
from tripeaks.layout import FIRST_WASTE, ROW_LENGTHS, SLOT_COORDINATES
from tripeaks.moves import DRAW
from tripeaks.rules import Position


def format_deal(deck: Deck) -> list[str]:
    """Return text lines that show the tableau face up, the first waste card and the stock."""
    rows = [""] * len(ROW_LENGTHS)
    for slot, (row, column) in enumerate(SLOT_COORDINATES):
        rows[row] = rows[row].ljust(2 * column) + NAMES[deck[slot]]
    waste, *stock = get_card_names(deck[FIRST_WASTE:])
    return [*rows, f"Waste: {waste}", f"Stock: {' '.join(stock)}"]


def format_walkthrough(position: Position, moves: bytes) -> Iterator[str]:
    """Yield one text line per waste card: the card, then the cards to play on it, each with its slot."""
    for draws, streak in enumerate(moves.split(bytes([DRAW]))):
        if draws:
            position = position.after([DRAW])
        prefix = f"{'Draw' if draws else 'On':<4} {NAMES[position.waste]}"
        if streak:
            plays = (f"{NAMES[position.deck[slot]]}({slot})" for slot in streak)
            yield f"{prefix}, play {' '.join(plays)}"
        else:
            yield f"{prefix}, leave what fits" if position.playable_slots() else prefix
        position = position.after(streak)
