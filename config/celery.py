"""The Celery app. Every task is idempotent, and beat schedules it periodically.

Tasks query the database for pending work, so the web process never publishes and a lost message loses no work.
"""

import os
from typing import Any

from celery import Celery, signals
from django.conf import settings

from config.brokers import build_file_broker_settings, build_redis_broker_settings
from config.schedule import TASK_INTERVAL_SECONDS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("tripeaks", task_cls="common.periodic_task:PeriodicTask")
app.conf.update(
    task_acks_late=True,
    task_default_queue="tripeaks",
    task_ignore_result=True,
    worker_pool="threads",
    # One extra thread, to discard new runs of tasks that are still running.
    worker_concurrency=len(TASK_INTERVAL_SECONDS) + 1,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # After a failover, Redis answers with errors that kombu does not count as a lost connection.
    broker_channel_error_retry=True,
    beat_scheduler="server.scheduler:MonotonicScheduler",
)
if settings.REDIS_URL:
    app.conf.update(build_redis_broker_settings(settings.REDIS_URL))
else:
    app.conf.update(build_file_broker_settings(settings.RUN_DIR))
app.autodiscover_tasks()


@signals.setup_logging.connect
def preserve_django_logging(**_: Any) -> None:
    """Celery replaces the logging configuration unless this signal has a receiver."""
