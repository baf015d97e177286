import secrets
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from config.environment import Environment, read_environment
from config.schedule import TASK_INTERVAL_SECONDS
from tests.support.processes import build_environment, run_command, run_server

pytestmark = pytest.mark.once

PRODUCTION = {
    "TRIPEAKS_PUBLIC_URL": "https://peaks.example",
    "TRIPEAKS_PROXY_COUNT": "1",
    "TRIPEAKS_SECRET_KEY": secrets.token_urlsafe(48),
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://peaks:hunter2@db/peaks"),
        ("DATABASE_URL", "postgres://peaks:hunter2@db"),
        ("REDIS_URL", "redis://:hunter2@cache/first"),
        ("REDIS_URL", "redis://:hunter2@cache/0?family=0"),
        ("TRIPEAKS_DATA_DIR", "~hunter2/data"),
        ("EMAIL_URL", "consolemail://hunter2"),
        ("TRIPEAKS_SECRET_KEY", "hunter2"),
        ("TRIPEAKS_METRICS_TOKEN", "hunter2"),
        ("TRIPEAKS_PUBLIC_URL", "peaks.example"),
        ("TRIPEAKS_PUBLIC_URL", "https://example.com/peaks"),
        ("TRIPEAKS_ALLOWED_HOSTS", "peaks.example:8000"),
        ("TRIPEAKS_CORS_ORIGINS", "*"),
        ("TRIPEAKS_CORS_ORIGINS", "https://*studio.test"),
        ("TRIPEAKS_PROXY_COUNT", "-1"),
        ("TRIPEAKS_RATE_LIMIT_SCALE", "nan"),
        ("TRIPEAKS_MAIL_FROM", "Tri-Peaks"),
        ("TRIPEAKS_LOG_LEVEL", "loud"),
        ("TRIPEAKS_HSTS", "yes"),
        ("TRIPEAKS_PROXY_COUNTS", "1"),
        ("TRIPEAKS_DATABASE_URL", "postgres://peaks:hunter2@db/peaks"),
    ],
)
def test_an_invalid_setting_error_includes_the_name_but_not_the_value(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=f"^Bad setting {name}: ") as exit_info:
        read_environment()
    assert "hunter2" not in str(exit_info.value)


def test_kubernetes_service_variables_are_ignored(monkeypatch):
    before = read_environment()
    for name in ("PORT", "SERVICE_HOST", "SERVICE_PORT", "PORT_8000_TCP", "REDIS_PORT", "DATABASE_PORT"):
        monkeypatch.setenv(f"TRIPEAKS_{name}", "8000")
    assert read_environment() == before


@pytest.mark.slow
def test_startup_fails_if_the_data_directory_cannot_be_created(tmp_path):
    (tmp_path / "file").touch()
    result = run_command(tmp_path / "file" / "data", "serve")
    assert result.returncode == 1
    assert result.stderr.startswith("Bad setting TRIPEAKS_DATA_DIR: ")


@pytest.mark.slow
def test_the_deploy_check_passes_only_with_production_settings(tmp_path):
    check = ["check", "--deploy", "--fail-level", "WARNING"]
    result = run_command(tmp_path, *check, **PRODUCTION)
    assert result.returncode == 0, result.stderr
    assert "security.W008" in run_command(tmp_path, *check).stderr


@pytest.mark.parametrize(
    ("hsts_setting", "expected_header"),
    [("", "max-age=31536000"), ("preload", "max-age=31536000; includeSubDomains; preload")],
)
@pytest.mark.slow
def test_https_is_enforced_and_the_hsts_header_matches_the_setting(tmp_path, hsts_setting, expected_header):
    run_command(tmp_path, "migrate")
    with run_server(tmp_path, "web", "--workers", "1", TRIPEAKS_HSTS=hsts_setting, **PRODUCTION) as url:
        page = httpx.get(f"{url}/admin/", headers={"Host": "peaks.example"}, trust_env=False)
        plain = httpx.get(f"{url}/api/v1/me", headers={"Host": "peaks.example"}, trust_env=False)
        proxied = httpx.get(f"{url}/api/v1/me", headers={"X-Forwarded-Proto": "https"}, trust_env=False)
    assert page.headers["Location"] == "https://peaks.example/admin/"
    assert (plain.status_code, plain.json()["errors"][0]["field"]) == (400, "scheme")
    assert proxied.headers["X-Content-Type-Options"] == "nosniff"
    assert proxied.headers["Strict-Transport-Security"] == expected_header


@pytest.mark.slow
def test_cors_origins_may_have_any_scheme_and_a_wildcard_for_subdomains(tmp_path):
    allowed = ["capacitor://localhost", "https://a.studio.test", "https://a.b.studio.test"]
    rejected = ["https://evilstudio.test", "https://studio.test", "http://a.studio.test", "https://a.studio.test:8443"]
    rejected += ["https://a.studio.test.evil.test", "capacitor://localhost.evil.test", "http://localhost", "null"]
    run_command(tmp_path, "migrate")
    origins = "capacitor://localhost, https://*.studio.test"
    with run_server(tmp_path, "web", "--workers", "1", TRIPEAKS_CORS_ORIGINS=origins) as url:
        for origin in allowed + rejected:
            headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
            response = httpx.options(f"{url}/api/v1/games", headers=headers, trust_env=False)
            assert response.headers.get("Access-Control-Allow-Origin") == (origin if origin in allowed else None)


@pytest.mark.slow
def test_every_task_is_scheduled(tmp_path):
    script = "from config.celery import app; app.loader.import_default_modules(); print(*app.tasks)"
    env = build_environment(tmp_path, DJANGO_SETTINGS_MODULE="config.settings")
    tasks = subprocess.check_output([sys.executable, "-c", script], env=env, text=True).split()
    assert {task for task in tasks if not task.startswith("celery.")} == set(TASK_INTERVAL_SECONDS)


def test_every_setting_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "production.md").read_text()
    assert [name for name in Environment.model_fields if f"| `{name}` |" not in manual] == []
