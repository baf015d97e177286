from uuid import uuid4

import pytest

from accounts import rate_limits
from tests.support.api_client import ApiClient
from tests.support.audit import play_simulated_game, simulate_honest_game


@pytest.fixture
def report(deck, other, clock):
    return {"game_id": play_simulated_game(other, clock, simulate_honest_game(deck))["id"], "reason": "Too good."}


def test_report_is_created_once_and_appears_in_queue(report, player, other, auditor):
    first = player.post("/reports", report, expect=201)
    assert player.post("/reports", {**report, "reason": "Still."}) == first
    ApiClient.create_guest().post("/reports", report, expect=201)
    [row] = auditor.list_rows("queue")
    assert row["evidence"][0]["sentence"] == "Reported by 2 players."
    assert player.id in [
        listed_report["reporter"]["id"] for listed_report in auditor.get(f"games/{row['id']}")["reports"]
    ]
    assert player.get("/me/export")["reports"] == [first]
    assert other.get("/me/export")["reports"] == []


def test_only_a_new_reporter_reopens_a_dismissed_report(report, player, auditor):
    player.post("/reports", report, expect=201)
    auditor.moderate("dismiss", {"id": report["game_id"]})
    player.post("/reports", report)
    assert auditor.list_rows("queue") == []
    ApiClient.create_guest().post("/reports", report, expect=201)
    assert len(auditor.list_rows("queue")) == 1


def test_idempotency_key_cannot_be_reused_with_another_body(report, player):
    headers = {"Idempotency-Key": "one"}
    assert player.post("/reports", report, expect=201, headers=headers) == player.post(
        "/reports", report, headers=headers
    )
    assert player.get_error("POST", "/reports", {**report, "reason": "Else."}, headers) == (
        409,
        "idempotency_key_reused",
    )


def test_invalid_reports_return_client_errors(report, player, other, anonymous_client, admin):
    assert anonymous_client.get_error("POST", "/reports", report) == (401, "not_authenticated")
    assert other.get_error("POST", "/reports", report) == (409, "not_reportable")
    for game_id in (str(uuid4()), other.start_custom()["id"], ApiClient.create_guest().start()["id"]):
        assert player.get_error("POST", "/reports", {**report, "game_id": game_id}) == (404, "not_found")
    for reason in ("", "\0", "x" * 501):
        assert player.get_error("POST", "/reports", {**report, "reason": reason}) == (400, "invalid_request")
    admin.moderate("void", {"id": report["game_id"]})
    assert player.get_error("POST", "/reports", report) == (409, "not_reportable")


def test_reports_are_rate_limited_and_rejected_ones_do_not_count(report, player, monkeypatch):
    monkeypatch.setattr(rate_limits, "REPORTS", rate_limits.REPORTS._replace(allowed=1))
    unknown_report = {**report, "game_id": str(uuid4())}
    player.post("/reports", unknown_report, expect=404)
    player.post("/reports", report, expect=201)
    assert player.get_error("POST", "/reports", unknown_report) == (429, "rate_limited")


def test_new_report_reopens_flag_after_first_reporter_is_deleted(report, player, auditor):
    player.post("/reports", report, expect=201)
    auditor.moderate("dismiss", {"id": report["game_id"]})
    player.call("DELETE", "/me", expect=204)
    ApiClient.create_guest().post("/reports", report, expect=201)
    assert [row["id"] for row in auditor.list_rows("queue")] == [report["game_id"]]
