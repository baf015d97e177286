"""Real processes whose wall clocks are wrong."""

import datetime as dt
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from challenges import days
from tests.support.api_client import build_move_request
from tests.support.overrides import ProcessClock, build_overrides
from tests.support.processes import is_ready, run_checked_command, run_command, run_web_server, wait_until
from tests.support.remote import call_api, get_daily_board, query_database, send_request
from tests.support.tasks import run_worker_and_beat, wait_for_every_task
from tripeaks.moves import DRAW
from tripeaks.rules import Position
from tripeaks.solver import solve

pytestmark = pytest.mark.slow

HOUR_SECONDS = 3600
TWO_DAYS_SECONDS = 48 * HOUR_SECONDS
SKEW_MESSAGE = "clock differs from the database server's"


@pytest.fixture
def process_clock(tmp_path):
    return ProcessClock(tmp_path / "clock")


def start_daily(url):
    token = call_api(url, "POST", "/auth/guest")["token"]
    return token, call_api(url, "POST", "/games", {"mode": "daily"}, token)


@pytest.mark.servers
def test_processes_with_a_fast_clock_refuse_to_work_until_it_is_corrected(tmp_path, servers, postgres, process_clock):
    settings = servers | process_clock.settings
    run_checked_command(tmp_path, "prepare", **settings)
    process_clock.set_offset(TWO_DAYS_SECONDS)
    result = run_command(tmp_path, "prepare", **settings)
    assert result.returncode == 1 and "ahead of the database server's. Correct the clock" in result.stderr

    process_clock.set_offset(0)
    with run_web_server(tmp_path, settings) as url:
        token, game = start_daily(url)
        game_path = f"/games/{game['id']}"
        process_clock.set_offset(TWO_DAYS_SECONDS)
        for path in ("/daily", game_path, f"/daily/{game['date']}/proof"):
            response = send_request(url, "GET", path, token=token)
            assert response.status_code == 503 and response.headers["Retry-After"]
        assert is_ready(url, "/healthz") and not is_ready(url)

        with run_worker_and_beat(tmp_path, settings) as (worker, _):
            worker.wait_for(lambda: worker.read_log().count(SKEW_MESSAGE) > 1)
            assert postgres.fetch_value("SELECT count(*) FROM config_taskrun") == 0
            process_clock.set_offset(0)
            wait_for_every_task(worker, tmp_path, servers)
            error_count = worker.read_log().count(SKEW_MESSAGE)
            process_clock.set_offset(TWO_DAYS_SECONDS)
            worker.wait_for(lambda: worker.read_log().count(SKEW_MESSAGE) > error_count + 1)
            process_clock.set_offset(0)
        assert call_api(url, "GET", game_path, token=token)["status"] == "playing"
    assert postgres.fetch_value("SELECT count(*) FROM challenges_deal WHERE date IS NOT NULL AND NOT is_revealed") == 8
    assert postgres.fetch_value("SELECT count(date) FROM challenges_deal") == 8


@pytest.mark.servers
def test_a_clock_step_in_mid_request_gives_a_503_and_expires_no_game(tmp_path, servers, postgres, process_clock):
    def get_status_with_step(offset_seconds, method, path, body=None):
        """Step the clock while the request's first statement waits for a lock."""
        process_clock.set_offset(0)
        with ThreadPoolExecutor() as executor, psycopg.connect(postgres.url) as lock_holder:
            lock_holder.execute("LOCK TABLE accounts_token")
            response = executor.submit(send_request, url, method, path, body, token)
            wait_until(lambda: postgres.fetch_value("SELECT 1 FROM pg_locks WHERE NOT granted"))
            process_clock.set_offset(offset_seconds)
        return response.result().status_code

    run_checked_command(tmp_path, "prepare", **servers)
    with run_web_server(tmp_path, servers | process_clock.settings) as url:
        token, game = start_daily(url)
        move = build_move_request(0, [DRAW])
        assert get_status_with_step(TWO_DAYS_SECONDS, "POST", f"/games/{game['id']}/moves", move) == 503
        # This request runs no further statement. By the stepped clock, its board has not begun.
        assert get_status_with_step(-TWO_DAYS_SECONDS, "GET", f"/leaderboards/daily/{game['date']}/me") == 503
    assert postgres.fetch_value("SELECT status FROM games_game") == "playing"


def test_a_slower_instance_cannot_rank_a_win_after_a_faster_one_served_the_proof(tmp_path, deployment_settings):
    # PostgreSQL's clock cannot be moved to the reveal time, so it is not compared.
    settings = deployment_settings | build_overrides(MAX_CLOCK_SKEW_SECONDS=None)
    fast_clock, slow_clock = ProcessClock(tmp_path / "fast"), ProcessClock(tmp_path / "slow")
    run_checked_command(tmp_path, "prepare", **settings)
    with (
        run_web_server(tmp_path, settings | fast_clock.settings) as fast_url,
        run_web_server(tmp_path, settings | slow_clock.settings) as slow_url,
    ):
        (early_token, early_game), (late_token, late_game) = start_daily(slow_url), start_daily(slow_url)
        date = early_game["date"]
        [(deck,)] = query_database(tmp_path, settings, f"SELECT deck FROM challenges_deal WHERE date = '{date}'")
        *first_moves, last_move = solve(Position.opening(bytes(deck)), "winnable").moves
        for token, game in [(early_token, early_game), (late_token, late_game)]:
            for seq, move in enumerate(first_moves):
                call_api(slow_url, "POST", f"/games/{game['id']}/moves", build_move_request(seq, [move]), token)
        win = build_move_request(len(first_moves), [last_move])
        reveal_time = days.get_reveal_time(dt.date.fromisoformat(date))
        fast_clock.freeze(reveal_time + dt.timedelta(seconds=1))
        slow_clock.freeze(reveal_time - dt.timedelta(seconds=2))

        assert call_api(slow_url, "POST", f"/games/{early_game['id']}/moves", win, early_token)["status"] == "won"
        call_api(fast_url, "GET", f"/daily/{date}/proof")
        response = send_request(slow_url, "POST", f"/games/{late_game['id']}/moves", win, late_token)
        assert (response.status_code, response.json()["code"]) == (409, "game_over")
        assert len(get_daily_board(fast_url, date)) == 1


@pytest.mark.once
def test_tasks_run_after_a_step_back_and_check_tasks_fails_if_they_do_not(tmp_path, process_clock):
    settings = process_clock.settings
    process_clock.set_offset(HOUR_SECONDS)
    run_checked_command(tmp_path, "migrate", **settings)
    with run_worker_and_beat(tmp_path, settings) as (worker, _):
        wait_for_every_task(worker, tmp_path, {})
        process_clock.set_offset(0)
        wait_for_every_task(worker, tmp_path, {})
        run_checked_command(tmp_path, "check_tasks", **settings)
    process_clock.set_offset(-HOUR_SECONDS)
    assert "No task succeeded" in run_command(tmp_path, "check_tasks", **settings).stderr
