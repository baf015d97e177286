from typing import Annotated, TypedDict

from django.contrib.auth import login, logout
from django.http import HttpRequest
from django.middleware.csrf import get_token
from pydantic import Field

from accounts.models import Player
from accounts.schemas import NameQuery, Password
from audit.authentication import check_credentials
from audit.staff import Role, get_permissions, get_role
from audit.views.base import StaffView
from common.validation import Body
from common.views import ApiView, operation


class StaffCredentials(Body):
    username: NameQuery
    password: Password
    code: Annotated[str, Field(max_length=20, examples=["123456"])]
    """From the authenticator app."""


class StaffSession(TypedDict):
    username: str
    role: Role
    permissions: list[str]
    csrf_token: Annotated[str, Field(description="Send it as X-CSRFToken, with the cookies, on every change.")]


class LoginView(ApiView):
    # No CSRF check is needed: a browser sends cross-origin JSON only after a successful CORS preflight.
    @operation("staffLogin", errors=["invalid_credentials", "rate_limited"])
    def post(self, body: StaffCredentials) -> StaffSession:
        """Sign in as staff

        Sets the session's cookies. They open the admin too.
        """
        request = self.request._request
        staff = check_credentials(request, body.username, body.password, body.code)
        login(request, staff)
        return _serialize_session(request, staff)


class LogoutView(StaffView):
    @operation("staffLogout", 204)
    def post(self) -> None:
        """End my staff session"""
        logout(self.request._request)


class SessionView(StaffView):
    @operation("getStaffSession")
    def get(self) -> StaffSession:
        """My staff account, and what it may do"""
        return _serialize_session(self.request._request, self.staff)


def _serialize_session(request: HttpRequest, staff: Player) -> StaffSession:
    return {
        "username": staff.name,
        "role": get_role(staff),
        "permissions": [permission.value for permission in get_permissions(staff)],
        "csrf_token": get_token(request),
    }
