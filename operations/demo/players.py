"""The simulated players and their strategies. Importing this module imports Numba."""

import datetime as dt
import secrets
from collections.abc import Iterator, Sequence
from itertools import batched

from django.contrib.auth.hashers import make_password

from accounts import names
from accounts.models import Player
from tripeaks.bots import HONEST_PLAYERS, Cheat, SimulatedGame, cheating_game, honest_games

BATCH_SIZE = 2000
CHEATS: tuple[Cheat, ...] = (
    "fewest_draws_line",
    "best_score_line",
    "peeker",
    "best_score_line",
    "winnable_line",
    "peeker",
)
"""The cheat of each of the first players, by index. Two of them play the same move sequence."""
PLAYERS_PER_CHEATER = 4
SCRIPT_MS_PER_MOVE = 60

_HONEST_STRATEGIES = tuple(HONEST_PLAYERS)


def ensure_players(count: int, created_at: dt.datetime) -> list[int]:
    """Return the IDs of the first `count` simulated players, creating missing ones. The index selects the strategy."""
    simulated = Player.objects.filter(is_simulated=True)
    unusable_password = make_password(None)
    # A generated name may be taken, so retry until there are `count` players.
    while (missing_count := count - simulated.count()) > 0:
        for batch in batched(range(missing_count), BATCH_SIZE, strict=False):
            players = [Player(password=unusable_password, is_simulated=True, created_at=created_at) for _ in batch]
            for player in players:
                player.set_name(f"{names.generate_name()} (sim)", is_chosen=False)
            Player.objects.bulk_create(players, ignore_conflicts=True)
    return list(simulated.order_by("id").values_list("id", flat=True)[:count])


def count_cheaters(player_count: int) -> int:
    return min(len(CHEATS), max(1, player_count // PLAYERS_PER_CHEATER))


def simulate_games(deck: bytes, player_indexes: Sequence[int], cheater_count: int) -> Iterator[SimulatedGame]:
    """Yield a game on `deck` for each of `player_indexes`. Indexes below `cheater_count` cheat."""
    strategies = [
        _HONEST_STRATEGIES[player_index % len(_HONEST_STRATEGIES)]
        for player_index in player_indexes
        if player_index >= cheater_count
    ]
    honest = honest_games(deck, len(strategies), secrets.randbits(32), strategies)
    for player_index in player_indexes:
        if player_index >= cheater_count:
            yield next(honest)
        elif player_index:
            yield cheating_game(deck, CHEATS[player_index], secrets.randbits(32))
        else:
            # Timing evidence reveals no hidden cards, so this game is in the review queue even while its day is open.
            game = cheating_game(deck, CHEATS[player_index], secrets.randbits(32))
            yield game._replace(times=[SCRIPT_MS_PER_MOVE * index for index in range(len(game.moves))])
