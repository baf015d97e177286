"""Deals for matches. Generating one takes about 20 ms and Numba, so a task keeps a pool of them."""

import secrets
import time
from collections.abc import Callable

from django.db import transaction

from challenges.models import Deal, PooledDeal
from tripeaks.fairness.shuffle import SEED_BYTES, compute_match_commitment

POOL_SIZE = 200
FILL_SECONDS = 2
"""The time limit of one call of `fill_pool`, so that a refill leaves CPU for requests on a shared machine."""


class _EmptyPoolError(Exception):
    pass


def fill_pool() -> None:
    deadline = time.monotonic() + FILL_SECONDS
    while PooledDeal.objects.count() < POOL_SIZE and time.monotonic() < deadline:
        _add_deal()


def run_with_pooled_deal[Result](function: Callable[[Callable[[], Deal]], Result]) -> Result:
    """Call `function` in a transaction, with a function that takes a deal from the pool.

    If the pool is empty, roll back, generate a deal while holding no lock, and call `function` again.
    """
    while True:
        try:
            with transaction.atomic():
                return function(_take_deal)
        except _EmptyPoolError:
            _add_deal()


def _take_deal() -> Deal:
    pooled = PooledDeal.objects.select_for_update(skip_locked=True, of=["self"]).select_related("deal").first()
    if pooled is None:
        raise _EmptyPoolError
    deal = pooled.deal
    pooled.delete()
    return deal


def _add_deal() -> None:
    # Imported here: Numba is slow to load, and a web process needs it only when the pool is empty.
    from tripeaks.fairness.dealing import generate_match_deal

    seed = secrets.token_bytes(SEED_BYTES)
    deck, candidate = generate_match_deal(seed)
    commitment = bytes.fromhex(compute_match_commitment(seed))
    with transaction.atomic():
        deal = Deal.objects.create(
            kind=Deal.Kind.MATCH, deck=deck, seed=seed, commitment=commitment, candidate=candidate, winnable=True
        )
        PooledDeal.objects.create(deal=deal)
