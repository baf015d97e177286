import re
import smtplib
import ssl
from unittest.mock import Mock

import pytest
from django.core import mail
from pydantic import AnyUrl

from accounts.models import PendingMail
from accounts.tasks import send_mail
from config.mailers import build_mailer
from tests.support.api_client import PASSWORD, ApiClient
from tests.support.times import DAY, HOUR, MILLISECOND

ADDRESS, NEW_PASSWORD = "ada@example.com", "four tall peaks"


def deliver_mail():
    """Runs `send_mail`, empties the outbox, and returns (recipient, linked page, token) for each message."""
    send_mail()
    deliveries = [
        (*message.to, *re.search(r"http://127.0.0.1:8000/#/(.+)/(\S+)", message.body).groups())
        for message in mail.outbox
    ]
    mail.outbox.clear()
    return deliveries


@pytest.fixture
def unverified(db, clock):
    return ApiClient.register("Ada", ADDRESS)


@pytest.fixture
def verified(unverified):
    [(_, _, token)] = deliver_mail()
    ApiClient().post("/auth/verify-email", {"token": token}, expect=204)
    return unverified


def request_password_reset(email=ADDRESS):
    ApiClient().post("/auth/forgot-password", {"email": email}, expect=202)
    return deliver_mail()


def reset_password(token, expect=200, password=NEW_PASSWORD):
    return ApiClient().post("/auth/reset-password", {"token": token, "new_password": password}, expect=expect)


def test_verification_link_verifies_the_address(unverified, anonymous_client):
    [(recipient, page, token)] = deliver_mail()
    assert (recipient, page, deliver_mail()) == (ADDRESS, "verify-email", [])
    assert anonymous_client.get_error("POST", "/auth/verify-email", {"token": f"x{token}"}) == (400, "invalid_link")
    assert reset_password(token, 400)["code"] == "invalid_link"
    assert unverified.get("/me")["email_verified"] is False
    anonymous_client.post("/auth/verify-email", {"token": f" {token}\r\n"}, expect=204)
    assert unverified.get("/me")["email_verified"] is True


def test_verification_link_is_invalid_after_expiry_or_an_address_change(unverified, anonymous_client, clock):
    [(_, _, old_token)] = deliver_mail()
    change = {"password": PASSWORD, "email": "new@example.com"}
    assert unverified.get_error("PUT", "/me/email", change | {"password": "wrong"}) == (403, "wrong_password")
    unverified.call("PUT", "/me/email", change)
    assert anonymous_client.get_error("POST", "/auth/verify-email", {"token": old_token}) == (400, "invalid_link")
    [(recipient, _, new_token)] = deliver_mail()
    assert recipient == "new@example.com"
    clock.shift(3 * DAY + MILLISECOND)
    assert anonymous_client.get_error("POST", "/auth/verify-email", {"token": new_token}) == (400, "invalid_link")


def test_reset_signs_in_revokes_all_tokens_and_is_single_use(verified, anonymous_client):
    [(recipient, page, token)] = request_password_reset(" ADA@Example.com ")
    assert (recipient, page) == (ADDRESS, "reset-password")
    assert reset_password(token, 400, "short")["errors"][0]["field"] == "new_password"
    assert ApiClient(reset_password(token)["token"]).get("/me")["id"] == verified.id
    assert verified.get_error("GET", "/me") == (401, "invalid_token")
    assert reset_password(token, 400)["code"] == "invalid_link"
    anonymous_client.post("/auth/login", {"username": "Ada", "password": NEW_PASSWORD})


def test_reset_link_expires_after_an_hour(verified, clock):
    [(_, _, token)] = request_password_reset()
    clock.shift(1.01 * HOUR)
    assert reset_password(token, 400)["code"] == "invalid_link"


@pytest.mark.parametrize("blank", [None, ""])
def test_removing_the_address_invalidates_a_reset_link(verified, blank):
    [(_, _, token)] = request_password_reset()
    me = verified.call("PUT", "/me/email", {"password": PASSWORD, "email": blank})
    assert (me["email"], me["email_verified"]) == (None, False)
    assert reset_password(token, 400)["code"] == "invalid_link"


def test_unverified_or_unknown_address_gets_the_same_response_and_no_mail(unverified):
    deliver_mail()
    assert request_password_reset() == request_password_reset("nobody@example.com") == []


def test_reset_mail_is_rate_limited_and_the_last_link_stays_valid(verified, clock):
    deliveries = [message for _ in range(8) for message in request_password_reset()]
    assert len(deliveries) == 5
    clock.shift(HOUR - MILLISECOND)
    assert request_password_reset() == []
    assert reset_password(deliveries[-1][2])["player"]["id"] == verified.id


def test_mail_is_retried_after_a_failure_and_dropped_after_a_day(unverified, clock, monkeypatch):
    def raise_connection_error(*_):
        raise ConnectionRefusedError

    with monkeypatch.context() as patched:
        patched.setattr("accounts.mail.send_mail", raise_connection_error)
        assert deliver_mail() == []
    clock.shift(HOUR)
    assert len(deliver_mail()) == 1
    unverified.call("PUT", "/me/email", {"password": PASSWORD, "email": ADDRESS})
    clock.shift(DAY + MILLISECOND)
    assert (deliver_mail(), PendingMail.objects.count()) == ([], 0)


@pytest.mark.parametrize("email_input", ["ada@Österreich.at", "ADA@österreich.AT"])
def test_address_lookup_is_case_insensitive(db, clock, email_input):
    ApiClient.register("Ada", "Ada@Österreich.at")
    [(_, _, token)] = deliver_mail()
    ApiClient().post("/auth/verify-email", {"token": token}, expect=204)
    assert len(request_password_reset(email_input)) == 1


def test_address_over_the_length_limit_after_lowercasing_is_rejected(ada):
    address = "a" * 60 + "@" + ("b" * 60 + ".") * 3 + "İstanb.com"
    assert len(address) == 254
    assert ada.get_error("PUT", "/me/email", {"email": address, "password": PASSWORD}) == (400, "invalid_request")


def test_mail_file_contains_a_valid_link_on_one_line(db, clock, settings, tmp_path):
    settings.MAILERS = {"default": build_mailer(None, default_directory=tmp_path)}
    player = ApiClient.register("José 李明", ADDRESS)
    send_mail()
    [mail_file] = tmp_path.iterdir()
    text = mail_file.read_text(encoding="utf-8")
    assert "José 李明" in text
    [token] = re.findall(r"^http://127.0.0.1:8000/#/verify-email/(\S+)$", text, re.MULTILINE)
    ApiClient().post("/auth/verify-email", {"token": token}, expect=204)
    assert player.get("/me")["email_verified"] is True


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (
            "smtp+tls://ada%40example.com:p%2Fw+d@mail.example:587",
            ("mail.example", 587, "ada@example.com", "p/w+d", 1, 0),
        ),
        ("smtp+ssl://mail.example", ("mail.example", 465, "", "", 0, 1)),
        ("smtp://[::1]", ("::1", 25, "", "", 0, 0)),
    ],
)
def test_email_url_configures_the_smtp_backend(settings, tmp_path, url, expected):
    settings.MAILERS = {"default": build_mailer(AnyUrl(url), default_directory=tmp_path)}
    backend = mail.mailers.default
    assert (
        backend.host,
        backend.port,
        backend.username,
        backend.password,
        backend.use_tls,
        backend.use_ssl,
    ) == expected


@pytest.mark.parametrize(
    ("error", "is_retried"),
    [
        (smtplib.SMTPRecipientsRefused({ADDRESS: (550, b"no such user")}), False),
        (smtplib.SMTPDataError(554, b"rejected"), False),
        (smtplib.SMTPRecipientsRefused({ADDRESS: (450, b"greylisted")}), True),
        (smtplib.SMTPRecipientsRefused({ADDRESS: (530, b"authentication required")}), True),
        (smtplib.SMTPAuthenticationError(535, b"wrong password"), True),
        (ssl.SSLCertVerificationError(), True),
        (ConnectionRefusedError(), True),
    ],
)
def test_only_a_permanent_rejection_is_not_retried(db, clock, monkeypatch, error, is_retried):
    ApiClient.register("Ada", ADDRESS)
    with monkeypatch.context() as patch:
        patch.setattr("accounts.mail.send_mail", Mock(side_effect=error))
        send_mail()
    clock.shift(HOUR)
    send_mail()
    assert (len(mail.outbox), PendingMail.objects.count()) == (int(is_retried), 0)


def test_mail_queued_before_the_clock_stepped_back_is_sent(db, clock):
    ApiClient.register("Ada", ADDRESS)
    clock.shift(-HOUR)
    send_mail()
    assert len(mail.outbox) == 1
