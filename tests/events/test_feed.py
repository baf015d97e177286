import random
import threading
import time

import pytest
from django.db import transaction

from events import tasks
from events.feed import emit_event
from events.models import Event, Wakeup
from events.wakeups import WakeupPoller
from games.models import Game
from leaderboard.standings import set_voided
from multiplayer.tasks import announce_duels
from tests.support.api_client import ApiClient
from tests.support.concurrency import run_concurrently
from tests.support.matches import list_event_types
from tests.support.times import DAY, HOUR
from tripeaks.moves import DRAW


def list_events(player):
    return [(event["type"], event["data"]) for event in player.get("/me/events")["results"]]


def test_friend_events_are_sent_once_and_never_across_a_block(player, other, ada):
    ada.call("PUT", f"/blocks/{player.id}", expect=204)
    for recipient in (other, other, ada):
        player.send("POST", "/friend-requests", {"player_id": recipient.id})
    for _ in range(2):
        other.post(f"/friend-requests/{player.id}/accept")
    assert list_events(other) == [("friend.requested", {"player_id": player.id})]
    assert list_events(player) == [("friend.accepted", {"player_id": other.id})]
    assert list_events(ada) == []


@pytest.mark.parametrize("ending", ["win", "resign", "expire", "before"])
def test_a_duel_is_announced_once_however_it_ends(player, friend, clock, ending):
    game = player.lose_game(player.start("practice", winnable=True))
    if ending == "before":
        friend.win_game(friend.start("shared", code=player.share(game)))
    duel = player.create_duel(friend, game)
    friend_game = friend.get(f"/games/{friend.post(f'/duels/{duel["id"]}/accept')['game_id']}")
    if ending == "win":
        friend.win_game(friend_game)
    elif ending == "resign":
        friend.resign(friend_game)
    elif ending == "expire":
        assert list_event_types(player)[-1] == "duel.accepted"
        clock.shift(30 * DAY)
    if ending != "expire":
        assert Event.objects.filter(type="duel.finished").count() == 2
    outcome = "tied" if ending in ("resign", "expire") else "lost"
    expected = [
        ("duel.accepted", {"duel_id": duel["id"]}),
        ("duel.finished", {"duel_id": duel["id"], "outcome": outcome}),
    ]
    assert list_events(player)[1:] == expected
    announce_duels()
    assert list_event_types(friend)[1:] == ["duel.invited", "duel.finished"]


def test_a_declined_or_withdrawn_duel_is_announced_once(player, friend):
    declined, withdrawn = (player.create_duel(friend, player.lose_game(player.start("practice"))) for _ in range(2))
    for _ in range(2):
        friend.post(f"/duels/{declined['id']}/decline")
        player.call("DELETE", f"/duels/{withdrawn['id']}", expect=204)
    assert list_event_types(player)[1:] == ["duel.declined"]
    assert list_event_types(friend)[1:] == ["duel.invited", "duel.invited", "duel.withdrawn"]


def test_a_void_and_its_undoing_are_announced(player):
    game = player.win_game()
    for is_voided in (True, True, False):
        set_voided(Game.objects.get(), is_voided)
    assert list_events(player) == [
        (event_type, {"game_id": game["id"]}) for event_type in ("score.voided", "score.restored")
    ]


def test_a_cursor_outlives_its_event_and_a_step_of_the_clock(player, clock):
    player_id = player.load_player().id
    emit_event(player_id, "score.voided")
    cursor = player.get("/me/events")["cursor"]
    assert player.get(f"/me/events?after={cursor}") == {"results": [], "cursor": cursor}
    clock.shift(30 * DAY + HOUR)
    tasks.delete_old_events()
    assert (player.get("/me/events")["results"], Wakeup.objects.count()) == ([], 0)
    emit_event(player_id, "duel.invited")
    clock.shift(-HOUR)
    emit_event(player_id, "duel.accepted")
    assert [event["type"] for event in player.get(f"/me/events?after={cursor}")["results"]] == [
        "duel.invited",
        "duel.accepted",
    ]
    assert player.get_error("GET", "/me/events?after=soon") == (400, "invalid_request")


@pytest.mark.parametrize("seed", range(3))
def test_a_reader_gets_every_event_once_while_transactions_commit_out_of_order(transactional_db, seed):
    reader, other = ApiClient.create_guest(), ApiClient.create_guest()
    player_ids = [player.load_player().id for player in (reader, other)]
    committed, finished_writers = [], threading.Semaphore(0)

    def write_events(writer):
        rng = random.Random(f"{seed} {writer}")
        try:
            for index in range(15):
                player_id, label = rng.choice(player_ids), f"{writer}.{index}"
                with transaction.atomic():
                    emit_event(player_id, "score.voided", label=label)
                    time.sleep(rng.random() / 200)
                    if rng.random() < 0.2:
                        transaction.set_rollback(True)
                    elif player_id == player_ids[0]:
                        committed.append(label)
        finally:
            finished_writers.release()

    def read_feed():
        rng, cursor, labels, writer_count = random.Random(seed), "", [], 4
        while True:
            is_complete = not writer_count
            page = reader.get(f"/me/events?after={cursor}&limit={rng.randint(1, 5)}")
            if is_complete and not page["results"]:
                return labels
            # Otherwise the response is lost, and the reader asks again with its old cursor.
            if rng.random() < 0.8:
                cursor, labels = page["cursor"], labels + [event["data"]["label"] for event in page["results"]]
            writer_count -= finished_writers.acquire(blocking=False)

    labels, *_ = run_concurrently(read_feed, *(lambda writer=writer: write_events(writer) for writer in range(4)))
    assert labels == committed != []


def test_the_poller_returns_a_wakeup_that_commits_after_a_later_one(db):
    poller = WakeupPoller()
    Wakeup.objects.bulk_create([Wakeup(id=1, player_id=10), Wakeup(id=3, player_id=30)])
    assert sorted(poller.poll_wakeups()) == [(1, 10), (3, 30)]
    Wakeup.objects.create(id=2, player_id=20)
    assert (poller.poll_wakeups(), poller.poll_wakeups()) == ([(2, 20)], [])


def test_home_has_my_game_my_friends_results_and_what_waits_for_me(player, friend, other, ada):
    player.add_friend(ada)
    other.post("/friend-requests", {"player_id": player.id}, expect=201)
    other.win_game()
    game = player.play(player.start(), [DRAW])
    ada.play(ada.start(), [DRAW])
    won = friend.win_game()
    duel = friend.create_duel(player, won)
    home = player.get("/me/home")
    assert (home["player"], home["daily"], home["inbox"]) == tuple(map(player.get, ("/me", "/daily", "/inbox")))
    assert (home["game"], home["open_games"], home["inbox"]["duels"][0]["id"]) == (game, [game], duel["id"])
    assert (home["streaks"], home["cursor"]) == (player.get("/me/stats")["daily"], player.get("/me/events")["cursor"])
    assert [(row["player"]["id"], row["status"], row["score"], row["cards_left"]) for row in home["friends"]] == [
        (friend.id, "won", won["score"], 0),
        (ada.id, "playing", None, 28),
    ]
