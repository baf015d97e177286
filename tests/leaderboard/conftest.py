import pytest
from django.conf import settings

from leaderboard import cache_maintenance
from leaderboard.backends import sql_board


@pytest.fixture(autouse=True)
def _boards_in_redis(db, clock):
    """Cache the recent boards before each test that uses Redis, as a running worker would."""
    cache_maintenance.sync_board_caches()


@pytest.fixture
def disable_sql_fallback(monkeypatch):
    """Return a function that makes later SQL board reads fail the test. It is a no-op in embedded mode."""

    def block_sql_reads():
        if settings.REDIS_URL:
            for name in ("read_page", "read_rank_window", "read_score_rank"):
                monkeypatch.setattr(sql_board, name, lambda *_: pytest.fail("the board was read from SQL"))

    return block_sql_reads
