"""Tableau diagrams with one text line per row. `..` is a removed card and `??` a face-down card."""

from tripeaks.cards import DECK_SIZE, parse_card
from tripeaks.layout import FIRST_WASTE, SLOTS, STOCK_SIZE
from tripeaks.rules import Position


def parse_tableau(diagram):
    """Return `diagram` in the format of `Position.tableau`."""
    tokens = diagram.split()
    assert len(tokens) == SLOTS
    return [None if token == ".." else token for token in tokens]


def build_position(diagram, waste, stock="", wrap=True):
    """Return a position with `stock` left to draw. Each `??` gets an arbitrary card that is not otherwise named."""
    slots, stock_names = parse_tableau(diagram), stock.split()
    drawn = STOCK_SIZE - len(stock_names)
    names_by_index = {slot: token for slot, token in enumerate(slots) if token not in (None, "??")}
    names_by_index |= dict(enumerate([waste, *stock_names], FIRST_WASTE + drawn))
    cards = {index: parse_card(token) for index, token in names_by_index.items()}
    unused_cards = (card for card in range(DECK_SIZE) if card not in cards.values())
    deck = bytes(cards[index] if index in cards else next(unused_cards) for index in range(DECK_SIZE))
    assert len(set(deck)) == DECK_SIZE
    remaining = sum(1 << slot for slot, token in enumerate(slots) if token)
    return Position(deck, wrap, remaining, drawn, parse_card(waste))
