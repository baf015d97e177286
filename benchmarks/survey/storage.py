"""PostgreSQL storage per finished game. Import this module after `django.setup()`."""

import datetime as dt
import random
from itertools import islice
from uuid import uuid4

import time_machine

from audit.backlog import process_backlog
from benchmarks import population
from challenges import days
from challenges.dailies import ensure_daily
from games.factory import GameFactory
from games.moves import make_moves
from leaderboard.cache_maintenance import sync_board_caches
from tripeaks.bots import honest_games

TABLES = ("games_game", "leaderboard_standing", "audit_measurement", "audit_origin", "audit_flag")
CONCURRENT_GAME_COUNT = 100
GAMES_PER_VACUUM = 500


def get_table_sizes():
    return {
        table: population.run_sql("SELECT pg_total_relation_size(%(table)s::text)", table=table)[0][0]
        for table in TABLES
    }


def play_interleaved_games(deal, player_ids, simulated_games):
    """Interleave the games with simulated human timing, so that stored move times are realistic and not flagged."""
    opens_at = days.get_open_time(deal.date)
    with time_machine.travel(opens_at, tick=False) as clock:
        games = [
            GameFactory(player_id, str(player_id), uuid4()).start_daily(deal.date).game for player_id in player_ids
        ]
        move_events = [
            (time, seq, index, move)
            for index, simulated_game in enumerate(islice(simulated_games, len(games)))
            for seq, (move, time) in enumerate(zip(simulated_game.moves, simulated_game.times, strict=True))
        ]
        for time, seq, index, move in sorted(move_events):
            clock.move_to(opens_at + dt.timedelta(milliseconds=time))
            games[index], _ = make_moves(games[index], seq, bytes([move]))


def measure_bytes_per_game(count):
    """Play `count` interleaved ranked games and return bytes per game by table. Each win adds four standings."""
    deal, initial_sizes = ensure_daily(days.get_today()), get_table_sizes()
    player_ids = population.add_players(count)
    simulated_games = honest_games(bytes(deal.deck), count, random.getrandbits(32))
    population.run_sql("SET synchronous_commit = off")
    for start in range(0, count, CONCURRENT_GAME_COUNT):
        play_interleaved_games(deal, player_ids[start : start + CONCURRENT_GAME_COUNT], simulated_games)
        if start % GAMES_PER_VACUUM == 0:
            # Substitutes for autovacuum, which runs once per minute.
            population.run_sql("VACUUM games_game")
    population.run_sql("RESET synchronous_commit")
    process_backlog(seconds=600)
    sync_board_caches()
    return {table: (size - initial_sizes[table]) / count for table, size in get_table_sizes().items()}
