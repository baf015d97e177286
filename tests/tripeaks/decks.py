"""Random decks, and decks that differ only in the cards that the player has not seen."""

import random

from tripeaks.layout import BLOCKER_MASKS, FIRST_WASTE, SLOTS


def create_random_deck(seed):
    return bytes(random.Random(seed).sample(range(52), 52))


def shuffle_hidden_cards(position, seed):
    hidden_indices = [slot for slot in range(SLOTS) if position.remaining & BLOCKER_MASKS[slot]]
    hidden_indices += range(FIRST_WASTE + position.drawn + 1, 52)
    deck = bytearray(position.deck)
    for target, source in zip(
        hidden_indices, random.Random(seed).sample(hidden_indices, len(hidden_indices)), strict=True
    ):
        deck[target] = position.deck[source]
    return bytes(deck)
