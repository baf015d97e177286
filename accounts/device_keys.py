"""Device keys: proof that a device has signed in to an account before.

Password guesses that carry one are counted apart from all others, so nobody else can lock that device out. A key
grants nothing else. Clients send it in the request body, or as the cookie that a sign-in sets.
"""

import datetime as dt

from django.conf import settings
from django.core import signing
from django.http import HttpRequest

from accounts.models import Player
from accounts.tokens import hash_token
from common.request_context import queue_cookie

COOKIE_LIFETIME = dt.timedelta(days=400)


def issue_device_key(player: Player, session_secret: str) -> str:
    """The key is the same for the same `session_secret`, so that a retried request gets the same response."""
    device_id = hash_token(session_secret).hex()[:16]
    return _get_signer(player).sign(f"{_get_password_tag(player)}:{device_id}")


def queue_device_cookie(request: HttpRequest, player: Player, device_key: str, *, path: str) -> None:
    queue_cookie(
        request,
        key=_get_cookie_name(player),
        value=device_key,
        max_age=COOKIE_LIFETIME,
        path=path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Strict",
    )


def identify_device(request: HttpRequest, player: Player, device_key: str | None) -> str | None:
    """Return the rate limit subject of a device that has signed in as `player`, or None for any other."""
    for candidate in filter(None, (device_key, request.COOKIES.get(_get_cookie_name(player)))):
        try:
            device_id = _get_signer(player).unsign(candidate)
        except signing.BadSignature:
            continue
        password_tag = device_id.partition(":")[0]
        # Keys from an earlier password share one subject, so collecting keys gains its former holder no guesses.
        return device_id if password_tag == _get_password_tag(player) else password_tag
    return None


def _get_signer(player: Player) -> signing.Signer:
    return signing.Signer(salt=f"device key {player.public_id}")


def _get_password_tag(player: Player) -> str:
    return player.get_session_auth_hash()[:8]


def _get_cookie_name(player: Player) -> str:
    # One cookie for each account, because a family or a class shares a browser.
    return f"device_{player.public_id.hex[:12]}"
