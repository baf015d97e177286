import signal
import socket
from types import SimpleNamespace

import httpx
import psutil
import pytest

from config.schedule import TASK_INTERVAL_SECONDS
from server.management.commands.serve import build_child_environment
from server.sockets import get_reachable_hosts
from tests.support.processes import (
    TRIPEAKS,
    Process,
    build_environment,
    find_free_port,
    is_ready,
    run_command,
    run_server,
    wait_until,
)
from tests.support.remote import METRICS_TOKEN, call_api, get_daily_board, query_database, scrape_metrics, win_daily

pytestmark = pytest.mark.slow

READY_MESSAGE = "Tri-Peaks is ready"


def build_serve_process(data_dir, log_path, port=None, cwd=None, **settings):
    port = port or find_free_port()
    command = [TRIPEAKS, "serve", "--port", port, "--workers", 1]
    process = Process(command, build_environment(data_dir, **settings), log_path, cwd)
    process.port, process.url = port, f"http://127.0.0.1:{port}"
    return process


def is_every_process_dead(processes):
    def is_dead(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_dead, processes))


def test_a_daily_is_won_over_http_and_every_task_runs(tmp_path, deployment_settings):
    with run_server(tmp_path, TRIPEAKS_METRICS_TOKEN=METRICS_TOKEN, **deployment_settings) as url:
        session, game = win_daily(url, tmp_path, deployment_settings)
        assert get_daily_board(url, game["date"]) == [(session["player"]["id"], game["score"])]

        age_series = [("tripeaks_task_age_seconds", task) for task in TASK_INTERVAL_SECONDS]
        wait_until(lambda: float("inf") not in map(scrape_metrics(url).get, age_series))
        # Two web processes shared these requests.
        assert (
            scrape_metrics(url)["tripeaks_request_seconds_count", "POST", "api/v1/games/<game_id>/moves", "200"]
            == game["seq"]
        )
    log = (tmp_path / "serve.log").read_text()
    assert f"Play   {url}/" in log
    assert '"ERROR"' not in log


@pytest.mark.once
def test_child_processes_are_restarted_and_exit_with_the_server(tmp_path):
    with build_serve_process(tmp_path, tmp_path / "log") as server:
        server.wait_for(lambda: READY_MESSAGE in server.read_log())
        token = call_api(server.url, "POST", "/auth/guest")["token"]
        secret_key = (tmp_path / "secret_key").read_text()

        original_children = [server.find_child(name) for name in ("web", "worker", "beat")]
        web_workers = original_children[0].children()
        for child in original_children:
            child.kill()
        wait_until(lambda: is_every_process_dead(web_workers))
        query_database(tmp_path, {}, "DELETE FROM config_taskrun")
        wait_until(lambda: is_ready(server.url) and query_database(tmp_path, {}, "SELECT * FROM config_taskrun"))
        assert server.read_log().count("process died") == 3

        for signal_number, exit_code in [(signal.SIGKILL, -9), (signal.SIGINT, 0), (signal.SIGTERM, 0)]:
            descendants = server.list_descendants()
            assert server.stop(signal_number) == exit_code
            wait_until(lambda descendants=descendants: is_every_process_dead(descendants))
            if signal_number != signal.SIGTERM:
                server.log_path.unlink()
                server.start()
                server.wait_for(lambda: READY_MESSAGE in server.read_log())
                assert call_api(server.url, "GET", "/me", token=token)["is_guest"]
    assert (tmp_path / "secret_key").read_text() == secret_key
    assert (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600


def test_two_servers_start_concurrently_on_one_database(tmp_path, deployment_settings):
    # On PostgreSQL, simulate two hosts with separate data directories.
    data_dirs = [tmp_path / "a", tmp_path / ("b" if deployment_settings else "a")]
    with (
        build_serve_process(data_dirs[0], tmp_path / "first.log", **deployment_settings) as first,
        build_serve_process(data_dirs[1], tmp_path / "second.log", **deployment_settings) as second,
    ):
        for server in (first, second):
            server.wait_for(lambda server=server: READY_MESSAGE in server.read_log())
        assert call_api(first.url, "GET", "/daily/commitments") == call_api(second.url, "GET", "/daily/commitments")


@pytest.mark.once
def test_only_one_of_two_concurrent_servers_binds_a_port(tmp_path):
    port = find_free_port()
    with (
        build_serve_process(tmp_path / "a", tmp_path / "a.log", port) as a,
        build_serve_process(tmp_path / "b", tmp_path / "b.log", port) as b,
    ):
        [failed_server] = wait_until(lambda: [server for server in (a, b) if server.popen.poll() is not None])
        assert f"Port {port} is in use" in failed_server.read_log()
        running_server = b if failed_server is a else a
        running_server.wait_for(lambda: is_ready(running_server.url))


@pytest.mark.once
def test_a_port_in_use_is_not_shared(tmp_path):
    with socket.create_server(("127.0.0.1", 0), reuse_port=True) as other:
        port = other.getsockname()[1]
        result = run_command(tmp_path, "serve", "--port", port)
    assert result.returncode == 1
    assert result.stderr == f"CommandError: Port {port} is in use. Stop what uses it, or choose another with --port.\n"


@pytest.mark.once
def test_an_unreachable_database_is_reported_without_its_password(tmp_path):
    url = f"postgres://peaks:hunter2@127.0.0.1:{find_free_port()}/peaks"
    result = run_command(tmp_path, "serve", "--port", find_free_port(), DATABASE_URL=url)
    assert result.returncode == 1
    assert "Cannot open the database (DATABASE_URL)" in result.stderr
    assert "hunter2" not in result.stderr and "Traceback" not in result.stderr


@pytest.mark.once
def test_modules_in_the_working_directory_do_not_shadow_imports(tmp_path):
    for name in ("config", "games", "web", "celery", "numba"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    with build_serve_process(".", tmp_path / "log", cwd=tmp_path) as server:
        server.wait_for(
            lambda: READY_MESSAGE in server.read_log() and query_database(tmp_path, {}, "SELECT * FROM config_taskrun")
        )
        assert httpx.get(f"{server.url}/api/v1/daily", trust_env=False).is_success
    assert "shadowed" not in server.read_log()
    assert [path.parent for path in tmp_path.rglob("*.sqlite3")] == [tmp_path]


@pytest.mark.once
def test_binding_all_interfaces_sets_the_public_url_and_allowed_hosts(monkeypatch):
    addresses = {"lo": ["127.0.0.1"], "unplugged": ["10.0.0.9"], "wifi": ["169.254.3.3", "192.168.1.20"]}
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=a) for a in addresses[name]] for name in addresses}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "unplugged") for n in addresses})
    monkeypatch.setattr(socket, "gethostname", lambda: "laptop")

    settings = build_child_environment("0.0.0.0", get_reachable_hosts("0.0.0.0"), 8000)

    assert settings["TRIPEAKS_PUBLIC_URL"] == "http://192.168.1.20:8000"
    assert settings["TRIPEAKS_ALLOWED_HOSTS"].split() == ["192.168.1.20", "127.0.0.1", "laptop", "laptop.local"]
