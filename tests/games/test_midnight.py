"""Boundary tests for the close (00:00 UTC) and the reveal (00:15 UTC). No task runs in these tests."""

import pytest

from tests.support.api_client import build_move_request, find_winning_moves
from tests.support.times import CLOSE_TIME, MILLISECOND, REVEAL_TIME, TODAY, TOMORROW
from tripeaks.moves import DRAW


def test_a_ranked_game_starts_until_midnight_and_not_after(player, other, clock):
    clock.move_to(CLOSE_TIME - MILLISECOND)
    game = player.start(date=TODAY)
    assert (game["date"], game["ranked"], game["expires_at"]) == (TODAY, True, "2027-01-03T00:15:00.000000Z")
    assert other.get_error("POST", "/games", {"mode": "daily", "date": TOMORROW}) == (404, "not_found")
    clock.move_to(CLOSE_TIME)
    assert other.get_error("POST", "/games", {"mode": "daily", "date": TODAY}) == (409, "day_closed")
    assert other.start()["date"] == TOMORROW
    assert player.start(date=TODAY, expect=200) == game


def test_a_win_after_midnight_counts_for_its_own_date(player, clock):
    game = player.start()
    clock.move_to(REVEAL_TIME - MILLISECOND)
    won = player.win_game(game)
    assert [row["score"] for row in player.get(f"/leaderboards/daily/{TODAY}")["results"]] == [won["score"]]
    assert player.get(f"/leaderboards/daily/{TOMORROW}")["count"] == 0
    assert player.get("/me/stats")["daily"]["played"] == {"current": 1, "longest": 1}
    assert player.start()["date"] == TOMORROW


def test_winning_move_at_reveal_time_is_rejected(player, clock):
    game = player.start()
    *moves, last_move = find_winning_moves(game)
    game = player.play(game, moves)
    clock.move_to(REVEAL_TIME)
    problem = player.post(f"/games/{game['id']}/moves", build_move_request(game["seq"], [last_move]), expect=409)
    assert (problem["code"], problem["game"]["status"]) == ("game_over", "expired")
    assert problem["game"]["score"] == game["score"] - 5
    assert player.get(f"/leaderboards/daily/{TODAY}")["count"] == 0


STATUS_READERS = {
    "game": lambda player, game, code: player.get(f"/games/{game['id']}")["status"],
    "history": lambda player, game, code: player.get("/games?status=expired")["results"][0]["status"],
    "resume": lambda player, game, code: player.start(date=TODAY, expect=200)["status"],
    "resign": lambda player, game, code: player.resign(game)["status"],
    "calendar": lambda player, game, code: player.get("/me/calendar/2027-01")["days"][0]["game"]["status"],
    "share": lambda player, game, code: player.get(f"/shares/{code}")["results"][0]["status"],
    "export": lambda player, game, code: player.get("/me/export")["games"][0]["status"],
}


@pytest.mark.parametrize("read", STATUS_READERS)
def test_every_read_route_expires_an_overdue_game(player, clock, read):
    game = player.play(player.start(), [DRAW])
    code = player.share(game)
    clock.move_to(REVEAL_TIME - MILLISECOND)
    assert player.get(f"/games/{game['id']}")["status"] == "playing"
    clock.move_to(REVEAL_TIME)
    assert STATUS_READERS[read](player, game, code) == "expired"
    ended = player.get(f"/games/{game['id']}")
    assert (ended["score"], ended["ended_at"]) == (-140, "2027-01-03T00:15:00.000000Z")


def test_archive_opens_at_reveal_time(player, clock):
    player.get("/daily")
    for timestamp in (CLOSE_TIME - MILLISECOND, CLOSE_TIME, REVEAL_TIME - MILLISECOND):
        clock.move_to(timestamp)
        assert player.get_error("POST", "/games", {"mode": "archive", "date": TODAY}) == (409, "not_revealed")
    clock.move_to(REVEAL_TIME)
    assert player.start("archive", date=TODAY)["ranked"] is False
    assert player.get_error("POST", "/games", {"mode": "daily", "date": TODAY}) == (409, "day_closed")


def test_retry_after_midnight_does_not_start_the_next_daily(player, clock):
    headers = {"Idempotency-Key": "late"}
    clock.move_to(CLOSE_TIME - MILLISECOND)
    game = player.post("/games", {"mode": "daily"}, expect=201, headers=headers)
    clock.move_to(CLOSE_TIME)
    assert player.post("/games", {"mode": "daily"}, expect=201, headers=headers) == game
