import io
import json
import logging

import pytest
from django.db import connection
from django.test import Client

from challenges.models import Deal
from common.periodic_task import PeriodicTask
from games.views import shares
from operations.logs import JsonFormatter

SECRET = "TH-9C-5eed"


@pytest.fixture
def read_log():
    """A function that returns the parsed log lines."""
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(JsonFormatter())
    logging.root.addHandler(handler)
    yield lambda: [json.loads(line) for line in handler.stream.getvalue().splitlines()]
    logging.root.removeHandler(handler)


def insert_invalid_deal(*_, **__):
    Deal.objects.create(kind="daily", deck=b"", client_seed=SECRET)


@pytest.mark.parametrize("path", ["/api/v1/daily", "/api/v1/me", "/api/v1/nowhere", "/", "/admin/", "/healthz"])
def test_responses_have_unique_request_ids_and_are_not_logged_by_default(db, client, read_log, path):
    first, second = (client.get(path, headers={"X-Request-ID": "chosen-by-client"}) for _ in range(2))
    assert first["X-Request-ID"] != second["X-Request-ID"]
    assert read_log() == []


@pytest.mark.parametrize(
    ("request_id", "is_preserved"), [("0f8fad5b-d9cb-469f", True), ('"quoted id"', False), ("a" * 65, False)]
)
def test_a_proxy_request_id_is_preserved_only_if_valid(client, settings, request_id, is_preserved):
    settings.PROXY_COUNT = 1
    assert (client.get("/healthz", headers={"X-Request-ID": request_id})["X-Request-ID"] == request_id) is is_preserved


def test_the_request_log_has_the_route_and_no_client_input(db, client, settings, read_log):
    settings.LOG_REQUESTS = True
    response = client.get(f"/api/v1/shares/{SECRET}?cursor={SECRET}", headers={"Authorization": f"Bearer {SECRET}"})
    [line] = read_log()
    assert line["request_id"] == response["X-Request-ID"]
    assert (line["method"], line["route"], line["status_code"]) == ("GET", "api/v1/shares/<code>", response.status_code)
    assert SECRET not in str(line)


@pytest.mark.django_db(transaction=True)
def test_an_exception_is_logged_with_its_stack_and_without_the_failing_row(monkeypatch, read_log):
    monkeypatch.setattr(shares.ShareView, "check_permissions", insert_invalid_deal)
    response = Client(raise_request_exception=False).get(f"/api/v1/shares/{SECRET}")
    assert response.status_code == 500
    [line] = read_log()
    assert (line["level"], line["request_id"]) == ("ERROR", response["X-Request-ID"])
    outer, cause = line["exceptions"]
    assert outer["type"] == "django.db.utils.IntegrityError"
    assert any(frame.endswith("insert_invalid_deal") for frame in outer["stack"])
    assert connection.vendor == "sqlite" or cause["constraint"] == "only_dailies_have_dates"
    assert SECRET not in str(line)


@pytest.mark.django_db(transaction=True)
def test_a_failed_task_is_logged_without_the_failing_row(read_log):
    task = PeriodicTask()
    task.name, task.run = "bad", insert_invalid_deal
    task._run_and_report()
    [line] = read_log()
    assert (line["message"], line["task"]) == ("task failed", "bad")
    assert SECRET not in str(line)


def test_exception_text_in_library_logs_is_redacted(read_log):
    error = KeyError(SECRET)
    logging.getLogger("celery.worker").error("Failed: %r", error, exc_info=error, extra={"data": {"exc": SECRET}})
    [line] = read_log()
    assert line["exceptions"][0]["type"] == "builtins.KeyError"
    assert SECRET not in str(line)
