"""Honest play, modelled as an epsilon-greedy policy over a weighted sum of each playable card's visible features.

The simulated players follow these policies, the review uses one for its rollouts, and the audit uses them as its model
of honest play.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from tripeaks.bots.prng import sample_below
from tripeaks.bots.visible_state import (
    ADJACENT_RANKS,
    BLOCKER_MASKS,
    NO_RANK,
    RANK_COUNT,
    IntArray,
    count_revealed_cards,
    fill_visible_ranks,
    get_ranks,
    list_plays,
    measure_visible_streak,
)
from tripeaks.cards import SUITS, Deck
from tripeaks.layout import FIRST_WASTE, FULL_TABLEAU, SLOT_COORDINATES, SLOTS, STOCK_SIZE
from tripeaks.moves import DRAW
from tripeaks.rules import MAX_MOVES

type FloatArray = NDArray[np.float64]


class FeatureWeights(NamedTuple):
    """The weight of each feature of a play. A policy takes the highest weighted sum and breaks ties at random."""

    streak_length: int = 0
    """The length of the longest visible streak that the play starts."""
    revealed_cards: int = 0
    """The number of cards that the play turns face up."""
    covered_cards: int = 0
    """The number of cards that the played card covers."""
    height: int = 0
    """The played card's row, counted from the bottom."""
    same_rank_cards: int = 0
    """The number of other face-up cards of the same rank."""
    unseen_adjacent_cards: int = 0
    """The number of unseen cards of an adjacent rank."""
    slot: int = 0
    column: int = 0


class Policy(NamedTuple):
    weights: FeatureWeights
    random_move_percent: int = 0
    """The probability of taking a uniformly random play instead of the best one."""
    isolated_draw_percent: int = 0
    """The probability of drawing instead of playing when `has_only_isolated_plays` is true."""
    other_draw_percent: int = 0
    """The probability of drawing instead of playing in any other position."""

    def to_array(self) -> IntArray:
        return np.array([*self.weights, self.random_move_percent, self.isolated_draw_percent, self.other_draw_percent])


CAREFUL_POLICY = Policy(FeatureWeights(streak_length=3, revealed_cards=1))
EXPERT_POLICY = Policy(
    FeatureWeights(
        streak_length=12, revealed_cards=8, covered_cards=5, height=-4, same_rank_cards=4, unseen_adjacent_cards=-1
    )
)

FEATURE_COUNT = len(FeatureWeights._fields)
MAX_PLAYS = 2 * len(SUITS)
_RANDOM_MOVE_INDEX, _ISOLATED_DRAW_INDEX, _OTHER_DRAW_INDEX = range(FEATURE_COUNT, FEATURE_COUNT + 3)
_ROWS, _COLUMNS = np.array(SLOT_COORDINATES).T.copy()
_CARDS_PER_RANK = len(SUITS)


def iter_games(deck: Deck, wrap: bool, policy: Policy, prng: IntArray) -> Iterator[tuple[bytes, bool]]:
    """Yield (moves, won) for an endless sequence of games on `deck`."""
    ranks, policy_array, moves = get_ranks(deck), policy.to_array(), np.empty(MAX_MOVES, np.int64)
    opening_state = np.array([FULL_TABLEAU, 0, ranks[FIRST_WASTE], 0])
    while True:
        move_count, remaining, _ = run_rollout(ranks, int(wrap), opening_state, -1, policy_array, prng, moves)
        yield moves[:move_count].astype(np.uint8).tobytes(), not remaining


@njit(cache=True, nogil=True)
def count_unseen_ranks(ranks: IntArray, remaining: int, drawn: int, unseen_counts: IntArray) -> None:
    """Fill `unseen_counts` with the number of unseen cards of each rank. Reads only cards already shown."""
    for rank in range(RANK_COUNT):
        unseen_counts[rank] = _CARDS_PER_RANK
    unseen_counts[NO_RANK] = 0
    for index in range(FIRST_WASTE + drawn + 1):
        if index >= SLOTS or not remaining & BLOCKER_MASKS[index]:
            unseen_counts[ranks[index]] -= 1


@njit(cache=True, nogil=True)
def extract_features(
    visible_ranks: IntArray, unseen_counts: IntArray, remaining: int, slot: int, wrap: int, features: IntArray
) -> None:
    """Fill `features` with the features of playing `slot`, in the field order of `FeatureWeights`."""
    rank = visible_ranks[slot]
    covered_count, same_rank_count = 0, -1
    for other in range(SLOTS):
        covered_count += BLOCKER_MASKS[other] >> slot & 1
        same_rank_count += visible_ranks[other] == rank
    features[0] = measure_visible_streak(visible_ranks, slot, wrap)
    features[1] = count_revealed_cards(remaining, slot)
    features[2] = covered_count
    features[3] = _ROWS[SLOTS - 1] - _ROWS[slot]
    features[4] = same_rank_count
    features[5] = unseen_counts[ADJACENT_RANKS[wrap, rank, 0]] + unseen_counts[ADJACENT_RANKS[wrap, rank, 1]]
    features[6] = slot
    features[7] = _COLUMNS[slot]


@njit(cache=True, nogil=True)
def has_only_isolated_plays(
    visible_ranks: IntArray, remaining: int, streak: int, wrap: int, plays: IntArray, play_count: int
) -> bool:
    """Return whether `streak` is 0 and each of `plays` reveals no card and has no visible continuation."""
    all_isolated = streak == 0
    for index in range(play_count):
        all_isolated = (
            all_isolated
            and count_revealed_cards(remaining, plays[index]) == 0
            and measure_visible_streak(visible_ranks, plays[index], wrap) == 1
        )
    return all_isolated


@njit(cache=True, nogil=True)
def run_rollout(
    ranks: IntArray, wrap: int, state: IntArray, first_move: int, policy: IntArray, prng: IntArray, moves: IntArray
) -> tuple[int, int, int]:
    """Play to the end from `state` (remaining, drawn, waste rank, streak), starting with `first_move` unless it is -1.

    Fills `moves`. Returns the move count, the final `remaining` mask and the streak points earned.
    """
    remaining, drawn, waste_rank, streak = state[0], state[1], state[2], state[3]
    visible_ranks, plays = np.empty(SLOTS, np.int64), np.empty(SLOTS, np.int64)
    unseen_counts, features = np.empty(SLOTS, np.int64), np.empty(SLOTS, np.int64)
    move_count = points = 0
    while remaining:
        fill_visible_ranks(ranks, remaining, visible_ranks)
        play_count = list_plays(visible_ranks, waste_rank, wrap, plays)
        if first_move >= 0 and move_count == 0:
            move = first_move
        elif play_count == 0 or (
            drawn < STOCK_SIZE
            and policy[_ISOLATED_DRAW_INDEX] + policy[_OTHER_DRAW_INDEX]
            and sample_below(prng, 100)
            < policy[
                _ISOLATED_DRAW_INDEX
                if has_only_isolated_plays(visible_ranks, remaining, streak, wrap, plays, play_count)
                else _OTHER_DRAW_INDEX
            ]
        ):
            move = DRAW
        elif play_count == 1 or sample_below(prng, 100) < policy[_RANDOM_MOVE_INDEX]:
            move = plays[sample_below(prng, play_count)]
        else:
            count_unseen_ranks(ranks, remaining, drawn, unseen_counts)
            move = _choose_best_play(
                visible_ranks, unseen_counts, remaining, wrap, plays, play_count, policy, prng, features
            )
        if move != DRAW:
            remaining, waste_rank, streak = remaining ^ 1 << move, ranks[move], streak + 1
            points += streak
        elif drawn == STOCK_SIZE:
            break
        else:
            drawn, waste_rank, streak = drawn + 1, ranks[FIRST_WASTE + drawn + 1], 0
        moves[move_count] = move
        move_count += 1
    return move_count, remaining, points


@njit(cache=True, nogil=True)
def _choose_best_play(
    visible_ranks: IntArray,
    unseen_counts: IntArray,
    remaining: int,
    wrap: int,
    plays: IntArray,
    play_count: int,
    policy: IntArray,
    prng: IntArray,
    features: IntArray,
) -> int:
    best_priority = tie_count = 0
    for index in range(play_count):
        extract_features(visible_ranks, unseen_counts, remaining, plays[index], wrap, features)
        priority = 0
        for feature in range(FEATURE_COUNT):
            priority += policy[feature] * features[feature]
        if index == 0 or priority > best_priority:
            best_priority, tie_count = priority, 0
        if priority == best_priority:
            plays[tie_count] = plays[index]
            tie_count += 1
    return int(plays[sample_below(prng, tie_count)])
