"""Concurrent writes to duels and shares. Each race is repeated, because one try may not interleave."""

from functools import partial

import pytest
from django.db import connection

from accounts import rate_limits
from challenges.models import Deal
from games.models import Game, Share
from multiplayer.models import Duel
from tests.support.api_client import ApiClient
from tests.support.concurrency import run_concurrently
from tests.support.duels import accept_duel, request_rematch

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock"), pytest.mark.slow]

TRY_COUNT = 12


def iter_duels(mode="practice"):
    """Yields a new challenger, opponent and pending duel for each try. The order of the player ids alternates."""
    for index in range(TRY_COUNT):
        players = [ApiClient.create_guest(), ApiClient.create_guest()]
        challenger, opponent = reversed(players) if index % 2 else players
        challenger.add_friend(opponent)
        duel = challenger.create_duel(opponent, challenger.resign(challenger.start(mode)))
        yield challenger, opponent, f"/duels/{duel['id']}"


def send_concurrently(*requests):
    """Sends each (player, method, path), and returns the status codes."""
    responses = run_concurrently(*(partial(player.send, method, path) for player, method, path in requests))
    return tuple(response.status_code for response in responses)


def has_game(player):
    return Game.objects.filter(player__public_id=player.id).exists()


@pytest.mark.parametrize("mode", ["daily", "practice"])
def test_accept_racing_decline_starts_a_game_only_if_it_succeeds(mode):
    for _, opponent, duel in iter_duels(mode):
        statuses = send_concurrently((opponent, "POST", f"{duel}/accept"), (opponent, "POST", f"{duel}/decline"))
        assert (statuses, has_game(opponent)) in [((200, 409), True), ((409, 200), False)]


def test_accept_racing_withdrawal_starts_a_game_only_if_it_succeeds():
    for challenger, opponent, duel in iter_duels("daily"):
        statuses = send_concurrently((opponent, "POST", f"{duel}/accept"), (challenger, "DELETE", duel))
        assert (statuses, has_game(opponent)) in [((200, 409), True), ((404, 204), False)]


def test_accept_racing_deletion_starts_a_game_only_if_it_succeeds():
    for challenger, opponent, duel in iter_duels():
        statuses = send_concurrently((opponent, "POST", f"{duel}/accept"), (challenger, "DELETE", "/me"))
        assert (statuses, has_game(opponent)) in [((200, 204), True), ((404, 204), False)]


def test_share_racing_accept_is_vetoed():
    for challenger, opponent, duel in iter_duels():
        share_path = f"/games/{challenger.get(duel)['game_id']}/share"
        assert send_concurrently((opponent, "POST", f"{duel}/accept"), (challenger, "POST", share_path)) == (200, 409)


def test_share_racing_deletion_does_not_deadlock():
    for _ in range(2 * TRY_COUNT):
        player = ApiClient.create_guest()
        share_path = f"/games/{player.start('practice')['id']}/share"
        statuses = send_concurrently((player, "POST", share_path), (player, "DELETE", "/me"))
        assert statuses in [(200, 204), (401, 204), (404, 204)]
    assert (Share.objects.count(), Deal.objects.count()) == (0, 0)


def test_rematch_racing_deletion_does_not_deadlock():
    for challenger, opponent, duel in iter_duels():
        opponent.resign(accept_duel(opponent, duel))
        statuses = send_concurrently((opponent, "POST", f"{duel}/rematch"), (challenger, "DELETE", "/me"))
        assert statuses in [(201, 204), (404, 204), (409, 204)]
        assert [row["outcome"] for row in opponent.get("/duels")["results"]] == ["tied"]


def test_concurrent_deletion_of_both_players_leaves_no_rows():
    for challenger, opponent, duel in iter_duels():
        game = opponent.resign(accept_duel(opponent, duel))
        opponent.share(game)
        accept_duel(challenger, request_rematch(opponent, duel)[0])
        assert send_concurrently((challenger, "DELETE", "/me"), (opponent, "DELETE", "/me")) == (204, 204)
    assert (Duel.objects.count(), Deal.objects.count()) == (0, 0)


def test_rate_limit_counters_are_written_outside_transactions(player, friend, duel, monkeypatch):
    increment_counter, transaction_states = rate_limits.increment_counter, []

    def record_and_increment(*args, **options):
        transaction_states.append(connection.in_atomic_block)
        return increment_counter(*args, **options)

    monkeypatch.setattr(rate_limits, "increment_counter", record_and_increment)
    friend.resign(accept_duel(friend, duel))
    request_rematch(friend, duel)
    assert set(transaction_states) == {False}
