"""Withdrawal and expiry of pending duels."""

import pytest

from accounts import rate_limits
from tests.support.duels import accept_duel, request_rematch
from tests.support.times import DAY, MILLISECOND


def assert_duel_is_hidden(player, friend, duel):
    assert friend.get("/inbox")["duels"] == player.get("/duels")["results"] == []
    assert player.get_error("GET", duel) == (404, "not_found")
    for action in ("accept", "decline"):
        assert friend.get_error("POST", f"{duel}/{action}") == (404, "not_found")
    assert friend.get("/games")["results"] == []


def test_only_the_challenger_can_withdraw_and_a_retry_succeeds(player, friend, won_game, duel):
    assert friend.get_error("DELETE", duel) == (404, "not_found")
    for _ in range(2):
        player.call("DELETE", duel, expect=204)
    assert_duel_is_hidden(player, friend, duel)
    assert [player.create_duel(friend, won_game)["id"]] == [row["id"] for row in friend.get("/inbox")["duels"]]


@pytest.mark.parametrize("action", ["accept", "decline"])
def test_an_answered_duel_cannot_be_withdrawn_and_does_not_expire(player, friend, duel, clock, action):
    status = friend.post(f"{duel}/{action}")["status"]
    assert player.get_error("DELETE", duel) == (409, "duel_answered")
    clock.shift(8 * DAY)
    assert friend.post(f"{duel}/{action}")["status"] == status


def test_a_pending_duel_expires_without_a_task(player, friend, won_game, duel, clock):
    assert player.get(duel)["expires_at"].startswith("2027-01-09T12:00:00")
    clock.shift(7 * DAY - MILLISECOND)
    assert len(friend.get("/inbox")["duels"]) == 1
    clock.shift(2 * MILLISECOND)
    assert_duel_is_hidden(player, friend, duel)
    assert player.create_duel(friend, won_game)["expires_at"].startswith("2027-01-16T12:00:00")


def test_a_delayed_retry_does_not_resend_a_withdrawn_duel(player, friend, won_game):
    body, headers = {"game_id": won_game["id"], "player_id": friend.id}, {"Idempotency-Key": "1"}
    duel = f"/duels/{player.post('/duels', body, expect=201, headers=headers)['id']}"
    player.call("DELETE", duel, expect=204)
    assert player.get_error("POST", "/duels", body, headers) == (404, "not_found")
    assert_duel_is_hidden(player, friend, duel)


def test_resending_counts_against_the_invitation_limit(player, friend, won_game, duel, monkeypatch):
    player.call("DELETE", duel, expect=204)
    monkeypatch.setattr(rate_limits, "INVITATIONS", rate_limits.INVITATIONS._replace(allowed=0))
    body = {"game_id": won_game["id"], "player_id": friend.id}
    assert player.get_error("POST", "/duels", body) == (429, "rate_limited")


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "expired"])
@pytest.mark.parametrize("is_same_requester", [True, False])
def test_either_player_can_request_a_rematch_again(player, friend, duel, clock, ending, is_same_requester):
    friend.resign(accept_duel(friend, duel))
    first_rematch, first_game = request_rematch(player, duel)
    match ending:
        case "declined":
            friend.post(f"{first_rematch}/decline")
        case "withdrawn":
            player.call("DELETE", first_rematch, expect=204)
        case "expired":
            clock.shift(7 * DAY)
    requester, recipient = (player, friend) if is_same_requester else (friend, player)
    rematch, game = request_rematch(requester, duel)
    assert game["commitment"] != first_game["commitment"]
    invitation = recipient.post(f"{duel}/rematch")
    assert (f"/duels/{invitation['id']}", f"/duels/{invitation['rematch_of']}") == (rematch, duel)
    assert accept_duel(recipient, rematch)["commitment"] == game["commitment"]
    if ending == "declined":
        assert player.get(first_rematch)["rematch_of"] == invitation["rematch_of"]
