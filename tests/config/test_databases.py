import sqlite3
import time
from contextlib import closing

import pytest
from django.db.utils import ConnectionHandler

from config.databases import build_postgresql_settings, build_sqlite_settings, is_wal_safe, parse_database_url
from tests.support.concurrency import run_concurrently
from tests.support.overrides import SETTINGS_MODULE
from tests.support.processes import run_checked_command, run_server
from tests.support.remote import get_daily_board, query_database, win_daily

pytestmark = pytest.mark.once

UNSAFE_VERSION, SAFE_VERSION = (3, 46, 1), (3, 51, 3)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://ada:secret@db/peaks", {"USER": "ada", "PASSWORD": "secret", "HOST": "db", "PORT": ""}),
        ("POSTGRESQL://ada@db:6432/peaks", {"PASSWORD": "", "PORT": "6432"}),
        ("postgres://ada:p@ss:w%rd#+ [é]@db/peaks", {"PASSWORD": "p@ss:w%rd#+ [é]", "HOST": "db"}),
        ("postgres://ada:a?b@db/peaks", {"PASSWORD": "a?b"}),
        ("postgres://ada%40host:a%2Fb%25@db/peaks", {"USER": "ada@host", "PASSWORD": "a/b%"}),
        ("postgres://ada@[::1]:5433/peaks", {"HOST": "::1", "PORT": "5433"}),
        ("postgres://ada@a:1,[::1]:2,c/peaks", {"HOST": "a,::1,c", "PORT": "1,2,"}),
        ("postgres://ada@%2Frun%2Fpostgresql/peaks", {"HOST": "/run/postgresql"}),
        ("postgres:///peaks?host=/cloudsql/a:b:c&user=ada@b", {"HOST": "/cloudsql/a:b:c", "USER": "ada@b"}),
        ("postgres:///peaks", {"HOST": "", "USER": ""}),
    ],
)
def test_a_database_url_is_parsed(url, expected):
    assert build_postgresql_settings(parse_database_url(url)).items() >= {"NAME": "peaks", **expected}.items()


def test_the_query_overrides_the_default_options():
    parameters = parse_database_url("postgres://db/peaks?connect_timeout=9&sslmode=require")
    options = build_postgresql_settings(parameters)["OPTIONS"]
    assert options.items() >= {"connect_timeout": "9", "sslmode": "require"}.items()


@pytest.mark.parametrize(
    "url",
    [
        "ada:hunter2@db/peaks",
        "postgres://ada:hunter2@db",
        "postgres://ada:hunter2/x@db/peaks",
        "postgres://ada:12/hunter2@db/peaks",
        "postgres://ada:/hunter2@db/peaks",
        "postgres://ada:x@y/hunter2@db/peaks",
        "postgres://ada:hunter2@[::1/peaks",
        "postgres://ada:hunter2@db/peaks?hunter2=1",
        "postgres://ada:hunter2@db/peaks?password=%hunter2",
        "postgres://ada:hunter2@db/peaks%ff",
    ],
)
def test_an_invalid_database_url_is_rejected_without_quoting_it(url):
    with pytest.raises(ValueError, match=r"^(?!.*(hunter2|0xff))"):
        parse_database_url(url)


def test_wal_is_used_only_by_versions_with_the_fix():
    assert all(map(is_wal_safe, [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 52, 0)]))
    assert not any(map(is_wal_safe, [(3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 0), (3, 51, 2)]))


@pytest.fixture
def open_database(tmp_path, monkeypatch, django_db_blocker):
    """A function that opens a Django connection as the given SQLite version would, and returns its journal mode."""

    def open_database(version):
        monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
        with closing(ConnectionHandler({"default": build_sqlite_settings(tmp_path / "db")})["default"]) as database:
            database.cursor().execute("CREATE TABLE IF NOT EXISTS example (id)")
            # A process keeps its connection while the others start.
            time.sleep(0.05)
            return database.cursor().execute("PRAGMA journal_mode").fetchone()[0]

    with django_db_blocker.unblock():
        yield open_database


@pytest.mark.slow
def test_concurrent_connections_switch_the_journal_mode(open_database):
    for version, journal_mode in [(SAFE_VERSION, "wal"), (UNSAFE_VERSION, "truncate")] * 10:
        assert run_concurrently(*[lambda version=version: open_database(version)] * 8) == [journal_mode] * 8


@pytest.mark.slow
def test_a_database_that_another_program_holds_in_wal_mode_still_opens(tmp_path, open_database, caplog):
    open_database(SAFE_VERSION)
    with closing(sqlite3.connect(tmp_path / "db")) as other_connection:
        other_connection.execute("SELECT * FROM example")
        assert open_database(UNSAFE_VERSION) == "wal"
    assert "journal mode not changed" in caplog.text
    assert open_database(UNSAFE_VERSION) == "truncate"


@pytest.mark.slow
def test_a_wal_database_serves_concurrent_games_under_the_rollback_journal(tmp_path):
    run_checked_command(tmp_path, "migrate")
    query_database(tmp_path, {}, "PRAGMA journal_mode=WAL")
    with run_server(tmp_path, TEST_SQLITE_VERSION="3.46.1", **SETTINGS_MODULE) as url:
        (_, game), *_ = run_concurrently(*[lambda: win_daily(url, tmp_path, {})] * 6)
        assert len(get_daily_board(url, game["date"])) == 6
        assert not list(tmp_path.glob("*-wal"))
    log = (tmp_path / "serve.log").read_text()
    assert '"ERROR"' not in log and "database unavailable" not in log
