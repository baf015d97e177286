from uuid import uuid4

import pytest

from accounts import friends
from accounts.players import set_banned
from tests.support.api_client import ApiClient


def get_relation_ids(player):
    """Returns the player ids in each non-empty list of GET /friends."""
    return {name: [row["player"]["id"] for row in rows] for name, rows in player.get("/friends").items() if rows}


def request_friend(player, other, expect=201):
    return player.post("/friend-requests", {"player_id": other.id}, expect=expect)


def test_request_accept_and_remove(player, other):
    assert request_friend(player, other) == {"player": {"id": other.id, "name": other.name}, "state": "requested"}
    assert (get_relation_ids(player), get_relation_ids(other)) == ({"outgoing": [other.id]}, {"incoming": [player.id]})
    for _ in range(2):
        assert other.post(f"/friend-requests/{player.id}/accept")["state"] == "friend"
    assert (get_relation_ids(player), get_relation_ids(other)) == ({"friends": [other.id]}, {"friends": [player.id]})
    other.call("DELETE", f"/friends/{player.id}", expect=204)
    assert get_relation_ids(player) == get_relation_ids(other) == {}


def test_a_request_can_be_declined_or_withdrawn(player, other):
    request_friend(player, other)
    other.post(f"/friend-requests/{player.id}/decline", expect=204)
    assert get_relation_ids(player) == get_relation_ids(other) == {}
    request_friend(player, other)
    player.call("DELETE", f"/friends/{other.id}", expect=204)
    assert get_relation_ids(player) == get_relation_ids(other) == {}


def test_only_the_recipient_can_accept_a_request(player, other):
    request_friend(player, other)
    assert player.get_error("POST", f"/friend-requests/{other.id}/accept") == (404, "not_found")
    assert request_friend(other, player)["state"] == "friend"


def test_name_lookup_normalizes_case_whitespace_and_unicode(player, other):
    other.call("PATCH", "/me", {"name": "José Díaz"})
    assert player.post("/friend-requests", {"name": " JOSE\u0301  díaz "}, expect=201)["player"]["id"] == other.id


def test_invalid_friend_requests_are_rejected(player, other):
    for body in ({}, {"player_id": other.id, "name": other.name}, {"player_id": player.id}):
        assert player.get_error("POST", "/friend-requests", body) == (400, "invalid_request")
    set_banned(other.load_player().id, True)
    for body in ({"name": "nobody"}, {"player_id": str(uuid4())}, {"player_id": other.id}):
        assert player.get_error("POST", "/friend-requests", body) == (404, "not_found")


def test_block_ends_the_friendship_and_appears_as_a_pending_request(player, friend):
    player.call("PUT", f"/blocks/{friend.id}", expect=204)
    assert request_friend(friend, player)["state"] == "requested"
    assert (get_relation_ids(player), get_relation_ids(friend)) == ({"blocked": [friend.id]}, {"outgoing": [player.id]})
    assert player.get("/inbox")["friend_requests"] == []
    assert request_friend(player, friend, 409)["code"] == "player_blocked"
    friend.call("DELETE", f"/friends/{player.id}", expect=204)
    friend.call("DELETE", f"/blocks/{player.id}", expect=204)
    assert get_relation_ids(player) == {"blocked": [friend.id]}
    player.call("DELETE", f"/blocks/{friend.id}", expect=204)
    assert get_relation_ids(player) == {}


@pytest.fixture
def single_relation_limit(monkeypatch):
    monkeypatch.setattr(friends, "MAX_RELATIONS", 1)


def test_relation_limit_rejects_requests_and_accepts(single_relation_limit, player, friend, other):
    assert request_friend(player, other, 409)["code"] == "too_many_friends"
    request_friend(other, player)
    assert player.get_error("POST", f"/friend-requests/{other.id}/accept") == (409, "too_many_friends")


def test_banned_friend_is_hidden_and_excluded_from_the_relation_limit(single_relation_limit, player, friend, other):
    set_banned(friend.load_player().id, True)
    assert get_relation_ids(player) == {}
    request_friend(player, other)
    set_banned(friend.load_player().id, False)
    assert get_relation_ids(player) == {"friends": [friend.id], "outgoing": [other.id]}


def test_inbox_supports_conditional_requests(player):
    conditional_headers = {"If-None-Match": player.send("GET", "/inbox")["ETag"]}
    player.get("/inbox", headers=conditional_headers, expect=304)
    request_friend(ApiClient.create_guest(), player)
    assert len(player.get("/inbox", headers=conditional_headers)["friend_requests"]) == 1
