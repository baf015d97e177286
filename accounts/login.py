"""Sign-in with a password, and its limits on guessing.

Guesses are counted for each account and client. A client is a device that has signed in to the account before, or else
an address. So guesses at one account cost no other account anything, and cannot lock out a known device.
"""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest

from accounts import names, rate_limits
from accounts.device_keys import identify_device
from accounts.lookup import find_login_candidates
from accounts.models import Player
from accounts.passwords import check_password
from accounts.tokens import issue_token
from common.client_address import get_client_address
from common.problems import Problem


def log_in(
    request: HttpRequest, *, identifier: str, password: str, device_key: str | None, device_name: str
) -> tuple[Player, str]:
    candidates = find_login_candidates(identifier, is_staff=False)
    player = verify_credentials(
        request, identifier, candidates, lambda candidate: check_password(candidate, password), device_key
    )
    if player is None:
        raise Problem("invalid_credentials")
    if player.is_banned:
        raise Problem("banned")
    with transaction.atomic():
        # The lock prevents a login that races with a password change from issuing a token that survives the change.
        if not Player.objects.select_for_update(no_key=True).filter(id=player.id, password=player.password).first():
            raise Problem("invalid_credentials")
        return player, issue_token(player, device_name)


def verify_credentials(
    request: HttpRequest,
    identifier: str,
    candidates: Sequence[Player],
    verify: Callable[[Player], bool],
    device_key: str | None = None,
) -> Player | None:
    """Return the first of `candidates` that `verify` accepts, or None. Raise `rate_limited` if one was not tried."""
    rejection = None
    # An unknown account takes the same time and has the same limits as a real one.
    for player in candidates or [Player(password=make_password(None))]:
        account = player.id or names.get_case_key(identifier)
        try:
            undo_guess = _count_guess(
                account, get_client_address(request), identify_device(request, player, device_key)
            )
        except Problem as problem:
            rejection = problem
            continue
        if verify(player):
            undo_guess.close()
            return player
    if rejection:
        raise rejection
    return None


def _count_guess(account: int | str, address: str, device: str | None) -> ExitStack:
    """Count a wrong guess in advance, so that concurrent ones cannot exceed a limit. Return what takes it back."""
    client, on_success = (account, device or address), ExitStack()
    with ExitStack() as on_rejection:

        def consume_limit(limit: rate_limits.RateLimit, subject: object) -> int:
            hit_count = limit.consume(subject)
            on_rejection.callback(limit.decrement, subject)
            return hit_count

        consume_limit(rate_limits.SIGN_INS, client)
        guess_count = consume_limit(rate_limits.GUESSES_BY_CLIENT, client)
        on_success.callback(rate_limits.GUESSES_BY_CLIENT.reset, client)
        if device is None:
            consume_limit(rate_limits.GUESSED_ACCOUNTS, address)
            if rate_limits.GUESSES_BY_ACCOUNT.try_consume(account):
                on_success.callback(rate_limits.GUESSES_BY_ACCOUNT.decrement, account)
            else:
                # Many wrong guesses at an account tighten each address's limit, but never shut out a new address.
                consume_limit(rate_limits.GUESSES_UNDER_ATTACK, client)
            on_success.callback(rate_limits.GUESSES_UNDER_ATTACK.reset, client)
            if guess_count == 1:
                on_success.callback(rate_limits.GUESSED_ACCOUNTS.decrement, address)
            else:
                # The first guess has counted this account already.
                rate_limits.GUESSED_ACCOUNTS.decrement(address)
        on_rejection.pop_all()
    return on_success
