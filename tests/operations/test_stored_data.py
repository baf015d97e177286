"""The database of every earlier release migrates without data loss."""

import datetime as dt
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import orjson
import pytest

from tests.operations.record_stored_data import DATES
from tests.support.processes import run_command, run_server
from tests.support.remote import call_api, query_database
from tripeaks.fairness.verification import verify_proof

pytestmark = pytest.mark.slow

RELEASES = sorted((Path(__file__).parent.parent / "data").glob("stored-*"))


def strip_new_fields(actual, recorded):
    """Return `actual` without the fields that `recorded` lacks."""
    if isinstance(recorded, dict):
        return {key: strip_new_fields(actual[key], value) for key, value in recorded.items()}
    if isinstance(recorded, list):
        return [strip_new_fields(*pair) for pair in zip(actual, recorded, strict=True)]
    return actual


def parse_timestamps(value):
    """Return `value` with each timestamp as a `datetime`. 0.1.0 omitted a zero fraction."""
    if isinstance(value, dict):
        return {key: parse_timestamps(item) for key, item in value.items()}
    if isinstance(value, list):
        return [parse_timestamps(item) for item in value]
    if isinstance(value, str) and re.fullmatch(r"[\d-]{10}T[\d:.]+Z", value):
        return dt.datetime.fromisoformat(value)
    return value


@pytest.mark.once
def test_the_first_release_is_recorded():
    assert "stored-0.1.0" in [release.name for release in RELEASES]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_database_migrates_and_returns_the_recorded_responses(tmp_path, deployment_settings, release):
    database_path = tmp_path / "tripeaks.sqlite3"
    with closing(sqlite3.connect(database_path)) as database:
        database.executescript((release / "database.sql").read_text())
    commands = [
        ("restore", database_path) if deployment_settings else ("migrate",),
        *(("audit", "--date", day) for day in DATES),
    ]
    for command in commands:
        result = run_command(tmp_path, *command, **deployment_settings)
        assert result.returncode == 0, result.stdout + result.stderr

    proofs = []
    with run_server(tmp_path, "web", "--workers", "1", **deployment_settings) as url:
        for player in orjson.loads((release / "answers.json").read_bytes()):
            token = player["login"].get("token") or call_api(url, "POST", "/auth/login", player["login"])["token"]
            for path, recorded in player["answers"].items():
                actual = strip_new_fields(call_api(url, "GET", path, token=token), recorded)
                assert parse_timestamps(actual) == parse_timestamps(recorded), path
                proofs += [recorded] if "seed" in recorded else []
    assert {proof["kind"] for proof in proofs} == {"daily", "practice"}
    for proof in proofs:
        verify_proof(orjson.dumps(proof).decode(), proof["commitment"])

    log = query_database(
        tmp_path, deployment_settings, "SELECT action, staff_name, reason FROM audit_logentry ORDER BY id"
    )
    assert log[-1] == ("void", "admin", "Played by a script.")
    assert ("timing", "upheld") in query_database(tmp_path, deployment_settings, "SELECT signal, state FROM audit_flag")
