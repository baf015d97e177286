"""The request that the current thread is handling, and actions deferred to its end."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from django.http import HttpRequest, HttpResponse

_COOKIE_KEY = "tripeaks.cookie"
_CALLBACKS_KEY = "tripeaks.rejection_callbacks"

current_request: ContextVar[HttpRequest | None] = ContextVar("current_request", default=None)


def call_if_rejected(callback: Callable[[], None]) -> None:
    """Call `callback` if the current API request ends in a client error. Outside a request, do nothing."""
    if request := current_request.get():
        request.META.setdefault(_CALLBACKS_KEY, []).append(callback)


def run_rejection_callbacks(request: HttpRequest) -> None:
    for callback in request.META.pop(_CALLBACKS_KEY, ()):
        callback()


def queue_cookie(request: HttpRequest, **cookie: Any) -> None:
    """Have the response to `request` set a cookie. The arguments are those of `HttpResponse.set_cookie`."""
    request.META[_COOKIE_KEY] = cookie


def set_queued_cookie(request: HttpRequest, response: HttpResponse) -> None:
    if cookie := request.META.get(_COOKIE_KEY):
        response.set_cookie(**cookie)
