"""The scheduler that Celery beat runs."""

import logging
import time
from typing import Any

from celery.beat import Scheduler
from django.conf import settings

MAX_QUEUE_LENGTH = 100
RETRY_SECONDS = 1

logger = logging.getLogger(__name__)


class MonotonicScheduler(Scheduler):
    """Publishes each task at its interval on the monotonic clock, so a step of the wall clock delays nothing.

    It keeps no file that a crash could damage. Instead, every task is due at start-up.
    """

    def setup_schedule(self) -> None:
        self.due_times = dict.fromkeys(settings.TASK_INTERVAL_SECONDS, 0.0)

    def tick(self, *_: Any, **__: Any) -> float:
        """Return the seconds until the next task is due."""
        try:
            self._publish_due_tasks()
        except Exception as error:
            logger.warning("broker unavailable", extra={"cause": type(error).__name__})
            # The next attempt reconnects, which finds the new primary after a failover.
            self.close()
            return RETRY_SECONDS
        return min(self.due_times.values()) - time.monotonic()

    def _publish_due_tasks(self) -> None:
        queue: Any = self.app.amqp.default_queue(self.connection.default_channel)
        if queue.queue_declare().message_count >= MAX_QUEUE_LENGTH:
            # No worker is consuming. Messages carry no data, so one of each task replaces them all.
            queue.purge()
            self.setup_schedule()
        for task_name, interval_seconds in settings.TASK_INTERVAL_SECONDS.items():
            if (now := time.monotonic()) >= self.due_times[task_name]:
                self.app.send_task(task_name, producer=self.producer, retry=False)
                self.due_times[task_name] = now + interval_seconds
