"""Exporting and deleting an account."""

from challenges.models import Deal
from tests.support.api_client import ApiClient
from tests.support.times import HOUR, TODAY


def test_export_contains_all_player_data_and_no_credentials(ada, other, clock):
    ada.add_friend(other)
    won = ada.win_game()
    clock.shift(HOUR)
    open_game = ada.start("practice")
    code, duel = ada.share(won), ada.create_duel(other, won)
    other.start()
    response = ada.send("GET", "/me/export")
    export = response.json()
    for section, path in (("player", "/me"), ("friends", "/friends"), ("statistics", "/me/stats")):
        assert export[section] == ada.get(path)
    assert export["tokens"] == ada.get("/me/tokens")["results"]
    assert export["games"] == [
        {**won, "moves": ada.get(f"/games/{won['id']}/moves")["moves"]},
        {**open_game, "moves": []},
    ]
    assert ([share["code"] for share in export["shares"]], export["duels"]) == ([code], [duel])
    boards = [f"daily/{TODAY}", "weekly/2026-W53", "monthly/2027-01", "all-time"]
    assert export["standings"] == [{"board": board, "score": won["score"]} for board in boards]
    assert ada.token not in response.text
    assert "argon2" not in response.text


def test_deletion_removes_the_player_and_preserves_other_players_games(ada, other):
    ada.add_friend(other)
    ada.win_game(goal="score"), other.win_game(goal="draws")
    shared = ada.lose_game(ada.start("practice"))
    ada.get(f"/games/{shared['id']}/review"), ada.start_custom(), ada.start("practice")
    code, duel = ada.share(shared), ada.create_duel(other, shared)
    game_id = other.post(f"/duels/{duel['id']}/accept")["game_id"]
    game = other.lose_game(other.get(f"/games/{game_id}"))
    rematch = other.post(f"/duels/{duel['id']}/rematch", expect=201)
    proof = other.get(f"/games/{game['id']}/proof")

    ada.call("DELETE", "/me", expect=204)

    assert ada.get_error("GET", "/me") == (401, "invalid_token")
    for path in (f"/shares/{code}", "/friends", "/duels", "/inbox", "/me/export", "/leaderboards/all-time"):
        assert ada.id not in other.send("GET", path).text
        other.get(path)
    standing = other.get(f"/leaderboards/daily/{TODAY}/me")
    assert (standing["rank"], standing["count"]) == (1, 1)
    assert (other.get(f"/games/{game['id']}"), other.get(f"/games/{game['id']}/proof")) == (game, proof)
    assert other.win_game(other.get(f"/games/{rematch['game_id']}"))["status"] == "won"
    # The daily deal and the two deals that `other` has played.
    assert Deal.objects.count() == 3
    assert ApiClient.register("Ada").id != ada.id
