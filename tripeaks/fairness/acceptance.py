"""The acceptance test for dailies: a simulated "careful player" whose win count must be in the accepted range.

docs/fairness.md specifies every step. Published dailies are verified with this code, so its behaviour is frozen for
protocol 1. That includes the kernels it calls in `tripeaks.bots`.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from tripeaks.bots.prng import create_prng, sample_below
from tripeaks.bots.visible_state import (
    IntArray,
    count_revealed_cards,
    fill_visible_ranks,
    get_ranks,
    list_plays,
    measure_visible_streak,
)
from tripeaks.cards import DECK_SIZE, Deck
from tripeaks.fairness.difficulty import TRIAL_GAME_COUNT
from tripeaks.layout import FIRST_WASTE, FULL_TABLEAU, SLOTS
from tripeaks.moves import DRAW
from tripeaks.rules import MAX_MOVES

_RANDOM_MOVE_ONE_IN = 10
_WRAP = 1


class TrialGame(NamedTuple):
    won: bool
    moves: bytes


def simulate_trial_games(deck: Deck, game_count: int = TRIAL_GAME_COUNT) -> list[TrialGame]:
    """Play `game_count` games on `deck`, with wrap. Only the PRNG state carries over between games."""
    ranks, prng, moves = get_ranks(deck), create_prng(0), np.empty(MAX_MOVES, np.int64)
    games = []
    for _ in range(game_count):
        won, move_count = _play_game(ranks, prng, moves, _WRAP)
        games.append(TrialGame(won, moves[:move_count].astype(np.uint8).tobytes()))
    return games


@njit(cache=True, nogil=True)
def _play_game(ranks: IntArray, prng: IntArray, moves: IntArray, wrap: int) -> tuple[bool, int]:
    visible_ranks, plays = np.empty(SLOTS, np.int64), np.empty(SLOTS, np.int64)
    remaining, stock_index, waste_rank, move_count = FULL_TABLEAU, FIRST_WASTE, ranks[FIRST_WASTE], 0
    while remaining:
        fill_visible_ranks(ranks, remaining, visible_ranks)
        move = _choose_move(visible_ranks, remaining, waste_rank, wrap, prng, plays)
        if move != DRAW:
            remaining ^= 1 << move
            waste_rank = ranks[move]
        elif stock_index == DECK_SIZE - 1:
            break
        else:
            stock_index += 1
            waste_rank = ranks[stock_index]
        moves[move_count] = move
        move_count += 1
    return remaining == 0, move_count


@njit(cache=True, nogil=True)
def _choose_move(
    visible_ranks: IntArray, remaining: int, waste_rank: int, wrap: int, prng: IntArray, plays: IntArray
) -> int:
    play_count = list_plays(visible_ranks, waste_rank, wrap, plays)
    if play_count < 2:
        return int(plays[0]) if play_count else DRAW
    if sample_below(prng, _RANDOM_MOVE_ONE_IN) == 0:
        return int(plays[sample_below(prng, play_count)])
    best_priority, tie_count = 0, 0
    for index in range(play_count):
        slot = plays[index]
        # A play reveals at most 2 cards, so a weight of 3 orders by streak length first.
        priority = 3 * measure_visible_streak(visible_ranks, slot, wrap) + count_revealed_cards(remaining, slot)
        if priority > best_priority:
            best_priority, tie_count = priority, 0
        if priority == best_priority:
            plays[tie_count] = slot
            tie_count += 1
    return int(plays[sample_below(prng, tie_count)])
