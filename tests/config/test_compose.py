"""No Docker engine is used. The file is resolved by Compose itself, and its commands run as plain processes."""

import json
import os
import secrets
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from config.environment import Environment
from tests.support.processes import TRIPEAKS, Process, build_environment, find_free_port, wait_until
from tests.support.programs import require_program
from tests.support.remote import get_daily_board, win_daily

ROOT = Path(__file__).parents[2]
SECRETS = {"POSTGRES_PASSWORD": "test-password", "TRIPEAKS_SECRET_KEY": secrets.token_urlsafe(48)}


def run_compose_config(variables):
    command = [require_program("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


def load_services():
    result = run_compose_config(SECRETS)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["services"]


@pytest.mark.once
@pytest.mark.parametrize("missing_name", SECRETS)
def test_secrets_have_no_default_value(missing_name):
    result = run_compose_config({name: value for name, value in SECRETS.items() if name != missing_name})
    assert result.returncode and missing_name in result.stderr


@pytest.mark.once
def test_only_the_web_port_is_published_and_every_setting_is_forwarded():
    services = load_services()
    assert [(name, port["host_ip"]) for name in services for port in services[name].get("ports", [])] == [
        ("web", "127.0.0.1")
    ]
    # The image sets the data directory.
    assert set(services["web"]["environment"]) == set(Environment.model_fields) - {"TRIPEAKS_DATA_DIR"}


@pytest.mark.servers
def test_service_commands_run_and_pass_their_health_checks(tmp_path, servers):
    services, port = load_services(), str(find_free_port())
    env = build_environment(tmp_path, **services["web"]["environment"] | servers)
    env["PATH"] = str(Path(TRIPEAKS).parent)

    def replace_address(command):
        return [argument.replace("0.0.0.0", "127.0.0.1").replace("8000", port) for argument in command]

    def is_healthy(name):
        return subprocess.run(replace_address(services[name]["healthcheck"]["test"][1:]), env=env).returncode == 0

    subprocess.run(services["migrate"]["command"], env=env, check=True)
    assert not is_healthy("web") and not is_healthy("worker")
    with ExitStack() as stack:
        names = ("web", "worker", "beat")
        processes = [
            stack.enter_context(Process(replace_address(services[n]["command"]), env, tmp_path / f"{n}.log"))
            for n in names
        ]
        wait_until(lambda: all(map(is_healthy, names)))
        url = f"http://127.0.0.1:{port}"
        session, game = win_daily(url, tmp_path, servers)
        assert get_daily_board(url, game["date"]) == [(session["player"]["id"], game["score"])]
        assert [process.stop() for process in processes] == [0, 0, 0]
