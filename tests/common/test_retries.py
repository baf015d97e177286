"""Retried requests are idempotent. Concurrent retries are tested in test_races.py."""

import pytest

from accounts.models import Relation
from games.models import Game
from multiplayer.models import Duel
from tests.support.api_client import SORTED_DECK
from tests.support.times import CLOSE_TIME, MILLISECOND, REVEAL_TIME, TODAY
from tripeaks.moves import DRAW

IDEMPOTENCY_HEADERS = {"Idempotency-Key": "7c9e6679"}


@pytest.mark.parametrize("mode", ["daily", "archive", "practice", "custom", "shared", "replay"])
def test_retried_start_returns_the_current_state_of_the_same_game(player, clock, mode):
    ended = player.lose_game()
    clock.move_to(REVEAL_TIME)
    fields = {
        "archive": {"date": TODAY},
        "practice": {"commitment": player.get("/me/next-deal")["commitment"]},
        "custom": {"deck": SORTED_DECK},
        "shared": {"code": player.share(ended), "replay": True},
        "replay": {"game_id": ended["id"]},
    }
    body = {"mode": mode, **fields.get(mode, {})}
    game = player.play(player.post("/games", body, expect=201, headers=IDEMPOTENCY_HEADERS), [DRAW])
    assert player.post("/games", dict(reversed(body.items())), expect=201, headers=IDEMPOTENCY_HEADERS) == game
    assert Game.objects.count() == 2


def test_idempotency_key_is_scoped_to_one_player_and_one_request(player, other):
    body = {"mode": "practice"}
    player_game, other_game = (
        client.post("/games", body, expect=201, headers=IDEMPOTENCY_HEADERS) for client in (player, other)
    )
    assert player_game["id"] != other_game["id"]
    assert player.get_error("POST", "/games", {**body, "wrap": False}, IDEMPOTENCY_HEADERS) == (
        409,
        "idempotency_key_reused",
    )
    assert player.get_error("POST", f"/games/{player_game['id']}/share", None, IDEMPOTENCY_HEADERS) == (
        409,
        "idempotency_key_reused",
    )
    assert player.get_error("POST", "/games", body, {"Idempotency-Key": "k" * 256}) == (400, "invalid_request")


def test_rejected_request_can_be_retried_with_the_same_key(player, clock):
    player.get("/daily")
    body = {"mode": "archive", "date": TODAY}
    assert player.get_error("POST", "/games", body, IDEMPOTENCY_HEADERS) == (409, "not_revealed")
    clock.move_to(REVEAL_TIME)
    player.post("/games", body, expect=201, headers=IDEMPOTENCY_HEADERS)


def test_retry_does_not_recreate_a_declined_duel(player, friend):
    body = {"game_id": player.lose_game()["id"], "player_id": friend.id}
    duel = player.post("/duels", body, expect=201, headers=IDEMPOTENCY_HEADERS)
    friend.post(f"/duels/{duel['id']}/decline")
    assert player.post("/duels", body, headers=IDEMPOTENCY_HEADERS) == {**duel, "status": "declined"}
    assert Duel.objects.count() == 1


def test_retry_does_not_duplicate_or_recreate_a_friend_request(player, other):
    first = player.post("/friend-requests", {"player_id": other.id}, expect=201, headers=IDEMPOTENCY_HEADERS)
    assert player.post("/friend-requests", {"player_id": other.id}, headers=IDEMPOTENCY_HEADERS) == first
    assert Relation.objects.count() == 1
    other.post(f"/friend-requests/{player.id}/decline", expect=204)
    assert player.post("/friend-requests", {"player_id": other.id}, headers=IDEMPOTENCY_HEADERS) == first
    assert Relation.objects.count() == 0


def test_retried_resume_does_not_start_the_next_daily(player, clock):
    clock.move_to(CLOSE_TIME - MILLISECOND)
    game = player.start()
    assert player.post("/games", {"mode": "daily"}, headers=IDEMPOTENCY_HEADERS) == game
    clock.shift(1)
    assert player.post("/games", {"mode": "daily"}, headers=IDEMPOTENCY_HEADERS) == game


def test_retried_resume_does_not_start_a_replay(player):
    game = player.start("practice")
    body = {"mode": "shared", "code": player.share(game), "replay": True}
    assert player.post("/games", body, headers=IDEMPOTENCY_HEADERS) == game
    resigned = player.resign(game)
    assert player.post("/games", body, headers=IDEMPOTENCY_HEADERS) == resigned


def test_retry_does_not_recreate_a_withdrawn_duel(player, friend, clock):
    body = {"game_id": player.lose_game()["id"], "player_id": friend.id}
    player.post("/duels", body, expect=201, headers=IDEMPOTENCY_HEADERS)
    friend.call("DELETE", f"/friends/{player.id}", expect=204)
    clock.shift(1)
    friend.add_friend(player)
    assert player.get_error("POST", "/duels", body, IDEMPOTENCY_HEADERS) == (404, "not_found")
    assert friend.get("/inbox")["duels"] == []
