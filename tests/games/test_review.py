from accounts import rate_limits
from tests.support.api_client import find_winning_moves
from tests.support.times import REVEAL_TIME, TODAY


def test_a_review_compares_the_game_with_the_best_line(player):
    game = player.resign(player.play(player.start_custom(), [21, 23]))
    review = player.get(f"/games/{game['id']}/review")
    # 296 is the best score from the independent search, recorded in known-deals.txt.
    assert (review["score"], review["best_score"]) == (game["score"], 296)
    assert [move["card"] for move in review["moves"]] == ["KH", "AH"]
    replay_game = player.start("replay", game_id=game["id"])
    for seq, move in enumerate(review["best_line"]):
        replay_game = player.post(f"/games/{replay_game['id']}/moves", {"seq": seq, "moves": [move]})
    assert (replay_game["status"], replay_game["score"]) == ("won", 296)


def test_review_requires_an_ended_game(player):
    first = player.start_custom()
    assert player.get_error("GET", f"/games/{first['id']}/review") == (409, "not_revealed")
    assert player.get(f"/games/{player.resign(first)['id']}/review")["moves"] == []
    replay_game = player.start("replay", game_id=first["id"])
    assert player.get_error("GET", f"/games/{replay_game['id']}/review") == (409, "game_not_over")


def test_daily_review_is_available_from_reveal_time(player, clock):
    game = player.start()
    won = player.play(game, find_winning_moves(game, "score"))
    assert player.get_error("GET", f"/games/{won['id']}/review") == (409, "not_revealed")
    clock.move_to(REVEAL_TIME)
    review = player.get(f"/games/{won['id']}/review")
    assert review["best_score"] == won["score"] == player.get(f"/daily/{TODAY}/summary")["best_score"]
    assert {move["points_given_up"] for move in review["moves"]} == {0}


def test_only_uncached_reviews_are_rate_limited(player, monkeypatch):
    monkeypatch.setattr(rate_limits, "REVIEWS", rate_limits.REVIEWS._replace(allowed=1))
    first, second = (f"/games/{player.lose_game(player.start_custom())['id']}/review" for _ in range(2))
    review = player.get(first)
    assert player.get_error("GET", second) == (429, "rate_limited")
    assert player.get(first) == review
