"""Django's SQLite backend, with a `journal_mode` option that is safe when several processes start at once."""

import logging
import random
import sqlite3
import time
from typing import Any

from django.db.backends.sqlite3 import base

SWITCH_TIMEOUT_SECONDS = 3

logger = logging.getLogger(__name__)


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """A switch to or from WAL needs exclusive access, and ignores the busy timeout, so it is retried here."""
        parameters = dict(conn_params)
        journal_mode = parameters.pop("journal_mode")
        deadline = time.monotonic() + SWITCH_TIMEOUT_SECONDS
        while True:
            connection = super().get_new_connection(parameters)
            try:
                connection.execute(f"PRAGMA journal_mode={journal_mode}").close()
                return connection
            except sqlite3.OperationalError as error:
                is_busy = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if is_busy and time.monotonic() > deadline:
                    logger.warning("journal mode not changed: another program has the database open")
                    return connection
                # Closed, because an open connection to a WAL database prevents the switch of any other.
                connection.close()
                if not is_busy:
                    raise
            time.sleep(random.uniform(0, 0.05))
