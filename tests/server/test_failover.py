"""Restarts and failovers of PostgreSQL and Redis under running processes."""

import pytest

from common.pools import THREAD_COUNTS, Pool
from tests.servers import run_postgres, run_redis
from tests.support.processes import is_ready, run_checked_command, run_web_server, wait_until
from tests.support.remote import call_api, get_daily_board, send_request, wait_for_board_read, win_daily
from tests.support.tasks import run_worker_and_beat, wait_for_every_task

pytestmark = [pytest.mark.servers, pytest.mark.slow]

REQUEST_COUNT = 4 * THREAD_COUNTS[Pool.FAST]
"""Enough sequential requests to reach every thread of the pool."""


def create_guests(url):
    return [call_api(url, "POST", "/auth/guest")["token"] for _ in range(REQUEST_COUNT)]


def test_no_request_fails_after_a_restart(tmp_path, servers, postgres):
    run_checked_command(tmp_path, "migrate", **servers)
    with run_web_server(tmp_path, servers) as url:
        create_guests(url)
        postgres.restart()
        create_guests(url)
        postgres.kill()
        postgres.start()
        create_guests(url)


@pytest.mark.parametrize("query", ["", "?target_session_attrs=any"])
def test_a_read_only_server_is_not_ready(tmp_path, postgres, query):
    settings = {"DATABASE_URL": postgres.url + query}
    run_checked_command(tmp_path, "migrate", **settings)
    with run_web_server(tmp_path, settings) as url:
        create_guests(url)
        postgres.set_read_only(True)
        for _ in range(REQUEST_COUNT):
            assert not is_ready(url) and is_ready(url, "/healthz")
            assert send_request(url, "POST", "/auth/guest").status_code == 503
        postgres.set_read_only(False)
        wait_until(lambda: is_ready(url))


def test_every_process_follows_a_postgresql_failover_and_serves_no_stale_read(tmp_path, servers, postgres):
    with run_postgres(durable=False, primary=postgres) as standby:
        settings = servers | {"DATABASE_URL": postgres.build_multi_host_url(standby)}
        run_checked_command(tmp_path, "prepare", **settings)
        with run_web_server(tmp_path, settings) as url, run_worker_and_beat(tmp_path, settings) as (worker, _):
            _, game = win_daily(url, tmp_path, servers)
            postgres.fail_over(standby)
            standby_settings = {"DATABASE_URL": standby.url}
            with run_web_server(tmp_path, settings) as other_url:
                token = call_api(other_url, "POST", "/auth/guest")["token"]
            # The old primary does not have this token, and a 401 would make a client discard it.
            statuses = [send_request(url, "GET", "/me", token=token).status_code for _ in range(REQUEST_COUNT)]
            assert set(statuses) <= {200, 503} and statuses.count(503) <= THREAD_COUNTS[Pool.FAST]
            win_daily(url, tmp_path, standby_settings)
            assert len(get_daily_board(url, game["date"])) == 2
            wait_for_every_task(worker, tmp_path, standby_settings)


def test_every_process_follows_a_redis_failover(tmp_path, servers, redis):
    run_checked_command(tmp_path, "prepare", **servers)
    with run_redis() as successor, run_web_server(tmp_path, servers) as url:
        with run_worker_and_beat(tmp_path, servers) as (worker, _):
            session, game = win_daily(url, tmp_path, servers)
            wait_for_every_task(worker, tmp_path, servers)
            get_daily_board(url, game["date"])
            redis.fail_over(successor)
            win_daily(url, tmp_path, servers)
            assert len(get_daily_board(url, game["date"])) == 2
            wait_for_every_task(worker, tmp_path, servers)
        run_checked_command(tmp_path, "rebuild_boards", **servers)
        wait_for_board_read(redis, url, session["token"])


def test_a_worker_waits_for_a_read_only_redis_without_leaking_connections(tmp_path, servers, redis):
    run_checked_command(tmp_path, "migrate", **servers)
    with run_redis() as primary, run_worker_and_beat(tmp_path, servers) as (worker, _):
        wait_for_every_task(worker, tmp_path, servers)
        client_count = redis.client.info("clients")["connected_clients"]
        redis.client.replicaof("127.0.0.1", primary.port)
        worker.wait_for(lambda: worker.read_log().count("read-only replica") >= 2)
        assert redis.client.info("clients")["connected_clients"] <= client_count
        redis.client.replicaof("NO", "ONE")
        wait_for_every_task(worker, tmp_path, servers)
    assert redis.password not in worker.read_log()
