"""Middleware that assigns each request an ID, records its duration and, if `LOG_REQUESTS` is set, logs it."""

import logging
import re
from functools import cache
from random import getrandbits
from time import perf_counter

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from prometheus_client import CollectorRegistry, Histogram

from common.middleware import GetResponse
from common.request_context import current_request, set_queued_cookie
from operations.logs import REQUEST_ID, get_method, get_route

PROCESS_METRICS = CollectorRegistry()
_REQUEST_SECONDS = Histogram(
    "tripeaks_request_seconds",
    "Time that Django took to answer.",
    ["route", "method", "status"],
    buckets=[0.001, 0.005, 0.025, 0.1, 0.5, 2.5],
    registry=PROCESS_METRICS,
)
# labels() checks its arguments and takes a lock on every call.
_get_series = cache(_REQUEST_SECONDS.labels)
_is_valid_request_id = re.compile(r"[\w=-]{8,64}", re.ASCII).fullmatch

logger = logging.getLogger(__name__)


def record_requests(get_response: GetResponse) -> GetResponse:
    behind_proxy, log_requests = settings.PROXY_COUNT, settings.LOG_REQUESTS

    def middleware(request: HttpRequest) -> HttpResponse:
        started_at = perf_counter()
        request_id = request.META.get("HTTP_X_REQUEST_ID") if behind_proxy else None
        if not (request_id and _is_valid_request_id(request_id)):
            request_id = getrandbits(64).to_bytes(8).hex()
        request.META[REQUEST_ID] = request_id
        current_request.set(request)
        # Django has turned every exception into a response by now.
        response = get_response(request)
        current_request.set(None)
        set_queued_cookie(request, response)
        response.headers["X-Request-ID"] = request_id
        seconds = perf_counter() - started_at
        _get_series(get_route(request), get_method(request), response.status_code).observe(seconds)
        if log_requests:
            fields = {"request": request, "status_code": response.status_code, "ms": round(seconds * 1000, 2)}
            logger.info("request", extra=fields)
        return response

    return middleware
