from accounts import rate_limits
from accounts.models import Player
from accounts.players import set_banned
from games.models import Game
from leaderboard.standings import set_voided
from tests.support.duels import accept_duel, get_record
from tests.support.times import CLOSE_TIME, DAY, REVEAL_TIME


def test_duel_lifecycle_from_invitation_to_outcome(player, friend, won_game, duel):
    [pending_duel] = friend.get("/inbox")["duels"]
    assert (pending_duel["role"], pending_duel["them"]["score"], pending_duel["game_id"]) == (
        "opponent",
        won_game["score"],
        None,
    )
    assert player.get("/inbox")["duels"] == []
    game = accept_duel(friend, duel)
    assert (game["commitment"], game["wrap"]) == (won_game["commitment"], False)
    assert accept_duel(friend, duel) == game
    assert (friend.get("/inbox")["duels"], player.get(duel)["outcome"], get_record(player, friend)) == (
        [],
        None,
        (0, 0, 0),
    )
    conditional_headers = {"If-None-Match": player.send("GET", duel)["ETag"]}
    player.get(duel, headers=conditional_headers, expect=304)
    friend.lose_game(game)
    assert (player.get(duel, headers=conditional_headers)["outcome"], friend.get(duel)["outcome"]) == ("won", "lost")
    assert (get_record(player, friend), get_record(friend, player)) == ((1, 0, 0), (0, 1, 0))
    assert player.get("/duels")["results"] == [player.get(duel)]


def test_a_replay_does_not_change_the_result(player, friend, duel):
    lost_game = friend.lose_game(accept_duel(friend, duel))
    friend.win_game(friend.start("replay", game_id=lost_game["id"]), goal="score")
    assert (player.get(duel)["them"]["score"], get_record(player, friend)) == (-140, (1, 0, 0))


def test_abandoned_game_loses_the_duel_on_expiry(player, friend, duel, clock):
    accept_duel(friend, duel)
    clock.shift(30 * DAY)
    assert get_record(player, friend) == (1, 0, 0)
    assert player.get(duel)["them"]["status"] == "expired"


def test_only_the_opponent_can_respond_and_a_decline_is_final(player, friend, duel):
    for action in ("accept", "decline"):
        assert player.get_error("POST", f"{duel}/{action}") == (404, "not_found")
    assert friend.post(f"{duel}/decline")["status"] == friend.post(f"{duel}/decline")["status"] == "declined"
    assert friend.get_error("POST", f"{duel}/accept") == (409, "duel_answered")
    assert friend.get("/games")["results"] == []


def test_invalid_duel_requests_are_rejected(player, friend, other):
    def get_duel_error(opponent, game):
        return player.get_error("POST", "/duels", {"game_id": game["id"], "player_id": opponent.id})

    game = player.start("practice")
    assert get_duel_error(friend, game) == (409, "game_not_over")
    player.lose_game(game)
    assert get_duel_error(other, game) == (409, "not_friends")
    assert get_duel_error(player, game) == (400, "invalid_request")
    assert get_duel_error(friend, player.lose_game(player.start("replay", game_id=game["id"]))) == (409, "unfair_duel")
    assert get_duel_error(friend, player.lose_game(player.start_custom())) == (409, "unfair_duel")
    assert get_duel_error(friend, other.lose_game()) == (404, "not_found")


def test_a_block_withdraws_an_invitation(player, friend, duel):
    friend.call("PUT", f"/blocks/{player.id}", expect=204)
    assert friend.get("/inbox")["duels"] == []
    assert friend.get_error("POST", f"{duel}/accept") == (404, "not_found")


def test_rematch_uses_a_new_deal_and_requires_both_games_ended(player, friend, won_game, duel):
    assert player.get_error("POST", f"{duel}/rematch") == (409, "duel_not_over")
    game = accept_duel(friend, duel)
    assert player.get_error("POST", f"{duel}/rematch") == (409, "duel_not_over")
    friend.lose_game(game)
    rematch = friend.post(f"{duel}/rematch", expect=201)
    assert player.post(f"{duel}/rematch")["id"] == rematch["id"]
    friend_game, player_game = (
        friend.get(f"/games/{rematch['game_id']}"),
        accept_duel(player, f"/duels/{rematch['id']}"),
    )
    assert player_game["commitment"] == friend_game["commitment"] != won_game["commitment"]
    assert player_game["wrap"] is False
    player.lose_game(player_game), friend.lose_game(friend_game)
    assert get_record(player, friend) == (1, 0, 1)
    player.call("DELETE", f"/friends/{friend.id}", expect=204)
    assert friend.get_error("POST", f"/duels/{rematch['id']}/rematch") == (409, "not_friends")


def test_duel_on_todays_daily_uses_the_ranked_game(player, friend):
    friend_game = friend.lose_game()
    duel = player.create_duel(friend, player.win_game())
    assert duel["them"]["score"] is None
    assert accept_duel(friend, f"/duels/{duel['id']}") == friend_game
    assert friend.create_duel(player, friend_game, expect=200)["id"] == duel["id"]


def test_daily_duel_cannot_be_accepted_between_close_and_reveal(player, friend, clock):
    duel = f"/duels/{player.create_duel(friend, player.lose_game())['id']}"
    clock.move_to(CLOSE_TIME)
    assert friend.get_error("POST", f"{duel}/accept") == (409, "day_closed")
    clock.move_to(REVEAL_TIME)
    assert accept_duel(friend, duel)["ranked"] is False


def test_voided_score_does_not_win_a_duel(player, friend):
    won_game = player.win_game()
    duel = f"/duels/{player.create_duel(friend, won_game)['id']}"
    friend.lose_game(accept_duel(friend, duel))
    set_voided(Game.objects.get(id=won_game["id"]), True)
    assert (friend.get(duel)["outcome"], get_record(friend, player)) == (None, (0, 0, 0))
    set_voided(Game.objects.get(id=won_game["id"]), False)
    assert (friend.get(duel)["outcome"], get_record(friend, player)) == ("lost", (0, 1, 0))


def test_a_withdrawn_duel_stays_withdrawn_until_it_is_sent_again(player, friend, won_game, duel, clock):
    friend.call("DELETE", f"/friends/{player.id}", expect=204)
    clock.shift(1)
    player.post("/friend-requests", {"player_id": friend.id}, expect=201)
    friend.post(f"/friend-requests/{player.id}/accept")
    assert friend.get("/inbox")["duels"] == []
    assert friend.get_error("POST", f"{duel}/accept") == (404, "not_found")
    player.create_duel(friend, won_game)
    assert len(friend.get("/inbox")["duels"]) == 1


def test_banned_player_can_export_duels(player, duel):
    set_banned(Player.objects.get(public_id=player.id).id, True)
    assert len(player.get("/me/export")["duels"]) == 1


def test_retries_are_exempt_from_the_invitation_limit(player, friend, won_game, duel, monkeypatch):
    monkeypatch.setattr(rate_limits, "INVITATIONS", rate_limits.INVITATIONS._replace(allowed=0))
    assert f"/duels/{player.post('/duels', {'game_id': won_game['id'], 'player_id': friend.id})['id']}" == duel
    assert player.post("/friend-requests", {"player_id": friend.id})["state"] == "friend"


def test_either_player_can_request_a_withdrawn_rematch_again(player, friend, duel, clock):
    friend.lose_game(accept_duel(friend, duel))
    first_rematch = player.post(f"{duel}/rematch", expect=201)
    player.call("DELETE", f"/friends/{friend.id}", expect=204)
    clock.shift(1)
    player.add_friend(friend)
    second_rematch = friend.post(f"{duel}/rematch", expect=201)
    assert (second_rematch["id"], second_rematch["role"], second_rematch["me"]["status"]) == (
        first_rematch["id"],
        "challenger",
        "playing",
    )
    assert [pending_duel["id"] for pending_duel in player.get("/inbox")["duels"]] == [first_rematch["id"]]
