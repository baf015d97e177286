"""JSON log formatting. Logs omit paths, queries, headers, bodies and exception messages, which may contain secrets."""

import datetime as dt
import json
import logging
import traceback
from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest

from common.request_context import current_request

REQUEST_ID = "tripeaks.request_id"
"""A key of `request.META`."""
METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})
_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def get_route(request: HttpRequest) -> str:
    """Return the URL pattern, such as api/v1/shares/<code>, or "other" for static files and unknown paths."""
    return request.resolver_match.route if request.resolver_match else "other"


def get_method(request: HttpRequest) -> str:
    return request.method if request.method in METHODS else "other"


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": dt.datetime.fromtimestamp(record.created, dt.UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": _get_message(record),
        }
        for name, value in vars(record).items():
            # Scalar values only: Django attaches the whole request, and Celery the exception.
            if name not in _STANDARD_FIELDS and isinstance(value, str | int | float):
                line[name] = value
        request = getattr(record, "request", None) or current_request.get()
        if isinstance(request, HttpRequest):
            line.update(request_id=request.META.get(REQUEST_ID), method=get_method(request), route=get_route(request))
        if record.exc_info:
            line["exceptions"] = [_describe_exception(error) for error in _iter_causes(record.exc_info[1])]
        return json.dumps(line)


def _get_message(record: logging.LogRecord) -> str:
    if record.name == "django.request":
        return "request failed"
    if record.exc_info or record.name.startswith("django."):
        # The arguments would be a path, or the exception message.
        return record.msg if isinstance(record.msg, str) else type(record.msg).__name__
    return record.getMessage()


def _iter_causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error is not None and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__


def _describe_exception(error: BaseException) -> dict[str, Any]:
    """Describe `error` without its message, which may contain data, such as PostgreSQL's failing row or a dict key."""
    frames = traceback.walk_tb(error.__traceback__)
    description = {
        "type": f"{type(error).__module__}.{type(error).__qualname__}",
        "stack": [f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}" for frame, line in frames],
    }
    if constraint := getattr(getattr(error, "diag", None), "constraint_name", None):
        description["constraint"] = constraint
    return description
