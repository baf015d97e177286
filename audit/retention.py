"""Deletion of rows that are past their retention period."""

import time
from typing import Any

from django.contrib.sessions.backends.db import SessionStore
from django.db.models import QuerySet

from audit import origins
from audit.models import Measurement, Origin
from challenges import days
from tripeaks.signals import HISTORY_DAYS

BATCH_SIZE = 5000
RETENTION_MARGIN_DAYS = 2
"""Extra retention: a day's second pass runs on the next day and needs the same history."""


def delete_expired_rows(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    SessionStore.clear_expired()
    for model, retention_days in (
        (Origin, origins.RETENTION_DAYS),
        (Measurement, HISTORY_DAYS + RETENTION_MARGIN_DAYS),
    ):
        expired = model.objects.filter(date__lte=days.get_today() - retention_days * days.DAY)
        while _delete_batch(expired) and time.monotonic() < deadline:
            pass


def _delete_batch(expired: QuerySet[Any]) -> int:
    """Delete one batch and return its row count. Batches keep SQLite's write lock short."""
    oldest = expired.filter(date=expired.order_by("date").values("date")[:1])
    return oldest.filter(player_id__in=oldest.values("player_id")[:BATCH_SIZE]).delete()[0]
