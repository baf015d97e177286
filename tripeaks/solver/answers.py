"""The solver's entry points, which convert a `Position` to kernel arguments.

Numba invalidates a cached kernel only when the kernel's own file changes. So the solver's kernels call no kernel in
another file, and receive the rule tables from here as arguments.
"""

from typing import Literal, NamedTuple, get_args

from tripeaks.cards import DECK_SIZE, MalformedDeck
from tripeaks.layout import FIRST_WASTE
from tripeaks.rules import Position
from tripeaks.solver.best_score import find_max_score_solution
from tripeaks.solver.reach import compute_winnable_sets, find_min_draws_solution, has_forced_draws_solution
from tripeaks.solver.tables import (
    ADJACENT_RANKS,
    BACKWARD,
    FACE_UP_MASKS,
    FORWARD,
    LAST_PLAYED_MASKS,
    RANK_OF_CARD,
    SLOT_OFFSETS,
    get_tableau_index,
)

type Goal = Literal["winnable", "draws", "score"]
GOALS: tuple[Goal, ...] = get_args(Goal.__value__)


class Solution(NamedTuple):
    moves: bytes
    """The moves from the solved position to the win."""
    draws: int
    """The total for the whole game, as is `score`."""
    score: int


def solve(position: Position, goal: Goal = "winnable") -> Solution | None:
    """Return any win, a win with the fewest draws or a win with the best score, by `goal`. None if there is no win."""
    if goal not in GOALS:
        raise ValueError(f"{goal!r} is not a goal: choose from {', '.join(GOALS)}")
    moves = _solve_max_score(position) if goal == "score" else _solve_min_draws(position)
    final_position = position.after(moves)
    return (
        None
        if final_position.remaining
        else Solution(moves, final_position.drawn, final_position.points(ended=True).total)
    )


def is_winnable(position: Position) -> bool:
    return not position.remaining or bool(_solve_min_draws(position))


def is_winnable_by_forced_draws(position: Position) -> bool:
    """Return whether `position` can be won by drawing only when no card is playable."""
    ranks, waste_ranks = _extract_ranks(position)
    start_index, adjacent_ranks = get_tableau_index(position.remaining), ADJACENT_RANKS[position.wrap]
    return bool(
        has_forced_draws_solution(
            ranks, position.remaining, start_index, waste_ranks, adjacent_ranks, FORWARD, BACKWARD.destinations
        )
    )


def _solve_min_draws(position: Position) -> bytes:
    ranks, waste_ranks = _extract_ranks(position)
    start_index, adjacent_ranks = get_tableau_index(position.remaining), ADJACENT_RANKS[position.wrap]
    return bytes(
        find_min_draws_solution(
            ranks, position.remaining, start_index, waste_ranks, adjacent_ranks, FORWARD, LAST_PLAYED_MASKS
        )
    )


def _solve_max_score(position: Position) -> bytes:
    ranks, waste_ranks = _extract_ranks(position)
    start_index, adjacent_ranks = get_tableau_index(position.remaining), ADJACENT_RANKS[position.wrap]
    winnable_sets = compute_winnable_sets(ranks, position.remaining, waste_ranks, adjacent_ranks, BACKWARD)
    return bytes(
        find_max_score_solution(
            ranks, start_index, position.streak, waste_ranks, adjacent_ranks, winnable_sets, SLOT_OFFSETS, FACE_UP_MASKS
        )
    )


def _extract_ranks(position: Position) -> tuple[bytes, bytes]:
    """Return the ranks of the whole deck, and the ranks of the waste card followed by the remaining stock."""
    # The kernels have no bounds checks.
    if len(position.deck) != DECK_SIZE:
        raise MalformedDeck(f"{len(position.deck)} cards instead of {DECK_SIZE}")
    ranks = position.deck.translate(RANK_OF_CARD)
    return ranks, RANK_OF_CARD[position.waste : position.waste + 1] + ranks[FIRST_WASTE + position.drawn + 1 :]
