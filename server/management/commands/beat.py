import os
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.utils.module_loading import import_string


class Command(BaseCommand):
    help = "Runs Celery beat, which tells the workers when each task is due. One is enough, and two do no harm."

    def handle(self, **options: Any) -> None:
        # Celery puts the working directory first on the import path.
        os.chdir(settings.RUN_DIR)
        app = import_string(settings.CELERY_APPLICATION)
        app.Beat(quiet=True).run()
