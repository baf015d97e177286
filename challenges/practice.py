"""Deals that the server shuffles for one player, from a seed that it committed to beforehand."""

import secrets
from collections.abc import Callable, Collection

from django.db import transaction

from accounts.players import lock_player, lock_players
from challenges.models import Deal, NextSeed
from common.problems import Problem
from tripeaks.fairness.shuffle import SEED_BYTES, compute_commitment


def get_next_commitment(player_id: int) -> str:
    return compute_commitment(_get_next_seed(player_id))


def create_practice_deal[Result](
    player_id: int,
    on_created: Callable[[Deal], Result],
    *,
    wrap: bool,
    winnable: bool,
    client_seed: str = "",
    expected_commitment: str | None = None,
    other_player_ids: Collection[int] = (),
) -> Result:
    """Create a deal from the player's next seed, and return `on_created(deal)`, called in the same transaction.

    The transaction locks `player_id` and `other_player_ids`.
    """
    # Imported here: Numba is slow to load, and the move path never needs it.
    from tripeaks.fairness.dealing import generate_practice_deal

    while True:
        seed = _get_next_seed(player_id)
        if expected_commitment and expected_commitment.lower() != compute_commitment(seed):
            raise Problem("commitment_spent", "That commitment is spent, or was never yours. See GET /me/next-deal.")
        deck, candidate = generate_practice_deal(seed, client_seed, wrap, winnable)
        with transaction.atomic():
            if other_player_ids:
                lock_players([player_id, *other_player_ids])
            lock_player(player_id)
            # Compare and swap: only one concurrent request replaces `seed`. The others retry with the new one.
            if NextSeed.objects.filter(player_id=player_id, seed=seed).update(seed=secrets.token_bytes(SEED_BYTES)):
                deal = Deal.objects.create(
                    kind=Deal.Kind.PRACTICE,
                    deck=deck,
                    wrap=wrap,
                    seed=seed,
                    commitment=bytes.fromhex(compute_commitment(seed)),
                    candidate=candidate,
                    client_seed=client_seed,
                    winnable=winnable,
                )
                return on_created(deal)


def _get_next_seed(player_id: int) -> bytes:
    next_seed, _ = NextSeed.objects.get_or_create(
        player_id=player_id, defaults={"seed": secrets.token_bytes(SEED_BYTES)}
    )
    return bytes(next_seed.seed)
