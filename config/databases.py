"""The `DATABASES` entry for `DATABASE_URL`, or for the embedded database."""

import sqlite3
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

_CONNECTION_DEFAULTS = {
    "connect_timeout": 2,
    "tcp_user_timeout": 5000,
    # Without probes, a query whose server has vanished would wait for hours.
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    # Of several hosts, this chooses the primary.
    "target_session_attrs": "read-write",
    # Statements are prepared only with both of these.
    "server_side_binding": True,
    "prepare_threshold": 2,
}


def parse_database_url(url: str) -> dict[str, Any]:
    """Return libpq's connection parameters. No error message quotes `url`, which may hold a password."""
    scheme, _, rest = url.partition("://")
    if scheme.lower() not in ("postgres", "postgresql"):
        raise ValueError("start it with postgres:// or postgresql://")
    # Split here, because libpq rejects a password with an unescaped @ or %, which people do paste.
    credentials, at_sign, _ = rest.partition("/")[0].rpartition("@")
    if "@" in rest.partition("/")[2].partition("?")[0]:
        # Part of the password would be read as the host or the database's name, which connection errors quote.
        raise ValueError("percent-encode any / in the password, and any @ in the database's name")
    user, _, password = map(unquote, credentials.partition(":"))
    try:
        parameters = conninfo_to_dict(f"postgresql://{rest.removeprefix(credentials + at_sign)}")
    except ProgrammingError, UnicodeError:
        raise ValueError("libpq does not accept its hosts or its query") from None
    if not parameters.get("dbname"):
        raise ValueError("end it with the database's name")
    if str(parameters.get("port", "")).strip("0123456789,"):
        raise ValueError("a port must be a number; percent-encode any / in the password")
    return {"user": user, "password": password, **parameters}


def build_postgresql_settings(parameters: dict[str, Any]) -> dict[str, Any]:
    options = {**_CONNECTION_DEFAULTS, **parameters}
    keys = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}
    return {"ENGINE": "common.postgresql", **{key: options.pop(keys[key], "") for key in keys}, "OPTIONS": options}


def build_sqlite_settings(path: Path) -> dict[str, Any]:
    journal_mode = "WAL" if is_wal_safe(sqlite3.sqlite_version_info) else "TRUNCATE"
    return {
        "ENGINE": "common.sqlite",
        "NAME": path,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            "init_command": "PRAGMA synchronous=FULL",
            "journal_mode": journal_mode,
        },
    }


def is_wal_safe(version: tuple[int, ...]) -> bool:
    """Return whether this SQLite has the fix for the WAL-reset race, in which concurrent writers corrupt a database."""
    return version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
