import re
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.servers import find_postgres_program
from tests.support.api_client import PASSWORD
from tests.support.processes import (
    build_shell_environment,
    run_checked_command,
    run_command,
    run_web_server,
)
from tests.support.remote import call_api, get_daily_board, query_database, win_daily

pytestmark = pytest.mark.slow

ADD_LOG_ENTRY = """
    INSERT INTO audit_logentry (at, action, staff_name, player_id, player_name, reason)
    VALUES ('2027-01-02 03:04:05.678901', 'ban', 'staff', '00000000000000000000000000000001', 'José', 'a reason')
"""


@contextmanager
def run_seeded_server(data_dir, settings):
    """Yield the URL of a server with one won game, and a function that compares a restored server with it."""
    run_checked_command(data_dir, "prepare", **settings)
    query_database(data_dir, settings, ADD_LOG_ENTRY)
    with run_web_server(data_dir, settings) as url:
        session, game = win_daily(url, data_dir, settings)
        call_api(url, "POST", "/auth/register", {"username": "José", "password": PASSWORD}, session["token"])
        paths = [f"/games/{game['id']}", f"/games/{game['id']}/moves", "/me/stats", "/daily/commitments"]
        paths += [f"/leaderboards/daily/{game['date']}", "/leaderboards/all-time/me"]

        def fetch_responses(url):
            return [call_api(url, "GET", path, token=session["token"]) for path in paths]

        def check_restored(url, data_dir, settings):
            assert fetch_responses(url) == expected_responses
            assert call_api(url, "POST", "/auth/login", {"username": "José", "password": PASSWORD})["token"]
            # New rows need ids that follow the restored ones.
            win_daily(url, data_dir, settings)
            assert len(get_daily_board(url, game["date"])) == 2

        expected_responses = fetch_responses(url)
        yield url, check_restored


def read_tables(path):
    with closing(sqlite3.connect(path)) as database:
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        # A restore assigns new board versions.
        names -= {"django_migrations", "sqlite_sequence", "leaderboard_board"}
        return {name: sorted(database.execute(f"SELECT * FROM {name}"), key=repr) for name in names}


def test_an_embedded_backup_restores_in_both_deployment_modes(tmp_path, deployment_settings):
    source_dir, target_dir, backup = tmp_path / "old", tmp_path / "new", tmp_path / "peaks.backup"
    with run_seeded_server(source_dir, {}) as (_, check_restored):
        run_checked_command(source_dir, "backup", backup)
    assert backup.stat().st_mode & 0o777 == 0o600
    # `prepare` creates daily deals, which the restore must replace.
    run_checked_command(target_dir, "prepare", **deployment_settings)
    run_checked_command(target_dir, "restore", backup, **deployment_settings)

    run_checked_command(target_dir, "backup", tmp_path / "again.backup", **deployment_settings)
    assert read_tables(tmp_path / "again.backup") == read_tables(backup)
    with run_web_server(target_dir, deployment_settings) as url:
        check_restored(url, target_dir, deployment_settings)
    assert "This database has accounts" in run_command(target_dir, "restore", backup, **deployment_settings).stderr


@pytest.mark.servers
@pytest.mark.parametrize("tool", ["tripeaks", "pg_dump"])
def test_redis_entries_newer_than_the_backup_are_not_served(tmp_path, postgres, redis, servers, tool):
    backup = tmp_path / "peaks.backup"
    restored_settings = servers | {"DATABASE_URL": postgres.create_database("restored")}
    with run_seeded_server(tmp_path, servers) as (url, check_restored):
        run_checked_command(tmp_path, "rebuild_boards", **servers)
        if tool == "tripeaks":
            run_checked_command(tmp_path, "backup", backup, **servers)
        else:
            subprocess.run([find_postgres_program("pg_dump"), "-Fc", "-f", backup, postgres.url], check=True)
        _, game = win_daily(url, tmp_path, servers)
        assert len(get_daily_board(url, game["date"])) == 2
        assert 2 in {redis.client.zcard(key) for key in redis.client.keys("tripeaks:board:*[0-9]")}

    if tool == "tripeaks":
        run_checked_command(tmp_path, "restore", backup, **restored_settings)
    else:
        command = [
            find_postgres_program("pg_restore"),
            "--no-owner",
            "-1",
            "-d",
            restored_settings["DATABASE_URL"],
            backup,
        ]
        subprocess.run(command, check=True)
        run_checked_command(tmp_path, "prepare", **restored_settings)
        run_checked_command(tmp_path, "rebuild_boards", **restored_settings)
    with run_web_server(tmp_path, restored_settings) as url:
        check_restored(url, tmp_path, restored_settings)


@pytest.mark.once
def test_commands_report_invalid_databases_and_backups_without_a_traceback(tmp_path):
    def run_failing_command(*arguments):
        result = run_command(tmp_path, *arguments)
        assert result.returncode == 1 and "Traceback" not in result.stderr, result.stderr
        return result.stderr

    backup, corrupt_backup = tmp_path / "peaks.backup", tmp_path / "damaged"
    assert "The database is empty" in run_failing_command("backup", backup)
    query_database(tmp_path, {}, "CREATE TABLE of_another_program (id integer)")
    for command in (("backup", backup), ("rebuild_boards",), ("check_tasks",)):
        assert "The database is empty" in run_failing_command(*command)
    # Exit code 1 is reserved for an audit mismatch.
    assert run_command(tmp_path, "audit", "--date", "2027-01-02").returncode == 2
    assert "No such file" in run_failing_command("restore", backup)
    run_checked_command(tmp_path, "migrate")
    run_checked_command(tmp_path, "backup", tmp_path / "empty.backup")
    query_database(tmp_path, {}, ADD_LOG_ENTRY)
    assert "a staff log" in run_failing_command("restore", tmp_path / "empty.backup")
    query_database(
        tmp_path, {}, "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999', '2099-01-01')"
    )
    run_checked_command(tmp_path, "backup", backup)
    assert "already exists" in run_failing_command("backup", backup)
    assert "newer release" in run_failing_command("restore", backup)
    corrupt_backup.write_bytes(backup.read_bytes()[:50_000])
    assert "is damaged" in run_failing_command("restore", corrupt_backup)


@pytest.mark.servers
def test_the_documented_postgresql_migration_never_restores_a_stale_backup(tmp_path, postgres):
    manual = (Path(__file__).parents[2] / "docs" / "production.md").read_text()
    [script] = [block for block in re.findall(r"```sh\n(.*?)```", manual, re.DOTALL) if "move.backup" in block]
    script = script.replace("postgres://... REDIS_URL=redis://...", postgres.url).replace("tripeaks serve", "true")
    settings = build_shell_environment(tmp_path)
    run_checked_command(tmp_path, "migrate")
    run_checked_command(tmp_path, "backup", tmp_path / "move.backup")
    query_database(tmp_path, {}, ADD_LOG_ENTRY)
    assert subprocess.run(["sh", "-c", script], cwd=tmp_path, env=settings).returncode == 1
    (tmp_path / "move.backup").unlink()
    subprocess.run(["sh", "-c", script], cwd=tmp_path, env=settings, check=True)
    assert query_database(tmp_path, {"DATABASE_URL": postgres.url}, "SELECT reason FROM audit_logentry") == [
        ("a reason",)
    ]


def test_a_full_disk_is_reported_without_a_traceback(tmp_path, disk, deployment_settings):
    def check_failure(data_dir, *arguments, **settings):
        result = run_command(data_dir, *arguments, **settings)
        assert result.returncode == 1
        assert re.fullmatch(r"CommandError: Cannot .*(disk is full|No space left on device)\n", result.stderr)
        assert not list(disk.path.glob("tmp*"))

    backup, target_dir = tmp_path / "peaks.backup", disk.path / "data"
    run_checked_command(tmp_path, "migrate", **deployment_settings)
    run_checked_command(tmp_path, "backup", backup, **deployment_settings)
    run_checked_command(target_dir, "check")
    disk.fill(free_bytes=backup.stat().st_size // 2)
    check_failure(tmp_path, "backup", disk.path / "peaks.backup", **deployment_settings)
    assert not (disk.path / "peaks.backup").exists()
    check_failure(target_dir, "restore", backup, **deployment_settings)
    if not deployment_settings:
        # Enough for the working copy of the backup, but not for the new database.
        disk.fill(free_bytes=backup.stat().st_size * 3 // 2)
        check_failure(target_dir, "restore", backup)
    disk.free()
    run_checked_command(target_dir, "restore", backup, **deployment_settings)
