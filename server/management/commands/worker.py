import logging
import os
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.utils.module_loading import import_string


class Command(BaseCommand):
    help = "Runs a Celery worker. Run one or more."

    def handle(self, **options: Any) -> None:
        # Celery puts the working directory first on the import path.
        os.chdir(settings.RUN_DIR)
        # Import before any thread starts: concurrent imports of Numba can see a partially initialized module.
        import_module("tripeaks.solver")
        app = import_string(settings.CELERY_APPLICATION)
        logging.captureWarnings(True)
        worker = app.Worker(quiet=True, without_gossip=True, without_mingle=True, without_heartbeat=True)
        worker.start()
        raise SystemExit(worker.exitcode)
