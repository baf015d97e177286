"""The RSGI application factory, which initializes each web process."""

import gc
import sys

import django
from django.db.backends.signals import connection_created
from django.urls import get_resolver


def create_application() -> object:
    django.setup()
    from server.gateway import Gateway
    from server.queries import configure_request_connection

    connection_created.connect(configure_request_connection)
    gateway = Gateway()
    get_resolver().url_patterns  # noqa: B018  Imports every view now, not during the first request.
    # Objects loaded so far live until the process exits, so the garbage collector need not scan them again.
    gc.freeze()
    gc.set_threshold(10_000)
    # A move releases the GIL about a dozen times. If another thread is CPU-bound, each reacquisition takes this long.
    sys.setswitchinterval(0.001)
    return gateway
