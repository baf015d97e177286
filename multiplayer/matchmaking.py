"""Rated matchmaking. Nobody waits: a player takes an open seat or opens one, and plays at once."""

import datetime as dt
from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q
from django.db.models.functions import Abs
from django.utils import timezone

from accounts.players import lock_player
from challenges.match_deals import run_with_pooled_deal
from challenges.models import Deal
from common.client_address import UNKNOWN_ADDRESS, hash_address
from games.factory import GameFactory
from multiplayer.matches import is_seat_open, open_match, take_seat
from multiplayer.models import Match
from multiplayer.ratings import get_rating
from multiplayer.settlement import lock_match

RATING_WINDOWS = {dt.timedelta(0): 200, dt.timedelta(minutes=1): 400, dt.timedelta(minutes=10): 800}
"""The largest rating difference at which a seat is offered, by its minimum age."""
ANY_RATING_AGE = dt.timedelta(hours=1)
REPEAT_PAIRING_INTERVAL = dt.timedelta(days=1)
"""A second match of the same two players within this time is unrated."""


def seek_match(factory: GameFactory, match_id: UUID) -> Match:
    """Take the open seat nearest in rating, or else open a match with `match_id`, and start the player's game."""
    factory.consume_rate_limits()
    rating = get_rating(factory.player_id).rating
    # An attempt fails only if another player has taken the seat, so each one makes progress for somebody.
    while seat_id := _find_open_seat(factory.player_id, rating):
        if match := _try_seat(seat_id, factory):
            return match

    def create_match(take_deal: Callable[[], Deal]) -> Match:
        lock_player(factory.player_id)
        origin_digest = _hash_origin(match_id, factory.address)
        match = open_match(
            factory.player_id,
            "rated",
            take_deal,
            id=match_id,
            rated=True,
            seat_rating=rating,
            origin_digest=origin_digest,
        )
        factory.insert_game(match.deal, "match", first=True)
        return match

    return run_with_pooled_deal(create_match)


def _find_open_seat(player_id: int, rating: int) -> UUID | None:
    now = timezone.now()
    is_in_window = Q(created_at__lte=now - ANY_RATING_AGE)
    for min_age, max_difference in RATING_WINDOWS.items():
        # No condition on the age of the narrowest window, so that a seat from a faster clock is offered too.
        is_in_window |= Q(Q(created_at__lte=now - min_age) if min_age else Q(), difference__lte=max_difference)
    seats = Match.objects.filter(kind="rated", status="waiting", expires_at__gt=now, challenger__is_banned=False)
    seats = seats.exclude(challenger_id=player_id).alias(difference=Abs(F("seat_rating") - rating))
    nearest_first = seats.filter(is_in_window, ~Match.match_blocked(player_id)).order_by("difference", "created_at")
    return nearest_first.values_list("id", flat=True).first()


@transaction.atomic
def _try_seat(match_id: UUID, factory: GameFactory) -> Match | None:
    player_id = factory.player_id
    match = lock_match(match_id, player_id)
    if match is None or not is_seat_open(match, player_id):
        return None
    assert match.challenger_id
    recent_matches = Match.objects.filter(
        Match.match_pair(player_id, match.challenger_id), paired_at__gt=timezone.now() - REPEAT_PAIRING_INTERVAL
    )
    is_same_address = match.origin_digest is not None and match.origin_digest == _hash_origin(match.id, factory.address)
    match.rated = not is_same_address and not recent_matches.exists()
    factory.insert_game(match.deal, "match", first=True)
    take_seat(match, player_id)
    return match


def _hash_origin(match_id: UUID, address: str) -> int | None:
    return None if address == UNKNOWN_ADDRESS else hash_address(address, scope=match_id)
