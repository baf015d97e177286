"""Raw socket tests: chunked bodies, slow clients and malformed requests."""

import math
import socket
import sqlite3
from contextlib import ExitStack, closing
from http.client import HTTPResponse
from urllib.parse import urlsplit

import httpx
import orjson
import pytest

from accounts.rate_limits import NEW_ACCOUNTS
from common.pools import THREAD_COUNTS, Pool
from leaderboard.periods import ALL_TIME
from tests.support.processes import run_command, run_server

pytestmark = [pytest.mark.once, pytest.mark.slow]

RATE_LIMIT_SCALE = 0.01
JSON = b"Content-Type: application/json"
CHUNKED = b"Transfer-Encoding: chunked"
LOGIN = b"POST /api/v1/auth/login"


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("gateway")


@pytest.fixture(scope="module")
def url(data_dir):
    assert run_command(data_dir, "migrate").returncode == 0
    command = ["web", "--workers", "1", "--host", "localhost"]
    with run_server(
        data_dir, *command, TRIPEAKS_PROXY_COUNT="1", TRIPEAKS_RATE_LIMIT_SCALE=str(RATE_LIMIT_SCALE)
    ) as url:
        yield url


def send_request(url, request_line, *headers, body=b""):
    connection = socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=60)
    connection.sendall(b"\r\n".join([request_line + b" HTTP/1.1", b"Host: localhost", *headers, b"", body]))
    return connection


def read_response(connection):
    """Return the HTTP status and the problem `code`, which is None on success."""
    with closing(connection):
        response = HTTPResponse(connection)
        response.begin()
        assert response.headers["X-Request-ID"]
        return response.status, orjson.loads(response.read()).get("code")


def encode_chunks(*parts):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in parts)


def test_a_chunked_body_is_read_completely(url):
    body = encode_chunks(b'{"username": "nobody", ', b'"password": "wrong"}', b"")
    assert read_response(send_request(url, LOGIN, JSON, CHUNKED, body=body)) == (401, "invalid_credentials")


def test_a_body_at_the_limit_is_read(url):
    body = b"{}".ljust(16384)
    assert read_response(send_request(url, LOGIN, JSON, b"Content-Length: 16384", body=body)) == (
        400,
        "invalid_request",
    )


def test_an_oversized_body_is_rejected_before_it_is_fully_received(url):
    assert read_response(send_request(url, LOGIN, JSON, b"Content-Length: 16385")) == (413, "too_large")
    assert read_response(send_request(url, LOGIN, JSON, CHUNKED, body=encode_chunks(*[b" " * 1000] * 17))) == (
        413,
        "too_large",
    )


@pytest.mark.parametrize(
    ("request_line", "headers", "body", "expected"),
    [
        (LOGIN, [JSON, CHUNKED], b"zz\r\n", (400, "invalid_request")),
        (LOGIN, [JSON + b"; charset*=odd''%41", b"Content-Length: 2"], b"{}", (400, "invalid_request")),
        (LOGIN, [JSON, b"Content-Length: 3"], b'"\xff"', (400, "malformed_json")),
        (b"GET /api/v1/me", [b"Authorization: Bearer \xff\xfe"], b"", (401, "not_authenticated")),
        (b"GET /api/v1/daily/%ff%00", [], b"", (400, "invalid_request")),
        (b"GET /api/v1/shares/\xc3\xa9", [], b"", (404, "not_found")),
        (b"GET /api/v1/leaderboards/all-time?cursor=\xc3\xa9%ff%00", [], b"", (400, "invalid_request")),
    ],
)
def test_malformed_requests_return_a_problem_response(url, request_line, headers, body, expected):
    assert read_response(send_request(url, request_line, *headers, body=body)) == expected


def test_slow_clients_time_out_without_blocking_other_requests(url):
    with ExitStack() as stack:
        slow_connections = [
            stack.enter_context(send_request(url, LOGIN, JSON, b"Content-Length: 2", body=b"{")) for _ in range(200)
        ]
        assert httpx.get(f"{url}/api/v1/daily", trust_env=False, timeout=60).status_code == 200
        # If the slow clients had blocked the GET, this connection would have timed out by now.
        slow_connections[0].sendall(b"}")
        assert read_response(slow_connections[0]) == (400, "invalid_request")
        assert {read_response(connection) for connection in slow_connections[1:]} == {(408, "request_timeout")}


def test_a_saturated_slow_pool_does_not_block_other_pools(url, data_dir):
    body = b'{"username": "nobody", "password": "wrong"}'
    with closing(sqlite3.connect(data_dir / "tripeaks.sqlite3")) as database:
        # Each sign-in now waits for the write lock.
        database.execute("BEGIN IMMEDIATE")
        sign_ins = [
            send_request(url, LOGIN, JSON, b"Content-Length: %d" % len(body), body=body)
            for _ in range(THREAD_COUNTS[Pool.FAST] + THREAD_COUNTS[Pool.SLOW])
        ]
        assert read_response(send_request(url, b"GET /api/v1/leaderboards/all-time")) == (200, None)
    assert {read_response(connection)[0] for connection in sign_ins} <= {401, 429}


def test_a_saturated_board_pool_does_not_block_other_pools(url, data_dir):
    with closing(sqlite3.connect(data_dir / "tripeaks.sqlite3")) as database:
        database.execute("INSERT INTO leaderboard_change (board, player_id, applied) VALUES (?, 1, 0)", [ALL_TIME.id])
        database.commit()
        # Each reader now waits for the write lock, to drain that change.
        database.execute("BEGIN IMMEDIATE")
        readers = [
            send_request(url, b"GET /api/v1/leaderboards/all-time")
            for _ in range(THREAD_COUNTS[Pool.FAST] + THREAD_COUNTS[Pool.BOARDS])
        ]
        assert read_response(send_request(url, b"GET /api/v1/me", b"Authorization: Bearer unknown")) == (
            401,
            "invalid_token",
        )
    assert {read_response(connection) for connection in readers} == {(200, None)}


def test_the_client_address_comes_only_from_the_proxy_header(url):
    def create_guest(spoofed_address):
        forwarded = [
            b"X-Forwarded-For: " + spoofed_address,
            b"X-Forwarded-For: 192.0.2.1",
            b"X_Forwarded_For: " + spoofed_address,
        ]
        return read_response(send_request(url, b"POST /api/v1/auth/guest", *forwarded))[0]

    allowed_count = math.ceil(NEW_ACCOUNTS.allowed * RATE_LIMIT_SCALE)
    statuses = [create_guest(b"198.51.100.%d" % index) for index in range(allowed_count + 1)]
    assert statuses == [201] * allowed_count + [429]
