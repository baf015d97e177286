"""PostgreSQL session settings and limits, for which the ORM has no API."""

from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper

from common import sql
from common.postgresql.base import DatabaseWrapper

STATEMENT_TIMEOUT_SECONDS = 10

_FREE_CONNECTIONS = """
    SELECT current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int
        - (SELECT sum(numbackends) FROM pg_stat_database)
"""


def configure_request_connection(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Receive `connection_created` in a web process. Tasks and commands may take longer, and may scan tables."""
    if isinstance(connection, DatabaseWrapper):
        # With seq scans, a plan prepared while the outbox was empty, or full of other boards, scans it on every read.
        connection.set_session_parameters(statement_timeout=f"{STATEMENT_TIMEOUT_SECONDS}s", enable_seqscan="off")


def count_free_connections() -> int:
    return int(sql.fetch_rows(_FREE_CONNECTIONS, [])[0][0])
