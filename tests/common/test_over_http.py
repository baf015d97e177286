"""Behaviour that depends on the web server and the settings, tested against a server process."""

import httpx
import pytest

pytestmark = [pytest.mark.once, pytest.mark.slow]

ORIGIN = "https://game.example"


@pytest.fixture(scope="module")
def http(api_server):
    with httpx.Client(base_url=f"{api_server}/api/v1", trust_env=False, timeout=120) as client:
        client.headers["Authorization"] = f"Bearer {client.post('/auth/guest').json()['token']}"
        yield client


def send_preflight(http, path, origin=ORIGIN):
    return http.options(path, headers={"Origin": origin, "Access-Control-Request-Method": "POST"}).headers


def test_allowed_origin_may_send_api_headers_but_not_cookies(http):
    headers = send_preflight(http, "/games")
    assert headers["Access-Control-Allow-Origin"] == ORIGIN
    assert {"authorization", "idempotency-key", "if-none-match"} <= set(
        headers["Access-Control-Allow-Headers"].split(", ")
    )
    assert "Access-Control-Allow-Credentials" not in headers


@pytest.mark.parametrize("path", ["/daily", "/me", "/games/none", "/nowhere"])
def test_allowed_origin_can_read_success_and_error_responses(http, path):
    headers = http.get(path, headers={"Origin": ORIGIN}).headers
    assert (headers["Access-Control-Allow-Origin"], headers["Vary"].lower()) == (ORIGIN, "origin")
    assert {"etag", "retry-after"} <= set(headers["Access-Control-Expose-Headers"].split(", "))


def test_other_origins_and_staff_routes_get_no_cors_header(http):
    assert "Access-Control-Allow-Origin" not in send_preflight(http, "/games", "https://other.example")
    assert "Access-Control-Allow-Origin" not in send_preflight(http, "/staff/login")


@pytest.mark.parametrize("charset", ["=UTF-8", "=utf-16", "=hex", "=idna", "=undefined", "*=nonsense''%41"])
def test_charset_parameter_is_ignored(http, charset):
    headers = {"Content-Type": f"application/json; charset{charset}"}
    assert http.patch("/me", content='{"name": "Zoë Wire"}', headers=headers).json()["name"] == "Zoë Wire"
    assert http.get("/games?limit=1&x=%ff", headers=headers).status_code == 200


@pytest.mark.parametrize("text", ["%00", "%ff", "%ed%a0%80", "%", "%F0%9F%8E%B2"])
def test_invalid_bytes_in_path_or_query_return_a_client_error(http, text):
    for path, status in ((f"/shares/{text}", 404), (f"/daily/{text}", 400), (f"/games?cursor={text}", 400)):
        response = http.get(path)
        assert (response.status_code, response.headers["Content-Type"]) == (status, "application/problem+json")


@pytest.mark.parametrize("header", ["User-Agent", "X-Forwarded-For", "Idempotency-Key", "Cookie", "Origin"])
def test_non_utf8_header_bytes_are_tolerated(http, header):
    assert http.post("/auth/guest", headers={header: b"\xff\xed\xa0\x80"}).status_code == 201


def test_non_ascii_idempotency_key_is_rejected(http):
    problem = http.post("/games", json={"mode": "practice"}, headers={"Idempotency-Key": "clé".encode()}).json()
    assert problem["errors"][0]["field"] == "Idempotency-Key"


def test_next_link_is_usable_unmodified(http):
    created_ids = {http.post("/games", json={"mode": "practice"}).json()["id"] for _ in range(2)}
    first = http.get("/games?limit=1").json()
    assert {page["results"][0]["id"] for page in (first, http.get(first["next"]).json())} == created_ids
