import pytest

from tests.servers import run_pgbouncer
from tests.support.concurrency import run_concurrently
from tests.support.processes import run_checked_command, run_web_server
from tests.support.programs import require_program
from tests.support.remote import get_daily_board, query_database, win_daily
from tests.support.tasks import run_worker_and_beat, wait_for_every_task

pytestmark = [pytest.mark.servers, pytest.mark.slow]


@pytest.mark.parametrize("pool_mode", ["session", "transaction"])
def test_every_command_works_through_pgbouncer(tmp_path, servers, postgres, pool_mode):
    require_program("pgbouncer")
    # With round robin, consecutive transactions of a client run in different sessions.
    with run_pgbouncer(postgres, pool_mode, server_round_robin=1) as pgbouncer:
        settings = servers | {"DATABASE_URL": pgbouncer.url}
        run_checked_command(tmp_path, "prepare", **settings)
        with run_web_server(tmp_path, settings) as url, run_worker_and_beat(tmp_path, settings) as (worker, _):
            (_, game), _ = run_concurrently(*[lambda: win_daily(url, tmp_path, servers)] * 2)
            wait_for_every_task(worker, tmp_path, servers)
            run_checked_command(tmp_path, "rebuild_boards", **settings)
            assert len(get_daily_board(url, game["date"])) == 2
            run_checked_command(tmp_path, "backup", tmp_path / "backup", **settings)
            # No session state leaks to other clients.
            assert pgbouncer.fetch_value("SHOW enable_seqscan") == "on"
            assert pgbouncer.fetch_value("SELECT count(*) FROM pg_prepared_statements") == 0
        assert "database unavailable" not in worker.read_log()

        postgres.create_database("restored")
        settings["DATABASE_URL"] = pgbouncer.build_url("restored")
        run_checked_command(tmp_path, "restore", tmp_path / "backup", **settings)
        assert query_database(tmp_path, settings, "SELECT status FROM games_game") == [("won",)] * 2
