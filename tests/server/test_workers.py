import psycopg
import pytest
from celery import Celery

from config.schedule import TASK_INTERVAL_SECONDS
from tests.support.processes import TRIPEAKS, Process, build_environment, run_command, wait_until
from tests.support.remote import query_database

pytestmark = pytest.mark.servers

DEAL_COUNT_QUERY = "SELECT count(date) FROM challenges_deal"


@pytest.fixture
def worker(tmp_path, servers):
    assert run_command(tmp_path, "migrate", **servers).returncode == 0
    with Process([TRIPEAKS, "worker"], build_environment(tmp_path, **servers), tmp_path / "worker.log") as process:
        yield process


@pytest.fixture
def send_task(servers):
    """A function that publishes a task by name, as beat does."""
    options = {"global_keyprefix": "tripeaks:"}
    with Celery(set_as_current=False, broker=servers["REDIS_URL"], broker_transport_options=options) as sender:
        yield lambda task: sender.send_task(task, queue="tripeaks")


def get_succeeded_tasks(servers):
    return {task for (task,) in query_database(None, servers, "SELECT task FROM config_taskrun")}


def test_beat_and_a_worker_run_every_task_through_redis(tmp_path, servers, redis, worker):
    assert "No task succeeded" in run_command(tmp_path, "check_tasks", **servers).stderr
    with Process([TRIPEAKS, "beat"], build_environment(tmp_path, **servers), tmp_path / "beat.log") as beat:
        worker.wait_for(lambda: get_succeeded_tasks(servers) == set(TASK_INTERVAL_SECONDS))
        assert beat.stop() == 0
    assert query_database(None, servers, DEAL_COUNT_QUERY) == [(8,)]
    assert redis.client.keys("tripeaks:board:*:proof")
    assert run_command(tmp_path, "check_tasks", **servers).returncode == 0
    assert worker.stop() == 0


def test_a_worker_recovers_from_database_and_broker_outages(servers, postgres, redis, worker, send_task):
    send_task("games.tasks.expire_games")
    worker.wait_for(lambda: get_succeeded_tasks(servers))
    postgres.kill()
    send_task("games.tasks.expire_games")
    worker.wait_for(lambda: "database unavailable" in worker.read_log())
    redis.kill()
    postgres.start()
    redis.start()
    send_task("accounts.tasks.send_mail")
    worker.wait_for(lambda: "accounts.tasks.send_mail" in get_succeeded_tasks(servers))
    assert redis.password not in worker.read_log() and postgres.password not in worker.read_log()


def test_a_blocked_task_does_not_starve_other_tasks(servers, worker, send_task):
    blocked_count_query = "SELECT count(*) FROM pg_locks WHERE NOT granted"
    with psycopg.connect(servers["DATABASE_URL"]) as lock_holder:
        lock_holder.execute("LOCK TABLE accounts_pendingmail")
        for _ in range(3 * len(TASK_INTERVAL_SECONDS)):
            send_task("accounts.tasks.send_mail")
        send_task("games.tasks.expire_games")
        worker.wait_for(lambda: get_succeeded_tasks(servers) == {"games.tasks.expire_games"})
        wait_until(lambda: query_database(None, servers, blocked_count_query) == [(1,)])
    worker.wait_for(lambda: "accounts.tasks.send_mail" in get_succeeded_tasks(servers))
