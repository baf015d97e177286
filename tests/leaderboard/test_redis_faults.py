import datetime as dt
import socket
from functools import partial

import pytest
from django.db import connection, connections, transaction

from accounts.players import set_banned
from common import redis_client
from leaderboard import cache_maintenance, drift, outbox, rebuilds, tasks
from leaderboard.backends.redis_board import RedisBoard, StagingBoard
from leaderboard.models import Board, Change, Standing, new_stamp
from leaderboard.periods import Period
from server.queries import configure_request_connection
from tests.support.api_client import ApiClient
from tests.support.boards import DAILY, TODAY, create_winner, get_player_pk, get_ranks, record_win
from tests.support.concurrency import run_concurrently

pytestmark = pytest.mark.servers

BOARD_ID = Period("daily", TODAY).id
KEY = f"tripeaks:board:{BOARD_ID}"


@pytest.fixture
def redis():
    return redis_client.get_client().client


def read_scores(reader):
    """Return the board's scores from `/me`, which bypasses the rendered page cache."""
    return [score for _, score in get_ranks(reader.get(f"{DAILY}/me?reach=50"))]


def inject_during_rebuild(monkeypatch, action):
    """Run `action` once, after a rebuild has staged its first two rows."""
    monkeypatch.setattr(rebuilds, "ROWS_PER_WRITE", 2)
    add_rows, pending = StagingBoard.add_rows, [action]

    def add_rows_then_run_action(staging, rows):
        add_rows(staging, rows)
        if pending:
            pending.pop()()

    monkeypatch.setattr(StagingBoard, "add_rows", add_rows_then_run_action)


@pytest.fixture
def players():
    winners = [create_winner(score) for score in (400, 300, 200, 150)]
    cache_maintenance.sync_board_caches()
    return winners


@pytest.mark.parametrize(
    "corrupt_cache",
    [
        lambda redis: redis.flushdb(),
        lambda redis: redis.delete(KEY),
        lambda redis: redis.zpopmin(KEY),
        lambda redis: redis.set(KEY, "text"),
        lambda redis: redis.set(f"{KEY}:proof", "text"),
    ],
)
def test_corrupt_cache_is_bypassed_and_rebuilt(players, redis, disable_sql_fallback, corrupt_cache):
    corrupt_cache(redis)
    assert read_scores(players[1]) == [400, 300, 200, 150]
    tasks.sync_board_caches()
    disable_sql_fallback()
    assert read_scores(players[1]) == [400, 300, 200, 150]
    assert Board.objects.get(id=BOARD_ID).repairs == 1


def test_an_old_snapshot_of_the_same_size_is_not_served(players, redis, disable_sql_fallback):
    snapshot = {key: redis.dump(key) for key in redis.scan_iter()}
    set_banned(get_player_pk(players[0]), True)
    create_winner(250)
    cache_maintenance.sync_board_caches()
    for key, value in snapshot.items():
        redis.restore(key, 0, value, replace=True)
    assert read_scores(players[1]) == [300, 250, 200, 150]
    tasks.sync_board_caches()
    disable_sql_fallback()
    assert read_scores(players[1]) == [300, 250, 200, 150]


def test_rolled_back_drain_is_retried_without_rebuild(players, disable_sql_fallback):
    create_winner(250)
    with transaction.atomic():
        outbox.drain_outbox(BOARD_ID)
        transaction.set_rollback(True)
    disable_sql_fallback()
    assert read_scores(players[1]) == [400, 300, 250, 200, 150]


def test_delayed_redis_write_does_not_corrupt_reads(players):
    stale_writer = RedisBoard(BOARD_ID, Board.objects.get(id=BOARD_ID).version)
    cheater = create_winner(500)
    set_banned(get_player_pk(cheater), True)
    cache_maintenance.sync_board_caches()
    stale_writer.apply_scores({get_player_pk(cheater): 500}, new_stamp())
    assert players[0].get(f"{DAILY}/me")["rank"] == 1


def test_reads_use_sql_when_pending_changes_exceed_one_batch(players, monkeypatch):
    monkeypatch.setattr(outbox, "BATCH_SIZE", 1)
    create_winner(250), create_winner(240), create_winner(230)
    assert read_scores(players[0]) == [400, 300, 250, 240, 230, 200, 150]


def test_rebuild_keeps_concurrent_writes_and_reads_stay_complete(players, monkeypatch, disable_sql_fallback):
    def write_concurrently():
        set_banned(get_player_pk(players[0]), True)
        create_winner(350)
        assert read_scores(players[1]) == [350, 300, 200, 150]
        set_banned(get_player_pk(players[3]), True)

    disable_sql_fallback()
    inject_during_rebuild(monkeypatch, write_concurrently)
    assert rebuilds.rebuild_cache(BOARD_ID)
    assert not Change.objects.filter(board=BOARD_ID).exists()
    assert read_scores(players[1]) == [350, 300, 200]


def test_a_flush_during_a_rebuild_discards_it(players, monkeypatch, redis):
    inject_during_rebuild(monkeypatch, redis.flushdb)
    assert not rebuilds.rebuild_cache(BOARD_ID)
    assert read_scores(players[1]) == [400, 300, 200, 150]


@pytest.mark.parametrize("take_over", [False, True])
def test_exactly_one_of_two_concurrent_rebuilds_finishes(players, monkeypatch, redis, disable_sql_fallback, take_over):
    finished = []

    def run_second_rebuild():
        create_winner(350)
        finished.append(rebuilds.rebuild_cache(BOARD_ID, take_over=take_over))

    inject_during_rebuild(monkeypatch, run_second_rebuild)
    finished.append(rebuilds.rebuild_cache(BOARD_ID))
    assert finished == [take_over, not take_over]
    disable_sql_fallback()
    assert read_scores(players[1]) == [400, 350, 300, 200, 150]
    assert not redis.keys(f"{StagingBoard.PREFIX}*")


def test_abandoned_rebuild_is_cleaned_up(players, redis, clock, disable_sql_fallback):
    Board.objects.filter(id=BOARD_ID).update(
        build_id=7, build_expires_at=dt.datetime.now(dt.UTC) + rebuilds.BUILD_LEASE.duration
    )
    StagingBoard(BOARD_ID, 7).add_rows([(1, 1)])
    create_winner(350)
    disable_sql_fallback()
    assert read_scores(players[1]) == [400, 350, 300, 200, 150]
    tasks.check_drift()
    assert redis.keys(f"{StagingBoard.PREFIX}*")
    clock.shift(rebuilds.BUILD_LEASE.duration)
    tasks.check_drift()
    assert not redis.keys(f"{StagingBoard.PREFIX}*")
    assert not Change.objects.exists()


def test_drift_check_scans_incrementally_and_repairs_edited_score(players, redis, monkeypatch):
    monkeypatch.setattr(drift, "BATCH_SIZE", 2)
    monkeypatch.setattr(drift, "BATCHES_PER_CHECK", 1)
    redis.zincrby(KEY, 1, redis.zrange(KEY, -1, -1)[0])
    tasks.check_drift()
    assert read_scores(players[1]) != [400, 300, 200, 150]
    tasks.check_drift()
    assert read_scores(players[1]) == [400, 300, 200, 150]


def test_the_drift_check_repairs_a_lost_update(players):
    create_winner(350)
    Change.objects.all().delete()
    tasks.check_drift()
    assert read_scores(players[1]) == [400, 350, 300, 200, 150]


def test_drift_check_ignores_pending_changes(players, monkeypatch):
    monkeypatch.setattr(drift, "drain_outbox", lambda board_id: None)
    set_banned(get_player_pk(players[0]), True)
    record_win(get_player_pk(players[1]), 200, TODAY - dt.timedelta(days=1))
    tasks.check_drift()
    assert not Board.objects.filter(repairs__gt=0).exists()


def test_old_board_is_evicted_and_still_served(players, redis, clock):
    snapshot = redis.dump(KEY)
    clock.shift(dt.timedelta(days=8))
    tasks.sync_board_caches()
    assert not redis.keys(f"{KEY}*")
    redis.restore(KEY, 0, snapshot)
    tasks.sync_board_caches()
    assert not redis.keys(f"{KEY}*")
    assert read_scores(players[1]) == [400, 300, 200, 150]


def test_unresponsive_redis_delays_only_one_request(players, settings, disable_sql_fallback):
    working_url = settings.REDIS_URL
    with socket.create_server(("127.0.0.1", 0)) as unresponsive_server:
        settings.REDIS_URL = f"redis://127.0.0.1:{unresponsive_server.getsockname()[1]}"
        create_winner(350)
        assert [read_scores(player) for player in players] == [[400, 350, 300, 200, 150]] * 4
        tasks.sync_board_caches()
        unresponsive_server.setblocking(False)
        unresponsive_server.accept()[0].close()
        with pytest.raises(BlockingIOError):
            unresponsive_server.accept()
    settings.REDIS_URL = working_url
    disable_sql_fallback()
    assert read_scores(players[1]) == [400, 350, 300, 200, 150]


@pytest.mark.django_db(transaction=True)
def test_change_committed_out_of_order_is_not_lost(players, disable_sql_fallback):
    slow_player = ApiClient.create_guest()
    with transaction.atomic():
        record_win(get_player_pk(slow_player), 350)
        run_concurrently(lambda: (create_winner(250), cache_maintenance.sync_board_caches()))
    disable_sql_fallback()
    assert read_scores(players[1]) == [400, 350, 300, 250, 200, 150]


@pytest.mark.django_db(transaction=True)
def test_concurrent_wins_reads_and_rebuilds_are_consistent(players, disable_sql_fallback):
    def record_win_and_read(player, score):
        record_win(get_player_pk(player), score)
        return score in read_scores(player)

    writers = [partial(record_win_and_read, ApiClient.create_guest(), score) for score in range(210, 222)]
    outcomes = run_concurrently(
        *writers, *[lambda: rebuilds.rebuild_cache(BOARD_ID, take_over=True)] * 3, tasks.check_drift
    )
    assert outcomes[:12] == [True] * 12
    disable_sql_fallback()
    assert read_scores(players[1]) == [400, 300, *range(221, 209, -1), 200, 150]
    assert Board.objects.get(id=BOARD_ID).repairs == 0


def test_the_drift_check_corrects_an_edited_standing_from_the_wins(players):
    Standing.objects.filter(board=BOARD_ID, score=150).update(score=500)
    tasks.check_drift()
    assert read_scores(players[1]) == [400, 300, 200, 150]
    assert not Standing.objects.filter(score=500).exists()


def test_idle_connection_closed_by_redis_is_reopened(players, redis, disable_sql_fallback):
    idle_connection = redis_client.get_client().thread_local.connection
    idle_connection.send_command("CLIENT", "ID")
    assert redis.client_kill_filter(_id=idle_connection.read_response()) == 1
    disable_sql_fallback()
    assert read_scores(players[1]) == [400, 300, 200, 150]


def test_the_drift_check_removes_a_standing_with_no_win(players, player):
    Standing.objects.create(player_id=get_player_pk(player), board=BOARD_ID, score=516)
    tasks.check_drift()
    assert read_scores(players[1]) == [400, 300, 200, 150]


def test_non_integer_score_is_bypassed_and_repaired(players, redis, disable_sql_fallback):
    redis.zincrby(KEY, 0.5, redis.zrange(KEY, 0, 0)[0])
    assert read_scores(players[1]) == [400, 300, 200, 150]
    tasks.check_drift()
    disable_sql_fallback()
    assert read_scores(players[1]) == [400, 300, 200, 150]


def test_outbox_lookup_uses_index_on_request_connection(db):
    Change.objects.bulk_create(Change(board=BOARD_ID + 1, player_id=number) for number in range(2000))
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE leaderboard_change")

    def get_query_plan():
        return Change.objects.filter(board=BOARD_ID + 1, applied=False)[:1].explain()

    assert "Seq Scan" in get_query_plan()
    configure_request_connection(connections["default"])
    assert "change_by_board" in get_query_plan()


def test_script_is_resent_after_script_flush(players, redis, disable_sql_fallback):
    redis.script_flush()
    disable_sql_fallback()
    assert read_scores(players[1]) == [400, 300, 200, 150]
