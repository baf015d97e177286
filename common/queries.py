"""Statements about the PostgreSQL server itself, for which the ORM has no API."""

import datetime as dt

from common import sql


def fetch_database_time() -> dt.datetime:
    database_time: dt.datetime = sql.fetch_rows("SELECT clock_timestamp()", [])[0][0]
    return database_time


def is_server_read_only() -> bool:
    return bool(sql.fetch_rows("SELECT current_setting('transaction_read_only') = 'on'", [])[0][0])
