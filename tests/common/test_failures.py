"""Health checks, and server error responses."""

import pytest
from django.db import OperationalError, connection

from tests.support import raw_requests


def simulate_database_outage():
    def raise_operational_error(*_):
        raise OperationalError("password=secret")

    return connection.execute_wrapper(raise_operational_error)


def test_health_and_readiness_checks_return_200(db):
    for path in ("/healthz", "/readyz"):
        assert raw_requests.send_raw_request("GET", path) == (200, "application/json", b'{"status":"ok"}')


def test_database_outage_fails_readiness_but_not_liveness(db):
    with simulate_database_outage():
        assert raw_requests.send_raw_request("GET", "/healthz").status == 200
        assert raw_requests.send_raw_request("GET", "/readyz")[:2] == (503, "application/problem+json")


def test_database_outage_returns_503_with_retry_after(player):
    game = player.start()
    with simulate_database_outage():
        response = player.send("POST", f"/games/{game['id']}/resign")
    assert (response.status_code, response.json()["code"], response["Retry-After"]) == (503, "unavailable", "2")
    assert "secret" not in response.text


@pytest.mark.once
def test_unhandled_exception_returns_500_without_internal_details(player, monkeypatch):
    monkeypatch.setattr("games.views.statistics.compute_statistics", lambda _: {}["secret"])
    response = raw_requests.send_raw_request("GET", "/api/v1/me/stats", token=player.token)
    assert (response.status, response.media_type, response.parse_json()["code"]) == (
        500,
        "application/problem+json",
        "server_error",
    )
    assert b"secret" not in response.content
