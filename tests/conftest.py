import datetime as dt

import pytest
import time_machine
from django.conf import settings
from hypothesis import settings as hypothesis_settings

from challenges.views.deals import render_daily
from common import redis_client
from leaderboard.pages import rendered_pages
from leaderboard.summaries import count_day
from tests.support.api_client import ApiClient
from tests.support.processes import run_command, run_server, wait_until

pytest_plugins = ["tests.support.server_fixtures"]

NOON = dt.datetime(2027, 1, 2, 12, tzinfo=dt.UTC)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_runtest_setup(item):
    if item.get_closest_marker("servers") and not settings.REDIS_URL:
        pytest.skip("needs PostgreSQL and Redis")
    # Subprocesses use the system clock, and a test must not span the daily rollover at 00:00 UTC.
    wait_until(lambda: dt.datetime.now(dt.UTC).time() < dt.time(23, 58), timeout_seconds=180)


@pytest.fixture(autouse=True)
def _clear_caches():
    render_daily.cache_clear()
    count_day.cache_clear()
    rendered_pages.clear()
    if settings.REDIS_URL:
        redis_client.get_client().retry_at = 0
        redis_client.get_client().client.flushdb()


@pytest.fixture
def clock():
    """Frozen at noon UTC on Saturday 2027-01-02. Use `clock.move_to(...)` and `clock.shift(...)`."""
    with time_machine.travel(NOON, tick=False) as frozen_clock:
        yield frozen_clock


@pytest.fixture
def anonymous_client(db, clock):
    return ApiClient()


@pytest.fixture
def player(db, clock):
    return ApiClient.create_guest()


@pytest.fixture
def other(db, clock):
    return ApiClient.create_guest()


@pytest.fixture(scope="session")
def api_server(tmp_path_factory):
    """The URL of a web process on SQLite, without Celery, that allows the CORS origin https://game.example."""
    data_dir = tmp_path_factory.mktemp("api-server")
    run_command(data_dir, "migrate").check_returncode()
    environment = {"TRIPEAKS_CORS_ORIGINS": "https://game.example", "TRIPEAKS_RATE_LIMIT_SCALE": "100"}
    with run_server(data_dir, "web", "--workers", "1", **environment) as url:
        yield url
