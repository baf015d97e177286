"""The base class of every Celery task."""

import logging
import threading

from celery import Task
from django.dispatch import Signal

from common.availability import is_database_unavailable, require_accurate_clock
from common.clock_steps import ClockSkewError

task_succeeded = Signal()
"""Sent in the worker, with `task_name`."""

logger = logging.getLogger(__name__)


class PeriodicTask(Task):  # type: ignore[type-arg]
    """A task that never overlaps itself in a worker. With a thread per task, a slow one cannot starve the others.

    Celery closes the thread's database connection around each run, so the first run after an outage reconnects.
    """

    def __init__(self) -> None:
        self.run_lock = threading.Lock()

    def __call__(self) -> None:
        if self.request.called_directly:
            self.run()
        elif self.run_lock.acquire(blocking=False):
            try:
                self._run_and_report()
            finally:
                self.run_lock.release()

    def _run_and_report(self) -> None:
        try:
            require_accurate_clock()
            self.run()
            task_succeeded.send(PeriodicTask, task_name=self.name)
        except ClockSkewError:
            pass  # `require_accurate_clock` logs the skew.
        except Exception as error:
            if is_database_unavailable(error):
                cause = type(error.__cause__ or error).__name__
                logger.warning("database unavailable", extra={"task": self.name, "cause": cause})
            else:
                # Logged here because Celery's own log record includes the exception message.
                logger.exception("task failed", extra={"task": self.name})
