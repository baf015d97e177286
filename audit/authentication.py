"""Staff authentication. Both the admin and the API require a password and a one-time code in one request."""

import secrets

import django_otp
from django.conf import settings
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest
from django_otp.plugins.otp_totp.models import TOTPDevice

from accounts.device_keys import issue_device_key, queue_device_cookie
from accounts.login import verify_credentials
from accounts.lookup import find_login_candidates
from accounts.models import Player
from accounts.passwords import check_password
from common.problems import Problem


class StaffSessionMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        # A cookie can encode NUL as \000, which PostgreSQL rejects in a query parameter.
        if not request.COOKIES.get(settings.SESSION_COOKIE_NAME, "").isalnum():
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        super().process_request(request)


def check_credentials(request: HttpRequest, username: str, password: str, code: str) -> Player:
    """Return the staff account with `otp_device` set, so that Django's `login` marks the session as verified."""

    def verify_staff(staff: Player) -> bool:
        # Verify the code only after the password, so that an attacker cannot trigger the device's throttling.
        if not check_password(staff, password):
            return False
        device = TOTPDevice.objects.filter(user=staff, confirmed=True).first()
        verified_device = device and django_otp.verify_token(staff, device.persistent_id, code.replace(" ", ""))
        staff.otp_device = verified_device  # type: ignore[attr-defined]
        return bool(verified_device) and not staff.is_banned

    staff = verify_credentials(request, username, find_login_candidates(username, is_staff=True), verify_staff)
    if staff is None:
        raise Problem("invalid_credentials", "The username, password or one-time code is wrong. A code works once.")
    queue_device_cookie(request, staff, issue_device_key(staff, secrets.token_hex()), path="/")
    return staff


def get_session_staff(request: HttpRequest) -> Player | None:
    """Return the verified staff account, or None. Only the session is read, so a bearer token grants no access."""
    user = request.user
    if isinstance(user, Player) and user.is_staff and not user.is_banned and user.is_verified():  # type: ignore[attr-defined]
        return user
    return None
