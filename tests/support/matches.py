"""Matches and events, through the API."""

from itertools import count

from tests.support.api_client import ApiClient

_host_numbers = count(1)


def create_player():
    """Return a guest at an address of its own, so that its matches are rated."""
    host = next(_host_numbers)
    return ApiClient.create_guest(address=f"10.1.{host // 256 % 256}.{host % 256}")


def seek_match(player, expect=201, **options):
    return player.post("/matches", {"kind": "rated"}, expect=expect, **options)


def create_invite(player, friend=None, expect=201):
    return player.post("/matches", {"kind": "invite", "player_id": friend and friend.id}, expect=expect)


def get_match(player, match):
    return player.get(f"/matches/{match['id']}")


def get_game(player, match):
    """Start the player's game if need be."""
    return player.get(f"/games/{player.post(f'/matches/{match["id"]}/start')['game_id']}")


def play_rated_match(winner, loser):
    match = seek_match(winner)
    assert seek_match(loser)["id"] == match["id"]
    winner.win_game(get_game(winner, match))
    loser.lose_game(get_game(loser, match))
    return match


def get_rating(player):
    return player.get("/me/rating")["rating"]


def list_event_types(player):
    return [event["type"] for event in player.get("/me/events")["results"]]
