"""Authenticating WebSockets, and limiting how many a player holds across all web processes."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction

from accounts import rate_limits
from accounts.authentication import reject_banned
from accounts.models import Token
from accounts.players import lock_player
from accounts.queries import TOKEN_QUERY
from accounts.tokens import authenticate_token
from common.problems import Problem
from events.models import SocketRegistration
from events.signals import feed_reading
from events.wakeups import wake_sockets

MAX_SOCKETS_PER_PLAYER = 5


class Registration(NamedTuple):
    id: int
    player_id: int
    token_digest: bytes


def register_socket(token: str) -> Registration:
    """Past the limit, close the player's oldest socket: it is often one whose device has left the network."""
    player = authenticate_token(token, TOKEN_QUERY, ())
    reject_banned(player.is_banned)
    rate_limits.SOCKETS.consume(player.id)
    feed_reading.send(SocketRegistration, player_id=player.id)
    with transaction.atomic():
        lock_player(player.id)
        registration = SocketRegistration.objects.create(player_id=player.id)
        newest_first = SocketRegistration.objects.filter(player_id=player.id).order_by("-id")
        if excess_ids := list(newest_first.values_list("id", flat=True)[MAX_SOCKETS_PER_PLAYER:]):
            delete_registrations(excess_ids)
            wake_sockets([player.id])
    return Registration(registration.id, player.id, player.token_digest)


def delete_registrations(registration_ids: Collection[int]) -> None:
    SocketRegistration.objects.filter(id__in=registration_ids).delete()


def find_revoked(registrations: Collection[Registration]) -> dict[Registration, Problem]:
    """Return why each socket that must close has to."""
    tokens = Token.objects.filter(digest__in=[registration.token_digest for registration in registrations])
    is_banned = {bytes(digest): banned for digest, banned in tokens.values_list("digest", "player__is_banned")}
    stored = SocketRegistration.objects.filter(id__in=[registration.id for registration in registrations])
    stored_ids = set(stored.values_list("id", flat=True))
    problems = {}
    for registration in registrations:
        if registration.token_digest not in is_banned:
            problems[registration] = Problem("invalid_token")
        elif is_banned[registration.token_digest]:
            problems[registration] = Problem("banned")
        elif registration.id not in stored_ids:
            problems[registration] = Problem("socket_replaced")
    return problems
