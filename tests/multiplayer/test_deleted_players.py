"""Duel results after one player has deleted their account."""

import pytest

from accounts.models import Player
from accounts.players import set_banned
from challenges.models import Deal
from games.models import Game
from games.tasks import clear_idle_guests
from leaderboard.standings import set_voided
from multiplayer.models import Duel
from tests.support.duels import accept_duel, request_rematch
from tests.support.times import DAY

DELETED_PLAYER = {"id": "00000000-0000-0000-0000-000000000000", "name": "Deleted player"}


def delete_account(player):
    player.call("DELETE", "/me", expect=204)


@pytest.mark.parametrize("deleted_role", ["challenger", "opponent"])
def test_the_result_is_kept_until_both_players_are_deleted(player, friend, duel, deleted_role):
    friend.lose_game(accept_duel(friend, duel))
    deleted, remaining = (player, friend) if deleted_role == "challenger" else (friend, player)
    before = remaining.get(duel)
    delete_account(deleted)
    expected = {**before, "them": {**before["them"], "player": DELETED_PLAYER}}
    assert remaining.get("/duels")["results"] == remaining.get("/me/export")["duels"] == [expected]
    assert remaining.get_error("POST", f"{duel}/rematch") == (409, "not_friends")
    delete_account(remaining)
    assert (Duel.objects.count(), Deal.objects.count()) == (0, 0)


@pytest.mark.parametrize(("idle_days", "expected_status"), [(0, "resigned"), (30, "expired")])
def test_deletion_does_not_avoid_a_loss(player, friend, duel, clock, idle_days, expected_status):
    accept_duel(friend, duel)
    clock.shift(idle_days * DAY)
    delete_account(friend)
    result = player.get(duel)
    assert result["them"] == {"player": DELETED_PLAYER, "status": expected_status, "score": -140}
    assert result["outcome"] == "won"


def test_the_remaining_player_can_finish(player, friend, duel):
    game = accept_duel(friend, duel)
    delete_account(player)
    assert friend.post(f"{duel}/accept")["outcome"] is None
    friend.resign(game)
    assert friend.get(duel)["outcome"] == "lost"


def test_a_voided_score_stays_voided(player, friend, won_game, duel):
    friend.resign(accept_duel(friend, duel))
    set_voided(Game.objects.get(id=won_game["id"]), True)
    delete_account(player)
    result = friend.get(duel)
    assert (result["them"]["score"], result["outcome"]) == (None, None)


def test_deletion_does_not_restore_the_duels_of_a_banned_player(player, friend, duel):
    friend.resign(accept_duel(friend, duel))
    set_banned(player.load_player().id, True)
    delete_account(player)
    assert friend.get("/duels")["results"] == []


def test_rematches_without_a_result_are_deleted(player, friend, duel):
    friend.resign(accept_duel(friend, duel))
    friend.post(f"{request_rematch(player, duel)[0]}/decline")
    request_rematch(player, duel)
    delete_account(player)
    assert [f"/duels/{row.id}" for row in Duel.objects.all()] == [duel]
    assert Deal.objects.count() == 1


def test_an_idle_guest_with_an_invitation_is_deleted(player, duel, clock):
    clock.shift(31 * DAY)
    clear_idle_guests()
    assert (list(Player.objects.all()), Duel.objects.count()) == ([player.load_player()], 0)
