"""Raw SQL helpers for hot paths, where building a query in the ORM costs more than running it.

The same SQL runs on PostgreSQL and SQLite. Pass a UUID as its `hex`, and convert a datetime with `to_naive`.
"""

import datetime as dt
import threading
from collections.abc import Iterable, Mapping, Sequence, Sized
from itertools import batched, chain
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.utils import CursorWrapper
from psycopg.pq import Format

Parameters = Sequence[Any] | Mapping[str, Any]

MAX_CACHED_CURSORS = 200
ROWS_PER_INSERT = 100
FOR_UPDATE = "FOR UPDATE" if connections[DEFAULT_DB_ALIAS].features.has_select_for_update else ""
FOR_SHARE = FOR_UPDATE.replace("UPDATE", "SHARE")
"""Empty on SQLite, where a transaction already holds the database's only write lock."""


class _CursorCache(threading.local):
    """One cursor per statement. A cursor that repeats a statement reuses its type converters, halving the cost."""

    def __init__(self) -> None:
        self.database = connections[DEFAULT_DB_ALIAS]
        self.connection_key: object = None
        self.cursors: dict[str, CursorWrapper] = {}

    def execute(self, sql: str, parameters: Parameters) -> CursorWrapper:
        database = self.database
        if database.connection is None:
            database.ensure_connection()
        connection_key = (database.connection, database.force_debug_cursor)
        if connection_key != self.connection_key or len(self.cursors) > MAX_CACHED_CURSORS:
            self.connection_key, self.cursors = connection_key, {}
        cursor = self.cursors.get(sql) or self.cursors.setdefault(sql, self._create_cursor())
        cursor.execute(sql, parameters)
        return cursor

    def _create_cursor(self) -> CursorWrapper:
        cursor = self.database.cursor()
        if self.database.vendor == "postgresql":
            # The binary format avoids formatting and parsing timestamps, UUIDs and bytes as text.
            cursor.cursor.format = Format.BINARY
        return cursor


_cursor_cache = _CursorCache()


def fetch_rows(sql: str, parameters: Parameters) -> list[Any]:
    rows: list[Any] = _cursor_cache.execute(sql, parameters).fetchall()
    return rows


def execute_statement(sql: str, parameters: Parameters) -> int:
    """Execute `sql` and return the number of affected rows."""
    return int(_cursor_cache.execute(sql, parameters).rowcount)


def build_placeholders(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def expand_values(template: str, rows: Sequence[Sequence[Any]]) -> tuple[str, list[Any]]:
    """Return `template` with a multi-row VALUES list for `rows` in place of its `{}`, and the flattened parameters."""
    row_placeholders = f"({build_placeholders(rows[0])})"
    return template.format(", ".join([row_placeholders] * len(rows))), [*chain.from_iterable(rows)]


def insert_rows(template: str, rows: Iterable[Sequence[Any]]) -> None:
    """Run `template`, an INSERT with `VALUES {}`, in batches that stay within the databases' parameter limits."""
    for batch in batched(rows, ROWS_PER_INSERT, strict=False):
        execute_statement(*expand_values(template, batch))


def to_naive(timestamp: dt.datetime) -> dt.datetime:
    """Drop the time zone of a UTC `timestamp`. SQLite stores naive UTC values, and PostgreSQL sessions use UTC."""
    return timestamp.replace(tzinfo=None)


def to_aware(timestamp: dt.datetime) -> dt.datetime:
    return timestamp if timestamp.tzinfo else timestamp.replace(tzinfo=dt.UTC)


def to_uuid(value: UUID | str) -> UUID:
    return UUID(value) if isinstance(value, str) else value
