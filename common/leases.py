"""Leases: row locks with an expiry time, so that another worker can take over from one that crashed."""

import datetime as dt
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from common.availability import CLOCK_TOLERANCE


class Lease(NamedTuple):
    field: str
    """The model's datetime field for the lease's expiry time. Null or a past time means that the row is free."""
    duration: dt.timedelta

    def match_free(self) -> Q:
        now = timezone.now()
        # A lease that ends later than any lease can was acquired before the clock was stepped back.
        is_held = Q((f"{self.field}__gt", now), (f"{self.field}__lte", now + self.duration + CLOCK_TOLERANCE))
        return ~is_held

    def acquire(self, rows: QuerySet[Any], limit: int = 1) -> list[Any]:
        """Lease the first `limit` free `rows`, and return their primary keys."""
        with transaction.atomic():
            free_rows = rows.filter(self.match_free()).select_for_update(skip_locked=True)
            if keys := list(free_rows.values_list("pk", flat=True)[:limit]):
                self.renew(rows.filter(pk__in=keys))
            return keys

    def renew(self, rows: QuerySet[Any]) -> bool:
        """Lease `rows` for `duration` from now, regardless of the holder. Return whether any row was updated."""
        return bool(rows.update(**{self.field: timezone.now() + self.duration}))
