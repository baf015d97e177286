"""A player who has still to finish a duel cannot give its deal to a second account."""

import pytest

from tests.support.duels import accept_duel, request_rematch
from tests.support.times import DAY

UNDECIDED = (409, "duel_undecided")


def get_share_error(player, game):
    return player.get_error("POST", f"/games/{game['id']}/share")


def get_start_error(player, code):
    return player.get_error("POST", "/games", {"mode": "shared", "code": code})


def test_neither_player_can_share_until_the_duel_is_decided(player, friend, other, won_game, duel):
    assert get_share_error(player, won_game) == UNDECIDED
    game = accept_duel(friend, duel)
    assert get_share_error(friend, game) == get_share_error(player, won_game) == UNDECIDED
    friend.resign(game)
    player.share(won_game)
    other.start("shared", code=friend.share(game))


def test_a_replay_of_the_deal_cannot_be_shared_but_another_deal_can(player, won_game, duel):
    assert get_share_error(player, player.start("replay", game_id=won_game["id"])) == UNDECIDED
    player.share(player.start("practice"))


def test_a_daily_can_be_shared_during_a_duel(player, friend, other):
    duel = f"/duels/{player.create_duel(friend, player.lose_game())['id']}"
    assert other.start("shared", code=friend.share(accept_duel(friend, duel)))["ranked"] is True


def test_codes_from_before_the_duel_are_suspended(player, friend, other, won_game):
    challenger_code = player.share(won_game)
    game = friend.start("shared", code=challenger_code)
    opponent_code = friend.share(game)
    duel = f"/duels/{player.create_duel(friend, won_game)['id']}"
    assert get_start_error(other, challenger_code) == get_start_error(other, opponent_code) == UNDECIDED
    accept_duel(friend, duel)
    assert get_start_error(other, challenger_code) == get_start_error(other, opponent_code) == UNDECIDED
    assert other.get(f"/shares/{challenger_code}")["my_game"] is None
    friend.resign(game)
    other.start("shared", code=opponent_code)


def test_a_suspended_code_works_for_the_opponent_and_for_earlier_players(player, friend, other, won_game):
    code = player.share(won_game)
    earlier_game = other.lose_game(other.start("shared", code=code))
    duel = f"/duels/{player.create_duel(friend, won_game)['id']}"
    assert other.start("shared", code=code, expect=200) == earlier_game
    other.start("shared", code=code, replay=True)
    game = friend.start("shared", code=code)
    assert get_share_error(friend, game) == UNDECIDED
    assert accept_duel(friend, duel) == game


def test_a_duel_of_other_players_does_not_suspend_a_code(player, friend, other, ada):
    code = ada.share(ada.start("practice"))
    player.create_duel(friend, player.lose_game(player.start("shared", code=code)))
    other.start("shared", code=code)


def test_the_code_of_a_deleted_challenger_stays_suspended(player, friend, other, won_game):
    code = player.share(won_game)
    game = accept_duel(friend, f"/duels/{player.create_duel(friend, won_game)['id']}")
    player.call("DELETE", "/me", expect=204)
    assert get_start_error(other, code) == get_share_error(friend, game) == UNDECIDED
    friend.resign(game)
    other.start("shared", code=code)


def test_unfriending_does_not_lift_the_veto_of_an_accepted_duel(player, friend, duel):
    game = accept_duel(friend, duel)
    friend.call("PUT", f"/blocks/{player.id}", expect=204)
    assert get_share_error(friend, game) == UNDECIDED


def test_an_unfinished_duel_game_cannot_be_sent_to_a_second_account(friend, other, duel):
    friend.add_friend(other)
    body = {"game_id": accept_duel(friend, duel)["id"], "player_id": other.id}
    assert friend.get_error("POST", "/duels", body) == (409, "game_not_over")


def test_the_rematch_requester_cannot_share(player, friend, duel):
    friend.resign(accept_duel(friend, duel))
    rematch, game = request_rematch(friend, duel)
    assert get_share_error(friend, game) == UNDECIDED
    player.resign(accept_duel(player, rematch))
    assert get_share_error(friend, game) == UNDECIDED


def test_a_deal_shared_after_a_withdrawal_is_never_a_rematch(player, friend, duel, clock):
    friend.resign(accept_duel(friend, duel))
    _, game = request_rematch(friend, duel)
    friend.call("DELETE", f"/friends/{player.id}", expect=204)
    friend.share(game)
    clock.shift(1)
    friend.add_friend(player)
    rematch, second_game = request_rematch(friend, duel)
    assert second_game["commitment"] != game["commitment"]
    friend.call("DELETE", rematch, expect=204)
    assert friend.create_duel(player, friend.resign(second_game))["rematch_of"] is None


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "expired", "abandoned"])
def test_the_veto_ends_with_the_duel(player, friend, won_game, duel, clock, ending):
    match ending:
        case "declined":
            friend.post(f"{duel}/decline")
        case "withdrawn":
            player.call("DELETE", duel, expect=204)
        case "expired":
            clock.shift(7 * DAY)
        case "abandoned":
            accept_duel(friend, duel)
            clock.shift(30 * DAY)
    player.share(won_game)
