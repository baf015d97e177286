from collections import Counter
from functools import partial

import pytest
from django.test import RequestFactory

from accounts import rate_limits
from accounts.models import PendingMail
from common.client_address import get_client_address
from tests.support.api_client import PASSWORD, SORTED_DECK, ApiClient
from tests.support.concurrency import run_concurrently
from tests.support.times import HOUR

RATE_LIMITED = (429, "rate_limited")


@pytest.fixture
def set_limit(monkeypatch):
    return lambda name, allowed_count: monkeypatch.setattr(
        rate_limits, name, getattr(rate_limits, name)._replace(allowed=allowed_count)
    )


@pytest.fixture
def fast_hasher(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


def log_in(address, password=PASSWORD, username="Ada"):
    return (
        ApiClient(address=address).send("POST", "/auth/login", {"username": username, "password": password}).status_code
    )


def test_limit_of_10_admits_exactly_10_of_80_requests_from_8_threads(transactional_db, clock, set_limit):
    set_limit("NEW_ACCOUNTS", 10)
    batches = run_concurrently(*[lambda: [ApiClient().send("POST", "/auth/guest").status_code for _ in range(10)]] * 8)
    assert Counter(status for batch in batches for status in batch) == {201: 10, 429: 70}


def test_concurrent_failed_logins_are_all_counted(transactional_db, ada):
    assert Counter(run_concurrently(*[partial(log_in, "192.0.2.1", "wrong")] * 14)) == {401: 10, 429: 4}


def test_retry_after_matches_the_end_of_the_window(anonymous_client, clock, set_limit):
    set_limit("NEW_ACCOUNTS", 1)
    ApiClient.create_guest()
    clock.shift(HOUR / 4)
    assert anonymous_client.send("POST", "/auth/guest")["Retry-After"] == "2700"
    ApiClient.create_guest(address="192.0.2.1")
    clock.shift(2699)
    assert anonymous_client.get_error("POST", "/auth/guest") == RATE_LIMITED
    clock.shift(1)
    ApiClient.create_guest()


def test_rate_limit_scale_multiplies_a_limit(anonymous_client, settings):
    settings.RATE_LIMIT_SCALE = 2 / rate_limits.NEW_ACCOUNTS.allowed
    assert [anonymous_client.send("POST", "/auth/guest").status_code for _ in range(3)] == [201, 201, 429]


@pytest.mark.once
@pytest.mark.slow
def test_300_pupils_behind_one_address_take_a_guest_register_and_sign_in(db, clock, fast_hasher):
    for index in range(300):
        pupil, name = ApiClient.create_guest(), f"Pupil {index}"
        pupil.post(
            "/auth/register", {"username": name, "password": PASSWORD, "email": f"{index}@a.example"}, expect=201
        )
        assert [log_in(pupil.address, password, name) for password in ("typo", PASSWORD)] == [401, 200]
    assert PendingMail.objects.count() == 300


def test_rejected_requests_do_not_use_the_allowance(ada, clock, set_limit):
    clock.shift(HOUR)
    for limit in ("NEW_ACCOUNTS", "MAILS_BY_ADDRESS", "GAMES_BY_ACCOUNT", "RENAMES"):
        set_limit(limit, 1)
    registration = {"username": "Bea", "password": PASSWORD, "email": "bea@example.com"}
    for change, expected in (({"username": "ada"}, 409), ({"password": "short"}, 400), ({}, 201)):
        ApiClient().post("/auth/register", registration | change, expect=expected)
    ada.start("practice", commitment="00" * 32, expect=409)
    ada.start("practice")
    ada.call("PATCH", "/me", {"name": "Bea"}, expect=409)
    ada.call("PATCH", "/me", {"name": "Countess"})


def test_a_429_from_one_limit_does_not_use_another(db, clock, set_limit):
    set_limit("NEW_ACCOUNTS", 2), set_limit("MAILS_BY_ADDRESS", 1)
    ApiClient.register("Ada", "ada@example.com")
    registration = {"username": "Bea", "password": PASSWORD, "email": "bea@example.com"}
    assert [ApiClient().send("POST", "/auth/register", registration).status_code for _ in range(3)] == [429] * 3
    ApiClient.register("Bea")


def test_a_window_opened_before_the_clock_stepped_back_does_not_outlast_its_length(anonymous_client, clock, set_limit):
    set_limit("NEW_ACCOUNTS", 1)
    ApiClient.create_guest()
    clock.shift(-HOUR)
    ApiClient.create_guest()
    assert anonymous_client.send("POST", "/auth/guest")["Retry-After"] == "3600"


def test_guesses_at_one_account_do_not_block_a_neighbour(db, clock, fast_hasher, set_limit):
    set_limit("GUESSED_ACCOUNTS", 2)
    ApiClient.register("Ada"), ApiClient.register("Bea")
    assert Counter(log_in("192.0.2.1", "guess") for _ in range(300)) == {401: 10, 429: 290}
    assert log_in("192.0.2.1", username="Bea") == 200


def test_guesses_at_many_accounts_from_one_address_are_limited(db, clock, fast_hasher, set_limit):
    set_limit("GUESSED_ACCOUNTS", 3)
    assert [log_in("192.0.2.1", "guess", f"name {index // 2}") for index in range(8)] == [401] * 5 + [429] * 3


@pytest.mark.parametrize("carrier", ["body", "cookie"])
def test_nobody_can_lock_out_a_device_that_has_signed_in(db, clock, fast_hasher, set_limit, carrier):
    credentials = {"username": "Ada", "password": PASSWORD}
    response = ApiClient().send("POST", "/auth/register", credentials)
    [cookie] = response.cookies.values()
    assert cookie["httponly"] and cookie["path"] == "/api/v1/auth/login"
    body = credentials | ({"device_key": response.json()["device_key"]} if carrier == "body" else {})
    headers = {"Cookie": f"{cookie.key}={cookie.coded_value}"} if carrier == "cookie" else {}
    set_limit("GUESSED_ACCOUNTS", 1), set_limit("GUESSES_BY_ACCOUNT", 1)
    for username in ["Ada"] * 120 + ["Bea", "Cy"]:
        log_in("127.0.0.1", "guess", username)

    assert log_in("127.0.0.1") == 429
    ApiClient().post("/auth/login", body, headers=headers)
    guesses = [ApiClient().send("POST", "/auth/login", body | {"password": "guess"}, headers) for _ in range(12)]
    assert Counter(guess.status_code for guess in guesses) == {401: 10, 429: 2}


def test_device_keys_of_other_accounts_and_of_an_old_password_give_no_extra_guesses(db, clock, fast_hasher):
    def issue_keys(username):
        credentials = {"username": username, "password": PASSWORD}
        return [ApiClient().post("/auth/login", credentials)["device_key"] for _ in range(12)]

    ada, _ = ApiClient.register("Ada"), ApiClient.register("Bea")
    key_lists = issue_keys("Ada"), issue_keys("Bea")
    ada.post("/me/password", {"password": PASSWORD, "new_password": "four tall peaks"}, expect=204)
    for keys in key_lists:
        bodies = [{"username": "Ada", "password": "guess", "device_key": key} for key in keys]
        assert Counter(ApiClient().send("POST", "/auth/login", body).status_code for body in bodies) == {
            401: 10,
            429: 2,
        }


@pytest.mark.once
@pytest.mark.parametrize(
    ("peer", "is_count_set", "expected"),
    [
        ("127.0.0.1", False, "9.9.9.9"),
        ("172.18.0.1", False, "9.9.9.9"),
        ("fd00::1", False, "9.9.9.9"),
        ("8.8.8.8", False, "8.8.8.8"),
        ("8.8.8.8", True, "9.9.9.9"),
    ],
)
def test_by_default_only_a_peer_with_a_private_address_is_a_proxy(settings, peer, is_count_set, expected):
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {"NUM_PROXIES": 1}
    settings.TRUST_PUBLIC_PROXY = is_count_set
    request = RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR="1.1.1.1, 9.9.9.9")
    assert get_client_address(request) == expected


def test_failed_logins_from_other_addresses_do_not_lock_an_account(db, clock, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    ada = ApiClient.register("Ada")
    failure_counts = [[log_in(f"192.0.2.{host}", "guess", "ADA") for _ in range(12)].count(401) for host in range(7)]
    # After 50 failed logins on the account, each address is limited to 2 attempts.
    assert failure_counts == [10, 10, 10, 10, 10, 2, 2]
    assert log_in("192.0.2.0") == 429
    assert [log_in("198.51.100.1") for _ in range(4)] == [200] * 4
    ada.get("/me")


def test_spoofed_forwarded_address_does_not_bypass_the_limit(anonymous_client, set_limit):
    set_limit("NEW_ACCOUNTS", 1)
    ApiClient.create_guest()
    assert anonymous_client.get_error("POST", "/auth/guest", headers={"X-Forwarded-For": "192.0.2.7"}) == RATE_LIMITED


@pytest.mark.once
@pytest.mark.parametrize(
    ("proxy_count", "forwarded", "peer", "expected"),
    [
        (0, "192.0.2.7", "10.0.0.1", "10.0.0.1"),
        (1, "192.0.2.7, 198.51.100.1", "10.0.0.1", "198.51.100.1"),
        (2, "192.0.2.7,198.51.100.1, 10.0.0.2", "10.0.0.1", "198.51.100.1"),
        (1, "", "10.0.0.1", "10.0.0.1"),
        (1, "198.51.100.1:50123", "10.0.0.1", "198.51.100.1"),
        (1, "[2001:db8::7]:50123", "10.0.0.1", "2001:db8::/64"),
        (1, "\xff[", "10.0.0.1", "unknown"),
        (0, "", "2001:db8::1:2:3:4", "2001:db8::/64"),
        (0, "", "::ffff:192.0.2.7", "192.0.2.7"),
    ],
)
def test_client_address_comes_from_the_trusted_proxy(settings, proxy_count, forwarded, peer, expected):
    settings.REST_FRAMEWORK = settings.REST_FRAMEWORK | {"NUM_PROXIES": proxy_count}
    assert get_client_address(RequestFactory().get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)) == expected


@pytest.mark.parametrize(
    ("limit", "method", "path", "body"),
    [
        ("UPGRADES", "POST", "/auth/register", {"username": "Ada", "password": PASSWORD}),
        ("SIGN_INS", "POST", "/auth/login", {"username": "Ada", "password": PASSWORD}),
        ("PASSWORD_CHECKS", "POST", "/me/password", {"password": "wrong", "new_password": PASSWORD}),
        ("MAILS_BY_ADDRESS", "POST", "/auth/forgot-password", {"email": "a@example.com"}),
        ("MAILS_BY_ACCOUNT", "PUT", "/me/email", {"password": PASSWORD, "email": "a@example.com"}),
        ("GAMES_BY_ACCOUNT", "POST", "/games", {"mode": "practice"}),
        ("GAMES_BY_ADDRESS", "POST", "/games", {"mode": "custom", "deck": SORTED_DECK}),
        ("RENAMES", "PATCH", "/me", {"name": "Countess"}),
        ("PLAYER_LOOKUPS", "POST", "/friend-requests", {"name": "nobody"}),
        ("EXPORTS", "GET", "/me/export", None),
    ],
)
def test_each_limit_applies_to_its_route(ada, clock, set_limit, limit, method, path, body):
    clock.shift(HOUR)
    set_limit(limit, 1)
    assert ada.send(method, path, body).status_code != 429
    assert ada.get_error(method, path, body) == RATE_LIMITED


def test_daily_start_and_retry_are_exempt_from_an_exhausted_limit(player, other, set_limit):
    set_limit("GAMES_BY_ADDRESS", 1)
    start = partial(player.post, "/games", {"mode": "practice"}, expect=201, headers={"Idempotency-Key": "1"})
    game = start()
    assert other.get_error("POST", "/games", {"mode": "practice"}) == RATE_LIMITED
    assert start() == game
    assert other.start()["ranked"] is True


def test_registration_counts_toward_mail_limits_and_plus_tags_share_a_recipient(anonymous_client, monkeypatch):
    monkeypatch.setattr(rate_limits, "MAILS_BY_ADDRESS", rate_limits.MAILS_BY_ADDRESS._replace(allowed=3))
    monkeypatch.setattr(rate_limits, "MAILS_BY_RECIPIENT", rate_limits.MAILS_BY_RECIPIENT._replace(allowed=2))
    bodies = [{"username": f"name {n}", "password": PASSWORD, "email": f"one+{n}@a.example"} for n in range(4)]
    assert [anonymous_client.send("POST", "/auth/register", body).status_code for body in bodies] == [
        201,
        201,
        201,
        429,
    ]
    assert PendingMail.objects.count() == 2


def test_new_idempotency_keys_are_limited_and_known_ones_are_not(player, monkeypatch):
    monkeypatch.setattr(rate_limits, "IDEMPOTENCY_KEYS", rate_limits.IDEMPOTENCY_KEYS._replace(allowed=1))
    responses = [player.send("POST", "/games", {"mode": "practice"}, {"Idempotency-Key": key}) for key in "aba"]
    assert [response.status_code for response in responses] == [201, 429, 201]


def test_name_conflicts_do_not_count_as_password_checks(player, ada, set_limit):
    set_limit("PASSWORD_CHECKS", 1)
    for name, status in (("Ada", 409), ("ada", 409), ("Bea", 201)):
        player.post("/auth/register", {"username": name, "password": PASSWORD}, expect=status)


def test_successful_logins_do_not_count_toward_the_account_failure_limit(ada, set_limit):
    set_limit("GUESSES_BY_ACCOUNT", 3)
    attempts = [PASSWORD] * 3 + ["typo"] * 2 + [PASSWORD]
    assert [log_in("192.0.2.1", password) for password in attempts] == [200, 200, 200, 401, 401, 200]
