"""Authentication and permissions of the staff API."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.models import Player
from audit.authentication import get_session_staff
from audit.models import StaffPermission
from audit.staff import require_permission
from common.problems import Problem
from common.views import ApiView


class StaffAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None]:
        staff = get_session_staff(request._request)
        if staff is None:
            raise Problem("forbidden", "This route is for staff. Sign in with POST /api/v1/staff/login.")
        # Pass Django's request: DRF's would try to parse the body, and has no parser.
        self.enforce_csrf(request._request)  # type: ignore[arg-type]
        return staff, None


class StaffScheme(OpenApiAuthenticationExtension):
    target_class = StaffAuthentication
    name = "staffSession"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "cookie",
            "name": settings.SESSION_COOKIE_NAME,
            "description": "From POST /staff/login. Changes also need its `csrf_token` in the header X-CSRFToken.",
        }


class CanReview(BasePermission):
    def has_permission(self, request: Request, view: APIView) -> bool:
        assert isinstance(view, StaffView)
        require_permission(view.staff, StaffPermission.REVIEW)
        return True


class StaffView(ApiView):
    authentication_classes = (StaffAuthentication,)
    permission_classes = (CanReview,)
    errors: Sequence[str] = ("forbidden",)

    @property
    def staff(self) -> Player:
        assert isinstance(self.request.user, Player)
        return self.request.user
