"""Request variations from common HTTP libraries, and common client mistakes."""

import pytest

from tests.support import raw_requests

pytestmark = pytest.mark.once

START_BODY = b'{"mode": "practice"}'


@pytest.mark.parametrize(
    "content_type", ["application/json; charset=utf-8", "Application/JSON;charset=UTF-8", 'application/json ; a="b"']
)
def test_content_type_parameters_are_accepted(player, content_type):
    assert (
        raw_requests.send_raw_request(
            "POST", "/api/v1/games", START_BODY, player.token, CONTENT_TYPE=content_type
        ).status
        == 201
    )


def test_byte_order_mark_and_crlf_are_accepted(player):
    assert player.post("/games", b'\xef\xbb\xbf{\r\n\t"mode": "practice"\r\n}\r\n', expect=201)["mode"] == "practice"


def test_integral_floats_are_accepted_as_integers(player):
    body = b'{"seq": 0.0, "moves": [{"type": "play", "slot": 18.0}, {"type": "draw", "slot": null}]}'
    assert player.post(f"/games/{player.start_custom()['id']}/moves", body)["seq"] == 2


@pytest.mark.parametrize(
    ("body", "content_type"),
    [(b"", ""), (b"", "application/json"), (b"", "application/x-www-form-urlencoded"), (b"{}", "text/plain")],
)
def test_routes_without_a_body_ignore_body_and_content_type(player, body, content_type):
    for path, status in (("/auth/guest", 201), (f"/games/{player.start()['id']}/resign", 200)):
        assert (
            raw_requests.send_raw_request(
                "POST", f"/api/v1{path}", body, player.token, CONTENT_TYPE=content_type
            ).status
            == status
        )


@pytest.mark.parametrize("header", ["bearer {}", "BEARER {}", " Bearer  {} "])
def test_bearer_scheme_is_case_insensitive(player, anonymous_client, header):
    for path in ("/me", f"/games/{player.start_custom()['id'].upper()}"):
        assert anonymous_client.get(path, headers={"Authorization": header.format(player.token)}) == player.get(path)


@pytest.mark.parametrize("header", ["{}", "Token {}", "Bearer"])
def test_wrong_authorization_scheme_error_names_bearer(player, anonymous_client, header):
    response = anonymous_client.send("GET", "/me", headers={"Authorization": header.format(player.token)})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert "Bearer <token>" in response.json()["detail"]


@pytest.mark.parametrize(
    ("method", "path", "body", "content_type", "status", "expected_detail"),
    [
        ("POST", "/games/", START_BODY, "application/json", 404, "trailing slash"),
        ("GET", "/leaderboards/all-time/", b"", "", 404, "trailing slash"),
        ("GET", "/game", b"", "", 404, "/api/docs"),
        ("POST", "/games", START_BODY, "application/x-www-form-urlencoded", 415, "application/json"),
        ("POST", "/games", START_BODY, "", 415, "application/json"),
        ("POST", "/games", b"{'mode': 'daily'}", "application/json", 400, "line 1 column 2"),
        ("POST", "/games", START_BODY.decode().encode("utf-16"), "application/json", 400, "UTF-8"),
        ("PATCH", "/me", '{"name": "José"}'.encode("latin-1"), "application/json; charset=latin-1", 400, "UTF-8"),
        ("POST", "/games", b'"{\\"mode\\": \\"daily\\"}"', "application/json", 400, "object"),
        ("GET", "/daily/2027-1-2", b"", "", 400, "YYYY-MM-DD"),
        ("GET", "/daily/20270102", b"", "", 400, "YYYY-MM-DD"),
        ("GET", "/daily/01/02/2027", b"", "", 404, "YYYY-MM-DD"),
        ("GET", "/leaderboards/daily/02-01-2027", b"", "", 400, "daily/2027-01-02"),
        ("PUT", "/games", START_BODY, "application/json", 405, "GET, POST"),
    ],
)
def test_malformed_request_error_names_the_cause(player, method, path, body, content_type, status, expected_detail):
    response = raw_requests.send_raw_request(
        method, f"/api/v1{path}", body, player.token, CONTENT_TYPE=content_type, HTTP_ACCEPT="text/html"
    )
    assert (response.status, response.media_type) == (status, "application/problem+json")
    assert expected_detail in response.parse_json()["detail"]


def test_weak_etag_matches(anonymous_client):
    etag = anonymous_client.send("GET", "/daily")["ETag"]
    assert anonymous_client.send("GET", "/daily", headers={"If-None-Match": f'"other", W/{etag}'}).status_code == 304
