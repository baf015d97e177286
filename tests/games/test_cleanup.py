import pytest

from accounts.models import Player, RateCounter, Reservation, Token
from accounts.tasks import clear_dead_rows
from games import cleanup, expiry
from games.models import Game
from games.tasks import clear_idle_guests, expire_games
from tests.support.api_client import ApiClient
from tests.support.times import DAY, HOUR, REVEAL_TIME


@pytest.mark.once
def test_abandoned_games_are_expired_and_never_deleted(player, clock, monkeypatch):
    monkeypatch.setattr(expiry, "BATCH_SIZE", 2)
    player.start()
    for _ in range(5):
        player.start_custom()
    clock.move_to(REVEAL_TIME)
    expire_games()
    assert list(Game.objects.exclude(status="playing").values_list("mode", "score")) == [("daily", -140)]
    clock.shift(30 * DAY)
    expire_games()
    assert list(Game.objects.values_list("status", "score")) == [("expired", -140)] * 6


def test_cleanup_deletes_only_expired_rows(ada, player, clock):
    def clean_up_and_count_rows():
        clear_dead_rows()
        return Token.objects.count(), RateCounter.objects.count(), Reservation.objects.count()

    player.post("/games", {"mode": "daily"}, expect=201, headers={"Idempotency-Key": "1"})
    assert clean_up_and_count_rows() == (2, 2, 1)
    clock.shift(HOUR)
    assert clean_up_and_count_rows() == (2, 0, 1)
    clock.shift(DAY)
    assert clean_up_and_count_rows() == (2, 0, 0)
    clock.shift(3650 * DAY)
    assert clean_up_and_count_rows() == (1, 0, 0)
    assert player.get("/me")["id"] == player.id


def test_cleanup_deletes_only_idle_guests_without_games(ada, player, other, clock, monkeypatch):
    monkeypatch.setattr(cleanup, "BATCH_SIZE", 2)
    player.start()
    for _ in range(3):
        ApiClient.create_guest().add_friend(ada)
    clock.shift(29 * DAY)
    other.get("/me")
    clear_idle_guests()
    assert Player.objects.count() == 6
    clock.shift(2 * DAY)
    clear_idle_guests()
    assert {str(row.public_id) for row in Player.objects.all()} == {ada.id, player.id, other.id}
