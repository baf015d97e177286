"""Simulated players who see only the face-up cards."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

import numpy as np

from tripeaks.bots.move_times import SimulatedGame, simulate_move_times
from tripeaks.bots.policies import CAREFUL_POLICY, EXPERT_POLICY, FeatureWeights, Policy, iter_games
from tripeaks.bots.prng import create_prng
from tripeaks.cards import Deck

HONEST_PLAYERS = {
    "beginner": Policy(FeatureWeights(), isolated_draw_percent=8, other_draw_percent=8),
    "left_to_right": Policy(
        FeatureWeights(column=-1), random_move_percent=10, isolated_draw_percent=2, other_draw_percent=2
    ),
    "digger": Policy(FeatureWeights(streak_length=1, revealed_cards=4, height=2), random_move_percent=15),
    "careful": CAREFUL_POLICY._replace(random_move_percent=10),
    "patient": CAREFUL_POLICY._replace(random_move_percent=5, isolated_draw_percent=40, other_draw_percent=1),
    "expert": EXPERT_POLICY._replace(random_move_percent=2),
}


def honest_games(
    deck: Deck, count: int, seed: int, players: Sequence[str] = tuple(HONEST_PLAYERS), wrap: bool = True
) -> Iterator[SimulatedGame]:
    """Yield `count` games, each played until it is won or stuck, cycling through the policy names in `players`."""
    rng = np.random.default_rng(seed)
    prng = create_prng(int(rng.integers(2**32)))
    games_by_player = {player: iter_games(deck, wrap, HONEST_PLAYERS[player], prng) for player in players}
    for player in islice(cycle(players), count):
        moves, _ = next(games_by_player[player])
        yield SimulatedGame(player, moves, simulate_move_times(moves, rng))
