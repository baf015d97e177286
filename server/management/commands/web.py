import os
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser
from granian import Granian
from granian.constants import HTTPModes, Interfaces, Loops
from granian.http import HTTP1Settings
from granian.log import LogLevels

from server.cpu_affinity import WORKER_COUNT_VARIABLE
from server.resources import get_default_worker_count, raise_open_file_limit, validate_worker_count
from server.sockets import require_free_port

MAX_HEADER_BYTES = 32 * 1024
KEEP_ALIVE_SECONDS = 75
"""Longer than the 60 s for which load balancers reuse an idle connection, so that they close it first."""


class Command(BaseCommand):
    help = "Runs the web server alone, with no migration, worker or beat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, help="processes (default: one per CPU that the limits allow)")

    def handle(self, *, host: str, port: int, workers: int | None, **options: Any) -> None:
        workers = get_default_worker_count() if workers is None else workers
        validate_worker_count(workers)
        raise_open_file_limit()
        _, (address, *_) = require_free_port(host, port)
        # granian imports from the working directory, so use one that contains no Python modules.
        os.environ["TRIPEAKS_DATA_DIR"] = str(settings.DATA_DIR)
        os.environ[WORKER_COUNT_VARIABLE] = str(workers)
        os.chdir(settings.RUN_DIR)
        Granian(
            settings.RSGI_APPLICATION_FACTORY,
            factory=True,
            address=address,
            port=port,
            interface=Interfaces.RSGI,
            loop=Loops.uvloop,
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(
                max_buffer_size=MAX_HEADER_BYTES, header_read_timeout=1000 * KEEP_ALIVE_SECONDS
            ),
            workers=workers,
            # High, because the gateway sheds load itself, and returns a 503 problem response when it does.
            backpressure=10_000,
            respawn_failed_workers=True,
            respawn_interval=1,
            workers_kill_timeout=15,
            log_dictconfig=settings.LOGGING,
            log_level=LogLevels.warning,
        ).serve()
