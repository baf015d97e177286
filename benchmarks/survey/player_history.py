"""A simulated player with many games, friends and duels. Import this module after `django.setup()`."""

import datetime as dt
import random

from django.utils import timezone

from accounts.models import Player, Relation
from accounts.players import register_player
from challenges import days
from challenges.dailies import ensure_daily
from challenges.models import Deal
from games.models import Game
from games.move_times import pack_times
from leaderboard.standings import recount_player
from multiplayer.models import Duel
from tests.support.api_client import PASSWORD
from tripeaks.bots import honest_games
from tripeaks.rules import replay_moves

PRACTICE_GAMES_PER_DAY = 4


def build_finished_game(player, deal, started_at):
    [simulated_game] = honest_games(bytes(deal.deck), 1, random.getrandbits(32))
    final_position = replay_moves(bytes(deal.deck), True, simulated_game.moves)
    return Game(
        player=player,
        deal=deal,
        date=deal.date,
        mode="daily" if deal.date else "practice",
        ranked=bool(deal.date),
        started_at=started_at,
        ended_at=started_at + dt.timedelta(milliseconds=simulated_game.times[-1]),
        expires_at=days.get_reveal_time(started_at.date()),
        status=final_position.outcome(),
        score=final_position.points(ended=True).total,
        longest_streak=final_position.longest_streak,
        seq=len(simulated_game.moves),
        moves=simulated_game.moves,
        times=pack_times(simulated_game.times),
    )


def create_player_with_history(name, history_days, friend_count):
    """Return the player's token. Each of `history_days` has a daily and practice games, one of them a duel."""
    player, token = register_player(name, PASSWORD, None, "")
    friends = list(Player.objects.filter(is_simulated=True).order_by("-id")[:friend_count])
    Relation.objects.bulk_create(
        Relation(player=source, other=target, state="friend")
        for friend in friends
        for source, target in ((player, friend), (friend, player))
    )
    for days_ago in range(history_days, 0, -1):
        noon = timezone.now().replace(hour=12) - days_ago * days.DAY
        deals = Deal.objects.bulk_create(
            Deal(
                kind="practice",
                deck=bytes(random.sample(range(52), 52)),
                seed=random.randbytes(32),
                commitment=random.randbytes(32),
            )
            for _ in range(PRACTICE_GAMES_PER_DAY)
        )
        opponent = friends[days_ago % 5]
        player_games = [build_finished_game(player, deal, noon) for deal in (ensure_daily(noon.date()), *deals)]
        Game.objects.bulk_create([*player_games, build_finished_game(opponent, deals[0], noon)])
        Duel.objects.create(deal=deals[0], challenger=player, opponent=opponent, status="accepted", created_at=noon)
    recount_player(player_id=player.id)
    return token
