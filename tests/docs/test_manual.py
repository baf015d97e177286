"""docs/rules.md, docs/client.md and docs/multiplayer.md: the examples run, and the tables match the code."""

import doctest
import re
import subprocess
from pathlib import Path
from typing import get_args

import pytest
from django.conf import settings

from accounts import friends, idempotency, names, rate_limits
from common import pagination
from common.problems import CODES
from events import registrations
from events.schemas import EventType
from multiplayer import matchmaking
from server import gateway
from server.websocket import connection, endpoint, hub
from tests.support.api_client import ApiClient
from tests.support.processes import run_command, run_server
from tests.support.programs import require_program
from tests.support.routes import list_routes
from tripeaks import layout, rules
from tripeaks.fairness import shuffle

pytestmark = pytest.mark.once

DOCS = Path(__file__).parents[2] / "docs"
CLIENT_GUIDE = (DOCS / "client.md").read_text(encoding="utf-8")
MULTIPLAYER_GUIDE = (DOCS / "multiplayer.md").read_text(encoding="utf-8")

# Every eleventh request of `call` reaches the server but its response is dropped, to test the examples' retries.
LOSSY_NETWORK = """
const realFetch = fetch;
let requestCount = 0;
globalThis.crypto ??= (await import("node:crypto")).webcrypto;
globalThis.fetch = async (url, options) => {
  const response = await realFetch(url, options);
  if (options?.method && ++requestCount % 11 === 0) throw new TypeError("response dropped");
  return response;
};
"""

# The second reply is dropped with its connection, to test the examples' reconnect and resend.
LOSSY_SOCKET = """
let replyCount = 0;
globalThis.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => {
      if (JSON.parse(event.data).type !== "reply" || ++replyCount !== 2) return;
      event.stopImmediatePropagation();
      this.close();
    });
  }
};
process.on("exit", () => {
  if (replyCount < 3) throw new Error(`replyCount is ${replyCount}, so no move was resent.`);
});
"""


def list_examples(guide):
    return re.findall(r"```js\n(.*?)```", guide, re.DOTALL)


def check_examples(examples, server_url, output_directory):
    """Run `examples` as one module, and compare its output with the comments after `console.log`."""
    code = "".join(examples)
    script = output_directory / "examples.mjs"
    script.write_text(LOSSY_NETWORK + code.replace("http://127.0.0.1:8000", server_url), encoding="utf-8")
    result = subprocess.run([require_program("node"), script], capture_output=True, text=True, timeout=300)
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines() == re.findall(r"^console\.log\(.*\); // (.*)$", code, re.MULTILINE)


def parse_table(heading, guide=CLIENT_GUIDE):
    section = guide.partition(f"## {heading}\n")[2].partition("\n##")[0]
    return [tuple(line[2:-2].split(" | ")) for line in section.splitlines() if line.startswith("| ")][1:]


def test_rules_doctests_pass():
    results = doctest.testfile(str(DOCS / "rules.md"), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


def test_the_slot_diagram_matches_the_layout():
    diagram = re.search(r"```text\n(.*?)```", (DOCS / "rules.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    coordinates = {
        int(number[0]): (row, number.end() // 2 - 1)
        for row, line in enumerate(diagram.splitlines())
        for number in re.finditer(r"\d+", line)
    }
    assert coordinates == dict(enumerate(layout.SLOT_COORDINATES))


@pytest.mark.slow
def test_client_examples_print_the_documented_output(api_server, tmp_path):
    check_examples(list_examples(CLIENT_GUIDE), api_server, tmp_path)


@pytest.mark.slow
def test_multiplayer_examples_print_the_documented_output(tmp_path):
    examples = [LOSSY_SOCKET, list_examples(CLIENT_GUIDE)[0], *list_examples(MULTIPLAYER_GUIDE)]
    # Not `api_server`, on which another test may have left an open rated seat.
    run_command(tmp_path, "migrate").check_returncode()
    with run_server(tmp_path, "web", "--workers", "1") as url:
        check_examples(examples, url, tmp_path)


@pytest.mark.parametrize("guide", [CLIENT_GUIDE, MULTIPLAYER_GUIDE], ids=["client", "multiplayer"])
def test_every_documented_route_exists(guide):
    documented_routes = set(re.findall(r"`(GET|POST|PUT|PATCH|DELETE) (/[^`?]*)", guide))
    assert documented_routes
    assert documented_routes <= {(route.method, route.template) for route in list_routes()}


def test_the_error_table_matches_the_error_codes():
    assert parse_table("Errors") == [(f"`{code}`", str(status), meaning) for code, (status, meaning) in CODES.items()]


def test_the_rate_limit_table_matches_the_declared_limits():
    declared = [limit for limit in vars(rate_limits).values() if isinstance(limit, rate_limits.RateLimit)]
    assert parse_table("Rate limits") == [
        (description.capitalize(), str(allowed), str(seconds // 60)) for description, allowed, seconds, _ in declared
    ]


def test_documented_limits_match_the_code(db):
    body, seconds, nesting, moves, page, name, password, seed, key, relations = (
        int(n) for _, n in parse_table("Limits")
    )
    assert (body, seconds) == (settings.DATA_UPLOAD_MAX_MEMORY_SIZE, gateway.BODY_TIMEOUT_SECONDS)
    assert (moves, page, name) == (rules.MAX_MOVES, pagination.MAX_PAGE_SIZE, names.MAX_LENGTH)
    assert (seed, key, relations) == (shuffle.MAX_CLIENT_SEED_LENGTH, idempotency.MAX_KEY_LENGTH, friends.MAX_RELATIONS)

    def get_error_code(body):
        return ApiClient().get_error("POST", "/auth/login", body)[1]

    assert [get_error_code(b"[" * n + b"]" * n) for n in (nesting, nesting + 1)] == [
        "invalid_request",
        "malformed_json",
    ]
    attempts = [{"username": "Ada", "password": "x" * n} for n in (password, password + 1)]
    assert [get_error_code(attempt) for attempt in attempts] == ["invalid_credentials", "invalid_request"]


def test_the_event_table_lists_every_event_type():
    assert [row[0].strip("`") for row in parse_table("Events", MULTIPLAYER_GUIDE)] == list(get_args(EventType))


def test_documented_socket_limits_match_the_code():
    assert [int(value) for _, value in parse_table("Socket limits", MULTIPLAYER_GUIDE)] == [
        endpoint.AUTH_TIMEOUT_SECONDS,
        settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        connection.MAX_MESSAGES,
        connection.MESSAGE_WINDOW_SECONDS,
        registrations.MAX_SOCKETS_PER_PLAYER,
        connection.WRITE_TIMEOUT_SECONDS,
        hub.HEARTBEAT_INTERVAL_SECONDS,
    ]


def test_documented_rating_windows_match_the_code():
    differences = [difference for _, difference in parse_table("Rated matches", MULTIPLAYER_GUIDE)]
    assert differences == [*map(str, matchmaking.RATING_WINDOWS.values()), "any"]
