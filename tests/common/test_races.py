"""Concurrent requests, each on its own database connection."""

import datetime as dt
import threading
from collections import Counter
from contextlib import nullcontext
from functools import partial

import pytest
from django.db import connection

from accounts import idempotency
from accounts.models import Player, Relation
from accounts.players import delete_player
from challenges import dailies
from challenges.models import Deal
from common import sql
from games.models import Game, Share
from multiplayer.models import Duel
from tests.support.api_client import PASSWORD, SORTED_DECK, ApiClient, build_move_request, find_winning_moves
from tests.support.concurrency import run_concurrently
from tests.support.processes import wait_until
from tripeaks.moves import DRAW

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.slow]


def build_post_calls(player, path, body=None, count=20, headers=None):
    return [partial(player.send, "POST", path, body, headers)] * count


def count_statuses(responses):
    return Counter(response.status_code for response in responses)


def test_20_concurrent_moves_at_one_seq_apply_one(player):
    game = player.start_custom()
    path = f"/games/{game['id']}/moves"
    responses = run_concurrently(
        *(
            call
            for move in (18, 21, 26, DRAW)
            for call in build_post_calls(player, path, build_move_request(0, [move]), 5)
        )
    )
    # All five requests with the applied move succeed: the duplicates count as retries.
    assert count_statuses(responses) == {200: 5, 409: 15}
    current_game = player.get(f"/games/{game['id']}")
    assert current_game["seq"] == 1
    assert all(response.json().get("game", response.json()) == current_game for response in responses)


def test_20_concurrent_starts_create_one_ranked_game(player):
    responses = run_concurrently(*build_post_calls(player, "/games", {"mode": "daily"}))
    assert count_statuses(responses) == {201: 1, 200: 19}
    assert {response.json()["id"] for response in responses} == {str(Game.objects.get().id)}


def test_winning_move_concurrent_with_retries_and_resignation_scores_at_most_once(player):
    game = player.start()
    *moves, last_move = find_winning_moves(game)
    path = f"/games/{game['id']}"
    body = build_move_request(player.play(game, moves)["seq"], [last_move])
    responses = run_concurrently(
        *build_post_calls(player, f"{path}/moves", body, 10), *build_post_calls(player, f"{path}/resign", count=1)
    )
    ended = player.get(path)
    scores = [row["score"] for row in player.get("/leaderboards/all-time")["results"]]
    expected = ({200: 11}, [ended["score"]]) if ended["status"] == "won" else ({200: 1, 409: 10}, [])
    assert (count_statuses(responses), scores) == expected


def test_two_workers_create_one_deal(real_dealing, monkeypatch):
    build_daily, barrier = dailies._build_daily, threading.Barrier(2, timeout=60)

    def build_daily_and_wait(date):
        deal = build_daily(date)
        barrier.wait()
        return deal

    # Workers are processes, so they share no lock.
    monkeypatch.setattr(dailies, "_creation_lock", nullcontext())
    monkeypatch.setattr(dailies, "_build_daily", build_daily_and_wait)
    first, second = run_concurrently(*[partial(dailies.ensure_daily, dt.date(2027, 1, 2))] * 2)
    assert first.seed == second.seed == Deal.objects.get().seed


def test_commitment_is_consumed_by_one_concurrent_start(player):
    body = {"mode": "practice", "commitment": player.get("/me/next-deal")["commitment"]}
    assert count_statuses(run_concurrently(*build_post_calls(player, "/games", body, 8))) == {201: 1, 409: 7}


def test_concurrent_practice_games_have_distinct_seeds(player):
    responses = run_concurrently(*build_post_calls(player, "/games", {"mode": "practice"}, 8))
    assert count_statuses(responses) == {201: 8}
    assert len({response.json()["commitment"] for response in responses}) == 8


@pytest.mark.parametrize("mode", ["practice", "committed", "custom", "replay"])
def test_concurrent_retries_create_one_game(player, mode):
    body = {
        "practice": {"mode": "practice"},
        "custom": {"mode": "custom", "deck": SORTED_DECK},
        "replay": {"mode": "replay", "game_id": player.resign(player.start_custom())["id"]},
        "committed": {"mode": "practice", "commitment": player.get("/me/next-deal")["commitment"]},
    }[mode]
    responses = run_concurrently(*build_post_calls(player, "/games", body, 8, {"Idempotency-Key": "once"}))
    assert count_statuses(responses) == {201: 8}
    assert len({response.json()["id"] for response in responses}) == 1
    assert (Game.objects.count(), Deal.objects.count()) == (2, 1 if mode == "replay" else 2)


def test_concurrent_shares_and_shared_starts_create_one_row_each(player, other):
    game = player.start("practice")
    codes = {
        response.json()["code"]
        for response in run_concurrently(*build_post_calls(player, f"/games/{game['id']}/share", count=8))
    }
    assert codes == {Share.objects.get().code}
    assert count_statuses(
        run_concurrently(*build_post_calls(other, "/games", {"mode": "shared", "code": codes.pop()}, 8))
    ) == {
        201: 1,
        200: 7,
    }


@pytest.mark.parametrize("headers", [None, {"Idempotency-Key": "once"}])
def test_concurrent_mutual_friend_requests_create_a_friendship(player, other, headers):
    build_request_calls = partial(build_post_calls, path="/friend-requests", count=4, headers=headers)
    responses = run_concurrently(
        *build_request_calls(player, body={"player_id": other.id}),
        *build_request_calls(other, body={"player_id": player.id}),
    )
    assert count_statuses(responses) == {201: 2, 200: 6}
    assert list(Relation.objects.values_list("state", flat=True)) == ["friend", "friend"]


def test_concurrent_duels_and_rematches_create_one_row_each(player, friend):
    body = {"game_id": player.lose_game(player.start("practice"))["id"], "player_id": friend.id}
    assert count_statuses(run_concurrently(*build_post_calls(player, "/duels", body, 8))) == {201: 1, 200: 7}
    path = f"/duels/{Duel.objects.get().id}"
    [game_id] = {
        response.json()["game_id"]
        for response in run_concurrently(*build_post_calls(friend, f"{path}/accept", count=4))
    }
    friend.resign({"id": game_id})
    responses = run_concurrently(
        *build_post_calls(player, f"{path}/rematch", count=4), *build_post_calls(friend, f"{path}/rematch", count=4)
    )
    assert count_statuses(responses) == {201: 1, 200: 7}
    assert (Duel.objects.count(), Deal.objects.count(), Game.objects.count()) == (2, 2, 3)


def test_one_concurrent_registration_of_confusable_names_succeeds():
    names = ["limes11", "Iimes11", "LIMES11", "limesll"]
    calls = [
        partial(ApiClient().send, "POST", "/auth/register", {"username": name, "password": PASSWORD}) for name in names
    ]
    assert count_statuses(run_concurrently(*calls)) == {201: 1, 409: 3}


def test_concurrent_upgrade_retries_create_one_account(player):
    assert count_statuses(
        run_concurrently(*build_post_calls(player, "/auth/register", {"username": "Ada", "password": PASSWORD}, 4))
    ) == {201: 4}
    assert Player.objects.get().username == "Ada"


def test_account_deletion_during_requests_causes_no_500(other):
    for attempt in range(5):
        deleted_player = ApiClient.create_guest()
        game, unshared = deleted_player.lose_game(deleted_player.start("practice")), deleted_player.start_custom()
        deleted, *rest = run_concurrently(
            partial(deleted_player.send, "DELETE", "/me"),
            *build_post_calls(deleted_player, "/games", {"mode": "practice"}, 2, {"Idempotency-Key": str(attempt)}),
            *build_post_calls(deleted_player, f"/games/{unshared['id']}/share", count=2),
            *build_post_calls(other, "/games", {"mode": "shared", "code": deleted_player.share(game)}, 2),
            *build_post_calls(other, "/friend-requests", {"player_id": deleted_player.id}, 1),
        )
        # PostgreSQL may abort a deadlocked transaction. The response is then 503, and the client retries.
        if deleted.status_code == 503:
            deleted = deleted_player.send("DELETE", "/me")
        assert deleted.status_code == 204
        assert count_statuses(rest).keys() <= {200, 201, 401, 404, 503}
        assert Player.objects.count() == 1


def test_request_is_rejected_if_its_account_is_deleted_in_flight(player, monkeypatch):
    original_sha256, player_id = idempotency.sha256, player.load_player().id

    def delete_player_and_hash(data):
        if Player.objects.exists():
            delete_player(player_id)
        return original_sha256(data)

    monkeypatch.setattr(idempotency, "sha256", delete_player_and_hash)
    assert player.get_error("POST", "/games", {"mode": "daily"}, {"Idempotency-Key": "1"}) == (404, "not_found")


@pytest.mark.servers
def test_review_stored_during_account_deletion_does_not_roll_it_back(player):
    game = player.lose_game(player.start("practice"))
    review = threading.Thread(
        target=run_concurrently, args=[partial(player.send, "GET", f"/games/{game['id']}/review")]
    )

    def is_waiting_for_a_lock():
        return bool(sql.fetch_rows("SELECT 1 FROM pg_locks WHERE NOT granted", []))

    def start_review_before_delete(execute, statement, *rest):
        if statement.startswith('DELETE FROM "games_game"'):
            review.start()
            wait_until(lambda: not review.is_alive() or is_waiting_for_a_lock())
        return execute(statement, *rest)

    with connection.execute_wrapper(start_review_before_delete):
        player.call("DELETE", "/me", expect=204)
    review.join()
    assert not Player.objects.exists()


def test_accept_concurrent_with_challenger_deletion_causes_no_server_error(clock):
    for _ in range(10):
        challenger, opponent = ApiClient.create_guest(), ApiClient.create_guest()
        challenger.add_friend(opponent)
        duel = challenger.create_duel(opponent, challenger.lose_game(challenger.start("practice")))
        accept = partial(opponent.send, "POST", f"/duels/{duel['id']}/accept")
        accepted, deleted = run_concurrently(accept, partial(challenger.send, "DELETE", "/me"))
        assert accepted.status_code < 500 and deleted.status_code == 204
