"""Fuzz the API with valid and invalid requests, as a player who owns one resource of each type."""

import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import httpx
import pytest

from tests.support.api_client import PASSWORD

pytestmark = [pytest.mark.once, pytest.mark.slow]

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
TOKEN_REVOKING_OPERATIONS = ("logOut", "deleteMe")
MAX_EXAMPLES = os.environ.get("SCHEMATHESIS_EXAMPLES", "8")
"""The maximum number of examples per operation."""


def create_authenticated_client(url, path, body=None):
    client = httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=120)
    session = client.post(path, json=body).raise_for_status().json()
    client.headers["Authorization"] = f"Bearer {session['token']}"
    return client, session["player"]["id"]


def create_resources(player, player_id, friend, friend_id):
    """Create resources and return their identifiers by path parameter. Generated identifiers would all return 404."""

    def post_json(client, path, **body):
        return client.post(path, json=body).raise_for_status().json()

    post_json(player, "/friend-requests", player_id=friend_id)
    post_json(friend, f"/friend-requests/{player_id}/accept")
    daily, ended, friend_game = (
        post_json(client, "/games", mode=mode)
        for client, mode in ((player, "daily"), (player, "practice"), (friend, "practice"))
    )
    post_json(player, f"/games/{ended['id']}/moves", seq=0, moves=[{"type": "draw"}])
    post_json(player, f"/games/{ended['id']}/resign")
    post_json(friend, f"/games/{friend_game['id']}/resign")
    return {
        "game_id": [daily["id"], ended["id"]],
        "duel_id": [post_json(friend, "/duels", game_id=friend_game["id"], player_id=player_id)["id"]],
        "code": [post_json(player, f"/games/{ended['id']}/share")["code"]],
        "date": [daily["date"]],
        "month": [daily["date"][:7]],
        "board": [f"daily/{daily['date']}", "all-time"],
    }


def test_responses_conform_to_the_schema_and_are_never_5xx(api_server, schema_file, tmp_path):
    player, player_id = create_authenticated_client(
        api_server, "/auth/register", {"username": "Fuzzer", "password": PASSWORD}
    )
    friend, friend_id = create_authenticated_client(api_server, "/auth/guest")
    # The fuzzer blocks and unfriends `player_id`. Use a third player, so that the duel is preserved.
    values = create_resources(player, player_id, friend, friend_id) | {
        "player_id": [create_authenticated_client(api_server, "/auth/guest")[1]]
    }
    config = [f"dictionaries.{name}.values = {json.dumps(known_values)}" for name, known_values in values.items()]
    config += [f'parameters."path.{name}" = {{dictionary = "{name}", probability = 0.8}}' for name in values]
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))
    result = subprocess.run(
        [
            *(Path(sys.executable).with_name("schemathesis"), "run", schema_file, "--url", api_server),
            *("--header", f"Authorization: {player.headers['Authorization']}", "--checks", CHECKS),
            *("--seed", "1", "--max-examples", MAX_EXAMPLES, "--phases", "examples,fuzzing", "--max-redirects", "0"),
            *("--suppress-health-check", "all", "--request-timeout", "120", "--generation-database", "none"),
            *(option for name in TOKEN_REVOKING_OPERATIONS for option in ("--exclude-operation-id", name)),
            *("--report", "junit", "--report-junit-path", "report.xml", "--no-color"),
        ],
        cwd=tmp_path,
        env={**os.environ, "NO_PROXY": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=900,
    )
    print(result.stdout)
    assert result.returncode == 0, result.stderr
    operation_count = sum(map(len, json.loads(schema_file.read_text())["paths"].values()))
    assert len(ElementTree.parse(tmp_path / "report.xml").findall(".//testcase")) == operation_count - len(
        TOKEN_REVOKING_OPERATIONS
    )
    assert player.get("/me").status_code == 200, "the player's token was revoked during fuzzing"
